"""A plan: an action for each attack of a round, in an order that the rules allow, and its slots."""

from collections.abc import Mapping, Sequence
from itertools import chain

from designer.rules.book.maneuver import Maneuver
from designer.rules.combat.action import BASIC_ATTACK, WEAPON_ATTACK, Action, without_choice
from designer.rules.combat.attack import spend
from designer.rules.combat.conditions import PRONE
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import joins_basic_attacks
from designer.rules.combat.legality import TAKES_BOTH_HALVES, why_not, why_not_next, why_not_today
from designer.rules.combat.state import Spent
from designer.rules.errors import InputError, RuleError
from designer.rules.frozen import frozen
from designer.rules.odds.matchup import TARGET, Matchup, find_weapon_attack

# The actions of one round, or of one half of a round with Speed.
Half = tuple[Action, ...]
# It holds the place of the second attack of an action that costs two.
FOLLOW_THROUGH = Action("", "", (), attacks=0)
_NOT_ACTIONS = {
    "constant": "It is always at work, and takes no attack.",
    "free": "It takes no attack, and is declared before the round's attacks.",
    "rest": "It is done out of combat.",
}
# A half of the round, and an attack within it.
PlanPlace = tuple[int, int]


def find_action(matchup: Matchup, action_id: str) -> Action:
    """Return the attacker's action of that id.

    Raises `InputError` for what is no action at all, and `RuleError` for one not to hand.
    """
    if action_id in matchup.actions:
        return matchup.actions[action_id]
    if action_id == WEAPON_ATTACK:
        attacker, _ = matchup.contenders(matchup.opening)
        raise RuleError(attacker.why_no_weapon() or "There is no weapon in hand.")
    maneuver_id, _, choice = action_id.partition(":")
    maneuver = matchup.attacker.book.find_maneuver(maneuver_id)
    if maneuver is None or not _has_choice(maneuver, choice):
        raise InputError(f'"{action_id[:60]}" is not "attack", "weapon" or a maneuver.')
    if maneuver.id not in matchup.attacker.known:
        raise RuleError("The attacker doesn't know it.")
    if maneuver.trigger:
        raise RuleError("It is a reaction, and answers a foe's attack.")
    if joins_basic_attacks(maneuver):
        return matchup.actions[BASIC_ATTACK]
    raise RuleError(_NOT_ACTIONS.get(maneuver.cost, "The school has not told what it does."))


def _has_choice(maneuver: Maneuver, choice_id: str) -> bool:
    """No choice at all is the maneuver's usual action."""
    return not choice_id or any(choice.id == choice_id for choice in maneuver.choices)


def spent_by(matchup: Matchup, halves: Sequence[Sequence[Action]]) -> Spent:
    """Return what has gone of the last of the halves."""
    spent = matchup.spent_before(len(halves) - 1)
    for action in halves[-1]:
        spent = spend(spent, action)
    return spent._replace(is_over=True) if fills_both_halves(halves) else spent


def fills_both_halves(halves: Sequence[Sequence[Action]]) -> bool:
    """Return whether the plan opens with an action that leaves Speed no second half."""
    return bool(halves[0]) and halves[0][0].takes_both_halves


def why_not_planned(
    matchup: Matchup, halves: Sequence[Sequence[Action]], action: Action, spent: Spent
) -> str:
    """Return what forbids the action as the next of a plan, or nothing.

    The plan's last half is still open, and has `spent` so much.
    """
    if reason := matchup.ruled_out[action]:
        return reason
    if len(halves) > 1 and fills_both_halves(halves):
        return f"{halves[0][0].name} takes the whole round, which by the Book is both halves."
    if len(halves) > 1 and action.takes_both_halves:
        return TAKES_BOTH_HALVES
    if spent.is_over:
        opener = halves[-1][0]
        return f"{opener.name} takes the whole round."
    if reason := why_not_next(matchup.count, spent, action):
        return reason
    if matchup.standing and action.maneuver and not any(halves):
        attacker, target = matchup.contenders(matchup.standing)
        return why_not(attacker, target, action, matchup.situation, matchup.round_number)
    if action.daily_uses is None and not action.only_prone:
        return ""
    earlier = list(chain.from_iterable(halves))
    opening = matchup.opening.attacker
    may_be_prone = opening.has(PRONE) or any(each.may_fall for each in earlier)
    if action.only_prone and not may_be_prone:
        return "The attacker is not prone, and nothing before it can make them so."
    used = [*opening.used_today, *(each.maneuver_id for each in earlier)]
    return why_not_today(action.daily_uses, action.maneuver_id, used)


def list_unplanned(matchup: Matchup, spent: Spent) -> Half:
    """Return the rest of a half: the weapon up to its limit, and then basic attacks."""
    left = matchup.count.total - spent.attacks
    armed = min(left, matchup.count.weapon - spent.armed)
    with_weapon: Half = ()
    weapon_attack = find_weapon_attack(matchup.actions)
    if weapon_attack and armed > 0:
        with_weapon = (weapon_attack,) * armed
    return with_weapon + (matchup.actions[BASIC_ATTACK],) * (left - len(with_weapon))


def lay_out(matchup: Matchup, plan: Sequence[str]) -> list[Half]:
    """Return an action for every attack of each half.

    The attacks after a whole-round action are there too, for when that action is lost.
    Raises `RuleError`, naming the action and the reason.
    """
    halves: list[list[Action]] = [[]]
    spent = matchup.spent_before(0)
    for number, action_id in enumerate(plan, 1):
        if is_full(matchup, spent) and len(halves) < matchup.halves:
            halves.append([])
            spent = Spent()
        try:
            action = find_action(matchup, action_id)
            reason = why_not_planned(matchup, halves, action, spent)
        except RuleError as error:
            reason = str(error)
        if reason:
            name = matchup.attacker.book.maneuver_name(without_choice(action_id))
            raise RuleError(f"Action {number}, {name}: {reason}")
        halves[-1] += [action] + [FOLLOW_THROUGH] * (action.attacks - 1)
        spent = spend(spent, action)
    while len(halves) < matchup.halves:
        halves.append([])
    whole_halves = []
    for number, half in enumerate(halves, 1):
        rest = list_unplanned(matchup, spent_by(matchup, halves[:number]))
        whole_halves.append((*half, *rest))
    return whole_halves


def is_full(matchup: Matchup, spent: Spent) -> bool:
    return spent.is_over or spent.attacks >= matchup.count.total


def as_plan(halves: Sequence[Half]) -> tuple[str, ...]:
    """Return the ids of the actions. One that takes the whole round stands alone for its half."""
    plan = []
    for half in halves[:1] if fills_both_halves(halves) else halves:
        if half and half[0].takes_the_round:
            plan.append(half[0].id)
        else:
            plan += [action.id for action in half if action is not FOLLOW_THROUGH]
    return tuple(plan)


@frozen
class Slot:
    place: PlanPlace
    action: Action
    # Why the action wished for here can't be used, if it can't.
    refusal: str = ""


def fill_slots(matchup: Matchup, wishes: Mapping[PlanPlace, str]) -> list[Slot]:
    """Return every slot of the round. One with no wish that can be met gets a plain attack."""
    slots: list[Slot] = []
    halves: list[list[Action]] = []
    for half in range(matchup.halves):
        halves.append([])
        spent = spent_by(matchup, halves)
        while not is_full(matchup, spent):
            place = (half, spent.attacks)
            action = matchup.actions.get(wishes.get(place, ""))
            refusal = ""
            if action:
                reason = why_not_planned(matchup, halves, action, spent)
                refusal = f"{action.name}: {reason}" if reason else ""
            if action is None or refusal:
                action = list_unplanned(matchup, spent)[0]
            halves[-1].append(action)
            slots.append(Slot(place, matchup.action_at(spent.attacks, action), refusal))
            spent = spend(spent, action)
    return slots


def write_slot_damage(matchup: Matchup, slot: Slot) -> str:
    """Return what a hit does to this target, as "1d6+2 damage" or "No damage"."""
    _, attack = slot.place
    state = matchup.opening.attacker.with_spent(Spent(attacks=attack))
    action = Contender(matchup.attacker, state).action_against(TARGET, slot.action.id)
    dice = " + ".join(str(blow) for blow in action.blows_against(matchup.target.size))
    if not dice:
        return "No damage"
    return f"{action.rolls} blows of {dice}" if action.rolls > 1 else f"{dice} damage"


def list_offers(matchup: Matchup, slots: Sequence[Slot], place: PlanPlace) -> dict[Action, str]:
    """Return each action with what forbids it there, or nothing."""
    _, attack = place
    reasons = {}
    for action in matchup.actions.values():
        halves = _list_actions_before(slots, place_for(action, place))
        reason = why_not_planned(matchup, halves, action, spent_by(matchup, halves))
        reasons[matchup.action_at(attack, action)] = reason
    return reasons


def _list_actions_before(slots: Sequence[Slot], place: PlanPlace) -> list[list[Action]]:
    """Return the actions of each half, as far as that place."""
    last_half, _ = place
    halves: list[list[Action]] = [[] for _ in range(last_half + 1)]
    for slot in slots:
        if slot.place < place:
            half, _ = slot.place
            halves[half].append(slot.action)
    return halves


def place_for(action: Action, place: PlanPlace) -> PlanPlace:
    """An action that takes the whole round goes first in its half."""
    if action.takes_both_halves:
        return 0, 0
    half, _ = place
    return (half, 0) if action.takes_the_round else place


def wishes_for(matchup: Matchup, plan: Sequence[str]) -> dict[PlanPlace, str]:
    wishes = {}
    for half, actions in enumerate(lay_out(matchup, plan)):
        for attack, action in enumerate(actions, matchup.spent_before(half).attacks):
            wishes[half, attack] = action.id
    return wishes
