"""How strong one style is beside Table 68, or up to four beside each other."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from designer.rules import Style, style_numbers
from designer.ui.advice.one_round_panel import OneRoundPanel
from designer.ui.advice.win_chance_panel import WinChancePanel
from designer.ui.keys import SELECTING_KEY
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, put_in_scroll_area, row
from designer.ui.workspace import Workspace

_MOST_COMPARED = 4


class StrengthPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._styles: Sequence[Style] = ()
        self.classes = DropDown("Class")
        self.classes.setMinimumContentsLength(10)
        self.duels = WinChancePanel(workspace)
        self.one_round = OneRoundPanel(workspace)
        self.obstacle = label(role="muted", wrap=True)
        self.obstacle.setAlignment(Qt.AlignmentFlag.AlignTop)
        top = row(
            caption("Duels against the game's four styles"),
            None,
            label("Everyone's class"),
            self.classes,
        )
        figures = column(top, (self.duels, 1), caption("One round"), (self.one_round, 1), gap=0.4)
        figures.setContentsMargins(0, 0, em(0.3), 0)
        self._figures = put_in_scroll_area(figures)
        self.setLayout(column(self.obstacle, self._figures))
        self.classes.activated.connect(self._change_class)
        workspace.rules_changed.connect(self._refresh)

    @property
    def is_working(self) -> bool:
        return self.duels.is_working or self.one_round.is_working

    def show_styles(self, styles: Sequence[Style]) -> None:
        self._styles = styles
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        obstacle = self._find_obstacle()
        self.obstacle.setText(obstacle)
        self.obstacle.setVisible(bool(obstacle))
        self._figures.setVisible(not obstacle)
        if obstacle:
            self._stop()
            return
        workspace = self._workspace
        self.classes.show_choices(workspace.book.class_names, workspace.yardstick.character_class)
        self.one_round.show_styles(self._styles)
        self.duels.show_styles(self._styles)

    def _find_obstacle(self) -> str:
        """Return why the styles can't be weighed, or "" if they can."""
        if not 0 < len(self._styles) <= _MOST_COMPARED:
            return f"Select a style. To compare up to four, hold {SELECTING_KEY} and click them."
        for style in self._styles:
            numbers = style_numbers(self._workspace.book, style)
            if not (numbers.attacks and numbers.damage):
                return (
                    "This style has no AC, attacks or damage yet, so its strength can't be judged."
                )
        return ""

    def _stop(self) -> None:
        self.duels.stop()
        self.one_round.stop()

    def _change_class(self) -> None:
        self._workspace.weigh_styles_for(self.classes.chosen)
        self._refresh()
