"""One style's numbers, set out under a line of labels within its stat block."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from designer.exchange.labels import FACTS, field_of
from designer.exchange.scanner import Scanner
from designer.exchange.table_rows import has_label_and_value, is_empty_cell
from designer.rules.styles.secret_labels import mentions_secrecy

_LONGEST_HEADER = 200
_MOST_WORDS_IN_A_LABEL = 3
# Each is tried in this order. Tabs that only line the columns up count as one.
_GAPS = tuple(map(re.compile, (r"\s*\t\s*", r"\s*\|\s*", r"\s{2,}")))
_NOT_OF_LABELS = re.compile(r"[\d,;]")
_TWO_VALUES = re.compile(r"\S[\s|]")
_RULED_LINE = re.compile(r"[\s|:+=-]*")
_MOST_RULED_LINES = 3


class SmallTable(NamedTuple):
    # The indexes of the line of labels, and of the line of values.
    start: int
    row: int
    # The two lines as one: "AC: 7; Dam: 1-6".
    text: str


def read_small_table(scanner: Scanner, lines: Sequence[str], start: int) -> SmallTable | None:
    """Return the table that starts there, if it has no names and just one row."""
    header = lines[start].strip(" \t|")
    if len(header) > _LONGEST_HEADER or _NOT_OF_LABELS.search(header):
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
