"""The dice at the table, rolled by the app or typed in."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from designer.rules.combat.blow import Blow
from designer.rules.combat.fight.order import INITIATIVE_DIE
from designer.rules.combat.rolls import Check
from designer.rules.combat.state import ConditionKind
from designer.rules.dice import Dice
from designer.rules.errors import InputError, require_within

_D20 = Dice.die(20)
_D6 = Dice.die(INITIATIVE_DIE)


class Purpose(NamedTuple):
    """What a roll is for. It is one of these, or else a side's initiative."""

    # A combatant's id, or a side's name.
    who: str
    check: Check | None = None
    blow: Blow | None = None
    condition: ConditionKind | None = None
    unit: str = ""


# Given dice with no constant, and what they are for, it says what they show.
Roller = Callable[[Dice, Purpose], int]


class RollWanted(Exception):
    """A step needs one more real roll. Take the step again with that roll added."""

    def __init__(self, dice: Dice, purpose: Purpose) -> None:
        super().__init__(f"Roll {dice}")
        self.dice = dice
        self.purpose = purpose
        # Whoever writes the log adds the purpose in words, and the step's lines so far.
        self.question = ""
        self.so_far: list[str] = []

    @property
    def is_sum(self) -> bool:
        return sum(abs(count) for count, _ in self.dice.groups) > 1

    @property
    def possible(self) -> range:
        return range(self.dice.most - self.dice.span, self.dice.most + 1)

    def read(self, text: str) -> int:
        """Return the total that was typed, whole or as dice: "4 5 6". Raises `InputError`."""
        text = text.strip()
        limits = f"from {self.possible[0]} to {self.possible[-1]}"
        if not text:
            raise InputError(f"Type a number {limits}.")
        if re.fullmatch(r"-?[0-9]{1,7}", text) and int(text) in self.possible:
            return int(text)
        faces = [int(face) for face in re.findall(r"[0-9]{1,7}", text)]
        dice = self._list_sides()
        is_list = re.fullmatch(r"[0-9+, ]+", text) and len(faces) == len(dice) > 1
        is_plain_sum = sum(dice) == self.dice.most == self.dice.span + len(dice)
        if not (is_list and is_plain_sum):
            raise InputError(f"{self.dice} shows {limits}, not “{text[:20]}”.")
        for face, sides in zip(faces, dice, strict=True):
            require_within(f"A d{sides}", face, range(1, sides + 1))
        return sum(faces)

    def _list_sides(self) -> list[int]:
        """Return the sides of each die that is added."""
        dice = []
        for count, sides in self.dice.groups:
            if count > 0:
                dice += [sides] * count
        return dice


def app_rolls(rng: Random) -> Roller:
    return lambda dice, _: dice.roll(rng)


def typed_rolls(rolls: Sequence[int]) -> Roller:
    left = list(rolls)

    def roll(dice: Dice, purpose: Purpose) -> int:
        wanted = RollWanted(dice, purpose)
        if not left:
            raise wanted
        require_within(f"A roll of {dice}", left[0], wanted.possible)
        return left.pop(0)

    return roll


class TableDice:
    """The engine's `DiceSource` in a fight."""

    def __init__(self, roller: Roller) -> None:
        self._roller = roller

    def roll_initiative(self, side: str) -> int:
        return self._roller(_D6, Purpose(side))

    def roll_check(self, who: str, check: Check, turning_point: int = 0) -> int:
        return self._roller(_D20, Purpose(who, check=check))

    def roll_damage(self, who: str, blow: Blow) -> tuple[int, int]:
        purpose = Purpose(who, blow=blow)
        return self._roll(blow.dice, purpose), self._roll(blow.added, purpose)

    def roll_time(self, who: str, kind: ConditionKind, dice: Dice, unit: str) -> int:
        return self._roll(dice, Purpose(who, condition=kind, unit=unit))

    def _roll(self, dice: Dice, purpose: Purpose) -> int:
        """People roll the dice alone, and leave the sums to the app."""
        if not dice.groups:
            return dice.constant
        return self._roller(Dice(dice.groups), purpose) + dice.constant
