"""What importing styles and importing foes share: a box of text, which is read as it is typed."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from designer.exchange.notes.blocks import Doubt
from designer.exchange.reading import Findings
from designer.exchange.text_files import choose_pasted_text, read_text_file
from designer.rules import InputError
from designer.rules.words import count_noun
from designer.ui.jobs import Job
from designer.ui.theme import theme
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, label
from designer.ui.widgets.fields import finish_typing
from designer.ui.widgets.large_dialog import LargeDialog
from designer.ui.widgets.notes import Note, NoteList
from designer.ui.workspace import Workspace

Found = TypeVar("Found")

_TYPING_PAUSE_MS = 250
# A longer text is read in the background.
_MOST_LETTERS_READ_AT_ONCE = 30_000
_MOST_FILE_WARNINGS_SHOWN = 2
_MOST_LINES_MARKED = 3000
_MOST_DOUBTS_MARKED = 300


class TextDialog(LargeDialog, Generic[Found]):
    """A subclass lays out the widgets, and then calls `read`."""

    # What the empty box shows.
    example: str
    # What is asked before it closes on the user's work.
    discard_question: str
    discard_detail: str

    def __init__(
        self,
        parent: QWidget,
        title: str,
        workspace: Workspace,
        text: str,
        reader: Callable[..., Found],
    ) -> None:
        """`reader` is given the rulebook and the text."""
        super().__init__(parent, title, "import-and-export")
        self._workspace = workspace
        self._reader = reader
        self._file_warnings: list[str] = []
        self.text = NotesBox(text, placeholderText=self.example, tabChangesFocus=True)
        self.text.setAccessibleName("The text to import")
        self._opening_text = self.text.toPlainText()
        self.file_notes = NoteList()
        self.file_notes.hide()
        self.notes = NoteList()
        self.status = label(role="muted", wrap=True)
        self.ok = button("", self.accept, "primary")
        self.job = Job(workspace.worker, self)
        self.job.finished.connect(self._show_found)
        self.job.failed.connect(self._show_nothing)
        self._typing_pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_pause.timeout.connect(self.read)
        self.text.textChanged.connect(self._typing_pause.start)
        self.text.warned.connect(self.warn_of_file)

    def read(self) -> None:
        self._typing_pause.stop()
        self.job.cancel()
        book = self._workspace.book
        text = self.text.toPlainText()
        if len(text) > _MOST_LETTERS_READ_AT_ONCE:
            self._show_waiting()
            self.job.start(self._reader, book, text)
            return
        try:
            self._show_found(self._reader(book, text))
        except InputError as error:
            self._show_nothing(str(error))

    def warn_of_file(self, warning: str) -> None:
        """Show, above the text, how a file was read."""
        if warning not in self._file_warnings:
            self._file_warnings.append(warning)
        shown = self._file_warnings[-_MOST_FILE_WARNINGS_SHOWN:]
        if more := len(self._file_warnings) - len(shown):
            shown.append(f"The same goes for {count_noun(more, 'other file')}.")
        self.file_notes.show_notes([Note("warning", text) for text in shown])
        self.file_notes.show()

    def reject(self) -> None:
        """Cancel, Escape, the close button and quitting the app all come here."""
        text = self.text.toPlainText()
        # The text that it opened with is still in its file, or on the clipboard.
        has_work = text.strip() and (text != self._opening_text or self._has_corrections())
        if not has_work or dialogs.ask(
            self, self.discard_question, self.discard_detail, "Discard", "Keep editing"
        ):
            super().reject()

    def _finish_typing(self) -> None:
        finish_typing(self.focusWidget())
        if self._typing_pause.isActive():
            self.read()

    def _show_found(self, found: Found) -> None:
        raise NotImplementedError

    def _show_nothing(self, why: str) -> None:
        raise NotImplementedError

    def _show_waiting(self) -> None:
        self._show_nothing("Reading…")

    def _has_corrections(self) -> bool:
        raise NotImplementedError


class NotesBox(QPlainTextEdit):
    # With words on how a dropped file was read.
    warned = Signal(str)
    # Text was pasted or dropped into it.
    filled = Signal()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasHtml() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := dialogs.list_files(source):
            # Later, so that an error message doesn't hold up the program that the files came from.
            QTimer.singleShot(0, self, partial(self.insert_files, paths))
        else:
            self.insertPlainText(choose_pasted_text(source.text(), source.html()))
            self.ensureCursorVisible()
            self.filled.emit()

    def insert_files(self, paths: list[Path]) -> None:
        with dialogs.showing_file_errors(self, "The file could not be opened."):
            text = "\n\n".join(read_text_file(path, self.warned.emit) for path in paths)
            self.appendPlainText(text if self.document().isEmpty() else f"\n{text}")
            self.filled.emit()

    def highlight(self, findings: Findings, current_lines: Sequence[int]) -> None:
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

        highlights = []
        for line in current_lines[:_MOST_LINES_MARKED]:
            highlights.append(_make_highlight(self._select_line(line), current_look))
        for line in findings.stray[:_MOST_LINES_MARKED]:
            highlights.append(_make_highlight(self._select_line(line), stray_look))
        doubts = [doubt for reading in findings.readings for doubt in reading.doubts]
        for doubt in doubts[:_MOST_DOUBTS_MARKED]:
            highlights.append(_make_highlight(self.select_doubt(doubt), doubt_look))
        self.setExtraSelections(highlights)

    def start_of_line(self, line: int) -> QTextCursor:
        """Return a cursor at the start of a line, which is counted from 1."""
        return QTextCursor(self.document().findBlockByNumber(line - 1))

    def select_doubt(self, doubt: Doubt) -> QTextCursor:
        """Return a cursor that selects the doubted words, or nothing if they are not there."""
        line = self.document().findBlockByNumber(doubt.line - 1)
        cursor = self.document().find(doubt.text, line.position())
        # A cell may run over several lines, but no doubt runs past a blank one.
        while cursor.hasSelection() and line.isValid() and line != cursor.block():
            if not line.text().strip():
                return QTextCursor()
            line = line.next()
        return cursor

    def _select_line(self, line: int) -> QTextCursor:
        cursor = self.start_of_line(line)
        cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
        return cursor


def _make_highlight(cursor: QTextCursor, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
    highlight = QTextEdit.ExtraSelection()
    highlight.cursor = cursor
    highlight.format = look
    return highlight
