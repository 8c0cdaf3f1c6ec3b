"""The lines of a stat block, those that run on, and which of them is the style's name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from designer.exchange.markup import split_at_quotes, strip_markup, unescape_markdown
from designer.exchange.notes.scan import Scan, split_off_mark
from designer.exchange.notes.values import PERSON
from designer.exchange.notes.vocabulary import TEXTS, Lexicon, field_of, has_words, is_like_name
from designer.rules.book.spelling import squash_text
from designer.rules.names import shorten
from designer.rules.styles.secret_labels import (
    find_label,
    split_at_closing_tags,
    split_at_open_label,
)

MOST_TITLE_WORDS = 14
_MOST_LABELS_IN_A_LINE = 40

# "Master: Old Wu", "AC = 7", or a label alone: "Notes".
LABEL_AND_VALUE = re.compile(r"(?P<label>[^:=\t|]{1,40})(?:[:=\t|]\s*(?P<value>.*))?", re.DOTALL)
# The start of "## Grey Heron", or a wiki's "== Grey Heron ==".
_HEADING = re.compile(r"#{1,6}\s|={2,6} ?[^=]++={2,6}\s*+$")
# The stop of "Ox, by Dave K." ends no sentence.
_SIGNED = re.compile(r" by (?:[A-Z]\w*+\.? ){1,2}[A-Z]\.$")
# Up to three words and their colon, which may be a label.
_WORDS_AND_COLON = re.compile(r"(?<!\S)(?:[#\w.]{1,20} ){0,2}[#\w.]{1,20}(?::\*\*|\*\*:|:)")
# What parts two labelled fields: "; ", a tab, or a wide space.
_BETWEEN_FIELDS = re.compile(r"(?:[;|\t] ?|[,.] |  )$")
_SHORT_TEXTS = ("name", "master", "origin")
_LONGEST_END = 80
# The end of a line whose ranks go on in the next: "Lock 1, 2,".
_UNFINISHED_RANKS = re.compile(r"\d ?(?:[,&–-]|and)$")
# The words after which a sentence must go on, or the next line would be read as taught.
_OPEN_ENDINGS = (", no", " not", " except", " but", " without", " or", " nor")
_BETWEEN_ITEMS = re.compile(r"[,;:.]| and ")
_FIRST_DIGIT = re.compile(r"\d")
LONGEST_TITLE = 199
_MOST_PREFIXES = 4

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


@dataclass(eq=False)
class TypedLine:
    # Counted from 1.
    number: int
    # Without its markup.
    text: str
    # As it was typed.
    raw: str
    is_after_blank: bool
    is_heading: bool
    # How many tags such as "[/spoiler]" follow it.
    closing_tags: int = 0
    # What it was found to hold, if that was not enough to take it.
    unused_facts: Scan | None = None

    @property
    def is_quotation(self) -> bool:
        return self.raw.startswith(">")

    @property
    def has_markup(self) -> bool:
        """Whether it has a bullet, bold or the like. A quotation's mark doesn't count."""
        return self.text != self.raw.lstrip("> ").strip()

    @property
    def is_markdown(self) -> bool:
        return self.is_heading or ("**" in self.raw and "**" in split_at_quotes(self.raw)[0])

    @cached_property
    def is_title(self) -> bool:
        """Whether it could be the name of a style."""
        if self.is_heading:
            return True
        is_short = len(self.text.split()) <= MOST_TITLE_WORDS and len(self.text) <= LONGEST_TITLE
        is_sentence = self.text.endswith((".", ",", ";")) and not _SIGNED.search(self.text)
        return is_short and not is_sentence and not is_byline(self.text)

    @property
    def is_prominent_title(self) -> bool:
        return self.is_title and (self.is_heading or self.is_after_blank)

    @property
    def label(self) -> str:
        """What stands before its colon, whether or not that names a field."""
        match = LABEL_AND_VALUE.fullmatch(self.text)
        return match["label"] if match else ""

    def split_label(self) -> tuple[str, str | None]:
        """Return the field that it starts with, and its value: None if it has no colon."""
        return ("", None) if self.is_quotation else _split_label(self.text)

    def unescape(self, text: str) -> str:
        """Return the text without Markdown's backslashes, if this line is in Markdown."""
        return unescape_markdown(text) if self.is_markdown else text


@lru_cache(maxsize=4096)
def _split_label(text: str) -> tuple[str, str | None]:
    match = LABEL_AND_VALUE.fullmatch(text)
    return (field_of(match["label"]), match["value"]) if match else ("", None)


def list_typed_lines(numbered_lines: Iterable[tuple[int, str]]) -> list[TypedLine]:
    """Return the lines that say something. A rule such as "-----" counts as a blank line."""
    lines = []
    is_after_blank = True
    for number, raw in numbered_lines:
        if not raw.startswith((">", "#")) and not has_words(raw):
            is_after_blank = True
            continue
        for part in _split_line(raw):
            if part is not None:
                text, marked_up = part
                is_heading = bool(_HEADING.match(marked_up))
                lines.append(TypedLine(number, text, marked_up, is_after_blank, is_heading))
                is_after_blank = False
            elif lines:
                lines[-1].closing_tags += 1
    return lines


# Many lines, such as "Form: Hard", come again and again.
@lru_cache(maxsize=4096)
def _split_line(raw: str) -> tuple[tuple[str, str] | None, ...]:
    """Part "AC 7. DM only: it is 5" in two, each without and with its markup.

    None stands for a tag such as "[/spoiler]".
    """
    # Quoted text is left whole, as an export has it.
    if (raw.startswith(">") and not raw.startswith(">!")) or split_at_quotes(raw)[1]:
        return ((strip_markup(raw), raw),)
    parts: list[tuple[str, str] | None] = []
    for stretch in split_at_closing_tags(raw):
        parts += [(strip_markup(part), part) for part in _split_off_secret(stretch)]
        parts.append(None)
    return tuple(parts[:-1])


def _split_off_secret(raw: str) -> list[str]:
    label = find_label(raw, is_of_facts=True)
    first = raw[: label.start].rstrip(" \t-–—") if label else raw
    secret = raw[label.start :] if label else ""
    # A bullet is part of its line.
    if secret and squash_text(strip_markup(f"{first} ")) == "":
        first = ""
        secret = raw
    parts = [*_split_fields(first), *(split_at_open_label(secret) if secret else ())]
    return [part for part in parts if has_words(part) or part.startswith(("#", ">"))]


def _split_fields(raw: str) -> list[str]:
    """Part "Name: Ox; AC: 7; Origin: Wa", so that no fact is taken for the user's own words."""
    has_labels = 1 < raw.count(":") <= _MOST_LABELS_IN_A_LINE
    if not has_labels or find_label(strip_markup(raw), is_of_facts=True):
        return [raw]
    parts = []
    start = 0
    key = ""
    value_start = 0
    for match in _WORDS_AND_COLON.finditer(raw):
        label_start, next_key = _find_label(match)
        if not next_key:
            continue
        is_parted = key in _SHORT_TEXTS or _BETWEEN_FIELDS.search(raw, value_start, label_start)
        has_value = squash_text(raw[value_start:label_start])
        if is_parted and has_value and (key in TEXTS or next_key in TEXTS):
            parts.append(raw[start:label_start].rstrip(" ;,|\t"))
            start = label_start
        elif key in TEXTS:
            continue
        key = next_key
        value_start = match.end()
    return [*parts, raw[start:]]


def _find_label(words_and_colon: re.Match[str]) -> tuple[int, str]:
    """Return where the longest label at the end of the words starts, and its field."""
    label = words_and_colon[0]
    while label:
        if key := field_of(label):
            return words_and_colon.end() - len(label), key
        label = label.partition(" ")[2]
    return 0, ""


def is_wrapped(vocabulary: Lexicon, text: str, below: TypedLine) -> bool:
    """Return whether the line below finishes the text's last ranks, name or denial."""
    end = text[-_LONGEST_END:]
    is_number = below.text[:1].isdigit()
    if is_number and _UNFINISHED_RANKS.search(end):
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
    item = earlier_items[-1]
    if is_number and field_of(item) != "maneuvers" and not _is_taught(vocabulary, item):
        return False
    return _is_taught(vocabulary, f"{last_item} {first_item}")


def _is_taught(vocabulary: Lexicon, item: str) -> bool:
    """Return True for "Locking Block" or "Vital Area 1"."""
    if squash_text(item) in vocabulary.taught_names:
        return True
    rank = _FIRST_DIGIT.search(item)
    return rank is not None and squash_text(item[: rank.start()]) in vocabulary.methods


class TitleLine(NamedTuple):
    name: str
    # What is to be kept in the notes.
    byline: str = ""
    remark: str = ""
    # The sign of its footnote.
    mark: str = ""


# Each line that may be a title is weighed several times.
@lru_cache(maxsize=64)
def read_title(text: str, *, may_have_bare_byline: bool = True) -> TitleLine:
    if len(text) > LONGEST_TITLE:
        return TitleLine(text)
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
    return TitleLine(name, byline, remark, mark)


@lru_cache(maxsize=64)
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


def choose_title(lines: Sequence[TypedLine]) -> int | None:
    """Return the index of the likeliest, and of the last among equals."""
    titles = [index for index, line in enumerate(lines) if line.is_title]

    def rate(index: int) -> tuple[bool, bool, bool, int]:
        line = lines[index]
        is_of_one_style = not names_a_collection(line.text)
        return is_of_one_style, line.is_prominent_title, is_likely_title(lines, index), index

    return titles[0] if len(titles) == 1 else max(titles, key=rate, default=None)


def is_likely_title(lines: Sequence[TypedLine], index: int) -> bool:
    """Return False for a phrase, and for the value under a label such as "Stance:"."""
    line = lines[index]
    if line.is_heading:
        return True
    is_under_label = index and lines[index - 1].text.endswith(":") and not line.is_after_blank
    if not line.is_title or (is_under_label and not names_a_collection(lines[index - 1].text)):
        return False
    if line.text.endswith(":") and index + 1 < len(lines) and not line.is_after_blank:
        return False
    name = read_title(line.text).name
    if field_of(name.partition(":")[0]):
        return False
    return name[:1].isalnum() and is_like_name(name.lstrip("0123456789 "))


def find_rival_title(lines: Sequence[TypedLine], chosen: int) -> TypedLine | None:
    """Return a line next to the chosen one that could as well be the name."""
    if len(lines) == 1 or lines[chosen].is_heading:
        return None
    others = [index for index, line in enumerate(lines) if not is_byline(line.text)]
    above = [index for index in others if index < chosen][-1:]
    below = [index for index in others if index > chosen][:1]
    for index in (*above, *below):
        if not is_likely_title(lines, index):
            continue
        line = lines[index]
        is_other = squash_text(line.text) not in squash_text(lines[chosen].text)
        if is_other and not line.is_heading and not names_a_collection(line.text):
            return line
    return None
