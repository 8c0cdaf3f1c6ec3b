"""The exact odds of a round. Weights are whole numbers throughout, and fractions come last."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from designer.rules.combat.bout import Bout
from designer.rules.combat.luck import Check
from designer.rules.combat.odds.outcomes import Outcomes, OutcomeTable, Spread
from designer.rules.combat.odds.plan import Half, as_plan, lay_out
from designer.rules.combat.resolver import Stance, begin_round, opening_stance
from designer.rules.errors import InputError
from designer.rules.progress import Progress, ignore_progress

MOST_ATTACKS = 400
MOST_BLOW = 500
MOST_DAMAGE = 15_000
# Bits to be added in all, which is about half a minute's work.
_MOST_WORK = 4e11
_QUICK_ATTACKS, _QUICK_SPREAD = 6, 40
# What may be true at the round's end.
EVENTS: dict[str, Callable[[Stance], bool]] = {
    "stunned": lambda end: end.stunned and not end.helpless,
    "helpless": lambda end: end.helpless,
    "held": lambda end: end.is_held,
    "disarmed": lambda end: end.foe_disarmed or (end.caught, end.trapped) != (None, None),
    "target_prone": lambda end: end.foe_prone,
    "in_pain": lambda end: bool(end.pain),
    "maimed": lambda end: end.maimed,
    "attacker_prone": lambda end: end.prone,
    "attacker_falls": lambda end: end.fell,
    "attacker_loses_attack": lambda end: end.off_balance,
    "attacker_loses_initiative": lambda end: end.late,
    "attacker_exposed": lambda end: bool(end.exposed),
    "attacker_disarmed": lambda end: end.disarmed,
    "attacker_hurt": lambda end: end.hurt,
}
RISKS = tuple(event for event in EVENTS if event.startswith("attacker_"))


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
    _ends: Mapping[Stance, int]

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
        """Of any of these `EVENTS`, such as "stunned" or "attacker_prone"."""
        ends = (w for end, w in self._ends.items() if any(EVENTS[e](end) for e in events))
        return Fraction(sum(ends), self._whole)

    def _weights(self) -> dict[int, int]:
        totals = sorted({*self._free, *self._stopped})
        return {t: self._free.get(t, 0) + self._stopped.get(t, 0) for t in totals}


@dataclass(frozen=True)
class _Step:
    """One attack, from each stance that can lead to it."""

    outcomes: Mapping[Stance, Outcomes]
    whole: int


def require_modest(bout: Bout, halves: Sequence[Half]) -> None:
    """Refuse at once what no real play brings."""
    moves = [move for half in halves for move in half]
    if len(moves) > MOST_ATTACKS:
        raise InputError(f"A round can have at most {MOST_ATTACKS} attacks, not {len(moves)}.")
    most = {
        move: sum(
            max(blow.most, blow.dice.span + blow.added.span) for _, blow in move.success if blow
        )
        for move in {*moves, *bout.moves.values()}
    }
    if (largest := max(most.values())) > MOST_BLOW:
        raise InputError(f"One blow can do at most {MOST_BLOW} damage, not {largest}.")
    if (total := sum(most[move] for move in moves)) > MOST_DAMAGE:
        raise InputError(f"A round can do at most {MOST_DAMAGE:,} damage, not {total:,}.")


def is_quick(bout: Bout) -> bool:
    """Whether the odds of any plan take no more than about a frame."""
    blows = (blow for move in bout.moves.values() for _, blow in move.success if blow)
    spread = max(blow.dice.span + blow.added.span for blow in blows)
    return bout.whole_count.total <= _QUICK_ATTACKS and spread <= _QUICK_SPREAD


def plan_odds(
    bout: Bout,
    plan: Sequence[str],
    progress: Progress = ignore_progress,
    table: OutcomeTable | None = None,
) -> Odds:
    """Raises `RuleError` for a plan that the rules forbid, and `InputError` past the limits."""
    halves = lay_out(bout, plan)
    require_modest(bout, halves)
    table = OutcomeTable(bout) if table is None else table
    weights, whole = {opening_stance(bout): 1}, 1
    steps, attacks = [], []
    for half in halves:
        for at, move in enumerate(half):
            found = {s: table[s if at else begin_round(bout, s), move] for s in weights}
            steps.append(step := _Step(found, lcm(*(each.whole for each in found.values()))))
            after: dict[Stance, int] = {}
            rolls: dict[Check, float] = {}
            for stance, (branches, part, check) in found.items():
                if check:
                    rolls[check] = rolls.get(check, 0) + weights[stance] / whole
                weight = weights[stance] * (step.whole // part)
                for branch in branches:
                    after[branch.stance] = after.get(branch.stance, 0) + weight * branch.weight
            if not at or not half[0].takes_the_round:
                attacks.append(AttackOdds(tuple(sorted(rolls.items(), key=lambda r: -r[1]))))
            weights, whole = after, whole * step.whole
            progress(0)
    free, stopped = _damage(steps, weights, whole, progress)
    return Odds(as_plan(halves), tuple(attacks), whole, free, stopped, weights)


# From one group of stances: the next group, the damage on the way there, and a factor for it.
_Links = tuple[tuple[int, Spread, int], ...]


def _grouped(steps: Sequence[_Step], ends: Mapping[Stance, int]) -> list[list[_Links]]:
    """The steps again, with stances merged that have the same future. Most flags make no odds."""
    groups = {end: int(end.is_stopped) for end in ends}
    found = []
    for step in reversed(steps):
        known: dict[_Links, int] = {}
        earlier = {}
        for stance, (branches, part, _) in step.outcomes.items():
            links = tuple([(groups[b.stance], b.spread, step.whole // part) for b in branches])
            earlier[stance] = known.setdefault(links, len(known))
        found.append(list(known))
        groups = earlier
    return found[::-1]


def _damage(
    steps: Sequence[_Step], ends: Mapping[Stance, int], whole: int, progress: Progress
) -> tuple[dict[int, int], dict[int, int]]:
    """All the totals' weights lie side by side in one integer, so adding damage is a shift."""
    size = whole.bit_length() // 8 + 1
    width, grouped = 8 * size, _grouped(steps, ends)
    costs, reach = [], 1
    for step in grouped:
        costs.append(width * reach * sum(len(link[1]) for links in step for link in links))
        reach += max(damage for links in step for link in links for damage, _ in link[1])
    if sum(costs) > _MOST_WORK:
        raise InputError("This round is too large to work out. Use fewer attacks or smaller dice.")

    packed, done, work = {0 if steps else int(next(iter(ends)).is_stopped): 1}, 0, sum(costs)
    for step, cost in zip(grouped, costs, strict=True):
        after: dict[int, int] = {}
        for group, before in packed.items():
            for then, spread, factor in step[group]:
                by_weight: dict[int, int] = {}
                for damage, weight in spread:
                    by_weight[weight] = by_weight.get(weight, 0) + (before << width * damage)
                moved = sum([shifted * (weight * factor) for weight, shifted in by_weight.items()])
                after[then] = after.get(then, 0) + moved
        packed, done = after, done + cost
        progress(done / work)

    def unpacked(number: int) -> dict[int, int]:
        raw = number.to_bytes(number.bit_length() // 8 + 1, "little")
        parts = (int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size))
        return {total: weight for total, weight in enumerate(parts) if weight}

    return unpacked(packed.get(0, 0)), unpacked(packed.get(1, 0))
