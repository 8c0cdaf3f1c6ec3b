"""The dice at the table, rolled by the app or typed in, and the log's account of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from designer.rules.combat.blow import Blow
from designer.rules.combat.luck import Check
from designer.rules.dice import Dice
from designer.rules.errors import require_within
from designer.rules.fight.conditions import ROUNDS_IN
from designer.rules.maneuver import Effect, Measure
from designer.rules.words import counted

# Given dice with no constant, and what they are for, it says what they show.
Roller = Callable[[Dice, str], int]


class RollWanted(Exception):
    """A step needs one more real roll. Take the step again with that roll added."""

    def __init__(self, dice: Dice, what: str) -> None:
        super().__init__(f"{what}: roll {dice}")
        self.dice, self.what = dice, what

    @property
    def is_sum(self) -> bool:
        return sum(abs(count) for count, _ in self.dice.groups) > 1

    @property
    def possible(self) -> range:
        return range(self.dice.most - self.dice.span, self.dice.most + 1)


def app_rolls(rng: Random) -> Roller:
    return lambda dice, _: dice.roll(rng)


def typed_rolls(rolls: Sequence[int]) -> Roller:
    left = list(rolls)

    def roll(dice: Dice, what: str) -> int:
        wanted = RollWanted(dice, what)
        if not left:
            raise wanted
        require_within(f"A roll of {dice}", left[0], wanted.possible)
        return left.pop(0)

    return roll


class Table:
    """The resolver's luck in a fight. It keeps what happened, and words it for the log."""

    def __init__(self, roller: Roller, heading: str, target: str = "", level: int = 0) -> None:
        self._roller, self._target, self._level = roller, target, level
        self._lines: list[tuple[str, list[str]]] = [(heading, [])]
        self.dealt = self.taken = 0
        # Each with the rounds that it lasts, where that is rolled now.
        self.afflictions: list[tuple[Effect, int | None]] = []

    @property
    def lines(self) -> list[str]:
        return [f"{heading}: {', '.join(parts)}" for heading, parts in self._lines if parts]

    def d20(self, check: Check, *turning_points: int) -> int:
        if check.is_save and self._target:
            self._lines.append((f"  {'' if check.is_own else f'{self._target}, '}{check.what}", []))
        what = f"{self._lines[-1][0].strip()}, needing {check.needed}"
        face = self._roller(Dice.die(20), what)
        self.note(
            f"{_sum(face, *(term.amount for term in check.modifiers.terms))} against {check.number}"
        )
        return face

    def damage(self, blow: Blow, *, to_attacker: bool = False) -> None:
        what = f"{self._lines[0][0]}, damage"
        rolled, added = self._roll(blow.dice, what), self._roll(blow.added, f"{what} added")
        total = blow.total(rolled + blow.dice.constant, added + blow.added.constant)
        working = _sum(rolled, blow.dice.constant)
        if blow.times != 1:
            working = f"{blow.times} x " + (f"({working})" if blow.dice.constant else working)
        working = _sum(working, added, blow.added.constant) + ", halved" * blow.halved
        self.note(f"{total} damage" if working == str(total) else f"{working} = {total}")
        if to_attacker:
            self.taken += total
        else:
            self.dealt += total

    def afflict(self, effect: Effect) -> None:
        # A choke's time is that of the faint that may follow it.
        is_timed = effect.duration is not None and effect.kind != "choke"
        self.afflictions.append((effect, self.rounds(effect.duration) if is_timed else None))

    def note(self, words: str) -> None:
        self._lines[-1][1].append(words)

    def rounds(self, time: Measure | None) -> int:
        """Roll a length of time."""
        if time is None:
            return 0
        dice, what = time.dice or Dice(), self._lines[-1][0].strip()
        amount = self._roll(dice, f"{what}: how many {time.unit}s it lasts")
        amount += dice.constant + int(time.per_level * self._level)
        self.note(counted(amount, time.unit) + f" on {dice}" * bool(dice.groups))
        return amount * ROUNDS_IN.get(time.unit, 1)

    def _roll(self, dice: Dice, what: str) -> int:
        return self._roller(replace(dice, constant=0), what) if dice.groups else 0


def _sum(first: object, *amounts: int) -> str:
    return str(first) + "".join(f" {'-' if n < 0 else '+'} {abs(n)}" for n in amounts if n)
