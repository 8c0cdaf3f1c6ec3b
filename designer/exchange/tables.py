"""Styles in tables: with any delimiter, a cell to a line, or a style to a column."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from designer.exchange.block import Block
from designer.exchange.cells import (
    DELIMITERS,
    QUOTING_DELIMITERS,
    SIGN_DELIMITERS,
    is_edge_of_table,
    split_line,
)
from designer.exchange.escaping import split_at_quotes
from designer.exchange.labels import field_of, is_known_title
from designer.exchange.phrases import has_words
from designer.exchange.program_code import read_code
from designer.exchange.scanner import Scanner
from designer.exchange.small_tables import SmallTable, read_small_table
from designer.exchange.stacked_tables import read_stacked_table
from designer.exchange.table_rows import (
    MOST_COLUMNS,
    Header,
    TablePart,
    add_if_maneuvers,
    find_fields,
    fits_mostly,
    has_label_and_value,
    read_row,
)
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import untag

_LONGEST_HEADER = 1999
_MOST_LINES_IN_A_ROW = 5000
_MOST_TRANSPOSED_COLUMNS = 1200


class TableReader:
    """Finds every table in a text. Lines are known by their index, which counts from 0."""

    def __init__(self, scanner: Scanner, lines: Sequence[str]) -> None:
        self._scanner = scanner
        self._lines = lines
        # The last that was seen. Its rows may go on after lines of other things.
        self._header: Header | None = None
        self._headers: list[Header] = []
        # This gains each line that is part of a table, as the blocks are read.
        self.used_indexes: set[int] = set()
        # These are parts of stat blocks.
        self.small_tables: list[SmallTable] = []
        # Whether other lines have come since the header's last row.
        self._is_interrupted = False
        # The last line that was neither blank nor quoted.
        self._line_above = ""

    def list_unused_headers(self, rows: Sequence[Block]) -> list[int]:
        """Return the index of each header with no rows, or with an unknown title over nothing."""
        filled: dict[int | None, set[str]] = defaultdict(set)
        for row in rows:
            filled[row.table_start] |= row.filled_columns
        unused = []
        for header in self._headers:
            unknown = set(filter(self._is_unknown_title, header.titles))
            if header.start not in filled or unknown - filled[header.start]:
                unused.append(header.start)
        return unused

    def _is_unknown_title(self, title: str) -> bool:
        return not is_known_title(title) and bool(self._scanner.scan(title, "maneuvers").unread)

    def read_blocks(self) -> Iterator[Block]:
        index = 0
        while index < len(self._lines):
            part = self._read_part(index)
            if part:
                self.used_indexes.update(range(index, part.end))
                yield from part.blocks
                index = part.end
            elif self.small_tables and self.small_tables[-1].start == index:
                index = self.small_tables[-1].row + 1
            else:
                self._is_interrupted = self._is_interrupted or bool(self._lines[index].strip())
                index += 1

    def _read_part(self, index: int) -> TablePart | None:
        """Return the ruled line, whole table, header or row that starts there, if any does."""
        line = self._lines[index]
        if self._is_own_words(line):
            return None
        # An exported row may hold any words, even some that look like code or a header.
        if self._header and self._header.is_of_export and not self._is_interrupted:
            row = self._read_delimited_row(self._header, index)
            if row and fits_mostly(self._scanner, row.blocks[0]):
                return row
        if is_edge_of_table(line):
            return TablePart([], end=index + 1)
        if code := read_code(self._lines, index):
            return code
        # A lone quotation mark opens a cell that goes on below.
        if not has_words(line) and line.count('"') % 2 == 0:
            is_ruled_line = self._header and line.strip()
            return TablePart([], end=index + 1) if is_ruled_line else None
        if table := read_stacked_table(self._scanner, self._lines, index):
            return table
        header = self._find_header(index)
        if not header and (table := self._read_transposed_table(index)):
            return table
        if small_table := read_small_table(self._scanner, self._lines, index):
            self.small_tables.append(small_table)
            self._header = None
            return None
        if header:
            self._header = header
            self._headers.append(header)
            self._is_interrupted = False
            return TablePart([], end=index + 1)
        if self._header:
            return self._read_delimited_row(self._header, index)
        return None

    def _is_own_words(self, line: str) -> bool:
        """Return whether it is in quotes after a label, or is quoted under "Notes:"."""
        if line.startswith(">"):
            return field_of(self._line_above) in ("notes", "secret_notes")
        if line.strip():
            self._line_above = line
        return bool(split_at_quotes(line)[1])

    def _find_header(self, index: int) -> Header | None:
        line = self._lines[index]
        if len(line) > _LONGEST_HEADER:
            return None
        for delimiter in DELIMITERS:
            if line.count(delimiter) < 2:
                continue
            titles = list(map(untag, split_line(line, delimiter)))
            fields = find_fields(titles)
            if fields and not self._holds_values(titles):
                bare_titles = [title.strip(' "') for title in titles]
                return Header(titles=bare_titles, fields=fields, start=index, delimiter=delimiter)
        return None

    def _holds_values(self, titles: list[str]) -> bool:
        """Return whether a label has its value beside it, as in "Form: | Hard | Method: | Kick"."""
        filled = [title for title in titles if title.strip()]
        for label, value in pairwise(filled):
            if not field_of(value) and self._scanner.fits_field(field_of(label), value):
                return True
        return has_label_and_value(titles)

    def _split_row(self, index: int, delimiter: str) -> tuple[list[str], int]:
        """Return the cells of the row that starts there, and the index of the line after it."""
        if delimiter not in QUOTING_DELIMITERS:
            return split_line(self._lines[index], delimiter), index + 1
        # A cell in quotes may run over many lines.
        limit = min(len(self._lines), index + _MOST_LINES_IN_A_ROW)
        lines = (f"{self._lines[later]}\n" for later in range(index, limit))
        reader = csv.reader(
            lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True
        )
        try:
            cells = next(reader)
        except csv.Error:
            return split_line(self._lines[index], delimiter), index + 1
        return cells, index + reader.line_num

    def _read_delimited_row(self, header: Header, index: int) -> TablePart | None:
        cells, end = self._split_row(index, header.delimiter)
        block = read_row(self._scanner, header, cells, range(index, end))
        if not block or (self._is_interrupted and not fits_mostly(self._scanner, block)):
            return None
        self._is_interrupted = False
        if "maneuvers" in header.fields:
            end = self._add_maneuvers_below(block, header.delimiter, end)
        return TablePart([block], end)

    def _add_maneuvers_below(self, block: Block, delimiter: str, index: int) -> int:
        """Add any maneuvers that run on below a row, and return the index of the line after."""
        while index < len(self._lines):
            cells, _ = self._split_row(index, delimiter)
            filled = [cell for cell in cells if cell.strip()]
            # Under a style's name there may be a maneuver and its rank.
            is_continued = len(filled) == 1 or (len(filled) == 2 and not cells[0].strip())
            text = " ".join(filled)
            if not is_continued or not add_if_maneuvers(self._scanner, block, text, index + 1):
                break
            index += 1
        return index

    def _read_transposed_table(self, start: int) -> TablePart | None:
        """Read a table with labels down its first column, and a style in each of the others."""
        delimiter = _find_delimiter_after_corner(self._lines[start])
        if not delimiter:
            return None
        rows, end = self._split_labelled_rows(start, delimiter)
        titles = [cells[0] for cells in rows]
        fields = find_fields(titles)
        # The columns past the limit would be lost without a word.
        if not fields or len(rows[0]) > _MOST_TRANSPOSED_COLUMNS:
            return None
        # With one style it is a stat block, in which a list may run over several lines.
        if delimiter == "\t" and len(rows[0]) == 2:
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
                cells[0] = untag(cells[0])
                if not rows:
                    # The corner may be empty.
                    cells[0] = "name"
                elif field_of(cells[0]) == "name" or not is_known_title(cells[0]):
                    break
                rows.append(cells)
            index = next_index
        return rows, index


def _find_delimiter_after_corner(line: str) -> str:
    """Return the line's delimiter if its first cell is empty or says "Name", or else ""."""
    for delimiter in SIGN_DELIMITERS:
        if delimiter in line:
            corner = untag(line.strip(" ").removeprefix("|").partition(delimiter)[0].strip())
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
    for column in range(1, width):
        columns.append([cells[column] for cells in even_rows])
    return columns
