"""The circumstances of an attack that the DM decides."""

from dataclasses import dataclass

from designer.rules.book.gear import RANGE_BANDS
from designer.rules.book.modifiers import MODIFIER_AMOUNTS
from designer.rules.errors import InputError, quote_input, require_within
from designer.rules.words import join_words


@dataclass(frozen=True)
class Situation:
    # The attacker is behind the target.
    behind: bool = False
    target_prone: bool = False
    attacker_prone: bool = False
    # The attacker can't see the target.
    darkness: bool = False
    # Magical silence, which undoes Blind Fighting.
    silence: bool = False
    # The target is charging.
    charging: bool = False
    # There is a wall behind the target.
    wall: bool = False
    no_room: bool = False
    # The target is not at the attacker's back, so there can be no Backward Kick.
    facing: bool = False
    # The style's body part is not free.
    bound: bool = False
    # The attacker is invisible, which undoes All-around Sight.
    invisible: bool = False
    # How far off a missile's target is: short, medium or long.
    range: str = RANGE_BANDS[0]
    # The DM's own, on each roll to hit.
    modifier: int = 0

    def __post_init__(self) -> None:
        require_within("The modifier", self.modifier, MODIFIER_AMOUNTS)
        object.__setattr__(self, "range", self.range.strip().lower())
        if self.range not in RANGE_BANDS:
            bands = join_words(RANGE_BANDS, "or")
            raise InputError(f"The range must be {bands}, not {quote_input(self.range)}.")


FACE_TO_FACE = Situation(facing=True)
