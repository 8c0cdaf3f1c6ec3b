"""A maneuver's rules as a short entry, and the other blocks that cards and pages share."""

from functools import lru_cache

from designer.printing.emblems import method_colour, method_emblem
from designer.printing.face import Strip
from designer.printing.flow import height_of, keep_together
from designer.printing.marks import PIP_PITCH, THIN_LINE, Box, Emblem, Mark, Text, draw_pips
from designer.printing.stock import WHITE
from designer.printing.text import TextRun, break_lines
from designer.printing.typesetter import Typesetter, decorate
from designer.rules import Rulebook
from designer.rules.book.maneuver import Maneuver
from designer.rules.combat.figures import BlowDice
from designer.rules.text.describe import ManeuverText, describe_maneuver

# The room that a tick box or an emblem takes before a name, in sizes of the type.
ICON_ROOM = 1.45
_MOST_FULL_PIPS = 7


def typeset_maneuver(
    setter: Typesetter,
    book: Rulebook,
    maneuver: Maneuver,
    dice: BlowDice,
    *,
    with_tick_box: bool = False,
) -> tuple[Strip, ...]:
    # In the method's inks and keyed by its words, so that every style can share the layout.
    ink = setter.stock.ink(method_colour(book, maneuver.method))
    return _typeset_entry(
        Typesetter(setter.stock, ink, setter.size),
        name=maneuver.title,
        emblem=method_emblem(book, maneuver.method),
        rank=maneuver.rank,
        is_constant=maneuver.is_constant,
        text=describe_maneuver(book, maneuver, dice),
        with_tick_box=with_tick_box,
    )


@lru_cache(maxsize=1500)
def _typeset_entry(
    setter: Typesetter,
    *,
    name: str,
    emblem: str,
    rank: int,
    is_constant: bool,
    text: ManeuverText,
    with_tick_box: bool,
) -> tuple[Strip, ...]:
    size = setter.size
    accent = setter.ink.accent
    box_room = size * ICON_ROOM if with_tick_box else 0
    # A house rank can be far above seven, and must leave room for the name.
    pip_size = size * 0.5 * min(1, _MOST_FULL_PIPS / rank)
    marks: list[Mark] = [
        Emblem(emblem, setter.left + box_room + size * 0.55, setter.middle, size * 1.15, accent),
        draw_pips(rank, setter.right, setter.middle, pip_size, accent),
    ]
    if with_tick_box:
        marks.append(draw_tick_box(setter))

    pips_width = rank * pip_size * PIP_PITCH + size * 0.4
    stands_out = is_constant or text.when
    cost_run = TextRun(text.tag, accent, "bold") if stands_out else setter.aside(text.tag)
    (cost,) = break_lines((cost_run,), setter.small_size, setter.stock.width)
    marks.append(Text(cost, setter.right - pips_width - cost.width, setter.baseline))

    name_indent = box_room + size * ICON_ROOM
    head = setter.paragraph(
        TextRun(name, accent, "bold"),
        indent=name_indent,
        short_by=pips_width + cost.width + size * 0.3,
    )
    # A narrow card can't spare the indent.
    rules_indent = name_indent if setter.stock.is_page else box_room
    rules = setter.paragraph(_write_rules(setter, text), indent=rules_indent)
    return tuple(keep_together(decorate(head, *marks) + rules, setter.leading * 0.38))


def _write_rules(setter: Typesetter, text: ManeuverText) -> tuple[TextRun, ...]:
    """Return a maneuver's rules as one paragraph."""
    runs = []
    if text.terms:
        runs.append(setter.aside(f"{text.terms} "))
    if text.is_rolled:
        runs.append(setter.run(f"{text.on_success}: ", "bold"))
    runs.append(setter.run(f"{text.success} "))
    if text.failure:
        runs.append(setter.run(f"{text.on_failure}: ", "bold"))
        runs.append(setter.run(f"{text.failure} "))
    runs.append(setter.aside(text.note))
    return tuple(runs)


def draw_tick_box(setter: Typesetter) -> Box:
    """Return an empty box for the start of a line."""
    side = setter.size * 0.95
    return Box(
        x=setter.left,
        y=setter.middle - side / 2,
        width=side,
        height=side,
        fill=WHITE,
        stroke=setter.ink.text,
        weight=THIN_LINE,
        radius=side * 0.12,
    )


@lru_cache(maxsize=128)
def typeset_natural_20(setter: Typesetter, book: Rulebook) -> tuple[Strip, ...]:
    size = setter.size
    ink = setter.ink
    runs = (setter.lead_in("Natural 20."), setter.run(book.vocabulary.natural_20))
    lines = setter.paragraph(runs, indent=size * 2.7, short_by=size * 0.4)
    pad = size * 0.35
    height = height_of(lines) + 2 * pad
    panel = Box(
        x=setter.left,
        y=0,
        width=setter.stock.measure,
        height=height,
        fill=ink.wash,
        stroke=ink.rule if setter.stock.ink_saver else "",
        radius=size * 0.4,
    )
    die = Emblem("d20", setter.left + size * 1.35, height / 2, size * 1.9, ink.accent)
    # The panel hangs from a strip as tall as its top padding, and so lies behind the lines.
    padding = Strip(pad, (panel, die))
    lines[-1] = lines[-1]._replace(height=lines[-1].height + pad)
    return tuple(keep_together([padding, *lines], setter.leading * 0.5))
