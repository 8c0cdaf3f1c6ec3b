"""The box that notes are pasted or dropped into, and the colours that show how they were read."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from designer.exchange.notes.blocks import Doubt
from designer.exchange.reading import Findings
from designer.exchange.text_files import choose_pasted_text, read_text_file
from designer.storage import FileError
from designer.ui.theme import theme
from designer.ui.widgets import dialogs

_MOST_LINES_MARKED = 3000
_MOST_DOUBTS_MARKED = 300


def list_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class NotesBox(QPlainTextEdit):
    # With words on how a dropped file was read.
    warned = Signal(str)
    # Text was pasted or dropped into it.
    filled = Signal()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasHtml() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := list_files(source):
            # Later, so that an error message doesn't hold up the program that the files came from.
            QTimer.singleShot(0, self, partial(self._insert_files, paths))
        else:
            self.insertPlainText(choose_pasted_text(source.text(), source.html()))
            self.ensureCursorVisible()
            self.filled.emit()

    def _insert_files(self, paths: list[Path]) -> None:
        try:
            texts = [read_text_file(path, self.warned.emit) for path in paths]
        except FileError as error:
            dialogs.show_error(self, "The file could not be opened.", error)
            return
        if not self.document().isEmpty():
            texts.insert(0, "")
        self.appendPlainText("\n\n".join(texts).removeprefix("\n"))
        self.filled.emit()


def highlight_findings(
    editor: QPlainTextEdit, findings: Findings, current_lines: Sequence[int]
) -> None:
    """Tint the current style's lines, grey the stray ones, and underline what is doubted."""
    colours = theme()
    current_look = QTextCharFormat()
    current_look.setBackground(QColor(colours.selected))
    stray_look = QTextCharFormat()
    stray_look.setForeground(QColor(colours.muted))
    stray_look.setBackground(QColor(colours.desk))
    doubt_look = QTextCharFormat()
    doubt_look.setForeground(QColor(colours.error))
    doubt_look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)

    document = editor.document()
    highlights = []
    for line in current_lines[:_MOST_LINES_MARKED]:
        highlights.append(_make_highlight(_select_line(document, line), current_look))
    for line in findings.stray[:_MOST_LINES_MARKED]:
        highlights.append(_make_highlight(_select_line(document, line), stray_look))
    doubts: list[Doubt] = []
    for reading in findings.readings:
        doubts += reading.doubts
    for doubt in doubts[:_MOST_DOUBTS_MARKED]:
        highlights.append(_make_highlight(select_doubt(document, doubt), doubt_look))
    editor.setExtraSelections(highlights)


def start_of_line(document: QTextDocument, line: int) -> QTextCursor:
    """Return a cursor at the start of a line, which is counted from 1."""
    return QTextCursor(document.findBlockByNumber(line - 1))


def select_doubt(document: QTextDocument, doubt: Doubt) -> QTextCursor:
    """Return a cursor that selects the doubted words, or nothing if they are not there."""
    line = document.findBlockByNumber(doubt.line - 1)
    cursor = document.find(doubt.text, line.position())
    # A cell may run over several lines, but no doubt runs past a blank one.
    while cursor.hasSelection() and line.isValid() and line != cursor.block():
        if not line.text().strip():
            return QTextCursor()
        line = line.next()
    return cursor


def _select_line(document: QTextDocument, line: int) -> QTextCursor:
    cursor = start_of_line(document, line)
    cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
    return cursor


def _make_highlight(cursor: QTextCursor, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
    highlight = QTextEdit.ExtraSelection()
    highlight.cursor = cursor
    highlight.format = look
    return highlight
