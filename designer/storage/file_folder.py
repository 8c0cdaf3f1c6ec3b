"""A folder of the library: one JSON file for each thing of a kind.

A file that something else has changed is never written over. Ours goes beside it as the next
edition: "crane.json", then "crane.v2.json". Of files with one id, the latest edition keeps it.
"""

import os
import re
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from designer.rules.errors import InputError
from designer.rules.frozen import frozen
from designer.rules.names import CHANGED_ELSEWHERE
from designer.rules.words import unused_name
from designer.storage.atomic import make_folder, move, retry_while_held, write_whole
from designer.storage.errors import FileError, describe_failure
from designer.storage.formats.codec import Codec
from designer.storage.formats.documents import (
    Document,
    add_envelope,
    as_bytes,
    open_envelope,
    parse_document,
    read_bytes,
    read_document,
)
from designer.storage.history import History, digest
from designer.storage.settings import file_stem

_EDITION = re.compile(r"\.v([0-9]{1,6})\.json$", re.IGNORECASE)


class Identified(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str: ...


T = TypeVar("T", bound=Identified)
Record = TypeVar("Record")


@frozen
class Format(Generic[Record]):
    noun: str
    from_json: Callable[[Document], Record]
    to_json: Callable[[Record], Document]
    # The file's name, for a kind of which a campaign has just one.
    only_stem: str = ""

    @property
    def plural(self) -> str:
        return self.noun.removesuffix("s") + "s"


def make_format(
    noun: str, kind: type[Record], codec: Codec, *, always: tuple[str, ...] = ()
) -> Format[Record]:
    """Return a format of version 1 that is just a dataclass's keys, with no checks of its own."""
    return Format(
        noun,
        from_json=lambda document: codec.decode(open_envelope(document, noun, 1), kind),
        to_json=lambda record: add_envelope(noun, 1, codec.encode_record(record, always)),
    )


def new_id() -> str:
    return os.urandom(8).hex()


class _File(NamedTuple):
    """A thing's file, as it was when we last read or wrote it."""

    path: Path
    content: bytes
    thing_name: str
    # The thing goes by another if this is blank, or was taken when the file was read.
    written_id: str


class FileFolder(Generic[T]):
    def __init__(self, library: Path, kind: Format[T], reserved: frozenset[str] = frozenset()):
        """`reserved` ids belong to built-in things, and are never given to a file."""
        self.kind = kind
        self.folder = library / kind.plural
        self.history = History(library, kind.plural)
        self._reserved = reserved
        # By id. That of a deleted thing has its path in the trash.
        self._files: dict[str, _File] = {}
        # By id: where each deleted thing's file was.
        self._deleted: dict[str, Path] = {}
        # No other thing gets one of these, even if its file has gone missing.
        self._used_paths: set[Path] = set()

    def load(self) -> Iterator[T | FileError]:
        """Yield each thing in the folder, or why its file can't be read. Nothing is written."""
        try:
            names = self._list_names()
        except FileError as error:
            yield error
            return
        for name in names:
            try:
                yield self.read(self.folder / name)
            except FileError as error:
                yield error

    def save(self, thing: T) -> Path | None:
        """Write the thing. A file that was changed elsewhere is left, and its path returned."""
        make_folder(self.folder)
        if thing.id in self._deleted:
            self._take_from_trash(thing.id)
        known = self._find_file(thing.id)
        if known:
            path = known.path
        else:
            path = self._find_unused_path(self.kind.only_stem or file_stem(thing.name))
        content = as_bytes(path, self.kind.to_json(thing))
        contested = None
        if known and os.path.lexists(path):
            found = read_bytes(path)
            if _say_the_same(found, known.content) or found == content:
                self.history.keep_first(path, found)
            else:
                self.history.keep_last(path, known.content)
                contested = path
                path = self._find_next_edition(path)
        write_whole(path, content)
        self._remember(thing.id, _File(path, content, thing.name, thing.id))
        self.history.keep(path, content)
        return contested

    def delete(self, thing_id: str) -> None:
        """Move the file to the trash folder."""
        if thing_id in self._deleted:
            return
        known = self._find_file(thing_id)
        if known is None:
            return
        self.history.keep_last(known.path, known.content)
        if not os.path.lexists(known.path):
            make_folder(self.folder)
            write_whole(known.path, known.content)
        if moved := self._move(known.path, self.history.trash, "moved to the trash"):
            self._files[thing_id] = known._replace(path=moved)
        self._deleted[thing_id] = known.path
        self._used_paths.discard(known.path)

    def has_made_up_id(self, thing_id: str) -> bool:
        """Return whether the id is not yet in the thing's file, and so might not last."""
        return thing_id in self._files and self._files[thing_id].written_id != thing_id

    def list_rivals(self, ids: Container[str]) -> list[str]:
        """Return the ids of the other things whose files have one of these ids in them."""
        claims = (key for key, file in self._files.items() if file.written_id in ids)
        return [key for key in claims if key not in ids]

    def set_aside(self, path: Path) -> None:
        self._move(path, self.history.damaged, "set aside")

    def find_last_good(self, path: Path) -> T | None:
        for version in self.history.versions_of(path):
            with suppress(FileError):
                return read_document(version, self.kind.from_json)
        return None

    def read(self, path: Path) -> T:
        """Return the file's thing. If another has its id, it gets its own, and its own name."""
        content = read_bytes(path)
        written = read_document(path, self.kind.from_json, content)
        thing = written
        if not thing.id or thing.id in self._reserved:
            # Put here by hand. Its name gives an id that is the same at each start.
            thing = replace(thing, id=digest(os.fsencode(path.name)))
        if rival := self._files.get(thing.id):
            thing = replace(thing, id=self._make_up_id(path))
            if thing.name == rival.thing_name and content != rival.content:
                taken = {file.thing_name for file in self._files.values()}
                thing = replace(thing, name=unused_name(f"{thing.name} {CHANGED_ELSEWHERE}", taken))
        self._remember(thing.id, _File(path, content, thing.name, written.id))
        return thing

    def _list_names(self) -> list[str]:
        """Return the files' names, in the order of their claim to an id that they share."""
        try:
            names = os.listdir(self.folder)  # noqa: PTH208 (a Path for each is slow)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise describe_failure("opened", self.folder, error) from error
        visible = [name for name in names if not name.startswith(".")]
        wanted = [name for name in visible if name.lower().endswith(".json")]
        # Then the shortest, so that a file keeps its id ahead of its "… copy".
        return sorted(wanted, key=lambda name: (-_edition_of(name), len(name), name))

    def _remember(self, thing_id: str, file: _File) -> None:
        self._files[thing_id] = file
        self._used_paths.add(file.path)

    def _make_up_id(self, path: Path) -> str:
        made_up = digest(os.fsencode(path.name))
        while made_up in self._files:
            made_up = digest(made_up.encode())
        return made_up

    def _find_file(self, thing_id: str) -> _File | None:
        """Return the thing's file, following it if something else has renamed it."""
        known = self._files.get(thing_id)
        if known is None or os.path.lexists(known.path):
            return known
        for name in self._list_names():
            path = self.folder / name
            if path not in self._used_paths and self._is_file_of(path, thing_id):
                self._remember(thing_id, known._replace(path=path))
                break
        return self._files[thing_id]

    def _is_file_of(self, path: Path, thing_id: str) -> bool:
        try:
            content = read_bytes(path)
            if content == self._files[thing_id].content:
                return True
            return read_document(path, self.kind.from_json, content).id == thing_id
        except FileError:
            return False

    def _take_from_trash(self, thing_id: str) -> None:
        """Move the very file back, since it may hold a change that we have not seen."""
        known = self._files[thing_id]
        path = self._deleted[thing_id]
        if self._is_taken(path):
            path = self._find_next_edition(path)
        # If it can't be moved it stays in the trash, and the thing is written afresh.
        with suppress(OSError):
            move(known.path, path)
        self._remember(thing_id, known._replace(path=path))
        del self._deleted[thing_id]

    def _is_taken(self, path: Path) -> bool:
        return path in self._used_paths or os.path.lexists(path)

    def _find_unused_path(self, stem: str) -> Path:
        path = self.folder / f"{stem}.json"
        if self._is_taken(path):
            return _make_unique(path)
        return path

    def _find_next_edition(self, path: Path) -> Path:
        stem = Path(_EDITION.sub(".json", path.name)).stem
        edition = _edition_of(path.name)
        while True:
            edition += 1
            candidate = self.folder / f"{stem}.v{edition}.json"
            if not self._is_taken(candidate):
                return candidate

    def _move(self, path: Path, folder: Path, doing: str) -> Path | None:
        make_folder(folder)
        moved = folder / f"{path.stem}.json"
        if os.path.lexists(moved):
            moved = _make_unique(moved)
        try:
            move(path, moved)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise describe_failure(doing, path, error) from error
        # The trash is listed by this time. The file has moved even if it can't be set.
        with suppress(OSError):
            retry_while_held(moved, lambda: os.utime(moved))
        return moved


def _make_unique(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-{new_id()[:8]}")


def _edition_of(file_name: str) -> int:
    match = _EDITION.search(file_name)
    return int(match[1]) if match else 1


def _say_the_same(one: bytes, other: bytes) -> bool:
    """Return whether two files differ at most in line endings, spacing, encoding or the like."""
    try:
        return one == other or parse_document(one) == parse_document(other)
    except InputError:
        return False
