"""The character file, a public format, and the file of a saved foe. Each carries its styles."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from designer.rules import Character, Foe, InputError, standard_rulebook
from designer.rules.errors import require_within
from designer.rules.words import as_id
from designer.storage.file_folder import Format, make_format
from designer.storage.formats.documents import (
    Document,
    add_envelope,
    open_envelope,
    plain_key,
    read_document,
    write_document,
)
from designer.storage.formats.style_file import WITH_STYLES

VERSION = 1
MOST_STYLES = 200
MOST_LESSONS = 5000


def read_character(path: str | PathLike[str]) -> Character:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), character_from_json)


def write_character(path: str | PathLike[str], character: Character) -> None:
    """Replaces the file whole or not at all. Raises `FileError`."""
    write_document(Path(path), character_to_json(character))


def character_from_json(document: Document) -> Character:
    keys = open_envelope(document, "character", VERSION)
    if all(value is None for key, value in keys.items() if plain_key(key) == "class"):
        raise InputError('The character has no "class".')
    character = WITH_STYLES.decode(keys, Character)
    require_within("The number of styles", len(character.trainings), range(MOST_STYLES + 1))
    lessons = len(character.lessons) + sum(len(plan.lessons) for plan in character.plans)
    require_within("The number of lessons", lessons, range(MOST_LESSONS + 1))
    return replace(
        character,
        character_class=_find_class_id(character.character_class),
        second_class=_find_class_id(character.second_class),
    )


def _find_class_id(name: str) -> str:
    """A word that is no printed class is kept as it is, since it may be a house class."""
    return as_id(name) if as_id(name) in standard_rulebook().classes else name


def character_to_json(character: Character) -> Document:
    always = ("name", "character_class", "level", "hit_points")
    return add_envelope("character", VERSION, WITH_STYLES.encode_record(character, always))


CHARACTERS = Format("character", character_from_json, character_to_json)
FOES = make_format("foe", Foe, WITH_STYLES, always=("name", "armor_class", "hit_dice", "size"))
