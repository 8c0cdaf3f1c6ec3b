"""Draws the pictures of the README and the manual: `uv run python -m tests.tools.screenshots`."""

import os
from dataclasses import replace
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtGui import QColor, QImage, QPainter

from designer.printing.options import PrintOptions
from designer.printing.pages import pages_of
from designer.printing.sheets import plan_sheet
from designer.printing.style_pieces import style_pieces
from designer.printing.units import INCH
from tests.benchmarks.measuring import open_window
from tests.samples import IRON_CRANE
from tests.ui.driving import dialog_of, hover, settle

IMAGES = Path(__file__).parents[2] / "resources" / "manual" / "images"


def save(widget, name):
    widget.resize(1280, 720)
    for _ in range(3):
        settle()
    widget.grab().save(str(IMAGES / f"{name}.png"))


def wizard(window):
    draft = replace(IRON_CRANE, weapons=("sai",), master="Old Mother Wu")
    window.styles.open_wizard(draft.dropping("backward-kick").adding("blind-fighting"), "maneuvers")
    dialog = dialog_of(window)
    hover(dialog.page.grid, dialog.page.model.index_of("backward-kick"))
    save(dialog, "wizard")
    dialog.done(0)


def cards(window):
    book, scale, gap = window.workspace.book, 72 / INCH, 16
    sheet = plan_sheet(PrintOptions("poker", sides="long-edge"))
    pieces = style_pieces("style", book, [IRON_CRANE])
    pieces += style_pieces("deck", book, [book.styles["jujutsu"]])[1:8]
    width, height = round(sheet.width * scale), round(sheet.height * scale)
    image = QImage(2 * width + 3 * gap, height + 2 * gap, QImage.Format.Format_RGB32)
    image.fill(QColor("#e4dac6"))
    with QPainter(image) as painter:
        for at, page in enumerate(list(pages_of(pieces, sheet))[:2]):
            painter.resetTransform()
            painter.translate(gap + at * (width + gap), gap)
            painter.fillRect(0, 0, width, height, QColor("white"))
            painter.scale(scale, scale)
            page.paint(painter)
    image.save(str(IMAGES / "cards.png"))


if __name__ == "__main__":
    main_window = open_window()
    for draw in (wizard, cards):
        draw(main_window)
