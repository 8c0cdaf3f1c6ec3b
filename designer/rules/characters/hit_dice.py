"""What each level of a class adds to the hit points."""

import math
from dataclasses import replace
from fractions import Fraction
from random import Random

from designer.rules.book.classes import LEVELS, CharacterClass
from designer.rules.book.rulebook import Rulebook
from designer.rules.dice import Dice
from designer.rules.frozen import frozen
from designer.rules.words import write_signed


@frozen
class HitDie:
    sides: int
    bonus: int = 0
    # A ninja has half of the other class's roll, rounded up.
    is_halved: bool = False
    constitution: int = 0

    def count_face(self, face: int) -> int:
        """Return the hit points for that face. Ruling: they are at least 1."""
        rolled = face + self.bonus
        if self.is_halved:
            rolled = math.ceil(rolled / 2)
        return max(1, rolled + self.constitution)

    @property
    def mean(self) -> Fraction:
        faces = range(1, self.sides + 1)
        return Fraction(sum(map(self.count_face, faces)), self.sides)

    def __str__(self) -> str:
        dice = Dice.die(self.sides) + Dice(constant=self.bonus)
        return f"half of {dice}" if self.is_halved else str(dice)


@frozen
class LevelGain:
    """The hit points of one level."""

    dice: tuple[HitDie, ...] = ()
    fixed: int = 0

    @property
    def mean(self) -> Fraction:
        return sum((die.mean for die in self.dice), Fraction(self.fixed))

    @property
    def least(self) -> int:
        return self.fixed + sum(die.count_face(1) for die in self.dice)

    @property
    def most(self) -> int:
        return self.fixed + sum(die.count_face(die.sides) for die in self.dice)

    def warn_of(self, gained: int) -> str:
        """Return a sentence if the level can't give that many, or else nothing."""
        if gained > self.most:
            return f"{gained} is more than this level can give, which is {self.most} at most."
        if gained < self.least:
            return f"{gained} is less than this level can give, which is {self.least} at least."
        return ""

    def roll(self, rng: Random) -> int:
        return self.fixed + sum(die.count_face(rng.randint(1, die.sides)) for die in self.dice)

    def describe(self) -> str:
        """Return a sentence that says how the hit points come about."""
        if not self.dice:
            return f"There are no more hit dice, so this level gives {self.fixed or 'nothing'}."
        parts = [str(die) for die in self.dice]
        if self.fixed:
            parts.append(str(self.fixed))
        text = f"This level gives {' and '.join(parts)}"
        if bonus := sum(die.constitution for die in self.dice):
            text += f", with {write_signed(bonus)} for Constitution"
        return f"{text}."


def gain_at(book: Rulebook, first: str, second: str, level: int, constitution: int) -> LevelGain:
    """Return what that level gives to a character of those classes."""
    own_class = book.class_of(first)
    has_second_class = own_class.goes_with(second) and second in book.classes
    main_class = book.class_of(second) if has_second_class else own_class
    bonus = book.tables.constitution_bonus(main_class, constitution)
    gain = _gain_of_class(main_class, level, bonus)
    if not has_second_class:
        return gain
    own_gain = _gain_of_class(own_class, level, constitution_bonus=0)
    halved = [replace(die, is_halved=True) for die in gain.dice]
    return LevelGain((*own_gain.dice, *halved), own_gain.fixed + math.ceil(gain.fixed / 2))


def _gain_of_class(own_class: CharacterClass, level: int, constitution_bonus: int) -> LevelGain:
    if level > (own_class.last_hit_die or LEVELS[-1]):
        return LevelGain(fixed=own_class.later_hit_points)
    die = HitDie(own_class.hit_die, own_class.hit_die_bonus, constitution=constitution_bonus)
    if level == 1:
        return LevelGain((die,) * own_class.first_hit_dice, own_class.first_hit_points)
    return LevelGain((die,))
