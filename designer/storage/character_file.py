"""The character file, a public format. It carries the character's styles."""

from os import PathLike
from pathlib import Path

from designer.rules import Character, InputError
from designer.storage.codec import decoded, encoded
from designer.storage.documents import Document, enveloped, opened, read_document, write_document
from designer.storage.shelf import Format

VERSION = 1


def read_character(path: str | PathLike[str]) -> Character:
    """Raises `FileError`, which names the file and the cause."""
    return read_document(Path(path), character_from_json)


def write_character(path: str | PathLike[str], character: Character) -> None:
    """Replaces the file whole or not at all. Raises `FileError`."""
    write_document(Path(path), character_to_json(character))


def character_from_json(document: Document) -> Character:
    keys = opened(document, "character", VERSION)
    if keys.get("class") is None:
        raise InputError('The character has no "class".')
    return decoded(keys, Character)


def character_to_json(character: Character) -> Document:
    always = ("name", "character_class", "level", "hit_points")
    return enveloped("character", VERSION, encoded(character, always))


CHARACTERS = Format("character", character_from_json, character_to_json)
