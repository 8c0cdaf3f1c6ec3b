"""A set of house rules, and the rulebook that it gives."""

from dataclasses import replace
from typing import Any

from designer.rules.book.entries import TABLES, Entries, Entry
from designer.rules.book.maneuver import SECRET
from designer.rules.book.rulebook import Options, Rulebook
from designer.rules.book.spelling import squash_text
from designer.rules.book.tables import Tables
from designer.rules.frozen import Extra, ReadOnlyDict, extra_keys, frozen
from designer.rules.names import HasTitle
from designer.rules.words import as_id, unused_name

_LONGEST_ID = 60
# These mean something else in a plan.
_RESERVED_IDS = ("attack", "weapon", "style")


@frozen
class HouseRules(HasTitle):
    UNTITLED = "House rules"

    name: str = "House rules"
    options: Options = Options()
    # Those that are added, and those that take the place of a printed one.
    entries: Entries = Entries()
    # None leaves the outside tables as they are.
    tables: Tables | None = None
    id: str = ""
    extra: Extra = extra_keys()

    def with_entry(
        self, printed: Rulebook, table: str, entry_id: str, entry: Entry | None
    ) -> "HouseRules":
        """Return these rules with `entry` in place of the one of that id, or added to them.

        None, or the printed entry, leaves the rules as printed.
        """
        items: list[tuple[str, Entry | None]] = []
        for old_table, old_entry in self.entries.items():
            is_replaced = old_table == table and old_entry.id == entry_id
            items.append((old_table, entry if is_replaced else old_entry))
        # If it has just replaced one, `Entries.of` keeps it once, in that one's place.
        items.append((table, entry))

        changes = []
        for each_table, each in items:
            if each and each != getattr(printed, each_table).get(each.id):
                changes.append((each_table, each))
        entries = replace(Entries.of(changes), extra=self.entries.extra)
        return replace(self, entries=entries)


def as_printed(book: Rulebook) -> Rulebook:
    return book.printed or book


def house_ruled(book: Rulebook, house: HouseRules) -> Rulebook:
    tables = house.tables or book.tables
    changed = replace(book, options=house.options, tables=tables, printed=as_printed(book))
    return with_entries(changed, house.entries)


def with_entries(book: Rulebook, entries: Entries) -> Rulebook:
    """Return the book with these in its rules, such as the `custom` ones of a style's file."""
    return _add_entries(book, entries, as_guests=False)


def with_guests(book: Rulebook, entries: Entries) -> Rulebook:
    """Return the book with the entries that it lacks as guests, for whatever uses them already."""
    return _add_entries(book, entries, as_guests=True)


def is_house_ruled(book: Rulebook, table: str, entry_id: str) -> bool:
    if book.printed is None:
        return False
    in_force: Entry | None = getattr(book, table).get(entry_id)
    printed: Entry | None = getattr(book.printed, table).get(entry_id)
    return in_force != printed


def new_entry_id(book: Rulebook, table: str, name: str) -> str:
    """Return an id made from the name, which no entry of the table has."""
    words = (squash_text(word) for word in name.replace("-", " ").split())
    stem = "-".join(word for word in words if word)[:_LONGEST_ID] or as_id(TABLES[table])
    # A player's copy has ids that start with "secret-" in place of its secrets.
    if stem in _RESERVED_IDS or stem.startswith(f"{SECRET}-"):
        stem = f"own-{stem}"
    return unused_name(stem, getattr(book, table), gap="-")


def _add_entries(book: Rulebook, entries: Entries, *, as_guests: bool) -> Rulebook:
    tables: dict[str, Any] = {}
    guests = set(book.guests)
    for table in TABLES:
        added = {entry.id: entry for entry in getattr(entries, table)}
        if not added:
            continue
        present = getattr(book, table)
        if as_guests:
            added = {key: entry for key, entry in added.items() if key not in present}
            guests.update((table, key) for key in added)
        else:
            guests.difference_update((table, key) for key in added)
        tables[table] = ReadOnlyDict({**present, **added})
    if not tables:
        return book
    return replace(book, **tables, guests=frozenset(guests), printed=as_printed(book))
