"""Tables with one cell to a line, as they come out of a web page or a PDF."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from designer.exchange.block import Block
from designer.exchange.labels import field_of
from designer.exchange.markup import strip_inline_markup
from designer.exchange.scanner import Scanner
from designer.exchange.table_rows import (
    MOST_COLUMNS,
    Header,
    TablePart,
    add_if_maneuvers,
    find_fields,
    fits_mostly,
    read_row,
)

# A blank line, or one that is ruled: "|---|:--|", "+====+".
_RULED_LINE = re.compile(r"[\s|:+=-]*")
# These look like ruled lines, but each is a cell with nothing in it.
_EMPTY_CELLS = ("|", "-")


class _Cell(NamedTuple):
    line_index: int
    text: str


def read_stacked_table(scanner: Scanner, lines: Sequence[str], start: int) -> TablePart | None:
    """Return the table that starts at that line, if one does."""
    if field_of(lines[start]) != "name":
        return None
    cells = _find_cells(lines, start)
    # Most lines that say "Name" start no table, and the second cell is enough to show it.
    first_cells = list(islice(cells, 2))
    if len(first_cells) < 2 or field_of(first_cells[1].text) in ("", "name"):
        return None
    first_cells += islice(cells, MOST_COLUMNS)
    titles = _find_titles(first_cells)
    fields = find_fields(titles)
    if not fields:
        return None
    header = Header(titles=titles, fields=fields, start=start)
    blocks = _RowReader(scanner, header, first_cells[len(titles) :], cells).read_rows()
    if not blocks:
        return None
    # Line numbers count from 1, so the last one is the index of the line after.
    return TablePart(blocks, end=max(blocks[-1].lines))


def _find_cells(lines: Sequence[str], start: int) -> Iterator[_Cell]:
    for index in range(start, len(lines)):
        line = lines[index].strip()
        if line in _EMPTY_CELLS or not _RULED_LINE.fullmatch(line):
            yield _Cell(index, strip_inline_markup(line.strip("| ")))


def _find_titles(cells: list[_Cell]) -> list[str]:
    """Return the labels that come before the first value, or nothing if no value comes."""
    titles: list[str] = []
    for cell in cells:
        if not field_of(cell.text) or ":" in cell.text:
            return titles
        titles.append(cell.text)
    return []


class _RowReader:
    """Deals cells into rows, for as long as they read as rows."""

    def __init__(
        self, scanner: Scanner, header: Header, queue: list[_Cell], later_cells: Iterator[_Cell]
    ) -> None:
        self._scanner = scanner
        self._header = header
        self._width = len(header.fields)
        self._queue = queue
        self._later_cells = later_cells

    def read_rows(self) -> list[Block]:
        blocks = []
        while block := self._peek_at_row():
            blocks.append(block)
            del self._queue[: self._width]
            if self._header.fields[-1] == "maneuvers":
                self._add_maneuvers_below(block)
        return blocks

    def _peek_at_row(self) -> Block | None:
        """Return the block that the next cells make, if most of its values fit their columns."""
        lacking = max(0, self._width - len(self._queue))
        self._queue.extend(islice(self._later_cells, lacking))
        cells = self._queue[: self._width]
        if not cells:
            return None
        indexes = range(cells[0].line_index, cells[-1].line_index + 1)
        block = read_row(self._scanner, self._header, [cell.text for cell in cells], indexes)
        return block if block and fits_mostly(self._scanner, block) else None

    def _add_maneuvers_below(self, block: Block) -> None:
        """Add the rest of a last cell that runs over several lines."""
        while not self._peek_at_row() and self._queue:
            cell = self._queue[0]
            if not add_if_maneuvers(self._scanner, block, cell.text, cell.line_index + 1):
                return
            del self._queue[0]
