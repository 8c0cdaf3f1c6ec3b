"""Many styles as one table, in the manner of Table 68."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from designer.printing.layout.emblems import PLAIN_COLOUR, PLAIN_EMBLEM, style_colour
from designer.printing.layout.face import Face, Strip, keep_together
from designer.printing.layout.frame import Frame
from designer.printing.layout.stock import POINT, Stock
from designer.printing.layout.text import TextRun
from designer.printing.layout.typesetter import Column, TableCell, Typesetter
from designer.printing.style_card import write_total
from designer.rules import Rulebook, Style, is_legal, style_numbers
from designer.rules.characters.house_entries import house_marks
from designer.rules.words import count_noun

TITLE = "Roster of Styles"
_COLUMNS = (
    Column("Style", 3.3),
    Column("AC", 0.7, is_centred=True),
    Column("Attacks", 1.15, is_centred=True),
    Column("Damage", 1.4, is_centred=True),
    Column("Body part", 1.8),
    Column("Weapons", 2),
    Column("Maneuvers, by rank", 6),
)


class _ListedStyle(NamedTuple):
    style: Style
    breaks_rules: bool
    is_house_ruled: bool


def lay_out_roster(book: Rulebook, styles: Sequence[Style], stock: Stock) -> list[Face]:
    roster = [
        _ListedStyle(
            style,
            breaks_rules=not is_legal(book, style),
            is_house_ruled=bool(house_marks(book, style)),
        )
        for style in styles
    ]
    footnotes = []
    if any(listed.breaks_rules for listed in roster):
        footnotes.append("* Breaks the rules")
    if any(listed.is_house_ruled for listed in roster):
        footnotes.append("† House rules")
    frame = Frame(
        stock,
        colour=PLAIN_COLOUR,
        emblem=PLAIN_EMBLEM,
        title=TITLE,
        subtitle=count_noun(len(styles), "style"),
        foot="  ".join(footnotes),
    )
    typeset = _typeset_table if stock.is_page else _typeset_paragraphs
    return frame.flow(partial(typeset, book, roster), largest=10 * POINT)


def _typeset_table(book: Rulebook, roster: list[_ListedStyle], setter: Typesetter) -> list[Strip]:
    rows: list[list[TableCell]] = []
    for listed in roster:
        numbers = style_numbers(book, listed.style)
        rows.append(
            [
                _write_name(setter, book, listed),
                write_total(numbers.armor_class),
                write_total(numbers.attacks),
                "–" if numbers.damage is None else str(numbers.damage),
                "–" if numbers.body_part is None else numbers.body_part,
                _write_weapons(book, listed.style) or "–",
                _write_maneuvers(setter, book, listed.style),
            ]
        )
    return [Strip(setter.leading), *setter.table(_COLUMNS, rows)]


def _typeset_paragraphs(
    book: Rulebook, roster: list[_ListedStyle], setter: Typesetter
) -> list[Strip]:
    """Return a few lines for each style, for a card too narrow for the table."""
    strips = []
    for listed in roster:
        style = listed.style
        facts = (style_numbers(book, style).summary, _write_weapons(book, style))
        summary = ". ".join(fact for fact in facts if fact)
        entry = setter.paragraph(_write_name(setter, book, listed))
        entry += setter.paragraph(setter.run(summary, "bold"))
        entry += setter.paragraph(_write_maneuvers(setter, book, style))
        strips += keep_together(entry, setter.leading * 0.55)
    return strips


def _write_name(setter: Typesetter, book: Rulebook, listed: _ListedStyle) -> tuple[TextRun, ...]:
    title = listed.style.title
    if listed.breaks_rules:
        title += "*"
    if listed.is_house_ruled:
        title += "†"
    accent = setter.stock.ink(style_colour(book, listed.style)).accent
    lineage = book.lineage(listed.style)
    return TextRun(title, accent, "bold"), setter.aside(f"\n{lineage}" if lineage else "")


def _write_weapons(book: Rulebook, style: Style) -> str:
    return ", ".join(book.weapon_name(weapon) for weapon in style.weapons)


def _write_maneuvers(setter: Typesetter, book: Rulebook, style: Style) -> tuple[TextRun, ...]:
    names_by_rank: dict[int, list[str]] = {}
    for maneuver in book.in_learning_order(style.maneuvers):
        names_by_rank.setdefault(maneuver.rank, []).append(maneuver.title)
    if not names_by_rank:
        return (setter.run("–"),)
    runs = []
    for rank, names in names_by_rank.items():
        runs.append(setter.run(f"{rank}\N{NBSP}", "bold"))
        runs.append(setter.run(", ".join(names) + "  "))
    return tuple(runs)
