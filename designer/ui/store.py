"""A collection of the library as the window sees it: with signals, and with undo."""

from collections.abc import Sequence
from typing import Generic

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand

from designer.storage.collection import Collection
from designer.storage.file_folder import Format, T

# Each step holds what it replaced, so a history with no end would grow all evening.
UNDO_STEPS = 500
_SECONDS_FOR_A_SLICE = 0.04
_TYPING_COMMAND = 1
_NEVER_MERGED = -1


class Store(QObject, Generic[T]):
    """Screens read from it. To change it they push a `Change`."""

    # With the ids that were added, changed or removed.
    changed = Signal(object)
    # A file could not be read or written, or now can be.
    troubled = Signal()

    def __init__(self, collection: Collection[T]) -> None:
        super().__init__()
        self.collection = collection
        self.things = collection.things
        self.built_in = collection.built_in
        self.kind: Format[T] = collection.files.kind
        collection.changed.listen(self.changed.emit)
        collection.troubled.listen(self.troubled.emit)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._load_a_slice)

    @property
    def is_loading(self) -> bool:
        return self.collection.is_loading

    def start_loading(self) -> None:
        """Load in slices, so that a large library doesn't hold up the window."""
        self._timer.start()
        self.collection.load_for(0)

    def finish_loading(self) -> None:
        self.collection.finish_loading()

    def titles(self) -> dict[str, str]:
        return self.collection.list_titles()

    def _load_a_slice(self) -> None:
        self.collection.load_for(_SECONDS_FOR_A_SLICE)
        if not self.is_loading:
            self._timer.stop()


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
        """A run of `typing` with the same text, in the same things, is one step."""
        super().__init__(text)
        self._collection = store.collection
        self._is_typing = typing
        # What the next redo or undo puts under each id. None is nothing.
        self._to_put: dict[str, T | None] = {thing.id: thing for thing in put}
        for thing in delete:
            self._to_put[thing.id] = None

    def redo(self) -> None:
        # It swaps with what is there now, which another stack may have changed meanwhile.
        changes = self._to_put
        self._to_put = {key: self._collection.things.get(key) for key in changes}
        self._collection.put(changes)

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return _TYPING_COMMAND if self._is_typing else _NEVER_MERGED

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Change) or other.text() != self.text():
            return False
        return other._to_put.keys() == self._to_put.keys()
