"""The maneuver grid on screen: tiles, the methods above them, and the ladder beside them."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from designer.printing.layout.colours import mix_colours, text_on
from designer.printing.layout.emblems import method_emblem
from designer.rules.styles.pools import OTHER, method_pool
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.store_model import Index
from designer.ui.wizard.grid_model import Cell, GridModel

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


class _Look(NamedTuple):
    fill: str
    ink: str
    edge: str
    line: Qt.PenStyle = Qt.PenStyle.SolidLine
    # The name of an emblem for the tile's corner.
    sign: str = ""


class _TilePainter(QStyledItemDelegate):
    def __init__(self, model: GridModel, view: QTableView) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = self._model.cell(index)
        if cell is None:
            return
        rect = option.rect
        method = self._model.methods[index.column()]
        look = _choose_look(cell, method.colour, option.state)
        ratio = painter.device().devicePixelRatioF()
        tile = _render_tile(cell.maneuver.title, look, rect.width(), rect.height(), ratio)
        painter.drawPixmap(rect.topLeft(), tile)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme().text), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(rect).adjusted(1, 1, -1, -1), 6, 6)


def _choose_look(cell: Cell, method_colour: str, state: QStyle.StateFlag) -> _Look:
    colours = theme()
    if cell.is_taken:
        look = _Look(
            fill=method_colour, ink=text_on(method_colour), edge=method_colour, sign="tick"
        )
    elif cell.is_dead_end:
        look = _Look(
            fill=colours.window,
            ink=colours.muted,
            edge=colours.edge,
            line=Qt.PenStyle.DotLine,
            sign="dead-end",
        )
    else:
        is_hovered = state & QStyle.StateFlag.State_MouseOver
        look = _Look(
            fill=colours.hover if is_hovered else colours.panel,
            ink=colours.text,
            edge=mix_colours(colours.line, method_colour, 0.3),
        )
    if cell.would_mend:
        edge = colours.text if cell.is_taken else colours.accent
        look = look._replace(edge=edge, line=Qt.PenStyle.DashLine)
    return look


@lru_cache(maxsize=256)
def _render_tile(name: str, look: _Look, width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(QSize(width, height) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tile = QRectF(2.5, 2.5, width - 5, height - 5)
        thickness = 2 if look.line == Qt.PenStyle.DashLine else 1
        painter.setPen(QPen(QColor(look.edge), thickness, look.line))
        painter.setBrush(QColor(look.fill))
        painter.drawRoundedRect(tile, 5, 5)

        painter.setPen(QColor(look.ink))
        painter.setFont(_fit_font(name, tile.width(), bold=look.sign == "tick"))
        is_two_words = name.count(" ") == 1
        painter.drawText(tile, _CENTRED, name.replace(" ", "\n") if is_two_words else name)

        if look.sign:
            # It goes beside the shorter line of the name.
            first_line, _, second_line = name.partition(" ")
            top = em(0.35) if len(first_line) < len(second_line) else height - em(1.07)
            corner = QRect(width - em(1.1), top, em(0.72), em(0.72))
            draw_emblem(painter, look.sign, look.ink, corner)
    return pixmap


def _fit_font(name: str, width: float, *, bold: bool) -> QFont:
    """Return the usual font, or a smaller one if a word of the name would not fit."""
    font = scaled_font(0.92, bold=bold)
    metrics = QFontMetrics(font)
    if any(metrics.horizontalAdvance(word) > width - 2 for word in name.split()):
        return scaled_font(0.82, bold=bold)
    return font


class _MethodHeader(QHeaderView):
    """The methods that fill the first pool are underlined."""

    def __init__(self, model: GridModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model

    def sizeHint(self) -> QSize:
        return QSize(em(5), em(3))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        draft = self._model.draft
        method = self._model.methods[section]
        colour = theme().tint(method.colour)
        emblem = QRect(rect.center().x() - em(0.65), rect.top(), em(1.3), em(1.3))
        draw_emblem(painter, method_emblem(draft.book, method.id), colour, emblem)
        painter.setPen(QColor(colour))
        painter.setFont(scaled_font(0.95, bold=True))
        painter.drawText(rect.adjusted(0, em(1.2), 0, -3), _CENTRED, method.title)
        principal = draft.book.method_of(draft.style)
        if principal and method_pool(principal, method) != OTHER:
            painter.fillRect(rect.adjusted(4, rect.height() - 4, -4, -1), QColor(colour))


class _RankHeader(QHeaderView):
    """The ranks, each joined to the next. It shows which are filled and which are gaps."""

    def __init__(self, model: GridModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model

    def sizeHint(self) -> QSize:
        return QSize(em(3), em(2.5))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        rank = self._model.ranks[section]
        centre = QRectF(rect).center()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if rank > 1:
            self._paint_link(painter, rank - 1, QPointF(centre.x(), rect.top()), centre)
        if rank < self._model.ranks[-1]:
            self._paint_link(painter, rank, QPointF(centre.x(), rect.bottom() + 1), centre)
        if self._model.is_gap(rank):
            self._paint_gap(painter, rect, rank)
        else:
            self._paint_disc(painter, rect, rank)

    def _paint_link(self, painter: QPainter, rank: int, start: QPointF, end: QPointF) -> None:
        """Paint a part of the line between `rank` and the next."""
        is_whole = self._model.is_filled(rank) and self._model.is_filled(rank + 1)
        painter.setPen(QPen(QColor(theme().good if is_whole else theme().line), 3))
        painter.drawLine(start, end)

    def _paint_gap(self, painter: QPainter, rect: QRect, rank: int) -> None:
        colours = theme()
        painter.setBrush(QColor(colours.selected))
        painter.setPen(QPen(QColor(colours.error), 2))
        painter.drawRoundedRect(QRectF(rect).adjusted(4, 3, -4, -3), 6, 6)
        painter.setPen(QColor(colours.error))
        painter.setFont(scaled_font(0.85, bold=True))
        painter.drawText(rect, _CENTRED, f"{rank}\ngap")

    def _paint_disc(self, painter: QPainter, rect: QRect, rank: int) -> None:
        colours = theme()
        if self._model.is_filled(rank):
            look = _Look(fill=colours.good, ink=colours.window, edge=colours.good)
        else:
            look = _Look(fill=colours.window, ink=colours.muted, edge=colours.edge)
        painter.setBrush(QColor(look.fill))
        painter.setPen(QPen(QColor(look.edge), 1))
        radius = em(0.85)
        painter.drawEllipse(QRectF(rect).center(), radius, radius)
        painter.setPen(QColor(look.ink))
        painter.setFont(scaled_font(1, bold=True))
        painter.drawText(rect, _CENTRED, str(rank))


class GridView(QTableView):
    # The tile under the mouse or with the focus.
    pointed_at = Signal(QModelIndex)

    def __init__(self, model: GridModel) -> None:
        super().__init__()
        with_role(self, "bare")
        self._model = model
        self.setAccessibleName("Maneuvers, by rank and method")
        self.setHorizontalHeader(_MethodHeader(model))
        self.setVerticalHeader(_RankHeader(model))
        self.setModel(model)
        self.setItemDelegate(_TilePainter(model, self))
        self.horizontalHeader().setMinimumSectionSize(em(6.1))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setMinimumSectionSize(em(2.9))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self._shown_rungs: dict[int, bool] | None = None
        self._shown_method: str | None = None
        model.refreshed.connect(self._update_headers)
        self.clicked.connect(model.toggle)
        self.entered.connect(self.pointed_at)
        self.selectionModel().currentChanged.connect(lambda index: self.pointed_at.emit(index))

    def _update_headers(self) -> None:
        """Repaint a header only if what it shows has changed."""
        rungs = self._model.is_gap_by_rank
        if rungs != self._shown_rungs:
            self._shown_rungs = rungs
            self.verticalHeader().viewport().update()
        method = self._model.draft.style.method
        if method != self._shown_method:
            self._shown_method = method
            self.horizontalHeader().viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._model.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick clicks are two clicks.
        self.mousePressEvent(event)
