"""Reading a PDF back with another library, in millimetres from the top left."""

import re
from contextlib import closing
from dataclasses import dataclass

import pypdfium2

from designer.printing.output import pdf_job
from designer.printing.pages import lay_out_pages, plan_sheet

MM_PER_POINT = 25.4 / 72
PIXELS_PER_MM = 20


@dataclass
class Glyph:
    character: str
    left: float
    top: float
    right: float
    bottom: float


@dataclass
class ReadPage:
    width: float
    height: float
    text: str
    glyphs: list[Glyph]

    def find(self, word):
        """Return the first and last glyph of `word`."""
        # The reader lists upside-down text from the left, and so backwards.
        for glyphs in (self.glyphs, self.glyphs[::-1]):
            start = spell(glyphs).find(word)
            if start >= 0:
                return glyphs[start], glyphs[start + len(word) - 1]
        raise AssertionError(f"{word} is not on the page")


def to_mm(length):
    return length * 25.4 / 720


def spell(glyphs):
    return "".join(glyph.character for glyph in glyphs)


def squeeze(text):
    """Remove spaces and hyphens, which a reader adds and drops at the ends of lines."""
    return re.sub(r"[\s\-\x02\ufffe\u2060]", "", text)


def print_pdf(path, pieces, options):
    sheet = plan_sheet(options)
    pages = list(lay_out_pages(pieces, sheet))
    list(pdf_job(path, sheet, pages, "Test"))
    return pages


def read_pdf(path):
    with closing(pypdfium2.PdfDocument(path)) as document:
        return [_read_page(page) for page in document]


def _read_page(page):
    text = page.get_textpage()
    width, height = page.get_size()
    glyphs = []
    for index in range(text.count_chars()):
        character = squeeze(chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)))
        if character:
            left, bottom, right, top = text.get_charbox(index)
            box = (left, height - top, right, height - bottom)
            glyphs.append(Glyph(character, *(side * MM_PER_POINT for side in box)))
    return ReadPage(width * MM_PER_POINT, height * MM_PER_POINT, text.get_text_range(), glyphs)


def inked_span(path, page, *, row=None, column=None):
    """Return where the first run of colour starts and ends along a line across the page."""
    with closing(pypdfium2.PdfDocument(path)) as document:
        bitmap = document[page].render(scale=PIXELS_PER_MM * MM_PER_POINT)
        pixels = bytes(bitmap.buffer)
        step = bitmap.n_channels
        if row is not None:
            start = round(row * PIXELS_PER_MM) * bitmap.stride
            line = pixels[start : start + bitmap.width * step : step]
        else:
            line = pixels[round(column * PIXELS_PER_MM) * step :: bitmap.stride]
    run = re.search(rb"[^\xfa-\xff]{100,}", line)
    return run.start() / PIXELS_PER_MM, run.end() / PIXELS_PER_MM
