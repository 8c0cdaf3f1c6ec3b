"""Refusing a combatant whose words the rules don't know, which would give wrong odds silently.

A stored character or fight is never put through this: it must open whatever it holds.
"""

from collections.abc import Iterable

from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.fighter import Fighter, Profile, made_weapons
from designer.rules.combat.foe import Foe, foe_weapons
from designer.rules.errors import InputError
from designer.rules.words import join_words


def require_known(book: Rulebook, who: Fighter | Foe) -> None:
    """Raises `InputError`, which names the word."""
    if isinstance(who, Foe):
        _require_maneuvers(book, who.known)
        if who.weapon and who.weapon not in foe_weapons(book):
            choices = ", ".join(filter(None, foe_weapons(book)))
            raise InputError(
                f'The foe\'s weapon must be one of {choices}, not "{who.weapon[:40]}".'
            )
        return
    _require_class(book, who.character_class)
    if who.second_class:
        _require_class(book, who.second_class)
    # An unknown maneuver of the style is the style's own problem, and doesn't stop a round.
    taught = who.style.maneuvers if who.style else ()
    _require_maneuvers(book, (each for each in who.known if each not in taught))
    is_listed = not who.weapon or who.weapon in book.weapons
    if not is_listed and not made_weapons(book, [who.weapon]):
        raise InputError(f'The rules have no weapon called "{who.weapon[:40]}".')


def require_numbers(profile: Profile) -> None:
    if profile.style and not (profile.numbers.attacks and profile.numbers.damage):
        raise InputError(f"{profile.style.title} has no numbers: its form or method is unknown.")


def _require_class(book: Rulebook, class_id: str) -> None:
    if class_id not in book.classes:
        choices = join_words(book.classes, "or")
        raise InputError(f'The class must be one of {choices}, not "{class_id[:40]}".')


def _require_maneuvers(book: Rulebook, maneuver_ids: Iterable[str]) -> None:
    for maneuver_id in maneuver_ids:
        if not book.find_maneuver(maneuver_id):
            raise InputError(f'The rules have no maneuver called "{maneuver_id[:40]}".')
