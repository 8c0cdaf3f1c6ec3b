"""Dice expressions such as 1d6, 2d4-1 and 1d4+1d6-1."""

import re
from functools import lru_cache
from random import Random
from typing import Self

from designer.rules.errors import InputError, quote_input
from designer.rules.frozen import frozen

MOST_DICE = 100
MOST_SIDES = 1000

_TERM = r"(?:[0-9]{0,6}d[0-9]{1,6}|[0-9]{1,6})"
_EXPRESSION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM}){{0,{MOST_DICE}}}")
_SIGNED_TERM = re.compile(r"([+-]?)([0-9]*)(?:d([0-9]+))?")


@frozen
class Dice:
    """A sum of (count, sides) groups and a constant. A negative count is subtracted."""

    groups: tuple[tuple[int, int], ...] = ()
    constant: int = 0

    @classmethod
    def die(cls, sides: int) -> Self:
        return cls(((1, sides),))

    @staticmethod
    @lru_cache(maxsize=512)
    def parse(text: str) -> "Dice":
        compact = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace("−", "-"))
        if not _EXPRESSION.fullmatch(compact):
            raise InputError(f"{quote_input(text)} is not a dice roll. Write it like 1d6 or 2d4-1.")
        groups = []
        constant = 0
        for sign, count, sides in _SIGNED_TERM.findall(compact):
            if sides:
                groups.append((int(sign + (count or "1")), int(sides)))
            elif count:
                constant += int(sign + count)
        if any(count == 0 or not 1 <= sides <= MOST_SIDES for count, sides in groups):
            raise InputError(
                f"{quote_input(text)} needs at least one die, of 1 to {MOST_SIDES} sides."
            )
        if sum(abs(count) for count, _ in groups) > MOST_DICE:
            raise InputError(f"{quote_input(text)} has more than {MOST_DICE} dice.")
        return Dice(tuple(groups), constant)

    @property
    def mean(self) -> float:
        return self.constant + sum(count * (sides + 1) / 2 for count, sides in self.groups)

    @property
    def most(self) -> int:
        most = self.constant
        for count, sides in self.groups:
            # Dice that are subtracted take away least when they show 1.
            most += count * sides if count > 0 else count
        return most

    @property
    def span(self) -> int:
        """The difference between the least that it can show and the most."""
        return sum(abs(count) * (sides - 1) for count, sides in self.groups)

    @property
    def is_simple(self) -> bool:
        """Whether it has one term, and so needs no brackets when multiplied."""
        if self.constant:
            return not self.groups
        return len(self.groups) <= 1

    def __add__(self, other: "Dice") -> "Dice":
        counts: dict[tuple[int, bool], int] = {}
        for count, sides in (*self.groups, *other.groups):
            # Added and subtracted dice are kept apart, since 1d4-1d4 is not 0.
            key = (sides, count < 0)
            counts[key] = counts.get(key, 0) + count
        groups = tuple((count, sides) for (sides, _), count in counts.items())
        return Dice(groups, self.constant + other.constant)

    def repeated(self, times: int) -> "Dice":
        """Return the sum of that many separate rolls."""
        if not times:
            return Dice()
        groups = tuple((count * times, sides) for count, sides in self.groups)
        return Dice(groups, self.constant * times)

    def roll(self, rng: Random) -> int:
        total = self.constant
        for count, sides in self.groups:
            for _ in range(abs(count)):
                face = rng.randint(1, sides)
                total += face if count > 0 else -face
        return total

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        if self.constant or not text:
            text += f"{self.constant:+}"
        return text.removeprefix("+")
