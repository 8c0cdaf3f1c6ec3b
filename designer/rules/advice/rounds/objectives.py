"""What a round's search makes the most of, and a matchup's outcomes as the floats that it needs.

The best that can be made of a position is that of an attacker who picks each action after seeing
how the last one went. No fixed plan can do better, so it is a ceiling that lets the search skip
whole families of plans.
"""

from collections.abc import Callable, Sequence
from operator import mul
from typing import NamedTuple, Protocol, TypeVar

from designer.rules.combat.action import Action
from designer.rules.combat.conditions import INCAPACITATED, LATE, PRONE, STUNNED, USELESS_LIMBS
from designer.rules.combat.state import Condition, Hold, Spent, State
from designer.rules.odds.endings import is_stopped
from designer.rules.odds.matchup import TARGET, Matchup, Position
from designer.rules.odds.outcomes import OutcomeTable

_HELPLESS = Condition(INCAPACITATED)
_STUNNED = Condition(STUNNED)
_PRONE = Condition(PRONE)
# What an objective keeps for each position: one number, or one for each total of damage.
Weight = TypeVar("Weight")


def simplify(matchup: Matchup, position: Position, for_stopping: bool) -> Position:
    """Return one position for all that give the same damage, falls and, if asked, stopping."""
    attacker = position.attacker
    if attacker.spent.is_over and matchup.halves == 1:
        posture = (_PRONE,) if attacker.has(PRONE) else ()
        stopped = (_HELPLESS,) if for_stopping and is_stopped(position) else ()
        return Position(State(posture, spent=Spent(is_over=True)), State(stopped))
    # Nobody strikes back within the round.
    conditions = tuple(
        condition
        for condition in attacker.conditions
        if condition.kind is not LATE and not _only_helps_foes(condition)
    )
    holds = tuple(hold for hold in attacker.holds if _matters(hold, position.target, for_stopping))
    conditions_of_target = _target_conditions(matchup, position, for_stopping)
    # In a fight, either may be in a hold with someone else.
    holds_of_target = tuple(
        hold for hold in position.target.holds if hold in holds or hold not in attacker.holds
    )
    target = State(holds=holds_of_target).with_conditions(conditions_of_target)
    return Position(State(conditions, holds, attacker.spent), target)


def _only_helps_foes(condition: Condition) -> bool:
    return bool(condition.kind.foes_rolls) and not condition.kind.own_rolls


def _matters(hold: Hold, target: State, for_stopping: bool) -> bool:
    if hold.kind.occupies_holder or hold.kind.leaves_only_kicks:
        return True
    if TARGET not in (hold.holder, hold.victim):
        return True
    if target.is_helpless:
        return False
    return not hold.kind.is_tight or (for_stopping and not target.has(STUNNED))


def _target_conditions(matchup: Matchup, position: Position, for_stopping: bool) -> set[Condition]:
    target = position.target
    found = set()
    for condition in target.conditions:
        is_new = condition not in matchup.opening.target.conditions
        if is_new and condition.kind in USELESS_LIMBS and not matchup.target.weapon:
            continue
        if condition.kind.helpless:
            return {_HELPLESS}
        if condition.kind.off_guard:
            found.add(_STUNNED if for_stopping and target.has(STUNNED) else _PRONE)
        else:
            found.add(condition)
    return found


class Transition(NamedTuple):
    """One position that an action can lead to."""

    # The position's number.
    to: int
    chance: float
    # The damage done in getting there, weighted by its chance.
    mean: float
    # Each amount of damage, with its chance.
    spread: tuple[tuple[int, float], ...]


class Transitions:
    """Where each action leads from each position, with positions that are alike taken as one."""

    def __init__(self, table: OutcomeTable, *, for_stopping: bool) -> None:
        self._table = table
        self._for_stopping = for_stopping
        self.positions = table.positions
        self._simplest: dict[int, int] = {}
        self._cache: dict[tuple[int, Action, bool], tuple[Transition, ...]] = {}

    def of(self, position: int, action: Action, opens_half: bool) -> tuple[Transition, ...]:
        found = self._cache.get((position, action, opens_half))
        if found is None:
            start = self._table.begin_half(position) if opens_half else position
            found = self._work_out(start, action)
            self._cache[position, action, opens_half] = found
        return found

    def _work_out(self, position: int, action: Action) -> tuple[Transition, ...]:
        branches, total_weight, _ = self._table.outcomes(position, action)
        spreads: dict[int, dict[int, float]] = {}
        for branch in branches:
            spread = spreads.setdefault(self._simplify(branch.to), {})
            for damage, weight in branch.spread:
                spread[damage] = spread.get(damage, 0) + weight / total_weight
        transitions = []
        for to, spread in spreads.items():
            chance = sum(spread.values())
            mean = sum(map(mul, spread.keys(), spread.values()))
            transitions.append(Transition(to, chance, mean, tuple(spread.items())))
        return tuple(transitions)

    def _simplify(self, position: int) -> int:
        if position not in self._simplest:
            simple = simplify(self._table.matchup, self.positions[position], self._for_stopping)
            self._simplest[position] = self._table.number_of(simple)
        return self._simplest[position]


class Objective(Protocol[Weight]):
    """What the search makes the most of.

    A position's *weight* is how likely the attacks so far are to have led to it. Its *worth* is
    what the attacks that are left can make of it. Both are in the objective's own terms.
    """

    def starting_weight(self) -> Weight:
        """Return the weight of the position in which the round begins."""

    def worth_at_end(self, position: Position) -> Weight:
        """Return the worth of a position when no attacks are left."""

    def worth_of(self, transitions: Sequence[Transition], later: dict[int, Weight]) -> Weight:
        """Return the worth of an action, given that of each position that it leads to."""

    def best_of(self, worths: Sequence[Weight]) -> Weight:
        """Return the worth of a free choice between actions."""

    def value_of(self, weight: Weight, worth: Weight) -> float:
        """Return what a position adds to a plan's value."""

    def chance_of(self, weight: Weight) -> float:
        """Return the chance of being in a position of that weight."""

    def pass_on(
        self, weight: Weight, transitions: Sequence[Transition], into: dict[int, Weight]
    ) -> float:
        """Add the weight to the positions that it leads to, and return the value gained."""


class Expectation(Objective[float]):
    """The mean damage or, given `is_wanted`, the chance that the round ends in such a position."""

    def __init__(self, is_wanted: Callable[[Position], bool] | None = None) -> None:
        self._is_wanted = is_wanted

    def starting_weight(self) -> float:
        return 1.0

    def worth_at_end(self, position: Position) -> float:
        return 1.0 if self._is_wanted and self._is_wanted(position) else 0.0

    def worth_of(self, transitions: Sequence[Transition], later: dict[int, float]) -> float:
        if self._is_wanted:
            return sum([each.chance * later[each.to] for each in transitions])
        return sum([each.mean + each.chance * later[each.to] for each in transitions])

    def best_of(self, worths: Sequence[float]) -> float:
        return max(worths)

    def value_of(self, weight: float, worth: float) -> float:
        return weight * worth

    def chance_of(self, weight: float) -> float:
        return weight

    def pass_on(
        self, weight: float, transitions: Sequence[Transition], into: dict[int, float]
    ) -> float:
        damage = 0.0
        for transition in transitions:
            into[transition.to] = into.get(transition.to, 0) + weight * transition.chance
            damage += transition.mean
        return 0 if self._is_wanted else weight * damage


class EnoughDamage(Objective[list[float]]):
    """The chance of doing at least `hit_points` of damage.

    Each list is indexed by the damage so far. Its last item stands for enough, or more.
    """

    def __init__(self, hit_points: int, *, or_stopped: bool) -> None:
        self._hit_points = hit_points
        self._or_stopped = or_stopped

    def starting_weight(self) -> list[float]:
        return [1.0] + [0.0] * self._hit_points

    def worth_at_end(self, position: Position) -> list[float]:
        worth_if_short = 1.0 if self._or_stopped and is_stopped(position) else 0.0
        return [worth_if_short] * self._hit_points + [1.0]

    def worth_of(
        self, transitions: Sequence[Transition], later: dict[int, list[float]]
    ) -> list[float]:
        worth = [0.0] * (self._hit_points + 1)
        for transition in transitions:
            for damage, chance in transition.spread:
                shifted = later[transition.to][damage:] + [1.0] * min(damage, len(worth))
                worth = [old + chance * new for old, new in zip(worth, shifted, strict=True)]
        return worth

    def best_of(self, worths: Sequence[list[float]]) -> list[float]:
        return [max(each) for each in zip(*worths, strict=True)]

    def value_of(self, weight: list[float], worth: list[float]) -> float:
        return float(sum(map(mul, weight, worth)))

    def chance_of(self, weight: list[float]) -> float:
        return sum(weight)

    def pass_on(
        self, weight: list[float], transitions: Sequence[Transition], into: dict[int, list[float]]
    ) -> float:
        for transition in transitions:
            total = into.get(transition.to) or [0.0] * len(weight)
            for damage, chance in transition.spread:
                # The totals below this one are still not enough after the damage.
                short = max(0, self._hit_points - damage)
                enough = sum(weight[short:])
                shifted = [0.0] * (self._hit_points - short) + weight[:short] + [enough]
                total = [old + chance * new for old, new in zip(total, shifted, strict=True)]
            into[transition.to] = total
        return 0
