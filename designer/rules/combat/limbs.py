"""Which of a combatant's hands and legs are free."""

from functools import lru_cache
from typing import NamedTuple

from designer.rules.combat.combatant import Combatant
from designer.rules.combat.conditions import (
    BOUND,
    LEFT,
    RIGHT,
    USELESS_ARM,
    USELESS_FINGER,
    USELESS_HAND,
    USELESS_LEG,
)
from designer.rules.combat.state import ARM, LEG, WEAPON, ConditionKind, State

_SIDES = (RIGHT, LEFT)
HANDS = len(_SIDES)


class Hands(NamedTuple):
    """How many hands can strike, and how many of those can hold as well."""

    striking: int
    holding: int

    def less(self, taken: int) -> "Hands":
        return Hands(max(0, self.striking - taken), max(0, self.holding - taken))


def can_strike_with(state: State, side: str) -> bool:
    return not state.has(USELESS_ARM, side) and not state.has(USELESS_HAND, side)


def can_hold_with(state: State, side: str) -> bool:
    return can_strike_with(state, side) and not state.has(USELESS_FINGER, side)


def side_to_ruin(state: State, kind: ConditionKind) -> str:
    """Return the side on which a newly useless limb does most harm. Weapons are in the right."""
    if kind is USELESS_LEG:
        sound = [side for side in _SIDES if not state.has(USELESS_LEG, side)]
    else:
        sound = [side for side in _SIDES if can_hold_with(state, side)]
        sound += [side for side in _SIDES if can_strike_with(state, side)]
    return sound[0] if sound else RIGHT


def sound_hands(combatant: Combatant, state: State) -> Hands:
    """Return the hands that work, whatever they are doing."""
    if not state.is_hindered:
        return Hands(HANDS, HANDS)
    if combatant.style_limbs.hand and state.has(BOUND):
        return Hands(0, 0)
    striking = [side for side in _SIDES if can_strike_with(state, side)]
    holding = [side for side in striking if can_hold_with(state, side)]
    return Hands(len(striking), len(holding))


def has_sound_legs(combatant: Combatant, state: State) -> bool:
    is_bound = combatant.style_limbs.legs and state.has(BOUND)
    return not is_bound and not state.has(USELESS_LEG)


def held_parts(combatant: Combatant, state: State) -> list[str]:
    """Return the weapon, arms and legs of its own that others have trapped or caught."""
    return [hold.part for hold in state.holds if hold.victim == combatant.id and hold.part]


def has_free_legs(combatant: Combatant, state: State) -> bool:
    return has_sound_legs(combatant, state) and LEG not in held_parts(combatant, state)


def hands_for_grips(combatant: Combatant, state: State) -> Hands:
    """Return the hands that are not trapped or caught, and have no shield or held weapon.

    A hand with any other weapon counts, since only a weapon of the style allows maneuvers.
    """
    parts = held_parts(combatant, state)
    taken = parts.count(ARM) + combatant.shield_hands
    is_catching = any(hold.holder == combatant.id and hold.kind.uses_weapon for hold in state.holds)
    if combatant.weapon and (is_catching or WEAPON in parts):
        taken += combatant.weapon.hands
    return sound_hands(combatant, state).less(taken)


def hands_on_victims(combatant: Combatant, state: State, *, with_blocks: bool) -> dict[str, int]:
    """Return how many hands it has on each victim. One hand serves for several holds on one."""
    found: dict[str, int] = {}
    for hold in state.holds:
        if hold.holder == combatant.id and (with_blocks or not hold.kind.leaves_only_kicks):
            found[hold.victim] = max(found.get(hold.victim, 0), hold.kind.hands)
    return found


@lru_cache(maxsize=1024)
def free_hands(combatant: Combatant, state: State, target: str) -> Hands:
    """Return the hands that are free against the target, counting those on it already.

    The hands of a Locking Block count too, as any action that needs them lets go of it.
    """
    on_victims = hands_on_victims(combatant, state, with_blocks=False)
    on_others = sum(hands for victim, hands in on_victims.items() if victim != target)
    return hands_for_grips(combatant, state).less(on_others)


def holds_too_much(combatant: Combatant, state: State) -> bool:
    needed = sum(hands_on_victims(combatant, state, with_blocks=True).values())
    return needed > hands_for_grips(combatant, state).holding


def are_enough_for_style(combatant: Combatant, hands: Hands, has_legs: bool) -> bool:
    """Return whether those limbs are enough for the combatant's style."""
    limbs = combatant.style_limbs
    if not combatant.is_martial or not (limbs.hand or limbs.legs):
        return True
    return (limbs.hand and hands.striking > 0) or (limbs.legs and has_legs)
