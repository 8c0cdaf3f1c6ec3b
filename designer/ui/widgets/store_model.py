"""A store as a list that sorts and filters itself. A proxy model is 200 times slower in Python."""

from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from designer.rules.names import whole_title
from designer.storage.file_folder import T
from designer.ui.store import Store
from designer.ui.widgets.plain_text import make_tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# When more things than this change at once, the whole list is reset.
_MOST_SINGLE_MOVES = 8
_ROW_FLAGS = (
    Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
)


@dataclass(frozen=True)
class RowSummary:
    """What a row shows."""

    title: str
    detail: str
    emblem: str
    colour: str
    tag: str = ""
    tag_is_error: bool = False

    @property
    def full_text(self) -> str:
        lines = (self.title, self.detail, self.tag)
        return "\n".join(line for line in lines if line)


class StoreModel(QAbstractListModel, Generic[T]):
    def __init__(self, store: Store[T], summarize: Callable[[T], RowSummary]) -> None:
        super().__init__()
        self.store = store
        self._summarize = summarize
        self._tests: Sequence[Callable[[T], bool]] = ()
        self._sort_key: Callable[[T], Any] = lambda thing: whole_title(thing).casefold()
        self._sorted_by_key: dict[Callable[[T], Any], list[T]] = {}
        self._summaries: dict[str, RowSummary] = {}
        self.ids = self._list_wanted_ids()
        store.changed.connect(self._follow_store)

    def arrange(self, tests: Sequence[Callable[[T], bool]], key: Callable[[T], Any]) -> None:
        """List what passes every test. A `key` that was used before saves sorting again."""
        self._tests = tests
        self._sort_key = key
        self._reset()

    def thing(self, row: int) -> T:
        return self.store.things[self.ids[row]]

    def summary(self, row: int) -> RowSummary:
        thing_id = self.ids[row]
        if thing_id not in self._summaries:
            self._summaries[thing_id] = self._summarize(self.thing(row))
        return self._summaries[thing_id]

    def forget_summaries(self) -> None:
        self._sorted_by_key.clear()
        self._summaries.clear()
        if self.ids:
            self.dataChanged.emit(self.index(0), self.index(len(self.ids) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        # A row that is on its way out has already left the store.
        if not index.isValid() or self.ids[index.row()] not in self.store.things:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.thing(index.row()).title
        if role == Qt.ItemDataRole.ToolTipRole:
            return make_tooltip(self.summary(index.row()).full_text)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.summary(index.row()).full_text
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ROW_FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def _list_wanted_ids(self) -> list[str]:
        key = self._sort_key
        if key not in self._sorted_by_key:
            self._sorted_by_key[key] = sorted(self.store.things.values(), key=key)
        things: Iterable[T] = self._sorted_by_key[key]
        for test in self._tests:
            things = filter(test, things)
        return [thing.id for thing in things]

    def _reset(self) -> None:
        self.beginResetModel()
        self.ids = self._list_wanted_ids()
        self.endResetModel()

    def _follow_store(self, ids: list[str]) -> None:
        for thing_id in ids:
            self._summaries.pop(thing_id, None)
        last_sorted = self._sorted_by_key.get(self._sort_key)
        self._sorted_by_key.clear()
        if len(ids) > _MOST_SINGLE_MOVES:
            self._reset()
            return
        if last_sorted:
            self._sorted_by_key[self._sort_key] = self._sort_in(last_sorted, set(ids))
        wanted = self._list_wanted_ids()
        for thing_id in ids:
            self._place_row(thing_id, wanted)
        if self.ids != wanted:
            self._reset()

    def _sort_in(self, last_sorted: list[T], changed_ids: set[str]) -> list[T]:
        """Sorting thousands afresh would take half a frame."""
        things = [thing for thing in last_sorted if thing.id not in changed_ids]
        for thing_id in changed_ids & self.store.things.keys():
            insort(things, self.store.things[thing_id], key=self._sort_key)
        return things

    def _place_row(self, thing_id: str, wanted: list[str]) -> None:
        """Put one row where it belongs, with the signals that let a selection survive."""
        is_listed = thing_id in self.ids
        is_wanted = thing_id in wanted
        if is_listed and is_wanted:
            self._move_row(self.ids.index(thing_id), wanted.index(thing_id))
        elif is_listed:
            self._remove_row(self.ids.index(thing_id))
        elif is_wanted:
            self._insert_row(wanted.index(thing_id), thing_id)

    def _remove_row(self, row: int) -> None:
        self.beginRemoveRows(ROOT, row, row)
        del self.ids[row]
        self.endRemoveRows()

    def _insert_row(self, row: int, thing_id: str) -> None:
        row = min(row, len(self.ids))
        self.beginInsertRows(ROOT, row, row)
        self.ids.insert(row, thing_id)
        self.endInsertRows()

    def _move_row(self, old_row: int, new_row: int) -> None:
        new_row = min(new_row, len(self.ids) - 1)
        if new_row != old_row:
            # Qt wants the row that it will go in front of, counted before the move.
            next_row = new_row + 1 if new_row > old_row else new_row
            self.beginMoveRows(ROOT, old_row, old_row, ROOT, next_row)
            self.ids.insert(new_row, self.ids.pop(old_row))
            self.endMoveRows()
        self.dataChanged.emit(self.index(new_row), self.index(new_row))
