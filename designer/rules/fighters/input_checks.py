"""Refusing a combatant whose words the rules don't know, which would give wrong odds silently.

A stored character or fight is never put through this: it must open whatever it holds.
"""

from collections.abc import Iterable

from designer.rules.book.gear import without_throwing
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.spelling import read_range
from designer.rules.errors import InputError, quote_input
from designer.rules.fighters.enlisting import make_style_profile
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.foe import Foe, foe_weapons
from designer.rules.words import join_words


def require_known(book: Rulebook, who: Fighter | Foe) -> None:
    """Raise `InputError` for any word that the rules don't know, and name it."""
    if isinstance(who, Foe):
        _require_known_foe(book, who)
    else:
        _require_known_fighter(book, who)


def require_numbers(profile: Profile) -> None:
    if profile.style and not (profile.numbers.attacks and profile.numbers.damage):
        raise InputError(f"{profile.style.title} has no numbers: its form or method is unknown.")


def _require_known_foe(book: Rulebook, foe: Foe) -> None:
    _require_maneuvers(book, foe.known)
    if foe.style:
        require_numbers(make_style_profile(book, foe))
    for attack in foe.every_attack:
        # As dice, "2-5" is 2 less 5.
        if dice := read_range(attack.damage):
            raise InputError(f"The damage {quote_input(attack.damage)} must be dice: write {dice}.")
    if foe.weapon and foe.weapon not in foe_weapons(book):
        choices = ", ".join(weapon for weapon in foe_weapons(book) if weapon)
        raise InputError(
            f"The foe's weapon must be one of {choices}, not {quote_input(foe.weapon)}."
        )


def _require_known_fighter(book: Rulebook, fighter: Fighter) -> None:
    _require_class(book, fighter.character_class)
    if fighter.second_class:
        _require_class(book, fighter.second_class)
    # An unknown maneuver of the style is the style's own problem, and doesn't stop a round.
    taught = fighter.style.maneuvers if fighter.style else ()
    _require_maneuvers(book, (each for each in fighter.known if each not in taught))
    is_listed = not fighter.weapon or book.weapon_in_hand(fighter.weapon)
    if not is_listed and not made_weapons(book, [fighter.weapon]):
        raise InputError(_why_not_in_hand(book, fighter.weapon))
    for armor_id in fighter.worn:
        if armor_id not in book.armor:
            raise InputError(f"The rules have no armor called {quote_input(armor_id)}.")
    head = book.weapons.get(fighter.arrows)
    if fighter.arrows and (head is None or head.can_be_learned):
        raise InputError(f"The rules have no arrowhead called {quote_input(fighter.arrows)}.")


def _why_not_in_hand(book: Rulebook, in_hand: str) -> str:
    weapon = book.weapons.get(without_throwing(in_hand))
    if weapon is None:
        return f"The rules have no weapon called {quote_input(in_hand)}."
    if not weapon.can_be_learned:
        return f'{quote_input(in_hand)} is an arrowhead. Give it as "arrows", with a bow in hand.'
    if weapon.is_missile:
        return f"The {weapon.title.lower()} is a missile already. Write {quote_input(weapon.id)}."
    return f"The {weapon.title.lower()} can't be thrown."


def _require_class(book: Rulebook, class_id: str) -> None:
    if class_id not in book.classes:
        choices = join_words(book.listed.classes, "or")
        raise InputError(f"The class must be one of {choices}, not {quote_input(class_id)}.")


def _require_maneuvers(book: Rulebook, maneuver_ids: Iterable[str]) -> None:
    for maneuver_id in maneuver_ids:
        if not book.find_maneuver(maneuver_id):
            raise InputError(f"The rules have no maneuver called {quote_input(maneuver_id)}.")
