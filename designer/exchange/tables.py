"""Styles in tables: with any delimiter, a cell to a line, or a style to a column."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from designer.exchange.block import Block, Doubt
from designer.exchange.labels import LISTS, SCALARS, TEXTS, field_of, unescaped
from designer.exchange.scanner import Scanner
from designer.rules.book.spelling import squash_text

_SPACES = "  "
_DELIMITERS = ("\t", "|", ";", ",", _SPACES)
_LEAST_COLUMNS, _MOST_COLUMNS, _MOST_LINES_IN_A_ROW = 3, 60, 5000
_EMPTY = ("", "none", "na", "nil", "null")
_RULE = re.compile(r"[\s|:+=-]*")


@dataclass(frozen=True)
class _Header:
    delimiter: str
    fields: list[str]
    titles: list[str]
    start: int


class TableReader:
    """`used` gains the index of each line that is part of a table."""

    def __init__(self, scanner: Scanner, lines: Sequence[str]) -> None:
        self._scanner, self._lines = scanner, lines
        self.used: set[int] = set()

    def blocks(self) -> Iterator[Block]:
        at, header = 0, None
        while at < len(self._lines):
            line, after = self._lines[at], at + 1
            if not squash_text(line) and line.count('"') % 2 == 0:
                self.used.update([at] * bool(header and line.strip()))
            elif found := self._stacked(at) or self._transposed(at):
                blocks, after = found
                self.used.update(range(at, after))
                yield from blocks
            elif new := self._header(at):
                header = new
                self.used.add(at)
            elif header:
                cells, end = self._cells(at, header.delimiter)
                if block := self._row(header, cells, range(at, end)):
                    after = self._continued(block, header, end)
                    self.used.update(range(at, after))
                    yield block
            at = after

    def _cells(self, at: int, delimiter: str) -> tuple[list[str], int]:
        """The cells of the row that starts there, and where the next starts."""
        line = self._lines[at]
        if delimiter == "|":
            parts = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
            cleaned = (
                re.sub(r"<br\s*/?>", ", ", part).strip().strip("*").strip() for part in parts
            )
            return [unescaped(cell) for cell in cleaned], at + 1
        if delimiter == _SPACES:
            return re.split(r"\s{2,}", line.strip()), at + 1
        lines = (
            f"{self._lines[n]}\n" for n in islice(range(at, len(self._lines)), _MOST_LINES_IN_A_ROW)
        )
        reader = csv.reader(
            lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True
        )
        try:
            return next(reader), at + reader.line_num
        except csv.Error:
            return line.split(delimiter), at + 1

    def _header(self, at: int) -> _Header | None:
        for delimiter in (each for each in _DELIMITERS if self._lines[at].count(each) > 1):
            if len(self._lines[at]) < 2000:
                titles = (
                    self._cells(at, delimiter)[0]
                    if delimiter in ("|", _SPACES)
                    else self._lines[at].split(delimiter)
                )
                if fields := _fields(titles):
                    return _Header(delimiter, fields, [title.strip(' "') for title in titles], at)
        return None

    def _row(self, header: _Header, cells: list[str], lines: range) -> Block | None:
        """None if the cells don't read as a row of this table."""
        last = len(header.fields) - 1
        if len(cells) < min(_LEAST_COLUMNS, last + 1):
            return None
        if len(cells) > last + 1:
            cells = [*cells[:last], ", ".join(cell for cell in cells[last:] if cell.strip())]
        block, number, fitting = Block([n + 1 for n in lines], table=header.start), lines[0] + 1, 0
        for key, title, raw in zip(header.fields, header.titles, cells, strict=False):
            # An apostrophe keeps a spreadsheet from taking text for a formula or a date.
            cell = raw[1:] if raw.startswith("'") else raw.strip()
            if key in TEXTS:
                block.texts[key] = cell
            elif squash_text(cell) in _EMPTY or (
                key == "weapons" and squash_text(cell) == "varies"
            ):
                continue
            elif key in LISTS:
                scan = self._scanner.scan(cell, key)
                block.take(number, scan)
                fitting += bool(scan.facts) and not scan.unread
            elif key:
                block.scalars[key] = cell
                fitting += self._fits(key, cell)
            elif not self._takes_maneuvers(block, f"{title}: {cell}", lines[0]):
                block.doubts.append(Doubt(number, f"{title}: {cell}" if title else cell))
        return block if fitting else None

    def _fits(self, key: str, cell: str) -> bool:
        scan = self._scanner.scan(f"{key}: {cell}")
        return key in scan.scalars and not scan.unread

    def _continued(self, block: Block, header: _Header, at: int) -> int:
        """A list of maneuvers may run on below its row."""
        while at < len(self._lines) and "maneuvers" in header.fields:
            cells = [cell for cell in self._cells(at, header.delimiter)[0] if cell.strip()]
            if len(cells) != 1 or not self._takes_maneuvers(block, cells[0], at):
                break
            at += 1
        return at

    def _takes_maneuvers(self, block: Block, text: str, at: int) -> bool:
        scan = self._scanner.scan(text, "maneuvers")
        if scan.lists["maneuvers"] and not scan.unread and not scan.scalars:
            block.take(at + 1, scan)
            return True
        return False

    def _stacked(self, at: int) -> tuple[list[Block], int] | None:
        """One cell to a line, as a table comes out of a web page or a PDF."""
        if field_of(self._lines[at]) != "name":
            return None
        lines = ((n, self._lines[n].strip()) for n in range(at, len(self._lines)))
        cells = (
            (n, line.strip("| "))
            for n, line in lines
            if line == "|" or not _RULE.fullmatch(line) or line == "-"
        )
        ahead = list(islice(cells, 2))
        if len(ahead) < 2 or field_of(ahead[1][1]) in ("", "name"):
            return None
        ahead += islice(cells, _MOST_COLUMNS)
        count = next(
            (n for n, (_, cell) in enumerate(ahead) if not field_of(cell) or ":" in cell), 0
        )
        titles = [cell for _, cell in ahead[:count]]
        if not (fields := _fields(titles)):
            return None
        header, blocks, end, queue = (
            _Header("", fields, titles, at),
            list[Block](),
            at,
            ahead[count:],
        )

        def row() -> Block | None:
            queue.extend(islice(cells, max(0, count - len(queue))))
            taken = queue[:count]
            block = (
                self._row(header, [c for _, c in taken], range(taken[0][0], taken[-1][0] + 1))
                if taken
                else None
            )
            fitting = (
                sum(self._fits(key, text) for key, text in block.scalars.items()) if block else 0
            )
            return block if block and 2 * fitting > len(block.scalars) else None

        while block := row():
            blocks.append(block)
            del queue[:count]
            while (
                fields[-1] == "maneuvers"
                and not row()
                and queue
                and self._takes_maneuvers(block, queue[0][1], queue[0][0])
            ):
                del queue[0]
            end = max(block.lines)
        return (blocks, end) if blocks else None

    def _transposed(self, at: int) -> tuple[list[Block], int] | None:
        """Labels down the first column, and a style in each of the others."""
        line = self._lines[at]
        delimiter = next((each for each in _DELIMITERS[:4] if each in line), "")
        corner = line.strip(" ").removeprefix("|").partition(delimiter)[0] if delimiter else "?"
        if field_of(corner.strip() or "name") != "name" or self._header(at):
            return None
        rows, end = list[list[str]](), at
        while end < len(self._lines) and len(rows) < _MOST_COLUMNS:
            cells, after = self._cells(end, delimiter)
            if squash_text(self._lines[end]):
                cells[0] = cells[0] if rows else "name"
                if (
                    len(cells) < 2
                    or not field_of(cells[0])
                    or (rows and field_of(cells[0]) == "name")
                ):
                    break
                rows.append(cells)
            end = after
        titles = [cells[0] for cells in rows]
        if not (fields := _fields(titles)):
            return None
        header, width = _Header("", fields, titles, at), len(rows[0])
        merged = [[*r[: width - 1], ", ".join(r[width - 1 :]), *[""] * width] for r in rows]
        columns = ([cells[n] for cells in merged] for n in range(1, min(width, _MOST_COLUMNS * 20)))
        blocks = list(filter(None, (self._row(header, each, range(at, end)) for each in columns)))
        return (blocks, end) if blocks else None


def _fields(titles: list[str]) -> list[str]:
    """The field of each column, or nothing if these are not a table's headings."""
    fields = [field_of(title) for title in titles]
    fields = [key if key not in fields[:at] else "" for at, key in enumerate(fields)]
    facts = sum(key in (*SCALARS, *LISTS) for key in fields)
    if (
        facts < 2
        or len(fields) < _LEAST_COLUMNS
        or (facts < 3 and 2 * sum(map(bool, fields)) < len(list(filter(str.strip, titles))))
    ):
        return []
    if "name" not in fields and "" in fields:
        fields[fields.index("")] = "name"
    return fields if "name" in fields else []
