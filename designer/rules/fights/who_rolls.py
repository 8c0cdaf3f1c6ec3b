"""Whose dice are typed, and whose the app rolls."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from designer.rules.dice import Dice
from designer.rules.fights.record import PLAYED, SIDES, TYPED, Fight
from designer.rules.fights.table_dice import (
    Answer,
    CalledTotal,
    Purpose,
    Roller,
    take_answer,
)
from designer.rules.frozen import frozen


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
