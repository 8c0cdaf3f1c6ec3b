"""Maneuvers and the natural 20 as entries in a list, in full or in brief."""

from functools import lru_cache
from typing import NamedTuple

from designer.printing.layout.emblems import PLAIN_COLOUR, method_colour, method_emblem
from designer.printing.layout.face import (
    PIP_PITCH,
    THIN_LINE,
    Box,
    Disc,
    Drawing,
    Emblem,
    Strip,
    Text,
    draw_pips,
    height_of,
    keep_together,
)
from designer.printing.layout.stock import WHITE, Stock
from designer.printing.layout.text import TextRun, set_line
from designer.printing.layout.typesetter import Typesetter, centre_text, decorate
from designer.rules import Rulebook, Style
from designer.rules.book.maneuver import Maneuver
from designer.rules.combat.action import BlowDice
from designer.rules.styles.pools import build_ladder
from designer.rules.text.brief import BriefText, describe_briefly
from designer.rules.text.describe import ManeuverText, describe_maneuver, style_figures
from designer.rules.text.table_rules import tell_natural_20

# The room that a tick box or an emblem takes before a name, in sizes of the type.
ICON_ROOM = 1.45
_MOST_FULL_PIPS = 7
MANEUVERS_HEADING = "Maneuvers, by rank"

# In sizes of the type.
_DISC_RADIUS = 0.6
_INDENT = 1.6
# In lines.
_ENTRY_SPACE = 0.34
_TIGHT_ENTRY_SPACE = 0.22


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
    marks: list[Drawing] = [
        Emblem(emblem, setter.left + box_room + size * 0.55, setter.middle, size * 1.15, accent),
        draw_pips(rank, setter.right, setter.middle, pip_size, accent),
    ]
    if with_tick_box:
        marks.append(draw_tick_box(setter))

    pips_width = rank * pip_size * PIP_PITCH + size * 0.4
    stands_out = is_constant or text.when
    cost_run = TextRun(text.tag, accent, "bold") if stands_out else setter.aside(text.tag)
    cost = set_line(cost_run, setter.small_size)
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
    runs = (setter.lead_in("Natural 20."), setter.run(tell_natural_20(book)))
    lines = setter.paragraph(runs, indent=size * 2.7, short_by=size * 0.4)
    pad = size * 0.35
    height = height_of(lines) + 2 * pad
    panel = _draw_panel(setter, height)
    die = Emblem("d20", setter.left + size * 1.35, height / 2, size * 1.9, setter.ink.accent)
    # The panel hangs from a strip as tall as its top padding, and so lies behind the lines.
    padding = Strip(pad, (panel, die))
    lines[-1] = lines[-1]._replace(height=lines[-1].height + pad)
    return tuple(keep_together([padding, *lines], setter.leading * 0.5))


def _draw_panel(setter: Typesetter, height: float, jut: float = 0) -> Box:
    """Return a pale panel that reaches `jut` into each margin."""
    width = setter.stock.measure + 2 * jut
    rim = setter.ink.rule if setter.stock.ink_saver else ""
    return Box(setter.left - jut, 0, width, height, setter.ink.wash, rim, radius=setter.size * 0.4)


class BriefEntry(NamedTuple):
    """All that is printed of a maneuver. Styles that have the same entry share its layout."""

    rank: int
    name: str = ""
    colour: str = PLAIN_COLOUR
    # None at a rank where the style has nothing.
    text: BriefText | None = None
    # The last resort: a plain number for its rank, so that its lines take the whole width.
    is_bare: bool = False


def list_brief_entries(book: Rulebook, style: Style) -> list[BriefEntry]:
    dice = style_figures(book, style)
    entries = []
    for rung in build_ladder(book, style):
        if rung.is_gap:
            entries.append(BriefEntry(rung.rank))
        for maneuver in rung.maneuvers:
            colour = method_colour(book, maneuver.method)
            text = describe_briefly(book, maneuver, dice)
            entries.append(BriefEntry(rung.rank, maneuver.title, colour, text))
    return entries


def typeset_brief_rules(
    setter: Typesetter, book: Rulebook, entries: list[BriefEntry]
) -> list[Strip]:
    strips = list(_typeset_natural_20(setter.small_print, tell_natural_20(book, is_brief=True)))
    if entries and not setter.is_tight:
        strips += setter.section(MANEUVERS_HEADING)
    for entry in entries:
        strips += typeset_brief_entry(setter.stock, setter.size, entry, setter.is_tight)
    return strips


@lru_cache(maxsize=128)
def _typeset_natural_20(setter: Typesetter, words: str) -> tuple[Strip, ...]:
    """Return it on a pale panel that juts into the margins, to leave it the full width."""
    lines = setter.paragraph((setter.lead_in("Natural 20."), setter.run(words)))
    pad = setter.size * 0.25
    panel = _draw_panel(setter, height_of(lines) + 2 * pad, jut=setter.size * 0.4)
    strips = [Strip(pad, (panel,)), *lines, Strip(pad)]
    return tuple(keep_together(strips, setter.leading * _ENTRY_SPACE))


@lru_cache(maxsize=1500)
def typeset_brief_entry(
    stock: Stock, size: int, entry: BriefEntry, is_tight: bool = False
) -> tuple[Strip, ...]:
    rank, name, colour, text, is_bare = entry
    setter = Typesetter(stock, stock.ink(colour), size, is_tight)
    runs: tuple[TextRun, ...]
    if text is None:
        runs = (setter.aside("Nothing at this rank."),)
    elif is_bare:
        return tuple(setter.paragraph(write_brief_entry(setter, f"{rank} {name}", text.shortened)))
    else:
        runs = write_brief_entry(setter, name, text)
    lines = setter.paragraph(runs, indent=size * _INDENT)
    lines = decorate(lines, *_draw_rank(setter, rank, is_filled=text is not None))
    if is_tight:
        # It may run on overleaf, so that no line of the front is wasted.
        lines[0] = lines[0]._replace(space=setter.leading * _TIGHT_ENTRY_SPACE)
        return tuple(lines)
    return tuple(keep_together(lines, setter.leading * _ENTRY_SPACE))


def write_brief_entry(setter: Typesetter, name: str, text: BriefText) -> tuple[TextRun, ...]:
    return setter.lead_in(name), write_brief_cost(setter, text), *write_brief_rules(setter, text)


def write_brief_cost(setter: Typesetter, text: BriefText) -> TextRun:
    return setter.aside(f"({text.cost.lower()}) ")


def write_brief_rules(setter: Typesetter, text: BriefText) -> tuple[TextRun, ...]:
    """Return all but the name and the cost, with the two outcomes of its roll in bold."""
    runs = [setter.run(f"{text.needs} ")] if text.needs else []
    if text.on_success:
        runs.append(setter.run(f"{text.on_success}: ", "bold"))
    runs.append(setter.run(f"{text.does} "))
    if text.risks:
        runs.append(setter.run(f"{text.on_failure}:\N{NBSP}", "bold"))
        runs.append(setter.run(f"{text.risks} "))
    return tuple(runs)


@lru_cache(maxsize=128)
def typeset_reminders(setter: Typesetter, reminders: str) -> tuple[Strip, ...]:
    small = setter.small_print
    lines = small.paragraph((small.lead_in("In play."), TextRun(reminders, setter.ink.muted)))
    return tuple(keep_together(lines, setter.leading * 0.45))


def _draw_rank(setter: Typesetter, rank: int, *, is_filled: bool) -> list[Drawing]:
    ink = setter.ink
    radius = setter.size * _DISC_RADIUS
    x = setter.left + radius
    y = setter.middle
    if is_filled and not setter.stock.ink_saver:
        disc = Disc(x, y, radius, fill=ink.accent)
        digit = TextRun(str(rank), ink.paper, "bold")
    else:
        disc = Disc(x, y, radius, stroke=ink.accent if is_filled else ink.rule, weight=5)
        digit = TextRun(str(rank), ink.text, "bold")
    return [disc, centre_text(digit, min(setter.size, setter.small_size), x, y)]
