"""Positions that differ only in what can't change the rest of a round are searched as one."""

from designer.rules.combat.conditions import INCAPACITATED, LATE, PRONE, STUNNED, USELESS_LIMBS
from designer.rules.combat.state import Condition, Hold, Spent, State
from designer.rules.odds.endings import is_stopped
from designer.rules.odds.matchup import TARGET, Matchup, Position

_HELPLESS = Condition(INCAPACITATED)
_STUNNED = Condition(STUNNED)
_PRONE = Condition(PRONE)


def simplify(matchup: Matchup, position: Position, for_stopping: bool) -> Position:
    """Return one position for all that give the same damage, falls and, if asked, stopping."""
    attacker = position.attacker
    if attacker.spent.is_over and matchup.halves == 1:
        posture = (_PRONE,) if attacker.has(PRONE) else ()
        stopped = (_HELPLESS,) if for_stopping and is_stopped(position) else ()
        return Position(State(posture, spent=Spent(is_over=True)), State(stopped))
    # Nobody strikes back within the round.
    conditions = tuple(
        condition
        for condition in attacker.conditions
        if condition.kind is not LATE and not _only_helps_foes(condition)
    )
    holds = tuple(hold for hold in attacker.holds if _matters(hold, position.target, for_stopping))
    conditions_of_target = _target_conditions(matchup, position, for_stopping)
    # In a fight, either may be in a hold with someone else.
    holds_of_target = tuple(
        hold for hold in position.target.holds if hold in holds or hold not in attacker.holds
    )
    target = State(holds=holds_of_target).with_conditions(conditions_of_target)
    return Position(State(conditions, holds, attacker.spent), target)


def _only_helps_foes(condition: Condition) -> bool:
    return bool(condition.kind.foes_rolls) and not condition.kind.own_rolls


def _matters(hold: Hold, target: State, for_stopping: bool) -> bool:
    if hold.kind.occupies_holder or hold.kind.leaves_only_kicks:
        return True
    if TARGET not in (hold.holder, hold.victim):
        return True
    if target.is_helpless:
        return False
    return not hold.kind.is_tight or (for_stopping and not target.has(STUNNED))


def _target_conditions(matchup: Matchup, position: Position, for_stopping: bool) -> set[Condition]:
    target = position.target
    found = set()
    for condition in target.conditions:
        is_new = condition not in matchup.opening.target.conditions
        if is_new and condition.kind in USELESS_LIMBS and not matchup.target.weapon:
            continue
        if condition.kind.helpless:
            return {_HELPLESS}
        if condition.kind.off_guard:
            found.add(_STUNNED if for_stopping and target.has(STUNNED) else _PRONE)
        else:
            found.add(condition)
    return found
