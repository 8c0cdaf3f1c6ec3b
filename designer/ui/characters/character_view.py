"""One character: the Sheet and the Planner, as tabs."""

from PySide6.QtWidgets import QTabWidget

from designer.ui.characters.add_style import AddStyleDialog
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.planner_page import PlannerPage
from designer.ui.characters.sheet_page import SheetPage
from designer.ui.text_size import em


class CharacterView(QTabWidget):
    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self.sheet = SheetPage(open_character)
        self.planner = PlannerPage(open_character)
        for title, page in (("Sheet", self.sheet), ("Planner", self.planner)):
            page.setContentsMargins(0, em(0.55), 0, 0)
            page.style_wanted.connect(lambda: AddStyleDialog(self, open_character).open())
            self.addTab(page, title)
        self.currentChanged.connect(self.refresh)
        open_character.changed.connect(self.refresh)

    @property
    def is_on_sheet(self) -> bool:
        return self.currentWidget() is self.sheet

    def refresh(self) -> None:
        """Refresh the tab in view. The hidden one catches up when it is shown."""
        if self.is_on_sheet:
            self.sheet.refresh()
        else:
            self.planner.refresh()
