"""The zip that an office file is. The libraries get only parts that were unpacked here."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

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


def name_of(element: Element) -> str:
    """Return the tag without its namespace, of which each format has several versions."""
    return element.tag.rpartition("}")[2]


def find_all(element: Element, name: str) -> Iterator[Element]:
    return element.iterfind(f".//{{*}}{name}")


def read_attribute(element: Element | None, name: str, default: str = "") -> str:
    if element is not None:
        for key, value in element.attrib.items():
            if key.rpartition("}")[2] == name:
                return value
    return default
