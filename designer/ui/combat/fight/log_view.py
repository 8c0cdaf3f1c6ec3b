"""A fight's log on screen. It is the DM's there, and what is copied from it is the player's."""

from dataclasses import replace
from typing import Self

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from designer.exchange.writing import write_log
from designer.rules.fights.record import Fight
from designer.rules.frozen import frozen
from designer.rules.names import isolate_names
from designer.rules.text.log import INDENT
from designer.rules.text.players_log import Cast, hide_from_log
from designer.ui.exchange.sharing_dialog import POST, Share, SharingDialog
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.workspace import Workspace


@frozen
class LogShare(Share):
    """Its things are the lines of the log."""

    cast: Cast

    ways = (POST,)
    title = "the log"
    can_leave_out_rules = False

    def hide(self) -> Self:
        return replace(self, things=hide_from_log(self.workspace.book, self.things, self.cast))

    def write_post(self, markup: str, *, with_rules: bool) -> str:
        return write_log(self.things, markup)


def list_cast(fight: Fight) -> Cast:
    return {who.title: who.source for who in fight.participants}


class LogView(QTextBrowser):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._cast: Cast = {}
        self.setPlaceholderText("The fight is told here as it goes.")
        self.setAccessibleName("Log")
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(em(0.6))
        self._shown: tuple[str, ...] = ()
        self._accent = theme().accent

    def show_log(self, log: tuple[str, ...], cast: Cast) -> None:
        """Add the new lines. After an undo or a change of theme, write the whole log again."""
        self._cast = cast
        has_only_grown = log[: len(self._shown)] == self._shown
        if not has_only_grown or self._accent != theme().accent:
            self.clear()
            self._shown = ()
            self._accent = theme().accent
        if log == self._shown:
            return
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in log[len(self._shown) :]:
            if line:
                self._add_line(cursor, isolate_names(line, cast.keys()))
        cursor.endEditBlock()
        self._shown = log
        self.moveCursor(QTextCursor.MoveOperation.End)

    def share(self) -> None:
        SharingDialog(self, LogShare(self._workspace, self._shown, self._cast)).open()

    def createMimeDataFromSelection(self) -> QMimeData:
        """Copying and dragging both ask for this. They get whole lines of the player's copy."""
        cursor = self.textCursor()
        first = self.document().findBlock(cursor.selectionStart()).blockNumber()
        last = self.document().findBlock(cursor.selectionEnd() - 1).blockNumber()
        lines = [
            line for line in hide_from_log(self._workspace.book, self._shown, self._cast) if line
        ]
        copied = QMimeData()
        copied.setText("\n".join(lines[first : last + 1]))
        return copied

    def _add_line(self, cursor: QTextCursor, line: str) -> None:
        """A margin in place of spaces keeps a wrapped line under its own beginning."""
        paragraph = QTextBlockFormat()
        # Otherwise a line that opens with a right-to-left name would run that way.
        paragraph.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        letters = QTextCharFormat()
        if line.startswith("Round "):
            paragraph.setTopMargin(em(0.8))
            letters.setForeground(QColor(self._accent))
            letters.setFontWeight(QFont.Weight.Bold)
        elif line.startswith(INDENT):
            paragraph.setLeftMargin(em(1.2))
        else:
            paragraph.setTopMargin(em(0.3))
        if cursor.position():
            cursor.insertBlock(paragraph)
        else:
            cursor.setBlockFormat(paragraph)
        cursor.insertText(line.strip(), letters)
