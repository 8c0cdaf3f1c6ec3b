"""A two-sided test sheet: rulers for the scale, and a gauge for how far backs miss their fronts."""

from dataclasses import replace

from designer.printing.layout.emblems import PLAIN_COLOUR, PLAIN_EMBLEM
from designer.printing.layout.face import Drawing, Face, Rule, Strip, stack_strips
from designer.printing.layout.piece import Back, Piece, cards_of
from designer.printing.layout.stock import BLACK, INCH, MM, WHITE, Stock
from designer.printing.layout.text import TextRun
from designer.printing.layout.typesetter import Typesetter, centre_text
from designer.printing.options import PrintOptions
from designer.printing.pages import Page, Placement, PrintSheet, Spot, plan_sheet
from designer.rules.words import write_signed

TITLE = "Calibration"
_GAUGE_REACH = 10
_GAUGE_DISTANCE = 28 * MM
_CROSS_ARM = _GAUGE_DISTANCE + 8 * MM
_CROSS_WEIGHT = 9
_TEXT_INDENT = 300
_TEXT_TOP = 450
_FRONT_STEPS = (
    "Print this at actual size (100%, not “fit to page”), on both sides, just as you will print "
    "the cards.",
    "Hold a ruler to the scales below. If they are short or long, the printer is resizing pages.",
)
_BACK_STEPS = (
    "Hold this side towards you against a light, with this text upright.",
    "The cross on the front shows through. Read where its lines cut the two scales, and enter "
    "those numbers as Right and Down, under More options in the print studio. This sheet ignores "
    "any numbers that are there already.",
)


def plan_calibration_sheet(options: PrintOptions) -> PrintSheet:
    """Return the same paper, turned the same way, as the cards that these options print."""
    options = replace(options, one_per_page=False)
    if not options.is_duplex:
        options = replace(options, sides="long-edge")
    return plan_sheet(options)


def lay_out_calibration(sheet: PrintSheet) -> list[Page]:
    stock = Stock(sheet.width, sheet.height, ink_saver=True)
    piece = Piece(TITLE, _lay_out_sides, Back(PLAIN_COLOUR, PLAIN_EMBLEM, TITLE))
    return [Page(sheet, (Placement(card, Spot(0, 0)),)) for card in cards_of(piece, stock)]


def _lay_out_sides(stock: Stock) -> list[Face]:
    x = stock.width / 2
    y = stock.height / 2
    front: list[Drawing] = [
        Rule(x - _CROSS_ARM, y, x + _CROSS_ARM, y, BLACK, _CROSS_WEIGHT),
        Rule(x, y - _CROSS_ARM, x, y + _CROSS_ARM, BLACK, _CROSS_WEIGHT),
    ]
    front += _draw_ruler("centimetres", x - 75 * MM, y + 52 * MM, unit=10 * MM, units=15, parts=10)
    front += _draw_ruler("inches", x - 3 * INCH, y + 74 * MM, unit=INCH, units=6, parts=8)
    return [
        _lay_out_side(stock, "front", _FRONT_STEPS, front),
        _lay_out_side(stock, "back", _BACK_STEPS, _draw_gauges(x, y)),
    ]


def _lay_out_side(stock: Stock, side: str, steps: tuple[str, ...], marks: list[Drawing]) -> Face:
    setter = Typesetter(stock, stock.ink(BLACK), size=115)
    heading = TextRun(f"{TITLE}: {side}", BLACK, "heading")
    strips = replace(setter, size=240).paragraph(heading, indent=_TEXT_INDENT)
    for step in steps:
        strips += setter.paragraph(step, space=0.5, indent=_TEXT_INDENT, short_by=_TEXT_INDENT)
    body = stack_strips(strips, _TEXT_TOP)
    body.append((0, Strip(0, tuple(marks))))
    return Face(stock.width, stock.height, WHITE, tuple(body))


def _draw_label(text: str, x: float, y: float, size: int = 85) -> Drawing:
    return centre_text(TextRun(text, BLACK), size, x, y)


def _draw_ruler(
    name: str, left: float, y: float, *, unit: float, units: int, parts: int
) -> list[Drawing]:
    """Return a ruler that is `units` long, with each unit divided into `parts`."""
    marks: list[Drawing] = [Rule(left, y, left + unit * units, y, BLACK)]
    for tick in range(units * parts + 1):
        x = left + unit * tick / parts
        whole, part = divmod(tick, parts)
        if part == 0:
            marks.append(Rule(x, y, x, y + 5 * MM, BLACK))
            marks.append(_draw_label(str(whole), x, y + 7.5 * MM))
        elif part * 2 == parts:
            marks.append(Rule(x, y, x, y + 3.5 * MM, BLACK))
        else:
            marks.append(Rule(x, y, x, y + 2 * MM, BLACK))
    return [*marks, _draw_label(name, left + unit * units / 2, y - 3 * MM)]


def _draw_gauges(zero_x: float, zero_y: float) -> list[Drawing]:
    """Return a scale across and a scale down, in millimetres. Every fifth is long and labelled."""
    across: list[Drawing] = []
    down: list[Drawing] = []
    below = zero_y + _GAUGE_DISTANCE
    beside = zero_x + _GAUGE_DISTANCE
    for step in range(-_GAUGE_REACH, _GAUGE_REACH + 1):
        x = zero_x + step * MM
        y = zero_y + step * MM
        is_labelled = step % 5 == 0
        half = (3.2 if is_labelled else 1.6) * MM
        across.append(Rule(x, below - half, x, below + half, BLACK))
        down.append(Rule(beside - half, y, beside + half, y, BLACK))
        if is_labelled:
            label = write_signed(step) if step else "0"
            across.append(_draw_label(label, x, below + 5.5 * MM, size=70))
            down.append(_draw_label(label, beside + 7 * MM, y, size=70))
    across.append(_draw_label("Right, in mm", zero_x, below + 11 * MM, size=100))
    down.append(_draw_label("Down, in mm", beside + 22 * MM, zero_y, size=100))
    return across + down
