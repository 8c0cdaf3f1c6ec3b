"""Boxes to strike off with a pencil: hit points, and the day's ki."""

from math import ceil

from designer.printing.face import Strip
from designer.printing.flow import keep_together
from designer.printing.marks import THIN_LINE, Box, Mark, Text
from designer.printing.stock import WHITE, Ink, Stock
from designer.printing.text import TextLine, TextRun, break_lines
from designer.printing.typesetter import Typesetter, centre_lines, decorate

_GROUP = 5
# Both are shares of the distance from one box to the next.
_SIDE = 0.86
_GROUP_GAP = 0.3
_MOST_BOXES = 160
# So few hit points have short rows of large boxes.
_FEW_BOXES = 40


def make_hit_points_panel(stock: Stock, ink: Ink, hit_points: int, wounds: bool = False) -> Strip:
    """Return the hit points in large type, beside their boxes and perhaps a space for wounds."""
    worth = next(each for each in (1, 5, 10) if hit_points <= each * _MOST_BOXES)
    count = ceil(hit_points / worth)
    number_width = stock.size(440)
    left = stock.pad + number_width
    wounds_width = stock.measure * 0.3 if wounds else 0
    width = stock.measure - number_width - wounds_width
    per_row = 10 if count <= _FEW_BOXES and not stock.is_page else 20
    pitch = min(width / _measure_row(per_row), stock.size(92))
    boxes_height = ceil(count / per_row) * pitch
    key_height = stock.label_size * 1.3 if worth > 1 else 0

    pad = stock.size(45)
    number_size = stock.size(290 if hit_points < 100 else 235)
    number_height = number_size * 0.8 + stock.label_size * 1.2
    inner = max(number_height, boxes_height + key_height)
    top = pad + (inner - number_height) / 2
    middle = stock.pad + number_width / 2 - stock.size(25)
    number = break_lines((TextRun(str(hit_points), ink.accent, "bold"),), number_size, stock.width)
    marks = centre_lines(number, middle, top + number_size * 0.38)
    label = _write_label(stock, ink, "Hit points")
    marks += centre_lines(label, middle, top + number_height - stock.label_size / 2)

    top = pad + (inner - boxes_height - key_height) / 2
    marks += _draw_boxes(ink, count, per_row, left, top, pitch)
    if worth > 1:
        run = TextRun(f"Each box is {worth} hit points.", ink.muted, "italic")
        (key,) = break_lines((run,), stock.label_size, stock.width)
        marks.append(Text(key, left, top + boxes_height + stock.label_size))
    if wounds:
        gap = stock.size(50)
        x = left + width + gap
        marks.append(Box(x, pad, wounds_width - gap, inner, WHITE, ink.muted, THIN_LINE, gap / 3))
        (caption,) = _write_label(stock, ink, "Wounds")
        marks.append(Text(caption, x + gap / 2, pad + stock.label_size * 1.3))
    return Strip(inner + 2 * pad, tuple(marks))


def typeset_uses(setter: Typesetter, name: str, uses: int, text: str) -> list[Strip]:
    """Return a power's name with a box for each daily use, and its rules below."""
    pitch = setter.leading * 0.92
    name_run = setter.lead_in(name)
    name_width = max(line.width for line in setter.lines(name_run, setter.stock.measure))
    row_width = _measure_row(uses) * pitch
    top = setter.middle - pitch / 2
    if name_width + setter.size + row_width <= setter.stock.measure:
        # The boxes end the first line, and the rules run on from the name if they leave room.
        boxes = _draw_boxes(setter.ink, uses, uses, setter.right - row_width, top, pitch)
        strips = setter.paragraph((name_run, setter.run(text)), short_by=row_width + pitch / 2)
        name_and_rules = setter.paragraph(name_run) + setter.paragraph(text)
        if len(name_and_rules) < len(strips) or row_width > setter.stock.measure / 3:
            strips = name_and_rules
        return keep_together(decorate(strips, *boxes), setter.leading * 0.25)

    per_row = _GROUP * int(setter.stock.measure / pitch / (_GROUP + _GROUP_GAP))
    boxes = _draw_boxes(setter.ink, uses, per_row, setter.left, 0, pitch)
    rows = Strip(ceil(uses / per_row) * pitch, tuple(boxes))
    strips = [*setter.paragraph(name_run), rows, *setter.paragraph(text)]
    return keep_together(strips, setter.leading * 0.25)


def _write_label(stock: Stock, ink: Ink, text: str) -> tuple[TextLine, ...]:
    run = TextRun(text.upper(), ink.muted, "label")
    return break_lines((run,), stock.label_size, stock.width)


def _measure_row(count: int) -> float:
    """Return the width of so many boxes, in distances from one to the next."""
    return count - 1 + _SIDE + (count - 1) // _GROUP * _GROUP_GAP


def _draw_boxes(
    ink: Ink, count: int, per_row: int, left: float, top: float, pitch: float
) -> list[Mark]:
    """Return rows of boxes, in fives so that they can be counted at a glance."""
    side = pitch * _SIDE
    boxes: list[Mark] = []
    for index in range(count):
        row, column = divmod(index, per_row)
        x = left + (column + column // _GROUP * _GROUP_GAP) * pitch
        y = top + row * pitch + (pitch - side) / 2
        boxes.append(Box(x, y, side, side, WHITE, ink.muted, THIN_LINE, radius=side * 0.12))
    return boxes
