"""The dice at the table: whose are typed and whose the app rolls, and the reading of typed ones."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from designer.rules.combat.action import Blow
from designer.rules.combat.events import Attacked, Event
from designer.rules.combat.rolls import CALLED_FAILURE, CALLED_HIGH_FAILURE, CALLED_SUCCESS, Check
from designer.rules.combat.state import ConditionKind
from designer.rules.dice import Dice
from designer.rules.errors import InputError, require_within
from designer.rules.fights.order import INITIATIVE_DIE
from designer.rules.fights.record import PLAYED, SIDES, TYPED, Fight
from designer.rules.frozen import frozen

_CALLED_DAMAGE = range(1, 1000)
_TOTAL = re.compile(r"=\s*([0-9]{1,7})|\+?([0-9]{1,7})\s*(?:d|dmg|dam|damage|points?|hp)")
FAILURE_KEY = "-"
SUCCESS_KEY = "+"
_VERDICTS = {
    FAILURE_KEY: CALLED_FAILURE,
    "−": CALLED_FAILURE,
    SUCCESS_KEY: CALLED_SUCCESS,
}
_D20 = Dice.die(20)
INITIATIVE_DICE = Dice.die(INITIATIVE_DIE)


class CalledTotal(NamedTuple):
    """The damage of a blow with all its bonuses, in place of its dice."""

    damage: int


# A number is what the dice show, or `CALLED_FAILURE` or `CALLED_SUCCESS`.
Answer = int | CalledTotal


def read_total(text: str) -> CalledTotal | None:
    """Return the total in "14 damage", "14d" or "=14". Raises `InputError` for an unlikely one."""
    match = _TOTAL.fullmatch(text.lower())
    if match is None:
        return None
    damage = int(match[1] or match[2])
    require_within("The damage", damage, _CALLED_DAMAGE)
    return CalledTotal(damage)


class HitPointChange(NamedTuple):
    """A change by `amount` or, if it is not relative, to it."""

    amount: int
    is_relative: bool


def read_hit_point_change(text: str) -> HitPointChange:
    """Return what "-6", "+4", "12" or "=-3" does. Raises `InputError`."""
    compact = re.sub(r"\s", "", text).replace("−", "-")
    match = re.fullmatch(r"(=?)([+-]?)([0-9]{1,3})", compact)
    if match is None:
        raise InputError(
            f"“{text[:20]}” is no change of hit points. "
            "Type -6 for damage, +4 for healing, or 12 for what is left."
        )
    equals, sign, number = match.groups()
    return HitPointChange(int(sign + number), is_relative=bool(sign) and not equals)


class Purpose(NamedTuple):
    """What a roll is for. It is one of these, or else a side's initiative."""

    # The one that it is about, and the one who rolls it: each a combatant's id, or a side's name.
    who: str
    rolled_by: str
    check: Check | None = None
    blow: Blow | None = None
    condition: ConditionKind | None = None
    unit: str = ""
    is_healing: bool = False
    # In place of a roll, a choice among these. The answer counts from 1, and the last is "No".
    question: str = ""
    choices: tuple[str, ...] = ()
    # For a check: the face from which its die leads another way, if there is one.
    turning_point: int = 0
    # For a blow's added dice: what its own dice have shown.
    first_roll: int = 0


# Given dice with no constant, and what they are for, it says what they show.
Roller = Callable[[Dice, Purpose], Answer]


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

    def read(self, text: str) -> tuple[Answer, ...]:
        """Return what was typed for this roll. Raises `InputError`, which says what is wanted.

        "14 damage" in answer to a roll to hit is a hit, and then that total.
        """
        text = text.strip()
        if self.purpose.choices:
            return (self._read_choice(text),)
        check = self.purpose.check
        if check and text in _VERDICTS:
            return (_VERDICTS[text],)
        total = read_total(text)
        if total and self.purpose.blow:
            return (total,)
        if total and check and not check.is_save:
            return (CALLED_SUCCESS, total)
        return (self._read_dice(text),)

    def _read_choice(self, text: str) -> int:
        last = len(self.purpose.choices)
        by_text = {str(number): number for number in range(1, last + 1)}
        by_text |= {SUCCESS_KEY: 1, FAILURE_KEY: last}
        if text not in by_text:
            raise InputError(f"Type the number of a choice, from 1 to {last}, or press − for no.")
        return by_text[text]

    def _read_dice(self, text: str) -> int:
        """Return the total that was typed, whole or as dice: "4 5 6"."""
        limits = f"from {self.possible[0]} to {self.possible[-1]}"
        if not text:
            raise InputError(f"Type a number {limits}.")
        if re.fullmatch(r"-?[0-9]{1,7}", text) and int(text) in self.possible:
            return int(text)
        faces = [int(face) for face in re.findall(r"[0-9]{1,7}", text)]
        # The sides of each die that is added.
        dice = []
        for count, sides in self.dice.groups:
            dice += [sides] * max(0, count)
        is_list = re.fullmatch(r"[0-9+, ]+", text) and len(faces) == len(dice) > 1
        is_plain_sum = sum(dice) == self.dice.most == self.dice.span + len(dice)
        if not (is_list and is_plain_sum):
            message = f"{self.dice} shows {limits}, not “{text[:20]}”."
            if self.purpose.blow and text.isdecimal():
                message += f" If that is the total, type “{text[:20]} damage”."
            raise InputError(message)
        for face, sides in zip(faces, dice, strict=True):
            require_within(f"A d{sides}", face, range(1, sides + 1))
        return sum(faces)


def app_rolls(rng: Random) -> Roller:
    return lambda dice, _: dice.roll(rng)


def take_answer(left: list[Answer], dice: Dice, purpose: Purpose) -> Answer:
    """Use up the next typed answer. A total that was called with the hit waits for the damage."""
    for answer in left:
        if purpose.blow or not isinstance(answer, CalledTotal):
            left.remove(answer)
            return answer
    raise RollWanted(dice, purpose)


class TableDice:
    """The engine's `DiceSource` in a fight."""

    def __init__(self, roller: Roller, events: Sequence[Event] = ()) -> None:
        """`events` are the referee's, which tell whose blow is being rolled for."""
        self._roller = roller
        self._events = events

    def roll_initiative(self, side: str) -> int:
        return self._roll(INITIATIVE_DICE, Purpose(side, rolled_by=side))

    def roll_check(self, who: str, check: Check, turning_point: int = 0) -> int:
        face = self._roll(
            _D20, Purpose(who, rolled_by=who, check=check, turning_point=turning_point)
        )
        if face != CALLED_FAILURE or not check.is_save or not 0 < turning_point < check.needed:
            return face
        # What this failure does depends on the die.
        lowest = turning_point - 1
        question = f"{{who}} fails the save. Did the die show {lowest} or less?"
        if lowest and self.ask(who, question, ["Yes"]) is not None:
            return CALLED_FAILURE
        return CALLED_HIGH_FAILURE

    def roll_damage(self, who: str, blow: Blow) -> tuple[int, int]:
        """A total that is called counts as no roll of the dice, with all of it added."""
        purpose = Purpose(who, self._find_attacker(who), blow=blow)
        rolls = []
        for dice in (blow.dice, blow.added):
            answer = self._roller(Dice(dice.groups), purpose) if dice.groups else 0
            if isinstance(answer, CalledTotal):
                return 0, answer.damage
            rolls.append(answer + dice.constant)
            purpose = purpose._replace(first_roll=answer)
        rolled, added = rolls
        return rolled, added

    def roll_time(self, who: str, kind: ConditionKind, dice: Dice, unit: str) -> int:
        return self._roll(dice, Purpose(who, self._find_attacker(who), condition=kind, unit=unit))

    def roll_healing(self, who: str, dice: Dice) -> int:
        return self._roll(dice, Purpose(who, rolled_by=who, is_healing=True))

    def ask(self, who: str, question: str, choices: Sequence[str]) -> int | None:
        """Return the index of the choice that is taken, or None. The question may have `{who}`."""
        offered = (*choices, "No")
        purpose = Purpose(who, rolled_by=who, question=question, choices=offered)
        index = self._roll(Dice.die(len(offered)), purpose) - 1
        return index if index < len(choices) else None

    def _find_attacker(self, victim: str) -> str:
        """Return the one who has last attacked the victim in this step, or else the victim."""
        for event in reversed(self._events):
            if isinstance(event, Attacked) and event.target == victim:
                return event.who
        return victim

    def _roll(self, dice: Dice, purpose: Purpose) -> int:
        """People roll the dice alone, and leave the sums to the app."""
        if not dice.groups:
            return dice.constant
        answer = self._roller(Dice(dice.groups), purpose)
        assert isinstance(answer, int)
        return answer + dice.constant


@frozen
class DicePlan:
    """Where the dice of one step come from. With the same plan, the step goes the same way."""

    # The ids of the combatants, and the names of the sides, whose dice are typed.
    typed: frozenset[str]
    # For the app's rolls.
    seed: int
    answers: tuple[Answer, ...] = ()
    # The step's first roll is typed, whoever makes it.
    types_first: bool = False
    # The ids of those whom the app plays, who are asked no questions.
    played: frozenset[str] = frozenset()

    def with_answers(self, answers: Sequence[Answer]) -> "DicePlan":
        return replace(self, answers=(*self.answers, *answers))

    def make_roller(self) -> Roller:
        rng = Random(self.seed)
        left = list(self.answers)
        asked = []

        def roll(dice: Dice, purpose: Purpose) -> Answer:
            asked.append(purpose)
            # A total may have been called with the hit, before a save that comes between.
            if purpose.blow and left and isinstance(left[0], CalledTotal):
                return left.pop(0)
            is_typed = purpose.rolled_by in self.typed or (self.types_first and len(asked) == 1)
            if purpose.choices and purpose.who in self.played:
                return len(purpose.choices)
            if not is_typed and not purpose.choices:
                return dice.roll(rng)
            return take_answer(left, dice, purpose)

        return roll


def list_typed(fight: Fight) -> frozenset[str]:
    """Return the ids of those who roll real dice, and the name of each side that has one in."""
    typed = set()
    for participant in fight.participants:
        if fight.control_of(participant) == TYPED:
            typed.add(participant.id)
            if participant.is_in:
                typed.add(SIDES[participant.side])
    return frozenset(typed)


def list_typed_sides(fight: Fight) -> list[str]:
    """Return the names of the sides that type their initiative. None do if one is surprised."""
    typed = () if fight.has_surprise else list_typed(fight)
    return [name for side, name in zip(SIDES, fight.side_names, strict=True) if side in typed]


def list_played(fight: Fight) -> frozenset[str]:
    return frozenset(each.id for each in fight.participants if fight.control_of(each) == PLAYED)


def set_side_control(fight: Fight, side: int, control: str) -> Fight:
    """Return the fight with everyone on the side, and all who join it, under that control."""
    controls = list(fight.controls)
    controls[side] = control
    members = [replace(each, control="") for each in fight.participants if each.side == side]
    return replace(fight.with_participants(*members), controls=tuple(controls))
