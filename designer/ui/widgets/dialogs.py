"""Questions, errors and file choosers."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPlainTextEdit, QWidget

from designer.storage.errors import FileError
from designer.storage.settings import Settings
from designer.ui.text_size import em
from designer.ui.widgets.small_dialog import SmallDialog

_NOTE_PATTERNS = (
    "*.txt *.md *.markdown *.csv *.tsv *.docx *.xlsx *.xlsm *.ods *.html *.htm "
    # Choosing one of these tells the DM to copy its text.
    "*.pdf *.rtf *.doc *.xls *.odt"
)
ANY_FILES = f"Style Designer files, notes and tables (*.json {_NOTE_PATTERNS});;All files (*)"
NOTE_FILES = f"Notes and tables ({_NOTE_PATTERNS});;All files (*)"
JSON_FILES = "Style Designer files (*.json);;All files (*)"


def ask(parent: QWidget, question: str, detail: str, yes: str, no: str = "Cancel") -> bool:
    """Return whether the answer is yes. Enter and Escape both answer no."""
    box = _make_message_box(parent, QMessageBox.Icon.Question, question, detail)
    agree = box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(no, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is agree


def choose(parent: QWidget, question: str, detail: str, answers: Sequence[str]) -> int | None:
    """Return the index of the answer that was given. Enter gives the first, and Escape None."""
    box = _make_message_box(parent, QMessageBox.Icon.Question, question, detail)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    clicked = box.clickedButton()
    return buttons.index(clicked) if clicked in buttons else None


def confirm_list(parent: QWidget, question: str, lines: Sequence[str], yes: str) -> bool:
    dialog = SmallDialog(parent.window(), question, yes)
    text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    text.setAccessibleName("What is affected")
    text.setPlainText("\n".join(lines))
    text.setMinimumWidth(em(44))
    dialog.lay_out((text, 1))
    dialog.ok.setFocus()
    return bool(dialog.exec())


def show_error(parent: QWidget, what: str, cause: object) -> None:
    box = _make_message_box(parent, QMessageBox.Icon.Warning, what, str(cause))
    box.exec()
    box.deleteLater()


@contextmanager
def showing_file_errors(parent: QWidget, what: str) -> Iterator[None]:
    """A `FileError` skips the rest of the block, and is shown as the cause of `what`."""
    try:
        yield
    except FileError as error:
        show_error(parent, what, error)


def list_files(data: QMimeData) -> list[Path]:
    """Return those that were dropped or pasted."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def ask_for_files_to_open(
    parent: QWidget, settings: Settings, kinds: str = ANY_FILES
) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, "Open", str(_last_folder(settings)), kinds)
    paths = [Path(name) for name in names]
    if paths:
        settings.set("folder", str(paths[-1].parent))
    return paths


def ask_for_file_to_save(parent: QWidget, settings: Settings, name: str, kinds: str) -> Path | None:
    suggested = _last_folder(settings) / name
    chosen, _ = QFileDialog.getSaveFileName(parent, "Save As", str(suggested), kinds)
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() != suggested.suffix:
        # The chooser asked about the name as typed, not about this one.
        path = path.with_name(path.name + suggested.suffix)
        question = f"Replace {path.name}?"
        if os.path.lexists(path) and not ask(parent, question, "It exists already.", "Replace"):
            return None
    settings.set("folder", str(path.parent))
    return path


def ask_for_folder(parent: QWidget, settings: Settings, title: str) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, str(_last_folder(settings)))
    return Path(chosen) if chosen else None


def _make_message_box(
    parent: QWidget, icon: QMessageBox.Icon, text: str, detail: str
) -> QMessageBox:
    box = QMessageBox(icon, "Style Designer", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}")
    return box


def _last_folder(settings: Settings) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    for name in (settings.get("folder", ""), documents):
        # Only a folder that can be listed will do.
        with suppress(OSError, ValueError), os.scandir(name):
            return Path(name)
    return Path.home()
