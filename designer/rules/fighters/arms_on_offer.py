"""What there is to put in an attacker's hand, how far it reaches, and what ki can add."""

from collections.abc import Iterable
from dataclasses import replace

from designer.rules.book.gear import as_thrown
from designer.rules.book.ki import KiPower
from designer.rules.book.rule_sets import BOOK
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.combat.action import Action
from designer.rules.combat.ki import list_boosts
from designer.rules.fighters.enlisting import enlist_profile
from designer.rules.fighters.fighter import Profile, made_weapons
from designer.rules.fighters.sheet import arms_of


def list_quick_arms(
    book: Rulebook, style: Style, known: Iterable[str], others: Iterable[str] = ()
) -> dict[str, str]:
    """Return names by id: the weapons that maneuvers make, the style's own, and the `others`."""
    arms = {key: weapon.title for key, weapon in made_weapons(book, known).items()}
    for weapon_id in (*style.weapons, *others):
        weapon = book.weapons.get(weapon_id)
        if weapon is None or not weapon.can_be_learned:
            continue
        # No style is in use with a missile, so it doesn't matter who teaches one.
        is_untaught = weapon_id not in style.weapons and not weapon.is_missile
        arms[weapon_id] = f"{weapon.title}, untaught" if is_untaught else weapon.title
        if weapon.can_be_thrown:
            arms[as_thrown(weapon_id)] = f"{weapon.title}, thrown"
    return arms


def list_ways_to_shoot(book: Rulebook, character: Character) -> list[Character]:
    """Return the character with each of its missiles in hand."""
    ways = []
    for in_hand in arms_of(book, character, ()):
        weapon = book.weapon_in_hand(in_hand)
        if weapon and weapon.is_missile:
            ways.append(replace(character, weapon_in_hand=in_hand))
    return ways


def list_range_bands(profile: Profile) -> tuple[str, ...]:
    """Return the bands of the missile in hand, or none if there is no missile."""
    if profile.weapon and profile.has_missile:
        return tuple(profile.weapon.feet_by_band)
    return ()


def list_ki_on_offer(profile: Profile) -> list[KiPower]:
    """Return the ki powers that would change the odds of the fighter's round."""
    return list_boosts(enlist_profile(profile, "", BOOK))


def find_range_bands(actions: Iterable[Action]) -> tuple[str, ...]:
    """Return the bands of the missile among the actions, or none if there is no missile."""
    return next((action.range_bands for action in actions if action.is_missile), ())
