"""Cards gathered into pages. The preview, the printer and the PDF all paint these."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from designer.printing.fonts import undrawable
from designer.printing.marks import Rule
from designer.printing.piece import Card, Piece, cards_of
from designer.printing.sheets import Segment, Sheet, Spot
from designer.printing.stock import BLACK
from designer.rules.words import join_words

_MOST_CHARACTERS_NAMED = 6


@dataclass(frozen=True)
class Placement:
    card: Card
    spot: Spot
    is_back: bool = False


@dataclass(frozen=True)
class Page:
    sheet: Sheet
    placements: tuple[Placement, ...]
    crop_marks: Sequence[Segment] = ()

    @property
    def width(self) -> float:
        return self.sheet.width

    @property
    def height(self) -> float:
        return self.sheet.height

    @property
    def cards(self) -> int:
        """How many fronts on it are to be cut out."""
        is_whole_page = (
            self.sheet.options.size == "page" or self.placements[0].card.stock != self.sheet.stock
        )
        return 0 if is_whole_page else sum(not each.is_back for each in self.placements)

    def paint(self, painter: QPainter) -> None:
        """Paint with the top left corner at the origin, in layout units."""
        for placement in self.placements:
            card, spot = placement.card, placement.spot
            painter.save()
            painter.translate(spot.x, spot.y)
            if spot.upside_down:
                painter.translate(card.stock.width, card.stock.height)
                painter.rotate(180)
            if placement.is_back:
                card.back.paint(painter, self.sheet.back_bleed)
            else:
                self._stop_at_fold(painter)
                card.front.paint(painter, self.sheet.bleed)
            painter.restore()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for segment in self.crop_marks:
            Rule(*segment, BLACK, 3).paint(painter)

    def _stop_at_fold(self, painter: QPainter) -> None:
        if self.sheet.options.sides == "fold":
            beyond = QRectF(0, -self.sheet.bleed, self.sheet.width, self.sheet.height)
            painter.setClipRect(beyond, Qt.ClipOperation.IntersectClip)


def pages_of(pieces: Iterable[Piece], sheet: Sheet) -> Iterator[Page]:
    """Pages one by one: a piece is laid out only when its page is asked for."""
    options = sheet.options
    cards = (
        card
        for piece in pieces
        for _ in range(options.copies)
        for card in cards_of(piece, sheet.stock)
    )
    while batch := list(islice(cards, sheet.capacity)):
        fronts = tuple(Placement(card, sheet.front(at)) for at, card in enumerate(batch))
        backs = tuple(Placement(card, sheet.back(at), True) for at, card in enumerate(batch))
        page = Page(sheet, fronts, sheet.crop_marks(len(batch)))
        yield replace(page, placements=backs + fronts) if options.sides == "fold" else page
        if options.is_duplex:
            yield Page(sheet, backs)


def glyph_warning(pieces: Iterable[Piece]) -> str:
    """A sentence on the characters that would print as empty boxes, or nothing."""
    found = {each: piece.name for piece in pieces for each in undrawable(piece.words)}
    if not found:
        return ""
    named = [f"{each} (U+{ord(each):04X})" for each in list(found)[:_MOST_CHARACTERS_NAMED]]
    if len(found) > len(named):
        named.append(f"{len(found) - len(named)} more")
    return (
        f"No font on this computer can draw {join_words(named)}, first used in "
        f"“{next(iter(found.values()))}”. An empty box will print in place of each."
    )
