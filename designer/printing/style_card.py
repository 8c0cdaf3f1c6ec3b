"""The style card: numbers, weapons, the ladder, the natural 20, and each maneuver's rules."""

from designer.printing.emblems import style_colour, style_emblem
from designer.printing.entries import maneuver_entry, natural_20
from designer.printing.face import Face, Strip
from designer.printing.flow import together
from designer.printing.frame import Frame
from designer.printing.marks import Disc, Mark, Rule
from designer.printing.stock import Stock
from designer.printing.text import Run, break_lines
from designer.printing.typesetter import Typesetter, centred, decorated
from designer.printing.units import SMALLEST_TYPE
from designer.rules import Numbers, Rulebook, Style, check_style, style_numbers
from designer.rules.describe import style_figures
from designer.rules.ladder import ladder

_NOT_YET = "–"


def style_card(book: Rulebook, style: Style, stock: Stock, *, draft: bool = False) -> list[Face]:
    """A `draft` is not marked for its errors until the DM has allowed them."""
    frame = style_frame(book, style, stock)
    numbers, figures = style_numbers(book, style), style_figures(book, style)
    row = numbers_row(frame, numbers)
    breaks = "" if draft and not style.allow_rule_breaks else rule_breaks(book, style)
    taught = book.in_learning_order(style.maneuvers)

    def content(setter: Typesetter) -> list[Strip]:
        strips = [row, *style_facts(setter, book, style, row)]
        strips += setter.fact("Breaks the rules.", breaks)
        if taught:
            strips += [*setter.section("Learning ladder"), *_ladder(setter, book, style)]
        strips += natural_20(setter, book)
        if taught:
            strips += setter.section("Maneuvers")
        for maneuver in taught:
            strips += maneuver_entry(setter, book, maneuver, figures)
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


def style_facts(setter: Typesetter, book: Rulebook, style: Style, row: Strip) -> list[Strip]:
    """The lines under the numbers. They spell out what was too long for its place in `row`."""
    numbers, strips = style_numbers(book, style), []
    if row.is_shortened:
        strips += setter.fact("Damage", str(numbers.damage or ""))
        strips += setter.fact("Body part", numbers.body_part or "")
    weapons = [weapon_text(book, weapon) for weapon in style.weapons]
    if numbers.damage and numbers.damage.by_weapon:
        weapons.append(f"unarmed {numbers.damage.unarmed}")
    strips += setter.fact("Weapons", ", ".join(weapons) or "None")
    return strips + setter.fact("Master", style.master) + setter.fact("Origin", style.origin)


def weapon_text(book: Rulebook, weapon_id: str) -> str:
    weapon = book.weapons.get(weapon_id)
    return f"{weapon.name} {weapon.damage}/{weapon.damage_large}" if weapon else weapon_id


def rule_breaks(book: Rulebook, style: Style) -> str:
    problems = check_style(book, style, with_fixes=False)
    return " ".join(problem.message for problem in problems if problem.is_error)


def _ladder(setter: Typesetter, book: Rulebook, style: Style) -> list[Strip]:
    ink, size, rungs = setter.ink, setter.size, ladder(book, style)
    radius, space = size * 0.6, setter.leading * 0.14
    x, y = setter.left + radius, setter.baseline - size * 0.33
    strips: list[Strip] = []
    for rung in rungs:
        names = "  ·  ".join(maneuver.name for maneuver in rung.maneuvers)
        cell = setter.aside("nothing at this rank") if rung.is_gap else setter.run(names)
        lines = setter.paragraph(cell, indent=radius * 2 + size * 0.5)
        marks: list[Mark] = []
        if rung is not rungs[-1]:
            marks.append(Rule(x, y, x, y + len(lines) * setter.leading + space, ink.rule, 12))
        hollow = rung.is_gap or setter.stock.ink_saver
        edge = ink.rule if rung.is_gap else ink.accent
        marks.append(Disc(x, y, radius, ink.paper if hollow else ink.accent, edge, 5))
        digit = Run(str(rung.rank), ink.text if hollow else ink.paper, "bold")
        marks += centred(
            break_lines((digit,), max(SMALLEST_TYPE, round(size * 0.85)), size * 3), x, y
        )
        strips += together(decorated(lines, *marks), space)
    return together(strips, space)
