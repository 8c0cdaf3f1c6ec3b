"""A laid-out side of a card, and the one routine that paints it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from designer.printing.marks import Mark, Text, text_pen


# A tuple, because thousands are made for each card.
class Strip(NamedTuple):
    """A full-width slice of a face that is never split. Its marks are placed from its top."""

    height: float
    marks: tuple[Mark, ...] = ()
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


@dataclass(frozen=True)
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
                painter.setPen(text_pen(colour))
            mark.line.paint(painter, mark.x, top + mark.baseline)
