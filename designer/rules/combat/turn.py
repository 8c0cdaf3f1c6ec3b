"""A turn: what a combatant declares, what is forced on it, and what it can do other than attack."""

from designer.rules.combat.attack import use_up_bonuses
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import (
    DISARMED,
    HALF_TAKEN,
    HAS_ACTED,
    OFF_BALANCE,
    OWES_THIS_ROUND,
    PRONE,
    SPEED,
    WAS_READY,
)
from designer.rules.combat.contender import Contender
from designer.rules.combat.events import ConditionEnded, CouldNotAct, Happening, Roll, Struggled
from designer.rules.combat.legality import why_not_today
from designer.rules.combat.referee import Referee
from designer.rules.combat.requirements import daily_uses
from designer.rules.combat.state import Condition, Hold, Spent
from designer.rules.combat.to_hit import escape_check
from designer.rules.combat.upkeep import end_unknown
from designer.rules.words import count_noun


def begin_turn(referee: Referee, actor: Contender) -> None:
    """Start a turn, or a half of one with Speed. With nothing to choose, it is over at once."""
    actor.state = actor.state.with_spent(Spent())
    if owed := actor.state.find(OWES_THIS_ROUND):
        actor.state = actor.state.without_condition(owed)
    cause = actor.stopped_by or actor.busy_with
    if actor.named.is_object or actor.state.is_gone or actor.state.amount_of(HALF_TAKEN):
        referee.end_turn(actor)
    elif cause and not floating_by(actor):
        referee.events.append(CouldNotAct(actor.id, cause))
        referee.end_turn(actor)
    elif actor.is_grounded and not actor.tight_hold:
        get_up(referee, actor)
    elif owed:
        actor.state = actor.state.with_spent(Spent(attacks=owed.amount))
        referee.note(Happening.PAYS_FOR_REACTIONS, actor, count_noun(owed.amount, "attack"))


def finish_turn(actor: Contender, last_target: Combatant, round_number: int) -> None:
    """Clear what the turn has spent. One who has reactions keeps any attacks left for those."""
    state = actor.state
    if actor.named.reactions:
        left = actor.count_attacks(round_number, last_target).total - state.spent.attacks
        kept = 0 if state.spent.is_over else max(0, left)
        state = state.with_condition(Condition(HAS_ACTED, rounds=0, amount=kept))
    if state.has(SPEED) and not state.has(HALF_TAKEN) and actor.named.has_whole_round_action:
        state = state.with_condition(Condition(HALF_TAKEN, rounds=0))
    actor.state = state.with_spent(Spent())


def reach_choice(referee: Referee, actor: Contender, target: Combatant, round_number: int) -> bool:
    """Lose any attacks that are owed, and return whether the turn has one left to choose."""
    while not is_turn_over(actor, target, round_number):
        if not pay_owed_attack(referee, actor):
            return True
    return False


def is_turn_over(actor: Contender, last_target: Combatant, round_number: int) -> bool:
    """The number of attacks can depend on the target."""
    spent = actor.state.spent
    if spent.is_over:
        return True
    if floating_by(actor):
        return False
    if actor.stopped_by or actor.busy_with or (actor.is_grounded and not actor.tight_hold):
        return True
    # One whose only limb is held can still try to escape.
    return spent.attacks >= max(1, actor.count_attacks(round_number, last_target).total)


def pay_owed_attack(referee: Referee, actor: Contender) -> bool:
    """Lose an attack if one is owed, and return whether it was."""
    owed = actor.state.find(OFF_BALANCE)
    if owed is None or actor.stopped_by:
        return False
    actor.state = actor.state.without_condition(owed)
    if owed.amount > 1:
        actor.state = actor.state.with_condition(owed._replace(amount=owed.amount - 1))
    _spend_attack(actor)
    referee.note(Happening.ATTACK_LOST, actor)
    return True


def try_escape(
    referee: Referee,
    victim: Contender,
    holder: Contender,
    hold: Hold,
    round_number: int,
    modifier: int = 0,
) -> None:
    check = escape_check(victim, holder, hold, modifier)
    roll = Roll(check, referee.dice.roll_check(victim.id, check))
    use_up_bonuses(victim)
    _spend_attack(victim)
    referee.events.append(Struggled(hold, roll))
    if roll.succeeds:
        victim.state = victim.state.without_hold(hold)
        holder.state = holder.state.without_hold(hold)
    elif (as_held := victim.against(holder.id)).is_hampered:
        # With no limb for its style, it has only the attacks of the untrained to try with.
        tries = as_held.count_attacks(round_number, holder.named.hit_dice.is_level_0).total
        if victim.state.spent.attacks >= tries:
            referee.end_turn(victim)


def can_drop_weapon(actor: Contender) -> bool:
    hold = actor.weapon_hold
    return bool(actor.weapon and hold and hold.kind.uses_weapon and not actor.tight_hold)


def drop_weapon(referee: Referee, actor: Contender) -> None:
    """Give up a caught weapon. It takes no attack."""
    weapon = actor.weapon
    assert weapon
    state = actor.state.with_condition(Condition(DISARMED, weapon.id))
    actor.state = state.with_spent(state.spent._replace(lost_weapon=bool(state.spent.attacks)))
    referee.note(Happening.DROPS_WEAPON, actor, weapon.name)


def get_up(referee: Referee, actor: Contender) -> None:
    prone = actor.state.find(PRONE)
    assert prone
    spend_turn_ending(referee, actor, prone)


def spend_turn_ending(referee: Referee, actor: Contender, condition: Condition) -> None:
    """Spend the whole turn on getting up, or on picking up a weapon."""
    actor.state = actor.state.without_condition(condition)
    referee.events.append(ConditionEnded(actor.id, condition, took_the_turn=True))
    referee.end_turn(actor)


def floating_by(actor: Contender) -> Condition | None:
    """Return the condition that keeps the actor in the air, where it can only rise or sink."""
    return next((each for each in actor.state.conditions if each.kind.is_aloft), None)


def float_to(referee: Referee, actor: Contender, levitation: Condition, height: int) -> None:
    if height > 0:
        actor.state = actor.state.with_condition(levitation._replace(amount=height))
        referee.note(Happening.FLOATS, actor, height)
    else:
        referee.end(actor, levitation)
    referee.end_turn(actor)


def _spend_attack(actor: Contender) -> None:
    spent = actor.state.spent
    actor.state = actor.state.with_spent(spent._replace(attacks=spent.attacks + 1))


def why_no_speed(who: Contender) -> str:
    maneuver = who.combatant.traits.speed
    if maneuver is None:
        return "It needs the Speed maneuver, in the style in use."
    if who.state.has(SPEED):
        return f"{maneuver.title} is running already."
    if not who.can_act and not who.state.has(WAS_READY):
        return f"One who can't act can't declare {maneuver.title}."
    return why_not_today(daily_uses(maneuver), maneuver.id, who.state.used_today)


def why_not_take_up(who: Contender, named: Combatant) -> str:
    """Return why it can't go on as `named`, which is itself with another style or weapon."""
    if not _changes_weapon(who, named):
        return ""
    if who.weapon and who.weapon_hold:
        return f"The {who.weapon.name} is held fast, and can't be put away."
    if hold := who.tight_hold:
        return f"In a {hold.kind.noun} one can only try to escape, and can't change weapons."
    # A house maneuver that makes a weapon may have a daily limit.
    maneuver = named.book.find_maneuver(named.weapon.id) if named.weapon else None
    if maneuver and (why := why_not_today(daily_uses(maneuver), maneuver.id, who.state.used_today)):
        return f"{maneuver.title}: {why}"
    return ""


def take_up(referee: Referee, who: Contender, named: Combatant) -> None:
    """Name another style or weapon, and end what the old ones kept up."""
    changes_weapon = _changes_weapon(who, named)
    changes_style = named.style_name != who.named.style_name
    who.named = named
    if changes_style and named.style_name:
        referee.note(Happening.NAMES_STYLE, who, named.style_name)
    if changes_weapon:
        _take_weapon(referee, who)
    end_unknown(referee, who, between_rounds=True)


def _changes_weapon(who: Contender, named: Combatant) -> bool:
    old = who.named.weapon
    new = named.weapon
    if old is None or new is None:
        return old is not new
    return (old.id, old.is_missile) != (new.id, new.is_missile)


def _take_weapon(referee: Referee, who: Contender) -> None:
    weapon = who.named.weapon
    if weapon is None:
        referee.note(Happening.EMPTIES_HANDS, who)
    elif who.weapon is None:
        referee.note(Happening.CANNOT_WIELD, who, weapon.name)
    else:
        referee.note(Happening.NAMES_WEAPON, who, weapon.name)
        maneuver = who.named.book.find_maneuver(weapon.id)
        if maneuver and daily_uses(maneuver) is not None:
            who.state = who.state.with_use_of(maneuver.id)
    for hold in who.grips:
        if hold.kind.uses_weapon:
            referee.end_hold(hold, who, is_let_go=True)
