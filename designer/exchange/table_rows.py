"""What every layout of table shares: its headings, and how a row of cells makes a block."""

from dataclasses import dataclass
from typing import NamedTuple

from designer.exchange.block import Block, Doubt
from designer.exchange.labels import FACTS, LISTS, TEXTS, field_of
from designer.exchange.scanner import Scanner
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import mentions_secrecy

MOST_COLUMNS = 60
_LEAST_COLUMNS = 3
_LEAST_FACT_COLUMNS = 2
# With this many columns of facts it is a table of styles, whatever other columns it has.
_SURE_FACT_COLUMNS = 3
# What people put in a cell that has nothing to say, squashed.
_EMPTY_CELLS = ("", "none", "na", "nil", "null")


@dataclass(frozen=True)
class Header:
    titles: list[str]
    # The field of each column, or "" where the title names none.
    fields: list[str]
    # The index of the line at which the table starts.
    start: int
    delimiter: str = ""


class TablePart(NamedTuple):
    """The blocks that some lines gave, and the index of the line after those."""

    blocks: list[Block]
    end: int


def find_fields(titles: list[str]) -> list[str]:
    """Return the field of each column, or nothing if these are not a table's headings."""
    fields: list[str] = []
    for title in titles:
        key = field_of(title)
        is_repeat = key in fields and key != "secret_notes"
        fields.append("" if is_repeat else key)

    fact_count = sum(key in FACTS for key in fields)
    if fact_count < _LEAST_FACT_COLUMNS or len(fields) < _LEAST_COLUMNS:
        return []
    known_count = sum(1 for key in fields if key)
    titled_count = sum(1 for title in titles if title.strip())
    if fact_count < _SURE_FACT_COLUMNS and known_count < titled_count / 2:
        return []

    if "name" not in fields:
        if "" not in fields:
            return []
        fields[fields.index("")] = "name"
    return fields


def read_row(scanner: Scanner, header: Header, cells: list[str], indexes: range) -> Block | None:
    """Return the block of the cells on those lines, or None if they are no row of this table."""
    if len(cells) < _LEAST_COLUMNS:
        return None
    cells = _merge_extra_cells(cells, len(header.fields))
    block = Block(lines=[index + 1 for index in indexes], table_start=header.start)
    line_number = block.lines[0]
    has_fitting_cell = False
    for key, title, raw in zip(header.fields, header.titles, cells, strict=False):
        # An apostrophe keeps a spreadsheet from taking text for a formula or a date.
        cell = raw[1:] if raw.startswith("'") else raw.strip()
        if key in TEXTS:
            block.add_text(key, cell)
        elif _is_empty(key, cell):
            continue
        elif key in LISTS:
            scan = scanner.scan(cell, open_list=key)
            block.add_scan(line_number, scan)
            if scan.fact_count and not scan.unread:
                has_fitting_cell = True
        elif key:
            block.scalars[key] = cell
            if scanner.fits_field(key, cell):
                has_fitting_cell = True
        else:
            _read_unknown_column(scanner, block, title, cell)
    return block if has_fitting_cell else None


def add_if_maneuvers(scanner: Scanner, block: Block, text: str, line_number: int) -> bool:
    """Add the text to the block if it is maneuvers and no more, and return whether it was."""
    scan = scanner.scan(text, open_list="maneuvers")
    if not scan.lists["maneuvers"] or scan.unread or scan.scalars:
        return False
    block.add_scan(line_number, scan)
    return True


def _merge_extra_cells(cells: list[str], column_count: int) -> list[str]:
    """Return a cell for each column. A last cell with commas and no quotes comes in pieces."""
    if len(cells) <= column_count:
        return cells
    last = column_count - 1
    pieces = [cell for cell in cells[last:] if cell.strip()]
    return [*cells[:last], ", ".join(pieces)]


def _is_empty(key: str, cell: str) -> bool:
    squashed = squash_text(cell)
    return squashed in _EMPTY_CELLS or (key == "weapons" and squashed == "varies")


def _read_unknown_column(scanner: Scanner, block: Block, title: str, cell: str) -> None:
    """Read ranks under the name of a method, such as "1, 2" under "Lock". Doubt anything else."""
    line_number = block.lines[0]
    titled_cell = f"{title}: {cell}"
    if mentions_secrecy(title):
        block.add_text("secret_notes", titled_cell)
    elif not add_if_maneuvers(scanner, block, titled_cell, line_number):
        block.doubts.append(Doubt(line_number, titled_cell if title else cell))
