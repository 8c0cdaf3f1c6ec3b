"""The list of a screen's styles or characters."""

from collections.abc import Callable, Sequence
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
from PySide6.QtGui import QColor, QDrag, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from designer.printing.layout.colours import text_on
from designer.storage import FileError
from designer.storage.documents import Document, write_document
from designer.storage.file_folder import T
from designer.storage.folders import file_stem
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.store_model import Index, RowSummary, StoreModel

# More than fit in any row. Measuring all of a very long text would be slow.
_MOST_MEASURED_LETTERS = 200


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: StoreModel[Any], view: QTableView) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary = self._model.summary(index.row())
        area = option.rect.adjusted(3, 2, -3, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_highlight(painter, area, option.state)
        _paint_disc(painter, area, summary)
        _paint_words(painter, area.adjusted(em(3.5), em(0.2), -em(0.5), -em(0.3)), summary)
        painter.restore()


def _paint_highlight(painter: QPainter, area: QRect, state: QStyle.StateFlag) -> None:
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
