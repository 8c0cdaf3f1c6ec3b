"""How a combatant with a list of tactics spends each attack."""

from collections.abc import Sequence
from typing import NamedTuple

from designer.rules.book.ki import KiPower
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action
from designer.rules.combat.attack import attack
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import SPEED
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import kind_of
from designer.rules.combat.ki import list_calls, why_not_call
from designer.rules.combat.legality import why_not, why_not_today
from designer.rules.combat.referee import Clash, Reacting, Referee
from designer.rules.combat.requirements import daily_uses
from designer.rules.combat.situation import FACE_TO_FACE
from designer.rules.combat.state import ARM, LEG, Hold
from designer.rules.combat.turn import try_escape

# What an attack can be spent on, beside an action. No id of an action has a space.
ESCAPE = "try to escape"
NOTHING = "do nothing"


class Tactics(NamedTuple):
    actions: tuple[str, ...] = ()
    # The actions are one for each attack of a round, as on the Odds page, and no order of choice.
    is_plan: bool = False


class Choices:
    """What one combatant can do to another with its next attack. It remembers what it finds."""

    def __init__(self, actor: Contender, target: Contender, round_number: int) -> None:
        self._actor = actor
        self._target = target
        self._round_number = round_number
        self._is_open: dict[str, bool] = {}

    def choose(self, tactics: Tactics) -> str:
        """Return the id of an action, or `ESCAPE` or `NOTHING`."""
        actor = self._actor
        if hold_to_escape(actor):
            return ESCAPE
        wanted = tactics.actions
        if tactics.is_plan:
            made = actor.state.spent.attacks
            wanted = wanted[made : made + 1]
        stands_up = actor.combatant.traits.stands_up
        last_resorts = (WEAPON_ATTACK, BASIC_ATTACK, stands_up.id if stands_up else "")
        for action_id in (*wanted, *last_resorts):
            if action_id not in self._is_open:
                self._is_open[action_id] = self._is_worth_trying(action_id)
            if self._is_open[action_id]:
                return action_id
        return ESCAPE if _hold_of(self._target, actor) else NOTHING

    def _is_worth_trying(self, action_id: str) -> bool:
        actor = self._actor
        target = self._target
        if action_id not in actor.named.actions:
            return False
        action = actor.action_against(target.id, action_id)
        if why_not(actor, target, action, FACE_TO_FACE, self._round_number):
            return False
        return action.does_damage or not _is_in_force(action, actor, target)


def carry_out(
    referee: Referee,
    actor: Contender,
    foes: Sequence[Contender],
    choice: str,
    reacting: Reacting | None,
) -> None:
    """Spend an attack on what `Choices.choose` gave. The first of the foes is the target."""
    target, *others = foes
    if choice == NOTHING:
        referee.end_turn(actor)
    elif choice == ESCAPE:
        hold = hold_to_escape(actor) or _hold_of(target, actor)
        assert hold
        try_escape(referee, actor, target, hold, 1)
    else:
        action = actor.action_against(target.id, choice)
        limb = _limb_needed_most(target)
        in_reach = tuple(others[: action.targets - 1])
        attack(Clash(referee, actor, target, action, FACE_TO_FACE, limb, in_reach, reacting))


def hold_to_escape(who: Contender) -> Hold | None:
    """Return the hold that it must try to escape, whatever its tactics and whoever its foe."""
    if not who.state.holds:
        return None
    hold = who.tight_hold or who.weapon_hold
    if hold:
        return hold
    if who.held_by and not who.count_attacks(1, who.named).total:
        return who.held_by[0]
    return None


def wants_speed(who: Contender, tactics: Tactics) -> bool:
    """Return whether it declares Speed as this round starts."""
    maneuver = who.combatant.traits.speed
    if maneuver is None or maneuver.id not in tactics.actions:
        return False
    if who.state.has(SPEED) or not who.can_act:
        return False
    return not why_not_today(daily_uses(maneuver), maneuver.id, who.state.used_today)


def list_named_ki(combatant: Combatant, tactics: Tactics) -> list[KiPower]:
    """Return the powers that the tactics call on as a round starts, in their order."""
    calls = {power.id: power for power in list_calls(combatant)}
    return [calls[each] for each in tactics.actions if each in calls]


def wants_ki(who: Contender, power: KiPower) -> bool:
    return not why_not_call(who, power, is_round_start=True)


def _is_in_force(action: Action, actor: Contender, target: Contender) -> bool:
    effects = (result.effect for result in action.success)
    return any(kind_of(effect).is_in_force(effect, actor, target) for effect in effects)


def _hold_of(holder: Contender, victim: Contender) -> Hold | None:
    return next((hold for hold in victim.held_by if hold.holder == holder.id), None)


def _limb_needed_most(target: Contender) -> str:
    return LEG if target.combatant.style_limbs.legs and not target.weapon else ARM
