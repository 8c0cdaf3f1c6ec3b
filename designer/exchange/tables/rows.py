"""What every layout of table shares: its cells, its headings, and how a row makes a block."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from designer.exchange.markup import strip_inline_markup, unescape_markdown
from designer.exchange.notes.blocks import Block, Doubt
from designer.exchange.notes.lines import read_title
from designer.exchange.notes.scan import Scan
from designer.exchange.notes.scanner import Scanner
from designer.exchange.notes.vocabulary import (
    EXPORTED_COLUMNS,
    FACTS,
    LISTS,
    SCALARS,
    STATED,
    TEXTS,
    field_of,
    is_known_title,
    list_possible_fields,
)
from designer.rules.book.spelling import squash_text
from designer.rules.frozen import frozen
from designer.rules.names import shorten
from designer.rules.styles.secret_labels import mentions_secrecy, untag

_SPACES = "  "
SIGN_DELIMITERS = ("\t", "|", ";", ",")
# With these, a cell may be in quotation marks.
QUOTING_DELIMITERS = ("\t", ";", ",")
# For what shows the header of a wiki's or a forum's table: a row's ends, and what parts its cells.
_MARKED_UP_ROWS = {
    "!!": (re.compile(r"^[!|]"), re.compile(r"!!|\|\|")),
    "^": (re.compile(r"^[|^]|[|^]$"), re.compile(r"[|^]")),
    "[/t": (
        re.compile(r"^(?:\[table\])?\[tr\] ?\[t[dh]\]|\[/t[dh]\] ?\[/tr\](?:\[/table\])?$"),
        re.compile(r"\[/t[dh]\] ?\[t[dh]\]"),
    ),
}
# Each is tried in this order.
DELIMITERS = (*SIGN_DELIMITERS, *_MARKED_UP_ROWS, _SPACES)
# The bar between two cells of a Markdown table, but not the "\|" within one.
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
# "<br>" or "<br />".
_HTML_LINE_BREAK = re.compile(r"<br\s*/?>")
# "**Ox**" or "*Ox*", but not the footnote's star of "Ox*".
_EMPHASIS = re.compile(r"^\*{1,3}(?P<text>[^*].*?)\*{1,3}$")
# The gap between columns that are lined up by hand: "Karate    8".
_RUN_OF_SPACES = re.compile(r"\s{2,}")
MOST_COLUMNS = 60
_LEAST_COLUMNS = 3
_LEAST_FACT_COLUMNS = 2
# With this many columns of facts or names it is a table of styles, whatever other columns it has.
_SURE_COLUMNS = 3
# What people put in a cell that has nothing to say, squashed.
_EMPTY_CELLS = ("", "none", "na", "nil", "null")
# The titles of a column that only numbers the rows, squashed. "#" has no letters.
_NUMBERING_TITLES = ("no", "nr", "num", "number")
# The title of a column by which a style is rolled.
_DIE = re.compile(r"\s*+(?:1?d(?:\d{1,3}|%)|roll|die|die roll)\s*+", re.IGNORECASE)
# These are read in the same way whether or not their column is hidden.
_SETTINGS = set(TEXTS) - {"master", "origin", "notes"}
# What says yes, under the name of a maneuver or a weapon.
_TICKS = frozenset({"x", "y", "yes", "true", "1", *"✓✔✅☑√•●*+"})
# What says no there.
_NOES = frozenset({"n", "no", "false", "0"})
# With no title to say so, the names are looked for only this far in.
_MOST_COLUMNS_BEFORE_NAMES = 2
# What may follow a cell's value and leave it sure: the "(Move)" of "Legs (Move)", or a word.
_AFTER_A_VALUE = re.compile(r"[ ,;]*+(?:$|[^\d/ ,;.+-])")


def split_line(line: str, delimiter: str) -> list[str]:
    """Return the cells of one line, with no regard for quotation marks."""
    if delimiter == "|":
        inside = line.strip().removeprefix("|").removesuffix("|")
        return [_clean_markdown_cell(cell) for cell in _UNESCAPED_BAR.split(inside)]
    if delimiter in _MARKED_UP_ROWS:
        ends, between_cells = _MARKED_UP_ROWS[delimiter]
        inside = ends.sub("", line.strip())
        return [_clean_markdown_cell(cell) for cell in between_cells.split(inside)]
    if delimiter == _SPACES:
        return _RUN_OF_SPACES.split(line.strip())
    return line.split(delimiter)


def _clean_markdown_cell(cell: str) -> str:
    on_one_line = _HTML_LINE_BREAK.sub(", ", cell)
    without_bold = _EMPHASIS.sub(r"\g<text>", on_one_line.strip()).strip()
    return unescape_markdown(strip_inline_markup(without_bold))


@frozen
class Header:
    titles: list[str]
    # The field of each column, or "" where the title names none.
    fields: list[str]
    delimiter: str = ""

    @cached_property
    def is_of_export(self) -> bool:
        """Whether the app wrote it, so that each name is just as it should be."""
        return tuple(self.titles[: len(EXPORTED_COLUMNS)]) == EXPORTED_COLUMNS


class TablePart(NamedTuple):
    """The blocks that some lines gave, and the index of the line after those."""

    blocks: list[Block]
    end: int


def has_label_and_value(titles: list[str]) -> bool:
    """Return whether only some have a colon, as "Method:" has before its value "Weapon"."""
    filled = [title.strip(" *") for title in titles if title.strip()]
    with_colon = [title for title in filled if title.endswith(":")]
    return any(":" in title for title in filled) and len(with_colon) < len(filled)


def find_fields(titles: list[str]) -> list[str]:
    """Return the field of each column, or nothing if these are not a table's headings."""
    keys = list(map(field_of, titles))
    fact_count = len(set(keys).intersection(FACTS))
    if not fact_count or len(keys) < _LEAST_COLUMNS:
        return []
    unsure_titles = [title for title, key in zip(titles, keys, strict=True) if not key]
    fact_count += sum(map(is_known_title, unsure_titles))
    if fact_count < _LEAST_FACT_COLUMNS:
        return []

    fields: list[str] = []
    name_count = keys.count("name")
    for title, key in zip(titles, keys, strict=True):
        # Beside a column of styles, "School" is where each is taught.
        if name_count > 1 and squash_text(title) == "school":
            key = ""
        is_repeat = key in fields and key != "secret_notes"
        fields.append("" if is_repeat else key)

    known_count = sum(1 for key in fields if key)
    titled_count = sum(1 for title in titles if title.strip())
    is_sure = fact_count + min(name_count, 1) >= _SURE_COLUMNS
    if not is_sure and known_count < titled_count / 2:
        return []

    if "name" not in fields:
        for column, title in enumerate(titles[:_MOST_COLUMNS_BEFORE_NAMES]):
            if fields[column] in FACTS or list_possible_fields(title):
                break
            if not fields[column] and not _is_numbering(title) and not _DIE.fullmatch(title):
                fields[column] = "name"
                break
    return fields


def _is_numbering(title: str) -> bool:
    return title.strip() == "#" or squash_text(title) in _NUMBERING_TITLES


def read_row(
    scanner: Scanner, header: Header, cells: list[str], indexes: range, table_start: int
) -> Block | None:
    """Return the block of the cells on those lines, or None if they are no row of this table."""
    if len(cells) < _LEAST_COLUMNS:
        return None
    if "name" not in header.fields and _starts_with_name(scanner, header, cells):
        header = replace(header, titles=["", *header.titles], fields=["name", *header.fields])
    cells = _line_up(scanner, header, merge_extra_cells(cells, len(header.fields)))
    if not any(_check_fit(scanner, header, cells)):
        return None
    block = Block(lines=[index + 1 for index in indexes], table_start=table_start)
    for key, title, raw in zip(header.fields, header.titles, cells, strict=False):
        cell = _clean_cell(raw)
        is_empty = is_empty_cell(key, cell)
        if not is_empty:
            block.filled_columns.add(title)
        if key == "name":
            _read_name(block, header, title, cell)
        elif untag(raw) != raw and key not in _SETTINGS:
            _read_hidden_cell(scanner, block, key, title, cell)
        elif key in TEXTS:
            block.add_text(key, cell)
        elif not key and cell.lower() in _TICKS and (among := _find_list_of(scanner, title)):
            block.add_scan(block.lines[0], scanner.scan(title, open_list=among))
            block.filled_columns.add(title)
        elif is_empty or (not key and cell.lower() in _NOES and _find_list_of(scanner, title)):
            continue
        elif key:
            _read_fact(scanner, block, key, title, cell)
        else:
            _read_unknown_column(scanner, block, title, cell)
    return block


def fits_mostly(scanner: Scanner, block: Block) -> bool:
    """Return whether most of a row's values suit their columns."""
    fitting = sum(scanner.fits_field(key, text) for key, text in block.scalars.items())
    return fitting > len(block.scalars) / 2


def _clean_cell(raw: str) -> str:
    # An apostrophe keeps a spreadsheet from taking text for a formula or a date.
    return raw[1:] if raw.startswith("'") else untag(raw.strip())


def _fits_column(scanner: Scanner, key: str, cell: str) -> bool:
    if key not in FACTS or is_empty_cell(key, cell):
        return False
    if key not in LISTS:
        return scanner.fits_field(key, cell)
    scan = scanner.scan(cell, open_list=key)
    return bool(scan.lists[key]) and not scan.unread


def _check_fit(scanner: Scanner, header: Header, cells: list[str]) -> Iterator[bool]:
    for key, cell in zip(header.fields, cells, strict=False):
        yield _fits_column(scanner, key, _clean_cell(cell))


def _starts_with_name(scanner: Scanner, header: Header, cells: list[str]) -> bool:
    """Return whether the row has a name, though the header has no corner for it."""
    first_field = header.fields[0]
    if len(cells) <= len(header.fields) or _fits_column(scanner, first_field, cells[0]):
        return False
    return _fits_column(scanner, first_field, cells[1])


def _line_up(scanner: Scanner, header: Header, cells: list[str]) -> list[str]:
    """Put back the first cells of a short row, which is what is left of those merged downward."""
    width = len(header.fields)
    if len(cells) >= width:
        return cells
    shifted = [""] * (width - len(cells)) + cells
    count = sum(_check_fit(scanner, header, cells))
    return shifted if sum(_check_fit(scanner, header, shifted)) > count + 1 else cells


def _read_name(block: Block, header: Header, title: str, cell: str) -> None:
    if header.is_of_export:
        block.texts["name"] = cell
        return
    block.set_title(block.lines[0], read_title(cell))
    if title.strip() and not field_of(title):
        block.remarks.append(f'The column "{shorten(title)}" is taken as the names.')
        if not any(map(str.isalpha, cell)):
            block.fault = f'It seems to be a row of rules, since its "{shorten(title)}" is no name.'


def _read_hidden_cell(scanner: Scanner, block: Block, key: str, title: str, cell: str) -> None:
    """Take its maneuvers as secrets, and a number that the style needs. The rest is secret text."""
    if is_empty_cell(key, cell):
        return
    is_used = False
    if key == "maneuvers":
        scan = scanner.scan(cell, open_list=key)
        block.lists[key] += scan.lists[key]
        block.marked_secret += scan.lists[key]
        is_used = not scan.unread and not scan.says_more and not scan.lists["weapons"]
    elif key in SCALARS:
        scan = scanner.scan(f"{key}: {cell}")
        if key in scan.scalars:
            block.scalars[key] = scan.scalars[key]
            is_used = not scan.unread and not scan.says_more
    if not is_used:
        block.add_text("secret_notes", f"{title}: {cell}" if title else cell)
    block.remarks.append("What was hidden in its table has come in as secret.")


def _read_fact(scanner: Scanner, block: Block, key: str, title: str, cell: str) -> None:
    """Read a list, "7", or "Legs (Move)". Any other is kept as written, for the fault to quote."""
    if key in LISTS:
        block.add_scan(block.lines[0], scanner.scan(cell, open_list=key), f"{title}: {cell}")
        return
    scan = scanner.scan(f"{key}: {cell}")
    value = scan.scalars.get(key, "")
    is_sure = bool(value) and not cell.endswith(STATED)
    if is_sure and scan.unread:
        is_sure = key != "body_part" and bool(_AFTER_A_VALUE.match(cell, len(value)))
    if not is_sure:
        scan = Scan(scalars={key: cell})
    elif scan.unread:
        # A doubt must quote the cell, and not the label that was put before it.
        unread = [each._replace(text=each.text.removeprefix(f"{key}: ")) for each in scan.unread]
        scan = replace(scan, unread=unread)
    block.add_scan(block.lines[0], scan, f"{title}: {cell}")


def add_if_maneuvers(scanner: Scanner, block: Block, text: str, line_number: int) -> bool:
    """Add the text to the block if it is maneuvers and no more, and return whether it was."""
    scan = scanner.scan(text, open_list="maneuvers")
    if not scan.lists["maneuvers"] or scan.unread or scan.scalars:
        return False
    block.add_scan(line_number, scan)
    return True


def merge_extra_cells(cells: list[str], column_count: int) -> list[str]:
    """Return a cell for each column. A last cell with commas and no quotes comes in pieces."""
    if len(cells) <= column_count:
        return cells
    last = column_count - 1
    pieces = [cell for cell in cells[last:] if cell.strip()]
    return [*cells[:last], ", ".join(pieces)]


@lru_cache(maxsize=1024)
def is_empty_cell(key: str, cell: str) -> bool:
    squashed = squash_text(cell)
    return squashed in _EMPTY_CELLS or (key == "weapons" and squashed == "varies")


def _read_unknown_column(scanner: Scanner, block: Block, title: str, cell: str) -> None:
    """Read what suits a vague title, or ranks such as "1, 2" under "Lock". Doubt anything else."""
    line_number = block.lines[0]
    titled_cell = f"{title}: {cell}"
    if _is_numbering(title) and cell.rstrip(".)").isdigit():
        return
    if key := _choose_field(scanner, title, cell):
        _read_fact(scanner, block, key, title, cell)
    elif mentions_secrecy(title):
        block.add_text("secret_notes", titled_cell)
    elif _DIE.fullmatch(title):
        block.add_text("notes", titled_cell)
    elif not add_if_maneuvers(scanner, block, titled_cell, line_number):
        block.doubts.append(Doubt(line_number, titled_cell if title else cell))


def _choose_field(scanner: Scanner, title: str, cell: str) -> str:
    """Return the field that the title may name and the cell suits, or ""."""
    for key in list_possible_fields(title):
        if key in LISTS and scanner.scan(cell, open_list=key).lists[key]:
            return key
        if _fits_column(scanner, key, cell):
            return key
    return ""


def _find_list_of(scanner: Scanner, title: str) -> str:
    """Return "weapons" or "maneuvers" if the title is the name of one, or else ""."""
    return next((key for key in LISTS if _fits_column(scanner, key, title)), "")
