"""One attack, described once. Exact odds, fights and duels all run this."""

from designer.rules.book.maneuver import Measure
from designer.rules.combat.action import Action, Result
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import INCAPACITATED, STUNNED, WHIRLWIND
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import kind_of
from designer.rules.combat.events import Attacked, Damaged, Event, Happening, Roll
from designer.rules.combat.foe import LARGE
from designer.rules.combat.referee import Clash, save_check
from designer.rules.combat.rolls import D20
from designer.rules.combat.state import Condition, Spent
from designer.rules.combat.to_hit import attack_check, sees_it_coming
from designer.rules.combat.upkeep import needs_settling, settle
from designer.rules.dice import Dice

_NATURAL_20 = D20[-1]
_STUN_TIME = Measure("round", Dice.die(6))
_INCAPACITY_TIME = Measure("hour", Dice.die(3))


def attack(clash: Clash) -> bool:
    """Spend an attack on the action, which the rules must allow. Return whether it lands.

    Afterwards the two contenders have their new states, and the referee has the events.
    """
    referee = clash.referee
    actor = clash.actor
    target = clash.target
    action = clash.action
    combatant = actor.against(target.id)
    can_stun = combatant.is_martial and _can_be_stunned(target, action)
    _commit(clash, combatant)

    roll = None
    if check := attack_check(actor, target, action, clash.situation):
        face = referee.dice.roll_check(actor.id, check, _NATURAL_20 if can_stun else 0)
        roll = Roll(check, face)
        use_up_bonuses(actor)
    weapon = actor.weapon.name if action.armed and actor.weapon else ""
    referee.events.append(Attacked(actor.id, target.id, action, roll, weapon))

    has_landed = False
    if roll and not roll.succeeds:
        _apply(clash, action.failure)
    else:
        first = len(referee.events)
        has_landed = _land(clash)
        does_damage = _has_damage(referee.events[first:], target)
        is_natural_20 = roll is not None and roll.face == _NATURAL_20 and can_stun
        if is_natural_20 and (does_damage or actor.named.book.options.natural_20_on_any_hit):
            _stun_or_incapacitate(clash)
    if needs_settling(actor.state) or needs_settling(target.state):
        settle(referee, {actor.id: actor, target.id: target})
    return has_landed


def spend(spent: Spent, action: Action) -> Spent:
    """Return what has gone of a turn once the action is taken too."""
    unarmed = spent.unarmed
    armed = spent.armed
    if action.armed:
        armed += 1
    elif not action.only_prone:
        unarmed += 1
    once = spent.once
    if action.why_once:
        once = tuple(sorted({*once, action.maneuver_id}))
    is_over = spent.is_over or action.takes_the_round
    return Spent(spent.attacks + 1, unarmed, armed, once, is_over, spent.lost_weapon)


def use_up_bonuses(who: Contender) -> None:
    """End what waited for the next roll to hit, now that one has been made."""
    for condition in who.state.conditions:
        if condition.kind.lasts_one_roll:
            who.state = who.state.without_condition(condition)


def _commit(clash: Clash, combatant: Combatant) -> None:
    """Pay for the action, and do what follows from trying it at all."""
    actor = clash.actor
    action = clash.action
    if combatant.is_hampered and not actor.state.spent.attacks:
        clash.referee.note(Happening.NO_LIMB_FOR_STYLE, actor, combatant.style_name)
    spent = spend(actor.state.spent, action)
    if actor.state.has(WHIRLWIND):
        spent = spent._replace(once=tuple(sorted((*spent.once, clash.target.id))))
    actor.state = actor.state.with_spent(spent)
    if combatant.is_hampered and not combatant.weapon:
        clash.referee.end_turn(actor)
    if action.daily_uses is not None:
        actor.state = actor.state.with_use_of(action.maneuver_id)
    if not action.keeps_block:
        for hold in actor.grips:
            if hold.kind.leaves_only_kicks:
                clash.referee.end_hold(hold, actor, clash.target, is_let_go=True)
    if action.maneuver:
        for result in action.success:
            kind_of(result.effect).take_off(clash)


def _can_be_stunned(target: Contender, action: Action) -> bool:
    """Return whether a martial artist's natural 20 would matter."""
    return action.roll == "hit" and target.named.size != LARGE and not target.named.is_object


def _land(clash: Clash) -> bool:
    """Let the target answer and save, and then apply the effects. Return whether they were."""
    action = clash.action
    target = clash.target
    referee = clash.referee
    if action.is_missile and _dodges(clash):
        return False
    if action.save is not None and referee.saves(target, f"against {action.name}", action.save):
        return False
    for effect, maneuver in target.combatant.traits.answers:
        if kind_of(effect).answer(effect, maneuver, clash):
            return False
    _apply(clash, action.success)
    return True


def _has_damage(events: list[Event], victim: Contender) -> bool:
    return any(type(each) is Damaged and each.who == victim.id for each in events)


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
    for result in results:
        kind_of(result.effect).apply(result.effect, result.blow_against(size), clash)


def _stun_or_incapacitate(clash: Clash) -> None:
    target = clash.target
    hit_dice = target.named.hit_dice.effective
    check = save_check(target, "against the natural 20")
    roll = clash.referee.roll_save(target, check, hit_dice + 1)
    if roll.succeeds:
        return
    if roll.face <= hit_dice:
        condition = Condition(STUNNED, rounds=clash.roll_rounds(target, STUNNED, _STUN_TIME))
    else:
        rounds = clash.roll_rounds(target, INCAPACITATED, _INCAPACITY_TIME)
        condition = Condition(INCAPACITATED, rounds=rounds)
    clash.referee.begin(target, condition)
