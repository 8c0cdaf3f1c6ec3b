"""Branch and bound over the plans of a round."""

import time
from collections.abc import Iterator
from typing import Generic

from designer.rules.advice.prospects import Objective, W, Ways
from designer.rules.combat.bout import Bout
from designer.rules.combat.moves import ATTACK, Move
from designer.rules.combat.odds.plan import unplanned, why_never, why_not_planned
from designer.rules.progress import Progress

# Floats rank the plans. Two that are closer than this count as equal.
TIE = 1e-10
Moves = tuple[Move, ...]


class OutOfTimeError(Exception):
    pass


class PlanSearch(Generic[W]):
    def __init__(
        self,
        bout: Bout,
        ways: Ways,
        objective: Objective[W],
        most_prone: float,
        seconds: float,
        progress: Progress,
    ) -> None:
        self._bout, self._ways, self._objective = bout, ways, objective
        self._most_prone, self._progress = most_prone + TIE, progress
        self._began, self._seconds = time.monotonic(), seconds
        self._each, self._length = bout.count.total, bout.count.total * bout.halves
        # The best order found for each set of actions, with its value.
        self._found: dict[tuple[str, ...], tuple[float, Moves]] = {}
        self._bar, self._wanted = -1.0, 1
        # By attack and move: what each stance is at best worth if that move is made.
        self._ceilings: list[dict[Move, dict[int, W]]] = []
        # By attack: the least chance of ending prone from each stance.
        self._floors: list[dict[int, float]] = []

    @property
    def ranked(self) -> list[tuple[float, Moves]]:
        """Of equals, the first found comes first."""
        return sorted(self._found.values(), key=lambda each: -round(each[0] / TIE / 10))

    def consider(self, plan: Moves) -> None:
        weights, gained = {0: self._objective.start()}, 0.0
        for at, move in enumerate(plan):
            weights, gained = self._moved(weights, gained, at, move)
        self._finish(plan, weights, gained)

    def prepare(self) -> None:
        """Raises `OutOfTimeError`."""
        bout, ways, objective = self._bout, self._ways, self._objective
        openers = [move for move in bout.moves.values() if not why_never(bout, move)]
        followers = [move for move in openers if not move.only_opens]
        options = [followers if at % self._each else openers for at in range(self._length)]
        reachable = [{0}]
        for at, moves in enumerate(options):
            reachable.append(set())
            for stance in reachable[at]:
                self._check_time()
                for move in moves:
                    reachable[-1].update(way.to for way in ways.of(stance, move, self._opens(at)))
        best = {stance: objective.at_end(ways.stances[stance]) for stance in reachable[-1]}
        self._floors = [{stance: float(ways.stances[stance].prone) for stance in reachable[-1]}]
        for at in reversed(range(self._length)):
            ceilings: dict[Move, dict[int, W]] = {move: {} for move in options[at]}
            later, floors = self._floors[0], {}
            for stance in reachable[at]:
                self._check_time()
                onward = [ways.of(stance, move, self._opens(at)) for move in options[at]]
                for move, each in zip(options[at], onward, strict=True):
                    ceilings[move][stance] = objective.worth(each, best)
                if self._most_prone < 1:
                    floors[stance] = min(
                        sum(w.chance * later[w.to] for w in each) for each in onward
                    )
            best = {s: objective.best([c[s] for c in ceilings.values()]) for s in reachable[at]}
            self._ceilings.insert(0, ceilings)
            self._floors.insert(0, floors)

    def run(self, wanted: int, seconds: float | None = None) -> None:
        """Find the `wanted` best sets of actions. Raises `OutOfTimeError`."""
        self._wanted = wanted
        self._raise_bar()
        if seconds is not None:
            self._seconds = min(self._seconds, time.monotonic() - self._began + seconds)
        # A stack of its own, as a round can have more attacks than Python has frames.
        stack = [self._children((), {0: self._objective.start()}, 0.0)]
        while stack:
            self._check_time()
            if (child := next(stack[-1], None)) is None:
                stack.pop()
            elif len(child[0]) == self._length:
                self._finish(*child)
            else:
                stack.append(self._children(*child))

    def _children(
        self, plan: Moves, weights: dict[int, W], gained: float
    ) -> Iterator[tuple[Moves, dict[int, W], float]]:
        at, value = len(plan), self._objective.value
        if at == self._length:
            return
        if self._most_prone < 1 and self._prone(at, weights) > self._most_prone:
            return
        halves = [plan[start : start + self._each] for start in range(0, at + 1, self._each)]
        is_taken = bool(halves[-1]) and halves[-1][0].takes_the_round
        moves = unplanned(self._bout, halves[-1])[:1] if is_taken else self._ceilings[at]
        bounds = {
            move: gained + sum([value(w, self._ceilings[at][move][s]) for s, w in weights.items()])
            for move in moves
        }
        tried: list[tuple[bool, dict[int, W], float]] = []
        for move in sorted(bounds, key=lambda each: -round(bounds[each] / TIE)):
            if bounds[move] <= self._bar + TIE:
                return
            if is_taken or not why_not_planned(self._bout, halves, move):
                after = (move.armed, *self._moved(weights, gained, at, move))
                # A move that does just what a basic attack does adds nothing to try.
                if after not in tried:
                    tried += [after] * (move.id == ATTACK)
                    yield (*plan, move), *after[1:]

    def _moved(
        self, weights: dict[int, W], gained: float, at: int, move: Move
    ) -> tuple[dict[int, W], float]:
        after: dict[int, W] = {}
        for stance, weight in weights.items():
            gained += self._objective.move_on(
                weight, self._ways.of(stance, move, self._opens(at)), after
            )
        return after, gained

    def _finish(self, plan: Moves, weights: dict[int, W], gained: float) -> None:
        objective, stances = self._objective, self._ways.stances
        if (
            sum(objective.mass(w) for s, w in weights.items() if stances[s].prone)
            > self._most_prone
        ):
            return
        value = gained + sum(
            objective.value(w, objective.at_end(stances[s])) for s, w in weights.items()
        )
        actions = tuple(sorted(move.id for move in plan))
        if value > self._found.get(actions, (-1.0,))[0] + TIE:
            self._found[actions] = value, plan
            self._raise_bar()

    def _raise_bar(self) -> None:
        values = sorted((value for value, _ in self._found.values()), reverse=True)
        self._bar = values[self._wanted - 1] if len(values) >= self._wanted else -1.0

    def _prone(self, at: int, weights: dict[int, W]) -> float:
        return sum(
            self._objective.mass(weight) * self._floors[at][s] for s, weight in weights.items()
        )

    def _opens(self, at: int) -> bool:
        return at % self._each == 0

    def _check_time(self) -> None:
        share = (time.monotonic() - self._began) / self._seconds
        self._progress(min(1, share))
        if share > 1:
            raise OutOfTimeError
