"""Poker fronts to PDF, beside a bare QPdfWriter loop that draws the same text. Target: 5 times."""

import subprocess
import sys
from itertools import islice
from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPdfWriter

from designer.printing.fonts import print_font
from designer.printing.options import PrintOptions
from designer.printing.output import pdf_job
from designer.printing.pages import pages_of
from designer.printing.sheets import plan_sheet
from designer.printing.style_pieces import style_pieces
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


def measure(kind, count):
    application()
    book, rng, path = standard_rulebook(), Random(1), SCRATCH / "cards.pdf"
    styles = [roll_style(book, rng) for _ in range(count // (2 if kind == "style" else 5))]
    pieces = style_pieces(kind, book, styles)
    list(pdf_job(path, SHEET, islice(pages_of(pieces[-1:], SHEET), 1), ""))
    before, pages = peak_megabytes(), []
    ours = seconds(
        lambda: pages.extend(pdf_job(path, SHEET, islice(pages_of(pieces, SHEET), count // 9), ""))
    )
    grown = peak_megabytes() - before
    assert len(pages) * 9 == count
    cards = (each.card for page in pages_of(pieces, SHEET) for each in page.placements)
    texts = [" ".join(t.line.text for t in card.front.texts()) for card in islice(cards, count)]
    theirs = seconds(lambda: bare(texts))
    print(
        f"{kind:6}{count:5} fronts: {1000 * ours / count:.2f} ms each, {ours / theirs:.1f} times "
        f"the bare loop; memory +{grown:.0f} MB, PDF {path.stat().st_size / 2**20:.0f} MB"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1], int(sys.argv[2]))
    else:
        # A process for each, so that caches start cold and peak memory is its own.
        for kind in ("deck", "style"):
            for count in ("900", "9000"):
                subprocess.run([sys.executable, "-m", __spec__.name, kind, count], check=True)
