"""What one line or cell was found to hold: its facts, its footnote marks, and its flags."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from designer.exchange.notes.tokens import Kind, Token
from designer.exchange.notes.vocabulary import (
    JOINING_WORDS,
    count_prose_words,
    is_like_name,
)

# A line is one of facts, and not of prose, if this much of it is understood or it has this many.
_LEAST_SHARE_READ = 0.6
_LEAST_SCALARS_IN_PROSE = 3
_LEAST_WORDS_OF_PROSE = 4
_SIGN = r"[*†‡§]{1,3}|[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2}|\[\^?(?:\d{1,2}|[a-z])\]|\([a-e]\)|\^\d{1,2}|\(\*{1,3}\)"
# The star of "Movement 1,2*,3". A question mark after a fact is as good as a footnote.
# The look ahead at its start makes the search several times quicker.
_MARK = re.compile(
    rf"(?=[*†‡§⁰¹²³⁴-⁹\[(^?])(?:(?<=[\w)])(?:{_SIGN}|\?)(?![^\W_])|(?<=\d )[*†‡](?=,))"
)
# The start of "* Taught only on sand."
_FOOTNOTE = re.compile(rf"\s*+(?P<mark>{_SIGN})\s*+\S")
_MARK_AT_END = re.compile(rf"(?<=[\w)])(?:{_SIGN})$")
# What may stand between the words of one name: " ", " of ", " of the ".
_WITHIN_A_NAME = re.compile(r"[ -]|(?: of(?: the)?) ")
_PARTLY_READ = "was read only in part, so check what was taken from it"
_SECOND_VALUE = "differs from what was given before, so it was not used"
# In "Speed. That is what they all want." the first word is prose too.
_LEAST_FACTS_AND_LABELS = 2
_STOP = re.compile(r"[.!]\s++(?=[A-Z])")
# A word that may add a fact, take one back, or make it hold only at times.
_TELLING_WORD = re.compile(
    r"\b(?:learn\w*|teach\w*|taught|know\w*|gets?|gains?|add\w*|also|only|if|unless|until"
    r"|instead|replac\w+|swap\w*|chang\w+|edit|now|actually|maybe|optional\w*|levels?|ranks?"
    r"|no|not|never|drop\w*|remov\w+|ignore|hits?|attack\w*|rounds?|bonus|twice"
    r"|lost|forgot\w*|these|those|last|latter|former|except|but|ac|damage|dmg)\b"
    r"|(?-i:[a-z] [A-Z][a-z]+ [A-Z])"
    r"|n['’]t\b|\?|\bd\d|\dd\d|(?<![a-z])[-+/]\d",
    re.IGNORECASE,
)


class Unread(NamedTuple):
    """Words that were not used, and must be kept or flagged."""

    text: str
    # "maneuvers" or "weapons", if it is a name in that list.
    among: str = ""
    # Why, if there is more to say than that they mean nothing to us.
    cause: str = ""
    # Whether it is a whole name, which makes sense apart from its line.
    is_name: bool = False
    # Whether it is prose with no sign of a fact, which is kept and needs no flag.
    is_plain: bool = False


class Rank(NamedTuple):
    """A maneuver that was given by number. Which one it is depends on the edition."""

    method: str
    number: int


def make_empty_lists() -> dict[str, list[str | Rank]]:
    return {"weapons": [], "maneuvers": []}


@dataclass(slots=True)
class Scan:
    """Numbers are as written. A weapon is an id, and a maneuver an id or a `Rank`.

    Thousands are made, so what is nearly always empty is a tuple, which costs nothing to make.
    """

    text: str = ""
    scalars: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str | Rank]] = field(default_factory=make_empty_lists)
    master: str = ""
    unread: list[Unread] = field(default_factory=list)
    # What had to be assumed.
    remarks: tuple[str, ...] = ()
    # Whether it says more than its facts, so that it must be kept whole in the notes.
    says_more: bool = False
    # The list whose label was seen last.
    open_list: str = ""
    label_count: int = 0
    # The share of its letters, from 0 to 1, that were understood.
    share_read: float = 1
    prose_word_count: int = 0
    # The maneuvers, or unknown names, that "(secret)" follows.
    secrets: tuple[str | Rank, ...] = ()
    # The maneuvers of "no Leap".
    denied: tuple[str | Rank, ...] = ()
    # The weapons and maneuvers that it only speaks of: "Rivals use Iron Fist".
    mentioned: tuple[str | Rank, ...] = ()
    # Whether a number comes after a weapon or a maneuver, and so may be that one's.
    has_late_number: bool = False
    # The fields that it gives twice, with different values.
    conflicts: frozenset[str] = frozenset()
    # The number of "Special Maneuvers: 5".
    maneuver_count: int | None = None
    # The signs of footnotes: "*", "†".
    marks: tuple[str, ...] = ()
    # Whether a rank is paired with the name that the second edition gives it.
    is_second_edition: bool = False
    # Whether an unknown name took the place of a rank: "Kick 1 (Shin Scrape)".
    has_own_names: bool = False
    # Whether it is a maneuver and what that does: "Iron Fist: does 1d10".
    is_description: bool = False
    # Whether it starts as "AC 7" or "Weapons:" does.
    starts_with_label: bool = False
    # Whether its first word was not understood.
    starts_unread: bool = False
    # The words that were left over, but for asides and denials.
    loose_text: str = ""

    @property
    def fact_count(self) -> int:
        return len(self.scalars) + len(self.lists["weapons"]) + len(self.lists["maneuvers"])

    @property
    def is_prose(self) -> bool:
        return self.prose_word_count >= _LEAST_WORDS_OF_PROSE

    @property
    def is_list_of_names(self) -> bool:
        """Whether it is known maneuvers, perhaps among unknown ones."""
        has_only_names = all(unread.is_name for unread in self.unread)
        return bool(self.lists["maneuvers"]) and has_only_names

    @property
    def is_mostly_facts(self) -> bool:
        if not self.fact_count or self.is_description:
            return False
        # "A hard style uses hard maneuvers" and "At level 9: 3 attacks" only talk of a fact.
        is_talk = self.starts_unread or (self.unread and "form" in self.scalars)
        is_sentence = self.text.endswith(".") and "," not in self.text
        if is_talk and len(self.scalars) == 1 and (self.fact_count == 1 or is_sentence):
            return False
        # So does "Speed is everything."
        if is_sentence and self.fact_count == 1 and self.loose_text.islower():
            return bool(self.label_count)
        if self.share_read >= _LEAST_SHARE_READ or self.is_list_of_names:
            return True
        has_lineage = "form" in self.scalars and "method" in self.scalars
        return has_lineage or len(self.scalars) >= _LEAST_SCALARS_IN_PROSE


# Ruling: these ranks are known to be other maneuvers in the second edition.
RENUMBERED = {
    Rank("movement", 4): "leap",
    Rank("movement", 5): "speed",
    Rank("mental", 5): "blind-fighting",
}


def hide_marks(text: str) -> tuple[str, tuple[str, ...]]:
    """Return the text with spaces in place of its marks, and the marks."""
    marks = _MARK.findall(text)
    if not marks:
        return text, ()
    return _MARK.sub(_write_spaces, text), tuple(marks)


def _write_spaces(mark: re.Match[str]) -> str:
    # A question mark still ends its sentence.
    return mark[0] if mark[0] == "?" else " " * len(mark[0])


def split_off_mark(name: str) -> tuple[str, str]:
    """Return the "Tern" and the "*" of "Tern*"."""
    mark = _MARK_AT_END.search(name)
    return (name[: mark.start()], mark[0]) if mark else (name, "")


def find_mark_of_footnote(line: str) -> str:
    """Return the mark that the line starts with, if it has one."""
    footnote = _FOOTNOTE.match(line)
    return footnote["mark"] if footnote else ""


def join_unknown_names(text: str, tokens: list[Token]) -> list[Token]:
    """Join "Leap" to the "of Faith" after it."""
    joined: list[Token] = []
    for token in tokens:
        if joined and token.kind is Kind.UNKNOWN and _is_rest_of_name(text, joined[-1], token):
            start = joined.pop()
            token = Token(Kind.UNKNOWN, start.start, token.end, among=start.among)
        joined.append(token)
    return joined


def _is_rest_of_name(text: str, known: Token, unknown: Token) -> bool:
    # After "Hard" or "Body" the next word is of a name, too: "Body Slam".
    is_bare_word = known.kind is Kind.SCALAR and not known.is_labelled and known.key != "form"
    if known.kind is not Kind.NAME and not (is_bare_word and known.value.isalpha()):
        return False
    word = text[unknown.start : unknown.end]
    if not word.isalpha() or not is_like_name(word) or word.lower() in JOINING_WORDS:
        return False
    is_same_case = text[known.start].isupper() == word[0].isupper()
    return is_same_case and bool(_WITHIN_A_NAME.fullmatch(text, known.end, unknown.start))


def add_leftovers(
    scan: Scan, text: str, tokens: list[Token], leftovers: list[Token], causes: dict[int, str]
) -> None:
    """Flag each of the leftovers. `causes` has what is known of them, by where they start."""
    first_words = [token for token in tokens[:3] if token.kind is not Kind.NUMBER]
    scan.starts_unread = leftovers[0] is tokens[0]
    if len(first_words) > 1 and first_words[0].is_maneuver and first_words[1].kind is Kind.ASIDE:
        scan.is_description = not text.endswith("(", 0, first_words[1].start)
    left_length = sum(token.end - token.start for token in leftovers)
    scan.share_read = 1 - left_length / len(text)
    loose = [token for token in leftovers if token.kind not in (Kind.ASIDE, Kind.DENIAL)]
    scan.loose_text = " ; ".join(text[token.start : token.end] for token in loose)
    scan.prose_word_count = count_prose_words(scan.loose_text)

    names = _find_names(scan, text, tokens, leftovers)
    # Names in a line of maneuvers are of that list, though they come before the first known one.
    usual_list = "maneuvers" if scan.lists["maneuvers"] and not scan.scalars else ""
    unread: dict[int, Unread] = {}
    scraps = []
    for token in leftovers:
        words = scan.text[token.start : token.end]
        cause = causes.get(token.start, "")
        if token.kind is Kind.SCALAR:
            cause = cause or _SECOND_VALUE
        if token.start in names or (cause and token.kind is Kind.UNKNOWN):
            unread[token.start] = Unread(words, token.among or usual_list, cause, is_name=True)
        elif cause and not scan.is_prose:
            unread[token.start] = Unread(words, cause=cause)
            scan.says_more = True
        else:
            scraps.append(token)
            scan.says_more = True
    if len(scraps) > 1:
        unread[scraps[0].start] = Unread(scan.text, cause=_PARTLY_READ)
    elif scraps:
        unread[scraps[0].start] = Unread(scan.text[scraps[0].start : scraps[0].end])
    scan.unread += [unread[start] for start in sorted(unread)]


def _find_names(scan: Scan, text: str, tokens: list[Token], leftovers: list[Token]) -> set[int]:
    """Return where each leftover starts that is a whole item, and not part of a clause."""
    unknown_starts = {token.start for token in leftovers if token.kind is Kind.UNKNOWN}
    starts = set()
    for index, token in enumerate(tokens):
        words = text[token.start : token.end]
        if token.start not in unknown_starts or not is_like_name(words):
            continue
        is_sure_name = token.among and " " in words and words.istitle()
        if scan.is_prose and not is_sure_name:
            continue
        before = tokens[index - 1] if index else None
        after = tokens[index + 1] if index + 1 < len(tokens) else None
        is_run_into = before and _is_run_together(text, before, token)
        runs_on = after and _is_run_together(text, token, after)
        if not is_run_into and not runs_on and not text.startswith(":", token.end):
            starts.add(token.start)
    return starts


def _is_run_together(text: str, first: Token, second: Token) -> bool:
    if first.kind in (Kind.NUMBER, Kind.LIST_LABEL):
        return False
    return text[first.end : second.start] == " "


def is_plain_prose(scan: Scan, tokens: list[Token], leftovers: list[Token]) -> bool:
    """Return whether all that is left over is a story after the facts, which needs no flag."""
    if not 0 < len(leftovers) < len(tokens) or tokens[-len(leftovers) :] != leftovers:
        return False
    story = scan.text[leftovers[0].start :]
    if not scan.is_description:
        stop = _STOP.search(scan.text, tokens[-len(leftovers) - 1].end, leftovers[0].start + 1)
        is_all_words = all(token.kind in (Kind.UNKNOWN, Kind.NUMBER) for token in leftovers)
        has_facts = scan.fact_count + scan.label_count >= _LEAST_FACTS_AND_LABELS
        if not (stop and is_all_words and has_facts and story.endswith((".", "!"))):
            return False
    # A word with a capital, or a few between commas, may be the name of a maneuver.
    longest_clause = max(len(clause.split()) for clause in story.split(","))
    return longest_clause >= _LEAST_WORDS_OF_PROSE and not _TELLING_WORD.search(story)
