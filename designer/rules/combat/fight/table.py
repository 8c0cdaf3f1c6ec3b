"""The dice at the table, rolled by the app or typed in, and the log's account of them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from designer.rules.book.maneuver import Effect, Measure
from designer.rules.combat.blow import Blow
from designer.rules.combat.fight.conditions import AFFLICTIONS, KINDS, ROUNDS_IN
from designer.rules.combat.luck import Check
from designer.rules.dice import Dice
from designer.rules.errors import InputError, require_within
from designer.rules.words import counted

# Given dice with no constant, and what they are for, it says what they show.
Roller = Callable[[Dice, str], int]


class RollWanted(Exception):
    """A step needs one more real roll. Take the step again with that roll added."""

    def __init__(self, dice: Dice, what: str) -> None:
        super().__init__(f"{what}: roll {dice}")
        self.dice, self.what = dice, what
        # What the step has come to so far, as the log will have it.
        self.so_far: list[str] = []

    @property
    def is_sum(self) -> bool:
        return sum(abs(count) for count, _ in self.dice.groups) > 1

    @property
    def possible(self) -> range:
        return range(self.dice.most - self.dice.span, self.dice.most + 1)

    def read(self, text: str) -> int:
        """A total, or each die as in "4 5 6" or "4+5+6". Raises `InputError`."""
        text, faces = text.strip(), re.findall(r"[0-9]{1,7}", text)
        limits = f"from {self.possible[0]} to {self.possible[-1]}"
        if re.fullmatch(r"-?[0-9]{1,7}", text) and int(text) in self.possible:
            return int(text)
        if not text:
            raise InputError(f"Type a number {limits}.")
        dice = [sides for count, sides in self.dice.groups if count > 0 for _ in range(count)]
        is_list = re.fullmatch(r"[0-9+, ]+", text) and len(faces) == len(dice) > 1
        if is_list and sum(dice) == self.dice.most == self.dice.span + len(dice):
            for face, sides in zip(faces, dice, strict=True):
                require_within(f"A d{sides}", int(face), range(1, sides + 1))
            return sum(map(int, faces))
        raise InputError(f"{self.dice} shows {limits}, not “{text[:20]}”.")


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
        face = self._roll(Dice.die(20), what)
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
        state = KINDS[AFFLICTIONS[effect.kind]].label.lower() if effect.kind in AFFLICTIONS else ""
        rounds = self.rounds(effect.duration, state) if is_timed else None
        self.afflictions.append((effect, rounds))

    def note(self, words: str) -> None:
        self._lines[-1][1].append(words)

    def rounds(self, time: Measure | None, state: str = "") -> int:
        """Roll a length of time, for which the target may be in some state."""
        if time is None:
            return 0
        dice, what = time.dice or Dice(), self._lines[-1][0].strip()
        what = f"{self._target} is {state}" if state else what
        amount = self._roll(dice, f"{what}: for how many {time.unit}s?")
        amount += dice.constant + int(time.per_level * self._level)
        rolled = f" on {dice}" * bool(dice.groups)
        self.note(f"{state} {counted(amount, time.unit)}{rolled}".strip())
        return amount * ROUNDS_IN.get(time.unit, 1)

    def _roll(self, dice: Dice, what: str) -> int:
        try:
            return self._roller(replace(dice, constant=0), what) if dice.groups else 0
        except RollWanted as wanted:
            wanted.so_far = [line.strip() for line in self.lines]
            raise


def _sum(first: object, *amounts: int) -> str:
    return str(first) + "".join(f" {'-' if n < 0 else '+'} {abs(n)}" for n in amounts if n)
