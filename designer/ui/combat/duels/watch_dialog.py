"""The log of one sample bout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QWidget

from designer.rules import Duel
from designer.rules.advice.duels.watching import list_cast, watch_one
from designer.ui.combat.fight.log_view import LogView
from designer.ui.widgets.basics import Title, button
from designer.ui.widgets.layouts import column, fit_screen, row
from designer.ui.workspace import Workspace


class WatchDialog(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, duel: Duel) -> None:
        super().__init__(parent)
        self.setWindowTitle("One bout")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._duel = duel
        self.verdict = Title(1.45, heading=False)
        self.log = LogView(workspace)
        another = button("Watch another", self._watch, "primary")
        buttons = row(button("Share…", self.log.share), None, button("Close", self.reject), another)
        self.setLayout(column(self.verdict, (self.log, 1), buttons, gap=0.6, margin=1))
        fit_screen(self, 52, 42)
        another.setFocus()
        self._watch()

    def _watch(self) -> None:
        log = watch_one(self._workspace.book, self._duel, self._workspace.rng)
        self.verdict.setText(log[-1])
        self.log.show_log(tuple(log), list_cast(self._workspace.book, self._duel))
        self.log.moveCursor(QTextCursor.MoveOperation.Start)
