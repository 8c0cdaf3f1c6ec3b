"""Reading styles out of whatever text a DM has."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from designer.exchange.block import Block, Reading
from designer.exchange.escaping import drop_odd_characters
from designer.exchange.scanner import Scanner
from designer.exchange.stat_blocks import BlockReader
from designer.exchange.style_making import make_reading
from designer.exchange.tables import TableReader
from designer.rules import InputError, Rulebook, Style
from designer.rules.book.spelling import squash_text
from designer.rules.progress import Progress, ignore_progress
from designer.storage import style_from_json
from designer.storage.parsing import parse_document

MOST_CHARACTERS = 2_000_000
TOO_LONG = f"It is longer than {MOST_CHARACTERS:,} characters."
_DOS_END_OF_FILE = "\x1a"

# Any system's line ending, and the "\r\r\n" of a file that was converted twice.
_LINE_ENDING = re.compile(r"\r\r\n|\r\n|\r|\n")
# The start of a JSON object, '{ "', perhaps after a code fence or a "//" comment.
_JSON_START = re.compile(r'(?:\s*+(?:```|//)[^\n]*+)*+\s*+\{\s*+["/]')


@dataclass(frozen=True)
class Findings:
    readings: tuple[Reading, ...]
    # The lines, counted from 1, that belong to no style.
    stray: tuple[int, ...]

    @property
    def styles(self) -> list[Style]:
        return [reading.style for reading in self.readings if reading.style]


def split_lines(text: str) -> list[str]:
    return _LINE_ENDING.split(text)


def read_styles(book: Rulebook, text: str, progress: Progress = ignore_progress) -> Findings:
    """Return the styles of the text's tables and stat blocks, in the order in which they stand.

    A table that repeats an earlier one is read once. Raises `InputError` for too long a text.
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    lines = [drop_odd_characters(line) for line in split_lines(text.replace(_DOS_END_OF_FILE, ""))]
    if _JSON_START.match("\n".join(lines)):
        return Findings(readings=_read_pasted_files(lines), stray=())

    scanner = Scanner(book, progress)
    tables = TableReader(scanner, lines)
    readings = _read_each_table_once(book, tables.read_blocks())
    table_lines = {index + 1 for index in tables.used_indexes}

    used_lines = set(table_lines)
    for block in _find_stat_blocks(scanner, lines, table_lines):
        reading = make_reading(book, block)
        readings.append(reading)
        used_lines.update(reading.lines)
    readings.sort(key=lambda reading: reading.lines[:1])

    stray = []
    for number, line in enumerate(lines, 1):
        if number not in used_lines and squash_text(line):
            stray.append(number)
    return Findings(readings=tuple(readings), stray=tuple(stray))


def _read_each_table_once(book: Rulebook, rows: Iterable[Block]) -> list[Reading]:
    readings = []
    tables_seen: set[frozenset[Style | None]] = set()
    for _, rows_of_table in groupby(rows, lambda row: row.table_start):
        table = [make_reading(book, row) for row in rows_of_table]
        styles = frozenset(reading.style for reading in table)
        # A table of one style, or with a fault, is never taken for a repeat.
        is_repeat = styles in tables_seen and len(styles) > 1 and None not in styles
        if not is_repeat:
            readings += table
        tables_seen.add(styles)
    return readings


def _find_stat_blocks(scanner: Scanner, lines: list[str], table_lines: set[int]) -> list[Block]:
    # A table ends the block before it, so that the words after it are not taken as its notes.
    stretches: list[list[tuple[int, str]]] = [[]]
    for number, line in enumerate(lines, 1):
        if number not in table_lines:
            stretches[-1].append((number, line))
        elif stretches[-1]:
            stretches.append([])
    blocks = []
    for stretch in stretches:
        blocks += BlockReader(scanner, stretch).read_blocks()
    return [block for block in blocks if block.is_a_style]


def _read_pasted_files(lines: list[str]) -> tuple[Reading, ...]:
    """Read the text of a style file or, as `roll --json` gives them, of one on each line."""
    filled = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    if all(line.startswith("{") and line.rstrip().endswith("}") for line in filled.values()):
        return tuple(_read_pasted_file(line, (number,)) for number, line in filled.items())
    return (_read_pasted_file("\n".join(lines), tuple(filled)),)


def _read_pasted_file(text: str, line_numbers: tuple[int, ...]) -> Reading:
    try:
        style = style_from_json(parse_document(text.encode(errors="replace")))
    except InputError as error:
        return Reading(lines=line_numbers, name="", style=None, fault=str(error))
    return Reading(lines=line_numbers, name=style.name, style=style)
