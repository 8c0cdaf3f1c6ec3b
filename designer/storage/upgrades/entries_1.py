"""Older house entries: those that lack later keys, and copies of older ready-made maneuvers.

The format's version did not change with them, so such an entry is known by what it lacks.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from designer.rules import standard_rulebook
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.classes import CharacterClass, drop_number
from designer.rules.book.gear import MELEE, Weapon
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.standard import read_shipped
from designer.rules.book.tables import Tables
from designer.rules.frozen import ReadOnlyDict

_LATER_CLASS_FIELDS = (
    "last_hit_die",
    "later_hit_points",
    "first_hit_dice",
    "first_hit_points",
    "hit_die_bonus",
    "constitution_table",
    "level_limit",
    "wears_no_armor",
    "movement",
    "weapon_damage",
    "spell_save_bonus",
    "free_from",
    "permitted_armor",
    "carries_no_shield",
    "favored_hit",
    "favored_damage",
    "ninja_weapons_faster_at",
    "initiative_bonus",
    "ki",
    "features",
    "keeps_pace_from",
)
_LATER_TABLES = (
    "petrification_saves",
    "rod_saves",
    "breath_saves",
    "spell_saves",
    "constitution_hit_points",
)


def renew_maneuver(own: Maneuver) -> Maneuver:
    """Return today's maneuver for an unchanged copy of an older one, and any other as it is."""
    # One that was kept apart from another table's has a number: "blind-2", named "Blind (2)".
    old = _read_older().get(drop_number(own.id)) if own.credit else None
    if old is None or re.sub(r" \([0-9]+\)$", "", own.name) != old.name:
        return own
    # A DM who had a method of the same name got the maneuvers in that one.
    printed = standard_rulebook().methods
    if own.method != old.method and (own.method in printed or old.method in printed):
        return own

    def as_own(maneuver: Maneuver) -> Maneuver:
        return replace(maneuver, id=own.id, name=own.name, method=own.method, extra=own.extra)

    if as_own(old) != own:
        return own
    return as_own(next(each for each in beyond_the_book().entries.maneuvers if each.id == old.id))


@cache
def _read_older() -> Mapping[str, Maneuver]:
    older: Mapping[str, Maneuver] = read_shipped(
        "older/beyond-the-book-1.json", Mapping[str, Maneuver]
    )
    return older


def predates_its_namesake(own: Weapon) -> bool:
    """Return whether it is a DM's own weapon, whose id a printed one has taken since."""
    namesake = standard_rulebook().weapons.get(own.id)
    if namesake is None or namesake == own:
        return False
    return _is_older(own) and not _was_printed_then(namesake)


def _is_older(weapon: Weapon) -> bool:
    has_later_fields = weapon.hands or weapon.other_names or weapon.ranges or weapon.suits_styles
    return weapon.kind == MELEE and not has_later_fields


def _was_printed_then(printed: Weapon) -> bool:
    """Only the two lists of style weapons were."""
    return printed.exclusive or printed.suits_styles


def _fill_in_weapon(own: Weapon) -> Weapon:
    printed = standard_rulebook().weapons.get(own.id)
    if printed is None:
        return own
    own = replace(own, edge=own.edge or printed.edge)
    if not _is_older(own) or not _was_printed_then(printed):
        return own
    return replace(
        own,
        hands=printed.hands,
        other_names=printed.other_names,
        suits_styles=printed.suits_styles,
        ranges=printed.ranges,
    )


def _fill_in_class(own: CharacterClass) -> CharacterClass:
    printed = standard_rulebook().classes.get(drop_number(own.id))
    if printed is None:
        return own
    if own.least_scores is None:
        own = replace(own, least_scores=printed.least_scores)
    if own.last_hit_die is not None:
        return own
    blank = CharacterClass(id="", name="", slots=0, levels_per_slot=1, table="")
    unsaid = [name for name in _LATER_CLASS_FIELDS if getattr(own, name) == getattr(blank, name)]
    if own.companions:
        # A ninja's own die was never rolled then, so what the file has means nothing.
        unsaid.append("hit_die")
    return replace(own, **{name: getattr(printed, name) for name in unsaid})


def _fill_in_tables(own: Tables) -> Tables:
    printed = standard_rulebook().tables
    filled: dict[str, Any] = {}
    for name in _LATER_TABLES:
        filled[name] = ReadOnlyDict({**getattr(printed, name), **getattr(own, name)})
    missiles = own.dexterity_missiles or printed.dexterity_missiles
    return replace(own, dexterity_missiles=missiles, **filled)


# Each takes what its value leaves unsaid from the printed rules.
UPGRADES: dict[type, Callable[[Any], Any]] = {
    Weapon: _fill_in_weapon,
    CharacterClass: _fill_in_class,
    Tables: _fill_in_tables,
    Maneuver: renew_maneuver,
}
