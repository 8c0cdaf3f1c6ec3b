"""The facts of each style, where one block ends and the next begins, and how each was read."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from designer.exchange.markup import is_plain, unescape_markdown
from designer.exchange.notes.lines import (
    MOST_TITLE_WORDS,
    TitleLine,
    TypedLine,
    choose_title,
    drop_prefixes,
    find_name_in_prose,
    find_rival_title,
    is_likely_title,
    names_a_collection,
    read_title,
)
from designer.exchange.notes.scan import Rank, Scan, make_empty_lists
from designer.exchange.notes.scanner import Scanner
from designer.exchange.notes.values import is_same_value
from designer.exchange.notes.vocabulary import (
    PROSE_WORDS,
    SCALARS,
    count_prose_words,
    field_of,
    has_words,
)
from designer.rules import Style
from designer.rules.book.spelling import squash_text
from designer.rules.frozen import frozen
from designer.rules.styles.secret_labels import join_notes, mentions_secrecy

_SECOND_VALUE = "differs from what was given before, so the first value stands"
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
_FULL_STOP = re.compile(r"[a-z]{3}[.!?]\s")
# The start of "It is a hard style" or "My style is a".
_PRONOUN = re.compile(
    r"(?:it|this|that|here|there|mine|(?:my|our|his|her|their|this) (?:style|art|school))$", re.I
)
# A number that was not understood is no name either: "2/ attacks", "2", "Dmg by".
_GARBLED_NUMBER = re.compile(
    r"\d\W*+(?:attacks?|damage)\b|\b(?:ac|attacks?|dmg)\W*+\d|^(?:\d++$|ac |dmg )", re.I
)
TYPE_IT_OUT = 'Put each name on a line of its own, with facts such as "AC 7, 2 attacks" under it.'
# What parts two columns, unless a byline or brackets come next.
_COLUMN_GAP = re.compile(r"[^\s:](?:\t| {3}| \| )\s*+(?![Bb]y |[(\[])")
# The line under the heading of a Markdown export.
_EXPORTED_FIELD = re.compile(r"- \*\*(?:Form|Method|AC):\*\* ")


@frozen
class Doubt:
    """Words that were not understood. They are kept in the style's notes."""

    line: int
    text: str
    # "maneuvers" or "weapons", if it is a name that stood in that list.
    among: str = ""
    suggestion: str = ""
    # The rest of a sentence that starts with the text.
    cause: str = "was not understood"


@frozen
class Reading:
    # Counted from 1.
    lines: tuple[int, ...]
    name: str
    # None if the facts make no style, and then `fault` says why.
    style: Style | None
    fault: str = ""
    doubts: tuple[Doubt, ...] = ()
    # What had to be assumed.
    remarks: tuple[str, ...] = ()
    # If only its numbers are at fault, all else that was read, for the user to finish.
    draft: Style | None = None


@dataclass(slots=True)
class ProseLine:
    number: int
    text: str
    # The facts that it holds, whether or not they were taken.
    scan: Scan


@dataclass(slots=True)
class Block:
    """One stat block, or one row of a table. Its dictionaries are keyed by field."""

    # Counted from 1.
    lines: list[int] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    scalars: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str | Rank]] = field(default_factory=make_empty_lists)
    doubts: list[Doubt] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # Lines from which nothing was taken.
    prose: list[ProseLine] = field(default_factory=list)
    # Lines and cells from which something was.
    sources: list[ProseLine] = field(default_factory=list)
    # Maneuvers that were marked secret outside the "secrets" field, known or not.
    marked_secret: list[str | Rank] = field(default_factory=list)
    # The signs of its footnotes.
    marks: set[str] = field(default_factory=set)
    # The list that the next line may carry on.
    open_list: str = ""
    # The index of the line at which its table starts, if it is a row.
    table_start: int | None = None
    # The titles of the columns in which it has anything, if it is a row.
    filled_columns: set[str] = field(default_factory=set)
    # Why it can make no style, if that is known already.
    fault: str = ""

    @property
    def is_a_style(self) -> bool:
        """Whether it has enough to be meant as one."""
        if self.lists["maneuvers"] and self.texts.get("name"):
            return any(key != "body_part" for key in self.scalars)
        return len(self.scalars.keys() & SCALARS) >= 2

    @property
    def every_line(self) -> list[int]:
        return [*self.lines, *(line.number for line in self.prose)]

    def add_text(self, key: str, text: str) -> None:
        self.texts[key] = join_notes(self.texts.get(key, ""), text)

    def set_title(self, line: int, title: TitleLine) -> None:
        self.texts["name"] = title.name
        if title.byline:
            self.sources.append(ProseLine(line, title.byline, Scan(says_more=True)))
        if title.remark:
            self.remarks.append(title.remark)
        if title.mark:
            self.marks.add(title.mark)

    def add_footnote(self, line: int, text: str, scan: Scan) -> None:
        self.lines.append(line)
        if mentions_secrecy(text):
            self.add_text("secret_notes", text)
        else:
            # It tells of what has its mark, so "Taught by Po" is no master, and "page 4" no fact.
            self.prose.append(ProseLine(line, text, replace(scan, master="", loose_text="")))

    def differs_from(self, scan: Scan) -> bool:
        """Return whether the scan gives a field another value than the block has."""
        for key, value in scan.scalars.items():
            if key in self.scalars and not is_same_value(key, self.scalars[key], value):
                return True
        return False

    def add_scan(self, line: int, scan: Scan, written: str = "") -> None:
        """Add all that the scan holds. `written` is its line, if it was of only a part of that."""
        written = written or scan.text
        if scan.scalars and self.differs_from(scan):
            self.doubts.append(Doubt(line, written, cause=_SECOND_VALUE))
            names = [unread for unread in scan.unread if unread.is_name and unread.among]
            scan = replace(scan, says_more=True, unread=names)
        for unread in scan.unread:
            if not unread.is_plain:
                cause = unread.cause or Doubt.cause
                self.doubts.append(Doubt(line, unread.text, unread.among, cause=cause))
        self.lines.append(line)
        self.sources.append(ProseLine(line, written, scan))
        for key, value in scan.scalars.items():
            self.scalars.setdefault(key, value)
        self.lists["weapons"] += scan.lists["weapons"]
        self.lists["maneuvers"] += scan.lists["maneuvers"]
        if scan.master:
            self.add_text("master", scan.master)
        self.marked_secret += scan.secrets
        self.marks.update(scan.marks)
        self.remarks += scan.remarks
        self.open_list = scan.open_list


class NameAndFacts(NamedTuple):
    name: str
    facts: Scan


def split_name_and_facts(scanner: Scanner, text: str) -> NameAndFacts | None:
    """Return the two parts of such a line, if it is one."""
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


def _can_be_name(scanner: Scanner, text: str) -> bool:
    if not has_words(text) or field_of(text) or len(text.split()) > MOST_TITLE_WORDS:
        return False
    if count_prose_words(text) > 1 or _FULL_STOP.search(text) or find_name_in_prose(text):
        return False
    if text.split()[-1] in PROSE_WORDS or _PRONOUN.match(text) or _GARBLED_NUMBER.search(text):
        return False
    scan = scanner.scan(text)
    is_all_facts = bool(scan.scalars) and not scan.unread
    return not scan.label_count and not is_all_facts


class BlockList:
    """The blocks so far. What is added goes to the last of them, or starts a new one."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.blocks: list[Block] = []
        self.open_block: Block | None = None
        # Lines with no facts, since the last that had some: the next title, or notes.
        self.pending: list[TypedLine] = []

    @property
    def last(self) -> Block:
        return self.blocks[-1]

    def start_at_named_line(self, line: TypedLine, named: NameAndFacts, text: str) -> None:
        candidates = [*self.pending[-2:], line]
        self._start_block(self.pending)
        self.last.set_title(line.number, read_title(named.name))
        self._note_rival_title(candidates, len(candidates) - 1)
        self.last.add_scan(line.number, named.facts, text)

    def name_block(self, line: TypedLine, title: TitleLine) -> None:
        """Give the name to the open block if that is waiting for one, or else to a new block."""
        block = self.open_block
        if self.pending and _is_same_name(self.pending[-1], title.name):
            heading = self.pending.pop()
            self._start_block(self.pending)
            self.last.lines.append(heading.number)
        elif block and "name" not in block.texts and not line.is_after_blank:
            self.keep_as_prose(self.pending)
        else:
            self._start_block(self.pending)
        self.last.set_title(line.number, title)

    def add_text(self, line: TypedLine, key: str, value: str) -> None:
        if not self.open_block or self._has_new_title():
            self.start_at_title(line, Scan())
        self.keep_as_prose(self.pending)
        self.last.add_text(key, value)

    def add_facts(self, line: TypedLine, scan: Scan) -> None:
        """Add the facts to the open block or, if they can't be its own, to a new one."""
        is_bare_list = scan.lists["maneuvers"] and not scan.label_count
        if self._is_of_new_block(line, scan):
            self.start_at_title(line, scan)
        elif is_bare_list and not line.is_after_blank:
            self._take_unknown_names_above()
        elif is_bare_list and self._has_whole_list():
            remark = f"Line {line.number} has no label, and is taken as more maneuvers. Is it?"
            self.last.remarks.append(remark)
        self.keep_as_prose(self.pending)
        self.last.add_scan(line.number, scan)

    def start_at_title(self, first: TypedLine, scan: Scan) -> None:
        """Start a block that is named by the likeliest of the pending lines, or else by prose."""
        pending = self.pending
        index = choose_title(pending)
        is_likely = index is not None and is_likely_title(pending, index)
        if not is_likely and self._start_block_named_in_prose(scan):
            return
        if index is None:
            self._start_block(pending)
            return
        self._start_block(pending[:index])
        self._take_title(pending[index], first)
        self._note_rival_title(pending, index)
        self.keep_as_prose(pending[index + 1 :])

    def _has_new_title(self) -> bool:
        """Return whether the open block is complete, and a title has come since."""
        block = self.open_block
        if not block or not self.pending or not block.lists["maneuvers"]:
            return False
        titles = (line for line in self.pending if line.is_prominent_title)
        return any(field_of(line.text) != "notes" for line in titles) and block.is_a_style

    def _has_whole_list(self) -> bool:
        """Return whether the last facts were a label with its maneuvers, all on one line."""
        scans = [source.scan for source in self.last.sources[-1:]]
        return any(scan.starts_with_label and scan.lists["maneuvers"] for scan in scans)

    def _take_unknown_names_above(self) -> None:
        """A list with no label may start with names that mean nothing to us."""
        while self.pending and not self.pending[-1].is_heading:
            line = self.pending[-1]
            scan = self._scanner.scan(line.text, "maneuvers")
            if scan.says_more or not scan.unread or scan.fact_count or not line.is_title:
                return
            self.last.add_scan(self.pending.pop().number, scan)
            if line.is_after_blank:
                return

    def _is_of_new_block(self, line: TypedLine, scan: Scan) -> bool:
        block = self.open_block
        if not block or (self.pending and self._has_new_title() and scan.fact_count):
            return True
        repeated = scan.scalars.keys() & block.scalars.keys()
        if not repeated:
            return False
        if self._has_other_title(block) or find_name_in_prose(scan.text):
            return True
        # With no title, it may be a summary, a second column, or a number for a special case.
        is_plain_value = not scan.says_more and (len(repeated) > 1 or scan.fact_count == 1)
        starts_again = is_plain_value and next(iter(block.scalars)) in repeated
        is_whole = bool(block.lists["maneuvers"]) or line.is_after_blank
        if not block.differs_from(scan):
            return starts_again and is_whole and block.is_a_style
        return starts_again or (len(repeated) > 1 and not scan.is_prose)

    def _has_other_title(self, block: Block) -> bool:
        """Return whether a likely name is pending. An unfinished block's own name is none."""
        for index, line in enumerate(self.pending):
            is_own = _is_same_name(line, block.texts.get("name", ""))
            is_title = line.is_prominent_title or is_likely_title(self.pending, index)
            if is_title and (not is_own or line.is_after_blank or block.lists["maneuvers"]):
                return True
        return False

    def _note_rival_title(self, lines: list[TypedLine], chosen: int) -> None:
        if rival := find_rival_title(lines, chosen):
            remark = f"The name is taken from line {lines[chosen].number}, not line {rival.number}."
            self.last.remarks.append(remark)

    def _start_block_named_in_prose(self, scan: Scan) -> bool:
        """Start a block at "I call it Shadow Hand", and return whether that was found."""
        pending = self.pending
        texts = [*(line.text for line in pending), scan.text]
        for index in reversed(range(len(texts))):
            if name := find_name_in_prose(texts[index]):
                self._start_block(pending[:index])
                self.last.texts["name"] = name
                self.keep_as_prose(pending[index:])
                return True
        return False

    def _take_title(self, line: TypedLine, first: TypedLine) -> None:
        block = self.last
        block.lines.append(line.number)
        text = unescape_markdown(line.text) if line.is_markdown else line.text.removesuffix(":")
        if line.is_heading and _EXPORTED_FIELD.match(first.raw) and is_plain(text):
            block.texts["name"] = text
            return
        if _COLUMN_GAP.search(drop_prefixes(text)) and _COLUMN_GAP.search(first.text):
            block.fault = f"Line {line.number} seems to name several styles. {TYPE_IT_OUT}"
        if parts := _ENDS_IN_BRACKETS.fullmatch(text):
            facts = self._scanner.scan(parts["inside"])
            if facts.scalars and not facts.unread:
                block.add_scan(line.number, facts, text)
                text = parts["name"]
        block.set_title(line.number, read_title(text))

    def _start_block(self, prose_before: list[TypedLine]) -> None:
        self.keep_as_prose(prose_before)
        self.open_block = Block()
        self.blocks.append(self.open_block)

    def keep_as_prose(self, lines: list[TypedLine]) -> None:
        """Give the lines to the open block as notes. After this, no line is pending."""
        for line in lines:
            # "## River Schools" is of what follows it.
            is_of_next = line is lines[-1] and line.is_heading and names_a_collection(line.text)
            if self.open_block and not is_of_next:
                scan = line.unused_facts or Scan()
                self.open_block.prose.append(ProseLine(line.number, line.raw.strip(), scan))
        self.pending = []


def _is_same_name(title: TypedLine, name: str) -> bool:
    return squash_text(unescape_markdown(title.text)) == squash_text(name)
