"""A monster that knows a style, as a kappa does. Its own AC, attacks and damage stand."""

from dataclasses import replace

from designer.rules.book.classes import LEVELS
from designer.rules.book.creatures import HitDice
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.combat.requirements import MARTIAL_WEAPON
from designer.rules.fighters.fighter import Fighter, Profile, made_weapons
from designer.rules.fighters.foe import Foe


def list_maneuvers_for_foe(book: Rulebook, style: Style | None) -> list[str]:
    """Return the ids of the style's maneuvers that a monster can use: those with no weapon."""
    if style is None:
        return []
    weapon_makers = made_weapons(book, style.maneuvers)
    found = []
    for maneuver in book.in_learning_order(style.maneuvers):
        if maneuver.id not in weapon_makers and not MARTIAL_WEAPON.of(maneuver):
            found.append(maneuver.id)
    return found


def with_style(book: Rulebook, foe: Foe, style: Style | None) -> Foe:
    """Return the foe knowing all of that style, in place of any that it had."""
    old = foe.style.maneuvers if foe.style else ()
    kept = [each for each in foe.known if each not in old]
    known = dict.fromkeys((*kept, *list_maneuvers_for_foe(book, style)))
    return replace(foe, style=style, known=tuple(known))


def make_style_profile(book: Rulebook, foe: Foe) -> Profile:
    """Ruling: it uses its maneuvers as one of no class, with its hit dice for a level."""
    taught = list_maneuvers_for_foe(book, foe.style)
    known = []
    for maneuver in book.in_learning_order(foe.known):
        if maneuver.is_constant or maneuver.id in taught:
            known.append(maneuver.id)
    level = min(max(HitDice.parse(foe.hit_dice).dice, LEVELS[0]), LEVELS[-1])
    fighter = Fighter("", level, style=foe.style, known=tuple(known), hit_bonus=foe.hit_bonus)
    return Profile(book, fighter)
