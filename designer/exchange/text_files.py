"""The text of a file of notes, of whatever kind it is. Its content decides, and then its name."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from designer.exchange.markup import MOST_CHARACTERS, TOO_LONG
from designer.exchange.office.package import MOST_CELLS, TOO_MANY_CELLS, unpack
from designer.exchange.office.web_page import read_web_page
from designer.rules import InputError
from designer.storage import FileError
from designer.storage.formats.documents import (
    MOST_BYTES,
    SAVE_AS_UTF_8,
    DecodedText,
    decode_text,
    read_bytes,
)

_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".csv", ".tsv", ".tab", ".text")
_OFFICE_SUFFIXES = (".docx", ".xlsx", ".xlsm", ".ods")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
_UNREADABLE_SUFFIXES = (".pdf", ".rtf", ".doc", ".xls", ".odt")
_NOTE_SUFFIXES = (*_TEXT_SUFFIXES, *_OFFICE_SUFFIXES, *_PAGE_SUFFIXES, *_UNREADABLE_SUFFIXES)

_COPY_IT = "Open it, copy its text, and paste that into Import or a text file."
_ZIP_SIGNATURE = b"PK\x03\x04"
# What a file is that can't be read, by its first bytes.
_UNREADABLE = {
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file, or one with a password",
}
_PAGE_START = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|html|table)\b", re.I)
_TABLE_ROW = re.compile(r"<tr\b", re.IGNORECASE)
_WORD_PART = re.compile(r"word/document[0-9]*\.xml")
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_MOST_BYTES_IN_A_CHARACTER = 4
_SIGNATURE_BYTES = 8


def holds_notes(path: Path) -> bool:
    """Return whether the file is for `read_text_file`, and so is not one of the app's own."""
    if path.suffix.lower() in _NOTE_SUFFIXES:
        return True
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return file.read(_SIGNATURE_BYTES).startswith((_ZIP_SIGNATURE, *_UNREADABLE))
    return False


def read_text_file(path: Path, warn: Callable[[str], object] = lambda _: None) -> str:
    """Return the text of a text file, Word file, workbook or web page. Raises `FileError`.

    If its encoding had to be guessed, `warn` is given words that say so.
    """
    content = read_bytes(path)
    try:
        text, guess = _read_content(content, path.suffix.lower())
    except InputError as error:
        raise FileError(path, str(error)) from error
    if len(text) > MOST_CHARACTERS:
        raise FileError(path, TOO_LONG)
    if guess:
        warn(f"{path.name} was read as {guess}. If its letters look wrong, {SAVE_AS_UTF_8}")
    return text


def choose_pasted_text(plain: str, html: str) -> str:
    """Return the text of what was copied. As plain text, a table loses its merged cells."""
    if _TABLE_ROW.search(html) and len(html) <= MOST_BYTES:
        with suppress(InputError):
            return read_web_page(html) or plain
    return plain


def _read_content(content: bytes, suffix: str) -> DecodedText:
    for signature, kind in _UNREADABLE.items():
        if content.startswith(signature):
            raise InputError(f"It is {kind}. {_COPY_IT}")
    if content.startswith(_ZIP_SIGNATURE) or suffix in _OFFICE_SUFFIXES:
        return DecodedText(_require_text(_read_office_file(content)), guess="")
    if len(content) > _MOST_BYTES_IN_A_CHARACTER * MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    text, guess = decode_text(content)
    if "\0" in text:
        raise InputError("It is not a text file.")
    if suffix in (".csv", ".tsv", ".tab") and max(map(text.count, ",;\t")) > MOST_CELLS:
        raise InputError(TOO_MANY_CELLS)
    if suffix in _PAGE_SUFFIXES or _PAGE_START.match(text):
        text = _require_text(read_web_page(text))
    return DecodedText(text, guess)


def _require_text(text: str) -> str:
    if not text.strip():
        raise InputError("There is no text in it. Words in a picture can't be read.")
    return text


def _read_office_file(content: bytes) -> str:
    """Each reader's library is imported only when such a file comes."""
    if len(content) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES // 1_000_000} MB. {_COPY_IT}")
    parts = unpack(content)
    if main_part := next(filter(_WORD_PART.fullmatch, parts), None):
        from designer.exchange.office.word import read_word_file

        return read_word_file(parts, main_part)
    if "xl/workbook.xml" in parts or parts.get("mimetype", b"").startswith(_ODS_TYPE):
        from designer.exchange.office.workbook import read_workbook

        return read_workbook(parts)
    raise InputError(f"It is not a .docx, .xlsx or .ods file. {_COPY_IT}")
