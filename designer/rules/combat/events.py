"""What happens in a fight, as values. `text/log.py` puts them into words.

Combatants are named by their ids.
"""

from enum import Enum, auto
from typing import NamedTuple

from designer.rules.combat.action import Action, Blow
from designer.rules.combat.rolls import Check
from designer.rules.combat.state import Condition, Hold


class Roll(NamedTuple):
    check: Check
    face: int

    @property
    def succeeds(self) -> bool:
        return self.face >= self.check.needed


class RoundBegan(NamedTuple):
    number: int
    initiative: tuple[int, ...]


class Attacked(NamedTuple):
    who: str
    target: str
    action: Action
    # None if the action has no roll, or the target is helpless.
    roll: Roll | None
    # The name of the weapon that it is made with.
    weapon: str = ""


class Saved(NamedTuple):
    """A save was rolled, whether or not it succeeded."""

    who: str
    roll: Roll


class Struggled(NamedTuple):
    hold: Hold
    roll: Roll


class Damaged(NamedTuple):
    who: str
    blow: Blow
    rolled: int
    added: int
    # Hit points are outside the state, so the fight fills this in.
    hit_points: int = 0
    # How much of it extra hit points took.
    absorbed: int = 0

    @property
    def total(self) -> int:
        return self.blow.total(self.rolled, self.added)


class Regenerated(NamedTuple):
    who: str
    regained: int
    hit_points: int


class Moved(NamedTuple):
    who: str
    # "thrown" or "pushed".
    how: str
    feet: str
    into_wall: bool = False


class ConditionBegan(NamedTuple):
    who: str
    condition: Condition
    # The rounds to tell of, if it has a time worth telling.
    rounds: int | None = None


class ConditionEnded(NamedTuple):
    who: str
    condition: Condition
    # Ending it was the combatant's whole turn.
    took_the_turn: bool = False


class HoldBegan(NamedTuple):
    hold: Hold
    # The name of the victim's weapon, arm or leg that it takes.
    part_name: str = ""


class HoldEnded(NamedTuple):
    hold: Hold
    is_let_go: bool = False


class CouldNotAct(NamedTuple):
    who: str
    cause: Condition | Hold


class Happening(Enum):
    """The small events that need no more than a `Noted`."""

    ATTACK_LOST = auto()
    ROUND_LOST = auto()
    DROPS_WEAPON = auto()
    CHANGES_HANDS = auto()
    CANNOT_WIELD = auto()
    NO_LIMB_FOR_STYLE = auto()
    NO_KICKS = auto()
    STRUCK_BY_WEAPON = auto()
    HURTS_HAND = auto()
    STAYS_PUT = auto()
    DODGES = auto()
    CALLS_ON_KI = auto()
    READIES_KI = auto()
    RESISTS_MAGIC = auto()
    KEEPS_PACE = auto()
    IS_ABOUT_TO_ATTACK = auto()
    STOPS_BLOW = auto()
    PAYS_FOR_REACTIONS = auto()
    STILL_SUFFERS = auto()
    OWN_INITIATIVE = auto()
    BREAKS_CONCENTRATION = auto()
    FALLS = auto()
    FLOATS = auto()
    NAMES_STYLE = auto()
    NAMES_WEAPON = auto()
    EMPTIES_HANDS = auto()
    DECLARES = auto()
    TIE_ENDS = auto()
    HOLDS_CANCEL = auto()
    DM_SETS_HIT_POINTS = auto()
    DM_STEPS_IN = auto()
    HARM_FROM_OUTSIDE = auto()
    SPENDS_THE_TURN = auto()
    CHANGES_SIDES = auto()
    SECOND_HALF = auto()
    JOINS = auto()
    LEAVES = auto()


class Noted(NamedTuple):
    what: Happening
    who: str
    # A name or a number for the sentence.
    detail: str = ""
    other: str = ""


Event = (
    RoundBegan
    | Attacked
    | Saved
    | Struggled
    | Damaged
    | Regenerated
    | Moved
    | ConditionBegan
    | ConditionEnded
    | HoldBegan
    | HoldEnded
    | CouldNotAct
    | Noted
)
