"""House weapons from the first release, which printed only the two lists of style weapons.

They are known by not saying how many hands they take, which the editor now always does.
"""

from collections.abc import Mapping
from dataclasses import replace

from designer.rules.book.gear import MELEE, Weapon


def fill_in_weapon(own: Weapon, printed: Mapping[str, Weapon]) -> Weapon:
    """Return an older correction of a printed weapon with what it leaves unsaid as printed."""
    original = printed.get(own.id)
    if original is None or not _is_older(own) or not _was_printed_then(original):
        return own
    return replace(
        own,
        hands=original.hands,
        other_names=original.other_names,
        suits_styles=original.suits_styles,
        ranges=original.ranges,
    )


def predates_its_namesake(own: Weapon, printed: Mapping[str, Weapon]) -> bool:
    """Return whether it is a DM's own weapon, whose id a printed one has taken since."""
    namesake = printed.get(own.id)
    if namesake is None or namesake == own:
        return False
    return _is_older(own) and not _was_printed_then(namesake)


def mark_as_current(edited: Weapon, printed: Mapping[str, Weapon]) -> Weapon:
    """Return it with its hands said, so that it isn't taken for an older one, unless as printed."""
    marked = replace(edited, hands=edited.hands or 1)
    original = printed.get(edited.id)
    if original and marked == replace(original, hands=original.hands or 1):
        return original
    return marked


def _is_older(weapon: Weapon) -> bool:
    has_later_fields = weapon.hands or weapon.other_names or weapon.ranges or weapon.suits_styles
    return weapon.kind == MELEE and not has_later_fields


def _was_printed_then(printed: Weapon) -> bool:
    return printed.exclusive or printed.suits_styles
