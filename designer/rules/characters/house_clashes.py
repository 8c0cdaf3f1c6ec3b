"""Taking in a style or a character whose entries may clash with ours. Neither is overwritten."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import cast

from designer.rules.book.entries import TABLES, Entries, Entry
from designer.rules.book.house_rules import as_printed, with_entries, with_guests
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, SPECIALIZATION, WEAPON, Character, Lesson
from designer.rules.characters.house_marks import Carrier, carried_entries
from designer.rules.characters.lessons import rewrite_history
from designer.rules.styles.numbers import as_stated, style_numbers

_Renames = Mapping[tuple[str, str], Entry]


def rename_clashing_entries(book: Rulebook, thing: Carrier) -> tuple[Rulebook, Carrier, list[str]]:
    """The book with its entries as guests, the thing as it fits there, and each clash."""
    renames: dict[tuple[str, str], Entry] = {}
    clashes: list[str] = []
    if not isinstance(thing, Style | Character):
        return book, thing, clashes
    for table, entry in carried_entries(thing).items():
        ours = getattr(book, table).get(entry.id, entry)
        if ours != entry and table in ("forms", "methods"):
            clashes.append(f"Its {entry.name} {TABLES[table]} differs, so its numbers are stated.")
        elif ours != entry:
            renames[table, ours.id] = _apart(book, table, entry)
            name = renames[table, ours.id].name
            clashes.append(f"Its {ours.name} differs from yours, and is kept as {name}.")
        book = with_guests(book, Entries.of([(table, renames.get((table, entry.id), entry))]))
    if carried_entries(thing) == Entries():
        return book, thing, clashes
    fitted = (
        _style(book, thing, renames)
        if isinstance(thing, Style)
        else _character(book, thing, renames)
    )
    return book, cast(Carrier, fitted), clashes


def _apart(book: Rulebook, table: str, entry: Entry) -> Entry:
    """Under a name of its own, which is the same if it has arrived before."""
    tried = (replace(entry, id=f"{entry.id}-{n}", name=f"{entry.name} ({n})") for n in count(2))
    return next(each for each in tried if getattr(book, table).get(each.id, each) == each)


def _id(renames: _Renames, table: str, entry_id: str) -> str:
    return renames[table, entry_id].id if (table, entry_id) in renames else entry_id


def _custom(custom: Entries, renames: _Renames) -> Entries:
    return Entries.of((table, renames.get((table, e.id), e)) for table, e in custom.items())


def _style(book: Rulebook, style: Style, renames: _Renames) -> Style:
    if any(
        getattr(book, t).get(e.id) != e
        for t, e in style.custom.items()
        if t in ("forms", "methods")
    ):
        theirs = with_entries(as_printed(book), style.custom)
        style = replace(style, stats=as_stated(style_numbers(theirs, style)))
    return replace(
        style,
        maneuvers=tuple(_id(renames, "maneuvers", each) for each in style.maneuvers),
        secrets=tuple(_id(renames, "maneuvers", each) for each in style.secrets),
        weapons=tuple(_id(renames, "weapons", each) for each in style.weapons),
        custom=_custom(style.custom, renames),
    )


def _character(book: Rulebook, character: Character, renames: _Renames) -> Character:
    tables = {MANEUVER: "maneuvers", WEAPON: "weapons", SPECIALIZATION: "weapons"}

    def lesson(old: Lesson) -> Lesson:
        return replace(old, subject=_id(renames, tables.get(old.kind, ""), old.subject))

    return replace(
        rewrite_history(
            character, lesson, lambda g: replace(g, maneuver=_id(renames, "maneuvers", g.maneuver))
        ),
        trainings=tuple(
            replace(t, style=_style(book, t.style, renames)) for t in character.trainings
        ),
        character_class=_id(renames, "classes", character.character_class),
        second_class=_id(renames, "classes", character.second_class),
        weapon_in_hand=_id(renames, "weapons", character.weapon_in_hand),
        chosen_weapon=_id(renames, "weapons", character.chosen_weapon),
        custom=_custom(character.custom, renames),
    )
