"""A store as a list that sorts and filters itself. A proxy model is 200 times slower in Python."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from designer.storage.file_folder import T
from designer.ui.store import Store
from designer.ui.widgets.plain_text import make_tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_MOST_SINGLE_MOVES = 8


@dataclass(frozen=True)
class RowSummary:
    """What a row shows."""

    title: str
    detail: str
    emblem: str
    colour: str
    tag: str = ""
    tag_is_error: bool = False


class StoreModel(QAbstractListModel, Generic[T]):
    def __init__(self, store: Store[T], summarize: Callable[[T], RowSummary]) -> None:
        super().__init__()
        self.store = store
        self._summarize = summarize
        self._tests: Sequence[Callable[[T], bool]] = ()
        self._key: Callable[[T], Any] = lambda thing: thing.title.casefold()
        self._sorted: dict[Callable[[T], Any], list[T]] = {}
        self._summaries: dict[str, RowSummary] = {}
        self.ids = self._wanted()
        store.changed.connect(self._store_changed)

    def arrange(self, tests: Sequence[Callable[[T], bool]], key: Callable[[T], Any]) -> None:
        """List what passes every test. A `key` that was used before saves sorting again."""
        self._tests, self._key = tests, key
        self._reset()

    def thing(self, row: int) -> T:
        return self.store.things[self.ids[row]]

    def summary(self, row: int) -> RowSummary:
        if self.ids[row] not in self._summaries:
            self._summaries[self.ids[row]] = self._summarize(self.thing(row))
        return self._summaries[self.ids[row]]

    def forget_summaries(self) -> None:
        self._sorted.clear()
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
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            summary = self.summary(index.row())
            text = "\n".join(filter(None, (summary.title, summary.detail, summary.tag)))
            return make_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ROW_FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def _wanted(self) -> list[str]:
        if self._key not in self._sorted:
            self._sorted[self._key] = sorted(self.store.things.values(), key=self._key)
        things: Iterable[T] = self._sorted[self._key]
        for test in self._tests:
            things = filter(test, things)
        return [thing.id for thing in things]

    def _reset(self) -> None:
        self.beginResetModel()
        self.ids = self._wanted()
        self.endResetModel()

    def _store_changed(self, ids: list[str]) -> None:
        self._sorted.clear()
        self._summaries.clear()
        if len(ids) > _MOST_SINGLE_MOVES:
            self._reset()
            return
        wanted = self._wanted()
        for thing_id in ids:
            self._follow(thing_id, wanted)
        if self.ids != wanted:
            self._reset()

    def _follow(self, thing_id: str, wanted: list[str]) -> None:
        """Put one row where it belongs, with the signals that let a selection survive."""
        old = self.ids.index(thing_id) if thing_id in self.ids else None
        new = wanted.index(thing_id) if thing_id in wanted else None
        if old is not None and new is None:
            self.beginRemoveRows(ROOT, old, old)
            del self.ids[old]
            self.endRemoveRows()
        elif old is None and new is not None:
            new = min(new, len(self.ids))
            self.beginInsertRows(ROOT, new, new)
            self.ids.insert(new, thing_id)
            self.endInsertRows()
        elif old is not None and new is not None:
            new = min(new, len(self.ids) - 1)
            if new != old:
                self.beginMoveRows(ROOT, old, old, ROOT, new + (new > old))
                self.ids.insert(new, self.ids.pop(old))
                self.endMoveRows()
            self.dataChanged.emit(self.index(new), self.index(new))


_ROW_FLAGS = (
    Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
)
