"""What a character takes from one fight to the next: wounds, useless limbs and spent uses."""

from dataclasses import replace

from designer.rules.characters.character import WOUNDS, Character, Injury
from designer.rules.combat.conditions import DOWN, USELESS_LIMBS
from designer.rules.combat.state import ROUNDS_IN, Condition, State

_LIMBS = {kind.id: kind for kind in USELESS_LIMBS}
_ROUNDS_IN_A_DAY = 24 * ROUNDS_IN["hour"]


def state_of(character: Character) -> State:
    """Return the state in which the character starts a fight."""
    state = State(used_today=tuple(sorted(character.used_today)))
    for injury in character.conditions:
        if injury.kind in _LIMBS:
            rounds = None if injury.until is None else max(0, injury.until - 1)
            limb = Condition(_LIMBS[injury.kind], injury.subject, rounds)
            state = state.with_condition(limb)
    if character.hit_points_left <= 0:
        state = state.with_condition(Condition(DOWN))
    return state


def with_state(character: Character, state: State, hit_points_left: int) -> Character:
    """Return the character with as much of the state as outlasts a fight."""
    # A later version's conditions are kept as they came, and so are its keys.
    injuries = [each for each in character.conditions if each.kind not in _LIMBS]
    extras = {(each.kind, each.subject): each.extra for each in character.conditions}
    for limb in state.conditions:
        if limb.kind in USELESS_LIMBS:
            until = None if limb.rounds is None else limb.rounds + 1
            extra = extras.get((limb.kind.id, limb.subject), {})
            injuries.append(Injury(limb.kind.id, limb.subject, until, extra=extra))
    wounds = min(max(0, character.hit_points - hit_points_left), WOUNDS[-1])
    return replace(
        character, wounds=wounds, used_today=state.used_today, conditions=tuple(injuries)
    )


def rest(character: Character, hit_points: int) -> Character:
    """Return the character with its daily uses again, and that many hit points regained.

    Ruling: a rest is a day, which counts toward the time that a limb is useless.
    """
    injuries = []
    for injury in character.conditions:
        if injury.until is None:
            injuries.append(injury)
        elif injury.until > _ROUNDS_IN_A_DAY:
            injuries.append(replace(injury, until=injury.until - _ROUNDS_IN_A_DAY))
    wounds = max(0, character.wounds - hit_points)
    return replace(character, wounds=wounds, used_today=(), conditions=tuple(injuries))


def make_fresh(character: Character) -> Character:
    """Return the character with no wound, no useless limb and nothing spent."""
    return replace(character, wounds=0, used_today=(), conditions=())


def is_fresh(character: Character) -> bool:
    return not (character.wounds or character.used_today or character.conditions)
