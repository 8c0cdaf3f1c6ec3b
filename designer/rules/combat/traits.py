"""What a combatant's maneuvers give it at all times."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.book.saves import PARALYZATION
from designer.rules.dice import Dice
from designer.rules.terms import Term


class SpecialSave(NamedTuple):
    """A save against paralyzation that a maneuver gives, for the DM to call for."""

    name: str
    modifier: int = 0
    needs_to_act: bool = False


class Dodge(NamedTuple):
    """A save that avoids a missile."""

    name: str
    against: str = PARALYZATION


class HandDice(NamedTuple):
    """What a Hand style's basic attacks do, with a maneuver such as Iron Fist."""

    dice: Dice
    maneuver_name: str


@dataclass
class Traits:
    """Each kind of effect fills in its own part, once."""

    armor: list[Term] = field(default_factory=list)
    # The effects that may answer a blow that has landed, each with its maneuver.
    answers: list[tuple[Effect, Maneuver]] = field(default_factory=list)
    saves: list[SpecialSave] = field(default_factory=list)
    dodges: list[Dodge] = field(default_factory=list)
    mental_save: int = 0
    initiative: int = 0
    fights_prone: bool = False
    softens_falls: bool = False
    resists_slow: bool = False
    resists_haste: bool = False
    senses_behind: bool = False
    leaps: bool = False
    # What takes the place of the penalty against an unseen foe.
    unseen: Term | None = None
    # The maneuvers that keep it on its feet, stand it up at once, and double its speed.
    stands_firm: Maneuver | None = None
    stands_up: Maneuver | None = None
    speed: Maneuver | None = None
    hard_hands: HandDice | None = None

    def resists(self, pace: Fraction) -> bool:
        """Return whether an effect that multiplies attacks by so much leaves them as they are."""
        return (pace < 1 and self.resists_slow) or (pace > 1 and self.resists_haste)
