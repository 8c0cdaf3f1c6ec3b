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
from designer.rules.fighters.attack_lines import AttackLine
from designer.rules.text.abilities import KnownManeuver, ManeuverGroup
from designer.rules.text.sheet import Sheet, make_sheet, name_armor
from designer.rules.text.table_rules import tell_natural_20, tell_reminders
from designer.rules.words import write_number

# Cards that lie side by side should differ little in their type.
_LARGEST_TYPE_ON_POKER = 77
_ANY_STYLE = "In any style"
# The claims of abilities to the front, the best first.
_IN_TACTICS, _ACTION, _CONSTANT = range(3)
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
    claim: int = _ACTION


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
    chief_attacks = sheet.attacks

    def typeset_numbers(setter: Typesetter) -> list[Strip]:
        strips = [hit_points, defences, *typeset_attacks(setter, sheet, chief_attacks)]
        return strips + setter.fact("Tactics", tactics, space=0.45)

    def typeset(
        setter: Typesetter, *, is_crowded: bool = False, runs_on: bool = False
    ) -> list[Strip]:
        """A crowded card has no reminders, and only names the class's features.

        One that `runs_on` can't even spare the lines that say what is overleaf.
        """
        strips = typeset_numbers(setter)
        abilities = _list_abilities(setter, sheet, tactics)
        count, front = _fill_front(frame, setter, strips, abilities)
        if runs_on or not front or count == len(abilities):
            strips += _join(setter, abilities)
        else:
            # No face has so much room left, and so this starts the next.
            turn_over = Strip(0, space=stock.height)
            strips = [*front, turn_over, *_join(setter, abilities[count:])]
        if other_attacks := [line for line in sheet.attacks if line not in chief_attacks]:
            strips += setter.under("Other attacks", typeset_attacks(setter, sheet, other_attacks))
        if sheet.is_martial:
            natural_20 = tell_natural_20(book, is_brief=True)
            strips += keep_together(setter.fact("Natural 20", natural_20), setter.leading * 0.45)
        strips += setter.under("Also", _typeset_others(frame, setter, sheet, is_crowded=is_crowded))
        if sheet.is_martial and not is_crowded:
            known = [each.maneuver for group in sheet.groups for each in group.maneuvers]
            strips += typeset_reminders(setter, tell_reminders(book, known))
        return strips

    def list_overleaf(setter: Typesetter) -> list[_Ability]:
        abilities = _list_abilities(setter, sheet, tactics)
        count, _ = _fill_front(frame, setter, typeset_numbers(setter), abilities)
        return abilities[count:]

    def count_actions_overleaf(setter: Typesetter) -> int:
        return sum(ability.claim != _CONSTANT for ability in list_overleaf(setter))

    setters = frame.list_setters(stock.size(_LARGEST_TYPE_ON_POKER))
    *_, smallest = (setter for setter in setters if not setter.is_tight)
    if sheet.attacks and _IN_TACTICS in [each.claim for each in list_overleaf(smallest)]:
        # A small card makes room for them by keeping only the attack that goes with the tactics.
        chief_attacks = [max(sheet.attacks, key=partial(_match_tactics, tactics))]
    # The largest type that has all on the front. Tight lines are only for the sake of actions.
    while setters[0] != smallest and list_overleaf(setters[0]):
        del setters[0]
    if count_actions_overleaf(setters[0]):
        del setters[: setters.index(min(setters, key=count_actions_overleaf))]
    crowded = partial(typeset, is_crowded=True)
    return frame.fit_one_card([typeset, crowded, partial(crowded, runs_on=True)], setters)


def _match_tactics(tactics: str, line: AttackLine) -> tuple[bool, ...]:
    """Return how well the attack suits them: by its weapon first, and then by its style."""
    is_named = line.name.casefold() in tactics.casefold()
    return is_named, not line.weapon, bool(line.style) and tactics.startswith(line.style)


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
) -> tuple[int, list[Strip]]:
    """Return how many abilities the front holds, and its strips. It names each of the others.

    The names are left out where they would push off an ability with a better claim.
    """
    room = frame.bottom - frame.band.height - height_of(frame.spell_out_title(setter))
    for count in range(len(abilities), -1, -1):
        front = numbers + _join(setter, abilities[:count])
        if height_of(front) > room:
            continue
        names = ", ".join(dict.fromkeys(each.name for each in abilities[count:]))
        note = setter.paragraph((setter.aside("Overleaf: "), setter.run(names, "bold")), 0.25)
        if names and height_of(front + note) <= room:
            return count, front + note
        if not names or (count and abilities[count - 1].claim != abilities[count].claim):
            return count, front
    return 0, []


def _list_abilities(setter: Typesetter, sheet: Sheet, tactics: str) -> list[_Ability]:
    """Return what it can do now: what its tactics name, other actions, ki and the constants."""
    in_use = sheet.style_in_use.title if sheet.style_in_use else ""

    def rank_style(group: ManeuverGroup) -> tuple[bool, bool]:
        return tactics.startswith((f"{group.style}.", f"{group.style},")), group.style == in_use

    actions = []
    constants = []
    for group in sorted(sheet.groups, key=rank_style, reverse=True):
        for known in filter(_is_ready, group.maneuvers):
            ability = _Ability(known.maneuver.title, _typeset_known(setter, known))
            if known.maneuver.is_constant:
                constants.append(ability._replace(heading=_ANY_STYLE, claim=_CONSTANT))
            else:
                actions.append(ability._replace(heading=group.style or "Others"))
    for power in sheet.ki:
        strips = typeset_uses(setter, power.name, power.uses, power.text)
        actions.append(_Ability(power.name, strips, _ANY_STYLE))

    # These follow the line of tactics, which names their style, and so need no heading.
    named: dict[str, _Ability] = {}
    others = []
    for action in actions:
        if action.name.casefold() in tactics.casefold() and action.name not in named:
            named[action.name] = action._replace(heading="", claim=_IN_TACTICS)
        else:
            others.append(action)
    abilities = [*named.values(), *others, *constants]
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
