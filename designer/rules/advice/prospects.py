"""A matchup's outcomes as floats, with what could at best be made of each position.

The best is that of an attacker who picks each action after seeing how the last one went. No fixed
plan can do better, so it is a ceiling that lets the search skip whole families of plans.
"""

from collections.abc import Callable, Sequence
from operator import mul
from typing import NamedTuple, Protocol, TypeVar

from designer.rules.advice.alike import simplify
from designer.rules.combat.action import Action
from designer.rules.combat.odds.endings import is_stopped
from designer.rules.combat.odds.matchup import Position
from designer.rules.combat.odds.outcomes import OutcomeTable

W = TypeVar("W")


class Way(NamedTuple):
    to: int
    chance: float
    # The damage on this way, weighted by its chance.
    mean: float
    spread: tuple[tuple[int, float], ...]


class Ways:
    """Where each action leads from each position, with positions that are alike taken as one."""

    def __init__(self, table: OutcomeTable, *, for_stopping: bool) -> None:
        self._table = table
        self._for_stopping = for_stopping
        self.positions = table.positions
        self._simplest: dict[int, int] = {}
        self._found: dict[tuple[int, Action, bool], tuple[Way, ...]] = {}

    def of(self, number: int, action: Action, opens: bool) -> tuple[Way, ...]:
        """`opens` is for the first attack of a half."""
        found = self._found.get((number, action, opens))
        if found is None:
            found = self._work_out(self._table.begin_half(number) if opens else number, action)
            self._found[number, action, opens] = found
        return found

    def _work_out(self, number: int, action: Action) -> tuple[Way, ...]:
        branches, whole, _ = self._table.outcomes(number, action)
        merged: dict[int, dict[int, float]] = {}
        for branch in branches:
            spread = merged.setdefault(self._simplify(branch.to), {})
            for damage, weight in branch.spread:
                spread[damage] = spread.get(damage, 0) + weight / whole
        return tuple(
            Way(to, sum(each.values()), sum(map(mul, each, each.values())), tuple(each.items()))
            for to, each in merged.items()
        )

    def _simplify(self, number: int) -> int:
        if number not in self._simplest:
            simple = simplify(self._table.matchup, self.positions[number], self._for_stopping)
            self._simplest[number] = self._table.number_of(simple)
        return self._simplest[number]


class Objective(Protocol[W]):
    """What is sought. A `W` is a position's weight, or its worth, in this objective's own terms."""

    def start(self) -> W: ...

    def at_end(self, position: Position) -> W: ...

    def worth(self, ways: Sequence[Way], after: dict[int, W]) -> W: ...

    def best(self, worths: Sequence[W]) -> W: ...

    def value(self, weight: W, worth: W) -> float: ...

    def mass(self, weight: W) -> float: ...

    def move_on(self, weight: W, ways: Sequence[Way], into: dict[int, W]) -> float:
        """Add the weight to the positions that it leads to. Gives what is gained on the way."""


class Expected(Objective[float]):
    """The mean damage, or the chance of something at the round's end."""

    def __init__(self, wanted: Callable[[Position], bool] | None = None) -> None:
        self._wanted = wanted

    def start(self) -> float:
        return 1.0

    def at_end(self, position: Position) -> float:
        return float(bool(self._wanted and self._wanted(position)))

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

    def at_end(self, position: Position) -> list[float]:
        return [float(self._or_stopped and is_stopped(position))] * self._hit_points + [1.0]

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
