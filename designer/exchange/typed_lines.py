"""The lines of a stat block, each with and without its markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from designer.exchange.escaping import split_at_quotes, unescape_markdown
from designer.exchange.labels import TEXTS, field_of
from designer.exchange.markup import strip_markup
from designer.exchange.phrases import has_words
from designer.exchange.titles import LONGEST_TITLE, is_byline
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import (
    find_label,
    split_at_closing_tags,
    split_at_open_label,
)

MOST_CHARACTERS = 2_000_000
TOO_LONG = f"It is longer than {MOST_CHARACTERS:,} characters."
# Any system's line ending, and the "\r\r\n" of a file that was converted twice.
_LINE_ENDING = re.compile(r"\r\r\n|\r\n|\r|\n")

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


@dataclass(eq=False)
class TypedLine:
    # Counted from 1.
    number: int
    # Without its markup.
    text: str
    # As it was typed.
    raw: str
    is_after_blank: bool
    # How many tags such as "[/spoiler]" follow it.
    closing_tags: int = 0

    @property
    def is_heading(self) -> bool:
        return self.raw.startswith(("#", "=")) and bool(_HEADING.match(self.raw))

    @property
    def is_quotation(self) -> bool:
        return self.raw.startswith(">")

    @property
    def has_markup(self) -> bool:
        """Whether it has a bullet, bold or the like. A quotation's mark doesn't count."""
        return self.text != self.raw.lstrip("> ").strip()

    @property
    def is_markdown(self) -> bool:
        return self.is_heading or "**" in split_at_quotes(self.raw)[0]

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
        match = LABEL_AND_VALUE.fullmatch(self.text)
        if not match or self.is_quotation:
            return "", None
        return field_of(match["label"]), match["value"]

    def unescape(self, text: str) -> str:
        """Return the text without Markdown's backslashes, if this line is in Markdown."""
        return unescape_markdown(text) if self.is_markdown else text


@dataclass
class LineQueue:
    """Lines that are read from the top. Whoever takes one moves the index on."""

    lines: list[TypedLine]
    next_index: int = 0

    @property
    def next_line(self) -> TypedLine | None:
        if self.next_index < len(self.lines):
            return self.lines[self.next_index]
        return None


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
                lines.append(TypedLine(number, strip_markup(part), part, is_after_blank))
                is_after_blank = False
            elif lines:
                lines[-1].closing_tags += 1
    return lines


def _split_line(raw: str) -> Iterator[str | None]:
    """Part "AC 7. DM only: it is 5" in two. None stands for a tag such as "[/spoiler]"."""
    # Quoted text is left whole, as an export has it.
    if (raw.startswith(">") and not raw.startswith(">!")) or split_at_quotes(raw)[1]:
        yield raw
        return
    *closed, last = split_at_closing_tags(raw)
    for stretch in closed:
        yield from _split_off_secret(stretch)
        yield None
    yield from _split_off_secret(last)


def _split_off_secret(raw: str) -> list[str]:
    label = find_label(raw, is_of_facts=True)
    first = raw[: label.start].rstrip(" \t-–—") if label else raw
    secret = raw[label.start :] if label else ""
    # A bullet is part of its line.
    if secret and squash_text(strip_markup(f"{first} ")) == "":
        first, secret = "", raw
    parts = [*_split_fields(first), *split_at_open_label(secret)]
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


def split_lines(text: str) -> list[str]:
    return _LINE_ENDING.split(text)
