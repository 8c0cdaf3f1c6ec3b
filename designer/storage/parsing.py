"""Turning a file's bytes into text or JSON, within the stated limits."""

import json
import re
from contextlib import suppress
from typing import Any

from designer.rules.errors import InputError

MOST_BYTES = 20_000_000
MOST_DEPTH = 50
MOST_BRACKETS = 500_000
# The lenient reader takes many times a text's size in memory.
_MOST_LENIENT_LETTERS = 1_000_000
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    "cp1252",
]
# How odd a text may look, from 0 to 1. The library's own limit refuses notes full of symbols.
_MOST_ODDITY = 0.8
# A line such as ```json, which comes along when JSON is copied from a chat or a forum.
_CODE_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t\r]*+$", re.MULTILINE)
_TOO_DEEP = f"Its brackets are nested too deeply: more than {MOST_DEPTH} levels."


def decode_text(content: bytes) -> str:
    """Return the text of a file that was saved as UTF-8, UTF-16, UTF-32 or Windows-1252."""
    # It takes 40 ms to import, and the app's own files never need it.
    from charset_normalizer import from_bytes

    readings = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=_MOST_ODDITY, preemptive_behaviour=False
    )
    if not readings:
        raise InputError("It is not a text file.")
    # The library's own first choice reads a ™ or a € in UTF-8 as three letters of Windows-1252.
    return str(max(readings, key=lambda reading: reading.encoding == "utf_8"))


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
    """The app's own files are standard JSON, whose encoding must never be a matter of guessing."""
    try:
        return json.loads(content)
    except (UnicodeDecodeError, json.JSONDecodeError):
        return _parse_typed_json(decode_text(content))


def _parse_typed_json(text: str) -> object:
    """People paste JSON with its code fence, and leave comments and last commas in it."""
    # Like `charset_normalizer`, it is imported only for a file that needs it.
    import pyjson5

    if not text.strip():
        raise InputError("It is empty.")
    text = _CODE_FENCE.sub("", text)
    if len(text) <= _MOST_LENIENT_LETTERS:
        with suppress(pyjson5.Json5Exception):
            return pyjson5.decode(text, maxdepth=MOST_DEPTH)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"It is not valid JSON ({where}: {error.msg}).") from error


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
