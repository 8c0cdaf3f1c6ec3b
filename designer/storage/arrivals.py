"""What comes into a library from outside."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic

from designer.rules import Character, Foe, Rulebook, Style
from designer.rules.characters.house_entries import rename_clashing_entries
from designer.rules.errors import quote_input
from designer.rules.fights.record import Fight
from designer.rules.fights.renaming import refit_combatants
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.storage.errors import FileError
from designer.storage.file_folder import T
from designer.storage.formats.any_file import Bundle, read_any
from designer.storage.formats.style_file import HOUSE_RULES
from designer.storage.library import Library
from designer.storage.upgrades.own_weapons_1 import keep_own_weapons


@dataclass
class Arrivals:
    """What some files hold."""

    # All that is not in a campaign.
    loose: Bundle = field(default_factory=lambda: Bundle({}))
    campaigns: list[Bundle] = field(default_factory=list)
    errors: list[FileError] = field(default_factory=list)


@frozen
class Fitted(Generic[T]):
    things: list[T]
    # A sentence for each house entry that differed from ours.
    clashes: list[str]


def read_arrivals(paths: Iterable[Path]) -> Arrivals:
    arrivals = Arrivals()
    loose: dict[str, list[Any]] = {}
    for path in paths:
        try:
            found = read_any(path)
        except FileError as error:
            arrivals.errors.append(error)
            continue
        if found.is_campaign:
            arrivals.campaigns.append(replace(found, name=found.name or path.stem))
        else:
            for plural, things in found.things.items():
                loose.setdefault(plural, []).extend(things)
    arrivals.loose = Bundle(loose)
    return arrivals


def fit_to_library(library: Library, things: Sequence[T]) -> Fitted[T]:
    return Fitter(library.book).fit_all(things)


def add_bundle(library: Library, bundle: Bundle) -> Bundle:
    """Add it beside what is there, and return the things that are new, as they were added.

    Its house rules come into force only in a library that has nothing in it yet.
    """
    library.finish_loading()
    was_empty = is_empty(library)
    added = {}
    # House rules come first, so that what carries their entries finds them there.
    for collection in library.collections:
        plural = collection.files.kind.plural
        newcomers = bundle.of_kind(plural)
        admitted = collection.give_free_ids(fit_to_library(library, newcomers).things)
        added[plural] = [thing for thing in admitted if thing.id not in collection.things]
        collection.put({thing.id: thing for thing in added[plural]})
        if plural == HOUSE_RULES.plural and was_empty:
            for theirs, ours in zip(newcomers, admitted, strict=True):
                if theirs.id and theirs.id == bundle.house_rules_in_use:
                    library.put_in_force(ours.id)
    return replace(bundle, things=added)


def is_empty(library: Library) -> bool:
    return not any(collection.list_own() for collection in library.collections)


class Fitter:
    """Its book takes in each thing's entries, so that those which come later agree with them."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.clashes: list[str] = []

    def fit_all(self, things: Iterable[T]) -> Fitted[T]:
        """Return copies whose house entries are renamed where they clash with the book's."""
        fitted: Fitted[T] = Fitted([], [])
        for thing in things:
            self.clashes.clear()
            fitted.things.append(self.fit(thing))
            fitted.clashes.extend(f"{shorten(thing.title)}: {clash}" for clash in self.clashes)
        return fitted

    def fit(self, thing: Any) -> Any:
        if isinstance(thing, Fight):
            return refit_combatants(thing, self.fit)
        if isinstance(thing, Foe):
            return self._fit_foe(thing)
        self.book, fitted, clashes = rename_clashing_entries(
            self.book, keep_own_weapons(self.book, thing)
        )
        self.clashes += clashes
        if isinstance(fitted, Character) and fitted.character_class not in self.book.classes:
            unknown = quote_input(fitted.character_class)
            self.clashes.append(
                f"The rules have no class called {unknown}, so it fights as one of level 0."
            )
        return fitted

    def _fit_foe(self, foe: Foe) -> Foe:
        known = foe.known
        style = foe.style
        if style:
            fitted = self.fit(style)
            new_ids = dict(zip(style.maneuvers, fitted.maneuvers, strict=True))
            known = tuple(new_ids.get(each, each) for each in known)
            style = fitted
        own = self.fit(Style(maneuvers=known, custom=foe.custom))
        return replace(foe, known=own.maneuvers, custom=own.custom, style=style)
