"""Styles that are still in the wizard, kept so that a crash doesn't lose them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from designer.rules import Style
from designer.storage.atomic import discard, make_folder
from designer.storage.errors import FileError
from designer.storage.formats.codec import PLAIN
from designer.storage.formats.documents import (
    Document,
    add_envelope,
    open_envelope,
    read_document,
    write_document,
)
from designer.storage.formats.style_file import WITH_ENTRIES
from designer.storage.history import digest
from designer.storage.undo import Listeners

VERSION = 1


class Drafts:
    def __init__(self, library: Path, fit: Callable[[Style], Style]) -> None:
        """Each draft that is read goes through `fit`, as the library's styles do."""
        self._fit = fit
        self.folder = library / "drafts"
        # With the drafts that have just been read.
        self.arriving: Listeners[[list[Style]]] = Listeners()

    def keep(self, style: Style) -> None:
        """Raises `FileError`. A draft has a format of its own, since it may have no name yet."""
        make_folder(self.folder)
        document = add_envelope("draft", VERSION, PLAIN.encode_record(style))
        write_document(self._path_of(style), document)

    def drop(self, style: Style) -> None:
        discard(self._path_of(style))

    def read_all(self) -> list[Style]:
        drafts = []
        for path in sorted(self.folder.glob("*.json")):
            with suppress(FileError):
                drafts.append(self._fit(read_document(path, _draft_from_json)))
        self.arriving.tell(drafts)
        return drafts

    def _path_of(self, style: Style) -> Path:
        name = digest(style.id.encode(errors="replace"))
        return self.folder / f"{name}.json"


def _draft_from_json(document: Document) -> Style:
    return WITH_ENTRIES.decode(open_envelope(document, "draft", VERSION), Style)
