"""What comes into a library from outside, and the whole of one going out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic

from designer.rules import HouseRules
from designer.rules.characters.house_clashes import rename_clashing_entries
from designer.rules.words import count_noun, shorten
from designer.storage.any_file import FORMATS, Campaign, read_any
from designer.storage.errors import FileError
from designer.storage.file_folder import T
from designer.storage.house_file import HOUSE_RULES
from designer.storage.library import Library


@dataclass
class Arrivals:
    """What some files hold."""

    # By the plural of each kind, such as "styles".
    things: dict[str, list[Any]] = field(default_factory=dict)
    # The house rules that came on their own, or that a campaign had in force.
    house_in_use: HouseRules | None = None
    errors: list[FileError] = field(default_factory=list)

    def of_kind(self, plural: str) -> list[Any]:
        return self.things.get(plural, [])

    def count_in_words(self) -> list[str]:
        """Return ["2 styles", "1 foe"]."""
        counts = []
        for kind in FORMATS.values():
            noun = "house rule set" if kind is HOUSE_RULES else kind.noun
            if things := self.of_kind(kind.plural):
                counts.append(count_noun(len(things), noun))
        return counts


@dataclass(frozen=True)
class Fitted(Generic[T]):
    things: list[T]
    # A sentence for each house entry that differed from ours.
    clashes: list[str]


def read_arrivals(paths: Iterable[Path]) -> Arrivals:
    arrivals = Arrivals()
    for path in paths:
        try:
            found = read_any(path)
        except FileError as error:
            arrivals.errors.append(error)
            continue
        for plural, things in found.things.items():
            arrivals.things.setdefault(plural, []).extend(things)
        is_campaign = len(found.things) > 1
        for house in found.things.get(HOUSE_RULES.plural, ()):
            if not is_campaign or house.id == found.house_rules_in_use:
                arrivals.house_in_use = house
                break
    return arrivals


def fit_to_library(library: Library, things: Sequence[T]) -> Fitted[T]:
    """Return copies whose house entries are renamed where they clash with the library's."""
    book = library.book
    fitted: Fitted[T] = Fitted([], [])
    for thing in things:
        book, copy, clashes = rename_clashing_entries(book, thing)
        fitted.things.append(copy)
        fitted.clashes.extend(f"{shorten(thing.title)}: {clash}" for clash in clashes)
    return fitted


def gather_campaign(library: Library) -> Campaign:
    """Return all that the library has, saved or not, for one file."""
    library.finish_loading()
    things = {}
    for collection in library.collections:
        plural = collection.files.kind.plural
        things[plural] = [library.attach_entries(thing) for thing in collection.list_own()]
    return Campaign(things, library.house.id if library.house else "")
