"""The style card, and the player's handout, which adds the story and boxes to tick."""

from dataclasses import replace
from functools import partial

from designer.printing.entries import (
    ICON_ROOM,
    MANEUVERS_HEADING,
    draw_tick_box,
    list_brief_entries,
    typeset_brief_rules,
    typeset_maneuver,
    typeset_natural_20,
    typeset_reminders,
)
from designer.printing.layout.emblems import style_colour, style_emblem
from designer.printing.layout.face import Face, Strip
from designer.printing.layout.frame import Frame, Stat
from designer.printing.layout.stock import Stock
from designer.printing.layout.typesetter import Typesetter, decorate
from designer.rules import Rulebook, Style, style_numbers
from designer.rules.characters.house_entries import house_marks
from designer.rules.names import write_name
from designer.rules.styles.check import list_errors
from designer.rules.styles.numbers import free_weapons, weapon_as_taught
from designer.rules.terms import Total
from designer.rules.text.describe import style_figures
from designer.rules.text.table_rules import tell_reminders

_NOT_YET = "–"
_HOUSE_RULES = "House rules"


def lay_out_style_card(
    book: Rulebook, style: Style, stock: Stock, *, draft: bool = False
) -> list[Face]:
    """Lay out the card. A `draft` is not marked for its errors until the DM has allowed them."""
    is_brief = not (stock.is_page or stock.full_wording)
    entries = list_brief_entries(book, style) if is_brief else []
    frame, numbers_row, facts = make_style_head(book, style, stock, draft=draft)
    if is_brief:
        frame = replace(frame, foot=book.vocabulary.brief_saves)
    crowded_facts = dict(facts)
    if facts[_HOUSE_RULES]:
        crowded_facts[_HOUSE_RULES] = f"{len(house_marks(book, style))} in use"

    reminders = tell_reminders(book, book.in_learning_order(style.maneuvers))
    if style.weapons:
        reminders += " A weapon's second damage is for large foes."

    def typeset(
        setter: Typesetter, *, is_crowded: bool = False, is_bare: bool = False
    ) -> list[Strip]:
        """A crowded card has no reminders and only counts its house rules. A bare one no discs."""
        strips = [numbers_row, *setter.facts(crowded_facts if is_crowded else facts)]
        if is_brief:
            shown = [entry._replace(is_bare=is_bare) for entry in entries]
            strips += typeset_brief_rules(setter, book, shown)
        else:
            strips += typeset_natural_20(setter, book)
            strips += setter.under(MANEUVERS_HEADING, _typeset_maneuvers(setter, book, style))
        if style.maneuvers and not is_crowded:
            strips += typeset_reminders(setter, reminders)
        strips += setter.notes("Secret notes", style.secret_notes)
        return strips

    if not is_brief:
        return frame.flow(typeset)
    crowded = partial(typeset, is_crowded=True)
    return frame.fit_one_card(
        [typeset, crowded, partial(crowded, is_bare=True)], frame.list_setters()
    )


def style_subtitle(book: Rulebook, style: Style) -> str:
    return book.lineage(style) or "Martial arts style"


def write_total(total: Total | None) -> str:
    """Return the number, or a dash if the style doesn't have it yet."""
    return str(total.value) if total else _NOT_YET


def make_style_head(
    book: Rulebook, style: Style, stock: Stock, *, draft: bool = False
) -> tuple[Frame, Strip, dict[str, str]]:
    """Return the frame, the row of numbers, and the lines under that by their labels.

    The lines spell out what the row had to shorten.
    """
    subtitle = style_subtitle(book, style)
    colour = style_colour(book, style)
    frame = Frame(stock, colour, style_emblem(book, style), style.title, subtitle)
    numbers = style_numbers(book, style)
    numbers_row = frame.make_stat_row(
        [
            Stat("AC", write_total(numbers.armor_class), share=0.72),
            Stat("Attacks", write_total(numbers.attacks), share=0.95),
            Stat("Damage", str(numbers.damage or _NOT_YET), share=1.15),
            Stat("Body part", numbers.body_part or _NOT_YET, share=1.25),
        ]
    )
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
    facts[_HOUSE_RULES] = ", ".join(house_marks(book, style))
    secrets = [maneuver for maneuver in style.maneuvers if maneuver in style.secrets]
    facts["Secret"] = ", ".join(book.maneuver_name(maneuver) for maneuver in secrets)
    if style.allow_rule_breaks or not draft:
        errors = [problem.message for problem in list_errors(book, style)]
        facts["Breaks the rules."] = " ".join(errors)
    return frame, numbers_row, facts


def describe_weapon(book: Rulebook, style: Style, weapon_id: str) -> str:
    weapon = book.weapons.get(weapon_id)
    if weapon is None:
        return weapon_id
    if not weapon.does_damage:
        return weapon.title
    return f"{weapon.title} {weapon_as_taught(book, style, weapon).damage_text}"


def _typeset_maneuvers(
    setter: Typesetter, book: Rulebook, style: Style, *, with_tick_box: bool = False
) -> list[Strip]:
    dice = style_figures(book, style)
    strips: list[Strip] = []
    for maneuver in book.in_learning_order(style.maneuvers):
        strips += typeset_maneuver(setter, book, maneuver, dice, with_tick_box=with_tick_box)
    return strips


def lay_out_handout(book: Rulebook, style: Style, stock: Stock) -> list[Face]:
    frame, numbers_row, facts = make_style_head(book, style, stock)
    basics = _list_basics(book, style)

    def typeset(setter: Typesetter) -> list[Strip]:
        strips = [numbers_row, *setter.facts(facts)]
        strips += typeset_natural_20(setter, book)
        strips += setter.section("What the school teaches")
        strips += setter.paragraph(setter.aside(book.vocabulary.learning))
        for basic in basics:
            name = setter.run(basic, "bold")
            lines = setter.paragraph(name, space=0.38, indent=setter.size * ICON_ROOM)
            strips += decorate(lines, draw_tick_box(setter))
        strips += _typeset_maneuvers(setter, book, style, with_tick_box=True)
        strips += setter.notes("Notes", style.notes)
        return strips

    return frame.flow(typeset)


def _list_basics(book: Rulebook, style: Style) -> list[str]:
    """Return the style with any weapon that comes free with it, and then each other weapon."""
    weapons = [describe_weapon(book, style, weapon) for weapon in style.weapons]
    free_count = len(free_weapons(book, style))
    style_itself = ", with ".join(["The style itself", *weapons[:free_count]])
    return [style_itself, *weapons[free_count:]]
