"""The style card: numbers, weapons, the ladder, the natural 20, and each maneuver's rules."""

from functools import lru_cache

from designer.printing.emblems import style_colour, style_emblem
from designer.printing.entries import typeset_maneuver, typeset_natural_20
from designer.printing.face import Face, Strip
from designer.printing.flow import keep_together
from designer.printing.frame import Frame, Stat
from designer.printing.marks import Disc, Mark, Rule
from designer.printing.stock import Stock
from designer.printing.text import TextRun, break_lines
from designer.printing.typesetter import Typesetter, centre_lines, decorate
from designer.printing.units import SMALLEST_TYPE
from designer.rules import Numbers, Rulebook, Style, check_style, style_numbers
from designer.rules.characters.house_marks import house_marks
from designer.rules.combat.fighter import style_figures
from designer.rules.names import write_name
from designer.rules.styles.ladder import Rung, build_ladder
from designer.rules.styles.weapon_damage import weapon_as_taught
from designer.rules.terms import Total

_NOT_YET = "–"
_RUNG_SPACE = 0.14


def lay_out_style_card(
    book: Rulebook, style: Style, stock: Stock, *, draft: bool = False
) -> list[Face]:
    """Lay out the card. A `draft` is not marked for its errors until the DM has allowed them."""
    frame = make_style_frame(book, style, stock)
    numbers_row = make_numbers_row(frame, style_numbers(book, style))
    facts = list_facts(book, style, numbers_row, draft=draft)
    rungs = build_ladder(book, style)
    dice = style_figures(book, style)
    maneuvers = book.in_learning_order(style.maneuvers)

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = [numbers_row]
        for label, text in facts.items():
            strips += setter.fact(label, text)
        if maneuvers:
            strips += setter.section("Learning ladder")
            strips += _typeset_ladder(setter, rungs)
        strips += typeset_natural_20(setter, book)
        if maneuvers:
            strips += setter.section("Maneuvers")
        for maneuver in maneuvers:
            strips += typeset_maneuver(setter, book, maneuver, dice)
        if style.secret_notes.strip():
            strips += setter.section("Secret notes")
            strips += setter.prose(style.secret_notes)
        return strips

    return frame.flow(typeset)


def style_subtitle(book: Rulebook, style: Style) -> str:
    return book.lineage(style) or "Martial arts style"


def make_style_frame(book: Rulebook, style: Style, stock: Stock) -> Frame:
    return Frame(
        stock,
        colour=style_colour(book, style),
        emblem=style_emblem(book, style),
        title=style.title,
        subtitle=style_subtitle(book, style),
    )


def make_numbers_row(frame: Frame, numbers: Numbers) -> Strip:
    return frame.make_stat_row(
        [
            Stat("AC", write_total(numbers.armor_class), share=0.72),
            Stat("Attacks", write_total(numbers.attacks), share=0.95),
            Stat("Damage", str(numbers.damage or _NOT_YET), share=1.15),
            Stat("Body part", numbers.body_part or _NOT_YET, share=1.25),
        ]
    )


def write_total(total: Total | None) -> str:
    """Return the number, or a dash if the style doesn't have it yet."""
    return str(total.value) if total else _NOT_YET


def list_facts(
    book: Rulebook, style: Style, numbers_row: Strip, *, draft: bool = False
) -> dict[str, str]:
    """Return the lines under the numbers, by label. They spell out what the row had to shorten."""
    numbers = style_numbers(book, style)
    facts = {}
    if numbers_row.is_shortened:
        facts["Damage"] = str(numbers.damage or "")
        facts["Body part"] = numbers.body_part or ""
    weapons = [describe_weapon(book, style, weapon) for weapon in style.weapons]
    if numbers.damage and numbers.damage.by_weapon:
        weapons.append(f"unarmed {numbers.damage.unarmed}")
    facts["Weapons"] = ", ".join(weapons) or "None"
    facts["Master"] = write_name(style.master)
    facts["Origin"] = style.origin
    facts["House rules"] = ", ".join(house_marks(book, style))
    secrets = [maneuver for maneuver in style.maneuvers if maneuver in style.secrets]
    facts["Secret"] = ", ".join(book.maneuver_name(maneuver) for maneuver in secrets)
    if style.allow_rule_breaks or not draft:
        problems = check_style(book, style, with_fixes=False)
        errors = [problem.message for problem in problems if problem.is_error]
        facts["Breaks the rules."] = " ".join(errors)
    return facts


def describe_weapon(book: Rulebook, style: Style, weapon_id: str) -> str:
    weapon = book.weapons.get(weapon_id)
    if weapon is None:
        return weapon_id
    if not weapon.does_damage:
        return weapon.title
    return f"{weapon.title} {weapon_as_taught(book, style, weapon).damage_text}"


def _typeset_ladder(setter: Typesetter, rungs: list[Rung]) -> list[Strip]:
    strips: list[Strip] = []
    for rung in rungs:
        names = "  ·  ".join(maneuver.title for maneuver in rung.maneuvers)
        strips += _typeset_rung(setter, rung.rank, names, is_last=rung is rungs[-1])
    return keep_together(strips, setter.leading * _RUNG_SPACE)


@lru_cache(maxsize=512)
def _typeset_rung(setter: Typesetter, rank: int, names: str, *, is_last: bool) -> tuple[Strip, ...]:
    """Return the names after a numbered disc, which a line joins to the next rung's."""
    ink = setter.ink
    size = setter.size
    radius = size * 0.6
    space = setter.leading * _RUNG_SPACE
    x = setter.left + radius
    y = setter.middle
    text = names or setter.aside("nothing at this rank")
    lines = setter.paragraph(text, indent=radius * 2 + size * 0.5)

    marks: list[Mark] = []
    if not is_last:
        next_y = y + len(lines) * setter.leading + space
        marks.append(Rule(x, y, x, next_y, ink.rule, weight=12))
    is_hollow = not names or setter.stock.ink_saver
    fill = ink.paper if is_hollow else ink.accent
    rim = ink.accent if names else ink.rule
    marks.append(Disc(x, y, radius, fill=fill, stroke=rim, weight=5))
    digit = TextRun(str(rank), ink.text if is_hollow else ink.paper, "bold")
    digit_size = max(SMALLEST_TYPE, round(size * 0.85))
    marks += centre_lines(break_lines((digit,), digit_size, size * 3), x, y)
    return tuple(keep_together(decorate(lines, *marks), space))
