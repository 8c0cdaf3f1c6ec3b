"""The weapon or maneuver that an unknown name may be a misspelling of."""

from dataclasses import replace
from difflib import get_close_matches

from designer.exchange.block import Doubt
from designer.exchange.labels import LISTS
from designer.exchange.phrases import is_like_name
from designer.rules import Rulebook
from designer.rules.book.spelling import list_spellings, squash_text

# How alike, from 0 to 1, a known name must be to be suggested.
_LEAST_LIKENESS = 0.78
_MOST_LETTERS_COMPARED = 60
_MOST_LETTERS_MORE_OR_FEWER = 4


def add_suggestion(book: Rulebook, doubt: Doubt) -> Doubt:
    if not is_like_name(doubt.text) or not (doubt.among or doubt.cause == Doubt.cause):
        return doubt
    typed = squash_text(doubt.text[:_MOST_LETTERS_COMPARED])
    for table in (doubt.among,) if doubt.among else LISTS:
        spellings = list_spellings(book)[table]
        candidates = [name for name in spellings if _is_worth_comparing(typed, name)]
        if nearest := get_close_matches(typed, candidates, n=1, cutoff=_LEAST_LIKENESS):
            entry = getattr(book, table)[spellings[nearest[0]]]
            return replace(doubt, among=table, suggestion=entry.name)
    return doubt


def _is_worth_comparing(typed: str, name: str) -> bool:
    """A misspelling nearly always keeps the start or the end, and comparing is slow."""
    if name[:1] != typed[:1] and name[-3:] != typed[-3:]:
        return False
    return abs(len(name) - len(typed)) <= _MOST_LETTERS_MORE_OR_FEWER
