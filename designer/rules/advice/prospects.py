"""A bout's outcomes as floats, with what could at best be made of each stance.

The best is that of an attacker who picks each action after seeing how the last one went. No fixed
plan can do better, so it is a ceiling that lets the search skip whole families of plans.
"""

from collections.abc import Callable, Sequence
from operator import mul
from typing import NamedTuple, Protocol, TypeVar

from designer.rules.combat.moves import Move
from designer.rules.combat.odds.outcomes import OutcomeTable
from designer.rules.combat.resolver import Stance, begin_round, opening_stance

W = TypeVar("W")


class Way(NamedTuple):
    to: int
    chance: float
    # The damage on this way, weighted by its chance.
    mean: float
    spread: tuple[tuple[int, float], ...]


class Ways:
    """Stances by number, and where each move leads from each."""

    def __init__(self, table: OutcomeTable, *, for_stopping: bool) -> None:
        self._table, self._for_stopping = table, for_stopping
        self.stances: list[Stance] = []
        self._numbers: dict[Stance, int] = {}
        self._found: dict[tuple[int, Move, bool], tuple[Way, ...]] = {}
        self._number(opening_stance(table.bout))

    def of(self, number: int, move: Move, opens: bool) -> tuple[Way, ...]:
        """`opens` is for the first attack of a half."""
        if (found := self._found.get((number, move, opens))) is None:
            stance = self.stances[number]
            stance = begin_round(self._table.bout, stance) if opens else stance
            branches, whole, _ = self._table[stance, move]
            merged: dict[int, dict[int, float]] = {}
            for branch in branches:
                spread = merged.setdefault(self._number(branch.stance), {})
                for damage, weight in branch.spread:
                    spread[damage] = spread.get(damage, 0) + weight / whole
            found = self._found[number, move, opens] = tuple(
                Way(to, sum(each.values()), sum(map(mul, each, each.values())), tuple(each.items()))
                for to, each in merged.items()
            )
        return found

    def _number(self, stance: Stance) -> int:
        stance = stance.simplified(self._for_stopping, self._table.bout.halves == 1)
        if stance not in self._numbers:
            self._numbers[stance] = len(self.stances)
            self.stances.append(stance)
        return self._numbers[stance]


class Objective(Protocol[W]):
    """What is sought. A `W` is a stance's weight, or its worth, in this objective's own terms."""

    def start(self) -> W: ...

    def at_end(self, stance: Stance) -> W: ...

    def worth(self, ways: Sequence[Way], after: dict[int, W]) -> W: ...

    def best(self, worths: Sequence[W]) -> W: ...

    def value(self, weight: W, worth: W) -> float: ...

    def mass(self, weight: W) -> float: ...

    def move_on(self, weight: W, ways: Sequence[Way], into: dict[int, W]) -> float:
        """Add the weight to the stances that it leads to. Gives what is gained on the way."""


class Expected(Objective[float]):
    """The mean damage, or the chance of something at the round's end."""

    def __init__(self, wanted: Callable[[Stance], bool] | None = None) -> None:
        self._wanted = wanted

    def start(self) -> float:
        return 1.0

    def at_end(self, stance: Stance) -> float:
        return float(bool(self._wanted and self._wanted(stance)))

    def worth(self, ways: Sequence[Way], after: dict[int, float]) -> float:
        if self._wanted:
            return sum([way.chance * after[way.to] for way in ways])
        return sum([way.mean + way.chance * after[way.to] for way in ways])

    def best(self, worths: Sequence[float]) -> float:
        return max(worths)

    def value(self, weight: float, worth: float) -> float:
        return weight * worth

    def mass(self, weight: float) -> float:
        return weight

    def move_on(self, weight: float, ways: Sequence[Way], into: dict[int, float]) -> float:
        gained = 0.0
        for way in ways:
            into[way.to] = into.get(way.to, 0) + weight * way.chance
            gained += way.mean
        return 0 if self._wanted else weight * gained


class Reaching(Objective[list[float]]):
    """The chance of so much damage. Lists run by the damage so far, and end in "enough"."""

    def __init__(self, hit_points: int, *, or_stopped: bool) -> None:
        self._hit_points, self._or_stopped = hit_points, or_stopped

    def start(self) -> list[float]:
        return [1.0] + [0.0] * self._hit_points

    def at_end(self, stance: Stance) -> list[float]:
        return [float(self._or_stopped and stance.is_stopped)] * self._hit_points + [1.0]

    def worth(self, ways: Sequence[Way], after: dict[int, list[float]]) -> list[float]:
        found = [0.0] * (self._hit_points + 1)
        for way in ways:
            for damage, chance in way.spread:
                later = after[way.to][damage:] + [1.0] * min(damage, len(found))
                found = [old + chance * new for old, new in zip(found, later, strict=True)]
        return found

    def best(self, worths: Sequence[list[float]]) -> list[float]:
        return [max(each) for each in zip(*worths, strict=True)]

    def value(self, weight: list[float], worth: list[float]) -> float:
        return float(sum(map(mul, weight, worth)))

    def mass(self, weight: list[float]) -> float:
        return sum(weight)

    def move_on(
        self, weight: list[float], ways: Sequence[Way], into: dict[int, list[float]]
    ) -> float:
        for way in ways:
            found = into.get(way.to) or [0.0] * len(weight)
            for damage, chance in way.spread:
                short = max(0, self._hit_points - damage)
                moved = [0.0] * (self._hit_points - short) + weight[:short] + [sum(weight[short:])]
                found = [old + chance * new for old, new in zip(found, moved, strict=True)]
            into[way.to] = found
        return 0
