"""A store's things as a list: its model, and its view."""

from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Generic

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    QTemporaryDir,
    QUrl,
    Signal,
)
from PySide6.QtGui import QColor, QDrag, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from designer.printing.layout.stock import text_on
from designer.rules.frozen import frozen
from designer.rules.names import whole_title
from designer.storage import FileError
from designer.storage.file_folder import T
from designer.storage.formats.documents import Document, write_document
from designer.storage.settings import file_stem
from designer.ui.store import Store
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.basics import make_tooltip
from designer.ui.widgets.emblem import draw_emblem

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# When more things than this change at once, the whole list is reset.
_MOST_SINGLE_MOVES = 8
_ROW_FLAGS = (
    Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
)
# More than fit in any row. Measuring all of a very long text would be slow.
_MOST_MEASURED_LETTERS = 200


@frozen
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
            row = self.ids.index(thing_id)
            self.beginRemoveRows(ROOT, row, row)
            del self.ids[row]
            self.endRemoveRows()
        elif is_wanted:
            row = min(wanted.index(thing_id), len(self.ids))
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


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: StoreModel[Any], view: QTableView) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary = self._model.summary(index.row())
        area = option.rect.adjusted(3, 2, -3, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_highlight(painter, area, option.state)
        _paint_disc(painter, area, summary)
        _paint_words(painter, area.adjusted(em(3.5), em(0.2), -em(0.5), -em(0.3)), summary)
        painter.restore()


def paint_highlight(painter: QPainter, area: QRect, state: QStyle.StateFlag) -> None:
    colours = theme()
    if state & QStyle.StateFlag.State_Selected:
        painter.setBrush(QColor(colours.selected))
    elif state & QStyle.StateFlag.State_MouseOver:
        painter.setBrush(QColor(colours.hover))
    else:
        return
    if state & QStyle.StateFlag.State_HasFocus:
        painter.setPen(QColor(colours.accent))
    else:
        painter.setPen(QColor(Qt.GlobalColor.transparent))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.drawRoundedRect(area, 5, 5)


def _paint_disc(painter: QPainter, area: QRect, summary: RowSummary) -> None:
    disc = QRect(area.left() + em(0.5), area.center().y() - em(1.2) + 1, em(2.4), em(2.4))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(summary.colour))
    painter.drawEllipse(disc)
    inset = em(0.42)
    inside = disc.adjusted(inset, inset, -inset, -inset)
    draw_emblem(painter, summary.emblem, text_on(summary.colour), inside)


def _paint_words(painter: QPainter, area: QRect, summary: RowSummary) -> None:
    """Paint the tag at the top right, the title beside it, and the detail below."""
    colours = theme()
    align = Qt.AlignmentFlag
    small_font = scaled_font(0.9)

    painter.setFont(small_font)
    painter.setPen(QColor(colours.error if summary.tag_is_error else colours.muted))
    tag_area = area.adjusted(0, em(0.25), 0, 0)
    painter.drawText(tag_area, align.AlignTop | align.AlignRight, summary.tag)
    tag_width = QFontMetrics(small_font).horizontalAdvance(f"{summary.tag} ")

    title_font = scaled_font(1.17, heading=True)
    title = _cut_to_fit(summary.title, title_font, area.width() - tag_width)
    painter.setFont(title_font)
    painter.setPen(QColor(colours.text))
    painter.drawText(area, align.AlignTop, title)

    detail = _cut_to_fit(summary.detail, small_font, area.width())
    painter.setFont(small_font)
    painter.setPen(QColor(colours.muted))
    painter.drawText(area, align.AlignBottom, detail)


def _cut_to_fit(text: str, font: QFont, width: int) -> str:
    start = text[:_MOST_MEASURED_LETTERS]
    return QFontMetrics(font).elidedText(start, Qt.TextElideMode.ElideRight, width)


class StoreView(QTableView, Generic[T]):
    """Keeps something selected whenever it can. Rows can be dragged out as files."""

    # The selection changed, or something in it did.
    picked = Signal()

    def __init__(
        self, name: str, model: StoreModel[T], make_file: Callable[[T], Document] | None = None
    ) -> None:
        """`make_file` gives the file that a drag carries. Without it there is no dragging."""
        super().__init__()
        self.rows = model
        self._make_file = make_file or model.store.kind.to_json
        self._selected_before_reset: list[str] = []
        self._drag_folder: QTemporaryDir | None = None
        self.setAccessibleName(name)
        self.setModel(model)
        self.setItemDelegate(_RowPainter(model, self))
        # A table, because a list would call into Python for every row at each change.
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(em(3.6))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setDragEnabled(make_file is not None)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        model.modelAboutToBeReset.connect(self._keep_selection)
        model.modelReset.connect(self._restore_selection)
        model.store.changed.connect(self._follow_store)
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def selected(self) -> list[T]:
        things = self.rows.store.things
        return [things[thing_id] for thing_id in self._selected_ids() if thing_id in things]

    def select(self, ids: Sequence[str]) -> None:
        """Select those of `ids` that are listed or, failing that, the first row."""
        wanted = set(ids)
        rows = [row for row, thing_id in enumerate(self.rows.ids) if thing_id in wanted]
        if not rows:
            rows = [0]
        selection = QItemSelection()
        for row in rows:
            selection.select(self.rows.index(row), self.rows.index(row))
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self.rows.index(rows[0]), flag.NoUpdate)
        self.selectionModel().select(selection, flag.ClearAndSelect)
        self.scrollTo(self.rows.index(rows[0]))
        if not self.rows.ids:
            self.picked.emit()

    def drag_data(self) -> QMimeData:
        """Write the selected things to temporary files, and return their addresses."""
        # Kept until the next drag, because the drop may read the files after this one ends.
        self._drag_folder = QTemporaryDir()
        paths: list[Path] = []
        for thing in self.selected:
            path = Path(self._drag_folder.path(), f"{file_stem(thing.name)}.json")
            if path in paths:
                path = path.with_stem(f"{path.stem}-{len(paths)}")
            paths.append(path)
            write_document(path, self._make_file(thing))
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        return data

    def startDrag(self, actions: Qt.DropAction) -> None:
        try:
            data = self.drag_data()
        except FileError:
            # No drag starts, and Share can say why.
            return
        drag = QDrag(self)
        drag.setMimeData(data)
        drag.exec(Qt.DropAction.CopyAction)

    def _selected_ids(self) -> list[str]:
        spans = self.selectionModel().selection()
        rows: set[int] = set()
        for number in range(spans.count()):
            span = spans.at(number)
            rows.update(range(span.top(), span.bottom() + 1))
        return [self.rows.ids[row] for row in sorted(rows) if row >= 0]

    def _keep_selection(self) -> None:
        self._selected_before_reset = self._selected_ids()

    def _restore_selection(self) -> None:
        self.select(self._selected_before_reset)

    def _follow_store(self, ids: list[str]) -> None:
        selected = self._selected_ids()
        if not selected:
            row = self.currentIndex().row()
            self.select(self.rows.ids[row : row + 1])
        elif not set(selected).isdisjoint(ids):
            self.picked.emit()
