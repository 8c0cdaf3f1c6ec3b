"""Guarding a user's own words against being misread, and taking the guard off again."""

import json
import re
from contextlib import suppress

# Words with mild punctuation, and no space at the end: "Wing Chun", "Crane & Tiger".
_PLAIN_WORDS = re.compile(r"[^\W_](?:[^\W_]|[ '’&.!?/-])*(?<! )")
# What the reader might take for a fact, or for the end of a name: "7", "Ox - hard", "Ox is a".
_LOOKS_LIKE_FACTS = re.compile(r"\d|\. | - | is an? ")
# What JSON leaves bare but an editor would drop, or take for the end of a line.
_CONTROL_CHARACTER = re.compile(r"[\x7f-\x9f\u2028\u2029]")
# A label and its value in quotes, as an export has them: 'Name: "Ox_2"', '- **Name:** "Ox"'.
_QUOTED_FIELD = re.compile(
    r'(?P<label>(?:- \*\*)?[A-Z][a-z ]{1,20}:(?:\*\*)? )(?:[^":]*, )?".*"'
    r'(?:,|, [^":]*| \\?\(stated\\?\))?\s*'
)
# Spaces and marks that come unseen with text from a web page or a word processor.
_ODD_CHARACTERS = str.maketrans(
    {
        "\N{NO-BREAK SPACE}": " ",
        "\N{NARROW NO-BREAK SPACE}": " ",
        "\N{BYTE ORDER MARK}": None,
        "\N{ZERO WIDTH SPACE}": None,
    }
)
# One item of a list, in quotes or up to the next comma or semicolon: 'Karate, "A, B"'.
# It may be empty, so that a long run of spaces is crossed once and not tried at every space.
_LIST_ITEM = re.compile(r'\s*+("(?:[^"\\]|\\.)*+"|[^,;]*)')
_MARKDOWN_SIGN = re.compile(
    r"[\\`*_\[\]<>#|&~]"  # a sign that has a meaning anywhere
    r"|^[-+=]"  # a bullet or an underline
    r"|:(?=//)"  # the colon of "https://"
)
# The start of "1. Ox" or "1) Ox".
_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])(?!\S)")
# A backslash before any ASCII punctuation: "\*".
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


def is_plain(text: str) -> bool:
    """Return whether the text can follow a label and be read back just as it is."""
    return bool(_PLAIN_WORDS.fullmatch(text)) and not _LOOKS_LIKE_FACTS.search(text)


def quote(text: str) -> str:
    """Return plain text as it is, and any other as a JSON string."""
    if is_plain(text):
        return text
    return _CONTROL_CHARACTER.sub(_write_unicode_escape, json.dumps(text, ensure_ascii=False))


def unquote(text: str) -> str:
    """Return what a JSON string holds, and any other text as it is."""
    if len(text) > 1 and text.startswith('"') and text.endswith('"'):
        with suppress(ValueError):
            # JSON can spell half of a surrogate pair, which could never be saved.
            return str(json.loads(text)).encode(errors="replace").decode()
    return text


def split_items(text: str) -> list[str]:
    items = [item.strip() for item in _LIST_ITEM.findall(text)]
    return [unquote(item) for item in items if item]


def split_at_quotes(line: str) -> tuple[str, str]:
    """Return the line as far as a value in quotes, and the rest, which must be left as it is."""
    match = _QUOTED_FIELD.fullmatch(line) if '"' in line else None
    if not match:
        return line, ""
    return match["label"], line[match.end("label") :]


def drop_odd_characters(line: str) -> str:
    """Return the line without unseen characters, but for those in a user's quoted words."""
    if line.isascii() or line.startswith(">"):
        return line
    unquoted, quoted = split_at_quotes(line)
    return unquoted.translate(_ODD_CHARACTERS) + quoted


def escape_markdown(text: str) -> str:
    escaped = _MARKDOWN_SIGN.sub(r"\\\g<0>", text)
    return _NUMBERED_ITEM.sub(r"\1\\\2", escaped)


def unescape_markdown(markdown: str) -> str:
    return _MARKDOWN_ESCAPE.sub(r"\1", markdown)


def _write_unicode_escape(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"
