"""The things that can be put on a face, each able to paint itself."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from designer.printing.emblems import paint_emblem
from designer.printing.text import TextLine

HAIRLINE = 4
THIN_LINE = 6
# From one pip to the next, in widths of a pip.
PIP_PITCH = 1.15


class Mark(Protocol):
    def paint(self, painter: QPainter) -> None: ...


def _set_pen_and_brush(painter: QPainter, fill: str, stroke: str, weight: float) -> None:
    painter.setPen(_pen(stroke, weight))
    painter.setBrush(_brush(fill))


@lru_cache(maxsize=512)
def _pen(stroke: str, weight: float) -> QPen:
    pen = QPen(QColor(stroke), weight) if stroke else QPen(Qt.PenStyle.NoPen)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen


@lru_cache(maxsize=512)
def _brush(fill: str) -> QBrush:
    return QBrush(QColor(fill)) if fill else QBrush()


@lru_cache(maxsize=512)
def text_pen(colour: str) -> QPen:
    return QPen(QColor(colour))


class Text(NamedTuple):
    line: TextLine
    x: float
    baseline: float

    def paint(self, painter: QPainter) -> None:
        painter.setPen(text_pen(self.line.colour))
        self.line.paint(painter, self.x, self.baseline)


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    weight: float = HAIRLINE
    radius: float = 0

    def paint(self, painter: QPainter) -> None:
        _set_pen_and_brush(painter, self.fill, self.stroke, self.weight)
        rect = QRectF(self.x, self.y, self.width, self.height)
        painter.drawRoundedRect(rect, self.radius, self.radius)


@dataclass(frozen=True, slots=True)
class Disc:
    x: float
    y: float
    radius: float
    fill: str = ""
    stroke: str = ""
    weight: float = HAIRLINE

    def paint(self, painter: QPainter) -> None:
        _set_pen_and_brush(painter, self.fill, self.stroke, self.weight)
        painter.drawEllipse(QPointF(self.x, self.y), self.radius, self.radius)


@dataclass(frozen=True, slots=True)
class Rule:
    x1: float
    y1: float
    x2: float
    y2: float
    colour: str
    weight: float = HAIRLINE

    def paint(self, painter: QPainter) -> None:
        _set_pen_and_brush(painter, "", self.colour, self.weight)
        painter.drawLine(QLineF(self.x1, self.y1, self.x2, self.y2))


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    path: QPainterPath
    fill: str = ""
    stroke: str = ""
    weight: float = HAIRLINE

    def paint(self, painter: QPainter) -> None:
        _set_pen_and_brush(painter, self.fill, self.stroke, self.weight)
        painter.drawPath(self.path)


@dataclass(frozen=True, slots=True)
class Emblem:
    """An emblem centred on (x, y)."""

    name: str
    x: float
    y: float
    size: float
    colour: str

    def paint(self, painter: QPainter) -> None:
        half = self.size / 2
        where = QRectF(self.x - half, self.y - half, self.size, self.size)
        paint_emblem(painter, self.name, self.colour, where)


def draw_pips(count: int, right: float, y: float, size: float, colour: str) -> Shape:
    """Return a row of diamonds `size` wide that ends at `right`."""
    path = QPainterPath()
    half = size / 2
    for index in range(count):
        x = right - half - index * size * PIP_PITCH
        path.moveTo(x - half, y)
        path.lineTo(x, y - half * 1.2)
        path.lineTo(x + half, y)
        path.lineTo(x, y + half * 1.2)
        path.closeSubpath()
    return Shape(path, fill=colour)
