"""Which actions the rules allow. Each function returns the reason against, or nothing."""

from collections.abc import Sequence

from designer.rules.combat import limbs
from designer.rules.combat.action import Action
from designer.rules.combat.combatant import Count
from designer.rules.combat.conditions import BOUND, HALF_TAKEN, WHIRLWIND
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import kind_of
from designer.rules.combat.requirements import why_unmet
from designer.rules.combat.state import ARM, Spent
from designer.rules.combat.to_hit import Situation
from designer.rules.words import count_noun

NO_UNARMED_ATTACKS = "A weapon that the style doesn't teach leaves no unarmed attacks."
TAKES_BOTH_HALVES = "It takes the whole round, which by the Book is both halves of one with Speed."


def why_not(
    actor: Contender, target: Contender, action: Action, situation: Situation, round_number: int
) -> str:
    """Return why the action can't be the actor's next, as the two stand."""
    if hold := actor.tight_hold:
        return f"In a {hold.kind.noun} one can only try to escape."
    count = actor.count_attacks(round_number, target.named)
    combatant = actor.against(target.id)
    if combatant.is_hampered:
        count = combatant.count_attacks(round_number, target.named.hit_dice.is_level_0)
    return (
        why_never(actor, target, action, situation, count)
        or why_not_from_here(actor, action)
        or why_no_limbs(actor, target, action)
        or _why_futile(actor, target, action)
        or _why_not_in_whirlwind(actor, target, action)
        or why_not_today(action.daily_uses, action.maneuver_id, actor.state.used_today)
        or why_not_next(count, actor.state.spent, action)
    )


def why_never(
    actor: Contender, target: Contender, action: Action, situation: Situation, count: Count
) -> str:
    """Return what rules the action out, whatever was done earlier in the round."""
    if action.why_idle:
        return action.why_idle
    if action.is_missile and situation.range not in action.range_bands:
        return f"It has no {situation.range} range."
    if action.maneuver is None:
        if not action.armed and count.total and not count.unarmed:
            return NO_UNARMED_ATTACKS
        return ""
    if action.takes_both_halves and actor.state.has(HALF_TAKEN):
        return TAKES_BOTH_HALVES
    if actor.state.has(BOUND):
        return "The style's body part is not free."
    if target.named.is_object and action.is_aimed and not action.breaks_objects:
        return "It does nothing to an object."
    return why_unmet(action.maneuver, actor, target, situation)


def why_not_from_here(actor: Contender, action: Action) -> str:
    """Return why the action can't be taken while the actor is prone, or is not."""
    if not actor.is_prone:
        return "It is only for one who is prone." if action.only_prone else ""
    if action.stands_up:
        return ""
    if action.maneuver or not actor.combatant.traits.fights_prone:
        return "It can't be done while prone."
    return ""


def why_no_limbs(actor: Contender, target: Contender, action: Action) -> str:
    state = actor.state
    if not state.is_hindered and not state.holds and not actor.named.shield_hands:
        return ""
    combatant = actor.combatant
    if action.armed:
        return _why_weapon_not_free(actor, target)
    if action.needs_legs and not limbs.has_free_legs(combatant, state):
        return "It needs both legs."
    hands = limbs.free_hands(combatant, state, target.id)
    if hands.holding < action.holding_hands:
        return "It needs both hands." if action.holding_hands > 1 else "There is no free hand."
    if hands.striking < action.striking_hands:
        return "There is no free hand."
    return ""


def why_not_today(daily_uses: int | None, maneuver_id: str, used: Sequence[str]) -> str:
    """`used` has a maneuver's id for each time that it has been used."""
    if daily_uses is not None and used.count(maneuver_id) >= daily_uses:
        return f"It has {count_noun(daily_uses, 'use')} a day."
    return ""


def why_not_next(count: Count, spent: Spent, action: Action) -> str:
    """Return what forbids the action after what has gone of the turn."""
    if spent.attacks >= count.total:
        if not count.total:
            return count.why_none
        return f"The round has only {count_noun(count.total, 'attack')}."
    if spent.attacks and action.takes_the_round:
        return "It takes the whole round."
    if spent.attacks + action.attacks > count.total:
        return f"It takes {action.attacks} attacks."
    if action.armed and spent.armed + action.attacks > count.weapon:
        return f"The round allows only {count_noun(count.weapon, 'weapon attack')}."
    if (
        not action.armed
        and not action.only_prone
        and spent.unarmed + action.attacks > count.unarmed
    ):
        return f"The round allows only {count_noun(count.unarmed, 'unarmed attack')}."
    if spent.attacks and action.only_opens:
        return "It needs a run-up, so it can only open a round."
    return action.why_once if action.maneuver_id in spent.once else ""


def _why_weapon_not_free(actor: Contender, target: Contender) -> str:
    weapon = actor.weapon
    if weapon is None:
        return actor.why_no_weapon() or "There is no weapon in hand."
    if actor.weapon_hold:
        return f"The {weapon.name} is held fast."
    catches = [hold.victim for hold in actor.grips if hold.kind.uses_weapon]
    if catches:
        return "" if target.id in catches else f"The {weapon.name} is holding a catch on another."
    if limbs.free_hands(actor.combatant, actor.state, target.id).holding < weapon.hands:
        is_arm_held = ARM in limbs.held_parts(actor.combatant, actor.state)
        return "An arm is held." if is_arm_held else f"There is no free hand for the {weapon.name}."
    return ""


def _why_not_in_whirlwind(actor: Contender, target: Contender, action: Action) -> str:
    if not actor.state.has(WHIRLWIND):
        return ""
    if action.maneuver:
        return "A whirlwind is made of plain attacks."
    return "A whirlwind strikes each foe once." if actor.has_struck(target.id) else ""


def _why_futile(actor: Contender, target: Contender, action: Action) -> str:
    """An action that does damage is never futile."""
    if action.does_damage:
        return ""
    for result in action.success:
        if reason := kind_of(result.effect).why_futile(actor, target):
            return reason
    return ""
