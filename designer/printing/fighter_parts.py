"""What a fighter's card and sheet share: the band, boxes to strike off, and the attacks."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from string import ascii_uppercase

from designer.printing.layout.emblems import PLAIN_COLOUR, style_colour, style_emblem
from designer.printing.layout.face import THIN_LINE, Box, Drawing, Rule, Strip, Text, keep_together
from designer.printing.layout.frame import Frame
from designer.printing.layout.stock import WHITE, Ink, Stock
from designer.printing.layout.text import Look, TextRun, set_line
from designer.printing.layout.typesetter import Column, Typesetter, as_label, centre_text, decorate
from designer.rules import Character, Foe, Rulebook
from designer.rules.fighters.attack_lines import SHOWN_ARMOR_CLASSES, AttackLine
from designer.rules.fighters.sheet import fighter_of
from designer.rules.text.sheet import Sheet
from designer.rules.words import join_words, write_number

_GROUP = 5
# Both are shares of the distance from one box to the next.
_SIDE = 0.86
_GROUP_GAP = 0.3
_MOST_BOXES = 160
# So few hit points have short rows of large boxes.
_FEW_BOXES = 45
# The width of the first column of rolls, in widths of the others.
_LABEL_SHARE = 2
# Both are shares of the width of the table.
_WIDEST_FIGURE = 0.4
_NARROWEST_NAME = 0.25


def character_look(book: Rulebook, who: Character | Foe) -> tuple[str, str]:
    """Return the colour and emblem of the style in use."""
    style = who.style if isinstance(who, Foe) else fighter_of(book, who).style
    if style:
        return style_colour(book, style), style_emblem(book, style)
    return PLAIN_COLOUR, "combat" if isinstance(who, Foe) else "character"


def make_character_frame(
    book: Rulebook, who: Character | Foe, stock: Stock, subtitle: str
) -> Frame:
    colour, emblem = character_look(book, who)
    return Frame(stock, colour=colour, emblem=emblem, title=who.title, subtitle=subtitle)


def make_frame_with_styles(
    book: Rulebook, who: Character | Foe, stock: Stock, sheet: Sheet
) -> Frame:
    """Return a frame with the rank under the name, and the styles too if they fit there."""
    styles = [style.title for style in sheet.styles]
    frame = make_character_frame(book, who, stock, " · ".join([sheet.rank, *styles]))
    if frame.band.is_shortened:
        return replace(frame, subtitle=sheet.rank)
    return frame


def make_hit_points_panel(
    stock: Stock, ink: Ink, sheet: Sheet, *, has_pencil_room: bool = False
) -> Strip:
    """Return the hit points in large type, beside their boxes and perhaps a space for wounds."""
    hit_points = sheet.hit_points.value
    remaining = hit_points - sheet.wounds
    worth = next(each for each in (1, 5, 10) if hit_points <= each * _MOST_BOXES)
    count = ceil(hit_points / worth)
    number_width = stock.size(440)
    left = stock.pad + number_width
    wounds_width = stock.measure * 0.3 if has_pencil_room else 0
    width = stock.measure - number_width - wounds_width
    per_row = 15 if count <= _FEW_BOXES and not stock.is_page else 20
    pitch = min(width / _measure_row(per_row), stock.size(92))
    boxes_height = ceil(count / per_row) * pitch
    key_height = stock.label_size * 1.3 if worth > 1 else 0

    pad = stock.size(30)
    number_size = stock.size(200)
    number_height = number_size * 0.8 + stock.label_size * 1.2
    inner = max(number_height, boxes_height + key_height)
    top = pad + (inner - number_height) / 2
    middle = stock.pad + number_width / 2 - stock.size(25)
    number = TextRun(write_number(remaining), ink.accent, "bold")
    marks = [centre_text(number, number_size, middle, top + number_size * 0.38)]
    label_y = top + number_height - stock.label_size / 2
    label = as_label(f"Of {hit_points} hp" if sheet.wounds else "Hit points", ink.muted)
    marks.append(centre_text(label, stock.label_size, middle, label_y))

    top = pad + (inner - boxes_height - key_height) / 2
    marks += _draw_boxes(ink, count, count - ceil(remaining / worth), per_row, left, top, pitch)
    if worth > 1:
        run = TextRun(f"Each box is {worth} hit points.", ink.muted, "italic")
        key = set_line(run, stock.label_size)
        marks.append(Text(key, left, top + boxes_height + stock.label_size))
    if has_pencil_room:
        gap = stock.size(50)
        x = left + width + gap
        marks.append(Box(x, pad, wounds_width - gap, inner, WHITE, ink.muted, THIN_LINE, gap / 3))
        caption = set_line(as_label("Wounds", ink.muted), stock.label_size)
        marks.append(Text(caption, x + gap / 2, pad + stock.label_size * 1.3))
    return Strip(inner + 2 * pad, tuple(marks))


def typeset_uses(
    setter: Typesetter, name: str, uses: int, text: str, spent: int = 0
) -> list[Strip]:
    """Return a power's name with a box for each daily use, and its rules below."""
    pitch = setter.leading * 0.92
    name_run = setter.lead_in(name)
    name_width = max(line.width for line in setter.lines(name_run, setter.stock.measure))
    row_width = _measure_row(uses) * pitch
    top = setter.middle - pitch / 2
    if name_width + setter.size + row_width <= setter.stock.measure:
        # The boxes end the first line, and the rules run on from the name if they leave room.
        boxes = _draw_boxes(setter.ink, uses, spent, uses, setter.right - row_width, top, pitch)
        strips = setter.paragraph((name_run, setter.run(text)), short_by=row_width + pitch / 2)
        name_and_rules = setter.paragraph(name_run) + setter.paragraph(text)
        if len(name_and_rules) < len(strips) or row_width > setter.stock.measure / 3:
            strips = name_and_rules
        return keep_together(decorate(strips, *boxes), setter.leading * 0.25)

    per_row = _GROUP * int(setter.stock.measure / pitch / (_GROUP + _GROUP_GAP))
    boxes = _draw_boxes(setter.ink, uses, spent, per_row, setter.left, 0, pitch)
    rows = Strip(ceil(uses / per_row) * pitch, tuple(boxes))
    strips = [*setter.paragraph(name_run), rows, *setter.paragraph(text)]
    return keep_together(strips, setter.leading * 0.25)


def _measure_row(count: int) -> float:
    """Return the width of so many boxes, in distances from one to the next."""
    return count - 1 + _SIDE + (count - 1) // _GROUP * _GROUP_GAP


def _draw_boxes(
    ink: Ink, count: int, struck: int, per_row: int, left: float, top: float, pitch: float
) -> list[Drawing]:
    """Return rows of boxes, in fives to be counted at a glance. The last are `struck` off."""
    side = pitch * _SIDE
    boxes: list[Drawing] = []
    for index in range(count):
        row, column = divmod(index, per_row)
        x = left + (column + column // _GROUP * _GROUP_GAP) * pitch
        y = top + row * pitch + (pitch - side) / 2
        boxes.append(Box(x, y, side, side, WHITE, ink.muted, THIN_LINE, radius=side * 0.12))
        if index >= count - struck:
            boxes.append(Rule(x, y, x + side, y + side, ink.text, THIN_LINE))
            boxes.append(Rule(x, y + side, x + side, y, ink.text, THIN_LINE))
    return boxes


def typeset_attacks(setter: Typesetter, sheet: Sheet, lines: Sequence[AttackLine]) -> list[Strip]:
    """Return the table and the rolls. Where the rolls differ, a letter ties each to its attacks."""
    if not lines:
        return []
    distinct_rolls = list(dict.fromkeys(line.row_to_hit for line in lines))
    labels = {rolls: _name_row(index) for index, rolls in enumerate(distinct_rolls)}
    if len(labels) == 1:
        labels = dict.fromkeys(labels, "To hit")

    is_page = setter.stock.is_page
    has_large = any(line.large_damage != line.damage.value for line in lines)
    figures = {
        "A round" if is_page else "No.": [line.attacks.value for line in lines],
        "Damage / large" if has_large else "Damage": [_write_damage(line) for line in lines],
    }
    # A card shows a column only where the lines differ in it.
    if is_page or len({line.armor_class.value for line in sheet.attacks}) > 1:
        figures["Own AC" if is_page else "AC"] = [
            write_number(line.armor_class.value) for line in lines
        ]
    if len(labels) > 1:
        figures["To hit"] = [labels[line.row_to_hit] for line in lines]

    names_styles = is_page or len({line.style for line in sheet.attacks} - {""}) > 1
    has_style = any(line.style for line in sheet.attacks)
    rows = []
    for line, *cells in zip(lines, *figures.values(), strict=True):
        name = f"{line.name}†" if has_style and not line.style else line.name
        remark = line.ranges or (line.style if names_styles else "")
        rows.append([(setter.run(name, "bold"), setter.aside(f" {remark}")), *cells])
    strips = setter.table(_fit_columns(setter, figures), rows)
    if has_style and not all(line.style for line in lines):
        strips += setter.small_print.paragraph(setter.aside(_write_no_style(sheet)), space=0.15)
    return strips + _typeset_rolls(setter, labels)


def _write_no_style(sheet: Sheet) -> str:
    known = [each.maneuver for group in sheet.groups for each in group.maneuvers]
    working = ["constant maneuvers"]
    working += [f"{each.title} in melee" for each in known if each.effect("speed")][:1]
    return f"† No style: no stun on a 20; only {join_words(working)}."


def _fit_columns(setter: Typesetter, figures: dict[str, list[str]]) -> list[Column]:
    """Make each column of figures wide enough for them, and leave the rest to the names."""
    measure = setter.stock.measure
    padding = setter.size * (4 if setter.stock.is_page else 0.8)
    columns = []
    for heading, cells in figures.items():
        widths = [setter.lines(cell, measure)[0].width for cell in cells]
        heading_line = set_line(setter.run(heading, "bold"), setter.small_size)
        width = min(max(heading_line.width, *widths) + padding, measure * _WIDEST_FIGURE)
        columns.append(Column(heading, width, is_centred=True))
    rest = measure - sum(column.share for column in columns)
    return [Column("Attack", max(rest, measure * _NARROWEST_NAME)), *columns]


def _name_row(index: int) -> str:
    """Return "Row A" to "Row Z", and then "Row AA"."""
    repeats, letter = divmod(index, len(ascii_uppercase))
    return f"Row {ascii_uppercase[letter] * (repeats + 1)}"


def _write_damage(line: AttackLine) -> str:
    if line.large_damage == line.damage.value:
        return line.damage.value
    return f"{line.damage.value} / {line.large_damage}"


def _typeset_rolls(setter: Typesetter, labels: dict[tuple[int, ...], str]) -> list[Strip]:
    ink = setter.ink
    heading = "Foe's AC" if setter.stock.is_page else "AC"
    head = _make_row(setter, heading, SHOWN_ARMOR_CLASSES, ink.accent, "bold")
    wash = Box(setter.left, 0, setter.stock.measure, head.height, ink.wash)
    strips = decorate([head], wash)
    for rolls, label in labels.items():
        strips.append(_make_row(setter, label, rolls, ink.text, "body"))
    return keep_together(strips, setter.leading * 0.45)


def _make_row(
    setter: Typesetter, label: str, numbers: Sequence[int], colour: str, look: Look
) -> Strip:
    """Return a row that never wraps, as a table's would part a number from its sign."""
    stock = setter.stock
    step = stock.measure / (len(numbers) + _LABEL_SHARE)
    # Three characters, such as "−10", must fit in a column.
    size = min(setter.size, max(stock.label_size, int(step * 0.62)))
    height = size * 1.55
    baseline = size * 1.1
    name = set_line(TextRun(label, setter.ink.accent, "bold"), size)
    marks: list[Drawing] = [Text(name, setter.left + size * 0.3, baseline)]
    for index, number in enumerate(numbers):
        left = setter.left + (_LABEL_SHARE + index) * step
        line = set_line(TextRun(write_number(number), colour, look), size)
        marks.append(Rule(left, 0, left, height, setter.ink.rule))
        marks.append(Text(line, left + (step - line.width) / 2, baseline))
    marks.append(Rule(setter.left, height, setter.right, height, setter.ink.rule))
    return Strip(height, tuple(marks))
