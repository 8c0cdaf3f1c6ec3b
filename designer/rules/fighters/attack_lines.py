"""A line of figures for each way to be armed, with how each comes about and what it leaves out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import field, replace
from functools import cached_property, partial

from designer.rules.book.classes import step_at
from designer.rules.book.gear import LAUNCHER
from designer.rules.book.maneuver import PARALYZATION, SAVE_FIELDS
from designer.rules.book.rulebook import BOOK, MULTIVERSER, Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.rolls import number_to_hit
from designer.rules.dice import Dice
from designer.rules.fighters.counts import CYCLE, attack_count
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.multiverser import minute_count
from designer.rules.fighters.sheet import arms_of, fighter_of
from designer.rules.frozen import frozen
from designer.rules.names import write_name
from designer.rules.terms import SheetFigure, Term, Total
from designer.rules.words import count_noun, join_words, one_line, sentence_case, write_signed

SHOWN_ARMOR_CLASSES = range(10, -3, -1)
UNNAMED_ATTACK = "Attack"
_EMPTY_HANDS = "Empty hands"
_WORST_ARMOR_CLASS = 10
# How a sentence names the terms of an AC that are no nouns.
_ARMOR_CLASS_CAUSES = {
    "unarmored": "having no armor",
    "natural": "natural AC",
    "other bonus": "another bonus",
}
_THEN = ", then "


@frozen
class AttackLine:
    name: str
    # The fighter's own, while it attacks in this way.
    armor_class: SheetFigure
    attacks: SheetFigure
    to_hit: SheetFigure
    # Gives the least that the die must show to hit an AC.
    find_roll: Callable[[int], Total] = field(compare=False, repr=False)
    # Against small and man-sized foes, and against large ones.
    damage: SheetFigure
    large_damage: str
    # What `Character.weapon_in_hand` has for it. Nothing is empty hands.
    weapon: str = ""
    # A missile's three bands, such as "210/420/630 ft".
    ranges: str = ""
    # The title of the style that it is made in, if it is made in one.
    style: str = ""

    @property
    def figures(self) -> tuple[SheetFigure, ...]:
        return (self.armor_class, self.attacks, self.to_hit, self.damage)

    @cached_property
    def rolls(self) -> dict[int, Total]:
        return {armor_class: self.find_roll(armor_class) for armor_class in SHOWN_ARMOR_CLASSES}

    @cached_property
    def row_to_hit(self) -> tuple[int, ...]:
        return tuple(roll.value for roll in self.rolls.values())

    @property
    def thac0(self) -> int:
        """The number that a DM subtracts an AC from.

        The roll for AC 0 won't do: the tables' repeated 20 would hide a 21.
        """
        return self.find_roll(_WORST_ARMOR_CLASS).value + _WORST_ARMOR_CLASS


def list_attack_lines(book: Rulebook, character: Character, rules: str) -> list[AttackLine]:
    """Return a line for empty hands and one for each weapon, all in the style in use."""
    unarmed = fighter_of(book, replace(character, weapon_in_hand=""))
    lines = [_make_line(Profile(book, unarmed), _EMPTY_HANDS, rules)]
    for weapon, name in arms_of(book, character, unarmed.known).items():
        profile = Profile(book, fighter_of(book, replace(character, weapon_in_hand=weapon)))
        # A weapon that the rules lack has no numbers.
        if profile.weapon:
            lines.append(_make_line(profile, name, rules))
    return lines


def list_foes_attack_lines(foe: Foe, monster: Combatant) -> list[AttackLine]:
    """Return a line for each attack of its routine. Those that are alike share one."""
    if foe.is_object:
        return []
    bonuses = [Term(-term.amount, term.reason) for term in monster.to_hit.terms]

    def find_roll(armor_class: int) -> Total:
        needed = number_to_hit(monster.to_hit_zero, armor_class)
        return Total((Term(needed, f"for HD {one_line(foe.hit_dice)}"),)).plus(*bonuses)

    unnamed = UNNAMED_ATTACK
    if foe.shoots:
        unnamed = "Missile"
    elif monster.weapon:
        unnamed = sentence_case(monster.weapon.name)
    counts = Counter(
        (sentence_case(write_name(attack.name)) or unnamed, str(Dice.parse(attack.damage)))
        for attack in foe.every_attack
    )
    return [
        AttackLine(
            name=name,
            armor_class=make_foes_armor_class(monster),
            attacks=SheetFigure("Attacks", str(count), f"{count} for {foe.title}"),
            to_hit=_make_to_hit(find_roll(0), []),
            find_roll=find_roll,
            damage=SheetFigure("Damage", damage, f"Damage {damage} for {foe.title}"),
            large_damage=damage,
        )
        for (name, damage), count in counts.items()
    ]


def make_foes_armor_class(monster: Combatant) -> SheetFigure:
    return SheetFigure("AC", str(monster.armor_class.value), f"AC {monster.armor_class}")


def sheet_figures(profile: Profile, rules: str = BOOK) -> list[SheetFigure]:
    """Return the five chief figures alone, where a whole sheet is not wanted."""
    return [*_make_line(profile, "", rules).figures, make_save_figure(profile)]


def attack_rate(profile: Profile, rules: str = BOOK) -> tuple[str, str]:
    """Return the attacks of each round in turn ("3", or "3, then 6"), and how they come about."""
    if rules == MULTIVERSER:
        count = minute_count(profile)
        return str(count.total), f"In a Multiverser minute: {count.why}"
    if profile.weapon and profile.has_missile:
        rounds = range(1, profile.weapon.rate_of_fire.denominator + 1)
        shots = [attack_count(profile, rules, number).total for number in rounds]
        return _write_rate(shots), f"The {profile.weapon_name}'s rate of fire, at any level"
    counts = [attack_count(profile, rules, number) for number in range(1, CYCLE + 1)]
    rate = _write_rate([count.total for count in counts])
    if len({count.total for count in counts}) == 1:
        return rate, counts[0].why
    repeats_after_two = counts[:2] == counts[2:]
    shown = counts[:2] if repeats_after_two else counts
    lines = [f"Round {number}: {count.why}" for number, count in enumerate(shown, 1)]
    return rate, "\n".join(lines)


def tell_rate(rate: str) -> str:
    """Return "3 attacks a round" for "3", and "2 and 3 attacks in turn" for "2, then 3"."""
    if _THEN in rate:
        return f"{rate.replace(_THEN, ' and ')} attacks in turn"
    return f"{count_noun(int(rate), 'attack')} a round"


def make_save_figure(profile: Profile) -> SheetFigure:
    terms = f"Save {profile.save}, against paralyzation"
    if bonus := profile.traits.mental_save:
        terms += f"; {write_signed(bonus)} on the die against mental attacks"
    others = [danger for danger in SAVE_FIELDS if danger != PARALYZATION]
    saves = join_words(
        f"{profile.save_against(danger).value} against {danger}" for danger in others
    )
    terms = _add_reasons(terms, [f"The other saves are {saves}."])
    return SheetFigure("Save", str(profile.save.value), terms)


def _make_line(profile: Profile, name: str, rules: str) -> AttackLine:
    weapon = profile.weapon
    find_roll = partial(profile.to_hit, armed=bool(weapon))
    damage = _make_damage(profile)
    large_damage = damage.value
    if weapon and weapon.does_damage:
        bonus = Dice(constant=profile.bonus_to_damage(armed=True).value)
        large_damage = str(weapon.damage_large + bonus)
    ranges = ""
    if weapon and weapon.is_missile and weapon.feet_by_band:
        bands = [str(feet) if feet else "–" for feet in weapon.ranges]
        ranges = f"{'/'.join(bands)} ft"
    return AttackLine(
        name=name,
        armor_class=_make_armor_class(profile),
        attacks=SheetFigure("Attacks", *attack_rate(profile, rules)),
        to_hit=_make_to_hit(find_roll(0), _explain_to_hit(profile)),
        find_roll=find_roll,
        damage=damage,
        large_damage=large_damage,
        weapon=profile.fighter.weapon,
        ranges=ranges,
        style=profile.style.title if profile.style and profile.uses_style else "",
    )


def _make_armor_class(profile: Profile) -> SheetFigure:
    armor_class = profile.armor_class
    base, *changes = armor_class.terms
    clauses = [_tell_base(profile, base)]
    for term in changes:
        how = f"{abs(term.amount)} {'better' if term.amount < 0 else 'worse'}"
        clauses.append(f"{_name_cause(profile, term.reason)} makes it {how}")
    if changes:
        clauses[-1] = f"and {clauses[-1]}"
    working = f"AC {armor_class.value}: {', '.join(clauses)}."
    terms = " ".join((working, *_explain_armor_class(profile)))
    return SheetFigure("AC", str(armor_class.value), terms)


def _tell_base(profile: Profile, base: Term) -> str:
    if base.reason == profile.rank:
        return f"a {profile.rank} has {base.amount}"
    return f"{_ARMOR_CLASS_CAUSES.get(base.reason, base.reason)} gives {base.amount}"


def _name_cause(profile: Profile, reason: str) -> str:
    if reason == profile.rank:
        return f"being a {profile.rank}"
    outfit = profile.outfit
    if any(each and each.title.lower() == reason for each in (*outfit.body, outfit.shield)):
        return f"the {reason}"
    return _ARMOR_CLASS_CAUSES.get(reason, reason)


def _make_to_hit(roll: Total, reasons: list[str]) -> SheetFigure:
    return SheetFigure(
        "To hit AC 0", str(roll.value), _add_reasons(f"To hit AC 0: {roll}", reasons)
    )


def _make_damage(profile: Profile) -> SheetFigure:
    if profile.weapon and not profile.weapon.does_damage:
        return SheetFigure("Damage", "None", f"The {profile.weapon_name} does no damage.")
    if weapon := profile.weapon:
        dice = weapon.damage
        extra = Dice()
        terms = f"{dice} {weapon.title.lower()} ({weapon.damage_large} against large foes)"
    else:
        dice = profile.figures.blow or Dice()
        extra = profile.figures.extra
        terms = f"{dice} {_source_of_unarmed_dice(profile)}"
    if extra != Dice():
        terms += f" + {extra} for a {profile.rank}"
    bonus = profile.bonus_to_damage(armed=bool(weapon))
    # With a 0 before it, the first bonus is written with its sign too.
    terms += Total((Term(0), *bonus.terms)).working.removeprefix("0")
    total = dice + extra + Dice(constant=bonus.value)
    return SheetFigure(
        "Damage", str(total), _add_reasons(f"Damage {total} = {terms}", _explain_damage(profile))
    )


def _source_of_unarmed_dice(profile: Profile) -> str:
    hard_hands = profile.traits.hard_hands
    if hard_hands and profile.figures.blow != profile.figures.damage:
        return hard_hands.maneuver_name
    return profile.style.title if profile.style else "untrained"


def _write_rate(attacks: Sequence[int]) -> str:
    """Return "3", "3, then 6" or "2, 2, 2, then 3" for the attacks of a cycle of rounds."""
    half = len(attacks) // 2
    if attacks[:half] == attacks[half:]:
        return _write_rate(attacks[:half])
    *first, last = map(str, attacks)
    return f"{', '.join(first)}{_THEN}{last}" if first else last


def _add_reasons(terms: str, sentences: list[str]) -> str:
    return f"{terms}. {' '.join(sentences)}" if sentences else terms


def _explain_armor_class(profile: Profile) -> list[str]:
    """Return a sentence for each thing that the AC leaves out."""
    reasons = {term.reason for term in profile.armor_class.terms}
    fighter = profile.fighter
    sentences = []
    dexterity = step_at(profile.book.tables.dexterity_armor, fighter.abilities.dexterity, 0)
    if dexterity and "Dexterity" not in reasons:
        sentences.append(_why_no_dexterity(profile))
    outfit = profile.outfit
    if outfit.is_armored and outfit.armor_class().terms[0].reason not in reasons:
        sentences.append("The armor is no better, and the two don't add up.")
    elif outfit.shield and profile.has_shield_up and outfit.shield.title.lower() not in reasons:
        sentences.append("A shield adds to armor's AC, and this one is better.")
    if outfit.shield and not profile.has_shield_up:
        sentences.append(f"The {profile.weapon_name} leaves no hand for the shield.")
    sentences += outfit.why_idle
    if fighter.style and not profile.uses_style:
        gear = "in armor" if profile.is_barred_by_armor else f"with the {profile.weapon_name}"
        sentences.append(f"The AC of {fighter.style.title} doesn't count {gear}.")
    return sentences


def _explain_to_hit(profile: Profile) -> list[str]:
    """Return a sentence for each bonus to hit that doesn't count."""
    strength, _ = profile.book.tables.strength(profile.fighter.abilities)
    chosen = step_at(profile.own_class.chosen_hit, profile.level, 0)
    sentences = _explain_bonuses(profile, 0 if profile.has_missile else strength, chosen)
    if profile.has_missile and strength:
        sentences.append("Strength doesn't help a missile to hit.")
    return sentences


def _explain_damage(profile: Profile) -> list[str]:
    """Return a sentence for each bonus to damage that doesn't count."""
    _, strength = profile.book.tables.strength(profile.fighter.abilities)
    chosen = step_at(profile.own_class.chosen_damage, profile.level, 0)
    is_launched = profile.weapon is not None and profile.weapon.kind == LAUNCHER
    sentences = _explain_bonuses(profile, 0 if is_launched else strength, chosen)
    if is_launched and strength:
        sentences.append(f"Strength doesn't count with a {profile.weapon_name}.")
    if profile.weapon and profile.figures.extra.most:
        sentences.append(f"The {_class_name(profile)}'s extra unarmed damage doesn't count.")
    return sentences


def _explain_bonuses(profile: Profile, strength: int, chosen: int) -> list[str]:
    armed = bool(profile.weapon)
    sentences = []
    if strength and profile.own_class.ignores_abilities:
        sentences.append(f"A {_class_name(profile)}'s Strength doesn't count.")
    elif strength and not profile.counts_strength(armed):
        sentences.append("By your house rules, Strength doesn't count in martial arts.")
    if chosen and not profile.is_kensais_choice(armed):
        sentences.append(
            f"The {_class_name(profile)}'s bonus counts only with the chosen weapon or style."
        )
    return sentences


def _why_no_dexterity(profile: Profile) -> str:
    class_name = _class_name(profile)
    if profile.own_class.ignores_abilities:
        return f"A {class_name}'s Dexterity doesn't count."
    if profile.own_class.natural_armor is not None:
        return f"A {class_name}'s Dexterity counts only towards natural AC."
    return "By your house rules, Dexterity doesn't count towards this AC."


def _class_name(profile: Profile) -> str:
    return profile.own_class.title.lower()
