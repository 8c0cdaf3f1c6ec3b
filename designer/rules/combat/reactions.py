"""Which reactions one who is attacked can make, and what they cost in attacks."""

from designer.rules.combat.action import Action
from designer.rules.combat.combatant import Count
from designer.rules.combat.conditions import (
    HAS_ACTED,
    HAS_ANSWERED,
    ON_GUARD,
    OWES_NEXT_ROUND,
    OWES_THIS_ROUND,
)
from designer.rules.combat.contender import Contender
from designer.rules.combat.legality import why_never, why_no_limbs, why_not_from_here, why_not_today
from designer.rules.combat.referee import Clash, Reacting
from designer.rules.combat.requirements import ONCE_A_FOE, can_answer
from designer.rules.combat.state import Condition, ConditionKind, State
from designer.rules.combat.to_hit import Situation


def list_reactions(clash: Clash, trigger: str) -> list[Action]:
    """Return those that the target can make now. A reaction is never answered by another."""
    defender = clash.target
    reacting = clash.reacting
    if reacting is None or not defender.named.reactions or not clash.action.is_melee_attack:
        return []
    if not defender.can_act or defender.busy_with:
        return []
    attacker = clash.actor
    situation = as_defender_sees(clash.situation)
    count = defender.count_attacks(reacting.round_number, attacker.named)
    found = []
    for reaction in defender.against(attacker.id).reactions.values():
        assert reaction.maneuver
        if reaction.trigger != trigger or not can_answer(reaction.maneuver, clash):
            continue
        if _why_not(defender, attacker, reaction, situation, count):
            continue
        if state_after_paying(defender, attacker, reaction, reacting) is not None:
            found.append(reaction)
    return found


def as_defender_sees(situation: Situation) -> Situation:
    return Situation(
        facing=not situation.behind,
        darkness=situation.darkness or situation.invisible,
        silence=situation.silence,
        no_room=situation.no_room,
    )


def state_after_paying(
    defender: Contender, attacker: Contender, reaction: Action, reacting: Reacting
) -> State | None:
    """Return the defender's state once the reaction is paid for, or None if it can't be.

    It spends this round's attacks while any are left, and then the next round's. In a tie it
    spends the next round's.
    """
    state = defender.state
    if reaction.maneuver and ONCE_A_FOE.of(reaction.maneuver):
        state = state.with_condition(Condition(HAS_ANSWERED, attacker.id, rounds=0))
    cost = 0 if state.has(ON_GUARD, reaction.maneuver_id) else reaction.attacks
    if cost and not reacting.is_tied:
        if has_acted := state.find(HAS_ACTED):
            paid = min(cost, has_acted.amount)
            state = _add_to(state, HAS_ACTED, -paid)
        else:
            attacks = defender.count_attacks(reacting.round_number, attacker.named).total
            paid = max(0, min(cost, attacks - _amount_of(state, OWES_THIS_ROUND)))
            state = _add_to(state, OWES_THIS_ROUND, paid)
        cost -= paid
    next_attacks = defender.count_attacks(reacting.round_number + 1, attacker.named).total
    if cost and cost + _amount_of(state, OWES_NEXT_ROUND) > next_attacks:
        return None
    return _add_to(state, OWES_NEXT_ROUND, cost)


def _why_not(
    defender: Contender, attacker: Contender, reaction: Action, situation: Situation, count: Count
) -> str:
    return (
        why_never(defender, attacker, reaction, situation, count)
        or why_not_from_here(defender, reaction)
        or why_no_limbs(defender, attacker, reaction)
        or why_not_today(reaction.daily_uses, reaction.maneuver_id, defender.state.used_today)
    )


def _amount_of(state: State, kind: ConditionKind) -> int:
    condition = state.find(kind)
    return condition.amount if condition else 0


def _add_to(state: State, kind: ConditionKind, attacks: int) -> State:
    if not attacks:
        return state
    return state.with_condition(Condition(kind, rounds=0, amount=_amount_of(state, kind) + attacks))
