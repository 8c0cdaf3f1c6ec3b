"""A set of house rules, and the rulebook that it gives."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any

from designer.rules.book.entries import TABLES, Entries, Entry
from designer.rules.book.rulebook import Options, Rulebook
from designer.rules.book.spelling import squash_text
from designer.rules.book.tables import Tables
from designer.rules.extra import Extra, extra_keys
from designer.rules.read_only import ReadOnlyDict
from designer.rules.words import one_line


@dataclass(frozen=True)
class HouseRules:
    name: str = "House rules"
    options: Options = Options()
    # Those that are added, and those that take the place of a printed one.
    entries: Entries = Entries()
    # None leaves the outside tables as they are.
    tables: Tables | None = None
    id: str = ""
    extra: Extra = extra_keys()

    @property
    def title(self) -> str:
        return one_line(self.name) or "House rules"

    def with_entry(
        self, printed: Rulebook, table: str, entry_id: str, entry: Entry | None
    ) -> "HouseRules":
        """None, or the printed entry, leaves the rules as printed."""
        items = [
            (t, entry if (t, e.id) == (table, entry_id) else e) for t, e in self.entries.items()
        ]
        kept = (
            (t, e) for t, e in (*items, (table, entry)) if e and e != getattr(printed, t).get(e.id)
        )
        return replace(self, entries=replace(Entries.of(kept), extra=self.entries.extra))


class _WithGuests(ReadOnlyDict[str, Any]):
    """A guest can be looked up, but isn't listed: it works in its own style, and is in no other."""

    def __init__(self, own: Mapping[str, Entry], guests: Mapping[str, Entry]) -> None:
        super().__init__(own)
        self.guests = ReadOnlyDict(guests)

    def __missing__(self, key: str) -> Entry:
        return self.guests[key]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in self.guests

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return _WithGuests, (dict(self), self.guests)

    def __copy__(self) -> "_WithGuests":
        # A plain dict would lose the guests.
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> "_WithGuests":
        return _WithGuests(deepcopy(dict(self), memo), deepcopy(self.guests, memo))

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401 (this is `get`)


def as_printed(book: Rulebook) -> Rulebook:
    return book.printed or book


def house_ruled(book: Rulebook, house: HouseRules) -> Rulebook:
    tables = house.tables or book.tables
    changed = replace(book, options=house.options, tables=tables, printed=as_printed(book))
    return with_entries(changed, house.entries)


def with_entries(book: Rulebook, entries: Entries) -> Rulebook:
    """With these in the rules, such as the `custom` ones that a style's file carries."""
    return _with(book, entries, as_guests=False)


def with_guests(book: Rulebook, entries: Entries) -> Rulebook:
    """With those of the entries that the book lacks there for whatever uses them already."""
    return _with(book, entries, as_guests=True)


def is_house_ruled(book: Rulebook, table: str, entry_id: str) -> bool:
    printed = book.printed
    return bool(
        printed and getattr(book, table).get(entry_id) != getattr(printed, table).get(entry_id)
    )


def new_entry_id(book: Rulebook, table: str, name: str) -> str:
    words = (squash_text(word) for word in name.replace("-", " ").split())
    stem = "-".join(filter(None, words))[:60] or TABLES[table]
    # These mean something else in a plan, or in a player's copy.
    stem = (
        f"own-{stem}"
        if stem in ("attack", "weapon", "style") or stem.startswith("secret-")
        else stem
    )
    tried = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(each for each in tried if each not in getattr(book, table))


def _with(book: Rulebook, entries: Entries, *, as_guests: bool) -> Rulebook:
    tables: dict[str, Any] = {}
    for table in TABLES:
        if added := {entry.id: entry for entry in getattr(entries, table)}:
            own = getattr(book, table)
            guests = getattr(own, "guests", {})
            both = (dict(own.items()), added | guests) if as_guests else ({**own, **added}, guests)
            tables[table] = _WithGuests(*both)
    return replace(book, **tables, printed=as_printed(book)) if tables else book
