"""Office files for tests. python-docx, openpyxl and odfpy wrote those in `cases/office/`."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

OFFICE = Path(__file__).parent / "cases" / "office"
SHEET = "xl/worksheets/sheet1.xml"


def alter(name, part, old, new):
    """Return the bytes of a sample, with the first `old` in one of its parts replaced."""
    result = BytesIO()
    with ZipFile(OFFICE / name) as source, ZipFile(result, "w", ZIP_DEFLATED) as copy:
        for each in source.namelist():
            content = source.read(each)
            if each == part:
                assert old.encode() in content
                content = content.replace(old.encode(), new.encode(), 1)
            copy.writestr(each, content)
    return result.getvalue()


def word_file_with(xml):
    return alter("notes.docx", "word/document.xml", "<w:body>", f"<w:body>{xml}")


FAR_CELL = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
REPEATED_ROW = (
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
    'table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>'
    "</table:table-row><table:table-row>"
)
# Each file that must be refused: how to make it, and some words of the refusal.
REFUSED = {
    "unpacked.docx": (lambda: word_file_with(" " * 21_000_000), "larger than 20 MB"),
    "tags.docx": (lambda: word_file_with("<w:p/>" * 400_000), "400,000 tags"),
    "deep.docx": (lambda: word_file_with("<w:ins>" * 9000 + "</w:ins>" * 9000), "damaged"),
    "unclosed.docx": (lambda: word_file_with("<w:p>"), "damaged"),
    "cut.docx": (lambda: (OFFICE / "notes.docx").read_bytes()[:9000], "damaged"),
    "empty.xlsx": (lambda: b"", "damaged"),
    "far-cell.xlsx": (lambda: alter("styles.xlsx", SHEET, "</sheetData>", FAR_CELL), "cells"),
    "repeats.ods": (
        lambda: alter("styles.ods", "content.xml", "<table:table-row>", REPEATED_ROW),
        "cells",
    ),
    "spaces.ods": (
        lambda: alter("styles.ods", "content.xml", "Otter", '<text:s text:c="2000000000"/>'),
        "2,000,000 characters",
    ),
    "slides.odt": (lambda: alter("styles.ods", "mimetype", "spreadsheet", "text"), "copy its text"),
    "locked.ods": (
        lambda: alter("styles.ods", "META-INF/manifest.xml", "/>", "/><manifest:encryption-data/>"),
        "password",
    ),
    "cells.csv": (lambda: b"a,b,c,d,e,f\n" * 110_000, "500,000 cells"),
    "tags.html": (lambda: b"<b>" * 200_001, "200,000 tags"),
    "spans.html": (lambda: b"<table>" + b"<tr><td colspan=999999>x" * 9, "cells"),
    "picture.html": (lambda: b"<img src=styles.png>", "no text"),
    "notes.pdf": (lambda: b"%PDF-1.7\n", "copy its text"),
    "notes.rtf": (lambda: b"{\\rtf1 Crane}", "copy its text"),
    "notes.doc": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "copy its text"),
}
