"""Cutting a line into words, and joining those into phrases that may be names."""

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from designer.rules.book.spelling import squash_text

# A run of letters and digits, or an ampersand: "Iron", "1d6", "it's", "&". "AC7" is two words.
_WORD = re.compile(
    r"[^\W\d_]{2,}+(?=\d)|[^\W_](?:[^\W_]++|[\u0300-\u036f])*+(?:['’][a-z]{1,2}\b)?|&"
)
# What no name runs across: the comma of "Iron, Fist".
_ITEM_SEPARATOR = re.compile(r"[,;:|]")
_MOST_WORDS_IN_A_NAME = 7
_MOST_WORDS_IN_A_PLAIN_NAME = 3
# The small words of a name: "Way of the Ox".
JOINING_WORDS = frozenset({"a", "an", "the", "of", "and"})
# Words that only join facts, and are passed over without a doubt.
FILLERS = frozenset(
    {
        *("a", "an", "and", "the", "is", "it", "its", "has", "with", "of", "as", "style", "none"),
        *("nil", "teaches", "taught", "uses", "using", "does", "gives", "plus", "also"),
        *("based", "on"),
    }
)
_PROSE_WORDS = """
    about after again all also always any are as at be because been before both but by can could
    did do does each either even first for from get gets had has have he her here him his how i if
    in instead into is it its just last later learn learned learns like may maybe me more most must
    my next no not now on once only or our out over per see she should so some taught teaches than
    that their them then there these they this those to too under unless until up use used uses
    versus very vs was we were what when where which while who will with within without would you
    your
"""
# Words that make a sentence of a phrase, and are seldom part of a name.
PROSE_WORDS = frozenset(_PROSE_WORDS.split())
_squash_word = lru_cache(maxsize=4096)(squash_text)


# These are made for every word, and a class with slots is made in half the time of a named tuple.
@dataclass(slots=True)
class Word:
    squashed: str
    start: int
    end: int


@dataclass(slots=True)
class Phrase:
    squashed: str
    end: int


def has_words(text: str) -> bool:
    return text[:1].isalnum() or bool(_WORD.search(text))


def split_words(text: str, start: int = 0, end: int = sys.maxsize) -> list[Word]:
    matches = _WORD.finditer(text, start, end)
    return [Word(_squash_word(match[0]), match.start(), match.end()) for match in matches]


class Beginnings:
    """Every start of a known name, so that most of a page of prose is passed over at a glance."""

    def __init__(self, squashed_names: Iterable[str], written_names: Iterable[str]) -> None:
        self.all: set[str] = set()
        for name in squashed_names:
            self.all.update(name[:length] for length in range(1, len(name) + 1))
        # The few that do run across a comma: "Shuriken, large star".
        self._divided = {
            squash_text(name) for name in written_names if _ITEM_SEPARATOR.search(name)
        }

    def list_phrases(self, text: str, words: Sequence[Word], index: int) -> list[Phrase]:
        """Return each run of words from that one on that begins a name, the longest first."""
        phrases: list[Phrase] = []
        joined = ""
        is_divided = False
        end = words[index].start if words else 0
        for word in words[index : index + _MOST_WORDS_IN_A_NAME]:
            joined += word.squashed
            if joined not in self.all:
                break
            if phrases and _ITEM_SEPARATOR.search(text, end, word.start):
                is_divided = True
            end = word.end
            if not is_divided or joined in self._divided:
                phrases.append(Phrase(joined, end))
        phrases.reverse()
        return phrases


def count_prose_words(text: str) -> int:
    """Return how many words of a sentence it has. With a capital, a word may be of a name."""
    return sum(word in PROSE_WORDS for word in text.split())


def is_like_name(text: str) -> bool:
    """Return whether the words may be a name, as "Tiger Leap" and "grey heron" may."""
    words = [word for word in text.split() if word not in JOINING_WORDS]
    if not words or len(words) > _MOST_WORDS_IN_A_NAME or not text[0].isalpha():
        return False
    if len(words) == 1 and words[0].lower() in PROSE_WORDS:
        return False
    if count_prose_words(text):
        return False
    return len(words) <= _MOST_WORDS_IN_A_PLAIN_NAME or not any(map(str.islower, words))
