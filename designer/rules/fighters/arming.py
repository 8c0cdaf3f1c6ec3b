"""The styles and weapons that someone can fight with, and what a form offers of them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar, cast

from designer.rules.book.classes import KiPower
from designer.rules.book.gear import as_thrown
from designer.rules.book.rulebook import BOOK, Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.combat.action import Action
from designer.rules.combat.combatant import Arms, Combatant
from designer.rules.combat.ki import list_boosts
from designer.rules.fighters.enlisting import enlist, enlist_profile
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import arms_of, fighter_of, usable_styles

Armed = TypeVar("Armed", bound=Fighter | Foe | Character)


def as_fought(book: Rulebook, who: Fighter | Foe | Character) -> Fighter | Foe:
    return fighter_of(book, who) if isinstance(who, Character) else who


def arms_in_use(who: Fighter | Foe | Character) -> Arms:
    if isinstance(who, Character):
        return Arms(who.style_in_use, who.weapon_in_hand)
    return Arms("", who.weapon)


def with_arms(who: Armed, arms: Arms) -> Armed:
    if arms == arms_in_use(who) or isinstance(who, Foe):
        return who
    if isinstance(who, Character):
        return cast(Armed, replace(who, style_in_use=arms.style, weapon_in_hand=arms.weapon))
    return cast(Armed, who.holding(arms.weapon))


def list_arms(book: Rulebook, who: Fighter | Foe | Character) -> list[Arms]:
    """Return each style with each weapon that it has. Those in use come first.

    Ruling: no one takes up a missile for a fight that is face to face.
    """
    found = [arms_in_use(who)]
    if isinstance(who, Fighter):
        weapons = ("", *made_weapons(book, who.known))
        found += [Arms("", weapon) for weapon in weapons if weapon != who.weapon]
    elif isinstance(who, Character):
        as_it_is = fighter_of(book, who)
        for style_id in usable_styles(who) or [""]:
            known = fighter_of(book, who, style_id).known
            for in_hand in ("", *arms_of(book, who, known)):
                arms = Arms(style_id, in_hand)
                weapon = book.weapon_in_hand(in_hand)
                is_missile = weapon is not None and weapon.is_missile
                if not is_missile and as_fought(book, with_arms(who, arms)) != as_it_is:
                    found.append(arms)
    return found


def enlist_with_all_arms(
    book: Rulebook, who: Fighter | Foe | Character, combatant_id: str, rules: str
) -> Combatant:
    """Return it as it is armed. It can give itself with each of its other arms."""
    list_all = cache(partial(list_arms, book, who))

    @cache
    def enlist_with(arms: Arms) -> Combatant:
        combatant = enlist(book, as_fought(book, with_arms(who, arms)), combatant_id, rules)
        return replace(combatant, arms=arms, list_other_arms=partial(list_others, arms))

    def list_others(own: Arms) -> list[Combatant]:
        return [enlist_with(arms) for arms in list_all() if arms != own]

    return enlist_with(arms_in_use(who))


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
