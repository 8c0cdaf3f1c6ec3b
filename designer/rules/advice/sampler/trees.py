"""The ways that one step can go, each found by the engine when the dice first fall so.

Every way has its share of the numbers from 0 to 1, and the shares are always in the same order. So
one random number says how a step goes, and says the same whatever has been found before.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise, repeat
from typing import Any, NamedTuple

from designer.rules.combat.action import Blow, count_dice_ways, count_ways
from designer.rules.combat.referee import Referee, first_faces
from designer.rules.combat.rolls import D20, Check
from designer.rules.combat.state import ConditionKind
from designer.rules.dice import Dice

# Beside the two sides, these can own a tree's dice.
THE_INITIATIVE = 2
NO_ONE = 3


class Shares(NamedTuple):
    """What a roll can show, from the lowest, and the chance of each or less."""

    answers: tuple[int, ...]
    chances: tuple[float, ...]

    def draw(self, luck: float) -> int:
        return self.answers[bisect(self.chances, luck)]


class Outcome:
    """One way that a step can go."""

    # The blows that each takes, by its id.
    harms: Sequence[tuple[str, tuple[Blow, ...]]] = ()
    # Hit points must be seen to, in some other way than by the damage beside it in its tree.
    needs_counting = False


class Bud(Outcome):
    """A share of the ways, which no dice have led to yet."""

    needs_counting = True

    def __init__(self, answers: tuple[int, ...], low: float, high: float) -> None:
        self.answers = answers
        self.low = low
        self.high = high


# An outcome, the id of the one whom it damages, and by how much.
Leaf = tuple[Any, str, int]


class Tree:
    __slots__ = ("_play", "bounds", "leaves", "owner", "sure")

    def __init__(self, leaves: list[Leaf], bounds: list[float], owner: int = NO_ONE) -> None:
        """Each bound is where one leaf's share ends, and the next one's begins."""
        self.leaves = leaves
        self.bounds = bounds
        self.owner = owner
        self._play: Callable[[Referee], Outcome]
        # The outcome, if no dice or hit points come into it.
        self.sure: Any = None

    @staticmethod
    def plant(play: Callable[[Referee], Outcome], side: int) -> "Tree":
        tree = Tree([(Bud((), 0, 1), "", 0)], [], side)
        tree._play = play
        return tree

    def find_if_sure(self) -> "Tree":
        self.grow(0)
        (outcome, _, damage), *others = self.leaves
        if not (others or damage or outcome.needs_counting):
            self.sure = outcome
        return self

    def grow(self, luck: float) -> Leaf:
        """Have the engine play the way that this number stands for, which is a bud so far."""
        at = bisect(self.bounds, luck)
        bud, _, _ = self.leaves[at]
        dice = _GrowingDice(bud, luck)
        outcome = self._play(Referee(dice))
        leaves: list[Leaf] = [(each, "", 0) for each in dice.before]
        lows = [each.low for each in dice.before]
        if len(outcome.harms) == 1 and not outcome.needs_counting:
            ((victim, blows),) = outcome.harms
            totals, chances = share_damage(blows)
            leaves += zip(repeat(outcome), repeat(victim), totals, strict=False)
            lows += _list_lows(dice.low, dice.high, chances)
        else:
            outcome.needs_counting = outcome.needs_counting or bool(outcome.harms)
            leaves.append((outcome, "", 0))
            lows.append(dice.low)
        for each in dice.after:
            leaves.append((each, "", 0))
            lows.append(each.low)
        self.leaves[at : at + 1] = leaves
        self.bounds[at:at] = lows[1:]
        return self.leaves[bisect(self.bounds, luck)]


class _GrowingDice:
    """They repeat the answers that led to a bud, and then share it out at each further roll."""

    def __init__(self, bud: Bud, luck: float) -> None:
        self._to_repeat = list(reversed(bud.answers))
        self._answers = bud.answers
        self._luck = luck
        self.low = bud.low
        self.high = bud.high
        # The ways that were not taken, on each side of the one that was.
        self.before: list[Bud] = []
        self.after: list[Bud] = []

    def roll_check(self, who: str, check: Check, turning_point: int = 0) -> int:
        return self._answer(_share_faces(check.needed, turning_point))

    def roll_damage(self, who: str, blow: Blow) -> tuple[int, int]:
        """Damage changes no state, so it is drawn afterwards, from the blows in the events."""
        return 0, 0

    def roll_time(self, who: str, kind: ConditionKind, dice: Dice, unit: str) -> int:
        if kind.ends_a_duel or not dice.groups:
            return dice.most
        return self._answer(_share_totals(dice))

    def _answer(self, shares: Shares) -> int:
        if self._to_repeat:
            return self._to_repeat.pop()
        lows = _list_lows(self.low, self.high, shares.chances)
        spans = zip(shares.answers, pairwise([*lows, self.high]), strict=True)
        buds = [Bud((*self._answers, answer), low, high) for answer, (low, high) in spans]
        at = bisect(lows, self._luck) - 1
        self.before += buds[:at]
        self.after[:0] = buds[at + 1 :]
        taken = buds[at]
        self._answers = taken.answers
        self.low = taken.low
        self.high = taken.high
        return taken.answers[-1]


@lru_cache(maxsize=512)
def share_damage(blows: tuple[Blow, ...]) -> Shares:
    return _share_out(count_ways(blows).items())


@cache
def _share_faces(needed: int, turning_point: int) -> Shares:
    """Faces that lead the same way are one answer."""
    starts = (*first_faces(needed, turning_point), D20.stop)
    return _share_out((start, end - start) for start, end in pairwise(starts))


@cache
def _share_totals(dice: Dice) -> Shares:
    return _share_out(count_dice_ways(dice).items())


def _share_out(ways: Iterable[tuple[int, int]]) -> Shares:
    answers, counts = zip(*sorted(ways), strict=True)
    whole = sum(counts)
    return Shares(answers, tuple(so_far / whole for so_far in accumulate(counts)))


def _list_lows(low: float, high: float, chances: Sequence[float]) -> list[float]:
    """Return where each share begins, when they are laid between those two numbers."""
    width = high - low
    return [low, *[low + width * chance for chance in chances[:-1]]]
