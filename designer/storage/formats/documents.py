"""A file's bytes as text and as JSON, and the `format` and `version` keys that each of ours has."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from designer.rules.errors import InputError
from designer.storage.atomic import retry_while_held, write_whole
from designer.storage.errors import DamagedFileError, FileError, NewerFormatError, describe_failure

MOST_BYTES = 20_000_000
MOST_DEPTH = 50
MOST_BRACKETS = 500_000
# The reader of comments takes over 100 times a text's size in memory.
_MOST_TYPED_LETTERS = 1_000_000
# Given more code pages to choose from, the library takes many short English notes for Russian or
# Japanese.
_ENCODINGS = {
    "utf_8": "UTF-8",
    **dict.fromkeys(("utf_16", "utf_16_le", "utf_16_be"), "UTF-16"),
    **dict.fromkeys(("utf_32", "utf_32_le", "utf_32_be"), "UTF-32"),
    "cp1252": "Western European text (Windows-1252)",
}
# How odd a text may look, from 0 to 1. The library's own limit refuses notes full of symbols.
_MOST_ODDITY = 0.8
# A line such as ```json, which comes along when JSON is copied from a chat or a forum.
_CODE_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t\r]*+$", re.MULTILINE)
_TOO_DEEP = f"Its brackets are nested too deeply: more than {MOST_DEPTH} levels."
SAVE_AS_UTF_8 = "open it in a text editor, choose Save As, and pick the encoding UTF-8."
_STRAY_BACKSLASH = r"A backslash must be typed twice, as in D:\\dnd\\notes.txt."
T = TypeVar("T")
Document = dict[str, Any]

_SMALL_FILE_BYTES = 8192
_ENVELOPE_KEYS = ("format", "version")
# Such as 1, "1" or 1.0.
_VERSION = re.compile(r"\s*([1-9][0-9]{0,8})(\.0*)?\s*")
# Spaces, hyphens, and the gap in "armorClass".
_BETWEEN_WORDS = re.compile(r"[\s-]+|(?<=[a-z])(?=[A-Z])")


class DecodedText(NamedTuple):
    text: str
    # The encoding's name, if nothing in the bytes proves it.
    guess: str


def decode_text(content: bytes) -> DecodedText:
    """Return the text of a file that was saved as UTF-8, UTF-16, UTF-32 or Windows-1252."""
    # It takes 40 ms to import, and the app's own files never need it.
    from charset_normalizer import from_bytes

    readings = from_bytes(
        content, cp_isolation=list(_ENCODINGS), threshold=_MOST_ODDITY, preemptive_behaviour=False
    )
    if not readings:
        raise InputError(f"It is not text that the app can read. If it is text, {SAVE_AS_UTF_8}")
    # The library's own first choice reads a ™ or a € in UTF-8 as three letters of Windows-1252.
    reading = max(readings, key=lambda each: each.encoding == "utf_8")
    is_sure = reading.encoding == "utf_8" or reading.bom
    return DecodedText(str(reading), guess="" if is_sure else _ENCODINGS[reading.encoding])


def parse_document(content: bytes) -> dict[str, Any]:
    """Return the JSON object that the bytes hold. Raises `InputError`."""
    if len(content) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES // 1_000_000} MB.")
    brackets = content.count(b"[") + content.count(b"{")
    if brackets > MOST_BRACKETS:
        raise InputError(f"It has more than {MOST_BRACKETS:,} lists and sets of keys.")
    try:
        document = _parse_json(content)
        if brackets > MOST_DEPTH:
            _require_shallow(document)
        # Half a character passes the parser, but could never be saved.
        json.dumps(document, ensure_ascii=False).encode()
    except InputError:
        raise
    except RecursionError as error:
        raise InputError(_TOO_DEEP) from error
    except ValueError as error:
        raise InputError("It holds a number or a character that can't be read.") from error
    if not isinstance(document, dict):
        raise InputError("It should hold one JSON object, in { } brackets.")
    return document


def _parse_json(content: bytes) -> object:
    """The app's own files are standard JSON. Read as typed, they would take ten times as long."""
    try:
        return json.loads(content)
    except (UnicodeDecodeError, json.JSONDecodeError):
        return _parse_typed_json(decode_text(content).text)


def _parse_typed_json(text: str) -> object:
    """People paste JSON with its code fence, and leave comments and last commas in it."""
    # Like `charset_normalizer`, it is imported only for a file that needs it.
    import jsonc

    if not text.strip():
        raise InputError("It is empty.")
    text = _CODE_FENCE.sub("", text)
    parse = jsonc.loads if len(text) <= _MOST_TYPED_LETTERS else json.loads
    try:
        return parse(text)
    except json.JSONDecodeError as error:
        cause = _STRAY_BACKSLASH if error.msg.startswith("Invalid \\") else f"{error.msg}."
        where = _locate_error(text, error)
        raise InputError(f"It is not valid JSON at {where}. {cause}") from error


def _locate_error(text: str, error: json.JSONDecodeError) -> str:
    """The error's own place is in what was left when comments and last commas were cut out."""
    place = error.pos
    if not text.startswith(error.doc[: place + 1].rstrip()):
        place = -1
        for letter in error.doc[: error.pos + 1]:
            place = text.find(letter, place + 1)
    line = text.count("\n", 0, place) + 1
    column = place - text.rfind("\n", 0, place)
    return f"line {line}, column {column}"


def _require_shallow(document: object) -> None:
    level = [document]
    for _ in range(MOST_DEPTH + 1):
        containers = [each for each in level if isinstance(each, dict | list)]
        if not containers:
            return
        level = []
        for container in containers:
            level.extend(container.values() if isinstance(container, dict) else container)
    raise InputError(_TOO_DEEP)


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
