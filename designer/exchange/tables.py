"""Styles in tables: with any delimiter, a cell to a line, or a style to a column."""

import csv
import re
from collections.abc import Iterator, Sequence

from designer.exchange.block import Block
from designer.exchange.escaping import unescape_markdown
from designer.exchange.labels import field_of
from designer.exchange.scanner import Scanner
from designer.exchange.stacked_tables import read_stacked_table
from designer.exchange.table_rows import (
    MOST_COLUMNS,
    Header,
    TablePart,
    add_if_maneuvers,
    find_fields,
    read_row,
)
from designer.rules.book.spelling import squash_text

_SPACES = "  "
# Each is tried in this order.
_SIGN_DELIMITERS = ("\t", "|", ";", ",")
_DELIMITERS = (*_SIGN_DELIMITERS, _SPACES)
_LONGEST_HEADER = 1999
_MOST_LINES_IN_A_ROW = 5000
_MOST_TRANSPOSED_COLUMNS = 1200

# The bar between two cells of a Markdown table, but not the "\|" within one.
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
# "<br>" or "<br />".
_HTML_LINE_BREAK = re.compile(r"<br\s*/?>")
# The gap between columns that are lined up by hand: "Karate    8".
_RUN_OF_SPACES = re.compile(r"\s{2,}")


class TableReader:
    """Finds every table in a text. Lines are known by their index, which counts from 0."""

    def __init__(self, scanner: Scanner, lines: Sequence[str]) -> None:
        self._scanner = scanner
        self._lines = lines
        # The last that was seen. Its rows may go on after lines of other things.
        self._header: Header | None = None
        # This gains each line that is part of a table, as the blocks are read.
        self.used_indexes: set[int] = set()

    def read_blocks(self) -> Iterator[Block]:
        index = 0
        while index < len(self._lines):
            part = self._read_part(index)
            if part:
                self.used_indexes.update(range(index, part.end))
                yield from part.blocks
                index = part.end
            else:
                index += 1

    def _read_part(self, index: int) -> TablePart | None:
        """Return the ruled line, whole table, header or row that starts there, if any does."""
        line = self._lines[index]
        # A lone quotation mark opens a cell that goes on below.
        if not squash_text(line) and line.count('"') % 2 == 0:
            is_ruled_line = self._header and line.strip()
            return TablePart([], end=index + 1) if is_ruled_line else None
        if table := read_stacked_table(self._scanner, self._lines, index):
            return table
        if table := self._read_transposed_table(index):
            return table
        if header := self._find_header(index):
            self._header = header
            return TablePart([], end=index + 1)
        if self._header:
            return self._read_delimited_row(self._header, index)
        return None

    def _find_header(self, index: int) -> Header | None:
        line = self._lines[index]
        if len(line) > _LONGEST_HEADER:
            return None
        for delimiter in _DELIMITERS:
            if line.count(delimiter) < 2:
                continue
            titles = _split_line(line, delimiter)
            if fields := find_fields(titles):
                bare_titles = [title.strip(' "') for title in titles]
                return Header(titles=bare_titles, fields=fields, start=index, delimiter=delimiter)
        return None

    def _split_row(self, index: int, delimiter: str) -> tuple[list[str], int]:
        """Return the cells of the row that starts there, and the index of the line after it."""
        if delimiter in ("|", _SPACES):
            return _split_line(self._lines[index], delimiter), index + 1
        # A cell in quotes may run over many lines.
        limit = min(len(self._lines), index + _MOST_LINES_IN_A_ROW)
        lines = (f"{self._lines[later]}\n" for later in range(index, limit))
        reader = csv.reader(
            lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True
        )
        try:
            cells = next(reader)
        except csv.Error:
            return _split_line(self._lines[index], delimiter), index + 1
        return cells, index + reader.line_num

    def _read_delimited_row(self, header: Header, index: int) -> TablePart | None:
        cells, end = self._split_row(index, header.delimiter)
        block = read_row(self._scanner, header, cells, range(index, end))
        if not block:
            return None
        if "maneuvers" in header.fields:
            end = self._add_maneuvers_below(block, header.delimiter, end)
        return TablePart([block], end)

    def _add_maneuvers_below(self, block: Block, delimiter: str, index: int) -> int:
        """Add any maneuvers that run on below a row, and return the index of the line after."""
        while index < len(self._lines):
            cells, _ = self._split_row(index, delimiter)
            filled = [cell for cell in cells if cell.strip()]
            if len(filled) != 1 or not add_if_maneuvers(self._scanner, block, filled[0], index + 1):
                break
            index += 1
        return index

    def _read_transposed_table(self, start: int) -> TablePart | None:
        """Read a table with labels down its first column, and a style in each of the others."""
        delimiter = _find_delimiter_after_corner(self._lines[start])
        if not delimiter or self._find_header(start):
            return None
        rows, end = self._split_labelled_rows(start, delimiter)
        titles = [cells[0] for cells in rows]
        fields = find_fields(titles)
        if not fields:
            return None
        header = Header(titles=titles, fields=fields, start=start)
        blocks = []
        for cells in _list_style_columns(rows):
            if block := read_row(self._scanner, header, cells, range(start, end)):
                blocks.append(block)
        return TablePart(blocks, end) if blocks else None

    def _split_labelled_rows(self, start: int, delimiter: str) -> tuple[list[list[str]], int]:
        """Return the rows that each begin with a label, and the index of the line after them."""
        rows: list[list[str]] = []
        index = start
        while index < len(self._lines) and len(rows) < MOST_COLUMNS:
            cells, next_index = self._split_row(index, delimiter)
            if squash_text(self._lines[index]):
                if len(cells) < 2:
                    break
                if not rows:
                    # The corner may be empty.
                    cells[0] = "name"
                elif field_of(cells[0]) in ("", "name"):
                    break
                rows.append(cells)
            index = next_index
        return rows, index


def _split_line(line: str, delimiter: str) -> list[str]:
    """Return the cells of one line, with no regard for quotation marks."""
    if delimiter == "|":
        inside = line.strip().removeprefix("|").removesuffix("|")
        return [_clean_markdown_cell(cell) for cell in _UNESCAPED_BAR.split(inside)]
    if delimiter == _SPACES:
        return _RUN_OF_SPACES.split(line.strip())
    return line.split(delimiter)


def _clean_markdown_cell(cell: str) -> str:
    on_one_line = _HTML_LINE_BREAK.sub(", ", cell)
    without_bold = on_one_line.strip().strip("*").strip()
    return unescape_markdown(without_bold)


def _find_delimiter_after_corner(line: str) -> str:
    """Return the line's delimiter if its first cell is empty or says "Name", or else ""."""
    for delimiter in _SIGN_DELIMITERS:
        if delimiter in line:
            corner = line.strip(" ").removeprefix("|").partition(delimiter)[0].strip()
            return delimiter if not corner or field_of(corner) == "name" else ""
    return ""


def _list_style_columns(rows: list[list[str]]) -> list[list[str]]:
    """Return each column but that of the labels. The row of names says how many there are."""
    width = len(rows[0])
    last = width - 1
    even_rows = []
    for cells in rows:
        padded = cells + [""] * (width - len(cells))
        even_rows.append([*padded[:last], ", ".join(padded[last:])])
    columns = []
    for column in range(1, min(width, _MOST_TRANSPOSED_COLUMNS)):
        columns.append([cells[column] for cells in even_rows])
    return columns
