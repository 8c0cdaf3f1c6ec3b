"""Cards or sheets on a desk, painted by the same code that prints them."""

import math
from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QScrollBar, QWidget

from designer.printing.layout.face import Face
from designer.printing.layout.stock import INCH, Stock
from designer.printing.options import CARD_SIZES
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.layouts import with_role

# In ems, between the papers and around them.
_GAP = 0.8
_MOST_KEPT_PIXELS = 24_000_000
# Papers may shrink to this share of their fitted size, if that sets them all side by side.
_LEAST_SHRUNK = 0.7
_LEAST_SCALE = 0.01
_ZOOMS = (0.25, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0)
# A smaller change of zoom could hardly be seen, so it is skipped.
_LEAST_ZOOM_CHANGE = 0.02
_WHEEL_NOTCH = 120
_ZOOM_FOR_A_NOTCH = 1.25
_SHADOW = QColor(0, 0, 0, 45)


def _stock_of(size: str) -> Stock:
    _, width, height = CARD_SIZES[size]
    return Stock(width, height)


INDEX_CARD = _stock_of("3x5")
POKER_CARD = _stock_of("poker")


class Paper(Protocol):
    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...

    def paint(self, painter: QPainter) -> None: ...


class PaperView(QAbstractScrollArea):
    """Papers of one size, in rows. Only those in sight are painted."""

    zoomed = Signal()

    def __init__(self, name: str, *, zoomable: bool = False) -> None:
        super().__init__()
        # To learn the type of a widget that Qt made, PySide loads every widget class, in 9 ms.
        self.setViewport(QWidget())
        self.setAccessibleName(name)
        with_role(self, "desk")
        # Always there, or its coming and going would change the fit that it depends on.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.papers: Sequence[Paper] = ()
        self.message = ""
        self._zoomable = zoomable
        # None fits a paper to the view; 1 is actual size.
        self._zoom: float | None = None
        self._pixmaps: dict[int, QPixmap] = {}

    def show_papers(self, papers: Sequence[Paper], message: str = "") -> None:
        """Show the papers, or `message` while there are none."""
        self.papers = papers
        self.message = message
        self._pixmaps.clear()
        self.lay_out()

    def show_faces(self, faces: Sequence[Face], message: str = "") -> None:
        """Show cards, and give a screen reader the words of the first two faces."""
        self.show_papers(faces, message)
        lines = []
        for face in faces[:2]:
            lines += [text.line.text for text in face.texts()]
        self.setAccessibleDescription(" ".join(lines))

    @property
    def zoom(self) -> float:
        return self._scale * INCH / self.logicalDpiX()

    def set_zoom(self, zoom: float | None) -> None:
        """Zoom about the middle of the view. None fits a paper to it."""
        middle_across = _middle_of(self.horizontalScrollBar())
        middle_down = _middle_of(self.verticalScrollBar())
        self._zoom = zoom
        self._pixmaps.clear()
        self.lay_out()
        _scroll_to_middle(self.horizontalScrollBar(), middle_across)
        _scroll_to_middle(self.verticalScrollBar(), middle_down)

    def zoom_in(self) -> None:
        larger = [zoom for zoom in _ZOOMS if zoom - self.zoom > _LEAST_ZOOM_CHANGE]
        if larger:
            self.set_zoom(min(larger))

    def zoom_out(self) -> None:
        smaller = [zoom for zoom in _ZOOMS if self.zoom - zoom > _LEAST_ZOOM_CHANGE]
        if smaller:
            self.set_zoom(max(smaller))

    def lay_out(self) -> None:
        """Call this when papers have been added to the sequence."""
        view = self.viewport().size()
        whole = self._whole_size
        _set_scroll_range(self.horizontalScrollBar(), view.width(), whole.width())
        _set_scroll_range(self.verticalScrollBar(), view.height(), whole.height())
        self.viewport().update()
        self.zoomed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pixmaps.clear()
        self.lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        is_zooming = self._zoomable and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if is_zooming:
            # A trackpad sends many small fractions of a notch.
            notches = event.angleDelta().y() / _WHEEL_NOTCH
            self._zoom_by(_ZOOM_FOR_A_NOTCH**notches)
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and self._zoomable:
            is_pinch = event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
            if is_pinch:
                self._zoom_by(1 + event.value())
                return True
        return super().viewportEvent(event)

    def _zoom_by(self, factor: float) -> None:
        # A paper that is fitted to a small view may be below the least zoom already.
        least = min(_ZOOMS[0], self.zoom)
        self.set_zoom(min(max(self.zoom * factor, least), _ZOOMS[-1]))

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, QColor(theme().desk))
            if self.papers:
                self._paint_papers(painter, view)
            else:
                painter.setPen(QColor(theme().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(view.adjusted(em(3), 0, -em(3), 0), flags, self.message)

    def _paint_papers(self, painter: QPainter, view: QRect) -> None:
        size = self._paper_size
        columns = self._column_count
        whole = self._whole_size
        gap = em(_GAP)
        column_width = size.width() + gap
        row_height = size.height() + gap
        # The papers are centred while they fit in the view.
        left = max(0, (view.width() - whole.width()) // 2) - self.horizontalScrollBar().value()
        top = max(0, (view.height() - whole.height()) // 2) - self.verticalScrollBar().value()
        first_row_in_sight = max(0, -top // row_height)
        for index in range(first_row_in_sight * columns, len(self.papers)):
            row, column = divmod(index, columns)
            x = left + gap + column * column_width
            y = top + gap + row * row_height
            if y > view.bottom():
                break
            self._paint_paper(painter, index, QRect(QPoint(x, y), size), view)

    def _paint_paper(self, painter: QPainter, index: int, area: QRect, view: QRect) -> None:
        painter.fillRect(area.adjusted(-1, -1, 2, 3), _SHADOW)
        is_well_in_sight = area.top() < view.bottom() - area.height() // 4
        if is_well_in_sight or index in self._pixmaps:
            painter.drawPixmap(area.topLeft(), self._pixmap_of(index))
            return
        # Only its top edge shows, which is quicker to paint than the whole.
        painter.save()
        painter.setClipRect(area & view)
        painter.fillRect(area, Qt.GlobalColor.white)
        painter.translate(area.topLeft())
        painter.scale(self._scale, self._scale)
        self.papers[index].paint(painter)
        painter.restore()

    @property
    def _scale(self) -> float:
        """The pixels to one of a paper's units."""
        if self._zoom is None and self.papers:
            return self._fitting_scale
        zoom = self._zoom or 1
        return zoom * self.logicalDpiX() / INCH

    @property
    def _fitting_scale(self) -> float:
        view = self.viewport().size()
        paper = self.papers[0]
        count = len(self.papers)
        gap = em(_GAP)
        to_fit_width = (view.width() - 2 * gap) / paper.width
        to_fit_height = (view.height() - 2 * gap) / paper.height
        scale = min(to_fit_width, to_fit_height)
        side_by_side = (view.width() - gap * (count + 1)) / paper.width / count
        if not self._zoomable and _LEAST_SHRUNK * scale <= side_by_side < scale:
            scale = side_by_side
        return max(_LEAST_SCALE, scale)

    @property
    def _paper_size(self) -> QSize:
        paper = self.papers[0]
        scale = self._scale
        return QSize(int(paper.width * scale), int(paper.height * scale))

    @property
    def _column_count(self) -> int:
        gap = em(_GAP)
        fitting = (self.viewport().width() - gap) // (self._paper_size.width() + gap)
        return max(1, min(len(self.papers), fitting))

    @property
    def _whole_size(self) -> QSize:
        if not self.papers:
            return QSize(0, 0)
        size = self._paper_size
        gap = em(_GAP)
        columns = self._column_count
        rows = math.ceil(len(self.papers) / columns)
        return QSize(gap + columns * (size.width() + gap), gap + rows * (size.height() + gap))

    def _pixmap_of(self, index: int) -> QPixmap:
        if index not in self._pixmaps:
            pixmap = self._render_paper(self.papers[index])
            if len(self._pixmaps) * pixmap.width() * pixmap.height() > _MOST_KEPT_PIXELS:
                self._pixmaps.clear()
            self._pixmaps[index] = pixmap
        return self._pixmaps[index]

    def _render_paper(self, paper: Paper) -> QPixmap:
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap(self._paper_size * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.white)
        with QPainter(pixmap) as painter:
            painter.scale(self._scale, self._scale)
            paper.paint(painter)
        return pixmap


def _set_scroll_range(bar: QScrollBar, length_in_sight: int, whole_length: int) -> None:
    bar.setRange(0, max(0, whole_length - length_in_sight))
    bar.setEnabled(whole_length > length_in_sight)
    bar.setPageStep(max(1, length_in_sight))
    bar.setSingleStep(em(3))


def _middle_of(bar: QScrollBar) -> float:
    """Return how far along the whole the middle of the view is, from 0 to 1."""
    return (bar.value() + bar.pageStep() / 2) / (bar.maximum() + bar.pageStep())


def _scroll_to_middle(bar: QScrollBar, middle: float) -> None:
    bar.setValue(round(middle * (bar.maximum() + bar.pageStep()) - bar.pageStep() / 2))
