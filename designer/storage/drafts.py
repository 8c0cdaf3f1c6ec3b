"""Styles that are still in the wizard, kept so that a crash doesn't lose them."""

from contextlib import suppress
from pathlib import Path

from designer.rules import Style
from designer.storage.atomic import make_folder
from designer.storage.codec import decode_record, encode_record
from designer.storage.documents import add_envelope, open_envelope, read_document, write_document
from designer.storage.errors import FileError
from designer.storage.history import digest

VERSION = 1


class Drafts:
    def __init__(self, library: Path) -> None:
        self._folder = library / "drafts"

    def keep(self, style: Style) -> None:
        """It has a format of its own, because it may have no name, form or method yet."""
        with suppress(FileError):
            make_folder(self._folder)
            write_document(self._path(style), add_envelope("draft", VERSION, encode_record(style)))

    def drop(self, style: Style) -> None:
        with suppress(OSError):
            self._path(style).unlink()

    def left(self) -> list[Style]:
        found = []
        for path in sorted(self._folder.glob("*.json")):
            with suppress(FileError):
                found.append(
                    read_document(
                        path,
                        lambda keys: decode_record(open_envelope(keys, "draft", VERSION), Style),
                    )
                )
        return found

    def _path(self, style: Style) -> Path:
        return self._folder / f"{digest(style.id.encode(errors='replace'))}.json"
