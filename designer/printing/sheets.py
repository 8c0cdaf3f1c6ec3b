"""Where cards go on a sheet, where their backs go, and where to cut."""

from dataclasses import dataclass

from designer.printing.options import CARD_SIZES, PAPER_SIZES, PAPERS, PrintOptions
from designer.printing.stock import Stock
from designer.printing.units import BLEED, INCH, MM
from designer.rules import InputError

Segment = tuple[float, float, float, float]

_MARK_LENGTH = 4 * MM
_MARK_CLEARANCE = 0.8 * MM
_SMALLEST_PAGE = (2.5 * INCH, 3.5 * INCH)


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
        """A back spreads into the gap, so that a cut that is a little off shows no white."""
        if self.options.is_duplex and not self.options.on_card_stock:
            return min(self.gap / 2, BLEED)
        return self.bleed

    @property
    def _cell_width(self) -> float:
        return self.stock.width * (2 if self.options.sides == "fold" else 1)

    def front(self, index: int) -> Spot:
        cell = self._cell(index)
        # A folded card has its back on the left, like the cover of a book.
        return Spot(cell.x + self._cell_width - self.stock.width, cell.y)

    def back(self, index: int) -> Spot:
        options, cell = self.options, self._cell(index)
        if not options.is_duplex:
            return cell
        x, y = options.back_offset_x * MM, options.back_offset_y * MM
        if (options.sides == "long-edge") == (self.height >= self.width):
            return Spot(x + self.width - cell.x - self.stock.width, y + cell.y)
        return Spot(x + cell.x, y + self.height - cell.y - self.stock.height, upside_down=True)

    def crop_marks(self, count: int) -> list[Segment]:
        """Lines for a sheet of `count` cards, all outside the block that they fill."""
        if not self.options.crop_marks or self.options.on_card_stock or self.options.size == "page":
            return []
        cells = [self._cell(index) for index in range(count)]
        xs = sorted({round(c.x + side, 3) for c in cells for side in (0, self._cell_width)})
        ys = sorted({round(c.y + side, 3) for c in cells for side in (0, self.stock.height)})
        near, far = _MARK_CLEARANCE, _MARK_CLEARANCE + _MARK_LENGTH
        marks = [(x, ys[0] - far, x, ys[0] - near) for x in xs]
        marks += [(x, ys[-1] + near, x, ys[-1] + far) for x in xs]
        marks += [(xs[0] - far, y, xs[0] - near, y) for y in ys]
        return marks + [(xs[-1] + near, y, xs[-1] + far, y) for y in ys]

    def _cell(self, index: int) -> Spot:
        row, column = divmod(index, self.columns)
        across, down = self._cell_width + self.gap, self.stock.height + self.gap
        left = (self.width - self.columns * across + self.gap) / 2
        top = (self.height - self.rows * down + self.gap) / 2
        return Spot(left + column * across, top + row * down)


def plan_sheet(options: PrintOptions) -> Sheet:
    """The paper is turned whichever way holds more. Raises `InputError` if no card fits."""
    panels, margin = 2 if options.sides == "fold" else 1, options.margin * MM
    short, long = PAPER_SIZES[options.paper]
    if options.size == "page":
        width, height = (long, short) if panels == 2 else (short, long)
        stock = Stock((width - 2 * margin) / panels, height - 2 * margin, options.ink_saver)
        if stock.width < _SMALLEST_PAGE[0] or stock.height < max(_SMALLEST_PAGE[1], stock.width):
            raise _no_room(options, "the text")
        return Sheet(options, width, height, stock, 1, 1)

    stock = Stock(*CARD_SIZES[options.size][1:], options.ink_saver)
    if options.one_per_page:
        bleed = BLEED if options.bleed else 0
        width, height = stock.width * panels + 2 * bleed, stock.height + 2 * bleed
        return Sheet(options, width, height, stock, 1, 1, bleed=bleed)

    gap = options.gap * MM

    def fitting(length: float, each: float) -> int:
        return max(0, int((length - 2 * margin + gap + 0.01) // (each + gap)))

    turns = (
        Sheet(options, w, h, stock, fitting(w, stock.width * panels), fitting(h, stock.height), gap)
        for w, h in ((short, long), (long, short))
    )
    best = max(turns, key=lambda sheet: sheet.capacity)
    if not best.capacity:
        raise _no_room(options, f"a {'folded ' * (panels - 1)}{options.size} card")
    return best


def _no_room(options: PrintOptions, what: str) -> InputError:
    return InputError(
        f"Margins of {options.margin:g} mm leave no room for {what} on "
        f"{PAPERS[options.paper]} paper. Make them smaller."
    )
