"""What the engine asks of the dice. Exact odds try every answer, and a fight rolls one."""

from typing import NamedTuple, Protocol

from designer.rules.combat.action import Blow
from designer.rules.combat.state import ConditionKind
from designer.rules.dice import Dice
from designer.rules.terms import Term, Total
from designer.rules.words import write_signed

D20 = range(1, 21)
_REPEATED_TWENTIES = 5
# These stand for the face when only "I miss" or "I hit" was said.
CALLED_FAILURE = -999
CALLED_SUCCESS = 999
# A failed save whose die was said to be past the check's turning point.
CALLED_HIGH_FAILURE = -998


class Check(NamedTuple):
    """A d20 that, with its modifiers, must reach a number."""

    what: str
    number: int
    modifiers: Total = Total()
    # A 1 always fails a save. No roll hits or misses by itself.
    is_save: bool = False
    # The AC that gives the number, for a roll to hit.
    armor_class: int | None = None

    @property
    def needed(self) -> int:
        """The least face that succeeds. It may be off the die."""
        needed = self.number - self.modifiers.value
        return max(2, needed) if self.is_save else needed

    @property
    def chance(self) -> float:
        good_faces = min(len(D20), max(0, D20.stop - self.needed))
        return good_faces / len(D20)

    @property
    def working(self) -> str:
        """The number as a sum: "9 = 11 for AC 5 - 2 Feint"."""
        reason = "" if self.armor_class is None else f"for AC {self.armor_class}"
        modifiers = [Term(-term.amount, term.reason) for term in self.modifiers.terms]
        return str(Total((Term(self.number, reason), *modifiers)))

    @property
    def explanation(self) -> str:
        """The number as a DM says it: "9 (11 to hit AC 5; +2 Feint)"."""
        if not self.modifiers.terms:
            if self.armor_class is None:
                return str(self.needed)
            return f"{self.needed} to hit AC {self.armor_class}"
        aim = "to save" if self.armor_class is None else f"to hit AC {self.armor_class}"
        terms = (
            f"{write_signed(term.amount)} {term.reason}".strip() for term in self.modifiers.terms
        )
        return f"{self.needed} ({self.number} {aim}; {', '.join(terms)})"


class DiceSource(Protocol):
    """`who` is the id of the combatant that the roll is about."""

    def roll_check(self, who: str, check: Check, turning_point: int = 0) -> int:
        """Return the face. Only `check.needed` and the turning point may change what follows."""

    def roll_damage(self, who: str, blow: Blow) -> tuple[int, int]:
        """Return what the blow's own dice come to, and what its added dice come to."""

    def roll_time(self, who: str, kind: ConditionKind, dice: Dice, unit: str) -> int:
        """Return for how many of the unit the condition lasts."""


def number_to_hit(to_hit_zero: int, armor_class: int) -> int:
    """Return the table's number. The tables repeat 20 before they go on rising."""
    needed = to_hit_zero - armor_class
    return needed if needed <= 20 else max(20, needed - _REPEATED_TWENTIES)
