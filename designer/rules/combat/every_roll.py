"""Dice that give every answer in turn, so that all the ways of one step can be found."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from designer.rules.combat.blow import Blow
from designer.rules.combat.events import Event
from designer.rules.combat.referee import Referee
from designer.rules.combat.rolls import D20, Check
from designer.rules.combat.state import ConditionKind
from designer.rules.dice import Dice

T = TypeVar("T")


class RunOfDice(NamedTuple, Generic[T]):
    """One way for the dice to fall, which has a chance of `weight` in `whole`."""

    result: T
    events: list[Event]
    weight: int
    whole: int


@cache
def first_faces(needed: int, turning_point: int) -> tuple[int, ...]:
    """Return the lowest face of each run of faces that lead the same way."""
    on_the_die = {face for face in (1, needed, turning_point) if face in D20}
    return tuple(sorted(on_the_die))


class EveryRoll:
    """Faces that lead the same way are tried once, and counted.

    Damage changes no state, so it is not rolled: the events have the blows, to be summed after.
    """

    def __init__(self) -> None:
        # For each roll of this run: which answer is being tried, and how many there are.
        self._picks: list[int] = []
        self._choices: list[int] = []
        self._weight = 1
        self._whole = 1

    def try_all(self, play: Callable[[Referee], T]) -> Iterator[RunOfDice[T]]:
        while True:
            self._choices = []
            self._weight = 1
            self._whole = 1
            referee = Referee(self)
            result = play(referee)
            yield RunOfDice(result, referee.events, self._weight, self._whole)
            if not self._advance():
                return

    def roll_check(self, who: str, check: Check, turning_point: int = 0) -> int:
        starts = first_faces(check.needed, turning_point)
        pick = self.pick(len(starts))
        end = starts[pick + 1] if pick + 1 < len(starts) else D20.stop
        self.weigh(end - starts[pick], len(D20))
        return starts[pick]

    def roll_damage(self, who: str, blow: Blow) -> tuple[int, int]:
        return 0, 0

    def roll_time(self, who: str, kind: ConditionKind, dice: Dice, unit: str) -> int:
        """Within one round every time is as good as any other."""
        return 1

    def pick(self, choices: int) -> int:
        """Return which of so many answers this run tries."""
        if len(self._choices) == len(self._picks):
            self._picks.append(0)
        self._choices.append(choices)
        return self._picks[len(self._choices) - 1]

    def weigh(self, ways: int, out_of: int) -> None:
        self._weight *= ways
        self._whole *= out_of

    def _advance(self) -> bool:
        """Move to the next run, as an odometer does. Return False after the last."""
        while self._picks and self._picks[-1] + 1 == self._choices[len(self._picks) - 1]:
            self._picks.pop()
        if self._picks:
            self._picks[-1] += 1
        return bool(self._picks)
