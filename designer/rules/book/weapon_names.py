"""Finding a weapon by a part of any of its names."""

from collections.abc import Iterable
from typing import NamedTuple

from designer.rules.book.gear import Weapon
from designer.rules.book.spelling import fold_text, squash_text

# How well a name fits what was typed. The best is least.
_WHOLE_NAME, _START_OF_NAME, _START_OF_WORD, _ANYWHERE = range(4)


class WeaponMatch(NamedTuple):
    weapon: Weapon
    # The other name that it was found by, or nothing if its own name fits as well.
    other_name: str = ""


def search_weapons(weapons: Iterable[Weapon], typed: str) -> list[WeaponMatch]:
    """Return the weapons that the text names, the best first and otherwise in the order given.

    Case, accents, spaces and hyphens don't count. With nothing typed, every weapon is found.
    """
    if not typed.strip():
        return [WeaponMatch(weapon) for weapon in weapons]
    found = []
    for weapon in weapons:
        names = [(weapon.name, ""), (weapon.id, "")]
        names += [(other_name, other_name) for other_name in weapon.other_names]
        fits = []
        for name, other_name in names:
            fit = _rate_fit(name, typed)
            if fit is not None:
                fits.append((fit, other_name))
        if fits:
            fit, other_name = min(fits)
            # A weapon's own name beats another weapon's other name.
            found.append(((fit, bool(other_name)), WeaponMatch(weapon, other_name)))
    found.sort(key=lambda each: each[0])
    return [match for _, match in found]


def _rate_fit(name: str, typed: str) -> int | None:
    wanted = squash_text(typed)
    letters = squash_text(name)
    if not wanted:
        return None
    if letters == wanted:
        return _WHOLE_NAME
    if letters.startswith(wanted):
        return _START_OF_NAME
    # The words may come in any order, so that "large shuriken" finds "Shuriken, large star".
    words = _split_words(name)
    if all(any(word.startswith(start) for word in words) for start in _split_words(typed)):
        return _START_OF_WORD
    return _ANYWHERE if wanted in letters else None


def _split_words(text: str) -> list[str]:
    return [squash_text(word) for word in fold_text(text).split()]
