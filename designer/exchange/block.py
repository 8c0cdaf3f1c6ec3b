"""The facts that were gathered for one style, and what the caller is told of them."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from designer.exchange.labels import LISTS, SCALARS
from designer.exchange.scan import Rank, Scan, make_empty_lists
from designer.exchange.titles import Title
from designer.exchange.written_values import is_same_value
from designer.rules import Style
from designer.rules.styles.secret_labels import join_notes, mentions_secrecy

_SECOND_VALUE = "differs from what was given before, so the first value stands"


@dataclass(frozen=True)
class Doubt:
    """Words that were not understood. They are kept in the style's notes."""

    line: int
    text: str
    # "maneuvers" or "weapons", if it is a name that stood in that list.
    among: str = ""
    suggestion: str = ""
    # The rest of a sentence that starts with the text.
    cause: str = "was not understood"


@dataclass(frozen=True)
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
    # Those of `lines` that were taken as notes.
    prose: tuple[int, ...] = ()


class ProseLine(NamedTuple):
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
        scalar_count = sum(key in self.scalars for key in SCALARS)
        if self.lists["maneuvers"] and self.texts.get("name"):
            return any(key != "body_part" for key in self.scalars)
        return scalar_count >= 2

    def add_text(self, key: str, text: str) -> None:
        self.texts[key] = join_notes(self.texts.get(key, ""), text)

    def set_title(self, line: int, title: Title) -> None:
        self.texts["name"] = title.name
        if title.byline:
            self.sources.append(ProseLine(line, title.byline, Scan(says_more=True)))
        if title.remark:
            self.remarks.append(title.remark)
        if title.mark:
            self.marks.add(title.mark)

    def add_footnote(self, line: int, text: str) -> None:
        self.lines.append(line)
        if mentions_secrecy(text):
            self.add_text("secret_notes", text)
        else:
            self.prose.append(ProseLine(line, text, Scan()))

    def list_conflicts(self, scan: Scan) -> list[str]:
        """Return the fields to which the scan gives another value than the block has."""
        conflicts = []
        for key, value in scan.scalars.items():
            if key in self.scalars and not is_same_value(key, self.scalars[key], value):
                conflicts.append(key)
        return conflicts

    def add_scan(self, line: int, scan: Scan, written: str = "") -> None:
        """Add all that the scan holds. `written` is its line, if it was of only a part of that."""
        written = written or scan.text
        if self.list_conflicts(scan):
            self.doubts.append(Doubt(line, written, cause=_SECOND_VALUE))
            names = [unread for unread in scan.unread if unread.is_name and unread.among]
            scan = replace(scan, says_more=True, unread=names)
        self._add_doubts(line, scan)
        self.lines.append(line)
        self.sources.append(ProseLine(line, written, scan))
        for key, value in scan.scalars.items():
            self.scalars.setdefault(key, value)
        for key in LISTS:
            self.lists[key] += scan.lists[key]
        if scan.master:
            self.add_text("master", scan.master)
        self.marked_secret += scan.secrets
        self.marks.update(scan.marks)
        self.remarks += scan.remarks
        self.open_list = scan.open_list

    def _add_doubts(self, line: int, scan: Scan) -> None:
        for unread in scan.unread:
            if unread.is_plain:
                continue
            cause = unread.cause or Doubt.cause
            self.doubts.append(Doubt(line, unread.text, unread.among, cause=cause))
