"""A side of a card: its marks, the one routine that paints them, and pouring strips into it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from designer.printing.layout.emblems import paint_emblem
from designer.printing.layout.text import TextLine
from designer.rules.frozen import frozen

HAIRLINE = 4
THIN_LINE = 6
# From one pip to the next, in widths of a pip.
PIP_PITCH = 1.15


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


class Text(NamedTuple):
    line: TextLine
    x: float
    baseline: float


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


Drawing = Text | Box | Disc | Rule | Shape | Emblem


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


# A tuple, because thousands are made for each card.
class Strip(NamedTuple):
    """A full-width slice of a face that is never split. Its marks are placed from its top."""

    height: float
    marks: tuple[Drawing, ...] = ()
    # Room above it, dropped at the top of a face.
    space: float = 0
    keep_with_next: bool = False
    # What to put above it when it opens a face, such as a table's headings.
    lead: tuple["Strip", ...] = ()

    @property
    def is_shortened(self) -> bool:
        """Whether some text of it ends in "…", and so must be given in full elsewhere."""
        return any(isinstance(mark, Text) and mark.line.text.endswith("…") for mark in self.marks)


# A strip, after its distance from the top of the face.
PlacedStrip = tuple[float, Strip]


@frozen
class Face:
    width: float
    height: float
    paper: str
    strips: tuple[PlacedStrip, ...]

    def paint(self, painter: QPainter, bleed: float = 0) -> None:
        """Paint with the top left corner at the origin, in layout units."""
        area = QRectF(-bleed, -bleed, self.width + 2 * bleed, self.height + 2 * bleed)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        painter.fillRect(area, QColor(self.paper))
        # Shapes first and then all the text, because each change of state lengthens a PDF.
        visible_bottom = painter.clipBoundingRect().bottom()
        visible = [(top, strip) for top, strip in self.strips if top < visible_bottom]
        _paint_shapes(painter, visible)
        _paint_text(painter, visible)
        painter.restore()

    def texts(self) -> Iterator[Text]:
        """Yield every line of text, placed from the face's top."""
        for top, strip in self.strips:
            for mark in strip.marks:
                if isinstance(mark, Text):
                    yield Text(mark.line, mark.x, top + mark.baseline)


def _paint_shapes(painter: QPainter, strips: list[PlacedStrip]) -> None:
    origin = 0.0
    for top, strip in strips:
        for mark in strip.marks:
            if isinstance(mark, Text):
                continue
            if top != origin:
                painter.translate(0, top - origin)
                origin = top
            mark.paint(painter)
    painter.translate(0, -origin)


def _paint_text(painter: QPainter, strips: list[PlacedStrip]) -> None:
    colour = ""
    for top, strip in strips:
        for mark in strip.marks:
            if not isinstance(mark, Text):
                continue
            if mark.line.colour != colour:
                colour = mark.line.colour
                painter.setPen(_pen(colour, 1))
            mark.line.paint(painter, mark.x, top + mark.baseline)


# What one face holds between its head and its foot.
Body = list[PlacedStrip]

# A taller block than this share of a face is split after all, or it would leave much of one empty.
_MOST_KEPT_WHOLE = 0.4
# A block that is split leaves at least this many strips on the face where it starts.
_FEWEST_OPENING_STRIPS = 3


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.space + strip.height for strip in strips)


def bottom_of(body: Body, default: float) -> float:
    """Return where the lowest strip ends, or `default` if there is none."""
    return max((top + strip.height for top, strip in body), default=default)


def keep_together(strips: Sequence[Strip], space: float = 0) -> list[Strip]:
    """Return the strips as one block, split between faces only if it is too tall for one."""
    last = len(strips) - 1
    block = []
    for index, strip in enumerate(strips):
        space_above = space if index == 0 else strip.space
        keep_with_next = strip.keep_with_next or index < last
        block.append(Strip(strip.height, strip.marks, space_above, keep_with_next, strip.lead))
    return block


def stack_strips(strips: Sequence[Strip], top: float) -> Body:
    placed = []
    for strip in strips:
        top += strip.space
        placed.append((top, strip))
        top += strip.height
    return placed


def pour(strips: Sequence[Strip], first_top: float, top: float, bottom: float) -> list[Body]:
    """Share the strips among faces. The first has room from `first_top`, the rest from `top`."""
    bodies: list[Body] = [[]]
    y = first_top
    for block in _split_into_blocks(strips):
        block_height = height_of(block)
        if y + block_height <= bottom:
            bodies[-1] += stack_strips(block, y)
            y += block_height
            continue
        for index, strip in enumerate(block):
            needed = _room_needed(block, index, bottom - top)
            new_face_helps = bool(bodies[-1]) or y > top
            if y + needed > bottom and new_face_helps:
                bodies.append(stack_strips(strip.lead, top))
                y = top + height_of(strip.lead)
            elif bodies[-1] or len(bodies) == 1:
                y += strip.space
            bodies[-1].append((y, strip))
            y += strip.height
    return bodies


def _room_needed(block: Sequence[Strip], index: int, face_height: float) -> float:
    """Return the room that must be left on a face for this strip of the block to go there."""
    if index > 0:
        return height_of([block[index]])
    if height_of(block) <= face_height * _MOST_KEPT_WHOLE:
        return height_of(block)
    return height_of(block[:_FEWEST_OPENING_STRIPS])


def _split_into_blocks(strips: Sequence[Strip]) -> Iterator[list[Strip]]:
    block: list[Strip] = []
    for strip in strips:
        block.append(strip)
        if not strip.keep_with_next:
            yield block
            block = []
    if block:
        yield block
