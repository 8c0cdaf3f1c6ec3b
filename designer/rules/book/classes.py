"""Character classes, with their ki powers and features, and ability scores."""

import re
from collections.abc import Mapping
from dataclasses import field, replace
from fractions import Fraction
from typing import TypeVar

from designer.rules.book.gear import SHIELD, Armor, Weapon
from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.errors import InputError, require_among, require_within
from designer.rules.frozen import Extra, ReadOnlyDict, extra_keys, frozen
from designer.rules.names import HasTitle
from designer.rules.words import join_words

KI = "ki"
DAILY_USES = range(1, 100)
Value = TypeVar("Value")
# Each value holds from its key up to the next key.
Steps = Mapping[int, int]
ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
LEVELS = range(1, 41)
BONUSES = range(-20, 21)
SCORES = range(3, 19)
PERCENTILES = range(101)
# In inches, as the books give it.
MOVEMENTS = range(1, 100)
USUAL_MOVEMENT = 12


@frozen
class KiPower(HasTitle):
    id: str
    name: str
    from_level: int = 1
    # How many times a day. None is once for each level.
    uses: int | None = None
    # A power with no effects is not played, and is only its note.
    effects: tuple[Effect, ...] = ()
    note: str = ""
    # The id of a power of which it spends a use as well or, with `spends_all`, all of them.
    draws_on: str = ""
    spends_all: bool = False
    # It is one of the round's attacks. Any other is called on, and costs none.
    is_attack: bool = False
    at_round_start: bool = False
    # It works only with a kensai's chosen weapon or style.
    needs_choice: bool = False
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("The daily uses of a ki power", self.uses, DAILY_USES)

    def uses_at(self, level: int) -> int:
        return self.uses or level

    def as_maneuver(self) -> Maneuver:
        return Maneuver(
            id=self.id,
            name=self.name,
            method=KI,
            rank=1,
            form="",
            cost="attack" if self.is_attack else "free",
            roll="hit" if self.is_attack else "none",
            success=self.effects,
            note=self.note,
        )


@frozen
class Feature:
    """A line on the sheet, which the app doesn't play."""

    name: str
    text: str
    from_level: int = 1
    # A later line takes its place from this level.
    until_level: int | None = None
    # The text's "{amount}" at its first level, and what each later level adds.
    amount: int = 0
    per_level: int = 0
    extra: Extra = extra_keys()

    def text_at(self, level: int) -> str:
        amount = self.amount + self.per_level * (level - self.from_level)
        return self.text.replace("{amount}", str(amount))

    def applies_at(self, level: int) -> bool:
        return self.from_level <= level and (self.until_level is None or level < self.until_level)


def step_at(steps: Mapping[int, Value], key: int, default: Value) -> Value:
    """Return the value of the highest step that `key` has reached, or else `default`."""
    reached = [start for start in steps if start <= key]
    return steps[max(reached)] if reached else default


@frozen
class CharacterClass(HasTitle):
    id: str
    name: str
    slots: int
    levels_per_slot: int
    table: str
    hit_die: int = 6
    # Where a rolled NPC puts its best scores.
    key_abilities: tuple[str, ...] = ("strength", "dexterity", "constitution")
    # Where it differs from `table`.
    save_table: str = ""
    # The levels at which its attacks rise to 3/2, 2/1 and 5/2.
    faster_at: tuple[int, ...] = ()
    fighter_type: bool = False
    specializes: bool = False
    save_bonus: int = 0
    armor_bonus: Steps = field(default_factory=ReadOnlyDict)
    damage_bonus: Steps = field(default_factory=ReadOnlyDict)
    # A ninja is always one of these as well.
    companions: tuple[str, ...] = ()

    free_style: bool = False
    # So many maneuvers of the free style, and one of any style from each of these levels.
    free_maneuvers: int = 0
    later_maneuvers: tuple[int, ...] = ()
    innate: tuple[str, ...] = ()

    # The kensai: a chosen weapon or style, and a natural AC of this less Dexterity.
    chooses: bool = False
    chosen_hit: Steps = field(default_factory=ReadOnlyDict)
    chosen_damage: Steps = field(default_factory=ReadOnlyDict)
    natural_armor: int | None = None
    natural_armor_bonus: Steps = field(default_factory=ReadOnlyDict)

    # The monk. `extra_dice` are further rolls of the style's damage.
    ignores_abilities: bool = False
    armor_class: Steps = field(default_factory=ReadOnlyDict)
    extra_attacks: Mapping[int, Fraction] = field(default_factory=ReadOnlyDict)
    extra_dice: Steps = field(default_factory=ReadOnlyDict)
    extra_damage: Steps = field(default_factory=ReadOnlyDict)
    extra: Extra = extra_keys()

    # The last level with a hit die, and the hit points of each level after it. With None,
    # every level has a die.
    last_hit_die: int | None = None
    later_hit_points: int = 0
    # Level 1 has so many dice, and so many hit points on top.
    first_hit_dice: int = 1
    first_hit_points: int = 0
    hit_die_bonus: int = 0
    # Its row of Constitution's hit points. With none, that follows from `fighter_type`.
    constitution_table: str = ""
    level_limit: int | None = None
    wears_no_armor: bool = False
    movement: Steps = field(default_factory=ReadOnlyDict)
    weapon_damage: Steps = field(default_factory=ReadOnlyDict)
    spell_save_bonus: Steps = field(default_factory=ReadOnlyDict)
    # Maneuvers that it knows without a lesson, each from a level.
    free_from: Mapping[str, int] = field(default_factory=ReadOnlyDict)
    # The ids of the only suits and pieces that it may wear. With none listed it may wear any.
    permitted_armor: tuple[str, ...] = ()
    carries_no_shield: bool = False
    # A sohei's or a wu jen's bonuses with the one weapon that it chooses.
    favored_hit: int = 0
    favored_damage: int = 0
    # With a ninja weapon these are in place of `faster_at`.
    ninja_weapons_faster_at: tuple[int, ...] = ()
    initiative_bonus: Steps = field(default_factory=ReadOnlyDict)
    ki: tuple[KiPower, ...] = ()
    features: tuple[Feature, ...] = ()
    # From this level, neither haste nor slow changes its attacks.
    keeps_pace_from: int | None = None
    # By ability. None is an older file's class, which takes those of its printed namesake.
    least_scores: Mapping[str, int] | None = None

    def __post_init__(self) -> None:
        for ability, least in (self.least_scores or {}).items():
            require_among("A least score must be of", ability, ABILITIES)
            require_within(f"The least {ability.title()}", least, SCORES)
        require_within("The last level with a hit die", self.last_hit_die, LEVELS)
        require_within("The hit points of a later level", self.later_hit_points, range(21))
        require_within("The hit dice at level 1", self.first_hit_dice, range(1, 5))
        require_within("The extra hit points at level 1", self.first_hit_points, range(21))
        require_within("The bonus to each hit die", self.hit_die_bonus, range(11))
        require_within("The highest level", self.level_limit, LEVELS)
        for level in self.free_from.values():
            require_within("The level of a free maneuver", level, LEVELS)
        require_within("The bonus to hit with a favored weapon", self.favored_hit, BONUSES)
        require_within("The damage bonus of a favored weapon", self.favored_damage, BONUSES)
        for bonus in self.initiative_bonus.values():
            require_within("The bonus to initiative", bonus, BONUSES)
        require_within("The starting slots", self.slots, range(51))
        require_within("The levels for each slot", self.levels_per_slot, range(1, 100))
        require_within("The hit die", self.hit_die, range(1, 21))
        free_maneuvers = self.free_maneuvers + len(self.later_maneuvers)
        require_within("The free maneuvers", free_maneuvers, range(7))
        for dice in self.extra_dice.values():
            require_within("Extra dice and attacks", dice, range(21))
        for attacks in self.extra_attacks.values():
            require_within("Extra dice and attacks", int(attacks), range(21))

    def least_score(self, ability: str) -> int:
        return (self.least_scores or {}).get(ability, SCORES[0])

    def slots_at(self, level: int) -> int:
        return self.slots + (level - 1) // self.levels_per_slot

    @property
    def innate_levels(self) -> dict[str, int]:
        """The maneuvers that it knows without a lesson, each with the level that brings it."""
        return {**self.free_from, **dict.fromkeys(self.innate, 1)}

    def innate_at(self, level: int) -> list[str]:
        return [maneuver for maneuver, start in self.innate_levels.items() if start <= level]

    def ki_at(self, level: int) -> list[KiPower]:
        return [power for power in self.ki if power.from_level <= level]

    def initiative_at(self, level: int) -> int:
        return step_at(self.initiative_bonus, level, 0)

    def movement_at(self, level: int) -> int:
        return step_at(self.movement, level, USUAL_MOVEMENT)

    def may_wear(self, armor: Armor) -> bool:
        if armor.kind == SHIELD:
            return not self.carries_no_shield
        if self.wears_no_armor:
            return False
        permitted = self.permitted_armor
        return not permitted or armor.id in permitted or drop_number(armor.id) in permitted

    def goes_with(self, second: str) -> bool:
        """Return whether `second` can be this class's other class."""
        return second in self.companions or drop_number(second) in self.companions

    @property
    def favors_a_weapon(self) -> bool:
        return bool(self.favored_hit or self.favored_damage)

    def attack_rate(self, level: int, weapon: Weapon | None = None) -> Fraction:
        faster_at = self.faster_at
        if weapon and weapon.ninja_weapon and self.ninja_weapons_faster_at:
            faster_at = self.ninja_weapons_faster_at
        rises = sum(1 for start in faster_at if level >= start)
        return 1 + Fraction(rises, 2)


def drop_number(entry_id: str) -> str:
    """Another table's bushi, kept apart from ours as "bushi-2", is a bushi all the same."""
    return re.sub(r"-[0-9]+$", "", entry_id)


def class_of(
    classes: Mapping[str, CharacterClass],
    first: str,
    second: str = "",
) -> CharacterClass:
    """Return the class that gives a character its features. An unknown one has none, nor slots."""
    own = classes.get(first)
    if own is None:
        return CharacterClass(id=first, name=first, slots=0, levels_per_slot=LEVELS.stop, table="")
    if own.goes_with(second) and second in classes:
        other = classes[second]
        least = {each: max(own.least_score(each), other.least_score(each)) for each in ABILITIES}
        return replace(
            other,
            name=f"{own.name}/{other.name.lower()}",
            save_table=own.save_table,
            wears_no_armor=own.wears_no_armor,
            permitted_armor=own.permitted_armor,
            carries_no_shield=own.carries_no_shield,
            ninja_weapons_faster_at=own.ninja_weapons_faster_at,
            least_scores=least,
            ki=own.ki + other.ki,
            features=own.features + other.features,
        )
    return own


def require_class(classes: Mapping[str, CharacterClass], first: str, second: str, how: str) -> None:
    """Raise `InputError` if the class is unknown, or lacks a second class that it needs.

    `how` is the flag or key that gives a second class.
    """
    require_among("The class must be one of", first, classes)
    own = classes[first]
    if own.companions and not own.goes_with(second):
        raise InputError(
            f"A {own.title.lower()} always has another class. "
            f"Add {how} with {join_words(own.companions, 'or')}."
        )


@frozen
class Abilities:
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    # The percentile after a Strength of 18: 100 is 18/00, and 0 is none.
    exceptional: int = 0
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        for ability in ABILITIES:
            require_within(ability.title(), getattr(self, ability), SCORES)
        require_within("Exceptional Strength", self.exceptional, PERCENTILES)

    @property
    def percentile(self) -> int:
        return self.exceptional if self.strength == SCORES[-1] else 0

    def written(self, ability: str) -> str:
        """Return the score as a sheet shows it: "15", or "18/76"."""
        score = getattr(self, ability)
        if ability == "strength" and self.percentile:
            return f"{score}/{self.percentile % 100:02}"
        return str(score)
