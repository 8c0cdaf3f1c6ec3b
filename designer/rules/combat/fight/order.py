"""Who acts when in a round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from designer.rules.combat.conditions import LATE, SPEED
from designer.rules.combat.rule_sets import MYWORLD
from designer.rules.combat.state import State

INITIATIVE_DIE = 6
# The phases of a round. Those who have lost initiative act in the last two.
EARLY = 0
FIRST = 1
SECOND = 2
LATE_FIRST = 3
LATE_SECOND = 4


class Turn(NamedTuple):
    """One combatant's round, or one half of it with Speed."""

    who: str
    phase: int
    begun: bool = False
    unknown_keys: str = ""


class Pace(NamedTuple):
    """All that the order of a round needs to know about a combatant."""

    is_late: bool = False
    has_speed: bool = False


def pace_of(state: State) -> Pace:
    return Pace(state.has(LATE), state.has(SPEED))


def without_lateness(state: State) -> State:
    """Return the state once a round's order is set, which uses up a lost initiative."""
    late = state.find(LATE)
    return state.without_condition(late) if late else state


def order_turns(
    paces: Mapping[str, Pace], sides: Mapping[str, int], initiative: Sequence[int], rules: str
) -> list[Turn]:
    """Return the round's turns in their order. Allies keep the order that they have in `paces`."""
    turns = []
    for who, pace in paces.items():
        has_initiative = initiative[sides[who]] == max(initiative)
        if pace.is_late:
            phase = LATE_FIRST if has_initiative else LATE_SECOND
        else:
            phase = FIRST if has_initiative else SECOND
        turns.append(Turn(who, phase))
        if pace.has_speed:
            is_early = rules == MYWORLD and is_tied(initiative) and phase == FIRST
            turns.append(Turn(who, EARLY if is_early else phase))
    return sorted(turns, key=lambda turn: (turn.phase, sides[turn.who]))


def is_tied(initiative: Sequence[int]) -> bool:
    return len(set(initiative)) == 1
