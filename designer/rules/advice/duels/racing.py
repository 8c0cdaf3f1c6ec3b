"""Telling the best of several ways to fight, by playing them all on the same dice."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import sqrt
from operator import mul, sub
from random import Random

from designer.rules.advice.sampler.arena import CLOCK
from designer.rules.advice.sampler.bouts import Bouts
from designer.rules.fights.battle import Battle
from designer.rules.fights.playing import MOST_ROUNDS
from designer.rules.progress import Progress

# The same question always gets the same answer.
_SEED = 1985
_TAPE_LENGTHS = (24, 24, 10)
_FIRST_HEAT = 16
# Where a win is all but sure or hopeless, hit points tell the better way from the worse.
_WORTH_OF_HIT_POINTS = 0.06
# Of two sure wins the quicker is better. A quick loss is no better than a slow one.
_COST_OF_A_ROUND = 0.001
# One is dropped when, even with this many standard errors of bad luck, it would gain too little.
_DOUBT = 1.5
_TOO_LITTLE = 0.008


class Trial:
    """The bouts of one set of tactics. Its first has the same dice as any other trial's first."""

    def __init__(self, bouts: Bouts, battle: Battle) -> None:
        self.bouts = bouts
        # For each side, what each bout was worth to it.
        self.worths: tuple[list[float], list[float]] = ([], [])
        self._luck = iter(Random(_SEED).random, None)
        full = [0, 0]
        for who, side in battle.sides.items():
            full[side] += battle.full_hit_points[who]
        # By id: what each of its hit points is worth to the first side.
        self._rates = [
            (who, (1 - 2 * side) * _WORTH_OF_HIT_POINTS / max(1, full[side]))
            for who, side in battle.sides.items()
        ]

    def play_up_to(self, runs: int) -> None:
        first, second = self.worths
        rest = self._luck
        lucks = [
            (chain(one, rest), chain(other, rest), chain(initiative, rest), rest)
            for one, other, initiative in map(_make_tapes, range(len(first), runs))
        ]
        for arena, left in self.bouts.play(lucks):
            lead = 0.0
            for who, rate in self._rates:
                if not arena.stances[who].out_by:
                    lead += rate * left[who]
            win = 1 - _COST_OF_A_ROUND * (MOST_ROUNDS - left[CLOCK])
            first.append(lead + win if arena.winner == 0 else lead)
            second.append(win - lead if arena.winner == 1 else -lead)

    def weigh(self, side: int, runs: int) -> float:
        self.play_up_to(runs)
        return sum(self.worths[side][:runs]) / runs


def race(
    handicaps: dict[Trial, float], side: int, most_runs: int, progress: Progress
) -> list[Trial]:
    """Return the trials, the best for that side first. Close rivals get most of the bouts."""
    field = list(handicaps)
    dropped: list[Trial] = []
    runs = min(_FIRST_HEAT, most_runs)
    while len(field) > 1:
        scores = {}
        for trial in field:
            progress(0)
            scores[trial] = trial.weigh(side, runs) - handicaps[trial]
        field.sort(key=scores.__getitem__, reverse=True)
        if runs == most_runs:
            break
        leader, *rivals = field
        # A heat costs no more than a final of three.
        room = 3 * most_runs // (2 * runs)
        field = [leader]
        losers: list[Trial] = []
        for rival in rivals:
            doubt = _DOUBT * _find_error(rival.worths[side][:runs], leader.worths[side][:runs])
            may_gain = scores[rival] + doubt - scores[leader] > _TOO_LITTLE
            (field if may_gain and len(field) < max(room, 2) else losers).append(rival)
        dropped[:0] = losers
        runs = min(2 * runs, most_runs)
    return [*field, *dropped]


def _find_error(one: Sequence[float], other: Sequence[float]) -> float:
    """Return the standard error of their difference, allowing for one upset not yet seen."""
    gaps = list(map(sub, one, other))
    runs = len(gaps)
    squares: float = sum(map(mul, gaps, gaps)) - sum(gaps) ** 2 / runs
    return sqrt(squares + 1) / runs


@cache
def _make_tapes(number: int) -> list[list[float]]:
    """Return the first numbers of a bout: each side's, and those of the initiative."""
    draw = Random(_SEED + 1 + number).random
    return [[draw() for _ in range(length)] for length in _TAPE_LENGTHS]
