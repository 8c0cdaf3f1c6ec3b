"""Cards gathered into pages. The preview, the printer and the PDF all paint these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from designer.printing.fonts import find_undrawable
from designer.printing.marks import Rule
from designer.printing.piece import Card, Piece, cards_of
from designer.printing.sheets import Segment, Sheet, Spot, plan_page_among
from designer.printing.stock import BLACK
from designer.rules.names import drop_isolates
from designer.rules.words import count_noun, join_words, shorten

_MOST_CHARACTERS_NAMED = 6
_CROP_MARK_WEIGHT = 3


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
        is_calibration = self.placements[0].card.stock != self.sheet.stock
        if self.sheet.options.size == "page" or is_calibration:
            return 0
        fronts = [placement for placement in self.placements if not placement.is_back]
        return len(fronts)

    def paint(self, painter: QPainter) -> None:
        """Paint with the top left corner at the origin, in layout units."""
        for placement in self.placements:
            card = placement.card
            spot = placement.spot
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
            Rule(*segment, BLACK, _CROP_MARK_WEIGHT).paint(painter)

    def _stop_at_fold(self, painter: QPainter) -> None:
        if self.sheet.options.sides == "fold":
            right_of_fold = QRectF(0, -self.sheet.bleed, self.sheet.width, self.sheet.height)
            painter.setClipRect(right_of_fold, Qt.ClipOperation.IntersectClip)


def lay_out_pages(pieces: Iterable[Piece], sheet: Sheet) -> Iterator[Page]:
    """Yield the pages one by one. A piece is laid out only when its page is asked for."""
    return (page for page in lay_out_in_steps(pieces, sheet) if page is not None)


def lay_out_in_steps(pieces: Iterable[Piece], sheet: Sheet) -> Iterator[Page | None]:
    """Yield the pages, and None between the cards of each, so that a window can stay live."""
    for is_page, alike in groupby(pieces, key=lambda piece: piece.is_page):
        yield from _fill_sheets(alike, plan_page_among(sheet) if is_page else sheet)


def _fill_sheets(pieces: Iterable[Piece], sheet: Sheet) -> Iterator[Page | None]:
    batch = []
    for card in _deal_cards(pieces, sheet):
        batch.append(card)
        if len(batch) == sheet.capacity:
            yield from _place_cards(batch, sheet)
            batch = []
        else:
            yield None
    if batch:
        yield from _place_cards(batch, sheet)


def _place_cards(cards: list[Card], sheet: Sheet) -> Iterator[Page]:
    """Yield the page of those cards and, for two-sided printing, the page of their backs."""
    fronts = []
    backs = []
    for index, card in enumerate(cards):
        fronts.append(Placement(card, sheet.front(index)))
        backs.append(Placement(card, sheet.back(index), is_back=True))
    placements = backs + fronts if sheet.options.sides == "fold" else fronts
    yield Page(sheet, tuple(placements), sheet.crop_marks(len(cards)))
    if sheet.options.is_duplex:
        yield Page(sheet, tuple(backs))


def _deal_cards(pieces: Iterable[Piece], sheet: Sheet) -> Iterator[Card]:
    for piece in pieces:
        for _ in range(sheet.options.copies):
            yield from cards_of(piece, sheet.stock, has_backs=sheet.options.has_backs)


def find_long_pieces(page: Page) -> dict[Piece, int]:
    """Return the pieces on the page that take more than one card, each with how many."""
    if not page.cards:
        return {}
    faces_to_a_card = 2 if page.sheet.options.has_backs else 1
    long_pieces = {}
    for placement in page.placements:
        card = placement.card
        if card.count > faces_to_a_card:
            long_pieces[card.piece] = ceil(card.count / faces_to_a_card)
    return long_pieces


def describe_long_pieces(long_pieces: Mapping[Piece, int], *, has_backs: bool) -> str:
    """Return a sentence or two on what takes more than one card."""
    first, count = next(iter(long_pieces.items()))
    name = f"“{shorten(first.name)}”"
    if len(long_pieces) == 1:
        what = f"{name} takes {count} cards"
    else:
        what = f"{name} and {count_noun(len(long_pieces) - 1, 'other')} take more than one card"
    if has_backs:
        return f"{what}, even with both sides used. Nothing is left out."
    return f"{what}, because only fronts are printed. With backs, the text goes on overleaf."


def describe_missing_glyphs(pieces: Iterable[Piece]) -> str:
    """Return a sentence on the characters that would print as empty boxes, or nothing."""
    used_in: dict[str, str] = {}
    for piece in pieces:
        for character in find_undrawable(piece.words):
            used_in.setdefault(character, drop_isolates(piece.name))
    if not used_in:
        return ""
    characters = list(used_in)
    named = [f"{each} (U+{ord(each):04X})" for each in characters[:_MOST_CHARACTERS_NAMED]]
    if len(characters) > len(named):
        named.append(f"{len(characters) - len(named)} more")
    return (
        f"No font on this computer can draw {join_words(named)}, first used in "
        f"“{used_in[characters[0]]}”. An empty box will print in place of each."
    )
