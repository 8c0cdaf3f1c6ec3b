"""What a run of words may be taken for, and reading those that teach, deny or only comment."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import attrgetter

from designer.exchange.notes import values
from designer.exchange.notes.vocabulary import (
    BLOCK,
    FIELDS,
    FILLERS,
    PROSE_WORDS,
    Lexicon,
    Word,
    count_prose_words,
)

_DENYING_WORDS = (
    r"no|not|without|except|never|excluding|excl|minus|lacks|lacking|cannot|formerly"
    r"|(?:does|do|can|wo|is|are)n?['’]t|instead of|rather than|other than"
)
_WITHDRAWN = r"not taught|no longer taught|removed|dropped|banned|forbidden|lost|cut"
# The first word of each denial, squashed.
DENIAL_STARTS = frozenset(
    re.findall(
        r"[a-z]{2,}", f"{_DENYING_WORDS} {_WITHDRAWN} doesnt dont cant wont isnt arent but save"
    )
)
# The start of "no Leap", "except Hurl" or "Banned: Leap", but not of "no of attacks".
_DENIAL = re.compile(
    rf"(?:{_DENYING_WORDS})[.:]?\s++(?<!no\. )(?!of\b|only\b)|(?:{_WITHDRAWN})(?: \w++)?:\s*+",
    re.IGNORECASE,
)
_BUT = re.compile(r"(?:but|save(?! vs))\s++(?:not\s++)?", re.IGNORECASE)
# What comes before it in "any weapon but spear".
_ANY = re.compile(r"\b(?:any(?:thing)?|all|everything)(?: \w++)? $", re.IGNORECASE)
_MOST_LETTERS_OF_ANY = 30
# A heading whose list is of what the style lacks: "Not taught:", "Banned".
DENYING_HEADING = re.compile(rf"\b(?:{_DENYING_WORDS}|{_WITHDRAWN})\b", re.IGNORECASE)
_START_OF_ASIDE = re.compile(r"\s*+[(\[:–—-]")
# The rest of "Leap (not taught)" or "Leap - dropped".
_WITHDRAWAL = re.compile(rf"\s*+[(\[:–—-]-?\s*+(?P<aside>{_WITHDRAWN}|no)\s*+(?=[)\],;.]|$)", re.I)
# What ends a denial: the last sign of "no Leap;" or "(no Leap)".
_END_OF_DENIAL = re.compile(r"[;.)\t]|$")
_NO_OR_NOT = re.compile(r"not?\s", re.IGNORECASE)
# The "or" of "no Leap, Fall or Hurl".
_OR_OR_NOR = re.compile(r"\bn?or\b", re.IGNORECASE)
# The rest of "Iron Fist (does 1d10)".
_BRACKETS = re.compile(r"\s*+\((?P<aside>[^()]{1,300})\)")
# The rest of "Iron Fist: does 1d10" or "Iron Fist - does 1d10".
_AFTER_COLON_OR_DASH = re.compile(r"(?:\s*+:|\s++(?:--?|[–—])|[–—])\s*+(?P<aside>.++)")
# Numbers that would be taken for the style's own: "1d10", "+2", "AC", "damage".
_FIGURES = re.compile(r"\dd\d|\bd\d|(?<!\w)[-+]\d|\b(?:ac|attacks?|damage|dmg)\b", re.IGNORECASE)
# What is in the brackets of "AC 7 (5 with Ironskin)".
_QUALIFIER = re.compile(r"\b(?:with|when|if|in|vs|against|while|was|at level)\b", re.IGNORECASE)
# What parts the ranks of "Kick 1 (Circle Kick), 2 (Flying Kick)".
_BETWEEN_NAMED_RANKS = re.compile(r"\s*+\([^()]*+\)\s*+(?:,|&|,? ?and)?\s*+")
# What parts the methods of "all Kick and Strike maneuvers".
_BETWEEN_METHODS = re.compile(r"\s*+(?:, ?and|,|&|/|and)\s*+", re.IGNORECASE)


class Kind(Enum):
    # `key` is "weapons" or "maneuvers", and `value` the id.
    NAME = auto()
    # "Lock 1-3". `key` is the method's id.
    RANKS = auto()
    # A method with no ranks, as in "Kick: Circle Kick". `key` is its id.
    METHOD = auto()
    # "AC 7". `key` is the field.
    SCALAR = auto()
    # "Weapons:", where `key` is the list. "No weapons" opens none.
    LIST_LABEL = auto()
    # "Taught by Old Po".
    MASTER = auto()
    # "(secret)".
    SECRET = auto()
    # What adds nothing to a maneuver: "(HM)", or the "They learn" before it.
    TAG = auto()
    # A small number on its own, perhaps after "Level". `key` is that word.
    NUMBER = auto()
    # "no Leap". `value` is what it denies.
    DENIAL = auto()
    # What is said about a fact, and is not one itself: "(5 with Ironskin)".
    ASIDE = auto()
    UNKNOWN = auto()


@dataclass(slots=True)
class Token:
    kind: Kind
    start: int
    end: int
    key: str = ""
    value: str = ""
    ranks: tuple[int, ...] = ()
    # The list that was open at it.
    among: str = ""
    is_labelled: bool = False
    # Whether it was read from an abbreviation.
    is_guess: bool = False

    @property
    def is_maneuver(self) -> bool:
        return self.kind is Kind.NAME and self.key == "maneuvers"


@dataclass(slots=True)
class WordCursor:
    vocabulary: Lexicon
    text: str
    words: Sequence[Word]
    # The list whose label or item was seen last.
    open_list: str
    # Of the present word.
    index: int = 0
    tokens: list[Token] = field(default_factory=list)
    last_ranks: Token | None = None
    # Where the last method of "all Kick and Strike" ends.
    end_of_all: int | None = None
    # Whether the present word follows unknown ones, with no punctuation between.
    follows_unknown: bool = False

    def list_phrases_at(self, start: int) -> list[Word]:
        """Return the runs of words, from that place on, that begin a known name."""
        index = bisect_left(self.words, start, key=attrgetter("start"))
        return self.vocabulary.list_phrases(self.text, self.words, index)


def find_denial(text: str, start: int, *, is_after_ranks: bool) -> Token | None:
    before = text[max(0, start - 2) : start]
    denial = _DENIAL.match(text, start)
    is_after_any = _ANY.search(text, max(0, start - _MOST_LETTERS_OF_ANY), start)
    if not denial and (is_after_ranks or is_after_any):
        denial = _BUT.match(text, start)
    if not denial:
        return None
    denied_start = denial.end()
    stop = _END_OF_DENIAL.search(text, denied_start)
    words = text[start : stop.start() if stop else None]
    # In "Feint, no Leap, Fall" it is one item, but "no Leap, Fall or Hurl" denies them all.
    if before == ", " and _NO_OR_NOT.match(words) and not _OR_OR_NOR.search(words):
        words = words.partition(",")[0]
    end = start + len(words.rstrip())
    return Token(Kind.DENIAL, start, end, value=text[denied_start:end])


def find_struck_out(text: str, start: int) -> Token | None:
    """Return the denial of all up to the closing "~~", if the word is after an opening one."""
    if text.count("~~", 0, start) % 2 == 0:
        return None
    words = text[start:].partition("~~")[0]
    return Token(Kind.DENIAL, start, start + len(words), value=words)


def find_aside(text: str, fact: Token, *, starts_line: bool) -> Token | None:
    """Return what is said about the fact right after it, if anything is."""
    if not _START_OF_ASIDE.match(text, fact.end):
        return None
    is_taught = fact.kind in (Kind.NAME, Kind.RANKS)
    if is_taught and (withdrawal := _WITHDRAWAL.match(text, fact.end)):
        return Token(Kind.DENIAL, *withdrawal.span("aside"), value=text[fact.start : fact.end])
    match = _BRACKETS.match(text, fact.end)
    if not match and starts_line and fact.is_maneuver:
        match = _AFTER_COLON_OR_DASH.match(text, fact.end)
    if not match or _DENIAL.match(match["aside"]):
        return None
    words = match["aside"]
    if is_taught:
        is_aside = bool(count_prose_words(words) or _FIGURES.search(words))
    else:
        is_aside = bool(_QUALIFIER.search(words))
    return Token(Kind.ASIDE, *match.span("aside")) if is_aside else None


def read_name(line: WordCursor, word: Word, phrases: list[Word]) -> Token | None:
    """Read a weapon or a maneuver by its name: "tonfas", "Iron Fist"."""
    style_weapons = line.vocabulary.style_weapons
    for phrase in phrases:
        for key, entry_id in line.vocabulary.taught_names.get(phrase.squashed, {}).items():
            # Outside a list of weapons, "Kung Fu" and "Hammer Fist" name none.
            is_likely = key in ("maneuvers", line.open_list) or entry_id in style_weapons
            if is_likely and not _is_end_of_unknown_name(line, word, phrase):
                return Token(Kind.NAME, word.start, phrase.end, key, entry_id)
    return None


def _is_end_of_unknown_name(line: WordCursor, word: Word, phrase: Word) -> bool:
    """Return whether the name is only part of one: "Death Leap" is no Leap."""
    if not line.follows_unknown:
        return False
    before = line.words[line.index - 1]
    if before.squashed in FILLERS or before.squashed[-1:].isdigit():
        return False
    is_one_word = phrase.end == word.end
    if before.squashed in PROSE_WORDS:
        # "They fall" is no Fall.
        return is_one_word and line.text[word.start].islower() and not line.open_list
    if line.text[before.start].isupper():
        return line.text[word.start].isupper() or bool(line.open_list)
    return line.text[word.start].islower() and (is_one_word or bool(line.open_list))


def read_abbreviation(line: WordCursor, word: Word) -> Token | None:
    found = line.vocabulary.find_abbreviated(line.text, line.words, line.index)
    if not found:
        return None
    return Token(Kind.NAME, word.start, found.end, "maneuvers", found.squashed, is_guess=True)


def read_method_and_ranks(line: WordCursor, word: Word, phrases: list[Word]) -> Token | None:
    """Read maneuvers by their method and ranks: "Lock 1, 2, 3", "Lock 1-3"."""
    # "Tiger Kick 1" is a name and its rank.
    if line.follows_unknown and line.open_list:
        before = line.words[line.index - 1]
        if line.text[before.start].isupper() and before.squashed not in PROSE_WORDS:
            return None
    for phrase in phrases:
        method = line.vocabulary.methods.get(phrase.squashed)
        # "Stat block 2" has no rank.
        if not method or (method == BLOCK and line.follows_unknown and not line.open_list):
            continue
        # Outside a list, "Str 3" is Strength.
        if phrase.squashed == "str" and line.open_list != "maneuvers":
            continue
        all_ranks = line.vocabulary.list_all_ranks(method)
        ranks = values.read_ranks_after_method(line.text, phrase.end, all_ranks)
        if ranks and ranks.numbers and not _is_label_of_weapons(line, phrase, ranks.end):
            return Token(Kind.RANKS, word.start, ranks.end, method, ranks=ranks.numbers)
    end = line.end_of_all
    if end and _BETWEEN_METHODS.fullmatch(line.text, end, word.start):
        return _read_whole_method(line, word, phrases)
    return None


def _is_label_of_weapons(line: WordCursor, label: Word, end_of_ranks: int) -> bool:
    """Return True for "Weapon: 3 Piece Rod" and "Weapon: 1 (sai)", which give no ranks."""
    if FIELDS.get(label.squashed) != "weapons":
        return False
    phrases = line.list_phrases_at(label.end)
    if line.text.startswith((" ", "("), end_of_ranks):
        phrases += line.list_phrases_at(end_of_ranks)
    return any(each.squashed in line.vocabulary.spellings["weapons"] for each in phrases)


def read_more_ranks(line: WordCursor, word: Word) -> Token | None:
    """Read the 2 of "Kick 1 (Circle Kick), 2 (Flying Kick)"."""
    last = line.last_ranks
    if not last or not _BETWEEN_NAMED_RANKS.fullmatch(line.text, last.end, word.start):
        return None
    ranks = values.read_ranks(line.text, word.start)
    if not ranks:
        return None
    return Token(Kind.RANKS, word.start, ranks.end, last.key, ranks=ranks.numbers)


def read_all_of_method(line: WordCursor, word: Word) -> Token | None:
    """Read "all Strike maneuvers" or "first two Throws"."""
    lead_in = values.ALL_BEFORE_METHOD.match(line.text, word.start)
    if not lead_in:
        return None
    token = _read_whole_method(line, word, line.list_phrases_at(lead_in.end()))
    if token and lead_in["rank"]:
        token.ranks = tuple(range(1, values.read_rank(lead_in) + 1))
        # In "first two Kicks and Locks" it is not sure how many Locks are meant.
        line.end_of_all = None
    return token


def read_lead_in(line: WordCursor, word: Word) -> Token | None:
    """Read the "Students learn" of a sentence that goes on with maneuvers."""
    lead_in = values.LEARNING.match(line.text, word.start)
    if not lead_in or line.follows_unknown or not is_taught_at(line, "maneuvers", lead_in.end()):
        return None
    return Token(Kind.TAG, *lead_in.span())


def is_taught_at(line: WordCursor, key: str, start: int) -> bool:
    """Return whether a known item of that list starts there, by its name or its rank."""
    for phrase in line.list_phrases_at(start):
        if key in line.vocabulary.taught_names.get(phrase.squashed, ()):
            return True
        is_method = key == "maneuvers" and phrase.squashed in line.vocabulary.methods
        if is_method and values.read_ranks_after_method(line.text, phrase.end, ()):
            return True
    return key == "maneuvers" and bool(values.ALL_BEFORE_METHOD.match(line.text, start))


def _read_whole_method(line: WordCursor, word: Word, phrases: list[Word]) -> Token | None:
    for phrase in phrases:
        method = line.vocabulary.methods.get(phrase.squashed, "")
        ranks = line.vocabulary.list_all_ranks(method)
        noun = values.NOUN_AFTER_METHOD.match(line.text, phrase.end)
        # "All weapons" are not the Weapon method's maneuvers.
        if ranks and (noun or phrase.squashed not in FIELDS):
            line.end_of_all = None if noun else phrase.end
            end = noun.end() if noun else phrase.end
            return Token(Kind.RANKS, word.start, end, method, ranks=ranks)
    return None


def read_method_heading(line: WordCursor, word: Word, phrases: list[Word]) -> Token | None:
    """Read the method of "Movement: Feint" or "Feint (Movement)". It isn't the style's."""
    if line.follows_unknown:
        return None
    for phrase in phrases:
        method = line.vocabulary.find_lineage("method", phrase.squashed)
        if not method:
            continue
        heading = values.REST_OF_METHOD_HEADING.match(line.text, phrase.end)
        is_after_form = bool(line.tokens) and line.tokens[-1].key == "form"
        if heading and not is_after_form:
            line.open_list = "maneuvers"
            return Token(Kind.METHOD, word.start, heading.end(), method)
        if line.open_list and line.text.startswith(")", phrase.end) and not is_after_form:
            return Token(Kind.METHOD, word.start, phrase.end, method)
    return None
