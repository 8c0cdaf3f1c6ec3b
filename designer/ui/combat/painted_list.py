"""A list whose rows paint themselves: the roster, an encounter's sides and a round's attacks."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from designer.rules.frozen import frozen
from designer.ui.widgets.basics import make_tooltip
from designer.ui.widgets.store_view import ROOT, Index


@frozen
class PaintedRow:
    title: str

    def describe(self) -> str:
        """Return what a screen reader says."""
        raise NotImplementedError

    def explain(self) -> str:
        """Return its tooltip."""
        return ""

    def measure(self, width: int) -> QSize:
        raise NotImplementedError

    def paint(self, painter: QPainter, option: QStyleOptionViewItem) -> None:
        raise NotImplementedError


R = TypeVar("R", bound=PaintedRow)


class _Model(QAbstractListModel, Generic[R]):
    shown: Sequence[R] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.shown[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return make_tooltip(row.explain())
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return row.describe()
        return row.title if role == Qt.ItemDataRole.DisplayRole else None


class PaintedList(QListView, Generic[R]):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: _Model[R] = _Model(self)
        self.setAccessibleName(name)
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_rows(self, rows: Sequence[R]) -> None:
        """Paint only those that have changed. Qt would measure and paint them all again."""
        old_rows = self.rows.shown
        if len(rows) != len(old_rows):
            self.rows.beginResetModel()
            self.rows.shown = rows
            self.rows.endResetModel()
            return
        self.rows.shown = rows
        width = self.viewport().width()
        for at, (old, new) in enumerate(zip(old_rows, rows, strict=True)):
            if old != new:
                self.update(self.rows.index(at))
                if old.measure(width) != new.measure(width):
                    self.scheduleDelayedItemsLayout()


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: PaintedList[R]) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.rows.shown[index.row()].measure(self._view.viewport().width())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._view.rows.shown[index.row()].paint(painter, option)
        painter.restore()
