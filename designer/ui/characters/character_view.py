"""One character: the Sheet and the Planner, as tabs."""

from PySide6.QtWidgets import QTabWidget

from designer.ui.characters.add_style import AddStyleDialog
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.planner_page import PlannerPage
from designer.ui.characters.sheet_page import SheetPage
from designer.ui.text_size import em


class CharacterView(QTabWidget):
    def __init__(self, desk: OpenCharacter) -> None:
        super().__init__()
        self.sheet, self.planner = SheetPage(desk), PlannerPage(desk)
        for title, page in (("Sheet", self.sheet), ("Planner", self.planner)):
            page.setContentsMargins(0, em(0.55), 0, 0)
            page.style_wanted.connect(lambda: AddStyleDialog(self, desk).open())
            self.addTab(page, title)
        self.currentChanged.connect(self.refresh)
        desk.changed.connect(self.refresh)

    def refresh(self) -> None:
        """The hidden tab catches up when it is shown."""
        (self.planner if self.currentIndex() else self.sheet).refresh()
