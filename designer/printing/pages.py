"""Where cards and their backs go on a sheet of paper. Preview, printer and PDF all paint these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from designer.printing.layout.face import Rule
from designer.printing.layout.piece import Card, Piece, cards_of
from designer.printing.layout.stock import BLACK, BLEED, MM, Stock
from designer.printing.layout.text import find_undrawable
from designer.printing.options import CARD_SIZES, PAPER_SIZES, PAPERS, PrintOptions
from designer.rules import InputError
from designer.rules.frozen import frozen
from designer.rules.names import drop_isolates, shorten
from designer.rules.words import count_noun, join_words

_MARK_LENGTH = 4 * MM
_MARK_CLEARANCE = 0.8 * MM
_SMALLEST_PAGE = CARD_SIZES["poker"]
# Rounding must not lose a card that fits exactly.
_TOLERANCE = 0.01
_MOST_CHARACTERS_NAMED = 6
_CROP_MARK_WEIGHT = 3


@frozen
class Spot:
    """A face's top left corner on the page."""

    x: float
    y: float
    upside_down: bool = False


@frozen
class PrintSheet:
    options: PrintOptions
    width: float
    height: float
    stock: Stock
    columns: int = 1
    rows: int = 1
    gap: float = 0
    bleed: float = 0

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def back_bleed(self) -> float:
        """How far a back spreads into the gap, so that a cut a little off shows no white."""
        if self.options.is_duplex and not self.options.is_on_card_stock:
            return min(self.gap / 2, BLEED)
        return self.bleed

    @property
    def _cell_width(self) -> float:
        return self.stock.width * self.options.panels

    def front(self, index: int) -> Spot:
        cell = self._cell(index)
        # A folded card has its back on the left, like the cover of a book.
        return Spot(cell.x + self._cell_width - self.stock.width, cell.y)

    def back(self, index: int) -> Spot:
        options = self.options
        cell = self._cell(index)
        if not options.is_duplex:
            return cell
        offset_x = options.back_offset_x * MM
        offset_y = options.back_offset_y * MM
        is_portrait = self.height >= self.width
        turns_like_a_book = options.sides == ("long-edge" if is_portrait else "short-edge")
        if turns_like_a_book:
            return Spot(offset_x + self.width - cell.x - self.stock.width, offset_y + cell.y)
        y = offset_y + self.height - cell.y - self.stock.height
        return Spot(offset_x + cell.x, y, upside_down=True)

    def crop_marks(self, count: int) -> list[Rule]:
        """Return the lines for a sheet of `count` cards, all outside the block that they fill."""
        options = self.options
        if not options.crop_marks or options.is_on_card_stock or options.size == "page":
            return []
        cells = [self._cell(index) for index in range(count)]
        cuts_x = _find_cuts([cell.x for cell in cells], self._cell_width)
        cuts_y = _find_cuts([cell.y for cell in cells], self.stock.height)
        near = _MARK_CLEARANCE
        far = _MARK_CLEARANCE + _MARK_LENGTH
        left, *_, right = cuts_x
        top, *_, bottom = cuts_y
        lines = [(x, top - far, x, top - near) for x in cuts_x]
        lines += [(x, bottom + near, x, bottom + far) for x in cuts_x]
        lines += [(left - far, y, left - near, y) for y in cuts_y]
        lines += [(right + near, y, right + far, y) for y in cuts_y]
        return [Rule(*ends, BLACK, _CROP_MARK_WEIGHT) for ends in lines]

    def _cell(self, index: int) -> Spot:
        row, column = divmod(index, self.columns)
        step_across = self._cell_width + self.gap
        step_down = self.stock.height + self.gap
        left = (self.width - self.columns * step_across + self.gap) / 2
        top = (self.height - self.rows * step_down + self.gap) / 2
        return Spot(left + column * step_across, top + row * step_down)


def plan_sheet(options: PrintOptions, *, is_upright: bool = False) -> PrintSheet:
    """Return the sheet, turned whichever way holds more. Raise `InputError` if no card fits."""
    if options.size == "page":
        return _plan_full_page(options)
    size = CARD_SIZES[options.size]
    stock = Stock(size.width, size.height, options.ink_saver, full_wording=options.full_wording)
    if options.one_per_page:
        bleed = BLEED if options.bleed else 0
        width = stock.width * options.panels + 2 * bleed
        return PrintSheet(options, width, stock.height + 2 * bleed, stock, bleed=bleed)

    short, long = PAPER_SIZES[options.paper]
    portrait = _plan_grid(options, stock, width=short, height=long)
    landscape = _plan_grid(options, stock, width=long, height=short)
    best = landscape if landscape.capacity > portrait.capacity and not is_upright else portrait
    if best.capacity == 0:
        folded = "folded " if options.sides == "fold" else ""
        raise _no_room_error(options, f"a {folded}{options.size} card")
    return best


def plan_folio_sheet(options: PrintOptions) -> PrintSheet:
    """Return a sheet for cards that come with whole pages, and so share their upright paper."""
    size = "3x5" if options.size == "page" else options.size
    options = replace(options, size=size, one_per_page=False, bleed=False)
    sheet = plan_sheet(options, is_upright=True)
    # So that margins which leave no room for the pages are refused now.
    plan_page_among(sheet)
    return sheet


def plan_page_among(sheet: PrintSheet) -> PrintSheet:
    """Return the sheet for a whole page among those cards. It is not folded with them."""
    sides = sheet.options.sides if sheet.options.is_duplex else "fronts"
    return _plan_full_page(replace(sheet.options, size="page", sides=sides))


def _plan_full_page(options: PrintOptions) -> PrintSheet:
    width, height = PAPER_SIZES[options.paper]
    if options.sides == "fold":
        height, width = PAPER_SIZES[options.paper]
    margin = options.margin * MM
    stock = Stock((width - 2 * margin) / options.panels, height - 2 * margin, options.ink_saver)
    is_too_small = stock.width < _SMALLEST_PAGE.width or stock.height < _SMALLEST_PAGE.height
    if is_too_small or stock.height < stock.width:
        raise _no_room_error(options, "the text")
    return PrintSheet(options, width, height, stock)


def _plan_grid(options: PrintOptions, stock: Stock, width: float, height: float) -> PrintSheet:
    margin = options.margin * MM
    gap = options.gap * MM
    # The last card of a row or a column needs no gap after it.
    slack = gap + _TOLERANCE
    columns = int((width - 2 * margin + slack) // (stock.width * options.panels + gap))
    rows = int((height - 2 * margin + slack) // (stock.height + gap))
    return PrintSheet(options, width, height, stock, columns, rows, gap)


def _find_cuts(starts: list[float], length: float) -> list[float]:
    """Return both edges of each card along one axis, in order. Cards that touch share a cut."""
    edges = starts + [start + length for start in starts]
    return sorted({round(edge, 3) for edge in edges})


def _no_room_error(options: PrintOptions, what: str) -> InputError:
    return InputError(
        f"Margins of {options.margin:g} mm leave no room for {what} on "
        f"{PAPERS[options.paper]} paper. Make them smaller."
    )


@frozen
class Placement:
    card: Card
    spot: Spot
    is_back: bool = False


@frozen
class Page:
    sheet: PrintSheet
    placements: tuple[Placement, ...]
    crop_marks: Sequence[Rule] = ()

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
        return sum(not placement.is_back for placement in self.placements)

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
                if self.sheet.options.sides == "fold":
                    right_of_fold = QRectF(0, -self.sheet.bleed, self.width, self.height)
                    painter.setClipRect(right_of_fold, Qt.ClipOperation.IntersectClip)
                card.front.paint(painter, self.sheet.bleed)
            painter.restore()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.crop_marks:
            mark.paint(painter)


def lay_out_pages(pieces: Iterable[Piece], sheet: PrintSheet) -> Iterator[Page]:
    """Yield the pages one by one. A piece is laid out only when its page is asked for."""
    return (page for page in lay_out_in_steps(pieces, sheet) if page is not None)


def lay_out_in_steps(pieces: Iterable[Piece], sheet: PrintSheet) -> Iterator[Page | None]:
    """Yield the pages, and None between the cards of each, so that a window can stay live."""
    for is_page, alike in groupby(pieces, key=lambda piece: piece.is_page):
        yield from _fill_sheets(alike, plan_page_among(sheet) if is_page else sheet)


def _fill_sheets(pieces: Iterable[Piece], sheet: PrintSheet) -> Iterator[Page | None]:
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


def _place_cards(cards: list[Card], sheet: PrintSheet) -> Iterator[Page]:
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


def _deal_cards(pieces: Iterable[Piece], sheet: PrintSheet) -> Iterator[Card]:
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
