"""A fighter's attacks as a table, and the rolls that they need to hit each AC."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from designer.printing.face import Strip
from designer.printing.flow import keep_together
from designer.printing.fonts import Look
from designer.printing.marks import HAIRLINE, Box, Mark, Rule, Text
from designer.printing.text import TextRun, break_lines
from designer.printing.typesetter import Column, Typesetter
from designer.rules.fighters.attack_lines import SHOWN_ARMOR_CLASSES, AttackLine

# The width of the first column of rolls, in widths of the others.
_LABEL_SHARE = 2
# Both are shares of the width of the table.
_WIDEST_FIGURE = 0.4
_NARROWEST_NAME = 0.25
_NO_STYLE = "† No style: a 20 doesn't stun, and only constant maneuvers work."


def write_number(number: int | str) -> str:
    return str(number).replace("-", "−")


def typeset_attacks(setter: Typesetter, lines: Sequence[AttackLine]) -> list[Strip]:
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
    armor_classes = [write_number(line.armor_class.value) for line in lines]
    if is_page or len(set(armor_classes)) > 1:
        figures["Own AC" if is_page else "AC"] = armor_classes
    if len(labels) > 1:
        figures["To hit"] = [labels[line.row_to_hit] for line in lines]

    names_styles = is_page or len({line.style for line in lines} - {""}) > 1
    has_style = any(line.style for line in lines)
    rows = []
    for line, *cells in zip(lines, *figures.values(), strict=True):
        name = f"{line.name}†" if has_style and not line.style else line.name
        remark = line.ranges or (line.style if names_styles else "")
        rows.append([(setter.run(name, "bold"), setter.aside(f" {remark}")), *cells])
    strips = setter.table(_fit_columns(setter, figures), rows)
    if has_style and not all(line.style for line in lines):
        small = replace(setter, size=min(setter.size, setter.stock.label_size))
        strips += small.paragraph(small.aside(_NO_STYLE), space=0.15)
    return strips + _typeset_rolls(setter, labels)


def _fit_columns(setter: Typesetter, figures: dict[str, list[str]]) -> list[Column]:
    """Make each column of figures wide enough for them, and leave the rest to the names."""
    measure = setter.stock.measure
    padding = setter.size * (4 if setter.stock.is_page else 0.8)
    columns = []
    for heading, cells in figures.items():
        widths = [setter.lines(cell, measure)[0].width for cell in cells]
        (heading_line,) = break_lines((setter.run(heading, "bold"),), setter.small_size, measure)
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
    strips = [head._replace(marks=(wash, *head.marks))]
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
    (name,) = break_lines((TextRun(label, setter.ink.accent, "bold"),), size, stock.width)
    marks: list[Mark] = [Text(name, setter.left + size * 0.3, baseline)]
    for index, number in enumerate(numbers):
        left = setter.left + (_LABEL_SHARE + index) * step
        (line,) = break_lines((TextRun(write_number(number), colour, look),), size, stock.width)
        marks.append(Rule(left, 0, left, height, setter.ink.rule, HAIRLINE))
        marks.append(Text(line, left + (step - line.width) / 2, baseline))
    marks.append(Rule(setter.left, height, setter.right, height, setter.ink.rule, HAIRLINE))
    return Strip(height, tuple(marks))
