"""Styles that are still in the wizard, kept so that a crash doesn't lose them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from designer.rules import Style
from designer.storage.atomic import discard, make_folder
from designer.storage.errors import FileError
from designer.storage.file_folder import make_format
from designer.storage.formats.documents import read_document, write_document
from designer.storage.formats.style_file import WITH_ENTRIES
from designer.storage.history import digest
from designer.storage.undo import Listeners

# It is not a style's own format, since a draft may have no name yet.
_DRAFTS = make_format("draft", Style, WITH_ENTRIES)


class Drafts:
    def __init__(self, library: Path, fit: Callable[[Style], Style]) -> None:
        """Each draft that is read goes through `fit`, as the library's styles do."""
        self._fit = fit
        self.folder = library / "drafts"
        # With the drafts that have just been read.
        self.arriving: Listeners[[list[Style]]] = Listeners()

    def keep(self, style: Style) -> None:
        """Raises `FileError`."""
        make_folder(self.folder)
        write_document(self._path_of(style), _DRAFTS.to_json(style))

    def drop(self, style: Style) -> None:
        discard(self._path_of(style))

    def read_all(self) -> list[Style]:
        drafts = []
        for path in sorted(self.folder.glob("*.json")):
            with suppress(FileError):
                drafts.append(self._fit(read_document(path, _DRAFTS.from_json)))
        self.arriving.tell(drafts)
        return drafts

    def _path_of(self, style: Style) -> Path:
        name = digest(style.id.encode(errors="replace"))
        return self.folder / f"{name}.json"
