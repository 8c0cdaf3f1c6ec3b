"""What changes someone's numbers for a time: a ki power, a spell, or the DM's say."""

from dataclasses import dataclass
from fractions import Fraction

from designer.rules.errors import InputError, require_within
from designer.rules.extra import Extra, extra_keys

MODIFIER_AMOUNTS = range(-20, 21)
PACES = (Fraction(1, 2), Fraction(1), Fraction(2))


@dataclass(frozen=True)
class Modifiers:
    """In each of the whole numbers, more is better. That goes for `armor` too."""

    to_hit: int = 0
    damage: int = 0
    armor: int = 0
    saves: int = 0
    attacks: int = 0
    initiative: int = 0
    # It multiplies the attacks, as haste and slow do.
    pace: Fraction = Fraction(1)
    # It fights and saves as if so many levels higher.
    levels: int = 0
    # Its Strength is 18/00.
    great_strength: bool = False
    # A save against breath avoids a missile.
    dodges_missiles: bool = False
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("A modifier to hit", self.to_hit, MODIFIER_AMOUNTS)
        require_within("A modifier to damage", self.damage, MODIFIER_AMOUNTS)
        require_within("A modifier to AC", self.armor, MODIFIER_AMOUNTS)
        require_within("A modifier to saves", self.saves, MODIFIER_AMOUNTS)
        require_within("A modifier to attacks", self.attacks, MODIFIER_AMOUNTS)
        require_within("A modifier to initiative", self.initiative, MODIFIER_AMOUNTS)
        require_within("A modifier to the level", self.levels, MODIFIER_AMOUNTS)
        if self.pace not in PACES:
            raise InputError(f"The pace must be 1/2, 1 or 2, not {self.pace}.")

    @property
    def changes_attacks(self) -> bool:
        """Whether it changes how many attacks there are, or what they do."""
        amounts = (self.to_hit, self.damage, self.attacks, self.levels)
        return any(amounts) or self.great_strength or self.pace != 1

    @property
    def is_a_hindrance(self) -> bool:
        amounts = (self.to_hit, self.damage, self.armor, self.saves, self.attacks, self.initiative)
        return min(*amounts, self.levels) < 0 or self.pace < 1
