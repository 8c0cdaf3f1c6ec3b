"""One character: its sheet to play from, its plan and its form, as tabs."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QTabWidget

from designer.ui.characters.edit_page import EditPage
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.plan.planner_page import PlannerPage
from designer.ui.characters.plan.style_dialogs import AddStyleDialog
from designer.ui.characters.sheet.play_page import PlayPage
from designer.ui.text_size import em


class CharacterView(QTabWidget):
    def __init__(self, open_character: OpenCharacter) -> None:
        super().__init__()
        self.play = PlayPage(open_character)
        self.planner = PlannerPage(open_character)
        self.edit = EditPage(open_character)
        self._pages = (self.play, self.planner, self.edit)
        for title, page in zip(("Sheet", "Plan", "Edit"), self._pages, strict=True):
            page.setContentsMargins(0, em(0.55), 0, 0)
            self.addTab(page, title)
        for asking in (self.planner, self.edit):
            asking.style_wanted.connect(partial(self._add_style, open_character))
        self.setCornerWidget(self.play.arms)
        self.currentChanged.connect(self.refresh)
        open_character.changed.connect(self.refresh)

    @property
    def is_on_edit(self) -> bool:
        return self.currentWidget() is self.edit

    def _add_style(self, open_character: OpenCharacter) -> None:
        self.planner.pause()
        self.planner.strongest.refresh()
        dialog = AddStyleDialog(self, open_character, self.planner.strongest.level.chosen)
        dialog.finished.connect(self.refresh)
        dialog.open()

    def refresh(self) -> None:
        """Refresh the tab in view. A hidden one catches up when it is shown."""
        self.play.arms.setVisible(self.currentWidget() is self.play)
        for page in self._pages:
            # A hidden tab would otherwise ask for room too.
            is_shown = page is self.currentWidget()
            policy = QSizePolicy.Policy.Preferred if is_shown else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)
        self._pages[self.currentIndex()].refresh()
