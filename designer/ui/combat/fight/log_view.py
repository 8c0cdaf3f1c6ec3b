"""A fight's log on screen."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from designer.rules.names import isolate_names
from designer.rules.text.log import INDENT
from designer.ui.text_size import em
from designer.ui.theme import theme


class LogView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setPlaceholderText("The fight is told here as it goes.")
        self.setAccessibleName("Log")
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(em(0.6))
        self._shown: tuple[str, ...] = ()
        self._accent = theme().accent

    def show_log(self, log: tuple[str, ...], names: Collection[str] = ()) -> None:
        """Add the new lines. After an undo or a change of theme, write the whole log again."""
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
                self._add_line(cursor, isolate_names(line, names))
        cursor.endEditBlock()
        self._shown = log
        self.moveCursor(QTextCursor.MoveOperation.End)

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
