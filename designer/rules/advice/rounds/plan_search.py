"""Branch and bound over the plans of a round."""

import time
from collections.abc import Iterator
from typing import Generic, NamedTuple

from designer.rules.advice.rounds.objectives import Objective, Transitions, Weight
from designer.rules.combat.action import Action
from designer.rules.combat.conditions import PRONE
from designer.rules.odds.matchup import Matchup
from designer.rules.odds.plan import (
    FOLLOW_THROUGH,
    list_unplanned,
    spent_by,
    why_not_planned,
)
from designer.rules.progress import Progress

# Floats rank the plans. Two that are closer than this count as equal.
TIE = 1e-10
# Any plan is worth more than this.
_NO_VALUE = -1.0
Actions = tuple[Action, ...]


class OutOfTimeError(Exception):
    pass


class ValuedPlan(NamedTuple):
    value: float
    actions: Actions


class _Opening(NamedTuple, Generic[Weight]):
    """The first actions of a plan, and where they lead."""

    actions: Actions
    # By the number of each position that they can lead to.
    weights: dict[int, Weight]
    # The value that they have earned already.
    gained: float


class RoundSearch(Generic[Weight]):
    """Call `prepare` and then `run`, and read `ranked`. Attacks are numbered from 0."""

    def __init__(
        self,
        matchup: Matchup,
        transitions: Transitions,
        objective: Objective[Weight],
        most_prone: float,
        seconds: float,
        progress: Progress,
    ) -> None:
        self._matchup = matchup
        self._transitions = transitions
        self._objective = objective
        self._most_prone = most_prone + TIE
        self._limits_prone = self._most_prone < 1
        self._progress = progress
        self._began = time.perf_counter()
        self._seconds = seconds
        self._attacks = matchup.attacks_left
        # The best order found for each set of actions.
        self._found: dict[tuple[str, ...], ValuedPlan] = {}
        self._plans_wanted = 1
        self._value_to_beat = _NO_VALUE
        # By attack and action: what each position is at best worth if that action is made.
        self._ceilings: list[dict[Action, dict[int, Weight]]] = []
        # By attack: the least chance of ending prone from each position.
        self._prone_floors: list[dict[int, float]] = []

    @property
    def ranked(self) -> list[ValuedPlan]:
        """The plans found, the best first. Of equals, the first found comes first."""
        return sorted(self._found.values(), key=lambda plan: -round(plan.value / TIE / 10))

    def consider(self, plan: Actions) -> None:
        """Rank one whole plan. This needs no `prepare`."""
        opening = self._empty_opening()
        for action in plan:
            opening = self._extend(opening, action)
        self._record(opening)

    def prepare(self) -> None:
        """Work out the bounds, from the last attack back to the first. Raises `OutOfTimeError`."""
        choices = self._list_choices()
        reachable = self._find_reachable(choices)
        worths = {}
        floors = {}
        for position in reachable[-1]:
            worths[position] = self._objective.worth_at_end(self._transitions.positions[position])
            floors[position] = 1.0 if self._is_prone(position) else 0.0
        self._prone_floors = [floors]
        for attack in reversed(range(self._attacks)):
            worths = self._bound_attack(attack, choices[attack], reachable[attack], worths)

    def run(self, plans_wanted: int, seconds: float | None = None) -> None:
        """Find that many of the best sets of actions. Raises `OutOfTimeError`."""
        self._plans_wanted = plans_wanted
        self._update_value_to_beat()
        if seconds is not None:
            self._seconds = min(self._seconds, time.perf_counter() - self._began + seconds)
        # A stack of its own, as a round can have more attacks than Python has frames.
        stack = [self._branch(self._empty_opening())]
        while stack:
            self._check_time()
            opening = next(stack[-1], None)
            if opening is None:
                stack.pop()
            elif len(opening.actions) == self._attacks:
                self._record(opening)
            else:
                stack.append(self._branch(opening))

    def _list_choices(self) -> list[list[Action]]:
        """Return the actions that each attack could be."""
        ruled_out = self._matchup.ruled_out
        openers = [action for action in ruled_out if not ruled_out[action] and not action.is_ki]
        followers = [action for action in openers if not action.only_opens]
        if any(action.attacks > 1 for action in openers):
            followers.append(FOLLOW_THROUGH)
        return [
            openers if self._matchup.opens_half(attack) else followers
            for attack in range(self._attacks)
        ]

    def _find_reachable(self, choices: list[list[Action]]) -> list[set[int]]:
        """Return the positions that can arise before each attack, and after the last."""
        reachable = [{0}]
        for attack, actions in enumerate(choices):
            opens_half = self._matchup.opens_half(attack)
            after = set()
            for position in reachable[attack]:
                self._check_time()
                for action in actions:
                    for transition in self._transitions.of(position, action, opens_half):
                        after.add(transition.to)
            reachable.append(after)
        return reachable

    def _bound_attack(
        self, attack: int, actions: list[Action], positions: set[int], later: dict[int, Weight]
    ) -> dict[int, Weight]:
        """Note one attack's ceilings and floors, and return each position's worth before it."""
        opens_half = self._matchup.opens_half(attack)
        ceilings: dict[Action, dict[int, Weight]] = {action: {} for action in actions}
        later_floors = self._prone_floors[0]
        floors = {}
        worths = {}
        for position in positions:
            self._check_time()
            action_worths = []
            prone_chances = []
            for action in actions:
                transitions = self._transitions.of(position, action, opens_half)
                worth = self._objective.worth_of(transitions, later)
                ceilings[action][position] = worth
                action_worths.append(worth)
                if self._limits_prone:
                    prone = sum(each.chance * later_floors[each.to] for each in transitions)
                    prone_chances.append(prone)
            worths[position] = self._objective.best_of(action_worths)
            if self._limits_prone:
                floors[position] = min(prone_chances)
        self._ceilings.insert(0, ceilings)
        self._prone_floors.insert(0, floors)
        return worths

    def _branch(self, opening: _Opening[Weight]) -> Iterator[_Opening[Weight]]:
        """Yield the opening with each next action that might pay, the most promising first."""
        attack = len(opening.actions)
        if attack == self._attacks:
            return
        if self._limits_prone and self._least_prone_chance(opening) > self._most_prone:
            return
        if opening.actions and opening.actions[-1].attacks > 1:
            yield self._extend(opening, FOLLOW_THROUGH)
            return
        halves = self._matchup.split_into_halves(opening.actions)
        spent = spent_by(self._matchup, halves)
        # Once the turn is over there is nothing to choose, and one action fills the place.
        actions = (
            list_unplanned(self._matchup, spent)[:1] if spent.is_over else self._ceilings[attack]
        )
        bounds = {action: self._upper_bound(opening, action) for action in actions}
        basic_results = []
        for action in sorted(bounds, key=lambda each: -round(bounds[each] / TIE)):
            if bounds[action] <= self._value_to_beat + TIE:
                return
            if action is FOLLOW_THROUGH:
                continue
            if not spent.is_over and why_not_planned(self._matchup, halves, action, spent):
                continue
            longer = self._extend(opening, action)
            # An action that does just what a basic attack does adds nothing to try.
            result = (action.armed, action.attacks, longer.weights, longer.gained)
            if result in basic_results:
                continue
            if action.is_basic:
                basic_results.append(result)
            yield longer

    def _upper_bound(self, opening: _Opening[Weight], action: Action) -> float:
        """Return a value that no plan can pass if it goes on with that action."""
        ceilings = self._ceilings[len(opening.actions)][action]
        value_of = self._objective.value_of
        weights = opening.weights
        values = [value_of(weight, ceilings[position]) for position, weight in weights.items()]
        return opening.gained + sum(values)

    def _empty_opening(self) -> _Opening[Weight]:
        return _Opening(actions=(), weights={0: self._objective.starting_weight()}, gained=0.0)

    def _extend(self, opening: _Opening[Weight], action: Action) -> _Opening[Weight]:
        opens_half = self._matchup.opens_half(len(opening.actions))
        weights: dict[int, Weight] = {}
        gained = opening.gained
        for position, weight in opening.weights.items():
            transitions = self._transitions.of(position, action, opens_half)
            gained += self._objective.pass_on(weight, transitions, weights)
        return _Opening((*opening.actions, action), weights, gained)

    def _record(self, plan: _Opening[Weight]) -> None:
        """Keep a whole plan, unless it is too risky or its actions have a better order."""
        objective = self._objective
        prone_chance = sum(
            objective.chance_of(weight)
            for position, weight in plan.weights.items()
            if self._is_prone(position)
        )
        if prone_chance > self._most_prone:
            return
        positions = self._transitions.positions
        value = plan.gained + sum(
            objective.value_of(weight, objective.worth_at_end(positions[position]))
            for position, weight in plan.weights.items()
        )
        action_ids = tuple(sorted(action.id for action in plan.actions))
        other_order = self._found.get(action_ids)
        if other_order is None or value > other_order.value + TIE:
            self._found[action_ids] = ValuedPlan(value, plan.actions)
            self._update_value_to_beat()

    def _update_value_to_beat(self) -> None:
        values = sorted((plan.value for plan in self._found.values()), reverse=True)
        if len(values) >= self._plans_wanted:
            self._value_to_beat = values[self._plans_wanted - 1]
        else:
            self._value_to_beat = _NO_VALUE

    def _least_prone_chance(self, opening: _Opening[Weight]) -> float:
        floors = self._prone_floors[len(opening.actions)]
        return sum(
            self._objective.chance_of(weight) * floors[position]
            for position, weight in opening.weights.items()
        )

    def _is_prone(self, position: int) -> bool:
        return self._transitions.positions[position].attacker.has(PRONE)

    def _check_time(self) -> None:
        share = (time.perf_counter() - self._began) / self._seconds
        self._progress(min(1, share))
        if share > 1:
            raise OutOfTimeError
