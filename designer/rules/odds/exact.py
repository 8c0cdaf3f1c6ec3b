"""The exact odds of a round. Weights are whole numbers throughout, and fractions come last."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain
from math import lcm
from operator import itemgetter
from typing import NamedTuple

from designer.rules.combat.action import Action
from designer.rules.combat.rolls import Check
from designer.rules.errors import InputError, quote_input
from designer.rules.frozen import frozen
from designer.rules.odds.endings import EVENTS, events_at, is_stopped
from designer.rules.odds.matchup import Matchup
from designer.rules.odds.outcomes import Outcomes, OutcomeTable, Spread
from designer.rules.odds.plan import Half, as_plan, fills_both_halves, lay_out
from designer.rules.progress import Progress, ignore_progress
from designer.rules.terms import SheetFigure
from designer.rules.words import join_words, write_percent

# Bits to be added in all, which is about half a minute's work.
_MOST_WORK = 4e11
_FREE = 0
_STOPPED = 1
MOST_ATTACKS = 400
MOST_BLOW = 500
MOST_DAMAGE = 15_000
_QUICK_ATTACKS = 6
_QUICK_SPREAD = 40
# Tails rarer than this would only squeeze the rest.
_TAIL = 0.0005
_FEWEST_BARS = 6
FIGURE_LABELS = ("Average damage", "Down to 0 hp", "Down, stunned or held", "No damage")


class DamageStep(NamedTuple):
    """One attack, from each position that can lead to it."""

    outcomes: Mapping[int, Outcomes]
    whole: int


# From one group of positions: the next group, the damage on the way there, and a factor for it.
_Links = tuple[tuple[int, Spread, int], ...]


@frozen
class AttackOdds:
    """One attack of the round. Its rolls differ with what went before; the likeliest is first."""

    rolls: tuple[tuple[Check, float], ...]
    # However the dice fall, the attacker can't make it.
    is_lost: bool


@frozen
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
        weighted = sum(total * weight for total, weight in self._weights().items())
        return Fraction(weighted, self._whole)

    @property
    def no_damage(self) -> Fraction:
        return 1 - self.drops(1)

    def drops(self, hit_points: int) -> Fraction:
        """Return the chance of at least that much damage."""
        weights = (weight for total, weight in self._weights().items() if total >= hit_points)
        return Fraction(sum(weights), self._whole)

    def stops(self, hit_points: int | None = None) -> Fraction:
        """Return the chance that the target ends helpless, stunned, held or out of hit points."""
        stopped = sum(self._stopped.values())
        if hit_points is not None:
            stopped += sum(weight for total, weight in self._free.items() if total >= hit_points)
        return Fraction(stopped, self._whole)

    def chance(self, *events: str) -> Fraction:
        """Return the chance of any of these events, such as "stunned" or "attacker_prone"."""
        for event in events:
            if event not in EVENTS:
                raise InputError(
                    f"The event must be one of {join_words(EVENTS, 'or')}, "
                    f"not {quote_input(str(event))}."
                )
        ends = (weight for end, weight in self._ends.items() if not end.isdisjoint(events))
        return Fraction(sum(ends), self._whole)

    def _weights(self) -> dict[int, int]:
        totals = sorted({*self._free, *self._stopped})
        return {total: self._free.get(total, 0) + self._stopped.get(total, 0) for total in totals}


def require_modest(matchup: Matchup, halves: Sequence[Half]) -> None:
    """Refuse at once what no real play brings."""
    planned = list(chain.from_iterable(halves))
    require_modest_count(len(planned))
    most = {action: most_damage(action, matchup.target.size) for action in matchup.actions.values()}
    require_modest_blow(max(most.values()))
    total = sum(most.get(action, 0) for action in planned)
    if total > MOST_DAMAGE:
        raise InputError(f"A round can do at most {MOST_DAMAGE:,} damage, not {total:,}.")


def require_modest_count(attacks: int) -> None:
    if attacks > MOST_ATTACKS:
        raise InputError(f"A round can have at most {MOST_ATTACKS} attacks, not {attacks}.")


def require_modest_blow(damage: int) -> None:
    if damage > MOST_BLOW:
        raise InputError(f"One blow can do at most {MOST_BLOW} damage, not {damage}.")


def most_damage(action: Action, size: str) -> int:
    """Return the most that it can do. Dice that a penalty cancels are as much work, and count."""
    most = action.rolls * sum(max(blow.most, blow.span) for blow in action.blows_against(size))
    return most + most_damage(action.if_all_hit, size) if action.if_all_hit else most


def is_quick(matchup: Matchup) -> bool:
    """Return whether the odds of any plan take no more than about a frame."""
    if any(reaction.rolls > 1 for reaction in matchup.target.reactions.values()):
        return False
    for action in matchup.actions.values():
        if any(blow.span > _QUICK_SPREAD for blow in action.blows_against(matchup.target.size)):
            return False
    return matchup.attacks_left <= _QUICK_ATTACKS


def plan_odds(
    table: OutcomeTable, plan: Sequence[str], progress: Progress = ignore_progress
) -> Odds:
    """Return the odds of the plan, by following it one attack at a time.

    Raises `RuleError` for a plan that the rules forbid, and `InputError` past the limits.
    """
    halves = lay_out(table.matchup, plan)
    require_modest(table.matchup, halves)
    # By its number, the weight of each position that the round can have reached.
    weights = {0: 1}
    whole = 1
    steps: list[DamageStep] = []
    attacks = []
    for half in halves:
        for action in half:
            opens_half = table.matchup.opens_half(len(steps))
            outcomes = {}
            is_lost = True
            for position in weights:
                start = table.begin_half(position) if opens_half else position
                outcomes[position] = table.outcomes(start, action)
                is_lost = is_lost and (start, action) in table.lost
            step = DamageStep(outcomes, lcm(*(each.whole for each in outcomes.values())))
            steps.append(step)
            is_filler = half[0].takes_the_round and not opens_half
            is_filler = is_filler or (fills_both_halves(halves) and len(steps) > 1)
            if action.attacks and not is_filler:
                attacks.append(AttackOdds(_rolls_made(step, weights, whole), is_lost))
            weights = _weights_after(step, weights)
            whole *= step.whole
            progress(0)
    stopped = {end: is_stopped(table.positions[end]) for end in weights}
    when_free, when_stopped = sum_damage(steps, stopped, whole, progress)
    endings: Counter[frozenset[str]] = Counter()
    for end, weight in weights.items():
        endings[events_at(table.positions[end])] += weight
    return Odds(
        plan=as_plan(halves),
        attacks=tuple(attacks),
        _whole=whole,
        _free=when_free,
        _stopped=when_stopped,
        _ends=endings,
    )


def _rolls_made(
    step: DamageStep, weights: Mapping[int, int], whole: int
) -> tuple[tuple[Check, float], ...]:
    chances: dict[Check, float] = {}
    for position, outcomes in step.outcomes.items():
        if check := outcomes.check:
            chances[check] = chances.get(check, 0) + weights[position] / whole
    likeliest_first = sorted(chances.items(), key=itemgetter(1), reverse=True)
    return tuple(likeliest_first)


def _weights_after(step: DamageStep, weights: Mapping[int, int]) -> dict[int, int]:
    after: dict[int, int] = {}
    for position, outcomes in step.outcomes.items():
        weight = weights[position] * (step.whole // outcomes.whole)
        for branch in outcomes.branches:
            after[branch.to] = after.get(branch.to, 0) + weight * branch.weight
    return after


def sum_damage(
    steps: Sequence[DamageStep], stopped: Mapping[int, bool], whole: int, progress: Progress
) -> tuple[dict[int, int], dict[int, int]]:
    """Return the weights by damage where the target ends free, and where it ends `stopped`.

    All the totals' weights lie side by side in one integer, so that adding damage is a shift.
    """
    slot_bytes = whole.bit_length() // 8 + 1
    slot_bits = 8 * slot_bytes
    grouped = _group_positions(steps, stopped)
    costs = _estimate_work(grouped, slot_bits)
    work = sum(costs)
    if work > _MOST_WORK:
        raise InputError("This round is too large to work out. Use fewer attacks or smaller dice.")
    packed = {0: 1}
    done = 0
    for step, cost in zip(grouped, costs, strict=True):
        after: dict[int, int] = {}
        for group, before in packed.items():
            for next_group, spread, factor in step[group]:
                by_weight: dict[int, int] = {}
                for damage, weight in spread:
                    by_weight[weight] = by_weight.get(weight, 0) + (before << slot_bits * damage)
                moved = sum([shifted * (weight * factor) for weight, shifted in by_weight.items()])
                after[next_group] = after.get(next_group, 0) + moved
        packed = after
        done += cost
        progress(done / work)
    return _unpack(packed.get(_FREE, 0), slot_bytes), _unpack(packed.get(_STOPPED, 0), slot_bytes)


def _group_positions(
    steps: Sequence[DamageStep], stopped: Mapping[int, bool]
) -> list[list[_Links]]:
    """Return the steps again, with positions merged that have the same future."""
    groups = {end: _STOPPED if is_stopped else _FREE for end, is_stopped in stopped.items()}
    found = []
    for step in reversed(steps):
        known: dict[_Links, int] = {}
        earlier = {}
        for position, (branches, own_whole, _) in step.outcomes.items():
            factor = step.whole // own_whole
            links = tuple([(groups[branch.to], branch.spread, factor) for branch in branches])
            earlier[position] = known.setdefault(links, len(known))
        found.append(list(known))
        groups = earlier
    return found[::-1]


def _estimate_work(grouped: Sequence[Sequence[_Links]], slot_bits: int) -> list[int]:
    """Return about how many bits each step has to add."""
    costs = []
    # How many totals of damage there can be so far.
    reach = 1
    for step in grouped:
        spreads = [spread for _, spread, _ in chain.from_iterable(step)]
        costs.append(slot_bits * reach * sum(map(len, spreads)))
        most_damage, _ = max(map(max, spreads))
        reach += most_damage
    return costs


def _unpack(number: int, slot_bytes: int) -> dict[int, int]:
    raw = number.to_bytes(number.bit_length() // 8 + 1, "little")
    weights = {}
    for total, start in enumerate(range(0, len(raw), slot_bytes)):
        weight = int.from_bytes(raw[start : start + slot_bytes], "little")
        if weight:
            weights[total] = weight
    return weights


def list_round_figures(odds: Odds, hit_points: int) -> list[SheetFigure]:
    """Return the chief figures of a round, against a target with so many hit points."""
    mean = float(odds.mean_damage)
    chances = (odds.drops(hit_points), odds.stops(hit_points), odds.no_damage)
    values = (f"{mean:.1f}", *map(write_percent, chances))
    terms = (
        f"The average over every fall of the dice: {mean:.3f}",
        f"The chance of {hit_points} damage or more",
        "The chance that it ends the round at 0 hit points, helpless, stunned or held",
        "The chance that no damage is done",
    )
    return [SheetFigure(*each) for each in zip(FIGURE_LABELS, values, terms, strict=True)]


def find_likely_totals(chances: Mapping[int, float]) -> range:
    """Return the totals to plot, without the rare ones at either end."""
    likely = []
    chance_so_far = 0.0
    for total, chance in chances.items():
        chance_so_far += chance
        if chance_so_far >= _TAIL and chance_so_far - chance <= 1 - _TAIL:
            likely.append(total)
    if not likely:
        return range(0)
    return range(likely[0], max(likely[-1] + 1, likely[0] + _FEWEST_BARS))
