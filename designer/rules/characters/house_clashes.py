"""Taking in a style or a character whose entries may clash with ours. Neither is overwritten."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

from designer.rules.book.entries import TABLES, Entries, Entry, Method
from designer.rules.book.house_rules import as_printed, with_entries, with_guests
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    Character,
)
from designer.rules.characters.house_marks import (
    Carrier,
    carried_entries,
    change_characters_ids,
    change_styles_ids,
)
from designer.rules.styles.numbers import as_stated, style_numbers
from designer.rules.styles.secret_labels import without_secret_text

# The entry that stands in for each one that clashes, by its table and its old id.
_Renames = Mapping[tuple[str, str], Entry]
# These entries are never renamed. A style that differs in one has its numbers stated.
_LINEAGE_TABLES = ("forms", "methods")


def rename_clashing_entries(book: Rulebook, thing: Carrier) -> tuple[Rulebook, Carrier, list[str]]:
    """Take in a style or a character, renaming the house entries that clash with ours.

    Return the book with the entries as guests, the thing as it fits that book, and a sentence
    for each clash.
    """
    if not isinstance(thing, Style | Character):
        return book, thing, []
    if carried_entries(thing) == Entries():
        return book, thing, []
    carrier = cast(Style | Character, thing)
    carried = carried_entries(carrier)
    styles = [carrier] if isinstance(carrier, Style) else list(carrier.styles.values())

    renames: dict[tuple[str, str], Entry] = {}
    clashes = []
    # Weapons go first, since a maneuver may name one.
    for table, written in sorted(carried.items(), key=lambda item: item[0] != "weapons"):
        entry = _fit_maneuver(written, renames) if isinstance(written, Maneuver) else written
        if entry != written:
            renames[table, entry.id] = entry
        ours = getattr(book, table).get(entry.id, entry)
        guest = entry
        differs = _as_told(ours) != _as_told(entry)
        if differs and table in _LINEAGE_TABLES:
            if any(_is_built_on(style, table, entry.id) for style in styles):
                what = f"{entry.name} {TABLES[table]}"
                clashes.append(f"Its {what} differs, so its numbers are stated.")
        elif differs:
            guest = _rename_entry(book, table, entry)
            renames[table, entry.id] = guest
            clashes.append(f"Its {ours.name} differs from yours, and is kept as {guest.name}.")
        book = with_guests(book, Entries.of([(table, guest)]))

    return book, _fit(book, thing, renames), clashes


def rename_entries(book: Rulebook, thing: Carrier, new_entries: _Renames) -> Carrier:
    """Return the style or character with each of those entries in place of the one it carries."""
    renames = dict(new_entries)
    carried = carried_entries(cast(Style | Character, thing))
    for maneuver in carried.maneuvers:
        renames["maneuvers", maneuver.id] = _fit_maneuver(maneuver, renames)
    # With its own forms and methods in the book, its numbers are left to be worked out.
    return _fit(with_entries(book, carried), thing, renames)


def _fit(book: Rulebook, thing: Carrier, renames: _Renames) -> Carrier:
    if isinstance(thing, Style):
        return cast(Carrier, _fit_style(book, thing, renames))
    return cast(Carrier, _fit_character(book, cast(Character, thing), renames))


def _differs(book: Rulebook, table: str, entry: Entry) -> bool:
    ours = getattr(book, table).get(entry.id)
    return ours is None or _as_told(ours) != _as_told(entry)


def _as_told(entry: Entry) -> Entry:
    """A player's copy of an entry, or one from before it was a secret, is the same entry."""
    told = without_secret_text(entry)
    return replace(told, secret=False) if isinstance(told, Maneuver | Method) else told


def _rename_entry(book: Rulebook, table: str, entry: Entry) -> Entry:
    """Return the entry under a name of its own, which is the same if it has arrived before."""
    taken = getattr(book, table)
    number = 2
    while True:
        renamed = replace(entry, id=f"{entry.id}-{number}", name=f"{entry.name} ({number})")
        if renamed.id not in taken or taken[renamed.id] == renamed:
            return renamed
        number += 1


def _new_id(renames: _Renames, table: str, entry_id: str) -> str:
    renamed = renames.get((table, entry_id))
    return renamed.id if renamed else entry_id


def _fit_maneuver(maneuver: Maneuver, renames: _Renames) -> Maneuver:
    changes: dict[str, Any] = {}
    for field in ("requires", "success", "failure"):
        changes[field] = tuple(
            replace(part, weapon=_new_id(renames, "weapons", part.weapon))
            for part in getattr(maneuver, field)
        )
    return replace(maneuver, **changes)


def _fit_entries(entries: Entries, renames: _Renames) -> Entries:
    fitted = []
    for table, entry in entries.items():
        fitted.append((table, renames.get((table, entry.id), entry)))
    return replace(Entries.of(fitted), extra=entries.extra)


def _is_built_on(style: Style, table: str, entry_id: str) -> bool:
    """Return whether that is the style's form or principal method, which give it its numbers."""
    return (table, entry_id) in (("forms", style.form), ("methods", style.method))


def _has_other_lineage(book: Rulebook, style: Style) -> bool:
    """Return whether the form or method that the style carries differs from the book's."""
    for table, entry in style.custom.items():
        if _is_built_on(style, table, entry.id) and _differs(book, table, entry):
            return True
    return False


def _fit_style(book: Rulebook, style: Style, renames: _Renames) -> Style:
    if _has_other_lineage(book, style):
        their_book = with_entries(as_printed(book), style.custom)
        style = replace(style, stats=as_stated(style_numbers(their_book, style)))
    style = change_styles_ids(style, partial(_new_id, renames))
    return replace(style, custom=_fit_entries(style.custom, renames))


def _fit_character(book: Rulebook, character: Character, renames: _Renames) -> Character:
    trainings = tuple(
        replace(training, style=_fit_style(book, training.style, renames))
        for training in character.trainings
    )
    character = change_characters_ids(character, partial(_new_id, renames))
    return replace(character, trainings=trainings, custom=_fit_entries(character.custom, renames))
