"""The house-ruled entries that a style or a character uses, and renaming those that clash."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from designer.rules.book.entries import TABLES, Entries, Entry, Method
from designer.rules.book.house_rules import as_printed, is_house_ruled, with_entries, with_guests
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.options import OPTIONS
from designer.rules.book.rulebook import BOOK, RULE_SETS, Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    MANEUVER,
    SPECIALIZATION,
    WEAPON,
    Character,
    Goal,
    Lesson,
    rewrite_history,
)
from designer.rules.styles.numbers import as_stated, style_numbers
from designer.rules.styles.secret_labels import without_secret_text

Carrier = TypeVar("Carrier")
# It is given a table and an id, and returns the id that is to be there.
ChangeId = Callable[[str, str], str]
_TABLE_OF_LESSON_KIND = {MANEUVER: "maneuvers", WEAPON: "weapons", SPECIALIZATION: "weapons"}
_WEAPON_OPTION = "style_adds_to_weapons"
_STYLE_OPTIONS = ("exact_damage", _WEAPON_OPTION, "multiply_bonuses", "natural_20_on_any_hit")
# The entry that stands in for each one that clashes, by its table and its old id.
_Renames = Mapping[tuple[str, str], Entry]
# These entries are never renamed. A style that differs in one has its numbers stated.
_LINEAGE_TABLES = ("forms", "methods")


def used_entries(book: Rulebook, thing: Style | Character) -> Entries:
    """Return the book's house-ruled entries that it uses. A character's styles count too."""
    return Entries.of(
        each for part in _list_parts(thing) for each in _find_house_entries(book, part)
    )


def carried_entries(thing: Style | Character) -> Entries:
    """Return the house-ruled entries that came in its file."""
    return Entries.of(each for part in _list_parts(thing) for each in part.custom.items())


def attach_entries(book: Rulebook, thing: Carrier) -> Carrier:
    """Return it with the house-ruled entries that it uses, so that its file opens anywhere."""
    if not isinstance(thing, Style | Character):
        return thing
    if not book.printed and carried_entries(thing) == Entries():
        return thing
    entries = Entries.of(_find_house_entries(book, thing))
    changes: dict[str, Any] = {"custom": replace(entries, extra=thing.custom.extra)}
    if isinstance(thing, Character):
        changes["trainings"] = tuple(
            replace(training, style=attach_entries(book, training.style))
            for training in thing.trainings
        )
    return cast(Carrier, replace(thing, **changes))


def house_marks(book: Rulebook, thing: Style | Character) -> list[str]:
    """Return the names of what is house-ruled about it, but for the rule set."""
    printed = book.printed
    if not printed:
        return []
    styles = _list_styles(thing)
    own_methods = {style.method for style in styles}
    teaches_weapons = any(style.weapons for style in styles)
    marks = []
    for table, entry in used_entries(book, thing).items():
        # The method of a borrowed maneuver goes without saying.
        if table != "methods" or entry.id in own_methods:
            marks.append(entry.title)
    options = _STYLE_OPTIONS if isinstance(thing, Style) else OPTIONS
    for option in options:
        if option == "rule_set" or (option == _WEAPON_OPTION and not teaches_weapons):
            continue
        if getattr(book.options, option) != getattr(printed.options, option):
            marks.append(OPTIONS[option].title.lower())
    if isinstance(thing, Character) and book.tables != printed.tables:
        marks.append("combat tables")
    return marks


def tell_house_rules(book: Rulebook, character: Character) -> str:
    """Return words such as "MyWorld rules. House rules: strength.", or nothing."""
    sentences = []
    if book.options.rule_set != BOOK:
        sentences.append(f"{RULE_SETS[book.options.rule_set]} rules.")
    if marks := house_marks(book, character):
        sentences.append(f"House rules: {', '.join(marks)}.")
    return " ".join(sentences)


def list_house_changes(book: Rulebook) -> list[str]:
    """Return the ways in which the making of styles and stunning differ from the printed rules."""
    printed = book.printed
    if not printed:
        return []
    changes = []
    for option in _STYLE_OPTIONS:
        chosen = getattr(book.options, option)
        if chosen != getattr(printed.options, option):
            choices = OPTIONS[option].choices or {}
            changes.append(f"{OPTIONS[option].title}: {choices[chosen].lower()}")
    for table in ("forms", "methods", "maneuvers"):
        for entry in getattr(book.listed, table).values():
            if is_house_ruled(book, table, entry.id):
                changes.append(entry.title)
    return changes


def _list_parts(thing: Style | Character) -> Sequence[Style | Character]:
    return [thing] if isinstance(thing, Style) else [thing, *thing.styles.values()]


def _list_styles(thing: Style | Character) -> list[Style]:
    return [thing] if isinstance(thing, Style) else list(thing.styles.values())


def _find_house_entries(book: Rulebook, thing: Style | Character) -> Iterator[tuple[str, Entry]]:
    if not book.printed:
        return
    styles = thing.styles.values() if isinstance(thing, Character) else ()
    # A character's styles carry their own.
    taught = {("maneuvers", each) for style in styles for each in style.maneuvers}
    for table, entry_id in list_ids(thing):
        if (table, entry_id) not in taught and is_house_ruled(book, table, entry_id):
            entry = getattr(book, table)[entry_id]
            yield table, entry
            if isinstance(entry, Maneuver):
                yield from _find_house_weapons(book, entry)
                if entry.method in book.methods and entry.method not in book.printed.methods:
                    yield "methods", book.methods[entry.method]


def _find_house_weapons(book: Rulebook, maneuver: Maneuver) -> Iterator[tuple[str, Entry]]:
    """Yield the house weapons that the maneuver needs, or makes of something."""
    named = [requirement.weapon for requirement in maneuver.requires]
    named += [effect.weapon for effect in (*maneuver.success, *maneuver.failure)]
    for weapon in named:
        if is_house_ruled(book, "weapons", weapon):
            yield "weapons", book.weapons[weapon]


def list_ids(thing: Style | Character) -> list[tuple[str, str]]:
    """Return the table and the id of each entry that it names, but for a character's styles'."""
    found = []

    def note(table: str, entry_id: str) -> str:
        found.append((table, entry_id))
        return entry_id

    if isinstance(thing, Style):
        found += [("forms", thing.form or ""), ("methods", thing.method or "")]
        # A mark may outlast its maneuver.
        _change_styles_ids(replace(thing, secrets=()), note)
    else:
        _change_characters_ids(thing, note)
    return found


def _change_styles_ids(style: Style, change: ChangeId) -> Style:
    """Its form and its method keep theirs."""
    return replace(
        style,
        maneuvers=tuple(change("maneuvers", each) for each in style.maneuvers),
        secrets=tuple(change("maneuvers", each) for each in style.secrets),
        weapons=tuple(change("weapons", each) for each in style.weapons),
    )


def _change_characters_ids(character: Character, change: ChangeId) -> Character:
    """This is the one list of the fields by which a character uses entries, but for its styles."""

    def change_lesson(lesson: Lesson) -> Lesson:
        table = _TABLE_OF_LESSON_KIND.get(lesson.kind)
        subject = change(table, lesson.subject) if table else lesson.subject
        return lesson if subject == lesson.subject else replace(lesson, subject=subject)

    def change_goal(goal: Goal) -> Goal:
        return replace(goal, maneuver=change("maneuvers", goal.maneuver))

    def change_keys(numbers: Mapping[str, int]) -> dict[str, int]:
        return {change("weapons", key): number for key, number in numbers.items()}

    skills = character.skills
    # What follows a colon is how it is used, as in "dagger:thrown".
    in_hand, colon, use = character.weapon_in_hand.partition(":")
    return replace(
        rewrite_history(character, change_lesson, change_goal),
        character_class=change("classes", character.character_class),
        second_class=change("classes", character.second_class),
        weapon_in_hand=change("weapons", in_hand) + colon + use,
        chosen_weapon=change("weapons", character.chosen_weapon),
        arrows=change("weapons", character.arrows),
        weapon_bonuses=change_keys(character.weapon_bonuses),
        worn=tuple(change("armor", each) for each in character.worn),
        skills=replace(
            skills, levels=change_keys(skills.levels), repeats=change_keys(skills.repeats)
        ),
    )


def _change_uses_and_skills(character: Character, change: ChangeId) -> Character:
    """These may outlast their maneuvers, so they are renamed, but are not in `list_ids`."""
    skills = character.skills
    levels = {change("maneuvers", key): level for key, level in skills.levels.items()}
    repeats = {change("maneuvers", key): factor for key, factor in skills.repeats.items()}
    return replace(
        character,
        # A maneuver such as Steel Cloth gives its id to the weapon that it makes.
        weapon_in_hand=change("maneuvers", character.weapon_in_hand),
        used_today=tuple(change("maneuvers", each) for each in character.used_today),
        skills=replace(skills, levels=levels, repeats=repeats),
    )


def rename_clashing_entries(book: Rulebook, thing: Carrier) -> tuple[Rulebook, Carrier, list[str]]:
    """Take in a style or a character, renaming the house entries that clash with ours.

    Return the book with the entries as guests, the thing as it fits that book, and a sentence
    for each clash.
    """
    if not isinstance(thing, Style | Character) or carried_entries(thing) == Entries():
        return book, thing, []
    carried = carried_entries(thing)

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
            if any(_is_built_on(style, table, entry.id) for style in _list_styles(thing)):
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
    carrier = cast(Style | Character, thing)
    carried = carried_entries(carrier)
    for maneuver in carried.maneuvers:
        renames["maneuvers", maneuver.id] = _fit_maneuver(maneuver, renames)
    # With its own forms and methods in the book, its numbers are left to be worked out.
    return cast(Carrier, _fit(with_entries(book, carried), carrier, renames))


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


def _is_built_on(style: Style, table: str, entry_id: str) -> bool:
    """Return whether that is the style's form or principal method, which give it its numbers."""
    return (table, entry_id) in (("forms", style.form), ("methods", style.method))


def _has_other_lineage(book: Rulebook, style: Style) -> bool:
    """Return whether the form or method that the style carries differs from the book's."""
    for table, entry in style.custom.items():
        if _is_built_on(style, table, entry.id):
            ours = getattr(book, table).get(entry.id)
            if ours is None or _as_told(ours) != _as_told(entry):
                return True
    return False


def _fit(book: Rulebook, thing: Style | Character, renames: _Renames) -> Any:
    """Return the style or character with the renamed entries, and with their ids throughout."""
    change = partial(_new_id, renames)
    if isinstance(thing, Character):
        trainings = [
            replace(each, style=_fit(book, each.style, renames)) for each in thing.trainings
        ]
        thing = replace(_change_characters_ids(thing, change), trainings=tuple(trainings))
        thing = _change_uses_and_skills(thing, change)
    else:
        if _has_other_lineage(book, thing):
            their_book = with_entries(as_printed(book), thing.custom)
            thing = replace(thing, stats=as_stated(style_numbers(their_book, thing)))
        thing = _change_styles_ids(thing, change)
    entries = [(table, renames.get((table, each.id), each)) for table, each in thing.custom.items()]
    return replace(thing, custom=replace(Entries.of(entries), extra=thing.custom.extra))
