"""A collection of the library as the window sees it: with signals, and with undo."""

from collections.abc import Sequence
from typing import Generic

from PySide6.QtCore import QObject, QTimer, Signal

from designer.rules.names import shorten
from designer.rules.words import count_noun
from designer.storage.collection import Collection
from designer.storage.file_folder import Format, T

_SECONDS_FOR_A_SLICE = 0.04


class Store(QObject, Generic[T]):
    """Screens read from it, and each change that they make is a step of the campaign's undo."""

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

    def save(
        self, name: str, things: Sequence[T], subject: str = "", *, typing: bool = False
    ) -> None:
        """Add or replace the things, as a step of that name. A run of `typing` is one step."""
        with self.collection.history.step(name, subject, typing=typing):
            self.collection.put({thing.id: thing for thing in things})

    def delete(self, name: str, things: Sequence[T]) -> None:
        """Move the things to the trash, as a step of that name."""
        with self.collection.history.step(name):
            self.collection.put({thing.id: None for thing in things})

    def name(self, things: Sequence[T]) -> str:
        """Return the title of one thing, or else a count such as "3 styles"."""
        if len(things) == 1:
            return shorten(things[0].title)
        return count_noun(len(things), self.kind.noun)

    def titles(self) -> dict[str, str]:
        return self.collection.list_titles()

    def _load_a_slice(self) -> None:
        self.collection.load_for(_SECONDS_FOR_A_SLICE)
        if not self.is_loading:
            self._timer.stop()
