"""Styles going out as text, Markdown or CSV."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from designer.exchange import to_csv, to_markdown, to_text
from designer.rules import Style, players_copy
from designer.storage import FileError
from designer.storage.atomic import write_whole
from designer.storage.folders import file_stem
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, check_box
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import row
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_KINDS = {"txt": "A text stat block", "md": "Markdown", "csv": "CSV, for a spreadsheet"}


class ExportDialog(SmallDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, styles: Sequence[Style]) -> None:
        super().__init__(parent, "Export", "Copy")
        self._workspace, self._styles, self._text = workspace, styles, ""
        self.kind, self.secrets = DropDown("As", _KINDS), check_box("With the secrets")
        self.kind.choose("csv" if len(styles) > 1 else workspace.settings.get("export", "txt"))
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("What will be exported")
        self.preview.setMinimumSize(em(42), em(22))
        self.lay_out(
            row((self.kind, 1), self.secrets, button("Save as a file…", self._save)),
            (self.preview, 1),
        )
        self.secrets.setVisible(any(style.has_secrets for style in styles))
        self.kind.activated.connect(self._refresh)
        self.secrets.clicked.connect(self._refresh)
        self.accepted.connect(self._copy)
        self._refresh()

    def _refresh(self) -> None:
        book, kind = self._workspace.book, self.kind.chosen
        styles = [s if self.secrets.isChecked() else players_copy(book, s) for s in self._styles]
        write = to_markdown if kind == "md" else to_text
        self._text = (
            to_csv(book, styles) if kind == "csv" else "\n".join(write(book, s) for s in styles)
        )
        self.preview.setPlainText(self._text)
        self._workspace.settings.set("export", kind)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._text)
        self._workspace.announced.emit("It is on the clipboard.")

    def _save(self) -> None:
        kind, stem = (
            self.kind.chosen,
            file_stem(self._styles[0].name) if len(self._styles) == 1 else "styles",
        )
        if path := dialogs.file_to_save(
            self, self._workspace.settings, f"{stem}.{kind}", f"{_KINDS[kind]} (*.{kind})"
        ):
            try:
                # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
                write_whole(
                    path, self._text.encode("utf-8-sig" if kind == "csv" else "utf-8", "replace")
                )
            except FileError as error:
                dialogs.show_error(self, "The file was not saved.", error)
            else:
                self._workspace.announced.emit(f"Saved as {path}.")
                self.reject()
