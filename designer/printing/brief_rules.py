"""A style's rules in brief: the natural 20, then each maneuver after a disc with its rank."""

from functools import lru_cache
from typing import NamedTuple

from designer.printing.emblems import PLAIN_COLOUR, method_colour
from designer.printing.face import Strip
from designer.printing.flow import height_of, keep_together
from designer.printing.marks import Box, Disc, Mark
from designer.printing.stock import Stock
from designer.printing.text import TextRun, break_lines
from designer.printing.typesetter import Typesetter, centre_lines, decorate
from designer.rules import Rulebook, Style
from designer.rules.fighters.fighter import style_figures
from designer.rules.styles.ladder import build_ladder
from designer.rules.text.brief import BriefText, describe_briefly

MANEUVERS_HEADING = "Maneuvers, by rank"

# In sizes of the type.
_DISC_RADIUS = 0.6
_INDENT = 1.6
# In lines.
_ENTRY_SPACE = 0.34
_SQUEEZED_ENTRY_SPACE = 0.22


class BriefEntry(NamedTuple):
    """All that is printed of a maneuver. Styles that have the same entry share its layout."""

    rank: int
    name: str = ""
    colour: str = PLAIN_COLOUR
    # None at a rank where the style has nothing.
    text: BriefText | None = None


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
    # It is the same on every card, so it does not grow with the rest.
    small = Typesetter(setter.stock, setter.ink, min(setter.size, setter.stock.label_size))
    strips = list(_typeset_natural_20(small, book.vocabulary.brief_natural_20))
    if entries and not setter.is_squeezed:
        strips += setter.section(MANEUVERS_HEADING)
    for entry in entries:
        strips += typeset_brief_entry(setter.stock, setter.size, entry)
    return strips


@lru_cache(maxsize=128)
def _typeset_natural_20(setter: Typesetter, words: str) -> tuple[Strip, ...]:
    """Return it on a pale panel that juts into the margins, to leave it the full width."""
    ink = setter.ink
    lines = setter.paragraph((setter.lead_in("Natural 20."), setter.run(words)))
    pad = setter.size * 0.25
    jut = setter.size * 0.4
    panel = Box(
        x=setter.left - jut,
        y=0,
        width=setter.stock.measure + 2 * jut,
        height=height_of(lines) + 2 * pad,
        fill=ink.wash,
        stroke=ink.rule if setter.stock.ink_saver else "",
        radius=jut,
    )
    strips = [Strip(pad, (panel,)), *lines, Strip(pad)]
    return tuple(keep_together(strips, setter.leading * _ENTRY_SPACE))


@lru_cache(maxsize=1500)
def typeset_brief_entry(stock: Stock, size: int, entry: BriefEntry) -> tuple[Strip, ...]:
    rank, name, colour, text = entry
    setter = Typesetter(stock, stock.ink(colour), size)
    if text is None:
        return _typeset_gap(setter, rank)
    runs = [setter.lead_in(name), setter.aside(f"({text.cost.lower()}) ")]
    runs.append(setter.run(f"{text.needs} {text.does} ".lstrip()))
    if text.risks:
        runs.append(setter.run(f"{text.on_failure}:\N{NBSP}", "bold"))
        runs.append(setter.run(text.risks))
    return _put_after_disc(setter, tuple(runs), _draw_rank(setter, rank, is_filled=True))


def _typeset_gap(setter: Typesetter, rank: int) -> tuple[Strip, ...]:
    runs = (setter.aside("Nothing at this rank."),)
    return _put_after_disc(setter, runs, _draw_rank(setter, rank, is_filled=False))


def _put_after_disc(
    setter: Typesetter, runs: tuple[TextRun, ...], disc: list[Mark]
) -> tuple[Strip, ...]:
    lines = setter.paragraph(runs, indent=setter.size * _INDENT)
    space = _SQUEEZED_ENTRY_SPACE if setter.is_squeezed else _ENTRY_SPACE
    return tuple(keep_together(decorate(lines, *disc), setter.leading * space))


def _draw_rank(setter: Typesetter, rank: int, *, is_filled: bool) -> list[Mark]:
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
    size = min(setter.size, setter.small_size)
    return [disc, *centre_lines(break_lines((digit,), size, setter.size * 3), x, y)]
