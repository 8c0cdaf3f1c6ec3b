"""The maneuver grid on screen: tiles, the methods above them, and the ladder beside them."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from designer.printing.colours import mix_colours, text_on
from designer.rules.styles.pools import OTHER, method_pool
from designer.ui.text_size import em, scaled_font
from designer.ui.theme import theme
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.store_model import Index
from designer.ui.wizard.grid_model import GridModel

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


class _TilePainter(QStyledItemDelegate):
    def __init__(self, model: GridModel, view: QTableView) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (cell := self._model.cell(index)):
            return
        colours, colour, rect = theme(), self._model.methods[index.column()].colour, option.rect
        look = _Look(colours.panel, colours.text, mix_colours(colours.line, colour, 0.3))
        if cell.is_taken:
            look = _Look(colour, text_on(colour), colour, sign="tick")
        elif cell.is_dead_end:
            look = _Look(
                colours.window, colours.muted, colours.edge, Qt.PenStyle.DotLine, "dead-end"
            )
        elif option.state & QStyle.StateFlag.State_MouseOver:
            look = look._replace(fill=colours.hover)
        if cell.would_mend:
            edge = colours.text if cell.is_taken else colours.accent
            look = look._replace(edge=edge, line=Qt.PenStyle.DashLine)
        ratio = painter.device().devicePixelRatioF()
        painter.drawPixmap(
            rect.topLeft(), _tile(cell.maneuver.name, look, rect.width(), rect.height(), ratio)
        )
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.text), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(rect).adjusted(1, 1, -1, -1), 6, 6)


class _Look(NamedTuple):
    fill: str
    ink: str
    edge: str
    line: Qt.PenStyle = Qt.PenStyle.SolidLine
    sign: str = ""


@lru_cache(maxsize=256)
def _tile(name: str, look: _Look, width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(QSize(width, height) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tile = QRectF(2.5, 2.5, width - 5, height - 5)
        painter.setPen(
            QPen(QColor(look.edge), 2 if look.line == Qt.PenStyle.DashLine else 1, look.line)
        )
        painter.setBrush(QColor(look.fill))
        painter.drawRoundedRect(tile, 5, 5)
        painter.setPen(QColor(look.ink))
        painter.setFont(scaled_font(0.92, bold=look.sign == "tick"))
        painter.drawText(tile, _CENTRED, name.replace(" ", "\n", name.count(" ") == 1))
        if look.sign:
            # Beside the shorter line of the name.
            first, _, second = name.partition(" ")
            top = em(0.35) if len(first) < len(second) else height - em(1.07)
            draw_emblem(
                painter, look.sign, look.ink, QRect(width - em(1.1), top, em(0.72), em(0.72))
            )
    return pixmap


class _MethodHeader(QHeaderView):
    """The methods that fill the first pool are underlined."""

    def __init__(self, model: GridModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model

    def sizeHint(self) -> QSize:
        return QSize(em(5), em(3))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        draft, method = self._model.draft, self._model.methods[section]
        colour, own = theme().tint(method.colour), draft.book.method_of(draft.style)
        emblem = QRect(rect.center().x() - em(0.65), rect.top(), em(1.3), em(1.3))
        draw_emblem(painter, method.id, colour, emblem)
        painter.setPen(QColor(colour))
        painter.setFont(scaled_font(0.95, bold=True))
        painter.drawText(rect.adjusted(0, em(1.2), 0, -3), _CENTRED, method.name)
        if own and method_pool(own, method) != OTHER:
            painter.fillRect(rect.adjusted(4, rect.height() - 4, -4, -1), QColor(colour))


class _Ladder(QHeaderView):
    def __init__(self, model: GridModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model

    def sizeHint(self) -> QSize:
        return QSize(em(3), em(2.5))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours, rungs, rank = theme(), self._model.rungs, self._model.ranks[section]
        centre, radius, is_gap = QRectF(rect).center(), em(0.85), rungs.get(rank)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for end, upper in ((rect.top(), rank - 1), (rect.bottom() + 1, rank)):
            if 1 <= upper < self._model.ranks[-1]:
                is_whole = rungs.get(upper) is False and rungs.get(upper + 1) is False
                painter.setPen(QPen(QColor(colours.good if is_whole else colours.line), 3))
                painter.drawLine(QPointF(centre.x(), end), centre)
        fill, ink, edge = colours.window, colours.muted, colours.edge
        if is_gap:
            fill, ink, edge = colours.selected, colours.error, colours.error
        elif is_gap is not None:
            fill, ink, edge = colours.good, colours.window, colours.good
        painter.setBrush(QColor(fill))
        painter.setPen(QPen(QColor(edge), 2 if is_gap else 1))
        if is_gap:
            painter.drawRoundedRect(QRectF(rect).adjusted(4, 3, -4, -3), 6, 6)
        else:
            painter.drawEllipse(centre, radius, radius)
        painter.setPen(QColor(ink))
        painter.setFont(scaled_font(0.85 if is_gap else 1, bold=True))
        painter.drawText(rect, _CENTRED, f"{rank}\ngap" if is_gap else str(rank))


class GridView(QTableView):
    # The tile under the mouse or with the focus.
    pointed_at = Signal(QModelIndex)

    def __init__(self, model: GridModel) -> None:
        super().__init__()
        with_role(self, "bare")
        self._model = model
        self.setAccessibleName("Maneuvers, by rank and method")
        self.setHorizontalHeader(_MethodHeader(model))
        self.setVerticalHeader(_Ladder(model))
        self.setModel(model)
        self.setItemDelegate(_TilePainter(model, self))
        for header, least in ((self.horizontalHeader(), 6.1), (self.verticalHeader(), 2.9)):
            header.setMinimumSectionSize(em(least))
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self._shown: dict[QHeaderView, object] = {}
        model.refreshed.connect(self._update_headers)
        self.clicked.connect(model.toggle)
        self.entered.connect(self.pointed_at)
        self.selectionModel().currentChanged.connect(lambda index: self.pointed_at.emit(index))

    def _update_headers(self) -> None:
        for header, shows in (
            (self.verticalHeader(), self._model.rungs),
            (self.horizontalHeader(), self._model.draft.style.method),
        ):
            if shows != self._shown.get(header):
                self._shown[header] = shows
                header.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._model.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick clicks are two clicks.
        self.mousePressEvent(event)
