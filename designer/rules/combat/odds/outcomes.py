"""Every way that one attack can go, found by running the resolver on each run of dice."""

from math import gcd, lcm
from typing import NamedTuple

from designer.rules.book.maneuver import Effect
from designer.rules.combat.blow import Blow, ways
from designer.rules.combat.bout import Bout
from designer.rules.combat.luck import D20, Check
from designer.rules.combat.moves import Move
from designer.rules.combat.resolver import Stance, attempt

# Pairs of a damage total and its weight.
Spread = tuple[tuple[int, int], ...]


class Branch(NamedTuple):
    stance: Stance
    weight: int
    spread: Spread


class Outcomes(NamedTuple):
    branches: tuple[Branch, ...]
    # What the weights add up to.
    whole: int
    # The roll to hit or to land, if one is made.
    check: Check | None


class _EveryRoll:
    """Gives one run of dice. Faces that lead the same way are tried once, and counted."""

    def __init__(self) -> None:
        self._picks: list[int] = []
        self.check: Check | None = None
        self._start()

    def _start(self) -> None:
        self._options: list[int] = []
        self.weight, self.whole = 1, 1
        self.blows: tuple[Blow, ...] = ()

    def advance(self) -> bool:
        """Move to the next run, like an odometer. False after the last."""
        while self._picks and self._picks[-1] + 1 == self._options[len(self._picks) - 1]:
            self._picks.pop()
        if self._picks:
            self._picks[-1] += 1
        self._start()
        return bool(self._picks)

    def d20(self, check: Check, *turning_points: int) -> int:
        if not check.is_save:
            self.check = check
        starts = sorted({1, *(at for at in (check.needed, *turning_points) if at in D20)})
        if len(self._options) == len(self._picks):
            self._picks.append(0)
        pick = self._picks[len(self._options)]
        self._options.append(len(starts))
        self.weight *= (*starts, D20.stop)[pick + 1] - starts[pick]
        self.whole *= len(D20)
        return starts[pick]

    def damage(self, blow: Blow, *, to_attacker: bool = False) -> None:
        if not to_attacker:
            self.blows += (blow,)

    def afflict(self, effect: Effect) -> None:
        """Every time outlasts the round."""

    def note(self, words: str) -> None:
        """Nobody reads these."""


def outcomes(bout: Bout, stance: Stance, move: Move) -> Outcomes:
    luck, runs = _EveryRoll(), []
    while True:
        after, totals = attempt(bout, stance, move, luck), ways(luck.blows)
        runs.append((after, totals, luck.weight, luck.whole * sum(totals.values())))
        if not luck.advance():
            break
    whole = lcm(*(run[-1] for run in runs))
    merged: dict[Stance, dict[int, int]] = {}
    for after, totals, weight, part in runs:
        spread, factor = merged.setdefault(after, {}), weight * (whole // part)
        for damage, count in totals.items():
            spread[damage] = spread.get(damage, 0) + count * factor
    common = gcd(*(weight for spread in merged.values() for weight in spread.values()))
    branches = tuple(
        Branch(
            after,
            sum(spread.values()) // common,
            tuple([(damage, weight // common) for damage, weight in spread.items()]),
        )
        for after, spread in merged.items()
    )
    return Outcomes(branches, whole // common, luck.check)


class OutcomeTable(dict[tuple[Stance, Move], Outcomes]):
    """The outcomes of a bout, each worked out when first asked for."""

    def __init__(self, bout: Bout) -> None:
        super().__init__()
        self.bout = bout

    def __missing__(self, key: tuple[Stance, Move]) -> Outcomes:
        found = self[key] = outcomes(self.bout, *key)
        return found
