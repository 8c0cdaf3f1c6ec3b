"""How holds and conditions end: because they can't be kept up, or because their time is over."""

from collections.abc import Mapping

from designer.rules.combat import limbs
from designer.rules.combat.action import Blow
from designer.rules.combat.conditions import FRESH_HARM, SPEED
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import Happening
from designer.rules.combat.referee import Referee
from designer.rules.combat.state import WEAPON, Condition, Hold, State


def needs_settling(state: State) -> bool:
    if state.holds:
        return True
    return bool(state.conditions) and any(each.kind.is_fragile for each in state.conditions)


def settle(referee: Referee, contenders: Mapping[str, Contender]) -> None:
    """End whatever these contenders can no longer keep up.

    A hold with one end elsewhere is judged by the end that is here. All are judged before any is
    ended, so that the order of the contenders never matters.
    """
    holds: list[Hold] = []
    for who in contenders.values():
        holds += who.state.holds
    ending = []
    # Each hold is listed by both its ends.
    for hold in dict.fromkeys(holds):
        ends = [contenders[who] for who in (hold.holder, hold.victim) if who in contenders]
        if any(hold not in who.state.holds for who in ends):
            for who in ends:
                who.state = who.state.without_hold(hold)
        elif _is_broken(hold, contenders.get(hold.holder), contenders.get(hold.victim)):
            ending.append((hold, ends))
    for hold, ends in ending:
        referee.end_hold(hold, *ends)
    for who in contenders.values():
        _let_go_of_excess(referee, who, contenders)
        if _is_disturbed(who):
            referee.break_concentration(who)


def end_unknown(referee: Referee, who: Contender, *, between_rounds: bool) -> None:
    """End what was kept up by a maneuver that the contender's present style lacks."""
    usable = who.combatant.usable
    for hold in who.grips:
        if hold.source not in usable:
            referee.end_hold(hold, who, is_let_go=True)
    for condition in who.state.conditions:
        if not condition.kind.is_kept_up or not condition.source or condition.source in usable:
            continue
        if condition.kind.is_fragile and not condition.kind.is_aloft:
            referee.break_concentration(who)
        else:
            referee.end(who, condition, between_rounds=between_rounds)


def pass_time(referee: Referee, who: Contender) -> None:
    """End the round for one contender: what is due runs out, and the rest has a round less."""
    _do_lasting_harm(referee, who)
    conditions = []
    for condition in who.state.conditions:
        if condition.kind.becomes:
            conditions.append(condition._replace(kind=condition.kind.becomes))
        if condition.rounds == 0:
            referee.end(who, condition)
    for hold in who.state.holds:
        if hold.rounds == 0:
            _complete_hold(referee, who, hold)
    for condition in who.state.conditions:
        if condition.rounds is None:
            conditions.append(condition)
        elif condition.rounds:
            conditions.append(condition._replace(rounds=condition.rounds - 1))
    holds = []
    for hold in who.state.holds:
        holds.append(hold._replace(rounds=hold.rounds - 1) if hold.rounds else hold)
    who.state = who.state.with_conditions(conditions).with_holds(holds)


def _do_lasting_harm(referee: Referee, who: Contender) -> None:
    """Ruling: it starts in the round after the blow, and stops for one who is down."""
    for condition in who.state.conditions:
        dice = condition.then.dice if condition.then else None
        if not condition.kind.hurts_each_round or dice is None or who.state.is_gone:
            continue
        times = condition.amount - who.state.amount_of(FRESH_HARM, condition.subject)
        if times > 0:
            referee.note(
                Happening.STILL_SUFFERS, who, who.named.book.maneuver_name(condition.source)
            )
            referee.damage(who, Blow(dice.repeated(times)))


def _complete_hold(referee: Referee, who: Contender, hold: Hold) -> None:
    who.state = who.state.without_hold(hold)
    if hold.victim == who.id and hold.kind.then and not who.state.has(hold.kind.then):
        rounds = referee.roll_rounds(who, hold.kind.then, hold.then, level=0)
        referee.begin(who, Condition(hold.kind.then, rounds=rounds))


def _is_broken(hold: Hold, holder: Contender | None, victim: Contender | None) -> bool:
    if holder and not holder.can_act:
        return True
    if holder and hold.kind.uses_weapon and not holder.weapon:
        return True
    if victim and victim.state.is_gone:
        return True
    if victim and hold.part == WEAPON and not victim.weapon:
        return True
    return bool(holder and victim and hold.kind.is_contact and _outruns(victim, holder))


def _outruns(victim: Contender, toucher: Contender) -> bool:
    if victim.state.spent.has_leapt and not toucher.combatant.traits.leaps:
        return True
    return victim.state.has(SPEED) and not toucher.state.has(SPEED)


def _let_go_of_excess(
    referee: Referee, who: Contender, contenders: Mapping[str, Contender]
) -> None:
    """Ruling: one who has lost the use of a hand gives up first the hold that takes the most."""
    while who.grips and limbs.holds_too_much(who.combatant, who.state):
        hold = max(who.grips, key=lambda each: each.kind.hands)
        ends = [contenders[each] for each in (hold.holder, hold.victim) if each in contenders]
        referee.end_hold(hold, *ends)


def _is_disturbed(who: Contender) -> bool:
    conditions = who.state.conditions
    if not any(condition.kind.is_fragile for condition in conditions):
        return False
    is_stopped = any(each.kind.stops and not each.kind.is_fragile for each in conditions)
    return is_stopped or bool(who.held_by)
