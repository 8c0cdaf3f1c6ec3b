"""What office files share: the zip that each is, their limits, and writing a table as text."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import zip_longest
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from designer.exchange.markup import MOST_CHARACTERS, TOO_LONG
from designer.exchange.notes.vocabulary import field_of
from designer.rules.errors import InputError

MOST_UNPACKED_BYTES = 20_000_000
MOST_PARTS = 2_000
MOST_TAGS = 400_000
DAMAGED = "It is damaged. Open it in the program that made it, and save it again."
TOO_MUCH = "Copy the part that has the styles, and paste that."
# Each part's entry in the zip's directory starts with this.
_ENTRY_SIGNATURE = b"PK\x01\x02"
_TEXT_PARTS = (".xml", ".rels", "mimetype")
# What `zipfile` raises for a zip that is cut short, garbled or locked.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)

# The content of each part, by its path in the zip.
Parts = dict[str, bytes]
MOST_CELLS = 500_000
TOO_MANY_CELLS = f"Its tables cover more than {MOST_CELLS:,} cells. {TOO_MUCH}"
_LABEL_AND_VALUE = 2


def unpack(content: bytes) -> Parts:
    """Return the parts that hold text, and so no pictures. Raises `InputError`."""
    if content.count(_ENTRY_SIGNATURE) > MOST_PARTS:
        raise InputError(f"It has more than {MOST_PARTS:,} parts. {TOO_MUCH}")
    try:
        with ZipFile(BytesIO(content)) as archive:
            entries = [each for each in archive.infolist() if each.filename.endswith(_TEXT_PARTS)]
            if sum(entry.file_size for entry in entries) > MOST_UNPACKED_BYTES:
                limit = MOST_UNPACKED_BYTES // 1_000_000
                raise InputError(f"Unpacked, it is larger than {limit} MB. {TOO_MUCH}")
            parts = {entry.filename: _unpack_part(archive, entry) for entry in entries}
    except InputError:
        raise
    except _ZIP_ERRORS as error:
        raise InputError(DAMAGED) from error
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise InputError("It has a password. Save a copy with none, and open that.")
    if sum(part.count(b"<") for part in parts.values()) > MOST_TAGS:
        raise InputError(f"It has more than {MOST_TAGS:,} tags. {TOO_MUCH}")
    return parts


def _unpack_part(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(DAMAGED)
    with archive.open(entry) as file:
        # A part that is longer than it says stops here, and fails its checksum.
        part = file.read(entry.file_size + 1)
    # Entities can make a small part enormous, and no office program writes them.
    if b"<!ENTITY" in part.replace(b"\0", b""):
        raise InputError(DAMAGED)
    return part


def pack(parts: Parts) -> BytesIO:
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    file.seek(0)
    return file


def parse_part(parts: Parts, name: str) -> Element:
    """Return the part's XML, which is one empty element if there is no such part."""
    if name not in parts:
        return Element("missing")
    try:
        return fromstring(parts[name])
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(DAMAGED) from error


def find_all(element: Element, name: str) -> Iterator[Element]:
    return element.iterfind(f".//{{*}}{name}")


def read_attribute(element: Element | None, name: str, default: str = "") -> str:
    if element is not None:
        for key, value in element.attrib.items():
            if key.rpartition("}")[2] == name:
                return value
    return default


@dataclass(eq=False)
class GridCell:
    """A merged cell is the same `GridCell` at each place that it covers."""

    text: str = ""


Row = list[GridCell]


@dataclass
class Allowance:
    """What one file has come to so far. A merged cell is small in the file, and large as text."""

    _cells: int = 0
    _letters: int = 0

    def spend(self, *, cells: int = 0, letters: int = 0) -> None:
        self._cells += cells
        self._letters += letters
        if self._cells > MOST_CELLS:
            raise InputError(TOO_MANY_CELLS)
        if self._letters > MOST_CHARACTERS:
            raise InputError(TOO_LONG)


def write_table(rows: list[Row], allowance: Allowance) -> str:
    """A cell that is merged down is given in each of its rows, and one merged across only once."""
    groups: list[list[Row]] = []
    for row in rows:
        if not groups or not _continues(groups[-1][-1], row):
            groups.append([])
        groups[-1].append(row)
    lines = [_join_rows(group, allowance) for group in groups]
    # People leave a margin of empty columns on a sheet.
    margin = min((_count_leading_blanks(texts) for texts in lines if any(texts)), default=0)
    lines = [texts[margin:] for texts in lines]
    if any(map(_is_side_by_side, lines)):
        columns = zip_longest(*lines, fillvalue="")
        return "\n\n".join("\n".join(filter(None, column)) for column in columns)
    headings = next((texts for texts in lines if any(texts[_LABEL_AND_VALUE:])), None)
    if not headings:
        return "\n".join("\t".join(texts).rstrip("\t") for texts in lines)
    if len(lines) > 1:
        # A line break in a heading is only there to keep its column narrow.
        headings[:] = [text.replace("\n", " ") for text in headings]
    return "\n".join(map(_write_row, lines))


def _is_side_by_side(texts: list[str]) -> bool:
    """Return whether each cell starts with the same label, as stat blocks in columns do."""
    labels = [text.partition(":")[0].lstrip("- ") for text in texts if text]
    has_values = all(text.partition(":")[2] for text in texts if text)
    return has_values and len(labels) > 1 and len(set(labels)) == 1 and bool(field_of(labels[0]))


def _count_leading_blanks(texts: list[str]) -> int:
    return next(index for index, text in enumerate(texts) if text)


def _continues(above: Row, row: Row) -> bool:
    """Return whether the row only adds to the one above, as with a row for each maneuver."""
    is_shared = [cell is upper for cell, upper in zip(row, above, strict=False) if cell.text]
    # A heading that is merged across has the real headings under it.
    is_over_headings = len(set(above)) < len(above)
    if not is_shared or is_over_headings:
        return False
    return is_shared[0] and sum(is_shared) > len(is_shared) / 2


def _join_rows(rows: list[Row], allowance: Allowance) -> list[str]:
    columns: list[list[str]] = [[] for _ in range(max(map(len, rows)))]
    seen = set()
    for row in rows:
        for column, cell in zip(columns, row, strict=False):
            if cell not in seen:
                seen.add(cell)
                column += cell.text.replace("\t", " ").splitlines()
    texts = ["\n".join(line.strip() for line in column if line.strip()) for column in columns]
    allowance.spend(letters=sum(map(len, texts)))
    return texts


def _write_row(texts: list[str]) -> str:
    if not any(texts[1:]):
        return "".join(texts)
    return "\t".join(map(_quote, texts))


def _quote(text: str) -> str:
    """Quote a cell of several lines, as a spreadsheet does when it is copied."""
    if "\n" in text or text.startswith('"'):
        return '"' + text.replace('"', '""') + '"'
    return text
