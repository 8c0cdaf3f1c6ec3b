"""What every JSON format shares: reading the text, the envelope, and keys that we don't know."""

import codecs
import json
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, TypeVar

from designer.rules import InputError
from designer.storage.atomic import write_whole
from designer.storage.errors import DamagedFileError, FileError, NewerFormatError, describe_failure

T = TypeVar("T")
Document = dict[str, Any]

MOST_BYTES = 20_000_000
MOST_DEPTH = 50
MOST_BRACKETS = 500_000
_MOST_MENDED = 1_000_000
_SMALL = 8192
_ENVELOPE = ("format", "version")
_VERSION = re.compile(r"\s*([1-9][0-9]{0,8})(\.0*)?\s*")
_PLAIN_TYPES = {
    "str": "text",
    "int": "a whole number",
    "float": "a decimal number",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of keys",
    "null": "nothing",
}


def read_bytes(path: Path) -> bytes:
    """Stops just past the limit."""
    try:
        with path.open("rb") as file:
            # Asking for the limit at once would reserve it all, for each of thousands of files.
            start = file.read(_SMALL)
            return start if len(start) < _SMALL else start + file.read(MOST_BYTES + 1 - _SMALL)
    except OSError as error:
        raise describe_failure("read", path, error) from error


def read_document(path: Path, convert: Callable[[Document], T], content: bytes | None = None) -> T:
    try:
        return convert(parse_document(read_bytes(path) if content is None else content))
    except NewerFormatError as error:
        raise FileError(path, str(error)) from error
    except InputError as error:
        raise DamagedFileError(path, str(error)) from error


def write_document(path: Path, document: Document) -> None:
    write_whole(path, as_bytes(path, document))


def as_bytes(path: Path, document: Document) -> bytes:
    """Raises `FileError` for a file that could not be read back."""
    # Here, as it is slow to import and nothing is saved at start-up.
    import msgspec

    content = json.dumps(document, ensure_ascii=False).encode(errors="replace")
    # Python's own indenting takes ten times as long. A NaN that came in a file stops msgspec's.
    with suppress(msgspec.DecodeError):
        content = msgspec.json.format(content, indent=2)
    content += b"\n"
    if len(content) > MOST_BYTES:
        raise FileError(path, f"It would be larger than {MOST_BYTES // 1_000_000} MB.")
    return content


def parse_document(content: bytes) -> Document:
    if len(content) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES // 1_000_000} MB.")
    text = decode_text(content)
    if not text.strip():
        raise InputError("It is empty.")
    _require_shallow(text)
    try:
        document = _loads(text)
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


def _require_shallow(text: str) -> None:
    if (count := text.count("[") + text.count("{")) > MOST_BRACKETS:
        raise InputError(f"It has more than {MOST_BRACKETS:,} lists and sets of keys.")
    if count > MOST_DEPTH:
        outside = text.replace("\\\\", "").replace('\\"', "").split('"', MOST_BRACKETS * 4)[::2]
        brackets = islice(re.finditer(r"[][{}]", "".join(outside)), 2 * MOST_BRACKETS)
        if any(n > MOST_DEPTH for n in accumulate(1 if m[0] in "[{" else -1 for m in brackets)):
            raise InputError(f"Its brackets are nested too deeply: more than {MOST_DEPTH} levels.")


def _loads(text: str) -> object:
    """People paste JSON with its code fence, and leave comments and last commas in it."""
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        if len(text) > _MOST_MENDED:
            raise
        with suppress(json.JSONDecodeError):
            bare = re.sub(r"(?m)^[ \t]*+```\w*+[ \t\r]*+$", "", text)
            for noise in (r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)", r",(?=\s*+[]}])"):
                bare = re.sub(rf'("(?:[^"\\]|\\.)*+"?)|{noise}', lambda m: m[1] or "", bare)
            return json.loads(bare)
        raise


def plain_key(key: str) -> str:
    """ "Armor Class" and "armorClass" as "armor_class"."""
    return re.sub(r"[\s-]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key.strip())).lower()


def format_of(document: Document) -> str:
    found = next((value for key, value in document.items() if key.strip().lower() == "format"), "")
    return str(found).strip().lower()


def version_of(document: Document) -> int:
    found = next((each for key, each in document.items() if key.strip().lower() == "version"), "")
    if not (match := _VERSION.fullmatch(str(found))):
        raise InputError('Its "version" must be a whole number, from 1 up.')
    return int(match[1])


def open_envelope(document: Document, kind: str, version: int) -> Document:
    """The document's own keys, once its format and version are found to be ours."""
    expected, own = f"style-designer/{kind}", dict(document)
    envelope = {
        name: own.pop(key) for key in document if (name := key.strip().lower()) in _ENVELOPE
    }
    if (found := str(envelope.get("format", "")).strip().lower()) != expected:
        has = f"is of format {json.dumps(found[:60])}" if found else 'has no "format" key'
        raise InputError(f'It is not a {kind} file: it {has}, where "{expected}" is needed.')
    if (found_version := version_of(document)) > version:
        raise NewerFormatError(
            f"It was saved by a newer Style Designer (format version {found_version}). "
            "Update the app to open it."
        )
    return own


def add_envelope(kind: str, version: int, keys: Document) -> Document:
    return {"format": f"style-designer/{kind}", "version": version, **keys}


def convert(data: object, kind: type[T]) -> T:
    """Strict typed decoding, with the cause of an error in plain words."""
    if type(data) is kind:
        return data
    # Here, as it is slow to import and a sound library never needs it.
    import msgspec

    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        message = str(error)
        if match := re.fullmatch(r"Expected `(\w+)[^`]*`, got `(\w+)`", message):
            wanted, got = (_PLAIN_TYPES.get(word, word) for word in match.groups())
            message = f"Expected {wanted}, but found {got}."
        raise InputError(message) from error


def decode_text(content: bytes) -> str:
    """Editors on Windows save with a byte-order mark, as UTF-16, or as Windows-1252."""
    try:
        return content.decode(json.detect_encoding(content)).removeprefix("\ufeff")
    except UnicodeDecodeError:
        try:
            return content.removeprefix(codecs.BOM_UTF8).decode("cp1252")
        except UnicodeDecodeError as error:
            raise InputError("It is not a text file.") from error
