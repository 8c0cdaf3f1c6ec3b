"""One card with all that the DM needs to run a character or a monster in a bout."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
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
from designer.printing.layout.frame import Content, Frame
from designer.printing.layout.stock import BLEED, Ink, Stock
from designer.printing.layout.text import TextRun
from designer.printing.layout.typesetter import Typesetter, as_label, centre_text
from designer.rules import Character, Foe, Rulebook
from designer.rules.advice.duels.telling import tell_usual_tactics
from designer.rules.book.maneuver import SECRET
from designer.rules.combat.effects import joins_basic_attacks
from designer.rules.fighters.attack_lines import AttackLine
from designer.rules.fights.record import Participant
from designer.rules.frozen import frozen
from designer.rules.text.abilities import KnownManeuver, ManeuverGroup
from designer.rules.text.sheet import Sheet, make_sheet_in_fight, name_armor
from designer.rules.text.table_rules import tell_natural_20, tell_reminders
from designer.rules.words import join_words, write_number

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
    participant: Participant | None = None,
) -> list[Face]:
    sheet = make_sheet_in_fight(book, who, rules, participant)
    is_martial = sheet.is_martial or bool(sheet.groups)
    frame = make_frame_with_styles(book, who, stock, sheet)
    frame = replace(frame, foot=book.vocabulary.brief_saves if is_martial else "")
    tactics = tell_usual_tactics(book, who, rules, participant.tactics if participant else None)
    card = _FighterCard(book, frame, sheet, tactics, sheet.attacks)
    faces = card.lay_out()

    # A second card is never set tight.
    *_, smallest, _, tightest = frame.list_setters()
    overleaf = card.list_overleaf(tightest if len(faces) <= 2 else smallest)
    if sheet.attacks and any(ability.claim == _IN_TACTICS for ability in overleaf):
        # Make room by keeping only the attack that goes with the tactics.
        chief = max(sheet.attacks, key=partial(_match_tactics, tactics))
        cleared = replace(card, front_attacks=[chief]).lay_out()
        if len(cleared) <= 2 or len(faces) > 2:
            return cleared
    return faces


@frozen
class _FighterCard:
    book: Rulebook
    frame: Frame
    sheet: Sheet
    tactics: str
    front_attacks: Sequence[AttackLine]

    def lay_out(self) -> list[Face]:
        setters = self.frame.list_setters(self.frame.stock.size(_LARGEST_TYPE_ON_POKER))
        # The largest type that has all on the front. Tight lines are only for the sake of actions.
        while not setters[1].is_tight and self.list_overleaf(setters[0]):
            del setters[0]
        if self._count_actions_overleaf(setters[0]):
            del setters[: setters.index(min(setters, key=self._count_actions_overleaf))]
        crowded = partial(self._typeset, is_crowded=True)
        contents: list[Content] = [self._typeset, crowded, partial(crowded, runs_on=True)]
        return self.frame.fit_one_card(contents, setters)

    def list_overleaf(self, setter: Typesetter) -> list[_Ability]:
        return self._fill_front(setter)[1]

    def _count_actions_overleaf(self, setter: Typesetter) -> int:
        return sum(ability.claim != _CONSTANT for ability in self.list_overleaf(setter))

    @cached_property
    def _panels(self) -> list[Strip]:
        stock = self.frame.stock
        hit_points = make_hit_points_panel(stock, self.frame.ink, self.sheet)
        return [hit_points, _make_defences_row(stock, self.frame.ink, self.sheet)]

    def _typeset(
        self, setter: Typesetter, *, is_crowded: bool = False, runs_on: bool = False
    ) -> list[Strip]:
        """A crowded card has no reminders, and only names the class's features.

        One that `runs_on` can't even spare the lines that say what is overleaf.
        """
        sheet = self.sheet
        strips, overleaf = self._fill_front(setter, runs_on=runs_on)
        if overleaf and height_of(strips) <= self._find_room(setter):
            # No face has so much room left, and so this starts the next.
            strips.append(Strip(0, space=setter.stock.height))
        strips += _join(setter, overleaf)
        other_attacks = [line for line in sheet.attacks if line not in self.front_attacks]
        strips += setter.under("Other attacks", typeset_attacks(setter, sheet, other_attacks))
        if sheet.is_martial:
            natural_20 = tell_natural_20(self.book, is_brief=True)
            strips += keep_together(setter.fact("Natural 20", natural_20), setter.leading * 0.45)
        others = _typeset_others(self.frame, setter, sheet, is_crowded=is_crowded)
        strips += setter.under("Also", others)
        if sheet.is_martial and not is_crowded:
            known = [each.maneuver for group in sheet.groups for each in group.maneuvers]
            strips += typeset_reminders(setter, tell_reminders(self.book, known))
        return strips

    def _find_room(self, setter: Typesetter) -> float:
        frame = self.frame
        return frame.bottom - frame.band.height - height_of(frame.spell_out_title(setter))

    def _fill_front(
        self, setter: Typesetter, *, runs_on: bool = False
    ) -> tuple[list[Strip], list[_Ability]]:
        """Return the front's strips, and the abilities that it can't hold. It names those,
        unless the names would push off one of the tactics, or one with a better claim.
        """
        numbers = self._panels + typeset_attacks(setter, self.sheet, self.front_attacks)
        numbers += setter.fact("Tactics", self.tactics, space=0.45)
        abilities = _list_abilities(setter, self.sheet, self.tactics)
        room = self._find_room(setter)
        whole = numbers + _join(setter, abilities)
        if runs_on or height_of(whole) <= room:
            return whole, []
        for count in reversed(range(len(abilities))):
            front = numbers + _join(setter, abilities[:count])
            if height_of(front) > room:
                continue
            overleaf = abilities[count:]
            told = {"", *(each.name for each in abilities[:count])}
            names = ", ".join(
                dict.fromkeys(each.name for each in overleaf if each.name not in told)
            )
            if not names:
                return front, overleaf
            note = setter.paragraph((setter.aside("Overleaf: "), setter.run(names, "bold")), 0.25)
            if height_of(front + note) <= room:
                return front + note, overleaf
            last_claim = abilities[count - 1].claim if count else _IN_TACTICS
            if last_claim == _IN_TACTICS or last_claim != overleaf[0].claim:
                return front, overleaf
        # Even the numbers run over, so the abilities follow them.
        return numbers, abilities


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


def _list_abilities(setter: Typesetter, sheet: Sheet, tactics: str) -> list[_Ability]:
    """Return what it can do now: what its tactics name, other actions, ki and the constants."""
    in_use = sheet.style_in_use.title if sheet.style_in_use else ""

    def rank_style(group: ManeuverGroup) -> tuple[bool, bool]:
        return tactics.startswith((f"{group.style}.", f"{group.style},")), group.style == in_use

    actions = []
    constants = []
    told = set()
    for group in sorted(sheet.groups, key=rank_style, reverse=True):
        heading = group.style or "Others"
        repeated = []
        for known in filter(_is_ready, group.maneuvers):
            ability = _Ability(known.maneuver.title, _typeset_known(setter, sheet, known))
            if (ability.name, known.brief) in told:
                repeated.append(ability.name)
            elif known.maneuver.is_constant:
                constants.append(ability._replace(heading=_ANY_STYLE, claim=_CONSTANT))
            else:
                actions.append(ability._replace(heading=heading))
            told.add((ability.name, known.brief))
        if repeated:
            actions.append(_Ability("", setter.fact("As above", join_words(repeated)), heading))
    for power in sheet.ki:
        spent = sheet.used_today.count(power.id)
        strips = typeset_uses(setter, power.name, power.uses, power.text, spent)
        actions.append(_Ability(power.name, strips, _ANY_STYLE))

    # These follow the line of tactics, which names their style, and so need no heading.
    named: dict[str, _Ability] = {}
    others = []
    for action in actions:
        is_named = action.name and action.name.casefold() in tactics.casefold()
        if is_named and action.name not in named:
            named[action.name] = action._replace(heading="", claim=_IN_TACTICS)
        else:
            others.append(action)
    in_order = sorted(
        named.values(), key=lambda each: tactics.casefold().find(each.name.casefold())
    )
    abilities = [*in_order, *others, *constants]
    if len(sheet.styles) > 1:
        return abilities
    return [ability._replace(heading="") for ability in abilities]


def _is_ready(known: KnownManeuver) -> bool:
    """Iron Fist in a Hand style is no choice to make: the table of attacks has its die."""
    is_in_table = known.dice.hand_style and joins_basic_attacks(known.maneuver)
    return not (known.why_idle or is_in_table or known.maneuver.cost in ("rest", SECRET))


def _typeset_known(setter: Typesetter, sheet: Sheet, known: KnownManeuver) -> list[Strip]:
    name = known.maneuver.title
    text = known.brief
    if known.uses and not known.why_idle:
        spent = sheet.used_today.count(known.maneuver.id)
        return typeset_uses(setter, name, known.uses, f"({text.cost.lower()}) {text.rules}", spent)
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
        known.maneuver.id: _typeset_known(setter, sheet, known)
        for group in sheet.groups
        for known in group.maneuvers
        if not _is_ready(known) and known.maneuver.cost != SECRET
    }
    strips = [strip for entry in idle.values() for strip in entry]
    unnamed = [each.title for each in sheet.styles if each.title not in frame.subtitle]
    strips += setter.fact("Style", ", ".join(unnamed))
    strips += setter.fact("Armor", name_armor(sheet.armor))
    if is_crowded:
        strips += setter.fact("Class abilities", ", ".join(line.name for line in sheet.features))
    else:
        for line in sheet.features:
            strips += setter.fact(line.name, line.text)
    return strips + setter.prose(sheet.traits)
