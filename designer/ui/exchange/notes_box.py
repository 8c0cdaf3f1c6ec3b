"""The box that notes are pasted into, which also takes a copied table or a dropped file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit

from designer.exchange.text_files import choose_pasted_text, read_text_file
from designer.storage import FileError
from designer.ui.widgets import dialogs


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
