"""Pages to look things up in: the DM's screen, the design tables, the roster and stat blocks."""

from collections.abc import Sequence

from designer.printing.entries import write_brief_cost, write_brief_rules
from designer.printing.fighter_parts import character_look
from designer.printing.layout.emblems import PLAIN_COLOUR, PLAIN_EMBLEM, method_colour, style_colour
from designer.printing.layout.face import Face, Strip, keep_together
from designer.printing.layout.frame import Frame
from designer.printing.layout.piece import Back
from designer.printing.layout.stock import POINT, SMALLEST_TYPE, Stock
from designer.printing.layout.text import TextRun
from designer.printing.layout.typesetter import Column, TableCell, Typesetter
from designer.printing.style_card import write_total
from designer.rules import Rulebook, Style, is_legal, style_numbers
from designer.rules.book.entries import Method
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.style import BY_WEAPON
from designer.rules.characters.character import Character
from designer.rules.characters.house_entries import house_marks, list_house_changes
from designer.rules.combat.action import BlowDice
from designer.rules.fighters.foe import Foe
from designer.rules.fights.record import Participant
from designer.rules.text.brief import describe_briefly
from designer.rules.text.stat_block import make_stat_block
from designer.rules.text.table_rules import list_situations, list_stunning
from designer.rules.words import count_noun

SCREEN = Back(PLAIN_COLOUR, "d20", "Martial Arts Reference", "For the DM")
TABLES = Back(PLAIN_COLOUR, PLAIN_EMBLEM, "Designing a Style", "Martial arts")
ROSTER = Back(PLAIN_COLOUR, PLAIN_EMBLEM, "Roster of Styles", "Martial arts")
STAT_BLOCKS = Back(PLAIN_COLOUR, "combat", "Stat Blocks", "For the DM")
# With more, as house rules may have, the columns would be narrower than the names.
_MOST_RANK_COLUMNS = 7
_RANK_TABLE_EMS = 62
_NAME_AND_RULES = (Column("", 1), Column("", 3.9))
_FOOTNOTES = {"*": "Breaks the rules", "†": "House rules"}
_ROSTER_COLUMNS = (
    Column("Style", 3.3),
    Column("AC", 0.7, is_centred=True),
    Column("Attacks", 1.15, is_centred=True),
    Column("Damage", 1.4, is_centred=True),
    Column("Body part", 1.8),
    Column("Weapons", 2),
    Column("Maneuvers, by rank", 6),
)


def lay_out_screen(book: Rulebook, stock: Stock) -> list[Face]:
    foot = book.vocabulary.brief_saves
    frame = Frame(stock, SCREEN.colour, SCREEN.emblem, SCREEN.title, "For the DM's screen", foot)
    topics = {
        "Natural 20": list_stunning(book),
        "Holds": book.vocabulary.holds,
        "Situations": list_situations(book),
    }
    # At the table a maneuver is looked up by its name.
    maneuvers = sorted(
        book.listed.maneuvers.values(), key=lambda maneuver: maneuver.title.casefold()
    )
    groups = {
        "Maneuvers that are used": [each for each in maneuvers if not each.is_constant],
        "Maneuvers that are always at work": [each for each in maneuvers if each.is_constant],
    }

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = []
        for heading, rules in topics.items():
            strips += setter.section(heading)
            for label, text in rules.items():
                strips += _typeset_row(setter, setter.lead_in(label), (setter.run(text),))
        for heading, group in groups.items():
            strips += setter.section(heading) if group else []
            for maneuver in group:
                strips += _typeset_effect(setter, book, maneuver)
        return strips

    return frame.flow(typeset)


def _typeset_effect(setter: Typesetter, book: Rulebook, maneuver: Maneuver) -> list[Strip]:
    text = describe_briefly(book, maneuver, BlowDice())
    accent = setter.stock.ink(method_colour(book, maneuver.method)).accent
    rules = write_brief_rules(setter, text)
    if not maneuver.is_constant:
        rules = (write_brief_cost(setter, text), *rules)
    return _typeset_row(setter, TextRun(f"{maneuver.title} ", accent, "bold"), rules)


def _typeset_row(setter: Typesetter, name: TextRun, rules: tuple[TextRun, ...]) -> list[Strip]:
    """A page has the names in a column of their own, for the eye to run down."""
    if setter.stock.is_page:
        return setter.row(_NAME_AND_RULES, [name, rules])
    return keep_together(setter.paragraph((name, *rules)), setter.leading * 0.25)


def lay_out_design_tables(book: Rulebook, stock: Stock) -> list[Face]:
    frame = Frame(stock, TABLES.colour, TABLES.emblem, TABLES.title, TABLES.subtitle)
    house_rules = "; ".join(list_house_changes(book))
    key = ", ".join(
        f"{_initials_of(book, form.id)} {form.title.lower()}" for form in book.listed.forms.values()
    )

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = setter.section("Forms and methods (Table 69)")
        strips += _typeset_table_69(setter, book)
        for label, text in book.vocabulary.creation.items():
            strips += setter.fact(f"{label}.", text, space=0.25)
        strips += setter.fact("House rules, which come first:", house_rules, space=0.25)

        strips += setter.section("Maneuvers by rank")
        if stock.is_page and book.top_rank <= _MOST_RANK_COLUMNS:
            strips += _typeset_rank_table(setter, book)
        else:
            strips += _typeset_rank_lines(setter, book)
        strips += setter.paragraph(setter.aside(f"{key}. Italics are constant."), space=0.25)
        return strips

    return frame.flow(typeset)


def _typeset_table_69(setter: Typesetter, book: Rulebook) -> list[Strip]:
    is_page = setter.stock.is_page
    columns = [
        Column("Form or method" if is_page else "Choice", 2.5),
        Column("AC modifier" if is_page else "AC", 1.4 if is_page else 1, is_centred=True),
        Column("Attacks" if is_page else "Att.", 1.15, is_centred=True),
        Column("Damage" if is_page else "Dmg", 2, is_centred=True),
        Column("Body part", 3),
    ]
    by_weapon = BY_WEAPON if is_page else "weapon"
    rows: list[list[TableCell]] = []
    for form in book.listed.forms.values():
        name = setter.run(form.title, "bold")
        rows.append([name, str(form.armor), str(form.attacks), str(form.damage), "–"])
    for method in book.principal_methods:
        name = _write_method(setter, method)
        damage = by_weapon if method.damage is None else str(method.damage)
        rows.append([name, str(method.armor), str(method.attacks), damage, method.body_part])
    return setter.table(columns, rows)


def _typeset_rank_table(setter: Typesetter, book: Rulebook) -> list[Strip]:
    """Return a table with a row for each method and a column for each rank."""
    ranks = range(1, book.top_rank + 1)
    columns = [Column("Method", 0.8)]
    columns += [Column(f"Rank {rank}", 1) for rank in ranks]
    rows = []
    for method in book.listed.methods.values():
        by_rank = _write_maneuvers_by_rank(setter, book, method)
        row: list[TableCell] = [_write_method(setter, method)]
        for rank in ranks:
            row.append(tuple(by_rank[rank]) if rank in by_rank else "")
        rows.append(row)
    # In larger type, a long name would be broken to fit its column.
    size = min(round(setter.size * 0.9), round(setter.stock.measure / _RANK_TABLE_EMS))
    smaller = Typesetter(setter.stock, setter.ink, max(size, SMALLEST_TYPE))
    return smaller.table(columns, rows)


def _typeset_rank_lines(setter: Typesetter, book: Rulebook) -> list[Strip]:
    """Return a paragraph for each method, where there is no room for the table."""
    strips = []
    for method in book.listed.methods.values():
        by_rank = _write_maneuvers_by_rank(setter, book, method)
        runs = [_write_method(setter, method), setter.run("  ")]
        for rank in sorted(by_rank):
            runs.append(setter.run(f"{rank}\N{NBSP}", "bold"))
            runs += by_rank[rank]
        strips += setter.paragraph(tuple(runs), space=0.3)
    return strips


def _write_method(setter: Typesetter, method: Method) -> TextRun:
    return TextRun(method.title, setter.stock.ink(method.colour).accent, "bold")


def _write_maneuvers_by_rank(
    setter: Typesetter, book: Rulebook, method: Method
) -> dict[int, list[TextRun]]:
    by_rank: dict[int, list[TextRun]] = {}
    for maneuver in book.in_learning_order(book.listed.maneuvers):
        if maneuver.method == method.id:
            by_rank.setdefault(maneuver.rank, []).extend(_write_maneuver(setter, book, maneuver))
    return by_rank


def _write_maneuver(setter: Typesetter, book: Rulebook, maneuver: Maneuver) -> list[TextRun]:
    name = setter.run(f"{maneuver.title}\N{NBSP}", "italic" if maneuver.is_constant else "body")
    # The joiner keeps "H/S" on one line.
    initials = _initials_of(book, maneuver.form).replace("/", "/\N{WORD JOINER}")
    return [name, TextRun(f"{initials}  ", setter.ink.muted, "bold")]


def _initials_of(book: Rulebook, form: str) -> str:
    name = book.forms[form].title if form in book.forms else form
    return "/".join(part[:1] for part in name.split("/"))


def lay_out_roster(book: Rulebook, styles: Sequence[Style], stock: Stock) -> list[Face]:
    """Lay out many styles as one table, in the manner of Table 68."""
    marks = [_mark_style(book, style) for style in styles]
    used = "".join(marks)
    foot = "  ".join(f"{mark} {note}" for mark, note in _FOOTNOTES.items() if mark in used)
    subtitle = count_noun(len(styles), "style")
    frame = Frame(stock, ROSTER.colour, ROSTER.emblem, ROSTER.title, subtitle, foot)

    def typeset_table(setter: Typesetter) -> list[Strip]:
        rows = []
        for style, mark in zip(styles, marks, strict=True):
            numbers = style_numbers(book, style)
            row: list[TableCell] = [
                _write_style_name(setter, book, style, mark),
                write_total(numbers.armor_class),
                write_total(numbers.attacks),
                "–" if numbers.damage is None else str(numbers.damage),
                "–" if numbers.body_part is None else numbers.body_part,
                _write_weapons(book, style) or "–",
                _write_taught(setter, book, style),
            ]
            rows.append(row)
        return [Strip(setter.leading), *setter.table(_ROSTER_COLUMNS, rows)]

    def typeset_paragraphs(setter: Typesetter) -> list[Strip]:
        """Return a few lines for each style, for a card too narrow for the table."""
        strips = []
        for style, mark in zip(styles, marks, strict=True):
            facts = (style_numbers(book, style).summary, _write_weapons(book, style))
            summary = ". ".join(fact for fact in facts if fact)
            entry = setter.paragraph(_write_style_name(setter, book, style, mark))
            entry += setter.paragraph(setter.run(summary, "bold"))
            entry += setter.paragraph(_write_taught(setter, book, style))
            strips += keep_together(entry, setter.leading * 0.55)
        return strips

    return frame.flow(typeset_table if stock.is_page else typeset_paragraphs, largest=10 * POINT)


def _mark_style(book: Rulebook, style: Style) -> str:
    """Return the marks of the footnotes that apply to it."""
    marks = "" if is_legal(book, style) else "*"
    return f"{marks}†" if house_marks(book, style) else marks


def _write_style_name(setter: Typesetter, book: Rulebook, style: Style, mark: str) -> TableCell:
    name = TextRun(style.title + mark, setter.stock.ink(style_colour(book, style)).accent, "bold")
    lineage = book.lineage(style)
    return name, setter.aside(f"\n{lineage}" if lineage else "")


def _write_weapons(book: Rulebook, style: Style) -> str:
    return ", ".join(book.weapon_name(weapon) for weapon in style.weapons)


def _write_taught(setter: Typesetter, book: Rulebook, style: Style) -> tuple[TextRun, ...]:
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


def lay_out_stat_blocks(
    book: Rulebook,
    fighters: Sequence[tuple[Character | Foe, Participant | None]],
    rules: str,
    stock: Stock,
) -> list[Face]:
    subtitle = count_noun(len(fighters), "fighter")
    frame = Frame(stock, STAT_BLOCKS.colour, STAT_BLOCKS.emblem, STAT_BLOCKS.title, subtitle)
    blocks = [
        (make_stat_block(book, who, rules, participant), character_look(book, who))
        for who, participant in fighters
    ]

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = []
        for block, (colour, _) in blocks:
            name = TextRun(block.name, stock.ink(colour).accent, "bold")
            rank = setter.aside(f" ({block.rank}): ")
            entry = setter.paragraph((name, rank, setter.run(block.numbers, "bold")))
            strips += keep_together(entry + setter.details(block.details), setter.leading * 0.7)
        return strips

    return frame.flow(typeset, largest=10 * POINT)
