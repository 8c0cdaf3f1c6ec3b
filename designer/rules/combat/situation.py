"""The circumstances of an attack that the DM decides."""

from dataclasses import dataclass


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


FACE_TO_FACE = Situation(facing=True)
