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


def stun_or_incapacitate(clash: Clash) -> None:
    target = clash.target
    if clash.referee.is_felled(target):
        return
    hit_dice = target.named.hit_dice.effective
    check = save_check(target, "against the natural 20")
    roll = clash.referee.roll_save(target, check, hit_dice + 1)
    if roll.succeeds:
        return
    if roll.face <= hit_dice and roll.face != CALLED_HIGH_FAILURE:
        condition = Condition(STUNNED, rounds=clash.roll_rounds(target, STUNNED, _STUN_TIME))
    else:
        rounds = clash.roll_rounds(target, INCAPACITATED, _INCAPACITY_TIME)
        condition = Condition(INCAPACITATED, rounds=rounds)
    clash.referee.begin(target, condition)
