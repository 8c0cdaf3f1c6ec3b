"""Where cards go on a sheet, where their backs go, and where to cut."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from designer.printing.options import CARD_SIZES, PAPER_SIZES, PAPERS, PrintOptions
from designer.printing.stock import Stock
from designer.printing.units import BLEED, MM
from designer.rules import InputError

_MARK_LENGTH = 4 * MM
_MARK_CLEARANCE = 0.8 * MM
_SMALLEST_PAGE = CARD_SIZES["poker"]
# Rounding must not lose a card that fits exactly.
_TOLERANCE = 0.01


class Segment(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float


@dataclass(frozen=True)
class Spot:
    """A face's top left corner on the page."""

    x: float
    y: float
    upside_down: bool = False


@dataclass(frozen=True)
class Sheet:
    options: PrintOptions
    width: float
    height: float
    stock: Stock
    columns: int
    rows: int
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

    def crop_marks(self, count: int) -> list[Segment]:
        """Return the lines for a sheet of `count` cards, all outside the block that they fill."""
        options = self.options
        if not options.crop_marks or options.is_on_card_stock or options.size == "page":
            return []
        cells = [self._cell(index) for index in range(count)]
        cuts_x = _find_cuts([cell.x for cell in cells], self._cell_width)
        cuts_y = _find_cuts([cell.y for cell in cells], self.stock.height)
        left = cuts_x[0]
        right = cuts_x[-1]
        top = cuts_y[0]
        bottom = cuts_y[-1]
        near = _MARK_CLEARANCE
        far = _MARK_CLEARANCE + _MARK_LENGTH
        marks = [Segment(x, top - far, x, top - near) for x in cuts_x]
        marks += [Segment(x, bottom + near, x, bottom + far) for x in cuts_x]
        marks += [Segment(left - far, y, left - near, y) for y in cuts_y]
        marks += [Segment(right + near, y, right + far, y) for y in cuts_y]
        return marks

    def _cell(self, index: int) -> Spot:
        row, column = divmod(index, self.columns)
        step_across = self._cell_width + self.gap
        step_down = self.stock.height + self.gap
        left = (self.width - self.columns * step_across + self.gap) / 2
        top = (self.height - self.rows * step_down + self.gap) / 2
        return Spot(left + column * step_across, top + row * step_down)


def plan_sheet(options: PrintOptions, *, is_upright: bool = False) -> Sheet:
    """Return the sheet, turned whichever way holds more. Raise `InputError` if no card fits."""
    if options.size == "page":
        return _plan_full_page(options)
    size = CARD_SIZES[options.size]
    stock = Stock(size.width, size.height, options.ink_saver, full_wording=options.full_wording)
    if options.one_per_page:
        return _plan_single_card(options, stock)

    short, long = PAPER_SIZES[options.paper]
    portrait = _plan_grid(options, stock, width=short, height=long)
    landscape = _plan_grid(options, stock, width=long, height=short)
    best = landscape if landscape.capacity > portrait.capacity and not is_upright else portrait
    if best.capacity == 0:
        folded = "folded " if options.sides == "fold" else ""
        raise _no_room_error(options, f"a {folded}{options.size} card")
    return best


def plan_folio_sheet(options: PrintOptions) -> Sheet:
    """Return a sheet for cards that come with whole pages, and so share their upright paper."""
    size = "3x5" if options.size == "page" else options.size
    options = replace(options, size=size, one_per_page=False, bleed=False)
    sheet = plan_sheet(options, is_upright=True)
    # So that margins which leave no room for the pages are refused now.
    plan_page_among(sheet)
    return sheet


def plan_page_among(sheet: Sheet) -> Sheet:
    """Return the sheet for a whole page among those cards. It is not folded with them."""
    sides = sheet.options.sides if sheet.options.is_duplex else "fronts"
    return _plan_full_page(replace(sheet.options, size="page", sides=sides))


def _plan_full_page(options: PrintOptions) -> Sheet:
    width, height = PAPER_SIZES[options.paper]
    if options.sides == "fold":
        height, width = PAPER_SIZES[options.paper]
    margin = options.margin * MM
    stock = Stock((width - 2 * margin) / options.panels, height - 2 * margin, options.ink_saver)
    is_too_small = stock.width < _SMALLEST_PAGE.width or stock.height < _SMALLEST_PAGE.height
    if is_too_small or stock.height < stock.width:
        raise _no_room_error(options, "the text")
    return Sheet(options=options, width=width, height=height, stock=stock, columns=1, rows=1)


def _plan_single_card(options: PrintOptions, stock: Stock) -> Sheet:
    bleed = BLEED if options.bleed else 0
    return Sheet(
        options=options,
        width=stock.width * options.panels + 2 * bleed,
        height=stock.height + 2 * bleed,
        stock=stock,
        columns=1,
        rows=1,
        bleed=bleed,
    )


def _plan_grid(options: PrintOptions, stock: Stock, width: float, height: float) -> Sheet:
    margin = options.margin * MM
    gap = options.gap * MM

    def count_fitting(paper_length: float, card_length: float) -> int:
        room = paper_length - 2 * margin + gap + _TOLERANCE
        return max(0, int(room // (card_length + gap)))

    return Sheet(
        options=options,
        width=width,
        height=height,
        stock=stock,
        columns=count_fitting(width, stock.width * options.panels),
        rows=count_fitting(height, stock.height),
        gap=gap,
    )


def _find_cuts(starts: list[float], length: float) -> list[float]:
    """Return both edges of each card along one axis, in order. Cards that touch share a cut."""
    edges = starts + [start + length for start in starts]
    return sorted({round(edge, 3) for edge in edges})


def _no_room_error(options: PrintOptions, what: str) -> InputError:
    return InputError(
        f"Margins of {options.margin:g} mm leave no room for {what} on "
        f"{PAPERS[options.paper]} paper. Make them smaller."
    )
