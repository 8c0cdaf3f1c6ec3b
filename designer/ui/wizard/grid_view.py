"""The maneuver grid on screen: tiles, the methods above them, and the ladder beside them."""

from PySide6.QtCore import QModelIndex, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from designer.printing.colours import mixed, text_on
from designer.rules.pools import OTHER, method_pool
from designer.ui.theme import em, scaled_font, theme
from designer.ui.widgets.basics import with_role
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.shelf_model import Index
from designer.ui.wizard.grid_model import GridModel

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


class _TilePainter(QStyledItemDelegate):
    def __init__(self, model: GridModel, view: QTableView) -> None:
        super().__init__(view)
        self._model = model
        self._fonts = {taken: scaled_font(0.92, bold=taken) for taken in (False, True)}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (cell := self._model.cell(index)):
            return
        colours, colour = theme(), self._model.methods[index.column()].colour
        fill, ink, edge = (
            colours.panel,
            colours.text,
            QPen(QColor(mixed(colours.line, colour, 0.3))),
        )
        if cell.is_taken:
            fill, ink, edge = colour, text_on(colour), QPen(QColor(colour))
        elif cell.is_dead_end:
            fill, ink = colours.window, colours.muted
            edge = QPen(QColor(colours.edge), 1, Qt.PenStyle.DotLine)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            fill = colours.hover
        if cell.would_mend:
            edge = QPen(
                QColor(colours.text if cell.is_taken else colours.accent), 2, Qt.PenStyle.DashLine
            )

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tile = QRectF(option.rect).adjusted(2.5, 2.5, -2.5, -2.5)
        painter.setPen(edge)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(tile, 5, 5)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(QColor(colours.text), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(tile.adjusted(-1.5, -1.5, 1.5, 1.5), 6, 6)
        painter.setPen(QColor(ink))
        painter.setFont(self._fonts[cell.is_taken])
        painter.drawText(tile, _CENTRED, cell.maneuver.name.replace(" ", "\n", 1))
        if cell.is_taken or cell.is_dead_end:
            corner = QRect(
                option.rect.right() - em(1.05), option.rect.bottom() - em(1.05), em(0.75), em(0.75)
            )
            draw_emblem(painter, "tick" if cell.is_taken else "dead-end", ink, corner)
        painter.restore()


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
        self.clicked.connect(model.toggle)
        self.entered.connect(self.pointed_at)
        self.selectionModel().currentChanged.connect(lambda index: self.pointed_at.emit(index))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._model.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick clicks are two clicks.
        self.mousePressEvent(event)
