"""The marks of footnotes, which must not hide the facts that they stand among."""

import re

_SIGN = r"[*†‡§]{1,3}|[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2}|\[\^?(?:\d{1,2}|[a-z])\]|\([a-e]\)|\^\d{1,2}|\(\*{1,3}\)"
# The star of "Movement 1,2*,3". A question mark after a fact is as good as a footnote.
_MARK = re.compile(rf"(?<=[\w)])(?:{_SIGN}|\?)(?![^\W_])|(?<=\d )[*†‡](?=,)")
# The start of "* Taught only on sand."
_FOOTNOTE = re.compile(rf"\s*+(?P<mark>{_SIGN})\s*+\S")
_MARK_AT_END = re.compile(rf"(?<=[\w)])(?:{_SIGN})$")


def hide_marks(text: str) -> tuple[str, list[str]]:
    """Return the text with spaces in place of its marks, and the marks."""
    marks = _MARK.findall(text)
    if not marks:
        return text, []
    return _MARK.sub(_write_spaces, text), marks


def _write_spaces(mark: re.Match[str]) -> str:
    # A question mark still ends its sentence.
    return mark[0] if mark[0] == "?" else " " * len(mark[0])


def split_off_mark(name: str) -> tuple[str, str]:
    """Return the "Tern" and the "*" of "Tern*"."""
    mark = _MARK_AT_END.search(name)
    return (name[: mark.start()], mark[0]) if mark else (name, "")


def find_mark_of_footnote(line: str) -> str:
    """Return the mark that the line starts with, if it has one."""
    footnote = _FOOTNOTE.match(line)
    return footnote["mark"] if footnote else ""
