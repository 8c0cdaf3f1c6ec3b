"""Which house-ruled entries a style or a character uses."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar, cast

from designer.rules.book.entries import Entries, Entry
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.book.options import OPTIONS
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, WEAPON, Character

Carrier = TypeVar("Carrier")
_STYLE_OPTIONS = ("exact_damage", "multiply_bonuses", "natural_20_on_any_hit")


def _uses(thing: Style | Character) -> Iterator[tuple[str, str]]:
    """A character's own, without those of its styles."""
    if isinstance(thing, Style):
        yield from (("forms", thing.form or ""), ("methods", thing.method or ""))
        yield from (("maneuvers", each) for each in thing.maneuvers)
        yield from (("weapons", each) for each in thing.weapons)
    else:
        yield from (("classes", each) for each in (thing.character_class, thing.second_class))
        tables = {MANEUVER: "maneuvers", WEAPON: "weapons"}
        taught = {m for style in thing.styles.values() for m in style.maneuvers}
        own = (e for e in thing.lessons if e.kind in tables and e.subject not in taught)
        yield from ((tables[lesson.kind], lesson.subject) for lesson in own)


def _house_entries(book: Rulebook, thing: Style | Character) -> Iterator[tuple[str, Entry]]:
    for table, entry_id in _uses(thing) if book.printed else ():
        if is_house_ruled(book, table, entry_id):
            yield table, getattr(book, table)[entry_id]


def _parts(thing: Style | Character) -> list[Style | Character]:
    return [thing] if isinstance(thing, Style) else [thing, *thing.styles.values()]


def used_entries(book: Rulebook, thing: Style | Character) -> Entries:
    parts = _parts(thing)
    return Entries.of(item for part in parts for item in _house_entries(book, part))


def carried_entries(thing: Style | Character) -> Entries:
    parts = _parts(thing)
    return Entries.of(item for part in parts for item in part.custom.items())


def attach_entries(book: Rulebook, thing: Carrier) -> Carrier:
    """With the house-ruled entries that it uses, so that its file opens whole elsewhere."""
    if not isinstance(thing, Style | Character) or not (
        book.printed or carried_entries(thing) != Entries()
    ):
        return thing
    changes: dict[str, Any] = {
        "custom": replace(Entries.of(_house_entries(book, thing)), extra=thing.custom.extra)
    }
    if isinstance(thing, Character):
        changes["trainings"] = tuple(
            replace(t, style=attach_entries(book, t.style)) for t in thing.trainings
        )
    return cast(Carrier, replace(thing, **changes))


def house_marks(book: Rulebook, thing: Style | Character) -> list[str]:
    """The names of what is house-ruled about it."""
    if not (printed := book.printed):
        return []
    is_style = isinstance(thing, Style)
    marks = [entry.name for _, entry in used_entries(book, thing).items()]
    for option in _STYLE_OPTIONS if is_style else OPTIONS:
        if getattr(book.options, option) != getattr(printed.options, option):
            marks.append(OPTIONS[option].title.lower())
    return marks + ["combat tables"] * (not is_style and book.tables != printed.tables)


def house_changes(book: Rulebook) -> list[str]:
    """How the making of styles and stunning differ from the printed rules."""
    if not (printed := book.printed):
        return []
    found = []
    for option in _STYLE_OPTIONS:
        if (chosen := getattr(book.options, option)) != getattr(printed.options, option):
            words = OPTIONS[option]
            found.append(f"{words.title}: {(words.choices or {})[chosen].lower()}")
    for table in ("forms", "methods", "maneuvers"):
        found += [
            e.name for e in getattr(book, table).values() if is_house_ruled(book, table, e.id)
        ]
    return found
