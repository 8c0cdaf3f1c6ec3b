"""What is said at the table in answer to a roll: the dice, a hit or a miss, or a total."""

import re
from typing import NamedTuple

from designer.rules.combat.rolls import CALLED_FAILURE, CALLED_SUCCESS
from designer.rules.errors import InputError, require_within

_CALLED_DAMAGE = range(1, 1000)
_TOTAL = re.compile(r"=\s*([0-9]{1,7})|\+?([0-9]{1,7})\s*(?:d|dmg|dam|damage|points?|hp)")
FAILURE_KEY = "-"
SUCCESS_KEY = "+"
_VERDICTS = {
    FAILURE_KEY: CALLED_FAILURE,
    "−": CALLED_FAILURE,
    SUCCESS_KEY: CALLED_SUCCESS,
}


class CalledTotal(NamedTuple):
    """The damage of a blow with all its bonuses, in place of its dice."""

    damage: int


# A number is what the dice show, or `CALLED_FAILURE` or `CALLED_SUCCESS`.
Answer = int | CalledTotal


def read_verdict(text: str) -> int | None:
    return _VERDICTS.get(text)


def read_total(text: str) -> CalledTotal | None:
    """Return the total in "14 damage", "14d" or "=14". Raises `InputError` for an unlikely one."""
    match = _TOTAL.fullmatch(text.lower())
    if match is None:
        return None
    damage = int(match[1] or match[2])
    require_within("The damage", damage, _CALLED_DAMAGE)
    return CalledTotal(damage)


class HitPointChange(NamedTuple):
    """A change by `amount` or, if it is not relative, to it."""

    amount: int
    is_relative: bool


def read_hit_point_change(text: str) -> HitPointChange:
    """Return what "-6", "+4", "12" or "=-3" does. Raises `InputError`."""
    compact = re.sub(r"\s", "", text).replace("−", "-")
    match = re.fullmatch(r"(=?)([+-]?)([0-9]{1,3})", compact)
    if match is None:
        raise InputError(
            f"“{text[:20]}” is no change of hit points. "
            "Type -6 for damage, +4 for healing, or 12 for what is left."
        )
    equals, sign, number = match.groups()
    return HitPointChange(int(sign + number), is_relative=bool(sign) and not equals)
