"""What is known of any creature: its size and its hit dice."""

import math
import re
from random import Random

from designer.rules.book.classes import step_at
from designer.rules.book.rulebook import Rulebook
from designer.rules.dice import Dice
from designer.rules.errors import InputError, quote_input
from designer.rules.frozen import frozen

SMALL = "S"
MAN_SIZED = "M"
LARGE = "L"
SIZES = {SMALL: "Small", MAN_SIZED: "Man-sized", LARGE: "Large"}
SWORD = "sword"
FOE_HIT_POINTS = range(1, 1000)
_PLUS_PER_DIE = 4
_MEAN_OF_A_D8 = 4.5
_HIT_POINTS_WITH_NO_DIE = 3


@frozen
class HitDice:
    dice: int
    plus: int = 0

    @staticmethod
    def parse(text: str) -> "HitDice":
        compact = re.sub(r"\s", "", text).replace("−", "-")
        if compact in ("1/2", "½", "1/4", "¼"):
            return HitDice(0)
        match = re.fullmatch(r"(?P<dice>[0-9]{1,2})(?P<plus>[+-][0-9]{1,2})?", compact)
        if not match:
            raise InputError(
                f"{quote_input(text)} is not a number of hit dice. Write it like 0, 3 or 2+1."
            )
        return HitDice(int(match["dice"]), int(match["plus"] or 0))

    @property
    def is_level_0(self) -> bool:
        """Ruling: anything under one hit die is, 1-1 included."""
        return (self.dice, self.plus) < (1, 0)

    @property
    def is_under_1_minus_1(self) -> bool:
        """Whether it is on the lowest row of the tables for hitting and saving."""
        return (self.dice, self.plus) < (1, -1)

    @property
    def effective(self) -> int:
        """For hitting and for stunning, a plus of 4 or more counts as another die."""
        return self.dice + 1 if self.plus >= _PLUS_PER_DIE else self.dice

    @property
    def save_level(self) -> int:
        """The level of fighter that it saves as. Each plus of 4, or part of 4, adds one."""
        if self.is_under_1_minus_1:
            return 0
        return self.dice + math.ceil(max(0, self.plus) / _PLUS_PER_DIE)

    @property
    def usual_hit_points(self) -> int:
        """The average of a d8 for each die."""
        if not self.dice:
            return _HIT_POINTS_WITH_NO_DIE
        return max(1, math.ceil(self.dice * _MEAN_OF_A_D8) + self.plus)

    def roll_hit_points(self, rng: Random) -> int:
        """Roll a d8 for each hit die or, with none, a d6."""
        dice = Dice(((self.dice, 8),), self.plus) if self.dice else Dice.die(6)
        return min(max(FOE_HIT_POINTS[0], dice.roll(rng)), FOE_HIT_POINTS[-1])

    def to_hit_zero(self, book: Rulebook) -> int:
        small = book.tables.small_monster_to_hit
        if self.effective > 1:
            return step_at(book.tables.monster_to_hit, self.effective, small["1+"])
        if self.is_under_1_minus_1:
            return small["under 1-1"]
        if self.plus < 0:
            return small["1-1"]
        if self.plus > 0:
            return small["1+"]
        return small["1"]
