"""A folder of the library: one JSON file for each thing of a kind."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from designer.storage.atomic import make_folder, write_whole
from designer.storage.documents import Document, as_bytes, read_bytes, read_document
from designer.storage.errors import FileError, describe_failure
from designer.storage.folders import file_stem
from designer.storage.history import History, digest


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

    @property
    def plural(self) -> str:
        return self.noun.removesuffix("s") + "s"


def new_id() -> str:
    return os.urandom(8).hex()


class FileFolder(Generic[T]):
    def __init__(self, library: Path, kind: Format[T], reserved: frozenset[str] = frozenset()):
        """`reserved` ids belong to built-in things, and are never given to a file."""
        self.kind = kind
        self.folder = library / kind.plural
        self.history = History(library, kind.plural)
        # By name: what each file held when we last read or wrote it.
        self._digests: dict[str, str] = {}
        self._reserved = reserved
        self._files: dict[str, Path] = {}
        self._trashed: dict[str, Path] = {}

    def load(self) -> Iterator[T | FileError]:
        """Yield each thing in the folder, or why its file can't be read. Nothing is written."""
        try:
            names = sorted(os.listdir(self.folder))  # noqa: PTH208 (a Path for each is slow)
        except FileNotFoundError:
            return
        except OSError as error:
            yield describe_failure("read", self.folder, error)
            return
        # Shortest first, so that a file keeps its id ahead of its "… copy".
        for name in sorted(names, key=len):
            if name.lower().endswith(".json") and not name.startswith("."):
                try:
                    yield self.read(self.folder / name)
                except FileError as error:
                    yield error

    def save(self, thing: T) -> Path | None:
        """Write the thing. A file that was changed elsewhere is left, and its path returned."""
        make_folder(self.folder)
        path = self._files.get(thing.id)
        contested = None
        if path and os.path.lexists(path):
            old_content = read_bytes(path)
            if digest(old_content) == self._digests.get(path.name):
                self.history.keep_first(path, old_content)
            else:
                contested = path
        if path is None or contested:
            path = _find_unused_path(self.folder, file_stem(thing.name))
        content = as_bytes(path, self.kind.to_json(thing))
        write_whole(path, content)
        self._remember(thing, path, content)
        self.history.keep(path, content)
        if undeleted := self._trashed.pop(thing.id, None):
            with suppress(OSError):
                undeleted.unlink()
        return contested

    def delete(self, thing_id: str) -> None:
        """Move the file to the trash folder."""
        if path := self._files.get(thing_id):
            if moved := self._move(path, self.history.trash, "moved to the trash"):
                self._trashed[thing_id] = moved
            del self._files[thing_id]

    def set_aside(self, path: Path) -> None:
        self._move(path, self.history.damaged, "set aside")

    def find_last_good(self, path: Path) -> T | None:
        for version in self.history.versions_of(path):
            with suppress(FileError):
                return read_document(version, self.kind.from_json)
        return None

    def read(self, path: Path) -> T:
        content = read_bytes(path)
        thing = read_document(path, self.kind.from_json, content)
        if not thing.id or thing.id in self._files or thing.id in self._reserved:
            # Put here or copied by hand. Its name gives an id that is the same at each start.
            thing = replace(thing, id=digest(os.fsencode(path.name)))
        self._remember(thing, path, content)
        return thing

    def _remember(self, thing: T, path: Path, content: bytes) -> None:
        self._files[thing.id] = path
        self._digests[path.name] = digest(content)

    def _move(self, path: Path, folder: Path, doing: str) -> Path | None:
        make_folder(folder)
        try:
            moved = path.rename(_find_unused_path(folder, path.stem))
            os.utime(moved)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise describe_failure(doing, path, error) from error
        return moved


def _find_unused_path(folder: Path, stem: str) -> Path:
    path = folder / f"{stem}.json"
    if os.path.lexists(path):
        return folder / f"{stem}-{new_id()[:8]}.json"
    return path
