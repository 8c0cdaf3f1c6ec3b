"""A folder of the library: one JSON file for each thing of a kind."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha1
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from designer.storage.atomic import make_folder
from designer.storage.documents import Document, read_document, write_document
from designer.storage.errors import FileError, failed
from designer.storage.folders import file_stem


class Named(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str: ...


T = TypeVar("T", bound=Named)


@dataclass(frozen=True)
class Format(Generic[T]):
    noun: str
    from_json: Callable[[Document], T]
    to_json: Callable[[T], Document]


def new_id() -> str:
    return os.urandom(8).hex()


class Shelf(Generic[T]):
    def __init__(self, library: Path, kind: Format[T], reserved: frozenset[str] = frozenset()):
        """`reserved` ids belong to built-in things, and are never given to a file."""
        self.kind = kind
        self.folder = library / f"{kind.noun}s"
        self.trash = library / "trash" / self.folder.name
        self._reserved = reserved
        self._files: dict[str, Path] = {}
        self._trashed: dict[str, Path] = {}

    def load(self) -> Iterator[T | FileError]:
        """Each thing on the shelf, or why its file can't be read. Nothing is written."""
        try:
            names = sorted(path.name for path in self.folder.iterdir())
        except FileNotFoundError:
            return
        except OSError as error:
            yield failed("read", self.folder, error)
            return
        # Shortest first, so that a file keeps its id ahead of its "… copy".
        for name in sorted(names, key=len):
            if name.lower().endswith(".json") and not name.startswith("."):
                try:
                    yield self._read(self.folder / name)
                except FileError as error:
                    yield error

    def save(self, thing: T) -> None:
        make_folder(self.folder)
        path = self._files.get(thing.id) or _unused(self.folder, file_stem(thing.name))
        write_document(path, self.kind.to_json(thing))
        self._files[thing.id] = path
        if undeleted := self._trashed.pop(thing.id, None):
            with suppress(OSError):
                undeleted.unlink()

    def delete(self, thing_id: str) -> None:
        """Move the file to the trash folder."""
        if path := self._files.get(thing_id):
            make_folder(self.trash)
            try:
                self._trashed[thing_id] = path.rename(_unused(self.trash, path.stem))
            except FileNotFoundError:
                pass
            except OSError as error:
                raise failed("moved to the trash", path, error) from error
            del self._files[thing_id]

    def _read(self, path: Path) -> T:
        thing = read_document(path, self.kind.from_json)
        if not thing.id or thing.id in self._files or thing.id in self._reserved:
            # Put here or copied by hand. Its name gives an id that is the same at each start.
            thing = replace(thing, id=sha1(os.fsencode(path.name)).hexdigest()[:16])
        self._files[thing.id] = path
        return thing


def _unused(folder: Path, stem: str) -> Path:
    path = folder / f"{stem}.json"
    return folder / f"{stem}-{new_id()[:8]}.json" if os.path.lexists(path) else path
