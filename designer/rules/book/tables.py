"""The tables from other parts of the game that the martial arts lean on."""

from collections.abc import Mapping
from dataclasses import field

from designer.rules.book.classes import Abilities, CharacterClass, Steps, step_at
from designer.rules.errors import InputError
from designer.rules.frozen import Extra, ReadOnlyDict, extra_keys, frozen

_SMALL_HIT_DICE = ("under 1-1", "1-1", "1", "1+")


@frozen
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
    # The other four saves, by table and level.
    petrification_saves: Mapping[str, Steps] = field(default_factory=ReadOnlyDict)
    rod_saves: Mapping[str, Steps] = field(default_factory=ReadOnlyDict)
    breath_saves: Mapping[str, Steps] = field(default_factory=ReadOnlyDict)
    spell_saves: Mapping[str, Steps] = field(default_factory=ReadOnlyDict)
    # Added to each hit die, by the kind of class and the score.
    constitution_hit_points: Mapping[str, Steps] = field(default_factory=ReadOnlyDict)
    dexterity_missiles: Steps = field(default_factory=ReadOnlyDict)

    def __post_init__(self) -> None:
        has_level_0 = all(0 in table.get("fighter", {}) for table in (self.to_hit, self.saves))
        has_small_monsters = all(each in self.small_monster_to_hit for each in _SMALL_HIT_DICE)
        if not (has_level_0 and has_small_monsters):
            raise InputError(
                "The tables need the fighter's level 0, and each of the small monsters."
            )

    def constitution_bonus(self, own_class: CharacterClass, score: int) -> int:
        """Return what the score adds to each of the class's hit dice."""
        usual_row = "fighter" if own_class.fighter_type else "other"
        steps = self.constitution_hit_points.get(own_class.constitution_table or usual_row, {})
        return step_at(steps, score, 0)

    def strength(self, scores: Abilities) -> tuple[int, int]:
        """Return the adjustments to hit and to damage."""
        hit = step_at(self.strength_hit, scores.strength, 0)
        damage = step_at(self.strength_damage, scores.strength, 0)
        return (
            step_at(self.exceptional_hit, scores.percentile, hit),
            step_at(self.exceptional_damage, scores.percentile, damage),
        )
