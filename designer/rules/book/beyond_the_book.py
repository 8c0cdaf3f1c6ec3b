"""Beyond the book: the ready-made house rules, with maneuvers that others have published."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from designer.rules.book.entries import Entries, Entry
from designer.rules.book.house_rules import HouseRules
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.spelling import squash_text
from designer.rules.book.standard import read_shipped

BEYOND_THE_BOOK = "beyond-the-book"


@cache
def beyond_the_book() -> HouseRules:
    house: HouseRules = read_shipped(f"stock/{BEYOND_THE_BOOK}.json", HouseRules)
    return house


def has_beyond_the_book(house: HouseRules) -> bool:
    """Return whether it has any of the ready-made maneuvers, unchanged."""
    return any(maneuver in house.entries.maneuvers for maneuver in _fit_maneuvers(house))


def add_beyond_the_book(house: HouseRules) -> HouseRules:
    """Return the set with all that it lacks of Beyond the book.

    An entry of its own with the same id or name stays, in place of the ready-made one.
    """
    items = list(house.entries.items())
    for method in beyond_the_book().entries.methods:
        if not find_namesake(house.entries.methods, method):
            items.append(("methods", method))
    for maneuver in _fit_maneuvers(house):
        if not find_namesake(house.entries.maneuvers, maneuver):
            items.append(("maneuvers", maneuver))
    return replace(house, entries=replace(Entries.of(items), extra=house.entries.extra))


def remove_beyond_the_book(house: HouseRules) -> HouseRules:
    """Return the set without it. What the DM has changed stays, with any method that it needs."""
    ready_made = _fit_maneuvers(house)
    maneuvers = tuple(each for each in house.entries.maneuvers if each not in ready_made)
    needed = {maneuver.method for maneuver in maneuvers}
    methods = tuple(
        method
        for method in house.entries.methods
        if method.id in needed or method not in beyond_the_book().entries.methods
    )
    return replace(house, entries=replace(house.entries, maneuvers=maneuvers, methods=methods))


def find_namesake(entries: Iterable[Entry], wanted: Entry) -> Entry | None:
    """Return the entry that has its id or its name."""
    name = squash_text(wanted.name)
    for entry in entries:
        if entry.id == wanted.id or squash_text(entry.name) == name:
            return entry
    return None


def _fit_maneuvers(house: HouseRules) -> list[Maneuver]:
    """Return the ready-made maneuvers, in the set's own methods where it has those already."""
    method_ids = {}
    for method in beyond_the_book().entries.methods:
        if own := find_namesake(house.entries.methods, method):
            method_ids[method.id] = own.id
    return [
        replace(maneuver, method=method_ids.get(maneuver.method, maneuver.method))
        for maneuver in beyond_the_book().entries.maneuvers
    ]
