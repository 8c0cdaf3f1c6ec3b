"""Many styles as one table, in the manner of Table 68."""

from collections.abc import Sequence

from designer.printing.emblems import PLAIN_COLOUR, PLAIN_EMBLEM, style_colour
from designer.printing.face import Face, Strip
from designer.printing.flow import keep_together
from designer.printing.frame import Frame
from designer.printing.stock import Stock
from designer.printing.text import TextRun
from designer.printing.typesetter import Cell, Column, Typesetter
from designer.rules import Rulebook, Style, is_legal, style_numbers
from designer.rules.characters.house_marks import house_marks
from designer.rules.words import count_noun

TITLE = "Roster of Styles"
_COLUMNS = (
    Column("Style", 3.3),
    Column("AC", 0.7, centre=True),
    Column("Attacks", 1.15, centre=True),
    Column("Damage", 1.4, centre=True),
    Column("Body part", 1.8),
    Column("Weapons", 2),
    Column("Maneuvers, by rank", 6),
)


def roster(book: Rulebook, styles: Sequence[Style], stock: Stock) -> list[Face]:
    broken = [not is_legal(book, style) for style in styles]
    is_house = any(house_marks(book, style) for style in styles)
    foot = ("* Breaks the rules  " * any(broken) + "† House rules" * is_house).strip()
    frame = Frame(stock, PLAIN_COLOUR, PLAIN_EMBLEM, TITLE, count_noun(len(styles), "style"), foot)

    def name(setter: Typesetter, style: Style, is_broken: bool) -> tuple[TextRun, ...]:
        accent, lineage = stock.ink(style_colour(book, style)).accent, book.lineage(style)
        title = TextRun(
            style.title + "*" * is_broken + "†" * bool(house_marks(book, style)), accent, "bold"
        )
        return title, setter.aside(f"\n{lineage}" if lineage else "")

    def table(setter: Typesetter) -> list[Strip]:
        rows: list[list[Cell]] = []
        for style, is_broken in zip(styles, broken, strict=True):
            numbers = style_numbers(book, style)
            totals = (total and total.value for total in (numbers.armor_class, numbers.attacks))
            shown = (*totals, numbers.damage, numbers.body_part, _weapons(book, style) or None)
            cells = ("–" if each is None else str(each) for each in shown)
            rows.append([name(setter, style, is_broken), *cells, _maneuvers(setter, book, style)])
        return [Strip(setter.leading), *setter.table(_COLUMNS, rows)]

    def entries(setter: Typesetter) -> list[Strip]:
        strips = []
        for style, is_broken in zip(styles, broken, strict=True):
            facts = (style_numbers(book, style).summary, _weapons(book, style))
            entry = setter.paragraph(name(setter, style, is_broken))
            entry += setter.paragraph(setter.run(". ".join(filter(None, facts)), "bold"))
            entry += setter.paragraph(_maneuvers(setter, book, style))
            strips += keep_together(entry, setter.leading * 0.55)
        return strips

    return frame.flow(table if stock.is_page else entries, largest=100)


def _weapons(book: Rulebook, style: Style) -> str:
    return ", ".join(map(book.weapon_name, style.weapons))


def _maneuvers(setter: Typesetter, book: Rulebook, style: Style) -> tuple[TextRun, ...]:
    taught, runs = book.in_learning_order(style.maneuvers), []
    for rank in dict.fromkeys(maneuver.rank for maneuver in taught):
        names = ", ".join(maneuver.name for maneuver in taught if maneuver.rank == rank)
        runs += [setter.run(f"{rank}\N{NBSP}", "bold"), setter.run(f"{names}  ")]
    return tuple(runs) or (setter.run("–"),)
