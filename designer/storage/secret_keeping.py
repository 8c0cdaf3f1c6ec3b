"""Keeping the marks of secrets on every copy in a library, as things change and as they arrive."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol

from designer.rules import HouseRules, Rulebook, Style
from designer.rules.characters.character import Character
from designer.rules.fighters.foe import Foe
from designer.rules.fights.record import Fight
from designer.rules.fights.secret_marks import Marks, gather_marks, read_changes
from designer.storage.campaign_details import CampaignDetails
from designer.storage.collection import Collection
from designer.storage.undo import UndoHistory


class LibraryParts(Protocol):
    """The part of a `Library` that is needed here."""

    book: Rulebook
    history: UndoHistory
    details: CampaignDetails
    styles: Collection[Style]
    houses: Collection[HouseRules]

    def finish_loading(self) -> None: ...


class SecretKeeper:
    def __init__(self, library: LibraryParts) -> None:
        self._library = library
        self._collections: list[Collection[Any]] = []
        self._is_marking = False

    def watch(self, collection: Collection[Any]) -> None:
        self._collections.append(collection)
        collection.edited.listen(partial(self._follow_edit, collection))
        collection.found.listen(self.mark_all)

    def mark_all(self) -> None:
        """Mark what older apps and sync tools have left unmarked, once all is here to judge by."""
        library = self._library
        if self._is_marking or library.styles.is_loading:
            return
        loaded = self._list_loaded()
        if marks := self._gather_marks():
            for collection in loaded:
                self._put_marks(marks, collection, collection.things)
        # A change to the house rules in force has the rest loaded.
        if loaded != self._list_loaded():
            self.mark_all()
        if library.details.now.secret_maneuvers and not library.houses.unsaved:
            library.details.forget_secret_maneuvers()

    def _follow_edit(self, collection: Collection[Any], before: Mapping[str, Any]) -> None:
        """Take what the DM has marked or revealed to every copy, in the same step."""
        if self._is_marking or self._library.history.is_reversing:
            return
        kept = {
            key: (old, collection.things[key])
            for key, old in before.items()
            if key in collection.things
        }
        if changes := [
            (old, new) for old, new in kept.values() if _list_marks(old) != _list_marks(new)
        ]:
            self._spread(changes)
        # These may be older copies: from a file, from the trash, or from an earlier version.
        others = [key for key, (old, new) in kept.items() if _list_parts(old) != _list_parts(new)]
        if others and (marks := self._gather_marks()):
            self._put_marks(marks, collection, others)

    def _gather_marks(self) -> Marks | None:
        library = self._library
        things = [thing for each in self._list_loaded() for thing in each.things.values()]
        remembered = library.details.now.secret_maneuvers
        if not remembered and not any(map(_may_hold_secrets, things)):
            return None
        marks = gather_marks(library.book, things)
        marks.house_secrets.update(remembered)
        return marks

    def _spread(self, changes: list[tuple[Any, Any]]) -> None:
        library = self._library
        loaded = self._list_loaded()
        with self._marking():
            library.finish_loading()
        marks, revealed = read_changes(library.book, changes, library.styles.things.values())
        # A school that reveals a house maneuver leaves another's secret as it is.
        self._put_marks(Marks((), house_revealed=revealed), library.houses, library.houses.things)
        for collection in self._collections:
            self._put_marks(marks, collection, collection.things)
        if loaded != self._list_loaded():
            self.mark_all()

    def _put_marks(self, marks: Marks, collection: Collection[Any], ids: Iterable[str]) -> None:
        things = collection.things
        marked = {key: marks.mark(things[key]) for key in ids}
        if changed := {key: new for key, new in marked.items() if new is not things[key]}:
            with self._marking():
                collection.put(changed)

    def _list_loaded(self) -> list[Collection[Any]]:
        return [each for each in self._collections if not each.is_loading]

    @contextmanager
    def _marking(self) -> Iterator[None]:
        """What changes meanwhile is no edit of the DM's."""
        self._is_marking = True
        try:
            yield
        finally:
            self._is_marking = False


def _list_marks(thing: Any) -> object:
    """Return what it marks for others. With none, it is as if there were no such thing."""
    if isinstance(thing, Style) and thing.has_secrets:
        return set(thing.secrets), thing.secret_notes, thing.maneuvers
    if isinstance(thing, HouseRules):
        return {maneuver.id for maneuver in thing.entries.maneuvers if maneuver.secret} or None
    return None


def _list_styles(thing: Any) -> list[Style]:
    if isinstance(thing, Style):
        return [thing]
    if isinstance(thing, Fight):
        return [style for each in thing.participants for style in _list_styles(each.source)]
    if isinstance(thing, Character):
        return [training.style for training in thing.trainings]
    return [thing.style] if isinstance(thing, Foe) and thing.style else []


def _list_parts(thing: Any) -> object:
    """Return all of it that can take a mark."""
    return thing.entries.maneuvers if isinstance(thing, HouseRules) else _list_styles(thing)


def _may_hold_secrets(thing: Any) -> bool:
    return bool(_list_marks(thing)) or any(style.has_secrets for style in _list_styles(thing))
