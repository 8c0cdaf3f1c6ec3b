"""Cutting a line into words, and joining those into phrases that may be names."""

import re
import sys
from typing import NamedTuple

from designer.rules.book.spelling import squash_text

# A run of letters and digits, or an ampersand: "Iron", "1d6", "&".
_WORD = re.compile(r"[^\W_]+|&")
# What no name runs across: the comma of "Iron, Fist".
_ITEM_SEPARATOR = re.compile(r"[,;:|]")


class Word(NamedTuple):
    squashed: str
    start: int
    end: int


class Phrase(NamedTuple):
    squashed: str
    end: int


def split_words(text: str, start: int = 0, end: int = sys.maxsize) -> list[Word]:
    matches = _WORD.finditer(text, start, end)
    return [Word(squash_text(match[0]), match.start(), match.end()) for match in matches]


def list_phrases(text: str, words: list[Word]) -> list[Phrase]:
    """Return each run of words that begins with the first, the longest first."""
    phrases: list[Phrase] = []
    joined = ""
    for word in words:
        if phrases and _ITEM_SEPARATOR.search(text, phrases[-1].end, word.start):
            break
        joined += word.squashed
        phrases.append(Phrase(joined, word.end))
    phrases.reverse()
    return phrases
