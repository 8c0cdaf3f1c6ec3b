"""The list of a screen's styles or characters."""

from collections.abc import Callable, Sequence
from itertools import compress, count
from pathlib import Path
from typing import Any, Generic

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QMimeData,
    QRect,
    Qt,
    QTemporaryDir,
    QUrl,
    Signal,
)
from PySide6.QtGui import QColor, QDrag, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from designer.printing.colours import text_on
from designer.storage import FileError
from designer.storage.documents import write_document
from designer.storage.file_folder import T
from designer.storage.folders import file_stem
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.store_model import Index, StoreModel


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: StoreModel[Any], view: QTableView) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary, colours, state = self._model.summary(index.row()), theme(), option.state
        area = option.rect.adjusted(3, 2, -3, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            selected, focused = (
                state & QStyle.StateFlag.State_Selected,
                state & QStyle.StateFlag.State_HasFocus,
            )
            painter.setPen(
                QColor(colours.accent) if focused else QColor(Qt.GlobalColor.transparent)
            )
            painter.setBrush(QColor(colours.selected if selected else colours.hover))
            painter.drawRoundedRect(area, 5, 5)
        disc = QRect(area.left() + em(0.5), area.center().y() - em(1.2) + 1, em(2.4), em(2.4))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(summary.colour))
        painter.drawEllipse(disc)
        inner = disc.adjusted(*[em(0.42)] * 2, *[-em(0.42)] * 2)
        draw_emblem(painter, summary.emblem, text_on(summary.colour), inner)

        words = area.adjusted(em(3.5), em(0.2), -em(0.5), -em(0.3))
        top, bottom = Qt.AlignmentFlag.AlignTop, Qt.AlignmentFlag.AlignBottom
        small = scaled_font(0.9)
        painter.setFont(small)
        painter.setPen(QColor(colours.error if summary.tag_is_error else colours.muted))
        painter.drawText(
            words.adjusted(0, em(0.25), 0, 0), top | Qt.AlignmentFlag.AlignRight, summary.tag
        )
        tag_width = QFontMetrics(small).horizontalAdvance(f"{summary.tag} ")
        for text, font, colour, where, room in (
            (
                summary.title,
                scaled_font(1.17, heading=True),
                colours.text,
                top,
                words.width() - tag_width,
            ),
            (summary.detail, small, colours.muted, bottom, words.width()),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = QFontMetrics(font).elidedText(text[:200], Qt.TextElideMode.ElideRight, room)
            painter.drawText(words, where, shown)
        painter.restore()


class StoreView(QTableView, Generic[T]):
    """Keeps something selected whenever it can. Rows can be dragged out as files."""

    # The selection changed, or something in it did.
    picked = Signal()

    def __init__(
        self, name: str, model: StoreModel[T], shared: Callable[[T], T] | None = None
    ) -> None:
        """`shared` gives the copy that a drag carries. Without it there is no dragging."""
        super().__init__()
        self.rows, self._shared = model, shared or (lambda thing: thing)
        self._kept: list[str] = []
        self._dragged: QTemporaryDir | None = None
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
        self.setDragEnabled(shared is not None)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        model.modelAboutToBeReset.connect(self._keep_selection)
        model.modelReset.connect(self._restore_selection)
        model.store.changed.connect(self._store_changed)
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def selected(self) -> list[T]:
        things = self.rows.store.things
        return [things[each] for each in self._selected_ids() if each in things]

    def select(self, ids: Sequence[str]) -> None:
        """Select those of `ids` that are listed or, failing that, the first row."""
        rows = list(compress(count(), map(set(ids).__contains__, self.rows.ids))) or [0]
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for row in rows:
            selection.select(self.rows.index(row), self.rows.index(row))
        self.selectionModel().setCurrentIndex(self.rows.index(rows[0]), flag.NoUpdate)
        self.selectionModel().select(selection, flag.ClearAndSelect)
        self.scrollTo(self.rows.index(rows[0]))
        if not self.rows.ids:
            self.picked.emit()

    def drag_data(self) -> QMimeData:
        # Kept until the next drag, because the drop may read the files after this one ends.
        self._dragged = QTemporaryDir()
        paths: list[Path] = []
        for thing in map(self._shared, self.selected):
            path = Path(self._dragged.path(), f"{file_stem(thing.name)}.json")
            paths.append(path.with_stem(f"{path.stem}-{len(paths)}") if path in paths else path)
            write_document(paths[-1], self.rows.store.shelf.kind.to_json(thing))
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        return data

    def startDrag(self, actions: Qt.DropAction) -> None:
        try:
            data = self.drag_data()
        except FileError:
            # No drag starts, and Save As can say why.
            return
        drag = QDrag(self)
        drag.setMimeData(data)
        drag.exec(Qt.DropAction.CopyAction)

    def _selected_ids(self) -> list[str]:
        spans = self.selectionModel().selection()
        rows = {
            row
            for at in range(spans.count())
            for row in range(spans.at(at).top(), spans.at(at).bottom() + 1)
        }
        return [self.rows.ids[row] for row in sorted(rows) if row >= 0]

    def _keep_selection(self) -> None:
        self._kept = self._selected_ids()

    def _restore_selection(self) -> None:
        self.select(self._kept)

    def _store_changed(self, ids: list[str]) -> None:
        selected = self._selected_ids()
        if not selected:
            row = self.currentIndex().row()
            self.select(self.rows.ids[row : row + 1])
        elif not set(selected).isdisjoint(ids):
            self.picked.emit()
