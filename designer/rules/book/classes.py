"""Character classes and ability scores."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from designer.rules.errors import InputError, require_within
from designer.rules.extra import Extra, extra_keys
from designer.rules.read_only import ReadOnlyDict
from designer.rules.words import join_words

V = TypeVar("V")
# Each value holds from its key up to the next key.
Steps = Mapping[int, int]
LEVELS = range(1, 41)
BONUSES = range(-20, 21)
SCORES = range(3, 19)
PERCENTILES = range(101)


def step_at(steps: Mapping[int, V], key: int, default: V) -> V:
    reached = [start for start in steps if start <= key]
    return steps[max(reached)] if reached else default


@dataclass(frozen=True)
class CharacterClass:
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

    def __post_init__(self) -> None:
        require_within("The starting slots", self.slots, range(51))
        require_within("The levels for each slot", self.levels_per_slot, range(1, 100))
        require_within("The hit die", self.hit_die, range(1, 21))
        require_within(
            "The free maneuvers", self.free_maneuvers + len(self.later_maneuvers), range(7)
        )
        for amount in (*self.extra_dice.values(), *map(int, self.extra_attacks.values())):
            require_within("Extra dice and attacks", amount, range(21))

    def slots_at(self, level: int) -> int:
        return self.slots + (level - 1) // self.levels_per_slot

    def goes_with(self, second: str) -> bool:
        """Another table's bushi, kept apart from ours as "bushi-2", is a bushi all the same."""
        return not {second, re.sub(r"-[0-9]+$", "", second)}.isdisjoint(self.companions)

    def attack_rate(self, level: int) -> Fraction:
        return 1 + Fraction(sum(level >= start for start in self.faster_at), 2)


def class_of(classes: Mapping[str, CharacterClass], first: str, second: str = "") -> CharacterClass:
    """The class that gives a character its features. An unknown one has none, and no slots."""
    own = classes.get(first) or CharacterClass(first, first, 0, LEVELS.stop, "")
    if own.goes_with(second) and second in classes:
        other = classes[second]
        return replace(other, name=f"{own.name}/{other.name.lower()}", save_table=own.save_table)
    return own


def require_class(classes: Mapping[str, CharacterClass], first: str, second: str, how: str) -> None:
    """Raises `InputError`. `how` is the flag or key that gives a second class."""
    if (own := classes.get(first)) is None:
        raise InputError(
            f'The class must be one of {join_words(classes, "or")}, not "{first[:40]}".'
        )
    if own.companions and not own.goes_with(second):
        raise InputError(
            f"A {own.name.lower()} always has another class. "
            f"Add {how} with {join_words(own.companions, 'or')}."
        )


@dataclass(frozen=True)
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
        """ "15", or "18/76"."""
        after = f"/{self.percentile % 100:02}" if ability == "strength" and self.percentile else ""
        return f"{getattr(self, ability)}{after}"


ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
