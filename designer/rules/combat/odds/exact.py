"""The exact odds of a round. Weights are whole numbers throughout, and fractions come last."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from designer.rules.combat.odds.damage_totals import DamageStep, sum_damage
from designer.rules.combat.odds.endings import EVENTS, events_at, is_stopped
from designer.rules.combat.odds.matchup import Matchup
from designer.rules.combat.odds.outcomes import OutcomeTable
from designer.rules.combat.odds.plan import Half, as_plan, lay_out
from designer.rules.combat.rolls import Check
from designer.rules.errors import InputError
from designer.rules.progress import Progress, ignore_progress
from designer.rules.words import join_words

MOST_ATTACKS = 400
MOST_BLOW = 500
MOST_DAMAGE = 15_000
_QUICK_ATTACKS = 6
_QUICK_SPREAD = 40


@dataclass(frozen=True)
class AttackOdds:
    """One attack of the round. Its rolls differ with what went before; the likeliest is first."""

    rolls: tuple[tuple[Check, float], ...]


@dataclass(frozen=True)
class Odds:
    # An action for every attack, or one for a whole round.
    plan: tuple[str, ...]
    attacks: tuple[AttackOdds, ...]
    _whole: int
    # Weights by damage, where the target can still act and where it can't.
    _free: Mapping[int, int]
    _stopped: Mapping[int, int]
    # Weights by the events that are true at the end.
    _ends: Mapping[frozenset[str], int]

    @property
    def damage(self) -> dict[int, Fraction]:
        return {total: Fraction(weight, self._whole) for total, weight in self._weights().items()}

    @property
    def damage_curve(self) -> dict[int, float]:
        """As `damage`, without the cost of reducing fractions."""
        return {total: weight / self._whole for total, weight in self._weights().items()}

    @property
    def mean_damage(self) -> Fraction:
        return Fraction(sum(t * weight for t, weight in self._weights().items()), self._whole)

    @property
    def no_damage(self) -> Fraction:
        return 1 - self.drops(1)

    def drops(self, hit_points: int) -> Fraction:
        """The chance of at least that much damage."""
        weights = (w for total, w in self._weights().items() if total >= hit_points)
        return Fraction(sum(weights), self._whole)

    def stops(self, hit_points: int | None = None) -> Fraction:
        """The chance that the target ends helpless, stunned or held, or with no hit points."""
        dropped = (w for t, w in self._free.items() if hit_points is not None and t >= hit_points)
        return Fraction(sum(self._stopped.values()) + sum(dropped), self._whole)

    def chance(self, *events: str) -> Fraction:
        """The chance of any of these events, such as "stunned" or "attacker_prone"."""
        for event in events:
            if event not in EVENTS:
                raise InputError(
                    f'The event must be one of {join_words(EVENTS, "or")}, not "{str(event)[:40]}".'
                )
        ends = (weight for end, weight in self._ends.items() if not end.isdisjoint(events))
        return Fraction(sum(ends), self._whole)

    def _weights(self) -> dict[int, int]:
        totals = sorted({*self._free, *self._stopped})
        return {t: self._free.get(t, 0) + self._stopped.get(t, 0) for t in totals}


def require_modest(matchup: Matchup, halves: Sequence[Half]) -> None:
    """Refuse at once what no real play brings."""
    planned = [action for half in halves for action in half]
    if len(planned) > MOST_ATTACKS:
        raise InputError(f"A round can have at most {MOST_ATTACKS} attacks, not {len(planned)}.")
    most = {}
    for action in matchup.actions.values():
        blows = action.blows_against(matchup.target.size)
        most[action] = sum(max(blow.most, blow.span) for blow in blows)
    if (largest := max(most.values())) > MOST_BLOW:
        raise InputError(f"One blow can do at most {MOST_BLOW} damage, not {largest}.")
    if (total := sum(most[action] for action in planned)) > MOST_DAMAGE:
        raise InputError(f"A round can do at most {MOST_DAMAGE:,} damage, not {total:,}.")


def is_quick(matchup: Matchup) -> bool:
    """Return whether the odds of any plan take no more than about a frame."""
    for action in matchup.actions.values():
        if any(blow.span > _QUICK_SPREAD for blow in action.blows_against(matchup.target.size)):
            return False
    return matchup.whole_count.total <= _QUICK_ATTACKS


def plan_odds(
    table: OutcomeTable, plan: Sequence[str], progress: Progress = ignore_progress
) -> Odds:
    """Raises `RuleError` for a plan that the rules forbid, and `InputError` past the limits."""
    halves = lay_out(table.matchup, plan)
    require_modest(table.matchup, halves)
    weights = {0: 1}
    whole = 1
    steps = []
    attacks = []
    for half in halves:
        for at, action in enumerate(half):
            found = {}
            for position in weights:
                found[position] = table.outcomes(
                    position if at else table.begin_half(position), action
                )
            step = DamageStep(found, lcm(*(each.whole for each in found.values())))
            steps.append(step)
            if not at or not half[0].takes_the_round:
                attacks.append(_rolls_made(step, weights, whole))
            weights = _weights_after(step, weights)
            whole *= step.whole
            progress(0)
    stopped = {end: is_stopped(table.positions[end]) for end in weights}
    when_free, when_stopped = sum_damage(steps, stopped, whole, progress)
    ends: dict[frozenset[str], int] = {}
    for end, weight in weights.items():
        events = events_at(table.positions[end])
        ends[events] = ends.get(events, 0) + weight
    return Odds(as_plan(halves), tuple(attacks), whole, when_free, when_stopped, ends)


def _rolls_made(step: DamageStep, weights: Mapping[int, int], whole: int) -> AttackOdds:
    chances: dict[Check, float] = {}
    for position, (_, _, check) in step.outcomes.items():
        if check:
            chances[check] = chances.get(check, 0) + weights[position] / whole
    return AttackOdds(tuple(sorted(chances.items(), key=lambda roll: -roll[1])))


def _weights_after(step: DamageStep, weights: Mapping[int, int]) -> dict[int, int]:
    after: dict[int, int] = {}
    for position, (branches, part, _) in step.outcomes.items():
        weight = weights[position] * (step.whole // part)
        for branch in branches:
            after[branch.to] = after.get(branch.to, 0) + weight * branch.weight
    return after
