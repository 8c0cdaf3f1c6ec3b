"""Words that deny a fact or talk about one, and so must not be read as facts themselves."""

import re

from designer.exchange.phrases import count_prose_words
from designer.exchange.tokens import Kind, Token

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
    rf"(?:{_DENYING_WORDS})[.:]?\s++(?<!no\. )(?!of\b|only\b)|(?:{_WITHDRAWN}):\s*+", re.IGNORECASE
)
_BUT = re.compile(r"(?:but|save(?! vs))\s++(?:not\s++)?", re.IGNORECASE)
# What comes before it in "any weapon but spear".
_ANY = re.compile(r"\b(?:any(?:thing)?|all|everything)(?: \w++)? $", re.IGNORECASE)
_MOST_LETTERS_OF_ANY = 30
# The start of a clause whose maneuvers may be another style's: "Prerequisite: Iron Fist".
_OF_OTHERS = re.compile(
    r"(?:prereq\w*+|requires|requirements?|weak (?:against|to|vs)|countered by)\b[^;.)\t]*+", re.I
)
OF_OTHERS_STARTS = (
    *("prereq", "prereqs", "prerequisite", "prerequisites", "requires", "requirement"),
    *("requirements", "weak", "countered"),
)
# A heading whose list is of what the style lacks: "Not taught:", "Banned".
_DENYING_HEADING = re.compile(rf"\b(?:{_DENYING_WORDS}|{_WITHDRAWN})\b", re.IGNORECASE)
_START_OF_ASIDE = re.compile(r"\s*+[(\[:–—-]")
# The rest of "Leap (not taught)" or "Leap - dropped".
_WITHDRAWAL = re.compile(rf"\s*+[(\[:–—-]-?\s*+(?P<aside>{_WITHDRAWN})\s*+(?=[)\],;.]|$)", re.I)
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


def find_talk_of_others(text: str, start: int) -> Token | None:
    clause = _OF_OTHERS.match(text, start)
    return Token(Kind.ASIDE, *clause.span()) if clause else None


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


def is_denying_heading(text: str) -> bool:
    return bool(_DENYING_HEADING.search(text))
