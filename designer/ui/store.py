"""The library in memory. Every change goes through here, and is saved at once."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand

from designer.rules.words import shorten
from designer.storage import FileError
from designer.storage.errors import DamagedFileError
from designer.storage.file_folder import FileFolder, T, new_id

_LOADING_SLICE, _FEW = 0.04, 20
# Each step holds what it replaced, so a history with no end would grow all evening.
UNDO_STEPS = 500


class Store(QObject, Generic[T]):
    # The ids that were added, changed or removed.
    changed = Signal(object)
    # Something changed in `unreadable`, `unsaved`, `damaged` or `contested`.
    troubled = Signal()
    # Things that are about to be saved or shown.
    arriving = Signal(object)

    def __init__(self, shelf: FileFolder[T], built_in: Mapping[str, T] | None = None) -> None:
        super().__init__()
        self.shelf = shelf
        self.things: dict[str, T] = dict(built_in or {})
        self.built_in = frozenset(self.things)
        self.unreadable: list[FileError] = []
        self.unsaved: dict[str, FileError] = {}
        # Files that were set aside, each with its last good version.
        self.damaged: list[tuple[FileError, T | None]] = []
        # Files that something else changed while we had them.
        self.contested: list[Path] = []
        self._unshown: list[str] = []
        self._loading: Iterator[T | FileError] | None = shelf.load()
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(lambda: self._load(_LOADING_SLICE))

    @property
    def is_loading(self) -> bool:
        return self._loading is not None

    def start_loading(self) -> None:
        """In slices, so that a large library doesn't hold up the window."""
        self._timer.start()
        self._load(0)

    def finish_loading(self) -> None:
        self._load(float("inf"))

    def put(self, changes: Mapping[str, T | None]) -> None:
        """None deletes. Screens don't call this: they push a `Change`."""
        self.finish_loading()
        self.arriving.emit(list(changes.values()))
        for thing_id, thing in changes.items():
            if thing is None:
                self.things.pop(thing_id, None)
            else:
                self.things[thing_id] = thing
        self.save([*changes, *(each for each in self.unsaved if each not in changes)])
        self.changed.emit(list(changes))

    def save(self, ids: Iterable[str]) -> None:
        """What can't be written stays in memory, and in `unsaved`."""
        had_trouble = bool(self.unsaved)
        for thing_id in list(ids):
            self.unsaved.pop(thing_id, None)
            try:
                if thing_id in self.things:
                    if theirs := self.shelf.save(self.things[thing_id]):
                        self._take_theirs(theirs)
                else:
                    self.shelf.delete(thing_id)
            except FileError as error:
                self.unsaved[thing_id] = error
        if had_trouble or self.unsaved or self.contested:
            self.troubled.emit()

    def titles(self) -> dict[str, str]:
        """By id, in order of title."""
        self.finish_loading()
        ordered = sorted(self.things.values(), key=lambda thing: thing.title.casefold())
        return {thing.id: shorten(thing.title, 80) for thing in ordered}

    def rivals(self, things: Iterable[T]) -> list[T]:
        """Those that are other versions of things here."""
        self.finish_loading()
        own = (thing for thing in things if thing.id not in self.built_in)
        return [thing for thing in own if self.things.get(thing.id, thing) != thing]

    def adopted(self, things: Iterable[T]) -> list[T]:
        """The things with ids that replace nothing here. One that is here already is kept as is."""
        self.finish_loading()
        taken, result = dict(self.things), []
        for thing in things:
            if not thing.id or taken.get(thing.id, thing) != thing:
                twin = (
                    each
                    for each in taken.values()
                    if each.name == thing.name and each == replace(thing, id=each.id)
                )
                thing = next(twin, None) or replace(thing, id=new_id())
            taken[thing.id] = thing
            result.append(thing)
        return result

    def copy_of(self, thing: T) -> T:
        names = {each.name for each in self.things.values()}
        tried = (f"{thing.name} (copy{f' {n}' * (n > 1)})" for n in range(1, len(names) + 2))
        return replace(thing, id=new_id(), name=next(name for name in tried if name not in names))

    def _take_theirs(self, path: Path) -> None:
        self.contested.append(path)
        with suppress(FileError):
            thing = self.shelf.read(path)
            self.things[thing.id] = replace(thing, name=f"{thing.name} (changed elsewhere)")
            self.arriving.emit([thing])
            QTimer.singleShot(0, self, lambda: self.changed.emit([thing.id]))

    def _give_up_on(self, error: FileError) -> None:
        if isinstance(error, DamagedFileError):
            with suppress(FileError):
                self.shelf.set_aside(error.path)
                self.damaged.append((error, self.shelf.find_last_good(error.path)))
                return
        self.unreadable.append(error)

    def _load(self, seconds: float) -> None:
        if self._loading is None:
            return
        deadline, loaded, faults = time.monotonic() + seconds, self._unshown, len(self.unreadable)
        for found in self._loading:
            if isinstance(found, FileError):
                self._give_up_on(found)
            else:
                self.things[found.id] = found
                loaded.append(found.id)
            if time.monotonic() > deadline:
                break
        else:
            self._loading = None
            self._timer.stop()
        # Each showing sorts the whole list, so they come ever less often.
        if loaded and (self._loading is None or len(loaded) > 0.8 * len(self.things) > _FEW):
            self._unshown = []
            self.arriving.emit([self.things[each] for each in loaded])
            self.changed.emit(loaded)
        if len(self.unreadable) > faults or self.damaged:
            self.troubled.emit()


class Change(QUndoCommand, Generic[T]):
    """Puts things into a store and takes others out, as one step of undo."""

    def __init__(
        self,
        store: Store[T],
        text: str,
        put: Sequence[T] = (),
        delete: Sequence[T] = (),
        *,
        typing: bool = False,
    ) -> None:
        """A run of `typing` with the same text is one step."""
        super().__init__(text)
        self._store, self._typing = store, typing
        self._other: dict[str, T | None] = {thing.id: thing for thing in put}
        self._other |= dict.fromkeys(thing.id for thing in delete)

    def redo(self) -> None:
        # Swapped with what is there now, which another stack may have changed meanwhile.
        changes = self._other
        self._other = {thing_id: self._store.things.get(thing_id) for thing_id in changes}
        self._store.put(changes)

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return 1 if self._typing else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        return other.text() == self.text()
