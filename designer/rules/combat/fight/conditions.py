"""What can be the matter with a combatant, and for how long."""

from dataclasses import dataclass

from designer.rules.book.maneuver import Measure
from designer.rules.errors import InputError
from designer.rules.extra import Extra, extra_keys
from designer.rules.words import counted

ROUNDS_IN = {"round": 1, "turn": 10, "hour": 60}


@dataclass(frozen=True)
class Kind:
    # A `str.format` template of `by` and `amount`.
    label: str
    # The combatant can take no action.
    stops: bool = False
    # It is hit without a roll.
    helpless: bool = False
    # What an escape from it is called, if it is a hold.
    escape: str = ""
    # What follows when it ends.
    then: str = ""
    # The DM can add it by hand, with this amount.
    by_hand: int | None = 0
    # How many more rounds to offer when it is added by hand. -1 is until it is ended.
    usual_rounds: int = -1

    @property
    def is_personal(self) -> bool:
        """Whether it is between two combatants, and ends if either drops out."""
        return "{by}" in self.label


KINDS = {
    "down": Kind("Down", stops=True, by_hand=None),
    "stunned": Kind("Stunned", stops=True),
    "paralyzed": Kind("Paralyzed", stops=True, helpless=True),
    "incapacitated": Kind("Incapacitated", stops=True, helpless=True),
    "unconscious": Kind("Unconscious", stops=True, helpless=True),
    "pain": Kind("In pain", by_hand=2),
    "prone": Kind("Prone"),
    "blinded": Kind("Blinded"),
    "bound": Kind("Body part bound"),
    "disarmed": Kind("Disarmed"),
    "useless-arm": Kind("Useless arm"),
    "useless-leg": Kind("Useless leg"),
    "useless-finger": Kind("Useless finger"),
    "useless-hand": Kind("Useless hand"),
    "off-balance": Kind("Loses next attack"),
    "late": Kind("Loses initiative"),
    "exposed": Kind("Open to attack at {amount:+}", by_hand=2, usual_rounds=0),
    "next-roll": Kind("Next roll at {amount:+}", by_hand=None),
    "choked": Kind("Choked by {by}", escape="choke", then="unconscious", by_hand=None),
    "immobilized": Kind("Immobilized by {by}", escape="hold", by_hand=None),
    "trapped": Kind("Trapped by {by}", escape="block", by_hand=None),
    "caught": Kind("Caught by {by}", escape="catch", by_hand=None),
    "touched": Kind("Touched by {by}", by_hand=None),
    "outflanked": Kind("{by} is behind", by_hand=None),
    "speed": Kind("Speed", then="resting", usual_rounds=4),
    "speed-used": Kind("Speed used today", by_hand=None),
    "resting": Kind("Resting", stops=True),
    "concentrating": Kind("Concentrating", stops=True, then="levitating", by_hand=None),
    "levitating": Kind("Levitating", stops=True, then="resting", by_hand=None),
}
# The condition that each kind of effect leaves on the target.
AFFLICTIONS = {
    "pain": "pain",
    "stun": "stunned",
    "paralyze": "paralyzed",
    "incapacitate": "incapacitated",
}
# Holds that allow nothing but escape, and whose amount is the modifier to that.
TIGHT_HOLDS = ("choked", "immobilized")
LIMBS = ("arm", "leg", "finger")


@dataclass(frozen=True)
class Condition:
    kind: str
    # The last round in which it holds. None is until it is ended.
    until: int | None = None
    # The id of the combatant who caused it.
    by: str = ""
    amount: int = 0
    # How long what follows it lasts.
    then: Measure | None = None
    # It came in this phase of the round, and so doesn't hinder one who acts at the same time.
    fresh: bool = False
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f'"{self.kind[:40]}" is not a condition.')

    def time_left(self, round_number: int) -> str:
        """After the round that is being fought."""
        if self.until is None:
            return ""
        left = self.until - round_number
        if left >= ROUNDS_IN["hour"]:
            hours, minutes = divmod(left, ROUNDS_IN["hour"])
            return f"{hours} h" + f" {minutes} min" * bool(minutes)
        return "this round" if left < 1 else counted(left, "more round")
