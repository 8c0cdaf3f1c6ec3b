"""Finding the facts in one line or cell, by meaning and in any order."""

import re
from dataclasses import dataclass

from designer.exchange.facts import FactReader, Scan, Unread
from designer.exchange.labels import FIELDS
from designer.exchange.phrases import Phrase, Word, list_phrases, split_words
from designer.rules import Rulebook
from designer.rules.book.spelling import list_spellings, squash_text
from designer.rules.progress import Progress
from designer.rules.styles.secret_labels import is_secret_label

LONGEST_LINE = 5000
_MOST_WORDS_IN_A_NAME = 7
_PREFIX_LENGTH = 3
_MOST_DIGITS_IN_A_COUNT = 2
# Words that are passed over without a doubt.
_FILLERS = {
    *("a", "an", "and", "or", "the", "is", "it", "its", "has", "with", "of", "as", "style", "none"),
    *("nil", "teaches", "taught", "uses", "using", "does", "gives", "plus", "also"),
    *("level", "lvl", "rank", "based", "on"),
}

# What parts one unknown name from the next: the comma of "Tiger Leap, Ox Kick".
_PUNCTUATION = re.compile(r"[,;:.()|]")
# A few words in brackets: the inside of "(DM only)".
_TAG = re.compile(r"(?<=[(\[])[^()\[\]]{1,30}(?=[)\]])")
# The start of "no Leap" or "except Hurl", but not of "no of attacks" or "no weapons".
_DENIAL = re.compile(r"(?:no|not|without|except|never)\s+(?!of\b|weapons?\b)", re.IGNORECASE)
# The start of what is in the brackets of "AC 7 (5 with Ironskin)".
_QUALIFIER = re.compile(r"-?\d+ (?:with|when|if|in|vs|against)\b", re.IGNORECASE)
# What ends an aside: the last sign of "~~Leap~~", "no Leap;" or "(no Leap)".
_END_OF_ASIDE = re.compile(r"~~|[;.)]")
# The start of "no Leap" or "not Leap".
_NO_OR_NOT = re.compile(r"not?\s", re.IGNORECASE)
# The "or" of "no Leap, Fall or Hurl".
_OR_OR_NOR = re.compile(r"\bn?or\b", re.IGNORECASE)


@dataclass
class _UnreadSpan:
    start: int
    end: int
    among: str = ""


class Scanner:
    def __init__(self, book: Rulebook, progress: Progress) -> None:
        self._progress = progress
        self._fact_reader = FactReader(book)
        # How the known words begin, so that most of a page of prose is passed over at a glance.
        self._known_prefixes: set[str] = set()
        for names in (*list_spellings(book).values(), FIELDS):
            self._known_prefixes.update(name[:_PREFIX_LENGTH] for name in names)

    def scan(self, text: str, open_list: str = "") -> Scan:
        """Return the facts of the text, which may carry on a list of "weapons" or "maneuvers"."""
        # This gives the caller a chance to cancel.
        self._progress(0)
        scan = Scan(open_list=open_list, letter_count=len(squash_text(text)))
        if len(text) > LONGEST_LINE:
            scan.unread.append(Unread(text))
            return scan
        for span in self._read_words(text, scan):
            words = _trim_fillers(text[span.start : span.end])
            scan.unread.append(Unread(words, span.among))
        return scan

    def fits_field(self, key: str, value: str) -> bool:
        """Return whether all of the value reads as that field's, as "2/1" does for "attacks"."""
        scan = self.scan(f"{key}: {value}")
        return key in scan.scalars and not scan.unread

    def _read_words(self, text: str, scan: Scan) -> list[_UnreadSpan]:
        """Put the facts of the text in the scan, and return the spans that are left over."""
        words = split_words(text)
        unread: list[_UnreadSpan] = []
        position = 0
        for index, word in enumerate(words):
            if word.start < position:
                continue
            if end := _read_secret_tag(text, word.start, scan, unread, position):
                position = end
                continue
            if aside := _find_aside(text, word.start, scan):
                unread.append(aside)
                position = aside.end
                continue
            follows_unread = bool(unread) and _is_adjoining(text, unread[-1], word, position)
            phrases = self._list_possible_names(text, words, index)
            if end := self._fact_reader.read(text, word.start, phrases, scan, follows_unread):
                position = end
                continue
            position = word.end
            if _is_list_number(words, index, scan):
                continue
            if follows_unread:
                unread[-1].end = word.end
            elif word.squashed not in _FILLERS:
                unread.append(_UnreadSpan(word.start, word.end, scan.open_list))
        return unread

    def _list_possible_names(self, text: str, words: list[Word], index: int) -> list[Phrase]:
        """Return the phrases that begin at that word, or none if no name or label begins so."""
        prefix = words[index].squashed[:_PREFIX_LENGTH]
        if prefix in self._known_prefixes or len(prefix) < _PREFIX_LENGTH or prefix[0].isdigit():
            return list_phrases(text, words[index : index + _MOST_WORDS_IN_A_NAME])
        return []


def _read_secret_tag(
    text: str, start: int, scan: Scan, unread: list[_UnreadSpan], position: int
) -> int | None:
    """Read the "(secret)" after a maneuver, known or not, and return where it ends."""
    tag = _TAG.match(text, start)
    if not tag or not is_secret_label(tag[0]):
        return None
    if unread and unread[-1].end >= position:
        scan.secrets.append(text[unread[-1].start : unread[-1].end])
    elif scan.lists["maneuvers"]:
        scan.secrets.append(scan.lists["maneuvers"][-1])
    else:
        return None
    return tag.end()


def _is_adjoining(text: str, span: _UnreadSpan, word: Word, position: int) -> bool:
    """Return whether the word follows the span with no other word or punctuation between."""
    return span.end >= position and not _PUNCTUATION.search(text, span.end, word.start)


def _is_list_number(words: list[Word], index: int, scan: Scan) -> bool:
    """Return whether the word only numbers an item, as in "2 Feint" or "Level 2"."""
    word = words[index].squashed
    if not word.isdigit() or len(word) > _MOST_DIGITS_IN_A_COUNT:
        return False
    return bool(scan.open_list) or index == 0 or words[index - 1].squashed in _FILLERS


def _find_aside(text: str, start: int, scan: Scan) -> _UnreadSpan | None:
    """Return any words at `start` that deny or qualify a fact, and so must not be read as one."""
    before = text[max(0, start - 2) : start]
    is_struck_out = before == "~~"
    is_qualifier = before.endswith("(") and scan.scalars and _QUALIFIER.match(text, start)
    if not (is_struck_out or is_qualifier or _DENIAL.match(text, start)):
        return None
    aside = _END_OF_ASIDE.split(text[start:], maxsplit=1)[0]
    # In "Feint, no Leap, Fall" it is one item, but "no Leap, Fall or Hurl" denies them all.
    if before == ", " and _NO_OR_NOT.match(aside) and not _OR_OR_NOR.search(aside):
        aside = aside.partition(",")[0]
    return _UnreadSpan(start, start + len(aside))


def _trim_fillers(phrase: str) -> str:
    words = phrase.split(" ")
    while len(words) > 1 and words[-1].lower() in _FILLERS:
        words.pop()
    return " ".join(words)
