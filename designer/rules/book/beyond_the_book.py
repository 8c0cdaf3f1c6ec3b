"""Beyond the book: maneuvers that others have published, for a DM to choose among.

Nothing records a choice but the house rules themselves: what is chosen is among their entries.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from typing import TypeVar

from designer.rules.book.entries import Entry
from designer.rules.book.house_rules import HouseRules
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.spelling import squash_text
from designer.rules.book.standard import read_shipped
from designer.rules.frozen import frozen
from designer.rules.words import join_words

E = TypeVar("E", bound=Entry)
BEYOND_THE_BOOK = "beyond-the-book"


@frozen
class Candidate:
    """One of the ready-made maneuvers, and how a set of house rules stands to it."""

    ready_made: Maneuver
    # What the set has of that id or name.
    held: Maneuver | None

    @property
    def id(self) -> str:
        return self.ready_made.id

    @property
    def maneuver(self) -> Maneuver:
        """The one that the set plays by, or would if it were chosen."""
        return self.held or self.ready_made

    @property
    def source(self) -> str:
        """Where it was published, such as "Len Carpenter, Dragon 164"."""
        words = self.ready_made.credit.removeprefix("After ").removesuffix(".")
        return words[0].upper() + words[1:]

    @property
    def is_chosen(self) -> bool:
        held = self.held
        return held is not None and (held.id, held.credit) == (self.id, self.ready_made.credit)

    @property
    def is_changed(self) -> bool:
        return self.is_chosen and self.held != self.ready_made

    @property
    def is_displaced(self) -> bool:
        """Whether a maneuver of the DM's own has its id or its name, so it can't be chosen."""
        return self.held is not None and not self.is_chosen


@cache
def beyond_the_book() -> HouseRules:
    house: HouseRules = read_shipped(f"stock/{BEYOND_THE_BOOK}.json", HouseRules)
    return house


def list_candidates(house: HouseRules) -> list[Candidate]:
    """Return every ready-made maneuver, in the set's own method where it has that already."""
    method_ids = {}
    for method in beyond_the_book().entries.methods:
        if own := find_namesake(house.entries.methods, method):
            method_ids[method.id] = own.id
    candidates = []
    for maneuver in beyond_the_book().entries.maneuvers:
        fitted = replace(maneuver, method=method_ids.get(maneuver.method, maneuver.method))
        candidates.append(Candidate(fitted, find_namesake(house.entries.maneuvers, maneuver)))
    return candidates


def list_chosen(house: HouseRules) -> list[str]:
    return [each.id for each in list_candidates(house) if each.is_chosen]


def choose_beyond_the_book(house: HouseRules, ids: Collection[str]) -> HouseRules:
    """Return the set with just those of the ready-made maneuvers, and the methods that they need.

    The DM's own entries stay, as do changes to a method, or to a maneuver that is still chosen.
    """
    candidates = list_candidates(house)
    dropped = {each.id for each in candidates if each.is_chosen and each.id not in ids}
    maneuvers = [each for each in house.entries.maneuvers if each.id not in dropped]
    maneuvers += [each.ready_made for each in candidates if each.id in ids and not each.held]

    needed = {maneuver.method for maneuver in maneuvers}
    ready_made = beyond_the_book().entries.methods
    methods = [
        each for each in house.entries.methods if each.id in needed or each not in ready_made
    ]
    for method in ready_made:
        if method.id in needed and not find_namesake(methods, method):
            methods.append(method)
    entries = replace(house.entries, maneuvers=tuple(maneuvers), methods=tuple(methods))
    return replace(house, entries=entries)


def add_beyond_the_book(house: HouseRules, ids: Collection[str] | None = None) -> HouseRules:
    """Return the set with those ready-made maneuvers, and those of any method among the ids.

    With no ids, it has them all.
    """
    chosen = set(list_chosen(house))
    for maneuver in beyond_the_book().entries.maneuvers:
        if ids is None or maneuver.id in ids or maneuver.method in ids:
            chosen.add(maneuver.id)
    return choose_beyond_the_book(house, chosen)


def tell_out_of_reach(book: Rulebook) -> str:
    """Return a sentence on the maneuvers above a rank that nothing fills, or nothing."""
    ranks = {maneuver.rank for maneuver in book.listed.maneuvers.values()}
    gaps = [rank for rank in range(1, book.top_rank) if rank not in ranks]
    if not gaps:
        return ""
    names = [each.title for each in book.listed.maneuvers.values() if each.rank > gaps[0]]
    wanted = join_words([f"one of rank {rank}" for rank in gaps])
    return f"A style can't skip a rank. To teach {join_words(names, 'or')}, also tick {wanted}."


def find_namesake(entries: Iterable[E], wanted: Entry) -> E | None:
    """Return the entry that has its id or, failing that, its name."""
    name = squash_text(wanted.name)
    namesake = None
    for entry in entries:
        if entry.id == wanted.id:
            return entry
        if namesake is None and squash_text(entry.name) == name:
            namesake = entry
    return namesake
