"""The facts that were gathered for one style, and what the caller is told of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from designer.exchange.facts import Scan, make_empty_lists
from designer.exchange.labels import LISTS, SCALARS
from designer.rules import Style


@dataclass(frozen=True)
class Doubt:
    """Words that were not understood. They are kept in the style's notes."""

    line: int
    text: str
    # "maneuvers" or "weapons", if they stood in that list.
    among: str = ""
    suggestion: str = ""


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


@dataclass
class Block:
    """One stat block, or one row of a table. Its dictionaries are keyed by field."""

    # Counted from 1.
    lines: list[int] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    scalars: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=make_empty_lists)
    doubts: list[Doubt] = field(default_factory=list)
    prose: list[ProseLine] = field(default_factory=list)
    # Maneuvers that were marked secret outside the "secrets" field, by id or unknown name.
    marked_secret: list[str] = field(default_factory=list)
    # The list that the next line may carry on.
    open_list: str = ""
    # The index of the line at which its table starts, if it is a row.
    table_start: int | None = None

    @property
    def is_a_style(self) -> bool:
        """Whether it has enough to be meant as one."""
        scalar_count = sum(key in self.scalars for key in SCALARS)
        if self.lists["maneuvers"] and self.texts.get("name"):
            return scalar_count >= 1
        return scalar_count >= 2

    def add_text(self, key: str, text: str) -> None:
        parts = (self.texts.get(key), text)
        self.texts[key] = "\n".join(part for part in parts if part)

    def add_scan(self, line: int, scan: Scan) -> None:
        self.add_list_items(line, scan)
        self.scalars |= scan.scalars
        self.open_list = scan.open_list

    def add_list_items(self, line: int, scan: Scan) -> None:
        """Add only the scan's weapons and maneuvers, and the words that it could not read."""
        self.lines.append(line)
        for key in LISTS:
            self.lists[key] += scan.lists[key]
        self.marked_secret += scan.secrets
        self.doubts += [Doubt(line, unread.text, unread.among) for unread in scan.unread]
