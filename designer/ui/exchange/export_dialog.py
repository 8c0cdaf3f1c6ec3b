"""Styles going out as text, Markdown or CSV."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from designer.exchange import to_csv, to_markdown, to_text
from designer.rules import Style
from designer.rules.fighters.secrecy import hide_secrets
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

# Each is keyed by the suffix of its files.
_KINDS = {"txt": "A text stat block", "md": "Markdown", "csv": "CSV, for a spreadsheet"}


class ExportDialog(SmallDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, styles: Sequence[Style]) -> None:
        super().__init__(parent, "Export", "Copy")
        self._workspace = workspace
        self._styles = styles
        self._players_copies = [hide_secrets(workspace.book, style) for style in styles]
        self._text = ""
        self.kind = DropDown("As", _KINDS)
        self.secrets = check_box("With the secrets")
        self.kind.choose("csv" if len(styles) > 1 else workspace.settings.get("export", "txt"))
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("What will be exported")
        self.preview.setMinimumSize(em(42), em(22))
        self.lay_out(
            row((self.kind, 1), self.secrets, button("Save as a file…", self._save)),
            (self.preview, 1),
        )
        self.secrets.setVisible(self._players_copies != list(styles))
        self.kind.activated.connect(self._refresh)
        self.secrets.clicked.connect(self._refresh)
        self.accepted.connect(self._copy)
        self._refresh()

    def _refresh(self) -> None:
        kind = self.kind.chosen
        self._text = self._write_styles(kind)
        self.preview.setPlainText(self._text)
        self._workspace.settings.set("export", kind)

    def _write_styles(self, kind: str) -> str:
        book = self._workspace.book
        styles = self._styles if self.secrets.isChecked() else self._players_copies
        if kind == "csv":
            return to_csv(book, styles)
        if kind == "md":
            return "\n".join(to_markdown(book, style) for style in styles)
        return "\n".join(to_text(book, style) for style in styles)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._text)
        self._workspace.announced.emit("It is on the clipboard.")

    def _save(self) -> None:
        kind = self.kind.chosen
        stem = file_stem(self._styles[0].name) if len(self._styles) == 1 else "styles"
        path = dialogs.ask_for_file_to_save(
            self, self._workspace.settings, f"{stem}.{kind}", f"{_KINDS[kind]} (*.{kind})"
        )
        if not path:
            return
        # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
        encoding = "utf-8-sig" if kind == "csv" else "utf-8"
        try:
            write_whole(path, self._text.encode(encoding, errors="replace"))
        except FileError as error:
            dialogs.show_error(self, "The file was not saved.", error)
        else:
            self._workspace.announced.emit(f"Saved as {path}.")
            # Accepting would copy it too.
            self.reject()
