"""A laid-out side of a card, and the one routine that paints it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from designer.printing.marks import Mark, Text


# A tuple, because thousands are made for each card.
class Strip(NamedTuple):
    """A full-width slice of a face that is never split. Its marks are placed from its top."""

    height: float
    marks: tuple[Mark, ...] = ()
    # Room above it, dropped at the top of a face.
    space: float = 0
    # Whether it should stay on the same face as the next strip.
    keep: bool = False
    # What to put above it when it opens a face, such as a table's headings.
    lead: tuple["Strip", ...] = ()

    @property
    def is_shortened(self) -> bool:
        """Whether some text of it ends in "…", and so must be given in full elsewhere."""
        return any(isinstance(mark, Text) and mark.line.text.endswith("…") for mark in self.marks)


@dataclass(frozen=True)
class Face:
    width: float
    height: float
    paper: str
    strips: tuple[tuple[float, Strip], ...]

    def paint(self, painter: QPainter, bleed: float = 0) -> None:
        """Paint with the top left corner at the origin, in layout units."""
        area = QRectF(-bleed, -bleed, self.width + 2 * bleed, self.height + 2 * bleed)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        painter.fillRect(area, QColor(self.paper))
        # Shapes first and then all the text, because each change of state lengthens a PDF.
        seen, lines, at = painter.clipBoundingRect().bottom(), [], 0.0
        for top, strip in self.strips:
            for mark in strip.marks if top < seen else ():
                if isinstance(mark, Text):
                    lines.append((mark.line, mark.x, top + mark.baseline))
                    continue
                if top != at:
                    painter.translate(0, top - at)
                    at = top
                mark.paint(painter)
        painter.translate(0, -at)
        colour = ""
        for line, x, baseline in lines:
            if line.colour != colour:
                painter.setPen(QColor(colour := line.colour))
            line.paint(painter, x, baseline)
        painter.restore()

    def texts(self) -> Iterator[Text]:
        """Every line of text, placed from the face's top."""
        for top, strip in self.strips:
            for mark in strip.marks:
                if isinstance(mark, Text):
                    yield Text(mark.line, mark.x, top + mark.baseline)
