"""Which maneuvers suit a style, and which the dice may pick. Neither makes a style illegal."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from designer.rules.book.entries import Method
from designer.rules.book.gear import Weapon
from designer.rules.book.house_rules import as_printed
from designer.rules.book.maneuver import EDGES_NEEDED, WEAPON_NEEDS, Maneuver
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
    if not any(need.kind in WEAPON_NEEDS for need in maneuver.requires):
        return False
    known = (book.weapons[each] for each in weapons if each in book.weapons)
    return not any(_can_perform(book, weapon, maneuver) for weapon in known)


def _can_perform(book: Rulebook, weapon: Weapon, maneuver: Maneuver) -> bool:
    for need in maneuver.requires:
        if need.kind in EDGES_NEEDED and not weapon.serves_as(EDGES_NEEDED[need.kind]):
            return False
    martial = maneuver.requirement("martial-weapon")
    if martial is None:
        return True
    return weapon.exclusive or book.options.any_weapon_catches or weapon.id == martial.weapon


def count_beyond(book: Rulebook, weapons: Collection[str], maneuvers: Iterable[Maneuver]) -> int:
    """Return how many of the maneuvers need a weapon other than these."""
    return sum(lacks_weapon(book, weapons, maneuver) for maneuver in maneuvers)


def list_best_spares(book: Rulebook, style: Style) -> list[str]:
    """Return the spare weapons that would do most for its maneuvers, and then for its method's."""
    taught = book.in_learning_order(style.maneuvers)
    of_method = [each for each in book.listed.maneuvers.values() if each.method == style.method]
    unsuited = {}
    for spare in book.spare_weapons(style):
        held = (*style.weapons, spare)
        unsuited[spare] = count_beyond(book, held, taught), count_beyond(book, held, of_method)
    least = min(unsuited.values(), default=None)
    return [spare for spare, counts in unsuited.items() if counts == least]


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


def find_twin(maneuver: Maneuver, others: Iterable[Maneuver]) -> Maneuver | None:
    """Return one of the others that has the same rules under another name."""
    rules = _read_rules(maneuver)
    twins = (each for each in others if each.id != maneuver.id and _read_rules(each) == rules)
    return next(twins, None)


def _read_rules(maneuver: Maneuver) -> object:
    if not (maneuver.success or maneuver.choices):
        # It is all left to the DM, or it is a secret.
        return maneuver.note or maneuver.id
    terms = (maneuver.cost, maneuver.roll, maneuver.requires, maneuver.reach, maneuver.hit_bonus)
    results = (maneuver.success, maneuver.failure, maneuver.choices, maneuver.if_all_hit)
    return terms, results, maneuver.save, maneuver.rolls, maneuver.targets


def narrow_to_rollable(book: Rulebook, chosen: Collection[str]) -> Rulebook:
    """Return the book that lists only what may be rolled, and what is `chosen` already."""
    printed = as_printed(book).maneuvers
    barred = []
    for maneuver in book.listed.maneuvers.values():
        if not (maneuver.id in printed or maneuver.may_be_rolled or maneuver.id in chosen):
            barred.append(maneuver.id)
    return unlist_maneuvers(book, frozenset(barred))


def list_rollable_methods(book: Rulebook, chosen: Collection[str] = ()) -> list[Method]:
    """Return the principal methods of which the dice could pick a maneuver."""
    maneuvers = narrow_to_rollable(book, chosen).listed.maneuvers.values()
    with_maneuvers = {maneuver.method for maneuver in maneuvers}
    return [method for method in book.principal_methods if method.id in with_maneuvers]


# What is worked out about a book is kept by its identity, so each roll must get the same one.
@lru_cache(maxsize=32)
def unlist_maneuvers(book: Rulebook, ids: frozenset[str]) -> Rulebook:
    """Return the book with those maneuvers as guests, or the book itself if it lists none."""
    guests = book.guests | {("maneuvers", each) for each in ids if each in book.maneuvers}
    return book if guests == book.guests else replace(book, guests=guests, printed=as_printed(book))
