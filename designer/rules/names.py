"""Users' names for things, made fit to show. A stored name is never changed.

A name with right-to-left letters is shown between Unicode's isolate marks, so that it can't turn
the sentence around it. Take the marks out of anything that is stored or searched.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

# For a name that is typed. A file may have a longer one, which is shown cut short.
LONGEST_NAME = 100

_START = "\N{FIRST STRONG ISOLATE}"
_END = "\N{POP DIRECTIONAL ISOLATE}"
# The blocks that Unicode sets aside for Hebrew, Arabic and the other right-to-left scripts.
_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT_LETTER = re.compile(_RIGHT_TO_LEFT)
_RIGHT_TO_LEFT_WORDS = rf"{_RIGHT_TO_LEFT}+(?:[ '\"\u200c\u200d-]+{_RIGHT_TO_LEFT}+)*"
# Left in a name, one of these could reach beyond its end.
_DIRECTION_CONTROL = re.compile("[\u200f\u202a-\u202e\u2066-\u2069]")
# It follows the name of a copy that a sync tool has left beside its original.
CHANGED_ELSEWHERE = "(changed elsewhere)"


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str: ...


class HasTitle:
    """A base for whatever has a `name`. It adds no field to a dataclass."""

    name: str
    # What is shown in place of an empty name.
    UNTITLED = ""

    @property
    def title(self) -> str:
        """The name as it is shown: on one line, and within the limit."""
        return write_name(self.name) or self.UNTITLED


def whole_title(thing: Named) -> str:
    """Return the title uncut and with no marks, to be stored or compared."""
    return " ".join(thing.name.split()) or thing.title


def cut_name(name: str, longest: int = LONGEST_NAME) -> str:
    """Return the name on one line and within the limit, with no marks."""
    line = " ".join(_DIRECTION_CONTROL.sub("", name).split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


@lru_cache(maxsize=4096)
def write_name(name: str) -> str:
    """Return the name as it is shown, alone or in a sentence."""
    return _isolate(cut_name(name))


def shorten(text: str, longest: int = 60) -> str:
    """Return a name, or a sentence with names in it, cut short with no isolate left open."""
    if len(drop_isolates(text)) > longest:
        text = f"{text[: longest - 1]}…"
    if _START not in text:
        return _isolate(text)
    return text + _END * (text.count(_START) - text.count(_END))


def drop_isolates(text: str) -> str:
    return text.replace(_START, "").replace(_END, "")


def isolate_names(sentence: str, names: Iterable[str]) -> str:
    """Return a stored sentence with its marks put back.

    Right-to-left words that are not among `names` are taken for a name too.
    """
    if not _RIGHT_TO_LEFT_LETTER.search(sentence):
        return sentence
    known = [name for name in map(cut_name, names) if _RIGHT_TO_LEFT_LETTER.search(name)]
    patterns = [re.escape(name) for name in sorted(known, key=len, reverse=True)]
    any_name = "|".join([*patterns, _RIGHT_TO_LEFT_WORDS])
    return re.sub(any_name, lambda found: _isolate(found[0]), drop_isolates(sentence))


def _isolate(name: str) -> str:
    return f"{_START}{name}{_END}" if _RIGHT_TO_LEFT_LETTER.search(name) else name
