"""Cards or sheets on a desk, painted by the same code that prints them."""

import math
from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea

from designer.printing.face import Face
from designer.printing.options import CARD_SIZES
from designer.printing.stock import Stock
from designer.printing.units import INCH
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.layouts import with_role

INDEX_CARD, POKER_CARD = (Stock(*CARD_SIZES[size][1:]) for size in ("3x5", "poker"))
_MOST_KEPT_PIXELS = 24_000_000
_LEAST_SHRUNK = 0.7
_ZOOMS = (0.25, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0)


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
        """`message` is shown while there are none."""
        self.papers, self.message = papers, message
        self._pixmaps.clear()
        self.lay_out()

    def show_faces(self, faces: Sequence[Face], message: str = "") -> None:
        self.show_papers(faces, message)
        lines = (text.line.text for face in faces[:2] for text in face.texts())
        self.setAccessibleDescription(" ".join(lines))

    @property
    def zoom(self) -> float:
        return self._scale * INCH / self.logicalDpiX()

    def set_zoom(self, zoom: float | None) -> None:
        bars = (self.horizontalScrollBar(), self.verticalScrollBar())
        middles = [(b.value() + b.pageStep() / 2) / (b.maximum() + b.pageStep()) for b in bars]
        self._zoom = zoom
        self._pixmaps.clear()
        self.lay_out()
        for bar, middle in zip(bars, middles, strict=True):
            bar.setValue(round(middle * (bar.maximum() + bar.pageStep()) - bar.pageStep() / 2))

    def zoom_by(self, step: int) -> None:
        further = [zoom for zoom in _ZOOMS[::step] if (zoom - self.zoom) * step > 0.02]
        if further:
            self.set_zoom(further[0])

    def lay_out(self) -> None:
        """Call this when papers have been added to the sequence."""
        view, whole = self.viewport().size(), self._whole_size()
        for bar, seen, length in (
            (self.horizontalScrollBar(), view.width(), whole.width()),
            (self.verticalScrollBar(), view.height(), whole.height()),
        ):
            bar.setRange(0, max(0, length - seen))
            bar.setEnabled(length > seen)
            bar.setPageStep(max(1, seen))
            bar.setSingleStep(em(3))
        self.viewport().update()
        self.zoomed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pixmaps.clear()
        self.lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._zoomable and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, QColor(theme().desk))
            if not self.papers:
                painter.setPen(QColor(theme().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(view.adjusted(em(3), 0, -em(3), 0), flags, self.message)
                return
            size, gap, columns, whole = self._size, em(0.8), self._columns, self._whole_size()
            left = max(0, (view.width() - whole.width()) // 2) - self.horizontalScrollBar().value()
            top = max(0, (view.height() - whole.height()) // 2) - self.verticalScrollBar().value()
            first = max(0, -top // (size.height() + gap)) * columns
            for index in range(first, len(self.papers)):
                down, across = divmod(index, columns)
                x = left + gap + across * (size.width() + gap)
                where = QRect(QPoint(x, top + gap + down * (size.height() + gap)), size)
                if where.top() > view.bottom():
                    break
                painter.fillRect(where.adjusted(-1, -1, 2, 3), QColor(0, 0, 0, 45))
                if index in self._pixmaps or where.top() < view.bottom() - size.height() // 4:
                    painter.drawPixmap(where.topLeft(), self._pixmap(index))
                else:
                    # Only its top edge shows, which is quicker to paint than the whole.
                    painter.save()
                    painter.setClipRect(where & view)
                    painter.fillRect(where, Qt.GlobalColor.white)
                    painter.translate(where.topLeft())
                    painter.scale(self._scale, self._scale)
                    self.papers[index].paint(painter)
                    painter.restore()

    @property
    def _scale(self) -> float:
        if self._zoom is not None or not self.papers:
            return (self._zoom or 1) * self.logicalDpiX() / INCH
        view, paper, edges = self.viewport().size(), self.papers[0], 2 * em(0.8)
        fit = min((view.width() - edges) / paper.width, (view.height() - edges) / paper.height)
        # Somewhat smaller, if that sets them all side by side.
        abreast = (view.width() - em(0.8) * (len(self.papers) + 1)) / paper.width / len(self.papers)
        is_worth_it = not self._zoomable and _LEAST_SHRUNK * fit <= abreast < fit
        return max(0.01, abreast if is_worth_it else fit)

    @property
    def _size(self) -> QSize:
        paper, scale = self.papers[0], self._scale
        return QSize(int(paper.width * scale), int(paper.height * scale))

    @property
    def _columns(self) -> int:
        fitting = (self.viewport().width() - em(0.8)) // (self._size.width() + em(0.8))
        return max(1, min(len(self.papers), fitting))

    def _whole_size(self) -> QSize:
        if not self.papers:
            return QSize(0, 0)
        size, gap, columns = self._size, em(0.8), self._columns
        rows = math.ceil(len(self.papers) / columns)
        return QSize(gap + columns * (size.width() + gap), gap + rows * (size.height() + gap))

    def _pixmap(self, index: int) -> QPixmap:
        if index not in self._pixmaps:
            ratio = self.devicePixelRatioF()
            pixmap = QPixmap(self._size * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.white)
            with QPainter(pixmap) as painter:
                painter.scale(self._scale, self._scale)
                self.papers[index].paint(painter)
            if len(self._pixmaps) * pixmap.width() * pixmap.height() > _MOST_KEPT_PIXELS:
                self._pixmaps.clear()
            self._pixmaps[index] = pixmap
        return self._pixmaps[index]
