"""What every JSON format shares: reading the text, the envelope, and keys that we don't know."""

import codecs
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from designer.rules import InputError
from designer.storage.atomic import write_whole
from designer.storage.errors import FileError, failed

T = TypeVar("T")
Document = dict[str, Any]

MOST_BYTES = 20_000_000
_PLAIN_TYPES = {
    "str": "text",
    "int": "a whole number",
    "float": "a decimal number",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of keys",
    "null": "nothing",
}


def read_document(path: Path, convert: Callable[[Document], T]) -> T:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise failed("read", path, error) from error
    try:
        return convert(parse_document(content))
    except InputError as error:
        raise FileError(path, str(error)) from error


def write_document(path: Path, document: Document) -> None:
    write_whole(path, (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode())


def parse_document(content: bytes) -> Document:
    if len(content) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES // 1_000_000} MB.")
    text = _decode(content)
    if not text.strip():
        raise InputError("It is empty.")
    try:
        document = json.loads(text)
        # An escape for half a character passes the parser, but could never be saved.
        if "\\ud" in text.lower():
            json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"It is not valid JSON ({where}: {error.msg}).") from error
    except RecursionError as error:
        raise InputError("Its brackets are nested too deeply.") from error
    except ValueError as error:
        raise InputError("It holds a number or a character that can't be read.") from error
    if not isinstance(document, dict):
        raise InputError("It should hold one JSON object, in { } brackets.")
    return document


def opened(document: Document, kind: str, version: int) -> Document:
    """The document's own keys, once its format and version are found to be ours."""
    expected, found = f"style-designer/{kind}", document.get("format")
    if found != expected:
        has = 'has no "format" key' if found is None else f"is of format {json.dumps(found)[:60]}"
        raise InputError(f'It is not a {kind} file: it {has}, where "{expected}" is needed.')
    written = document.get("version")
    if type(written) is not int or written < 1:
        raise InputError('Its "version" must be a whole number, from 1 up.')
    if written > version:
        raise InputError(
            f"It was saved by a newer Style Designer (format version {written}). "
            "Update the app to open it."
        )
    return {key: value for key, value in document.items() if key not in ("format", "version")}


def enveloped(kind: str, version: int, keys: Document) -> Document:
    return {"format": f"style-designer/{kind}", "version": version, **keys}


def converted(data: object, kind: type[T]) -> T:
    """Typed decoding, with an error that names the key."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        message, _, where = str(error).partition(" - at `$.")
        if isinstance(error.__cause__, InputError):
            message = str(error.__cause__)
        elif match := re.fullmatch(r"Expected `(\w+)[^`]*`, got `(\w+)`", message):
            wanted, got = (_PLAIN_TYPES.get(word, word) for word in match.groups())
            message = f"Expected {wanted}, but found {got}."
        elif match := re.fullmatch(r"Object missing required field `(\w+)`", message):
            message = f'The key "{match[1]}" is missing.'
        raise InputError(f'In "{where[:-1]}": {message}' if where else message) from error


def unknown_keys(data: Mapping[str, Any], kind: type) -> Document:
    known = set(kind.__annotations__) - {"extra"}
    return {key: value for key, value in data.items() if key not in known}


def without_blanks(keys: Mapping[str, Any]) -> Document:
    return {k: v for k, v in keys.items() if v is not False and v not in (None, "", {}, [], ())}


def _decode(content: bytes) -> str:
    """Editors on Windows save with a byte-order mark, as UTF-16, or as Windows-1252."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        try:
            return content.removeprefix(codecs.BOM_UTF8).decode("cp1252")
        except UnicodeDecodeError as error:
            raise InputError("It is not a text file.") from error
