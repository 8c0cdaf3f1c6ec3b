"""Who acts when in a round."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from designer.rules.book.rulebook import MYWORLD
from designer.rules.combat.conditions import LATE, SURPRISED
from designer.rules.combat.contender import Contender
from designer.rules.combat.state import State

INITIATIVE_DIE = 6
# A turn's phase is lower the sooner it comes. Those who have lost initiative act after all others.
_LATE_PHASES = 1000
_HIGHEST_INITIATIVE = 100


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
    # Added to its side's die.
    bonus: int = 0
    is_surprised: bool = False


def pace_of(who: Contender) -> Pace:
    return Pace(
        who.state.has(LATE),
        who.is_quickened,
        who.combatant.initiative_bonus,
        who.state.has(SURPRISED),
    )


def without_lateness(state: State) -> State:
    """Return the state once a round's order is set, which uses up a lost initiative."""
    return state.without(LATE)


def find_unrolled_initiative(
    paces: Mapping[str, Pace], sides: Mapping[str, int]
) -> tuple[int, ...] | None:
    """Return the initiative of a round with a surprised side, which has 0. None is to roll it."""
    surprised = {sides[who] for who, pace in paces.items() if pace.is_surprised}
    if not surprised:
        return None
    return tuple(0 if side in surprised else 1 for side in (0, 1))


def order_turns(
    paces: Mapping[str, Pace], sides: Mapping[str, int], initiative: Sequence[int], rules: str
) -> list[Turn]:
    """Return the round's turns in their order. Allies keep the order that they have in `paces`."""
    paces = {who: pace for who, pace in paces.items() if not pace.is_surprised}
    scores = {who: initiative[sides[who]] + pace.bonus for who, pace in paces.items()}
    sides_by_score: defaultdict[int, set[int]] = defaultdict(set)
    for who, score in scores.items():
        sides_by_score[score].add(sides[who])
    turns = []
    for who, pace in paces.items():
        # Every other phase is left free, for the half that MyWorld's Speed puts before a tie.
        phase = 2 * (_HIGHEST_INITIATIVE - scores[who])
        if pace.is_late:
            phase += _LATE_PHASES
        turns.append(Turn(who, phase))
        if pace.has_speed:
            is_tied = len(sides_by_score[scores[who]]) > 1
            is_early = rules == MYWORLD and is_tied and not pace.is_late
            turns.append(Turn(who, phase - 1 if is_early else phase))
    return sorted(turns, key=lambda turn: (turn.phase, sides[turn.who]))
