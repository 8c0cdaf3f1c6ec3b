"""Whose dice are typed, and whose the app rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from designer.rules.combat.fight.answers import Answer, CalledTotal
from designer.rules.combat.fight.battle import SIDES
from designer.rules.combat.fight.record import TYPED, Fight
from designer.rules.combat.fight.table_dice import Purpose, Roller, RollWanted
from designer.rules.dice import Dice


@dataclass(frozen=True)
class DicePlan:
    """Where the dice of one step come from. With the same plan, the step goes the same way."""

    # The ids of the combatants, and the names of the sides, whose dice are typed.
    typed: frozenset[str]
    # For the app's rolls.
    seed: int
    answers: tuple[Answer, ...] = ()
    # The step's first roll is typed, whoever makes it.
    types_first: bool = False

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
            if not is_typed:
                return dice.roll(rng)
            for answer in left:
                if not isinstance(answer, CalledTotal):
                    left.remove(answer)
                    return answer
            raise RollWanted(dice, purpose)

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


def set_side_control(fight: Fight, side: int, control: str) -> Fight:
    """Return the fight with everyone on the side, and all who join it, under that control."""
    controls = list(fight.controls)
    controls[side] = control
    members = [replace(each, control="") for each in fight.participants if each.side == side]
    return replace(fight.with_participants(*members), controls=tuple(controls))
