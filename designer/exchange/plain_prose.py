"""Prose after a line's facts that only tells a story, and can be kept with no warning."""

import re

from designer.exchange.labels import FACTS, FIELDS
from designer.exchange.phrases import split_words
from designer.exchange.scan import Scan
from designer.exchange.tokens import Kind, Token
from designer.exchange.vocabulary import Vocabulary

_LEAST_WORDS = 4
# In "Speed. That is what they all want." the first word is prose too.
_LEAST_FACTS_AND_LABELS = 2
_STOP = re.compile(r"[.!]\s++(?=[A-Z])")
# A word that may add a fact, take one back, or make it hold only at times.
_TELLING_WORD = re.compile(
    r"\b(?:learn\w*|teach\w*|taught|know\w*|gets?|gains?|add\w*|also|only|if|unless|until"
    r"|instead|replac\w+|swap\w*|chang\w+|edit|now|actually|maybe|optional\w*|levels?|ranks?"
    r"|no|not|never|drop\w*|remov\w+|ignore|hits?|attack\w*|rounds?|bonus|twice"
    r"|lost|forgot\w*|these|those|last|latter|former|except|but)\b"
    r"|n['’]t\b|\?|\bd\d|\dd\d|(?<![a-z])[-+/]\d",
    re.IGNORECASE,
)
# Labels that are everyday words as well.
_EVERYDAY_WORDS = ("at", "part", "type")


def is_plain_prose(
    vocabulary: Vocabulary, scan: Scan, tokens: list[Token], leftovers: list[Token]
) -> bool:
    """Return whether all that is left over is whole sentences, or says what a maneuver does."""
    if not 0 < len(leftovers) < len(tokens) or tokens[-len(leftovers) :] != leftovers:
        return False
    start = leftovers[0].start
    if scan.is_description:
        return len(leftovers) == 1 and _only_tells_a_story(vocabulary, scan.text[start:])
    if scan.fact_count + scan.label_count < _LEAST_FACTS_AND_LABELS:
        return False
    if any(token.kind not in (Kind.UNKNOWN, Kind.NUMBER) for token in leftovers):
        return False
    stop = _STOP.search(scan.text, tokens[-len(leftovers) - 1].end, start + 1)
    if not stop or not scan.text.endswith((".", "!")):
        return False
    return _only_tells_a_story(vocabulary, scan.text[stop.end() :])


def _only_tells_a_story(vocabulary: Vocabulary, prose: str) -> bool:
    words = split_words(prose)
    # Words with capitals, or a few between commas, may be the names of maneuvers.
    longest_clause = max(len(clause.split()) for clause in prose.split(","))
    if longest_clause < _LEAST_WORDS or prose.istitle() or _TELLING_WORD.search(prose):
        return False
    for index in range(len(words)):
        for phrase in vocabulary.beginnings.list_phrases(prose, words, index):
            if _is_word_of_the_rules(vocabulary, phrase.squashed):
                return False
    return True


def _is_word_of_the_rules(vocabulary: Vocabulary, squashed: str) -> bool:
    if FIELDS.get(squashed) in FACTS:
        return squashed not in _EVERYDAY_WORDS
    tables = [vocabulary.spellings[key] for key in ("forms", "methods", "maneuvers", "weapons")]
    return any(squashed in table or squashed.removesuffix("s") in table for table in tables)
