"""A table of a page, a document or a sheet, written as rows with tabs between the cells."""

from dataclasses import dataclass

from designer.exchange.office.package import TOO_MUCH
from designer.exchange.typed_lines import MOST_CHARACTERS, TOO_LONG
from designer.rules.errors import InputError

MOST_CELLS = 500_000
TOO_MANY_CELLS = f"Its tables cover more than {MOST_CELLS:,} cells. {TOO_MUCH}"
_LABEL_AND_VALUE = 2


@dataclass(eq=False)
class Cell:
    """A merged cell is the same `Cell` at each place that it covers."""

    text: str = ""


Row = list[Cell]


class Allowance:
    """What one file may still come to. A merged cell is small in the file, and large as text."""

    def __init__(self) -> None:
        self._cells = 0
        self._letters = 0

    def spend(self, *, cells: int = 0, letters: int = 0) -> None:
        self._cells += cells
        self._letters += letters
        if self._cells > MOST_CELLS:
            raise InputError(TOO_MANY_CELLS)
        if self._letters > MOST_CHARACTERS:
            raise InputError(TOO_LONG)


def write_table(rows: list[Row], allowance: Allowance) -> str:
    """A cell that is merged down is given in each of its rows, and one merged across only once."""
    lines = []
    for group in _group_rows(rows):
        texts = _join_rows(group)
        allowance.spend(letters=sum(map(len, texts)))
        lines.append(texts)
    # People leave a margin of empty columns on a sheet.
    margin = min((_count_leading_blanks(texts) for texts in lines if any(texts)), default=0)
    lines = [texts[margin:] for texts in lines]
    is_narrow = all(not any(texts[_LABEL_AND_VALUE:]) for texts in lines)
    if len(lines) > 1 and not is_narrow:
        _unwrap_headings(lines)
    write_row = _write_label_and_value if is_narrow else _write_row
    return "\n".join(write_row(texts) for texts in lines)


def _unwrap_headings(lines: list[list[str]]) -> None:
    """A line break in a heading is only there to keep its column narrow."""
    headings = next(texts for texts in lines if any(texts[_LABEL_AND_VALUE:]))
    headings[:] = [text.replace("\n", " ") for text in headings]


def _count_leading_blanks(texts: list[str]) -> int:
    return next(index for index, text in enumerate(texts) if text)


def _group_rows(rows: list[Row]) -> list[list[Row]]:
    groups: list[list[Row]] = []
    for row in rows:
        if groups and _continues(groups[-1][-1], row):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _continues(above: Row, row: Row) -> bool:
    """Return whether the row only adds to the one above, as with a row for each maneuver."""
    is_shared = [cell is upper for cell, upper in zip(row, above, strict=False) if cell.text]
    # A heading that is merged across has the real headings under it.
    is_over_headings = len(set(above)) < len(above)
    if not is_shared or is_over_headings:
        return False
    return is_shared[0] and sum(is_shared) > len(is_shared) / 2


def _join_rows(rows: list[Row]) -> list[str]:
    columns: list[list[str]] = [[] for _ in range(max(map(len, rows)))]
    seen = set()
    for row in rows:
        for column, cell in zip(columns, row, strict=False):
            if cell not in seen:
                seen.add(cell)
                column += cell.text.replace("\t", " ").splitlines()
    return ["\n".join(line.strip() for line in column if line.strip()) for column in columns]


def _write_row(texts: list[str]) -> str:
    if not any(texts[1:]):
        return "".join(texts)
    return "\t".join(map(_quote, texts))


def _quote(text: str) -> str:
    """Quote a cell of several lines, as a spreadsheet does when it is copied."""
    if "\n" in text or text.startswith('"'):
        return '"' + text.replace('"', '""') + '"'
    return text


def _write_label_and_value(texts: list[str]) -> str:
    return "\t".join(texts).rstrip("\t")
