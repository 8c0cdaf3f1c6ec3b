"""The ranks that people type after a method: "1, 2 and 3", "1-3", "I, II", "(all)"."""

import re
from dataclasses import dataclass

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_WORDS = ("one", "two", "three", "four", "five", "six", "seven")
# What stands before the first: the ": " of "Lock: 1", or the " ranks " of "Lock ranks 1-3".
_LEAD_IN = re.compile(
    r"\.?(?:\s++man[eo]\w++)?[\s:=(\[]*+(?:[-–—]-?\s++)?(?:(?:ranks?|levels?|nos?\.)\s*+)?#?", re.I
)
_UP_TO = re.compile(r"(?:up to|through|thru|to)\s++(?:rank\s++)?", re.IGNORECASE)
# "2" or "2nd", but not the 2 of "2d4", "2/1", "2.5", "2 attacks" or "2-8 damage".
_ARABIC = re.compile(
    r"(?P<rank>\d{1,2})(?:st|nd|rd|th)?"
    r"(?!\w|/1\b|/r|\.\d|(?:[-–]\d++)? (?:att(?:ack)?s?|damage|dmg)\b(?!\s*+[:=\d]))",
    re.IGNORECASE,
)
# "II", but not the "I" of "a Kick I like". In "Mental II 3" the numeral is part of a name.
_NUMERAL = re.compile(
    r"(?!I (?!and |to |through )[a-z])(?P<rank>[IVX]{1,4}|[ivx]{1,4})(?![\w'’]|[ :]++\d)"
)
# "two", but not that of "Kick, two attacks" or "Push One Finger".
_IN_WORDS = re.compile(
    rf"(?P<rank>{'|'.join(_WORDS)})(?=\s*+(?:[,;.)&–-]|$)| (?:to|through|thru|and) )", re.I
)
_TO = re.compile(r"\s*+[-–—−\u2011]-?\s*+|\s++(?:to|through|thru)\s++|\.{2,3}|…", re.IGNORECASE)
_AND = re.compile(r"\s*+(?:,\s*+(?:and\b|&)?|[&+]|and\b)\s*+#?", re.IGNORECASE)
# Ranks that are parted only so must rise, or the next number is something else.
_SPACE_OR_SLASH = re.compile(r"\s*+/\s*+|\s++")
# The rest of "Strike (all)" or "Strike: all ranks".
_ALL_AFTER_METHOD = re.compile(
    r"(?:\s++man[eo]\w++)?[\s:(\[–—-]++all(?: (?:ranks|of them|three|four))?(?!\w|[ -]a?round)",
    re.IGNORECASE,
)
# The start of "all Strike maneuvers" or "all three of the Kicks".
ALL_BEFORE_METHOD = re.compile(
    r"(?:all|every)\s++(?:(?:three|four|[34])\s++)?(?:(?:ranks\s++)?of\s++)?(?:the\s++)?", re.I
)
# The start of "first two Kicks" or "first 3 ranks of Lock".
_FIRST_BEFORE_METHOD = re.compile(
    rf"first (?P<count>[1-7]|{'|'.join(_WORDS)}) (?:(?:ranks )?(?:of|in) )?(?:the )?", re.I
)
# The end of "all Strike maneuvers".
NOUN_AFTER_METHOD = re.compile(r"\s++(?:special\s++)?(?:man[eo]\w++|moves|ranks|techniques)", re.I)


@dataclass(slots=True)
class Ranks:
    numbers: tuple[int, ...]
    end: int


def read_ranks_after_method(text: str, start: int, all_ranks: tuple[int, ...]) -> Ranks | None:
    if everything := _ALL_AFTER_METHOD.match(text, start):
        return Ranks(all_ranks, everything.end())
    lead_in = _LEAD_IN.match(text, start)
    start = lead_in.end() if lead_in else start
    if up_to := _UP_TO.match(text, start):
        last = read_ranks(text, up_to.end())
        return Ranks(tuple(range(1, last.numbers[-1] + 1)), last.end) if last else None
    return read_ranks(text, start)


def read_ranks(text: str, start: int) -> Ranks | None:
    """Return the ranks that start there. They are all figures, all numerals, or all words."""
    if text[start : start + 1].isdigit():
        pattern = _ARABIC
    elif _IN_WORDS.match(text, start):
        pattern = _IN_WORDS
    else:
        pattern = _NUMERAL
    first = _read_rank(pattern, text, start)
    if not first:
        return None
    numbers = list(first.numbers)
    end = first.end
    while more := _read_more_ranks(pattern, text, end, numbers[-1]):
        numbers += more.numbers
        end = more.end
    return Ranks(tuple(dict.fromkeys(numbers)), end)


def _read_more_ranks(pattern: re.Pattern[str], text: str, start: int, last: int) -> Ranks | None:
    for separator in (_TO, _AND, _SPACE_OR_SLASH):
        gap = separator.match(text, start)
        following = _read_rank(pattern, text, gap.end()) if gap else None
        if not following:
            continue
        (rank,) = following.numbers
        if separator is not _AND and rank <= last:
            return None
        if separator is _TO:
            return Ranks(tuple(range(last + 1, rank + 1)), following.end)
        return following
    return None


def _read_rank(pattern: re.Pattern[str], text: str, start: int) -> Ranks | None:
    match = pattern.match(text, start)
    if not match:
        return None
    written = match["rank"].lower()
    if written.isdigit():
        return Ranks((int(written),), match.end())
    for names in (_ROMAN, _WORDS):
        if written in names:
            return Ranks((names.index(written) + 1,), match.end())
    return None


def read_first_ranks(text: str, start: int) -> Ranks | None:
    """Return the ranks of "first two", which end where the method starts."""
    match = _FIRST_BEFORE_METHOD.match(text, start)
    if not match:
        return None
    written = match["count"].lower()
    count = int(written) if written.isdigit() else _WORDS.index(written) + 1
    return Ranks(tuple(range(1, count + 1)), match.end())
