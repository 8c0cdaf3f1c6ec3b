"""Reading styles out of whatever text a DM has."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from designer.exchange.block import Reading
from designer.exchange.scanner import Scanner
from designer.exchange.stat_blocks import BlockReader
from designer.exchange.tables import TableReader
from designer.rules import InputError, Rulebook, Style
from designer.rules.book.spelling import squash_text
from designer.rules.progress import Progress, ignore_progress
from designer.storage import FileError, style_from_json
from designer.storage.documents import read_bytes
from designer.storage.parsing import decode_text, parse_document

MOST_CHARACTERS = 2_000_000
# Spaces that word processors use, marks that can't be seen, and the end-of-file mark of DOS.
_ODD = {
    **dict.fromkeys(map(ord, "\u00a0\u202f"), " "),
    **dict.fromkeys(map(ord, "\ufeff\u200b\x1a")),
}
# Perhaps after a code fence or a comment.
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
    return re.split(r"\r\r\n|\r\n|\r|\n", text)


def read_styles(book: Rulebook, text: str, progress: Progress = ignore_progress) -> Findings:
    """A table that repeats an earlier one is read once. Raises `InputError` for too long a text."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"It is longer than {MOST_CHARACTERS:,} characters.")
    scanner, lines = Scanner(book, progress), split_lines(text.translate(_ODD))
    if _JSON_START.match("\n".join(lines)):
        return Findings(_pasted_files(lines), ())
    tables = TableReader(scanner, lines)
    rows, seen = list[Reading](), set[frozenset[Style | None]]()
    for _, blocks_of_table in groupby(tables.blocks(), lambda block: block.table):
        readings = [block.reading(book) for block in blocks_of_table]
        styles = frozenset(reading.style for reading in readings)
        rows += readings if len(styles) < 2 or None in styles or styles not in seen else []
        seen.add(styles)
    blocks = []
    # A table ends the block before it, so that the words after it are not taken as its notes.
    for is_table, run in groupby(enumerate(lines), lambda each: each[0] in tables.used):
        if not is_table:
            blocks += BlockReader(scanner, [(at + 1, line) for at, line in run]).blocks()
    typed = [block.reading(book) for block in blocks if block.is_a_style]
    read = {at + 1 for at in tables.used} | {line for each in typed for line in each.lines}
    stray = tuple(n for n, line in enumerate(lines, 1) if n not in read and squash_text(line))
    return Findings(tuple(sorted((*rows, *typed), key=lambda each: each.lines[:1])), stray)


def _pasted_files(lines: list[str]) -> tuple[Reading, ...]:
    """The text of a style file or, as `roll --json` gives them, of one on each line."""
    filled = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    is_one_a_line = all(line[:1] == "{" and line.rstrip()[-1] == "}" for line in filled.values())
    texts: dict[tuple[int, ...], str] = (
        {(n,): line for n, line in filled.items()} if is_one_a_line else {}
    )
    readings = []
    for numbers, text in (texts or {tuple(filled): "\n".join(lines)}).items():
        try:
            style = style_from_json(parse_document(text.encode(errors="replace")))
        except InputError as error:
            readings.append(Reading(numbers, "", None, str(error)))
        else:
            readings.append(Reading(numbers, style.name, style))
    return tuple(readings)


def read_text_file(path: Path) -> str:
    content = read_bytes(path)
    try:
        if len(content) > 4 * MOST_CHARACTERS:
            raise InputError(f"It is longer than {MOST_CHARACTERS:,} characters.")
        if content.startswith((b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
            raise InputError(
                "It is a document or a workbook. Copy its text, or save it as text or CSV."
            )
        if "\0" in (text := decode_text(content)):
            raise InputError("It is not a text file.")
    except InputError as error:
        raise FileError(path, str(error)) from error
    return text
