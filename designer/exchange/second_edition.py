"""The second edition has a Block method, and numbers some of the other ranks differently."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from designer.exchange.scan import Rank
from designer.exchange.vocabulary import BLOCK

# Ruling: these are known to have moved. The other ranks from `_FIRST_MOVED` up are not guessed.
RENUMBERED = {
    Rank("movement", 4): "leap",
    Rank("movement", 5): "speed",
    Rank("mental", 5): "blind-fighting",
}
_FIRST_MOVED = {"movement": 4, "mental": 4}
_MENTION = re.compile(r"\b(?:2nd|second)[ -]ed(?:ition)?\b|\b2e\b|ninja['’]?s handbook", re.I)


def has_moved(rank: Rank) -> bool:
    """Return whether the rank is another maneuver there than it is here."""
    return rank.method in _FIRST_MOVED and rank.number >= _FIRST_MOVED[rank.method]


def has_block_ranks(maneuvers: Sequence[str | Rank]) -> bool:
    return any(isinstance(each, Rank) and each.method == BLOCK for each in maneuvers)


def mentions_second_edition(text: str) -> bool:
    return bool(_MENTION.search(text))


class Edition(Enum):
    FIRST = auto()
    # It has ranks of Block, or is in a table that has.
    SECOND = auto()
    # Something else in the text is of the second edition.
    UNSURE = auto()
