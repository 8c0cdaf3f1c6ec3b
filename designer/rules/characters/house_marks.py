"""Which house-ruled entries a style or a character uses."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

from designer.rules.book.entries import Entries, Entry
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.options import OPTIONS
from designer.rules.book.rule_sets import BOOK, RULE_SETS
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    MANEUVER,
    SPECIALIZATION,
    WEAPON,
    Character,
    Goal,
    Lesson,
)
from designer.rules.characters.rewriting import rewrite_history

Carrier = TypeVar("Carrier")
# It is given a table and an id, and returns the id that is to be there.
ChangeId = Callable[[str, str], str]
_TABLE_OF_LESSON_KIND = {MANEUVER: "maneuvers", WEAPON: "weapons", SPECIALIZATION: "weapons"}
_WEAPON_OPTION = "style_adds_to_weapons"
_STYLE_OPTIONS = ("exact_damage", _WEAPON_OPTION, "multiply_bonuses", "natural_20_on_any_hit")


def used_entries(book: Rulebook, thing: Style | Character) -> Entries:
    """Return the book's house-ruled entries that it uses. A character's styles count too."""
    entries: list[tuple[str, Entry]] = []
    for part in _itself_and_its_styles(thing):
        entries += _find_house_entries(book, part)
    return Entries.of(entries)


def carried_entries(thing: Style | Character) -> Entries:
    """Return the house-ruled entries that came in its file."""
    entries: list[tuple[str, Entry]] = []
    for part in _itself_and_its_styles(thing):
        entries += part.custom.items()
    return Entries.of(entries)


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
    parts = _itself_and_its_styles(thing)
    own_methods = {part.method for part in parts if isinstance(part, Style)}
    marks = []
    for table, entry in used_entries(book, thing).items():
        # The method of a borrowed maneuver goes without saying.
        if table != "methods" or entry.id in own_methods:
            marks.append(entry.title)
    options = _STYLE_OPTIONS if isinstance(thing, Style) else OPTIONS
    for option in options:
        if option == "rule_set" or (option == _WEAPON_OPTION and not _teaches_weapons(thing)):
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


def _teaches_weapons(thing: Style | Character) -> bool:
    return any(isinstance(part, Style) and part.weapons for part in _itself_and_its_styles(thing))


def _itself_and_its_styles(thing: Style | Character) -> list[Style | Character]:
    if isinstance(thing, Style):
        return [thing]
    return [thing, *thing.styles.values()]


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
        change_styles_ids(replace(thing, secrets=()), note)
    else:
        change_characters_ids(thing, note)
    return found


def change_styles_ids(style: Style, change: ChangeId) -> Style:
    """Its form and its method keep theirs."""
    return replace(
        style,
        maneuvers=tuple(change("maneuvers", each) for each in style.maneuvers),
        secrets=tuple(change("maneuvers", each) for each in style.secrets),
        weapons=tuple(change("weapons", each) for each in style.weapons),
    )


def change_characters_ids(character: Character, change: ChangeId) -> Character:
    """This is the one list of a character's fields that name entries. It leaves its styles."""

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
