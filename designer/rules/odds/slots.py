"""A round as a row of slots, filled as far as the rules allow with what the player wishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from designer.rules.combat.action import Action
from designer.rules.combat.attack import spend
from designer.rules.combat.contender import Contender
from designer.rules.combat.state import Spent
from designer.rules.odds.matchup import TARGET, Matchup
from designer.rules.odds.plan import (
    is_full,
    lay_out,
    list_unplanned,
    spent_by,
    why_not_planned,
)

# A half of the round, and an attack within it.
Place = tuple[int, int]


@dataclass(frozen=True)
class Slot:
    place: Place
    action: Action
    # Why the action wished for here can't be used, if it can't.
    refusal: str = ""


def fill_slots(matchup: Matchup, wishes: Mapping[Place, str]) -> list[Slot]:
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


def list_offers(matchup: Matchup, slots: Sequence[Slot], place: Place) -> dict[Action, str]:
    """Return each action with what forbids it there, or nothing."""
    _, attack = place
    reasons = {}
    for action in matchup.actions.values():
        halves = _list_actions_before(slots, place_for(action, place))
        reason = why_not_planned(matchup, halves, action, spent_by(matchup, halves))
        reasons[matchup.action_at(attack, action)] = reason
    return reasons


def _list_actions_before(slots: Sequence[Slot], place: Place) -> list[list[Action]]:
    """Return the actions of each half, as far as that place."""
    last_half, _ = place
    halves: list[list[Action]] = [[] for _ in range(last_half + 1)]
    for slot in slots:
        if slot.place < place:
            half, _ = slot.place
            halves[half].append(slot.action)
    return halves


def place_for(action: Action, place: Place) -> Place:
    """An action that takes the whole round goes first in its half."""
    if action.takes_both_halves:
        return 0, 0
    half, _ = place
    return (half, 0) if action.takes_the_round else place


def wishes_for(matchup: Matchup, plan: Sequence[str]) -> dict[Place, str]:
    wishes = {}
    for half, actions in enumerate(lay_out(matchup, plan)):
        for attack, action in enumerate(actions, matchup.spent_before(half).attacks):
            wishes[half, attack] = action.id
    return wishes
