"""Colouring the text of an import, to show how it was read."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from designer.exchange.notes.blocks import Doubt
from designer.exchange.reading import Findings
from designer.ui.theme import theme

_MOST_LINES_MARKED = 3000
_MOST_DOUBTS_MARKED = 300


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
