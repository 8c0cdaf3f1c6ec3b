"""One attack and the reactions to it, described once. Odds, fights and duels all run this."""

from dataclasses import replace
from enum import IntEnum, auto
from functools import partial

from designer.rules.book.maneuver import WHEN_ATTACKED, WHEN_HIT, WHEN_MISSED
from designer.rules.combat.action import Action, Result
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import (
    HALF_TAKEN,
    HAS_ACTED,
    HAS_ANSWERED,
    ON_GUARD,
    OWES_NEXT_ROUND,
    OWES_THIS_ROUND,
    SPEED,
    WHIRLWIND,
)
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import kind_of
from designer.rules.combat.events import Attacked, Damaged, Happening, Roll
from designer.rules.combat.legality import why_never, why_no_limbs, why_not_from_here, why_not_today
from designer.rules.combat.natural_20 import NATURAL_20, can_be_stunned, stun_or_incapacitate
from designer.rules.combat.referee import Clash, Reacting, save_check
from designer.rules.combat.requirements import ONCE_A_FOE, can_answer
from designer.rules.combat.rolls import CALLED_SUCCESS, D20, Check
from designer.rules.combat.state import Condition, ConditionKind, Spent, State
from designer.rules.combat.to_hit import Situation, attack_check, find_hardest, sees_it_coming
from designer.rules.combat.upkeep import needs_settling, settle


class _Verdict(IntEnum):
    MISSED = auto()
    # A save, a dodge or a reaction undid it.
    STOPPED = auto()
    LANDED = auto()


def attack(clash: Clash) -> bool:
    """Spend an attack on the action, which the rules must allow. Return whether it lands.

    Afterwards the contenders have their new states, and the referee has the events.
    """
    combatant = clash.actor.against(clash.target.id)
    _spend_attacks(clash, combatant)
    return _carry_out(clash, combatant)


def spend(spent: Spent, action: Action) -> Spent:
    """Return what has gone of a turn once the action is taken too."""
    unarmed = spent.unarmed
    armed = spent.armed
    if action.armed:
        armed += action.attacks
    elif not action.only_prone:
        unarmed += action.attacks
    once = spent.once
    if action.why_once:
        once = tuple(sorted({*once, action.maneuver_id}))
    is_over = spent.is_over or action.takes_the_round
    return Spent(spent.attacks + action.attacks, unarmed, armed, once, is_over, spent.lost_weapon)


def use_up_bonuses(who: Contender) -> None:
    """End what waited for the next roll to hit, now that one has been made."""
    for condition in who.state.conditions:
        if condition.kind.lasts_one_roll:
            who.state = who.state.without_condition(condition)


def _spend_attacks(clash: Clash, combatant: Combatant) -> None:
    actor = clash.actor
    if combatant.is_hampered and not actor.state.spent.attacks:
        clash.referee.note(Happening.NO_LIMB_FOR_STYLE, actor, combatant.style_name)
    spent = spend(actor.state.spent, clash.action)
    if actor.state.has(WHIRLWIND):
        spent = spent._replace(once=tuple(sorted((*spent.once, clash.target.id))))
    actor.state = actor.state.with_spent(spent)
    if clash.action.takes_both_halves and actor.state.has(SPEED):
        actor.state = actor.state.with_condition(Condition(HALF_TAKEN, rounds=0, amount=1))
    if combatant.is_hampered and not combatant.weapon:
        clash.referee.end_turn(actor)


def _carry_out(clash: Clash, combatant: Combatant) -> bool:
    """Make an attack or a reaction that is paid for, and return whether any of it lands."""
    action = clash.action
    _commit(clash)
    outcomes: list[tuple[Clash, _Verdict]] = []
    if action.rolls > 1 and action.targets == 1:
        outcomes += [(clash, each) for each in _rain_blows(clash, action.rolls, combatant)]
    else:
        for blows in _group_by_roll(clash):
            outcomes += _make_roll(blows, combatant.is_martial)

    verdicts = [verdict for _, verdict in outcomes]
    if set(verdicts) == {_Verdict.MISSED}:
        _apply(clash, action.failure)
    elif action.if_all_hit and verdicts.count(_Verdict.LANDED) == action.rolls:
        _land(replace(clash, action=action.if_all_hit, reacting=None))
    for blow, verdict in outcomes:
        if verdict is _Verdict.MISSED:
            _offer_reaction(blow, WHEN_MISSED)

    involved = (clash.actor, clash.target, *clash.others)
    if any(needs_settling(who.state) for who in involved):
        settle(clash.referee, {who.id: who for who in involved})
    return _Verdict.LANDED in verdicts


def _commit(clash: Clash) -> None:
    """Do what follows from trying the action at all."""
    actor = clash.actor
    action = clash.action
    if action.daily_uses is not None:
        actor.state = actor.state.with_use_of(action.maneuver_id)
    for hold in actor.grips:
        if action.has_run_up or (hold.kind.leaves_only_kicks and not action.keeps_block):
            clash.referee.end_hold(hold, actor, clash.target, is_let_go=True)
    if action.maneuver:
        for result in action.success:
            kind_of(result.effect).take_off(clash)


def _rain_blows(clash: Clash, blows: int, combatant: Combatant) -> tuple[_Verdict, ...]:
    """Roll so many blows on the one target. Their order is forgotten, which keeps odds quick."""

    def play() -> tuple[_Verdict, ...]:
        earlier = _rain_blows(clash, blows - 1, combatant) if blows > 1 else ()
        [(_, verdict)] = _make_roll([replace(clash)], combatant.is_martial)
        return tuple(sorted((*earlier, verdict)))

    return clash.referee.play_part(clash, (blows, combatant.is_martial), play)


def _group_by_roll(clash: Clash) -> list[list[Clash]]:
    """Return a clash for each target, with those that share a roll together."""
    action = clash.action
    if action.targets == 1:
        return [[clash]]
    others = clash.others[: action.targets - 1]
    blows = [clash, *(replace(clash, target=other) for other in others)]
    if action.rolls == 1:
        return [blows]
    return [[blow] for blow in blows]


def _make_roll(aimed: list[Clash], is_martial: bool) -> list[tuple[Clash, _Verdict]]:
    """Make one roll for these blows. It is against whichever target is hardest to hit."""
    referee = aimed[0].referee
    actor = aimed[0].actor
    action = aimed[0].action
    was_prone = actor.is_prone
    for blow in aimed:
        _offer_reaction(blow, WHEN_ATTACKED)
    is_thwarted = not actor.can_act or (actor.is_prone and not was_prone)
    blows = [blow for blow in aimed if not blow.is_cancelled and not is_thwarted]
    if not blows:
        return [(blow, _Verdict.STOPPED) for blow in aimed]

    roll = None
    checks = [attack_check(actor, blow.target, action, blow.situation) for blow in blows]
    if all(blow.is_sure for blow in blows):
        roll = Roll(Check(action.name, D20.start), CALLED_SUCCESS)
    elif check := find_hardest(checks):
        can_stun = is_martial and any(can_be_stunned(blow) for blow in blows)
        roll = Roll(check, referee.dice.roll_check(actor.id, check, NATURAL_20 if can_stun else 0))
        use_up_bonuses(actor)

    outcomes = []
    weapon = actor.weapon.name if action.armed and actor.weapon else ""
    for blow in blows:
        referee.events.append(Attacked(actor.id, blow.target.id, action, roll, weapon))
        if roll and not roll.succeeds and not blow.is_sure:
            outcomes.append((blow, _Verdict.MISSED))
        else:
            is_natural_20 = is_martial and roll is not None and roll.face == NATURAL_20
            outcomes.append((blow, _hit(blow, is_natural_20=is_natural_20)))
    return outcomes


def _hit(clash: Clash, *, is_natural_20: bool) -> _Verdict:
    _offer_reaction(clash, WHEN_HIT)
    if clash.is_cancelled:
        return _Verdict.STOPPED
    events = clash.referee.events
    first = len(events)
    has_landed = _land(clash)
    if is_natural_20 and can_be_stunned(clash):
        on_any_hit = clash.actor.named.book.options.natural_20_on_any_hit
        hurt = [each.who for each in events[first:] if type(each) is Damaged]
        if on_any_hit or clash.target.id in hurt:
            stun_or_incapacitate(clash)
    return _Verdict.LANDED if has_landed else _Verdict.STOPPED


def _offer_reaction(clash: Clash, trigger: str) -> None:
    """Let the target make one reaction, if it has any for this moment and wants to."""
    offered = list_reactions(clash, trigger)
    if not offered or clash.reacting is None:
        return
    defender = clash.target
    attacker = clash.actor
    reaction = clash.reacting.choose(clash, offered)
    if reaction is None:
        return
    paid = state_after_paying(defender, attacker, reaction, clash.reacting)
    assert paid
    defender.state = paid
    if trigger == WHEN_ATTACKED:
        clash.referee.note(Happening.IS_ABOUT_TO_ATTACK, attacker, other=defender.id)
    situation = as_defender_sees(clash.situation)
    answer = Clash(clash.referee, defender, attacker, reaction, situation, answered=clash)
    play = partial(_carry_out, answer, defender.against(attacker.id))
    clash.referee.play_part(answer, trigger, play)


def _land(clash: Clash) -> bool:
    """Let the target answer and save, and then apply the effects. Return whether they were."""
    action = clash.action
    target = clash.target
    if action.is_missile and _dodges(clash):
        return False
    if action.save is not None:
        name = action.maneuver.title if action.maneuver else action.name
        check = save_check(target, f"against {name}", action.save, action.save_against)
        if clash.referee.roll_save(target, check).succeeds:
            return False
    if action.moves_target and clash.referee.stands_firm(target):
        return False
    _apply(clash, action.success)
    return True


def _dodges(clash: Clash) -> bool:
    """Ruling: one who has two ways to dodge a missile makes the easier save, and no other."""
    target = clash.target
    dodges = target.combatant.traits.dodges
    if not dodges or not target.can_act or target.busy_with:
        return False
    if not sees_it_coming(clash.actor, target, clash.situation):
        return False
    checks = [save_check(target, f"with {each.name}", against=each.against) for each in dodges]
    if not clash.referee.roll_save(target, min(checks, key=lambda check: check.needed)).succeeds:
        return False
    clash.referee.note(Happening.DODGES, target)
    return True


def _apply(clash: Clash, results: tuple[Result, ...]) -> None:
    size = clash.target.named.size
    for result in sorted(results, key=lambda each: kind_of(each.effect).order):
        kind_of(result.effect).apply(result.effect, result.blow_against(size), clash)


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
        if (
            why_never(defender, attacker, reaction, situation, count)
            or why_not_from_here(defender, reaction)
            or why_no_limbs(defender, attacker, reaction)
            or why_not_today(reaction.daily_uses, reaction.maneuver_id, defender.state.used_today)
        ):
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
            paid = max(0, min(cost, attacks - state.amount_of(OWES_THIS_ROUND)))
            state = _add_to(state, OWES_THIS_ROUND, paid)
        cost -= paid
    next_attacks = defender.count_attacks(reacting.round_number + 1, attacker.named).total
    if cost and cost + state.amount_of(OWES_NEXT_ROUND) > next_attacks:
        return None
    return _add_to(state, OWES_NEXT_ROUND, cost)


def _add_to(state: State, kind: ConditionKind, attacks: int) -> State:
    if not attacks:
        return state
    return state.with_condition(Condition(kind, rounds=0, amount=state.amount_of(kind) + attacks))
