"""A two-sided test sheet: rulers for the scale, and a gauge for how far backs miss their fronts."""

from dataclasses import replace

from designer.printing.backs import Back
from designer.printing.emblems import PLAIN_COLOUR, PLAIN_EMBLEM
from designer.printing.face import Face, Strip
from designer.printing.flow import stack_strips
from designer.printing.marks import Mark, Rule
from designer.printing.options import PrintOptions
from designer.printing.pages import Page, Placement
from designer.printing.piece import Piece, cards_of
from designer.printing.sheets import Sheet, Spot, plan_sheet
from designer.printing.stock import BLACK, WHITE, Stock
from designer.printing.text import TextRun, break_lines
from designer.printing.typesetter import Typesetter, centre
from designer.printing.units import INCH, MM

TITLE = "Calibration"
_GAUGE_REACH = 10
_GAUGE_DISTANCE = 28 * MM
_FRONT = (
    "Print this at actual size (100%, not “fit to page”), on both sides, just as you will print "
    "the cards.",
    "Hold a ruler to the scales below. If they are short or long, the printer is resizing pages.",
)
_BACK = (
    "Hold this side towards you against a light, with this text upright.",
    "The cross on the front shows through. Read where its lines cut the two scales, and enter "
    "those numbers as the back offset. This sheet ignores any offset that is already set.",
)


def calibration_sheet(options: PrintOptions) -> Sheet:
    """The same paper, turned the same way, as the cards that these options print."""
    options = replace(options, one_per_page=False)
    if not options.is_duplex:
        options = replace(options, sides="long-edge")
    return plan_sheet(options)


def calibration_pages(sheet: Sheet) -> list[Page]:
    stock = Stock(sheet.width, sheet.height, ink_saver=True)
    piece = Piece(TITLE, _faces, Back(PLAIN_COLOUR, PLAIN_EMBLEM, TITLE))
    return [Page(sheet, (Placement(card, Spot(0, 0)),)) for card in cards_of(piece, stock)]


def _faces(stock: Stock) -> list[Face]:
    x, y, arm = stock.width / 2, stock.height / 2, _GAUGE_DISTANCE + 8 * MM
    front: list[Mark] = [
        Rule(x - arm, y, x + arm, y, BLACK, 9),
        Rule(x, y - arm, x, y + arm, BLACK, 9),
    ]
    front += _ruler(x - 75 * MM, y + 52 * MM, 10 * MM, 15, 10, "centimetres")
    front += _ruler(x - 3 * INCH, y + 74 * MM, INCH, 6, 8, "inches")
    back = _gauge(x, y + _GAUGE_DISTANCE, across=True) + _gauge(
        x + _GAUGE_DISTANCE, y, across=False
    )
    return [_side(stock, "front", _FRONT, front), _side(stock, "back", _BACK, back)]


def _side(stock: Stock, side: str, steps: tuple[str, ...], marks: list[Mark]) -> Face:
    setter = Typesetter(stock, stock.ink(BLACK), 115)
    heading = TextRun(f"{TITLE}: {side}", BLACK, "heading")
    strips = replace(setter, size=240).paragraph(heading, indent=300)
    for step in steps:
        strips += setter.paragraph(step, 0.5, indent=300, short_by=300)
    return Face(
        stock.width, stock.height, WHITE, (*stack_strips(strips, 450), (0, Strip(0, tuple(marks))))
    )


def _label(text: str, x: float, y: float, size: int = 85) -> list[Mark]:
    return centre(break_lines((TextRun(text, BLACK),), size, 3 * INCH), x, y)


def _ruler(left: float, y: float, unit: float, units: int, parts: int, name: str) -> list[Mark]:
    marks: list[Mark] = [Rule(left, y, left + unit * units, y, BLACK)]
    for tick in range(units * parts + 1):
        x, (whole, part) = left + unit * tick / parts, divmod(tick, parts)
        marks.append(
            Rule(x, y, x, y + MM * (5 if not part else 3.5 if part * 2 == parts else 2), BLACK)
        )
        if not part:
            marks += _label(str(whole), x, y + 7.5 * MM)
    return marks + _label(name, left + unit * units / 2, y - 3 * MM)


def _gauge(x: float, y: float, *, across: bool) -> list[Mark]:
    """A scale in millimetres, with its zero at (x, y)."""
    marks: list[Mark] = []
    for step in range(-_GAUGE_REACH, _GAUGE_REACH + 1):
        along, half = step * MM, MM * (1.6 if step % 5 else 3.2)
        dx, dy, width, height = (along, 0, 0, half) if across else (0, along, half, 0)
        marks.append(Rule(x + dx - width, y + dy - height, x + dx + width, y + dy + height, BLACK))
        if not step % 5:
            label_x, label_y = (x + dx, y + 5.5 * MM) if across else (x + 7 * MM, y + dy)
            marks += _label(f"{step:+}".replace("-", "−") if step else "0", label_x, label_y, 70)
    if across:
        return marks + _label("Right, in mm", x, y + 11 * MM, 100)
    return marks + _label("Down, in mm", x + 22 * MM, y, 100)
