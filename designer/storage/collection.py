"""All the things of one kind, in memory. Every change goes through here, and is saved at once."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Generic

from designer.rules.frozen import frozen
from designer.rules.names import shorten, whole_title
from designer.storage.errors import DamagedFileError, FileError
from designer.storage.file_folder import FileFolder, T, new_id
from designer.storage.undo import Listeners, UndoHistory

_LONGEST_TITLE = 80
# While loading, things are shown once there are this many, and then each time they grow fivefold.
_FEWEST_SHOWN = 25
_SHARE_UNSHOWN = 0.8


@frozen
class DamagedFile(Generic[T]):
    """A file that was set aside because it makes no sense."""

    error: FileError
    last_good_version: T | None


class Collection(Generic[T]):
    def __init__(
        self, files: FileFolder[T], history: UndoHistory, built_in: Mapping[str, T] | None = None
    ) -> None:
        self.files = files
        self.history = history
        self.things: dict[str, T] = dict(built_in or {})
        self.built_in = frozenset(self.things)
        self.unreadable: list[FileError] = []
        # What could not be written stays in `things`. This has why, by its id.
        self.unsaved: dict[str, FileError] = {}
        self.damaged: list[DamagedFile[T]] = []
        # Files that something else changed while we had them.
        self.contested: list[Path] = []
        # With things that are about to be saved or shown.
        self.arriving: Listeners[[list[T]]] = Listeners()
        # With the ids that were added, changed or removed.
        self.changed: Listeners[[list[str]]] = Listeners()
        # With what was under each id before a `put`.
        self.edited: Listeners[[Mapping[str, T | None]]] = Listeners()
        # All the files have been read, or one that something else has saved.
        self.found: Listeners[[]] = Listeners()
        # Something changed in `unreadable`, `unsaved`, `damaged` or `contested`.
        self.troubled: Listeners[[]] = Listeners()
        self._loading: Iterator[T | FileError] | None = files.load()
        self._unshown: list[str] = []

    @property
    def is_loading(self) -> bool:
        return self._loading is not None

    def list_own(self) -> list[T]:
        """Return the things that are not built in."""
        self.finish_loading()
        return [thing for key, thing in self.things.items() if key not in self.built_in]

    def list_titles(self) -> dict[str, str]:
        """Return each title by its id, in alphabetical order."""
        self.finish_loading()
        ordered = sorted(self.things.values(), key=lambda thing: whole_title(thing).casefold())
        return {thing.id: shorten(thing.title, _LONGEST_TITLE) for thing in ordered}

    def finish_loading(self) -> None:
        self.load_for(math.inf)

    def load_for(self, seconds: float) -> None:
        """Read more files, at least one, for about that long."""
        if self._loading is None:
            return
        deadline = time.perf_counter() + seconds
        unreadable_before = len(self.unreadable)
        for found in self._loading:
            if isinstance(found, FileError):
                self._give_up_on(found)
            else:
                self.things[found.id] = found
                self._unshown.append(found.id)
            if time.perf_counter() > deadline:
                break
        else:
            self._loading = None
        self._show_what_is_loaded()
        if len(self.unreadable) > unreadable_before or self.damaged:
            self.troubled.tell()
        if not self.is_loading:
            self.found.tell()

    def put(self, changes: Mapping[str, T | None]) -> None:
        """Put each thing under its id. None moves what is there to the trash."""
        self.finish_loading()
        before = {thing_id: self.things.get(thing_id) for thing_id in changes}
        if before != changes:
            self.history.note(partial(self.put, before), self.files.kind.plural, changes)
        self.arriving.tell([thing for thing in changes.values() if thing is not None])
        for thing_id, thing in changes.items():
            if thing is None:
                self.things.pop(thing_id, None)
            else:
                self.things[thing_id] = thing
        deleted = {thing_id for thing_id, thing in changes.items() if thing is None}
        # They are saved with their own ids, or one would take a deleted one's at the next start.
        rivals = self.files.list_rivals(deleted) if deleted else []
        found_elsewhere = self._write(dict.fromkeys([*changes, *rivals, *self.unsaved]))
        self.changed.tell(list(changes))
        self.edited.tell(before)
        self._tell_of(found_elsewhere)

    def save_again(self, ids: Iterable[str]) -> None:
        self._tell_of(self._write(ids))

    def find_other_version(self, newcomer: T) -> T | None:
        """Return ours, if the newcomer is a changed copy of it. With no id, it goes by its name."""
        self.finish_loading()
        if newcomer.id:
            ours = None if newcomer.id in self.built_in else self.things.get(newcomer.id)
            return None if ours == newcomer else ours
        namesakes = [thing for thing in self.list_own() if thing.name == newcomer.name]
        if not namesakes or _find_twin(newcomer, namesakes):
            return None
        return namesakes[-1]

    def give_free_ids(self, newcomers: Iterable[T]) -> list[T]:
        """Return them with ids that replace nothing here. For a twin of ours, return ours."""
        self.finish_loading()
        taken = dict(self.things)
        admitted = []
        for thing in newcomers:
            if not thing.id or taken.get(thing.id, thing) != thing:
                thing = _find_twin(thing, taken.values()) or replace(thing, id=new_id())
            taken[thing.id] = thing
            admitted.append(thing)
        return admitted

    def make_copy(self, thing: T) -> T:
        taken = {each.name for each in self.things.values()}
        name = f"{thing.name} (copy)"
        numbers = count(2)
        while name in taken:
            name = f"{thing.name} (copy {next(numbers)})"
        return replace(thing, id=new_id(), name=name)

    def _tell_of(self, found_elsewhere: list[str]) -> None:
        if found_elsewhere:
            self.changed.tell(found_elsewhere)
            self.found.tell()

    def _write(self, ids: Iterable[str]) -> list[str]:
        """Return the ids of the versions that turn out to have been saved by something else."""
        had_trouble = bool(self.unsaved)
        found_elsewhere = []
        for thing_id in list(ids):
            self.unsaved.pop(thing_id, None)
            try:
                if thing_id not in self.things:
                    self.files.delete(thing_id)
                elif contested := self.files.save(self.things[thing_id]):
                    found_elsewhere += self._take_in_contested(contested)
            except FileError as error:
                self.unsaved[thing_id] = error
        if had_trouble or self.unsaved or self.contested:
            self.troubled.tell()
        return found_elsewhere

    def _take_in_contested(self, path: Path) -> list[str]:
        self.contested.append(path)
        try:
            theirs = self.files.read(path)
        except FileError:
            return []
        self.things[theirs.id] = theirs
        self.arriving.tell([theirs])
        return [theirs.id]

    def _give_up_on(self, error: FileError) -> None:
        if isinstance(error, DamagedFileError):
            with suppress(FileError):
                self.files.set_aside(error.path)
                self.damaged.append(DamagedFile(error, self.files.find_last_good(error.path)))
                return
        self.unreadable.append(error)

    def _show_what_is_loaded(self) -> None:
        """Each showing sorts the whole list, so they come ever less often."""
        ids = self._unshown
        total = len(self.things)
        is_due = total > _FEWEST_SHOWN and len(ids) > _SHARE_UNSHOWN * total
        if ids and (is_due or not self.is_loading):
            self._unshown = []
            self.arriving.tell([self.things[each] for each in ids])
            self.changed.tell(ids)


def _find_twin(thing: T, others: Iterable[T]) -> T | None:
    """Return the one that differs from it in nothing but its id."""
    for other in others:
        if other.name == thing.name and other == replace(thing, id=other.id):
            return other
    return None
