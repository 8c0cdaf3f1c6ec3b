"""Branch and bound over the plans of a round."""

import time
from collections.abc import Iterator
from typing import Generic

from designer.rules.advice.prospects import Objective, W, Ways
from designer.rules.combat.action import Action
from designer.rules.combat.conditions import PRONE
from designer.rules.combat.odds.matchup import Matchup
from designer.rules.combat.odds.plan import spent_by, unplanned, why_not_planned
from designer.rules.progress import Progress

# Floats rank the plans. Two that are closer than this count as equal.
TIE = 1e-10
Actions = tuple[Action, ...]


class OutOfTimeError(Exception):
    pass


class PlanSearch(Generic[W]):
    def __init__(
        self,
        matchup: Matchup,
        ways: Ways,
        objective: Objective[W],
        most_prone: float,
        seconds: float,
        progress: Progress,
    ) -> None:
        self._matchup, self._ways, self._objective = matchup, ways, objective
        self._most_prone, self._progress = most_prone + TIE, progress
        self._began, self._seconds = time.monotonic(), seconds
        self._each, self._length = matchup.count.total, matchup.count.total * matchup.halves
        # The best order found for each set of actions, with its value.
        self._found: dict[tuple[str, ...], tuple[float, Actions]] = {}
        self._bar, self._wanted = -1.0, 1
        # By attack and action: what each position is at best worth if that action is made.
        self._ceilings: list[dict[Action, dict[int, W]]] = []
        # By attack: the least chance of ending prone from each position.
        self._floors: list[dict[int, float]] = []

    @property
    def ranked(self) -> list[tuple[float, Actions]]:
        """Of equals, the first found comes first."""
        return sorted(self._found.values(), key=lambda each: -round(each[0] / TIE / 10))

    def consider(self, plan: Actions) -> None:
        weights, gained = {0: self._objective.start()}, 0.0
        for at, action in enumerate(plan):
            weights, gained = self._moved(weights, gained, at, action)
        self._finish(plan, weights, gained)

    def prepare(self) -> None:
        """Raises `OutOfTimeError`."""
        matchup, ways, objective = self._matchup, self._ways, self._objective
        openers = [action for action, reason in matchup.ruled_out.items() if not reason]
        followers = [action for action in openers if not action.only_opens]
        options = [followers if at % self._each else openers for at in range(self._length)]
        reachable = [{0}]
        for at, actions in enumerate(options):
            reachable.append(set())
            for position in reachable[at]:
                self._check_time()
                for action in actions:
                    reachable[-1].update(
                        way.to for way in ways.of(position, action, self._opens(at))
                    )
        best = {position: objective.at_end(ways.positions[position]) for position in reachable[-1]}
        self._floors = [{position: float(self._is_prone(position)) for position in reachable[-1]}]
        for at in reversed(range(self._length)):
            ceilings: dict[Action, dict[int, W]] = {action: {} for action in options[at]}
            later, floors = self._floors[0], {}
            for position in reachable[at]:
                self._check_time()
                onward = [ways.of(position, action, self._opens(at)) for action in options[at]]
                for action, each in zip(options[at], onward, strict=True):
                    ceilings[action][position] = objective.worth(each, best)
                if self._most_prone < 1:
                    floors[position] = min(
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
        self, plan: Actions, weights: dict[int, W], gained: float
    ) -> Iterator[tuple[Actions, dict[int, W], float]]:
        at, value = len(plan), self._objective.value
        if at == self._length:
            return
        if self._most_prone < 1 and self._prone(at, weights) > self._most_prone:
            return
        halves = [plan[start : start + self._each] for start in range(0, at + 1, self._each)]
        spent = spent_by(halves[-1])
        is_taken = spent.is_over
        actions = unplanned(self._matchup, spent)[:1] if is_taken else self._ceilings[at]
        bounds = {
            action: gained
            + sum([value(w, self._ceilings[at][action][s]) for s, w in weights.items()])
            for action in actions
        }
        tried: list[tuple[bool, dict[int, W], float]] = []
        for action in sorted(bounds, key=lambda each: -round(bounds[each] / TIE)):
            if bounds[action] <= self._bar + TIE:
                return
            if is_taken or not why_not_planned(self._matchup, halves, action, spent):
                after = (action.armed, *self._moved(weights, gained, at, action))
                # A action that does just what a basic attack does adds nothing to try.
                if after not in tried:
                    if action.is_basic:
                        tried.append(after)
                    yield (*plan, action), *after[1:]

    def _moved(
        self, weights: dict[int, W], gained: float, at: int, action: Action
    ) -> tuple[dict[int, W], float]:
        after: dict[int, W] = {}
        for position, weight in weights.items():
            gained += self._objective.move_on(
                weight, self._ways.of(position, action, self._opens(at)), after
            )
        return after, gained

    def _finish(self, plan: Actions, weights: dict[int, W], gained: float) -> None:
        objective, positions = self._objective, self._ways.positions
        if (
            sum(objective.mass(w) for s, w in weights.items() if self._is_prone(s))
            > self._most_prone
        ):
            return
        value = gained + sum(
            objective.value(w, objective.at_end(positions[s])) for s, w in weights.items()
        )
        actions = tuple(sorted(action.id for action in plan))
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

    def _is_prone(self, position: int) -> bool:
        return self._ways.positions[position].attacker.has(PRONE)

    def _opens(self, at: int) -> bool:
        return at % self._each == 0

    def _check_time(self) -> None:
        share = (time.monotonic() - self._began) / self._seconds
        self._progress(min(1, share))
        if share > 1:
            raise OutOfTimeError
