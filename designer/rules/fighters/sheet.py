"""A character as it fights: its style in use, what it holds, and what a fight leaves on it."""

from collections.abc import Iterable
from dataclasses import replace

from designer.rules.book.gear import as_thrown, without_throwing
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    MANEUVER,
    SPECIALIZATION,
    STYLE,
    WEAPON,
    WOUNDS,
    Character,
    Injury,
)
from designer.rules.characters.costs import character_class
from designer.rules.combat.conditions import DOWN, USELESS_LIMBS
from designer.rules.combat.state import ROUNDS_IN, Condition, State
from designer.rules.fighters.fighter import Fighter, made_weapons
from designer.rules.words import write_signed

_LIMBS = {kind.id: kind for kind in USELESS_LIMBS}
_ROUNDS_IN_A_DAY = 24 * ROUNDS_IN["hour"]


def usable_styles(character: Character) -> dict[str, Style]:
    learned = character.knows(STYLE)
    return {key: style for key, style in character.styles.items() if key in learned}


def style_titles(character: Character) -> dict[str, str]:
    return {key: style.title for key, style in usable_styles(character).items()}


def arms_of(book: Rulebook, character: Character, known: Iterable[str]) -> dict[str, str]:
    """Return the name of each thing that the character can have in hand, with those maneuvers."""
    learned = {}
    for weapon_id in character.knows(WEAPON):
        name = book.weapon_name(weapon_id)
        if bonus := character.weapon_bonuses.get(weapon_id):
            name += f" {write_signed(bonus)}"
        learned[weapon_id] = name
        if book.weapon_in_hand(as_thrown(weapon_id)):
            learned[as_thrown(weapon_id)] = f"{name}, thrown"
    made = {key: weapon.title for key, weapon in made_weapons(book, known).items()}
    return learned | made


def fighter_of(book: Rulebook, character: Character, style_id: str | None = None) -> Fighter:
    """Return the character in one of its styles: by default, the one in use."""
    styles = usable_styles(character)
    first_style = next(iter(styles.values()), None)
    style = styles.get(style_id or character.style_in_use, first_style)
    known = _maneuvers_known_in(book, character, style)
    in_hand = character.weapon_in_hand
    if in_hand not in arms_of(book, character, known):
        in_hand = ""
    weapon = without_throwing(in_hand)
    return Fighter(
        character_class=character.character_class,
        level=character.level,
        style=style,
        known=known,
        weapon=in_hand,
        specialized=_is_specialist(book, character, weapon),
        hit_bonus=character.hit_bonus,
        damage_bonus=character.damage_bonus,
        armor_bonus=character.armor_bonus,
        second_class=character.second_class,
        abilities=character.abilities,
        armor=character.armor,
        chosen_style=bool(style and style.id == character.chosen_style),
        chosen_weapon=bool(weapon and weapon == character.chosen_weapon),
        skills=character.skills,
        weapon_bonus=character.weapon_bonuses.get(weapon, 0),
        worn=character.worn,
        arrows=character.arrows,
        save_bonuses=character.save_bonuses,
    )


def fighter_in(book: Rulebook, character: Character, style: Style) -> Fighter:
    """Return the character, unarmed, in one of its styles, whether or not that is learned yet."""
    fighter = fighter_of(book, character, style.id)
    return replace(
        fighter.holding(""),
        style=style,
        known=_maneuvers_known_in(book, character, style),
        chosen_style=style.id == character.chosen_style,
    )


def rank_of(book: Rulebook, character: Character) -> str:
    """Return words such as "Level 3 bushi"."""
    return f"Level {character.level} {character_class(book, character).title.lower()}"


def _maneuvers_known_in(
    book: Rulebook, character: Character, style: Style | None
) -> tuple[str, ...]:
    in_some_style: set[str] = set()
    for each in character.styles.values():
        in_some_style.update(each.maneuvers)
    in_this_style = style.maneuvers if style else ()
    known = []
    for maneuver in book.in_learning_order(character.knows(MANEUVER)):
        # Ruling: one that was granted outside every style can be used in any.
        works_in_any = maneuver.is_constant or maneuver.id not in in_some_style
        if works_in_any or maneuver.id in in_this_style:
            known.append(maneuver.id)
    return tuple(known)


def _is_specialist(book: Rulebook, character: Character, weapon: str) -> bool:
    """In a class that can't specialize, only the DM's gift counts."""
    if weapon not in character.knows(SPECIALIZATION):
        return False
    if character_class(book, character).specializes:
        return True
    return any(
        lesson.granted and lesson.kind == SPECIALIZATION and lesson.subject == weapon
        for lesson in character.lessons
    )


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


def refresh_state(state: State, character: Character) -> State:
    """Return the state, with all that outlasts a fight as the character has it."""
    lasting = state_of(character)
    passing = [each for each in state.conditions if each.kind not in (DOWN, *USELESS_LIMBS)]
    state = state.with_conditions([*passing, *lasting.conditions])
    return state._replace(used_today=lasting.used_today)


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
