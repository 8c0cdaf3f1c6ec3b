"""Styles in tables: with any delimiter, a cell to a line, or a style to a column."""

import csv
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile, zip_longest
from operator import attrgetter
from typing import NamedTuple

from designer.exchange.markup import split_at_quotes, strip_inline_markup
from designer.exchange.notes.blocks import Block
from designer.exchange.notes.scanner import Scanner
from designer.exchange.notes.vocabulary import FACTS, field_of, has_words, is_known_title
from designer.exchange.tables.rows import (
    DELIMITERS,
    MOST_COLUMNS,
    QUOTING_DELIMITERS,
    SIGN_DELIMITERS,
    Header,
    TablePart,
    add_if_maneuvers,
    find_fields,
    fits_mostly,
    has_label_and_value,
    is_empty_cell,
    merge_extra_cells,
    read_row,
    split_line,
)
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import mentions_secrecy, untag

_LONGEST_HEADER = 1999
# No table starts with a line such as "Form: Hard" or "- Feint".
_FIELD_OR_ITEM = re.compile(r"[^\t|,;]*: \w|\s*[-•]\s+\w[^\t|]*$")
# Every delimiter has one of these in it.
_MAY_BE_DELIMITED = re.compile(r"[\t|;,!^/]|  ")
_MOST_LINES_IN_A_ROW = 5000
_MOST_TRANSPOSED_COLUMNS = 1200
_LONGEST_SMALL_HEADER = 200
_MOST_WORDS_IN_A_LABEL = 3
# Each is tried in this order. Tabs that only line the columns up count as one.
_GAPS = tuple(map(re.compile, (r"\s*\t\s*", r"\s*\|\s*", r"\s{2,}")))
_NOT_OF_LABELS = re.compile(r"[\d,;]")
_TWO_VALUES = re.compile(r"\S[\s|]")
# A blank line, or one that is ruled: "|---|:--|", "+====+".
_RULED_LINE = re.compile(r"[\s|:+=-]*")
_MOST_RULED_LINES = 3
# '{| class="wikitable"' or "[/table]".
_EDGE_OF_TABLE = re.compile(r'\{\|(?: ?\w++="[^"]*+")*+\s*+|\[/?table\]\s*+')
# These look like ruled lines, but each is a cell with nothing in it.
_EMPTY_CELLS = ("|", "-")
_FAULT = (
    "It is program code or another app's data, which can't be read safely. "
    "Copy the styles as that app shows them, or type them out."
)
_CODE_STARTS = (
    r"(?:(?:export|const|let|var|local|static|final)\s++){0,3}[\w.$]++(?:\[[^\]]*+\])?\s*+:?=\s*+"
    r"(?:[\[{]|(?:new )?[\w.]*+\([\"'\w]*+[\"'=,)]?.*[\"'(]|(?:dict|list)\()",  # const SCHOOLS = [
    r"(?!\[\[[^\W\d][^][,]*+\]\])"  # but not a wiki's [[Ox]]
    r"\[\s*+(?:[\[{\"']|$)",  # ["Ox", or [{
    r"\{\s*+(?:[\"'{]|\w++\s*+[:=]|$)",  # {name: "Ox"
    r"[\"'][^\"']{1,60}[\"']\s*+:\s*+[\[{]",  # "Ox": {
    r"[\w.]++\(\s*+(?:[\"'{\[]|\w++=)",  # addStyle("Ox"
    r"<\?xml|<\w++(?: (?:name|id)=\"|(?: \w++=\"[^\"]*+\"){2}|><)",  # <style name="Ox"
    r"<(?:styles?|name)>",
    r"(?i:insert into)\b",
)
_CODE_START = re.compile(rf"\s*+(?:{'|'.join(_CODE_STARTS)})")


class _Cell(NamedTuple):
    line_index: int
    text: str


class TableReader:
    """Finds every table in a text. Lines are known by their index, which counts from 0."""

    def __init__(self, scanner: Scanner, lines: Sequence[str]) -> None:
        self._scanner = scanner
        self._lines = lines
        # The last that was seen. Its rows may go on after lines of other things.
        self._header: Header | None = None
        # Each by the index of its line.
        self._headers: dict[int, Header] = {}
        # A long table has its header again on every page.
        self._find_header = lru_cache(maxsize=256)(self._read_header)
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
        for start, header in self._headers.items():
            unfilled = (title for title in header.titles if title not in filled[start])
            if not filled[start] or any(map(self._is_unknown_title, unfilled)):
                unused.append(start)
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
        if not line or self._is_own_words(line):
            return None
        if not self._header and _FIELD_OR_ITEM.match(line):
            return read_code(self._lines, index)
        # An exported row may hold any words, even some that look like code or a header.
        if self._header and self._header.is_of_export and not self._is_interrupted:
            row = self._read_delimited_row(self._header, index)
            if row and fits_mostly(self._scanner, row.blocks[0]):
                return row
        if _EDGE_OF_TABLE.fullmatch(line):
            return TablePart([], end=index + 1)
        if code := read_code(self._lines, index):
            return code
        # A lone quotation mark opens a cell that goes on below.
        if not has_words(line) and line.count('"') % 2 == 0:
            is_ruled_line = self._header and line.strip()
            return TablePart([], end=index + 1) if is_ruled_line else None
        if table := self._read_stacked_table(index):
            return table
        header = self._find_header(line)
        if not header and (table := self._read_transposed_table(index)):
            return table
        if small_table := read_small_table(self._scanner, self._lines, index):
            self.small_tables.append(small_table)
            self._header = None
            return None
        if header:
            self._header = header
            self._headers[index] = header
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

    def _read_header(self, line: str) -> Header | None:
        if len(line) > _LONGEST_HEADER or not _MAY_BE_DELIMITED.search(line):
            return None
        for delimiter in DELIMITERS:
            if line.count(delimiter) < 2:
                continue
            titles = list(map(untag, split_line(line, delimiter)))
            fields = find_fields(titles)
            if fields and not self._holds_values(titles):
                return Header([title.strip(' "') for title in titles], fields, delimiter)
        return None

    def _holds_values(self, titles: list[str]) -> bool:
        """Return whether a label has its value beside it, as in "Form: | Hard | Method: | Kick"."""
        filled = [title for title in titles if title.strip()]
        # Where "Form" has no value beside it, the "Lock" after "Method" is a title too.
        keys = pairwise(map(field_of, titles))
        has_bare_label = any(key not in ("", "method") and next_key for key, next_key in keys)
        for label, value in pairwise(filled):
            key = field_of(label)
            if not key or field_of(value) or (key == "method" and has_bare_label):
                continue
            if self._scanner.fits_field(key, value):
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
        block = read_row(
            self._scanner, header, cells, range(index, end), next(reversed(self._headers))
        )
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
        header = Header(titles, fields)
        # The row of names says how many columns there are.
        rows = [merge_extra_cells(cells, len(rows[0])) for cells in rows]
        _labels, *columns = zip_longest(*rows, fillvalue="")
        blocks = []
        for cells in columns:
            if block := read_row(self._scanner, header, list(cells), range(start, end), start):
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

    @cached_property
    def _stacked_cells(self) -> list[_Cell]:
        """What each line would be in a table with a cell to a line."""
        cells = []
        for index, line in enumerate(map(str.strip, self._lines)):
            if line in _EMPTY_CELLS or not _RULED_LINE.fullmatch(line):
                cells.append(_Cell(index, strip_inline_markup(line.strip("| "))))
        return cells

    def _read_stacked_table(self, start: int) -> TablePart | None:
        """Read a table with a cell to a line, for as long as its cells read as rows."""
        if field_of(self._lines[start]) != "name":
            return None
        cells = self._stacked_cells
        place = bisect_left(cells, start, key=attrgetter("line_index"))
        first_cells = cells[place : place + MOST_COLUMNS]
        # Most lines that say "Name" start no table, and the second cell is enough to show it.
        if len(first_cells) < 2 or field_of(first_cells[1].text) in ("", "name"):
            return None
        titles = list(takewhile(_is_bare_label, (cell.text for cell in first_cells)))
        header = Header(titles, find_fields(titles))
        if not header.fields:
            return None
        place += len(titles)
        blocks: list[Block] = []
        while row := cells[place : place + len(titles)]:
            indexes = range(row[0].line_index, row[-1].line_index + 1)
            block = read_row(self._scanner, header, [cell.text for cell in row], indexes, start)
            if block and fits_mostly(self._scanner, block):
                blocks.append(block)
                place += len(row)
                continue
            # A last cell of maneuvers may run over several lines.
            if not blocks or header.fields[-1] != "maneuvers":
                break
            if not add_if_maneuvers(self._scanner, blocks[-1], row[0].text, indexes.start + 1):
                break
            place += 1
        # Line numbers count from 1, so the last one is the index of the line after.
        return TablePart(blocks, end=max(blocks[-1].lines)) if blocks else None


def _is_bare_label(cell: str) -> bool:
    return bool(field_of(cell)) and ":" not in cell


def _find_delimiter_after_corner(line: str) -> str:
    """Return the line's delimiter if its first cell is empty or says "Name", or else ""."""
    for delimiter in SIGN_DELIMITERS:
        if delimiter in line:
            corner = untag(line.strip(" ").removeprefix("|").partition(delimiter)[0].strip())
            return delimiter if not corner or field_of(corner) == "name" else ""
    return ""


class SmallTable(NamedTuple):
    # The indexes of the line of labels, and of the line of values.
    start: int
    row: int
    # The two lines as one: "AC: 7; Dam: 1-6".
    text: str


def read_small_table(scanner: Scanner, lines: Sequence[str], start: int) -> SmallTable | None:
    """Return the table that starts there, if it has no names and just one row."""
    header = lines[start].strip(" \t|")
    if len(header) > _LONGEST_SMALL_HEADER or _NOT_OF_LABELS.search(header):
        return None
    # Most lines are not followed by a line of values, and that is quick to see.
    row = _skip_ruled_lines(lines, start + 1)
    if row >= len(lines) or not _TWO_VALUES.search(lines[row]) or header.isalpha():
        return None
    gap = next((gap for gap in _GAPS if gap.search(header)), None)
    titles = gap.split(header) if gap else _split_labels(header)
    keys = list(map(field_of, titles))
    if sum(key in FACTS for key in keys) < 2 or keys[0] not in FACTS or "name" in keys:
        return None

    # In a line of facts, the secret under such a title would be in the open.
    if has_label_and_value(titles) or mentions_secrecy(header):
        return None

    def read_values(index: int) -> list[str]:
        line = lines[index].strip(" \t|") if index < len(lines) else ""
        cells = gap.split(line) if gap else line.split(maxsplit=len(titles) - 1)
        is_row = len(cells) == len(titles) and scanner.fits_field(field_of(titles[0]), cells[0])
        return cells if is_row else []

    cells = read_values(row)
    if not cells or read_values(row + 1):
        return None
    facts = []
    for title, cell in zip(titles, cells, strict=True):
        if not field_of(title) or not is_empty_cell(field_of(title), cell):
            facts.append(f"{title.strip('*:')}: {cell}")
    return SmallTable(start, row, "; ".join(facts))


def _split_labels(header: str) -> list[str]:
    """Return the labels of "AC Dam Body part", or nothing if it has any other word."""
    words = header.split()
    titles = []
    while words:
        for length in range(_MOST_WORDS_IN_A_LABEL, 0, -1):
            if field_of(title := " ".join(words[:length])):
                titles.append(title)
                del words[:length]
                break
        else:
            return []
    return titles


def _skip_ruled_lines(lines: Sequence[str], start: int) -> int:
    for index in range(start, min(start + _MOST_RULED_LINES, len(lines))):
        if not _RULED_LINE.fullmatch(lines[index]):
            return index
    return start


def read_code(lines: Sequence[str], start: int) -> TablePart | None:
    """Return a refusal of the code that starts at that line, as far as its brackets close."""
    if not _CODE_START.match(lines[start]):
        return None
    depth = 0
    end = start
    while end < len(lines):
        line = lines[end]
        # Where a bracket is never closed, the code ends with its paragraph.
        may_end = not depth or (line[:1].isalpha() and not lines[end - 1].strip())
        if end > start and may_end and not _CODE_START.match(line):
            break
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
        depth = max(depth, 0)
        end += 1
    return TablePart([Block(lines=list(range(start + 1, end + 1)), fault=_FAULT)], end)
