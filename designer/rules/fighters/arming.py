"""The styles and weapons that someone can fight with, and the combatant that has them all."""

from dataclasses import replace
from functools import cache, partial

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.combat.combatant import Arms, Combatant
from designer.rules.fighters.enlisting import enlist
from designer.rules.fighters.fighter import Fighter, made_weapons
from designer.rules.fighters.foe import Foe
from designer.rules.fighters.sheet import arms_of, fighter_of, usable_styles


def as_fought(book: Rulebook, who: Fighter | Foe | Character) -> Fighter | Foe:
    return fighter_of(book, who) if isinstance(who, Character) else who


def arms_in_use(who: Fighter | Foe | Character) -> Arms:
    if isinstance(who, Character):
        return Arms(who.style_in_use, who.weapon_in_hand)
    return Arms("", who.weapon)


def with_arms(who: Fighter | Foe | Character, arms: Arms) -> Fighter | Foe | Character:
    if arms == arms_in_use(who) or isinstance(who, Foe):
        return who
    if isinstance(who, Character):
        return replace(who, style_in_use=arms.style, weapon_in_hand=arms.weapon)
    return who.holding(arms.weapon)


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
