"""A card for one maneuver. Each fact has its own fixed place, so the eye learns where to look."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from designer.printing.colours import mix_colours
from designer.printing.emblems import method_colour
from designer.printing.face import Face, Strip
from designer.printing.flow import Placed, height_of, pour, stack_strips
from designer.printing.frame import Frame
from designer.printing.marks import Box, Emblem, Mark, Rule, Text, pips
from designer.printing.stock import Stock
from designer.printing.text import TextRun, break_evenly, break_lines, shrink_to_fit
from designer.printing.typesetter import Typesetter, centre, decorate
from designer.printing.units import BLEED, SMALLEST_TYPE
from designer.rules import Maneuver, Rulebook
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.combat.figures import BlowDice
from designer.rules.text.describe import ManeuverText, describe

_SUCCESS_SHARE = 0.69
Zone = Callable[[Typesetter], list[Strip]]


def maneuver_card(
    book: Rulebook, maneuver: Maneuver, figures: BlowDice, owner: str, stock: Stock
) -> list[Face]:
    """`owner` is the style or character whose figures these are."""
    # There is no more to say on a larger card, so it is said larger.
    frame, faces = _laid_out(book, maneuver, figures, replace(stock, growth=0.85))
    return [replace(face, strips=(*face.strips, frame.signature(owner))) for face in faces]


@lru_cache(maxsize=512)
def _laid_out(
    book: Rulebook, maneuver: Maneuver, figures: BlowDice, stock: Stock
) -> tuple[Frame, list[Face]]:
    text, method = describe(book, maneuver, figures), book.methods.get(maneuver.method)
    form = book.forms.get(maneuver.form)
    subtitle = " · ".join(part.name for part in (method, form) if part)
    subtitle += " · House rule" * is_house_ruled(book, "maneuvers", maneuver.id)
    colour = method_colour(book, maneuver.method)
    frame = Frame(
        stock, colour, maneuver.method, maneuver.name, subtitle, hollow=maneuver.is_constant
    )

    head = _cost_row(frame, maneuver, text)
    tail = _save_row(frame, text)
    top, bottom = frame.band.height + head.height, frame.bottom - tail.height
    # Measured from the edges and not from the band or the foot, which vary with the names.
    divide = stock.size(760) + (stock.height - stock.size(1280)) * _SUCCESS_SHARE
    divide = min(max(divide, top), bottom)

    def success(setter: Typesetter) -> list[Strip]:
        strips = frame.full_title(setter) + setter.section(
            "Success" if text.is_rolled else "Effect"
        )
        return strips + setter.paragraph(text.success) + setter.fact("Needs", text.needs, 0.25)

    def noted(setter: Typesetter) -> list[Strip]:
        return success(setter) + (
            setter.paragraph(setter.aside(text.note), 0.25) if text.note else []
        )

    def failure(setter: Typesetter) -> list[Strip]:
        otherwise = "No further penalty." if text.is_rolled else "No roll of its own to fail."
        otherwise = f"{text.roll}." if maneuver.is_secret else otherwise
        return setter.section("Failure") + setter.paragraph(text.failure or setter.aside(otherwise))

    setter = _largest_setter(frame, noted, divide - top)
    upper, *upper_rest = pour(noted(setter), top, frame.continued_top, divide)
    lower_setter = _largest_setter(frame, failure, bottom - divide, setter.size)
    lower, *lower_rest = pour(failure(lower_setter), divide, divide, bottom)
    first: Placed = [(frame.band.height, head), *upper, *lower, (bottom, tail)]
    used = max((y + strip.height for y, strip in upper), default=top)
    first[1:1] = stack_strips(_flourish(setter, maneuver, text, divide - used), used)

    rest = [strip for part in upper_rest for _, strip in part]
    if lower_rest:
        rest += setter.section("Failure, continued")
        rest += [strip for part in lower_rest for _, strip in part]
    further = pour(rest, frame.continued_top, frame.continued_top, frame.bottom) if rest else []
    return frame, frame.faces([first, *further])


def _largest_setter(frame: Frame, zone: Zone, room: float, most: int | None = None) -> Typesetter:
    for size in range(most or frame.stock.size(88), SMALLEST_TYPE, -5):
        if height_of(zone(setter := Typesetter(frame.stock, frame.ink, size))) <= room:
            return setter
    return Typesetter(frame.stock, frame.ink, SMALLEST_TYPE)


def _flourish(
    setter: Typesetter, maneuver: Maneuver, text: ManeuverText, room: float
) -> list[Strip]:
    """What the spare room allows of the damage, large, and a line of colour."""
    stock, ink, middle = setter.stock, setter.ink, setter.stock.width / 2
    small = max(SMALLEST_TYPE, round(setter.size * 0.88))
    motto = break_evenly(setter.aside(maneuver.summary), small, stock.measure * 0.92)
    motto_height = small * (1.2 * len(motto) + 0.5) if maneuver.summary else 0
    marks: list[Mark] = []
    least = stock.size(170)
    # The damage matters more than the motto.
    if motto_height + (least if text.damage and room > least else 0) > room:
        motto_height = 0
    hero = min(stock.size(290), (room - motto_height) * 0.85)
    if hero < least * 0.85:
        hero = 0
    top = (room - hero - motto_height) / 2 + small * 0.25
    if hero and text.damage:
        sizes = range(int(hero), SMALLEST_TYPE, -10)
        lines = shrink_to_fit(TextRun(text.damage, ink.accent, "bold"), sizes, stock.measure, 1)
        marks += centre(lines, middle, top + hero / 2) if len(lines) == 1 else []
    elif hero:
        faint = ink.rule if stock.ink_saver else mix_colours(ink.paper, ink.accent, 0.45)
        marks.append(Emblem(maneuver.method, middle, top + hero / 2, hero * 0.9, faint))
    if motto_height:
        marks += centre(motto, middle, top + hero + motto_height / 2, 1.2)
    return [Strip(room, tuple(marks))]


def _cost_row(frame: Frame, maneuver: Maneuver, text: ManeuverText) -> Strip:
    stock, ink = frame.stock, frame.ink
    cells = [
        ("Cost", text.cost, 0.46),
        ("Roll", text.roll, 0.3),
        (f"Rank {maneuver.rank}", "", 0.24),
    ]
    row = _cells(frame, cells, 1, reverse_first=maneuver.is_constant)
    size = min(stock.size(70), stock.measure * 0.24 / (1.15 * maneuver.rank))
    left = stock.pad + stock.measure * 0.76
    y = row.height - stock.size(75)
    marks: list[Mark] = [
        Box(
            -BLEED, 0, stock.width + 2 * BLEED, row.height, ink.paper if frame.hollow else ink.wash
        ),
        Rule(-BLEED, row.height, stock.width + BLEED, row.height, ink.rule, 6),
        pips(maneuver.rank, left + size * (1.15 * maneuver.rank - 0.15), y, size, ink.accent),
    ]
    if maneuver.is_constant:
        # A solid tab, which tells it from an action even in black and white.
        right = stock.pad + stock.measure * 0.42
        marks.append(Box(-BLEED, 0, right + BLEED, row.height, ink.accent))
        marks.append(
            Emblem("constant", right - stock.size(135), row.height / 2, stock.size(175), ink.paper)
        )
    return decorate([row], *marks)[0]


def _save_row(frame: Frame, text: ManeuverText) -> Strip:
    stock = frame.stock
    row = _cells(
        frame, [("Save", text.save or "None", 0.5), ("Duration", text.duration or "–", 0.5)], 2
    )
    rule = Rule(
        stock.pad, stock.size(12), stock.width - stock.pad, stock.size(12), frame.ink.rule, 6
    )
    return decorate([row], rule)[0]


def _cells(
    frame: Frame,
    cells: list[tuple[str, str, float]],
    most_lines: int,
    *,
    reverse_first: bool = False,
) -> Strip:
    """(label, value, share of the width) side by side, each label above its value."""
    stock, ink = frame.stock, frame.ink
    x, label_line = stock.pad, stock.size(28) + stock.label_size
    largest = stock.size(92 if most_lines == 1 else 76)
    marks: list[Mark] = []
    for label, value, share in cells:
        reverse = ink.paper if reverse_first and not marks else ""
        (caption,) = break_lines(
            (TextRun(label.upper(), reverse or ink.muted, "label"),), stock.label_size, stock.width
        )
        marks.append(Text(caption, x, label_line))
        sizes, room = range(largest, SMALLEST_TYPE - 1, -2), stock.measure * share - stock.size(45)
        lines = shrink_to_fit(TextRun(value, reverse or ink.text, "bold"), sizes, room, most_lines)
        marks += [
            Text(each, x, label_line + each.size * 1.08 * (at + 1)) for at, each in enumerate(lines)
        ]
        x += stock.measure * share
    return Strip(
        label_line + largest * 1.08 * most_lines + stock.size(45 if most_lines == 1 else 22),
        tuple(marks),
    )
