"""A line that has a style's name and then its facts: "Grey Heron (H/S, Lock): Lock 1-3"."""

import re
from itertools import islice
from typing import NamedTuple

from designer.exchange.labels import field_of
from designer.exchange.phrases import count_prose_words, has_words
from designer.exchange.scan import Scan
from designer.exchange.scanner import LONGEST_LINE, Scanner
from designer.exchange.titles import drop_prefixes, find_name_in_prose
from designer.exchange.typed_lines import MOST_TITLE_WORDS

# What follows a name on its line is facts if this much of it is understood and it has this many.
_LEAST_SHARE_AFTER_NAME = 0.3
_LEAST_SCALARS_AFTER_NAME = 2
_MOST_NAME_LETTERS = 200
_MOST_NAME_ENDS_TRIED = 4
# What may end a name that has facts after it: "Ox (hard", "Ox: AC 7", "Ox - AC 7", "Ox is a".
_END_OF_NAME = re.compile(
    r"(?<!\s)(?:\s*+[(\[]|:|\s++[-–—|=/]\s|\s*+--|[–—,;]|\.\s"
    r"|\sis an?\s|\s*\t|  |\s(?=AC ?[:\d]|Form:))"
)
# "Ox (hard)".
_ENDS_IN_BRACKETS = re.compile(r"(?P<name>[^()]*[^()\s])\s*+\((?P<inside>[^()]++)\)")
# The end of a sentence, but not of the "St." in "St. Elmo".
_END_OF_SENTENCE = re.compile(r"[a-z]{3}[.!?]\s")
# The start of "It is a hard style" or "My style is a".
_PRONOUN = re.compile(
    r"(?:it|this|that|here|there|mine|(?:my|our|his|her|their|this) (?:style|art|school))$", re.I
)
# A number that was not understood is no name either: "2/ attacks", "2", "Dmg by".
_GARBLED_NUMBER = re.compile(
    r"\d\W*+(?:attacks?|damage)\b|\b(?:ac|attacks?|dmg)\W*+\d|^(?:\d++$|ac |dmg )", re.I
)


class NameAndFacts(NamedTuple):
    name: str
    facts: Scan


def split_name_and_facts(scanner: Scanner, text: str) -> NameAndFacts | None:
    """Return the two parts of such a line, if it is one."""
    if len(text) > LONGEST_LINE:
        return None
    text = drop_prefixes(text)
    name_ends = _END_OF_NAME.finditer(text, 0, _MOST_NAME_LETTERS)
    for name_end in islice(name_ends, _MOST_NAME_ENDS_TRIED):
        name = text[: name_end.start()].strip()
        if not _can_be_name(scanner, name):
            return None
        facts = scanner.scan(text[name_end.end() :])
        if (
            len(facts.scalars) >= _LEAST_SCALARS_AFTER_NAME
            and facts.share_read >= _LEAST_SHARE_AFTER_NAME
            and not facts.starts_unread
        ):
            return NameAndFacts(name, facts)
    return None


def split_facts_off_title(scanner: Scanner, title: str) -> NameAndFacts | None:
    """Return the two parts of "Ox (hard)", which is known to be a title."""
    match = _ENDS_IN_BRACKETS.fullmatch(title)
    if not match:
        return None
    facts = scanner.scan(match["inside"])
    return NameAndFacts(match["name"], facts) if facts.scalars and not facts.unread else None


def _can_be_name(scanner: Scanner, text: str) -> bool:
    if not has_words(text) or field_of(text) or len(text.split()) > MOST_TITLE_WORDS:
        return False
    if count_prose_words(text) > 1 or _END_OF_SENTENCE.search(text) or find_name_in_prose(text):
        return False
    if _PRONOUN.match(text) or _GARBLED_NUMBER.search(text):
        return False
    scan = scanner.scan(text)
    is_all_facts = bool(scan.scalars) and not scan.unread
    return not scan.label_count and not is_all_facts
