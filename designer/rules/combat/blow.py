"""The damage of one hit: how it is rolled, and every total that it can come to."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.rules.dice import Dice

_FEET_PER_DIE = 10
_HARMLESS_FEET = 5
_MOST_FALL_DICE = 20


class Blow(NamedTuple):
    """`dice` are rolled once and multiplied. `added` comes afterwards."""

    dice: Dice
    times: int = 1
    added: Dice = Dice()
    halved: bool = False
    # It is halved once more, rounding up.
    softened: bool = False

    def total(self, rolled: int, added: int) -> int:
        """A hit does at least 1."""
        damage = rolled * self.times + added
        if self.halved:
            damage //= 2
        if self.softened:
            damage = math.ceil(damage / 2)
        return max(1, damage)

    @property
    def most(self) -> int:
        return self.total(self.dice.most, self.added.most)

    @property
    def span(self) -> int:
        """How many different totals its dice can show, near enough."""
        return self.dice.span + self.added.span

    def __str__(self) -> str:
        """Return "1d6+2", or "1d8 × 2 + 1"."""
        if self.times == 1:
            return str(self.dice + self.added)
        dice = str(self.dice) if self.dice.is_simple else f"({self.dice})"
        text = f"{dice} × {self.times}"
        if self.added != Dice():
            text += f" + {self.added}".replace("+ -", "− ")
        return text


def damage_of_fall(feet: int, *, softened: bool = False) -> Blow | None:
    """Ruling: under 5 feet does nothing, and 5 to 10 feet does a die."""
    if feet < _HARMLESS_FEET:
        return None
    dice = min(max(1, feet // _FEET_PER_DIE), _MOST_FALL_DICE)
    return Blow(Dice(((dice, 6),)), halved=softened)


@lru_cache(maxsize=512)
def count_ways(blows: tuple[Blow, ...]) -> Mapping[int, int]:
    """Return in how many ways the dice of these blows give each total."""
    found: Mapping[int, int] = {0: 1}
    for blow in blows:
        own: Counter[int] = Counter()
        for rolled, rolled_ways in count_dice_ways(blow.dice).items():
            for added, added_ways in count_dice_ways(blow.added).items():
                own[blow.total(rolled, added)] += rolled_ways * added_ways
        found = add_rolls(found, own)
    return found


@lru_cache(maxsize=512)
def count_dice_ways(dice: Dice) -> Mapping[int, int]:
    found: Mapping[int, int] = {dice.constant: 1}
    for count, sides in dice.groups:
        die = {face if count > 0 else -face: 1 for face in range(1, sides + 1)}
        for _ in range(abs(count)):
            found = add_rolls(found, die)
    return found


def add_rolls(one: Mapping[int, int], other: Mapping[int, int]) -> Mapping[int, int]:
    """Return the ways to each sum of two rolls, given the ways to each total of either."""
    found: dict[int, int] = {}
    for first, first_ways in one.items():
        for second, second_ways in other.items():
            found[first + second] = found.get(first + second, 0) + first_ways * second_ways
    return found
