"""Reading and writing a JSON file, and the `format` and `version` keys that every one has."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from designer.rules.errors import InputError
from designer.storage.atomic import write_whole
from designer.storage.errors import DamagedFileError, FileError, NewerFormatError, describe_failure
from designer.storage.held_files import retry_while_held
from designer.storage.parsing import MOST_BYTES, parse_document

T = TypeVar("T")
Document = dict[str, Any]

_SMALL_FILE_BYTES = 8192
_ENVELOPE_KEYS = ("format", "version")
# Such as 1, "1" or 1.0.
_VERSION = re.compile(r"\s*([1-9][0-9]{0,8})(\.0*)?\s*")
# Spaces, hyphens, and the gap in "armorClass".
_BETWEEN_WORDS = re.compile(r"[\s-]+|(?<=[a-z])(?=[A-Z])")


def read_bytes(path: Path) -> bytes:
    """Return the file's bytes, stopping just past the limit on its size."""
    try:
        with retry_while_held(path, lambda: path.open("rb")) as file:
            # Asking for the limit at once would reserve it all, for each of thousands of files.
            start = file.read(_SMALL_FILE_BYTES)
            if len(start) < _SMALL_FILE_BYTES:
                return start
            return start + file.read(MOST_BYTES + 1 - len(start))
    except OSError as error:
        raise describe_failure("read", path, error) from error


def read_document(
    path: Path, from_json: Callable[[Document], T], content: bytes | None = None
) -> T:
    """Return the value that the file holds. `content` is its bytes, if they are read already."""
    if content is None:
        content = read_bytes(path)
    try:
        return from_json(parse_document(content))
    except NewerFormatError as error:
        raise FileError(path, str(error)) from error
    except InputError as error:
        raise DamagedFileError(path, str(error)) from error


def write_document(path: Path, document: Document) -> None:
    write_whole(path, as_bytes(path, document))


def as_bytes(path: Path, document: Document) -> bytes:
    """Return the file's content. Raises `FileError` for one that could not be read back."""
    text = json.dumps(document, ensure_ascii=False, indent=2)
    content = f"{text}\n".encode(errors="replace")
    if len(content) > MOST_BYTES:
        raise FileError(path, f"It would be larger than {MOST_BYTES // 1_000_000} MB.")
    return content


def plain_key(key: str) -> str:
    """Return "armor_class" for "Armor Class" or "armorClass"."""
    return _BETWEEN_WORDS.sub("_", key.strip()).lower()


def with_plain_keys(document: Document) -> Document:
    return {plain_key(key): value for key, value in document.items()}


def format_of(document: Document) -> str:
    return _find_envelope_value(document, "format").strip().lower()


def version_of(document: Document) -> int:
    match = _VERSION.fullmatch(_find_envelope_value(document, "version"))
    if not match:
        raise InputError('Its "version" must be a whole number, from 1 up.')
    return int(match[1])


def open_envelope(document: Document, noun: str, version: int) -> Document:
    """Return the document's other keys, once its format and version are found to be ours."""
    expected = f"style-designer/{noun}"
    found = format_of(document)
    if found != expected:
        has = f"is of format {json.dumps(found[:60])}" if found else 'has no "format" key'
        raise InputError(f'It is not a {noun} file: it {has}, where "{expected}" is needed.')
    found_version = version_of(document)
    if found_version > version:
        raise NewerFormatError(
            f"It was saved by a newer Style Designer (format version {found_version}). "
            "Update the app to open it."
        )
    return {
        key: value for key, value in document.items() if key.strip().lower() not in _ENVELOPE_KEYS
    }


def add_envelope(noun: str, version: int, keys: Document) -> Document:
    return {"format": f"style-designer/{noun}", "version": version, **keys}


def _find_envelope_value(document: Document, wanted_key: str) -> str:
    for key, value in document.items():
        if key.strip().lower() == wanted_key:
            return str(value)
    return ""
