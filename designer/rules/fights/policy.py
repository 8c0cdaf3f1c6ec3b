"""How the app plays anyone: what it declares, whom it attacks, and what it does.

A forecast, a watched bout, a played side, a card's tactics and the best action all ask this.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from designer.rules.book.classes import KiPower
from designer.rules.book.creatures import MAN_SIZED
from designer.rules.combat import ki, limbs, turn
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action
from designer.rules.combat.attack import attack
from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import USELESS_LEG
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import kind_of, limbs_to_choose
from designer.rules.combat.effects.movement import declare_speed
from designer.rules.combat.legality import why_not
from designer.rules.combat.referee import Clash, Reacting, Referee
from designer.rules.combat.requirements import daily_uses
from designer.rules.combat.rolls import Check, number_to_hit
from designer.rules.combat.state import ARM, LEG, Hold, State
from designer.rules.combat.to_hit import FACE_TO_FACE
from designer.rules.combat.turn import take_up, why_no_speed, why_not_take_up
from designer.rules.fights.record import GANG_UP

Anyone = TypeVar("Anyone", bound=Contender)

# What a list can name beside maneuvers and ki.
ESCAPE = "escape"
DROP_WEAPON = "drop-weapon"
GET_UP = "get-up"
# It parts an action from the limb that it goes for, as in "incapacitator@leg".
AT = "@"
# No list can name this, since no id has a space.
END_TURN = "end the turn"


# Arms are compared against a foe of this AC, who needs this to hit AC 0.
_USUAL_ARMOR_CLASS = 5
_USUAL_TO_HIT = 15


class Tactics(NamedTuple):
    """The ids of what it wants to do, the most wanted first."""

    actions: tuple[str, ...] = ()
    # The actions are one for each attack of a round, as in the exact odds, and no order of choice.
    is_plan: bool = False


class Move(NamedTuple):
    """What an attack is spent on: an action, or one of this module's own ids."""

    id: str
    limb: str = ""
    # The hold that it tries to escape.
    hold: Hold | None = None
    targets: int = 1

    @property
    def option_id(self) -> str:
        """The id that it has among the options at the table."""
        if self.hold:
            return f"{self.id}:{self.hold.kind.id}:{self.hold.holder}"
        return f"{self.id}{AT}{self.limb}" if self.limb else self.id


def rank_foes(
    who: str, last: str, sides: Mapping[str, int], way: str, opening_hit_points: Mapping[str, int]
) -> list[str]:
    """Return the ids of its foes, in the order in which it turns to them. `last` may be blank."""
    foes = [each for each, side in sides.items() if side != sides[who]]
    if way == GANG_UP or not foes:
        return sorted(foes, key=lambda foe: opening_hit_points[foe])
    if last not in foes:
        # They are dealt as cards are.
        allies = [each for each, side in sides.items() if side == sides[who]]
        last = foes[allies.index(who) % len(foes)]
    return [last, *list_foes_after(last, foes)]


def list_foes_after(target: str, foes: Sequence[str]) -> list[str]:
    """Return the others, from the next after the target. An action for several takes them so."""
    at = foes.index(target)
    return [*foes[at + 1 :], *foes[:at]]


def choose_target(actor: Contender, ranked: Iterable[Anyone]) -> Anyone | None:
    for foe in ranked:
        if not foe.is_out and not actor.has_struck(foe.id):
            return foe
    return None


def may_declare(who: Contender) -> bool:
    """Return whether any list could have it declare something as this round starts."""
    if who.state.is_out:
        return False
    powers = ki.list_calls(who.named)
    has_ki = any(not ki.why_not_call(who, power, is_round_start=True) for power in powers)
    return has_ki or not why_no_speed(who) or _find_better_arms(who) is not None


def declare(referee: Referee, who: Contender, foes: Sequence[Contender], tactics: Tactics) -> None:
    """Do what it wants as a round starts. `foes` are those who are in."""
    if better := _find_better_arms(who):
        take_up(referee, who, better)
    speed = who.combatant.traits.speed
    if speed and speed.id in tactics.actions and not why_no_speed(who):
        declare_speed(referee, who)
    for power in list_named_ki(who.named, tactics):
        if not ki.why_not_call(who, power, is_round_start=True):
            ki.call_on(referee, who, power, foes, is_round_start=True)


def list_named_ki(combatant: Combatant, tactics: Tactics) -> list[KiPower]:
    calls = {power.id: power for power in ki.list_calls(combatant)}
    return [calls[each] for each in tactics.actions if each in calls]


class Choices:
    """What one combatant can do to another with its next attack. It remembers what it finds."""

    def __init__(self, actor: Contender, target: Contender, round_number: int) -> None:
        self.actor = actor
        self._target = target
        self._round_number = round_number
        self._moves: dict[str, Move | None] = {}

    def choose(self, tactics: Tactics) -> Move:
        _, move = self.find_first(tactics)
        return move

    def find_first(self, tactics: Tactics) -> tuple[int, Move]:
        """Return the move, and its place in the list. One that isn't listed has the next place."""
        wanted = tactics.actions
        if tactics.is_plan:
            made = self.actor.state.spent.attacks
            wanted = wanted[made : made + 1]
        for place, tactic in enumerate(wanted):
            if move := self.read(tactic):
                return place, move
        return len(wanted), self._usual_move

    def read(self, tactic: str) -> Move | None:
        """Return what the tactic comes to just now, if it is allowed and can do something."""
        if tactic not in self._moves:
            self._moves[tactic] = self._work_out(tactic)
        return self._moves[tactic]

    @cached_property
    def _usual_move(self) -> Move:
        if hold := self._pressing_hold:
            return Move(ESCAPE, hold=hold)
        stands_up = self.actor.combatant.traits.stands_up
        for tactic in (WEAPON_ATTACK, BASIC_ATTACK, stands_up.id if stands_up else "", ESCAPE):
            if move := self.read(tactic):
                return move
        return Move(END_TURN)

    @cached_property
    def _pressing_hold(self) -> Hold | None:
        """A hold that it tries to escape, whatever attacks its list names."""
        actor = self.actor
        if not actor.state.holds or not actor.held_by:
            return None
        if hold := actor.tight_hold or actor.weapon_hold:
            return hold
        has_no_limb = actor.against(self._target.id).is_hampered and not actor.combatant.is_hampered
        if has_no_limb or not actor.count_attacks(self._round_number, self._target.named).total:
            return actor.held_by[0]
        return None

    def _work_out(self, tactic: str) -> Move | None:
        actor = self.actor
        action_id, _, limb = tactic.partition(AT)
        if tactic == DROP_WEAPON and turn.can_drop_weapon(actor):
            return Move(DROP_WEAPON)
        if self._pressing_hold:
            return None
        if action_id in actor.named.actions:
            return self._plan_action(action_id, limb)
        if tactic == ESCAPE and actor.held_by:
            return Move(ESCAPE, hold=actor.held_by[0])
        if tactic == GET_UP and actor.is_prone:
            if stands_up := actor.combatant.traits.stands_up:
                return self.read(stands_up.id)
            return None if actor.state.spent.attacks else Move(GET_UP)
        return None

    def _plan_action(self, action_id: str, wanted_limb: str) -> Move | None:
        actor = self.actor
        target = self._target
        action = actor.action_against(target.id, action_id)
        if why_not(actor, target, action, FACE_TO_FACE, self._round_number):
            return None
        if not action.does_damage and _is_in_force(action, actor, target):
            return None
        choices = limbs_to_choose(action, actor, target) if action.maneuver else ()
        limb = _choose_limb(target, wanted_limb, choices) if choices else ""
        return Move(action_id, limb, targets=action.targets)


def carry_out(
    referee: Referee,
    actor: Contender,
    others: Sequence[Contender],
    move: Move,
    reacting: Reacting,
) -> None:
    """Make the move. `others` has the holder, for an escape, and otherwise the targets."""
    if move.hold:
        turn.try_escape(referee, actor, others[0], move.hold, reacting.round_number)
    elif move.id in actor.named.actions:
        target, *further = others
        action = actor.action_against(target.id, move.id)
        in_reach = tuple(further[: action.targets - 1])
        attack(Clash(referee, actor, target, action, FACE_TO_FACE, move.limb, in_reach, reacting))
    elif move.id == DROP_WEAPON:
        turn.drop_weapon(referee, actor)
    elif move.id == GET_UP:
        turn.get_up(referee, actor)
    else:
        referee.end_turn(actor)


def list_tactics(combatant: Combatant) -> dict[str, str]:
    """Return the name of everything that a list of its tactics can usefully hold, by its id."""
    fresh = Contender(combatant, State())
    unarmed = Contender(combatant.disarmed, State()) if combatant.weapon else fresh
    names = {}
    if speed := combatant.traits.speed:
        names[speed.id] = speed.title
    for action in combatant.actions.values():
        if action.maneuver and not action.why_idle:
            names[action.id] = action.name
            if limbs_to_choose(action, fresh, unarmed):
                names[f"{action.id}{AT}{ARM}"] = f"{action.name} on an arm"
                names[f"{action.id}{AT}{LEG}"] = f"{action.name} on a leg"
    if combatant.weapon and WEAPON_ATTACK in combatant.actions and combatant.is_martial:
        names[BASIC_ATTACK] = combatant.actions[BASIC_ATTACK].name
    for reaction in combatant.reactions.values():
        if not reaction.why_idle:
            names[reaction.id] = reaction.name
    for power in ki.list_calls(combatant):
        names[power.id] = power.title
    names[ESCAPE] = "Escape from any hold"
    if combatant.weapon:
        names[DROP_WEAPON] = "Drop a caught weapon"
    if combatant.traits.fights_prone and not combatant.traits.stands_up:
        names[GET_UP] = "Get up"
    return names


def is_spent_as_an_attack(combatant: Combatant, tactic: str) -> bool:
    """Return whether its place in a list matters. Speed, ki and reactions come at each chance."""
    action_id, _, _ = tactic.partition(AT)
    return action_id in combatant.actions or tactic in (ESCAPE, DROP_WEAPON, GET_UP)


def is_daily(combatant: Combatant, tactic: str) -> bool:
    action_id, _, _ = tactic.partition(AT)
    maneuver = combatant.book.find_maneuver(action_id)
    return action_id in combatant.ki or (maneuver is not None and daily_uses(maneuver) is not None)


def _is_in_force(action: Action, actor: Contender, target: Contender) -> bool:
    effects = (result.effect for result in action.success)
    return any(kind_of(effect).is_in_force(effect, actor, target) for effect in effects)


def _choose_limb(target: Contender, wanted: str, choices: Sequence[str]) -> str:
    """A second useless leg adds nothing, and nor does an arm that is useless already."""
    needs = target.combatant.style_limbs
    if wanted not in choices:
        wanted = LEG if needs.legs and not needs.hand and not target.weapon else ARM
    if wanted == LEG and target.state.has(USELESS_LEG):
        wanted = ARM
    has_an_arm = limbs.sound_hands(target.named, target.state).striking > 0
    return wanted if has_an_arm else LEG


def _find_better_arms(who: Contender) -> Combatant | None:
    """Return its best other style or weapon, if it has lost its weapon or its style's limb."""
    if not who.state.is_hindered or not who.can_act:
        return None
    if not who.why_no_weapon() and not who.combatant.is_hampered:
        return None
    best = who
    for named in who.named.list_other_arms():
        other = Contender(named, who.state)
        is_open = not other.why_no_weapon() and not why_not_take_up(who, named)
        if is_open and _weigh_arms(other) > _weigh_arms(best):
            best = other
    return None if best is who else best.named


def _weigh_arms(who: Contender) -> float:
    """Return the damage of its plain attacks, for each blow that it takes from a usual foe."""
    combatant = who.combatant
    action = combatant.actions.get(WEAPON_ATTACK) or combatant.actions[BASIC_ATTACK]
    attacks = sum(combatant.count_attacks(number, False).total for number in (1, 2))
    hits = Check("", number_to_hit(combatant.to_hit_zero, _USUAL_ARMOR_CLASS), action.to_hit).chance
    damage = sum(blow.dice.mean + blow.added.mean for blow in action.blows_against(MAN_SIZED))
    is_hit = Check("", number_to_hit(_USUAL_TO_HIT, who.armor_class().value)).chance
    return attacks * hits * float(damage) / max(is_hit, 0.05)
