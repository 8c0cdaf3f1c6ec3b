"""The ways that one step of a fight can go, each found by the engine when the dice first fall so.

A fork is a list with a slot for each face of a roll. A slot holds the next fork, an outcome, or a
`Bud` if no dice have led there yet. So a step that was seen before costs only a few random numbers.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from designer.rules.combat.blow import Blow, count_dice_ways
from designer.rules.combat.every_roll import first_faces
from designer.rules.combat.referee import Referee
from designer.rules.combat.rolls import D20, Check
from designer.rules.combat.state import ConditionKind
from designer.rules.dice import Dice

T = TypeVar("T")
Fork = list[Any]
# It gives a number from 0 up to 1.
Chance = Callable[[], float]
# A time with more equally likely rolls than this is told apart only this finely.
_MOST_SLOTS = 1296


class Bud(Generic[T]):
    """A way for the dice to fall that has not been played yet."""

    __slots__ = ("_answers", "_fork", "_play")

    def __init__(self, play: Callable[[Referee], T], fork: Fork, answers: tuple[int, ...]) -> None:
        self._play = play
        self._fork = fork
        self._answers = answers

    def grow(self, chance: Chance) -> T:
        """Play the step from here on with fresh dice, and put what is found in the bud's place."""
        dice = _GrowingDice(self, self._answers, chance)
        outcome = self._play(Referee(dice))
        dice.tip.become(outcome)
        return outcome

    def branch(self, answers: tuple[int, ...]) -> Fork:
        """Become a fork with those answers, and return it."""
        fork: Fork = []
        buds = {each: Bud(self._play, fork, (*self._answers, each)) for each in set(answers)}
        fork += [buds[answer] for answer in answers]
        self.become(fork)
        return fork

    def become(self, found: object) -> None:
        self._fork[:] = [found if slot is self else slot for slot in self._fork]

    @property
    def last_answer(self) -> int:
        return self._answers[-1]


def plant(play: Callable[[Referee], T]) -> Fork:
    """Return the tree of a step. Its root is a fork with one slot."""
    root: Fork = []
    root.append(Bud(play, root, ()))
    return root


def draw(tree: Fork, chance: Chance) -> Any:
    """Return one outcome of the step, as the dice would give it."""
    found = tree[0]
    while type(found) is list:
        found = found[int(chance() * len(found))]
    if type(found) is Bud:
        return found.grow(chance)
    return found


class _GrowingDice:
    """They repeat the answers that led to a bud, and then make a fork of each further roll."""

    def __init__(self, bud: Bud[Any], answers: tuple[int, ...], chance: Chance) -> None:
        self.tip: Bud[Any] = bud
        self._to_repeat = list(answers)
        self._chance = chance

    def roll_check(self, who: str, check: Check, turning_point: int = 0) -> int:
        return self._answer(_faces_alike(check.needed, turning_point))

    def roll_damage(self, who: str, blow: Blow) -> tuple[int, int]:
        """Damage changes no state, so it is drawn afterwards, from the blows in the events."""
        return 0, 0

    def roll_time(self, who: str, kind: ConditionKind, dice: Dice, unit: str) -> int:
        if kind.ends_a_duel or not dice.groups:
            return dice.most
        return self._answer(_totals_of(dice))

    def _answer(self, answers: tuple[int, ...]) -> int:
        if self._to_repeat:
            return self._to_repeat.pop(0)
        fork = self.tip.branch(answers)
        self.tip = fork[int(self._chance() * len(fork))]
        return int(self.tip.last_answer)


@cache
def _faces_alike(needed: int, turning_point: int) -> tuple[int, ...]:
    """Return, for each face of the d20, the lowest face that leads the same way."""
    starts = first_faces(needed, turning_point)
    return tuple(max(start for start in starts if start <= face) for face in D20)


@cache
def _totals_of(dice: Dice) -> tuple[int, ...]:
    """Return each total as many times as the dice have ways to show it."""
    counted = count_dice_ways(dice)
    whole = sum(counted.values())
    slots = min(whole, _MOST_SLOTS)
    totals: list[int] = []
    so_far = 0
    for total, count in sorted(counted.items()):
        so_far += count
        totals += [total] * (so_far * slots // whole - len(totals))
    return tuple(totals)
