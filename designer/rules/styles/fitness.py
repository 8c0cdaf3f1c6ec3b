"""Whether a maneuver suits a style. None of this makes a style illegal."""

from collections.abc import Collection

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style

_OWN_METHOD_WEIGHT = 4.0
_OUT_OF_FORM_WEIGHT = 0.2


def is_out_of_form(book: Rulebook, style: Style, maneuver: Maneuver) -> bool:
    form = book.form_of(style)
    family = book.methods.get(maneuver.method)
    if form is None or family is None:
        return False
    return family.principal and maneuver.form == form.opposes


def lacks_weapon(book: Rulebook, weapons: Collection[str], maneuver: Maneuver) -> bool:
    """Return whether the maneuver needs a weapon, and none of `weapons` can perform it."""
    if maneuver.requirement("weapon") and not any(each in book.weapons for each in weapons):
        return True
    need = maneuver.requirement("martial-weapon")
    if need is None:
        return False
    for weapon_id in weapons:
        weapon = book.weapons.get(weapon_id)
        if weapon is None:
            continue
        if weapon.exclusive or book.options.any_weapon_catches or weapon.id == need.weapon:
            return False
    return True


def list_out_of_form(book: Rulebook, style: Style) -> list[Maneuver]:
    taught = book.in_learning_order(style.maneuvers)
    return [maneuver for maneuver in taught if is_out_of_form(book, style, maneuver)]


def list_lacking_weapon(book: Rulebook, style: Style) -> list[Maneuver]:
    """Return the style's maneuvers that none of its weapons can perform."""
    taught = book.in_learning_order(style.maneuvers)
    return [maneuver for maneuver in taught if lacks_weapon(book, style.weapons, maneuver)]


def weigh_suitability(book: Rulebook, style: Style, maneuver: Maneuver) -> float:
    """Return a weight for choosing among legal picks, so that a style hangs together."""
    if lacks_weapon(book, style.weapons, maneuver):
        return 0.0
    weight = _OWN_METHOD_WEIGHT if maneuver.method == style.method else 1.0
    if is_out_of_form(book, style, maneuver):
        weight *= _OUT_OF_FORM_WEIGHT
    return weight
