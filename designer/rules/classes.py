"""Character classes, and the tables from other parts of the game that they use."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from designer.rules.errors import InputError, require_within
from designer.rules.extra import Extra, extra_keys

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
    # Where it differs from `table`.
    save_table: str = ""
    # The levels at which its attacks rise to 3/2, 2/1 and 5/2.
    faster_at: tuple[int, ...] = ()
    fighter_type: bool = False
    specializes: bool = False
    save_bonus: int = 0
    armor_bonus: Steps = field(default_factory=dict)
    damage_bonus: Steps = field(default_factory=dict)
    # A ninja is always one of these as well.
    companions: tuple[str, ...] = ()

    free_style: bool = False
    # So many maneuvers of the free style, and one of any style from each of these levels.
    free_maneuvers: int = 0
    later_maneuvers: tuple[int, ...] = ()
    innate: tuple[str, ...] = ()

    # The kensai: a chosen weapon or style, and a natural AC of this less Dexterity.
    chooses: bool = False
    chosen_hit: Steps = field(default_factory=dict)
    chosen_damage: Steps = field(default_factory=dict)
    natural_armor: int | None = None
    natural_armor_bonus: Steps = field(default_factory=dict)

    # The monk. `extra_dice` are further rolls of the style's damage.
    ignores_abilities: bool = False
    armor_class: Steps = field(default_factory=dict)
    extra_attacks: Mapping[int, Fraction] = field(default_factory=dict)
    extra_dice: Steps = field(default_factory=dict)
    extra_damage: Steps = field(default_factory=dict)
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

    def attack_rate(self, level: int) -> Fraction:
        return 1 + Fraction(sum(level >= start for start in self.faster_at), 2)


def class_of(classes: Mapping[str, CharacterClass], first: str, second: str = "") -> CharacterClass:
    """The class that gives a character its features. An unknown one has none, and no slots."""
    own = classes.get(first) or CharacterClass(first, first, 0, LEVELS.stop, "")
    if second in own.companions and second in classes:
        other = classes[second]
        return replace(other, name=f"{own.name}/{other.name.lower()}", save_table=own.save_table)
    return own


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


@dataclass(frozen=True)
class Tables:
    # To hit AC 0, and to save against paralyzation, by table and level.
    to_hit: Mapping[str, Steps]
    saves: Mapping[str, Steps]
    # Monsters of under two hit dice, and of more.
    small_monster_to_hit: Mapping[str, int]
    monster_to_hit: Steps
    strength_hit: Steps
    strength_damage: Steps
    exceptional_hit: Steps
    exceptional_damage: Steps
    dexterity_armor: Steps
    # Against crushing blow, by material.
    weapon_saves: Mapping[str, int]
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        has_level_0 = all(0 in each.get("fighter", {}) for each in (self.to_hit, self.saves))
        if (
            not has_level_0
            or not {"under 1-1", "1-1", "1", "1+"} <= self.small_monster_to_hit.keys()
        ):
            raise InputError(
                "The tables need the fighter's level 0, and each of the small monsters."
            )

    def strength(self, scores: Abilities) -> tuple[int, int]:
        """The adjustments to hit and to damage."""
        hit = step_at(self.strength_hit, scores.strength, 0)
        damage = step_at(self.strength_damage, scores.strength, 0)
        return (
            step_at(self.exceptional_hit, scores.percentile, hit),
            step_at(self.exceptional_damage, scores.percentile, damage),
        )
