"""A style's name, without the numbering, the prefix and the byline around it."""

import re
from functools import lru_cache
from typing import NamedTuple

from designer.exchange.fact_patterns import PERSON
from designer.exchange.footnotes import split_off_mark
from designer.rules.words import shorten

LONGEST_TITLE = 199
_MOST_PREFIXES = 4
_TITLES_REMEMBERED = 64

_NUMBER = r"(?:\d{1,3}(?:\.\d{1,2})?|[IVX]{1,5}|[A-Za-z])"
_DASH = r"(?:\s++(?:--?|[–—])\s++|[–—]|--)"
# "4) ", "IV. ", "(4) ", "#4 ", "No. 4: ", "4 - " or "2.1 ". The 7 of "7 Stars" is none.
_NUMBERING = re.compile(
    rf"\(?{_NUMBER}\)\s*+|(?:\d{{1,3}}|[IVX]{{1,5}})\.\s*+(?!\d)|\d{{1,3}}(?::\s++|\t++|{_DASH})"
    rf"|(?:#|[Nn]o\.? ?)\d{{1,3}}(?:{_DASH}|[.:)]?\s++)"
    rf"|\d{{1,2}}\.\d{{1,2}}\.?\s++|\[\d{{1,3}}\]\s++"
)
_PREFIX_WORD = (
    r"(?:re|fwd?|subject|title|topic|thread|new|my|our|a|another|the|home-?brew(?:ed)?|custom|oa|oc"
    r"|ad&d|1e|martial|arts?|fighting|unarmed|style|school|name|ma)"
)
# "Martial arts: ", "New style - ", "Style #2: " or "[Homebrew] ".
_PREFIX = re.compile(
    rf"(?:{_PREFIX_WORD} ){{0,4}}{_PREFIX_WORD}(?: (?:#|no\.? ?)?(?:{_NUMBER}|one|two|three))?"
    rf"(?::\s*+|{_DASH})|\[(?:{_PREFIX_WORD}[ /]?){{1,4}}\]\s*+",
    re.IGNORECASE,
)
_BY = r"(?:(?:posted|created|written|designed|submitted|contributed|invented|made) )?by\b"
_SOURCE = (
    rf"(?:{_BY}|from |after |source:|author:|©|\(c\)|dragon (?:magazine )?#?\d|pp?\. ?\d|page \d)"
)
# "v2", "revised 3/98" or "1994".
_VERSION = r"v(?:er(?:sion)?)?\.? ?\d|rev(?:ised|\.)|updated\b|draft\)|(?:19|20)\d\d\b"
# The end of "Ox (by Ben)", "Ox, by Ben", "Ox (v2)", "Ox, a style for monks" or "Ox - Dragon 127".
_BYLINE = re.compile(
    rf"\s*+[(\[](?={_SOURCE}|{_VERSION})|(?:,\s*+|{_DASH}|\t++)(?={_SOURCE})"
    rf"|(?:,\s*+|{_DASH})(?=(?-i:an? [a-z]))|\s++(?=\[[^][]++\]$)"
    r"| (?=\w+ed by |written by )",
    re.IGNORECASE,
)
# The end of "Ox by Ben", which may as well be part of a name, as in "Death by Inches".
_BARE_BYLINE = re.compile(r" (?=[Bb]y (?!an? |the )\S)")
# What a forum or a magazine prints near a title: "by Ben", "Posts: 12", "Page 3", "Ben 9:14 PM".
_NO_TITLE = re.compile(
    rf"\(?(?:{_SOURCE}|posted\b|https?://|www\.|(?:posts|joined|location|date|sent|from|to):"
    r"|taught by\b|(?:reply|quote)$|.{0,40} wrote:$|.{0,60}\b\d\d?:\d\d(?: ?[ap]m)?\]?$)",
    re.IGNORECASE,
)
# The heading of many styles: "Coast Schools", "Table 3".
_COLLECTION = re.compile(r"\b(?:styles|schools|arts|notes|list|table|chapter|appendix)\b", re.I)
# "I call it Shadow Hand", "a style known as the Ox".
_CALLED = re.compile(
    r"(?i:\bcall(?:s|ed)? (?:it|this(?: one| style)?)|(?:is|it['’]s|style|art|school),? "
    rf"(?:called|named|known as)) [\"“'\u2018]?(?P<name>{PERSON})"
)
_BOLD = re.compile(r"^\*\*(?P<name>[^*]++)\*\*$")
# "-= Ox =-", or a name with a small picture on each side.
_ORNAMENTED = re.compile(r"[^\w\s\"“'(\[]++ ?(?P<name>\w.*[\w)]) [^\w\s\"”')\]]++")
_IN_QUOTES = re.compile(r"[\"“\u2018'«](?P<name>[^\"“”]++)(?:[\"”»]|(?<=[’']))")


class Title(NamedTuple):
    name: str
    # What is to be kept in the notes.
    byline: str = ""
    remark: str = ""
    # The sign of its footnote.
    mark: str = ""


# Each line that may be a title is weighed several times.
@lru_cache(maxsize=_TITLES_REMEMBERED)
def read_title(text: str, *, may_have_bare_byline: bool = True) -> Title:
    if len(text) > LONGEST_TITLE:
        return Title(text)
    name = _BOLD.sub(r"\g<name>", text)
    if ornamented := _ORNAMENTED.fullmatch(name):
        name = ornamented["name"]
    name = drop_prefixes(name)
    byline = ""
    remark = ""
    start = _BYLINE.search(name, 1)
    if not start and may_have_bare_byline and (start := _BARE_BYLINE.search(name)):
        remark = f'"{name[start.end() :]}" is taken as a byline, and not as part of the name.'
    if start:
        byline = name[start.start() :].lstrip(" \t,-–—")
        name = name[: start.start()]
    if ":" in name and not remark:
        remark = f'All of "{shorten(name)}" is taken as the name.'
    name, mark = split_off_mark(name)
    if quoted := _IN_QUOTES.fullmatch(name):
        name = quoted["name"].rstrip("’'")
    return Title(name, byline, remark, mark)


@lru_cache(maxsize=_TITLES_REMEMBERED)
def drop_prefixes(text: str) -> str:
    for _ in range(_MOST_PREFIXES):
        prefix = _NUMBERING.match(text) or _PREFIX.match(text)
        if not prefix or prefix.end() == len(text):
            break
        text = text[prefix.end() :]
    return text


def is_byline(text: str) -> bool:
    return bool(_NO_TITLE.match(text))


def names_a_collection(text: str) -> bool:
    return bool(_COLLECTION.search(drop_prefixes(text)))


def find_name_in_prose(text: str) -> str:
    called = _CALLED.search(text)
    return called["name"].removeprefix("the ") if called else ""
