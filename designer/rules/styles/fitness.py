"""Whether a maneuver suits a style. None of this makes a style illegal."""

from collections.abc import Iterable

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style


def is_out_of_form(book: Rulebook, style: Style, maneuver: Maneuver) -> bool:
    form, family = book.form_of(style), book.methods.get(maneuver.method)
    return bool(form and maneuver.form == form.opposes and family and family.principal)


def lacks_weapon(book: Rulebook, weapons: Iterable[str], maneuver: Maneuver) -> bool:
    """Whether the maneuver needs a weapon, and none of `weapons` can perform it."""
    need = maneuver.requirement("martial-weapon")
    if need is None:
        return False
    known = (book.weapons[weapon] for weapon in weapons if weapon in book.weapons)
    any_will_do = book.options.any_weapon_catches
    return not any(w.exclusive or any_will_do or w.id == need.weapon for w in known)


def suitability(book: Rulebook, style: Style, maneuver: Maneuver) -> float:
    """A weight for choosing among legal picks, so that a style hangs together."""
    weight = 4.0 if maneuver.method == style.method else 1.0
    if is_out_of_form(book, style, maneuver):
        weight *= 0.2
    return 0.0 if lacks_weapon(book, style.weapons, maneuver) else weight
