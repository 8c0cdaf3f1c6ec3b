"""One card with all that the DM needs to run a character or a monster in a bout."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from designer.printing.entries import typeset_reminders, write_brief_entry
from designer.printing.fighter_parts import (
    make_frame_with_styles,
    make_hit_points_panel,
    typeset_attacks,
    typeset_uses,
)
from designer.printing.layout.face import (
    THIN_LINE,
    Box,
    Drawing,
    Face,
    Rule,
    Strip,
    height_of,
    keep_together,
)
from designer.printing.layout.frame import Frame
from designer.printing.layout.stock import BLEED, Ink, Stock
from designer.printing.layout.text import TextRun
from designer.printing.layout.typesetter import Typesetter, as_label, centre_text
from designer.rules import Character, Foe, Rulebook
from designer.rules.advice.duels.telling import tell_usual_tactics
from designer.rules.combat.effects import joins_basic_attacks
from designer.rules.text.abilities import KnownManeuver
from designer.rules.text.sheet import Sheet, make_sheet, name_armor
from designer.rules.text.table_rules import tell_natural_20, tell_reminders
from designer.rules.words import write_number

# Cards that lie side by side should differ little in their type.
_LARGEST_TYPE_ON_POKER = 77
_ANY_STYLE = "In any style"
_SAVES = {
    "paralyzation": "Paral.",
    "petrification": "Petrif.",
    "rods": "Rods",
    "breath": "Breath",
    "spells": "Spells",
}


class _Ability(NamedTuple):
    """A maneuver or a ki power, typeset."""

    name: str
    strips: list[Strip]
    # The style whose dice it has, for a fighter with several.
    heading: str = ""


def lay_out_fighter_card(
    book: Rulebook,
    who: Character | Foe,
    rules: str,
    stock: Stock,
    own_tactics: tuple[str, ...] | None = None,
) -> list[Face]:
    sheet = make_sheet(book, who, rules)
    is_martial = sheet.is_martial or bool(sheet.groups)
    frame = make_frame_with_styles(book, who, stock, sheet)
    frame = replace(frame, foot=book.vocabulary.brief_saves if is_martial else "")
    hit_points = make_hit_points_panel(stock, frame.ink, sheet.hit_points.value)
    defences = _make_defences_row(stock, frame.ink, sheet)
    tactics = tell_usual_tactics(book, who, rules, own_tactics)

    def typeset_numbers(setter: Typesetter) -> list[Strip]:
        strips = [hit_points, defences, *typeset_attacks(setter, sheet)]
        return strips + setter.fact("Tactics", tactics, space=0.45)

    def typeset(
        setter: Typesetter, *, is_crowded: bool = False, runs_on: bool = False
    ) -> list[Strip]:
        """A crowded card has no reminders, and only names the class's features.

        One that `runs_on` can't even spare the lines that say what is overleaf.
        """
        strips = typeset_numbers(setter)
        abilities = _list_abilities(setter, sheet)
        if runs_on:
            strips += _join(setter, abilities)
        else:
            strips = _fill_front(frame, setter, strips, abilities)
        if sheet.is_martial:
            natural_20 = tell_natural_20(book, is_brief=True)
            strips += keep_together(setter.fact("Natural 20", natural_20), setter.leading * 0.45)
        strips += setter.under("Also", _typeset_others(frame, setter, sheet, is_crowded=is_crowded))
        if sheet.is_martial and not is_crowded:
            known = [each.maneuver for group in sheet.groups for each in group.maneuvers]
            strips += typeset_reminders(setter, tell_reminders(book, known))
        return strips

    # The largest type in which all that the fighter can do is on the front, or else the smallest.
    for size in stock.body_sizes:
        if size <= stock.size(_LARGEST_TYPE_ON_POKER):
            setter = Typesetter(stock, frame.ink, size)
            front = typeset_numbers(setter) + _join(setter, _list_abilities(setter, sheet))
            if _fits_front(frame, setter, front):
                break
    crowded = partial(typeset, is_crowded=True)
    return frame.fit_one_card([typeset, crowded, partial(crowded, runs_on=True)], largest=size)


def _fits_front(frame: Frame, setter: Typesetter, strips: list[Strip]) -> bool:
    return frame.band.height + height_of(frame.spell_out_title(setter) + strips) <= frame.bottom


def _make_defences_row(stock: Stock, ink: Ink, sheet: Sheet) -> Strip:
    """Return AC and movement in large type, and beside them the saves in smaller."""
    height = stock.size(205) + stock.label_size
    label_y = height - stock.size(28) - stock.label_size / 2
    marks: list[Drawing] = [Box(-BLEED, 0, stock.width + 2 * BLEED, height, ink.wash)]
    for y in (0, height):
        marks.append(Rule(-BLEED, y, stock.width + BLEED, y, ink.rule, THIN_LINE))

    def write(run: TextRun, size: int, x: float, y: float) -> None:
        marks.append(centre_text(run, size, x, y))

    # Movement that is not known is left for the DM's pencil.
    movement = f'{sheet.movement.value}"' if sheet.movement else ""
    large = {"AC": write_number(sheet.armor_class.value), "Move": movement}
    x = stock.pad * 0.6
    width = stock.measure * 0.19
    for label, value in large.items():
        write(TextRun(value, ink.text, "bold"), stock.size(150), x + width / 2, stock.size(96))
        write(as_label(label, ink.muted), stock.label_size, x + width / 2, label_y)
        x += width
        marks.append(Rule(x, height * 0.16, x, height * 0.84, ink.rule, THIN_LINE))

    width = (stock.width - stock.pad * 0.6 - x) / len(_SAVES)
    middle = x + width * len(_SAVES) / 2
    write(as_label("Saves", ink.muted), stock.label_size, middle, stock.size(48))
    for danger, label in _SAVES.items():
        save = TextRun(str(sheet.saves[danger].value), ink.text, "bold")
        write(save, stock.size(100), x + width / 2, stock.size(130))
        write(TextRun(label, ink.muted), stock.label_size, x + width / 2, label_y)
        x += width
    return Strip(height + stock.size(10), tuple(marks))


def _fill_front(
    frame: Frame, setter: Typesetter, numbers: list[Strip], abilities: list[_Ability]
) -> list[Strip]:
    """Return the numbers and the abilities. The front names each ability that it can't hold."""
    whole = numbers + _join(setter, abilities)
    if _fits_front(frame, setter, whole):
        return whole
    for count in reversed(range(len(abilities))):
        names = ", ".join(dict.fromkeys(each.name for each in abilities[count:]))
        front = numbers + _join(setter, abilities[:count])
        front += setter.paragraph((setter.aside("Overleaf: "), setter.run(names, "bold")), 0.25)
        if _fits_front(frame, setter, front):
            # No face has so much room left, and so this starts the next.
            turn_over = Strip(0, space=frame.stock.height)
            return [*front, turn_over, *_join(setter, abilities[count:])]
    return whole


def _list_abilities(setter: Typesetter, sheet: Sheet) -> list[_Ability]:
    """Return what it can do now: its actions, the style in use first, then ki and the constants."""
    in_use = sheet.style_in_use.title if sheet.style_in_use else ""
    actions = []
    constants = []
    for group in sorted(sheet.groups, key=lambda group: group.style != in_use):
        for known in filter(_is_ready, group.maneuvers):
            strips = _typeset_known(setter, known)
            if known.maneuver.is_constant:
                constants.append(_Ability(known.maneuver.title, strips, _ANY_STYLE))
            else:
                actions.append(_Ability(known.maneuver.title, strips, group.style or "Others"))
    ki = [
        _Ability(power.name, typeset_uses(setter, power.name, power.uses, power.text), _ANY_STYLE)
        for power in sheet.ki
    ]
    abilities = actions + ki + constants
    if len(sheet.styles) > 1:
        return abilities
    return [ability._replace(heading="") for ability in abilities]


def _is_ready(known: KnownManeuver) -> bool:
    """Iron Fist in a Hand style is no choice to make: the table of attacks has its die."""
    is_in_table = known.dice.hand_style and joins_basic_attacks(known.maneuver)
    return not (known.why_idle or is_in_table or known.maneuver.cost == "rest")


def _typeset_known(setter: Typesetter, known: KnownManeuver) -> list[Strip]:
    name = known.maneuver.title
    text = known.brief
    if known.uses and not known.why_idle:
        return typeset_uses(setter, name, known.uses, f"({text.cost.lower()}) {text.rules}")
    runs = (*write_brief_entry(setter, name, text), setter.run(known.why_idle, "bold"))
    return keep_together(setter.paragraph(runs), setter.leading * 0.2)


def _join(setter: Typesetter, abilities: list[_Ability]) -> list[Strip]:
    strips = []
    for heading, alike in groupby(abilities, key=lambda ability: ability.heading):
        strips += setter.section(heading) if heading else []
        strips += [strip for ability in alike for strip in ability.strips]
    return strips


def _typeset_others(
    frame: Frame, setter: Typesetter, sheet: Sheet, *, is_crowded: bool
) -> list[Strip]:
    """Return the maneuvers that are no choice in a fight, and then the gear and the class."""
    idle = {
        known.maneuver.id: _typeset_known(setter, known)
        for group in sheet.groups
        for known in group.maneuvers
        if not _is_ready(known)
    }
    strips = [strip for entry in idle.values() for strip in entry]
    unnamed = [each.title for each in sheet.styles if each.title not in frame.subtitle]
    strips += setter.fact("Style", ", ".join(unnamed))
    strips += setter.fact("Armor", name_armor(sheet.armor))
    if is_crowded:
        strips += setter.fact("Class", ", ".join(line.name for line in sheet.features))
    else:
        for line in sheet.features:
            strips += setter.fact(line.name, line.text)
    return strips + setter.prose(sheet.traits)
