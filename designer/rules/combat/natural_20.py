"""What a martial artist's natural 20 does."""

from designer.rules.book.creatures import LARGE
from designer.rules.book.maneuver import Measure
from designer.rules.combat.conditions import INCAPACITATED, STUNNED
from designer.rules.combat.referee import Clash, save_check
from designer.rules.combat.rolls import CALLED_HIGH_FAILURE, D20
from designer.rules.combat.state import Condition
from designer.rules.dice import Dice

NATURAL_20 = D20[-1]
_STUN_TIME = Measure("round", Dice.die(6))
_INCAPACITY_TIME = Measure("hour", Dice.die(3))


def can_be_stunned(clash: Clash) -> bool:
    """Return whether a natural 20 would matter to the target."""
    target = clash.target.named
    return clash.action.roll == "hit" and target.size != LARGE and not target.is_object


def stun_or_incapacitate(clash: Clash, modifier: int = 0, time: Measure | None = None) -> None:
    """A maneuver that does the same has its own modifier to the save, and time for the stun."""
    target = clash.target
    if clash.referee.is_felled(target):
        return
    hit_dice = target.named.hit_dice.effective
    cause = clash.action.name if time else "the natural 20"
    check = save_check(target, f"against {cause}", modifier)
    roll = clash.referee.roll_save(target, check, hit_dice + 1)
    if roll.succeeds:
        return
    if roll.face <= hit_dice and roll.face != CALLED_HIGH_FAILURE:
        rounds = clash.roll_rounds(target, STUNNED, time or _STUN_TIME)
        condition = Condition(STUNNED, rounds=rounds)
    else:
        rounds = clash.roll_rounds(target, INCAPACITATED, _INCAPACITY_TIME)
        condition = Condition(INCAPACITATED, rounds=rounds)
    clash.referee.begin(target, condition)
