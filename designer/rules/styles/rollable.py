"""Which maneuvers the dice may pick. A house maneuver is rolled only if the DM allows it."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from designer.rules.book.entries import Method
from designer.rules.book.house_rules import as_printed
from designer.rules.book.rulebook import Rulebook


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
