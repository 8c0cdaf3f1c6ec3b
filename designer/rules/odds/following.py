"""Following a plan that was made before the dice fell, whatever they have done since."""

from dataclasses import replace

from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action
from designer.rules.combat.attack import attack
from designer.rules.combat.contender import Contender
from designer.rules.combat.legality import why_no_limbs, why_not, why_not_from_here
from designer.rules.combat.referee import Clash, Referee
from designer.rules.combat.turn import pay_owed_attack
from designer.rules.odds.matchup import Matchup


def follow_plan(
    referee: Referee,
    matchup: Matchup,
    actor: Contender,
    target: Contender,
    planned: Action,
    is_awaited: bool,
) -> None:
    """Spend one attack on the planned action, or on what the attacker is left with in its place."""
    if not planned.attacks or actor.state.spent.is_over:
        return
    # A reaction may have stopped it.
    if not actor.can_act or actor.is_grounded or pay_owed_attack(referee, actor):
        return
    reacting = matchup.reacting
    situation = matchup.situation
    if is_awaited:
        action = actor.action_against(target.id, planned.id)
        if not why_not(actor, target, action, situation, matchup.round_number):
            attack(Clash(referee, actor, target, action, situation, reacting=reacting))
            return
    elif matchup.standing:
        # In a fight, the DM's modifier is for one roll.
        situation = replace(situation, modifier=0)
    action = _stand_in(matchup, actor, target, planned)
    if actor.state.holds and _is_hindered(actor, target, action):
        # Ruling: the attacker lets go of whatever is in the plan's way.
        for hold in actor.grips:
            if hold.kind.uses_weapon:
                referee.end_hold(hold, actor, target, is_let_go=True)
        action = _stand_in(matchup, actor, target, planned)
    if why_no_limbs(actor, target, action):
        action = actor.action_against(target.id, BASIC_ATTACK)
    if actor.held_by and not actor.count_attacks(matchup.round_number, target.named).total:
        return
    if action.armed and why_no_limbs(actor, target, action):
        return
    is_unarmed = not action.armed and not action.only_prone
    is_weapon_spent = action.armed and actor.state.spent.armed >= matchup.count.weapon
    if is_weapon_spent and actor.is_prone:
        # Maneuvers that it couldn't make from the ground have taken the weapon's attacks.
        action = actor.action_against(target.id, BASIC_ATTACK)
        is_unarmed = True
    if not is_unarmed or actor.state.spent.unarmed < matchup.count.unarmed:
        attack(Clash(referee, actor, target, action, situation, reacting=reacting))


def _stand_in(matchup: Matchup, actor: Contender, target: Contender, planned: Action) -> Action:
    """Return the planned action as it would be made now, or else what takes its place."""
    traits = actor.combatant.traits
    action_id = planned.id
    is_plain = planned.maneuver is None
    if actor.is_prone and traits.stands_up and not (traits.fights_prone and is_plain):
        if not planned.stands_up:
            action_id = traits.stands_up.id
    elif planned.armed and not actor.weapon:
        action_id = BASIC_ATTACK
    elif why_not_from_here(actor, planned):
        has_weapon_attack = actor.is_prone and actor.state.spent.armed < matchup.count.weapon
        is_armed = has_weapon_attack and WEAPON_ATTACK in actor.combatant.actions
        action_id = WEAPON_ATTACK if is_armed else BASIC_ATTACK
    return actor.action_against(target.id, action_id)


def _is_hindered(actor: Contender, target: Contender, action: Action) -> bool:
    if why_no_limbs(actor, target, action):
        return True
    return not action.armed and actor.against(target.id).is_hampered
