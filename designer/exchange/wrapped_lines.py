"""A list that is cut by the end of a line, as the text of a copied page is."""

import re

from designer.exchange.labels import field_of
from designer.exchange.typed_lines import TypedLine
from designer.exchange.vocabulary import Vocabulary
from designer.rules.book.spelling import squash_text

_LONGEST_END = 80
# The end of a line whose ranks go on in the next: "Lock 1, 2,".
_UNFINISHED_RANKS = re.compile(r"\d ?(?:[,&–-]|and)$")
# The words after which a sentence must go on, or the next line would be read as taught.
_OPEN_ENDINGS = (", no", " not", " except", " but", " without", " or", " nor")
_BETWEEN_ITEMS = re.compile(r"[,;:.]| and ")
_FIRST_DIGIT = re.compile(r"\d")


def is_wrapped(vocabulary: Vocabulary, text: str, below: TypedLine) -> bool:
    """Return whether the line below finishes the text's last ranks, name or denial."""
    # A bullet starts an item of its own, and its number is no rank.
    if below.has_markup:
        return False
    end = text[-_LONGEST_END:]
    if below.text[:1].isdigit() and _UNFINISHED_RANKS.search(end):
        return True
    if not end[-1:].isalpha() and not end.endswith("-"):
        return False
    first_item = _BETWEEN_ITEMS.split(below.text, maxsplit=1)[0]
    if end.endswith(_OPEN_ENDINGS):
        return _is_taught(vocabulary, first_item)
    *earlier_items, last_item = _BETWEEN_ITEMS.split(end)
    if not earlier_items or _is_taught(vocabulary, first_item):
        return False
    # Under "Hard, Kick" a number may be the attacks, and no rank.
    if below.text[:1].isdigit() and not _is_of_list(vocabulary, earlier_items[-1]):
        return False
    return _is_taught(vocabulary, f"{last_item} {first_item}")


def _is_of_list(vocabulary: Vocabulary, item: str) -> bool:
    return field_of(item) == "maneuvers" or _is_taught(vocabulary, item)


def _is_taught(vocabulary: Vocabulary, item: str) -> bool:
    """Return True for "Locking Block" or "Vital Area 1"."""
    if squash_text(item) in vocabulary.taught_names:
        return True
    rank = _FIRST_DIGIT.search(item)
    return rank is not None and squash_text(item[: rank.start()]) in vocabulary.methods
