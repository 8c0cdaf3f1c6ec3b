"""Poker cards to PDF, beside a bare QPdfWriter loop that draws the same text.

A style card is a whole style, on one face or two. Targets: 4 times for those, and 5 for a deck.
"""

import json
import subprocess
import sys
from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPdfWriter

from designer.printing.layout.text import print_font
from designer.printing.options import PrintOptions
from designer.printing.output import pdf_job
from designer.printing.pages import lay_out_pages, plan_sheet
from designer.printing.pieces import make_pieces
from designer.rules import roll_style, standard_rulebook
from tests.benchmarks.measuring import SCRATCH, application, peak_megabytes, seconds

SHEET = plan_sheet(PrintOptions("poker"))


def bare(texts):
    writer = QPdfWriter(str(SCRATCH / "bare.pdf"))
    writer.setResolution(720)
    with QPainter(writer) as painter:
        painter.setFont(print_font("body", 70))
        for at, text in enumerate(texts):
            if at and not at % 9:
                writer.newPage()
            box = QRectF(at % 3 * 1800, at % 9 // 3 * 2520, 1600, 2400)
            painter.drawText(box, Qt.TextFlag.TextWordWrap, text)


def print_to_pdf(pieces, path):
    list(pdf_job(path, SHEET, lay_out_pages(pieces, SHEET), ""))


def measure(kind, count):
    application()
    book = standard_rulebook()
    rng = Random(1)
    path = SCRATCH / "cards.pdf"
    # A style has more than four maneuvers, on average.
    styles = [roll_style(book, rng) for _ in range(count + 1 if kind == "style" else count // 4)]
    *pieces, warm_up = make_pieces(kind, book, styles)[: count + 1]
    assert len(pieces) == count
    print_to_pdf([warm_up], path)
    before = peak_megabytes()
    ours = seconds(lambda: print_to_pdf(pieces, path))
    grown = peak_megabytes() - before
    texts = []
    for piece in pieces:
        for face in piece.lay_out(SHEET.stock):
            texts.append(" ".join(text.line.text for text in face.texts()))
    theirs = seconds(lambda: bare(texts))
    print(json.dumps([ours, theirs, grown, path.stat().st_size / 2**20]))


def report(kind, count, runs):
    # A process for each run, so that caches start cold and peak memory is its own.
    command = [sys.executable, "-m", __spec__.name, kind, str(count)]
    found = [json.loads(subprocess.check_output(command)) for _ in range(runs)]
    ours, theirs, grown, size = map(min, zip(*found, strict=True))
    print(
        f"{kind:6}{count:5} cards, best of {runs}: {1000 * ours / count:.2f} ms each, "
        f"{ours / theirs:.1f} times the bare loop; memory +{grown:.0f} MB, PDF {size:.0f} MB"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1], int(sys.argv[2]))
    else:
        for kind in ("deck", "style"):
            report(kind, 900, 5)
            report(kind, 9000, 1)
