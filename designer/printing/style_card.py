"""The style card: numbers, weapons, the ladder, the natural 20, and each maneuver's rules."""

from functools import lru_cache

from designer.printing.emblems import style_colour, style_emblem
from designer.printing.entries import maneuver_entry, natural_20
from designer.printing.face import Face, Strip
from designer.printing.flow import keep_together
from designer.printing.frame import Frame
from designer.printing.marks import Disc, Mark, Rule
from designer.printing.stock import Stock
from designer.printing.text import TextRun, break_lines
from designer.printing.typesetter import Typesetter, centre, decorate
from designer.printing.units import SMALLEST_TYPE
from designer.rules import Numbers, Rulebook, Style, check_style, style_numbers
from designer.rules.characters.house_marks import house_marks
from designer.rules.combat.fighter import style_figures
from designer.rules.styles.ladder import Rung, build_ladder

_NOT_YET = "–"
_RUNG_SPACE = 0.14


def style_card(book: Rulebook, style: Style, stock: Stock, *, draft: bool = False) -> list[Face]:
    """A `draft` is not marked for its errors until the DM has allowed them."""
    frame = style_frame(book, style, stock)
    numbers, figures = style_numbers(book, style), style_figures(book, style)
    row = numbers_row(frame, numbers)
    facts, rungs = style_facts(book, style, row, draft=draft), build_ladder(book, style)
    taught = book.in_learning_order(style.maneuvers)

    def content(setter: Typesetter) -> list[Strip]:
        strips = [row, *(strip for fact in facts for strip in setter.fact(*fact))]
        if taught:
            strips += [*setter.section("Learning ladder"), *_ladder(setter, rungs)]
        strips += natural_20(setter, book)
        if taught:
            strips += setter.section("Maneuvers")
        for maneuver in taught:
            strips += maneuver_entry(setter, book, maneuver, figures)
        if style.secret_notes.strip():
            strips += setter.section("Secret notes") + setter.prose(style.secret_notes)
        return strips

    return frame.flow(content)


def style_frame(book: Rulebook, style: Style, stock: Stock) -> Frame:
    subtitle = book.lineage(style) or "Martial arts style"
    return Frame(stock, style_colour(book, style), style_emblem(book, style), style.title, subtitle)


def numbers_row(frame: Frame, numbers: Numbers) -> Strip:
    armor_class, attacks = (
        str(total.value) if total else _NOT_YET for total in (numbers.armor_class, numbers.attacks)
    )
    return frame.figures(
        [
            ("AC", armor_class, 0.72),
            ("Attacks", attacks, 0.95),
            ("Damage", str(numbers.damage or _NOT_YET), 1.15),
            ("Body part", numbers.body_part or _NOT_YET, 1.25),
        ]
    )


def style_facts(
    book: Rulebook, style: Style, row: Strip, *, draft: bool = False
) -> list[tuple[str, str]]:
    """The labelled lines under the numbers. They spell out what was too long for `row`."""
    numbers, facts = style_numbers(book, style), []
    if row.is_shortened:
        facts += [("Damage", str(numbers.damage or "")), ("Body part", numbers.body_part or "")]
    weapons = [weapon_text(book, weapon) for weapon in style.weapons]
    if numbers.damage and numbers.damage.by_weapon:
        weapons.append(f"unarmed {numbers.damage.unarmed}")
    facts += [
        ("Weapons", ", ".join(weapons) or "None"),
        ("Master", style.master),
        ("Origin", style.origin),
        ("House rules", ", ".join(house_marks(book, style))),
        ("Secret", ", ".join(book.maneuver_name(m) for m in style.maneuvers if m in style.secrets)),
    ]
    if style.allow_rule_breaks or not draft:
        errors = (p.message for p in check_style(book, style, with_fixes=False) if p.is_error)
        facts.append(("Breaks the rules.", " ".join(errors)))
    return facts


def weapon_text(book: Rulebook, weapon_id: str) -> str:
    weapon = book.weapons.get(weapon_id)
    return f"{weapon.name} {weapon.damage}/{weapon.damage_large}" if weapon else weapon_id


def _ladder(setter: Typesetter, rungs: list[Rung]) -> list[Strip]:
    strips: list[Strip] = []
    for rung in rungs:
        names = "  ·  ".join(maneuver.name for maneuver in rung.maneuvers)
        strips += _rung(setter, rung.rank, names, is_top=rung is rungs[-1])
    return keep_together(strips, setter.leading * _RUNG_SPACE)


@lru_cache(maxsize=512)
def _rung(setter: Typesetter, rank: int, names: str, *, is_top: bool) -> tuple[Strip, ...]:
    ink, size = setter.ink, setter.size
    radius, space = size * 0.6, setter.leading * _RUNG_SPACE
    x, y = setter.left + radius, setter.baseline - size * 0.33
    cell = names or setter.aside("nothing at this rank")
    lines = setter.paragraph(cell, indent=radius * 2 + size * 0.5)
    marks: list[Mark] = []
    if not is_top:
        marks.append(Rule(x, y, x, y + len(lines) * setter.leading + space, ink.rule, 12))
    hollow = not names or setter.stock.ink_saver
    marks.append(
        Disc(
            x, y, radius, ink.paper if hollow else ink.accent, ink.accent if names else ink.rule, 5
        )
    )
    digit = TextRun(str(rank), ink.text if hollow else ink.paper, "bold")
    marks += centre(break_lines((digit,), max(SMALLEST_TYPE, round(size * 0.85)), size * 3), x, y)
    return tuple(keep_together(decorate(lines, *marks), space))
