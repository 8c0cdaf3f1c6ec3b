"""Draws the pictures of the README and the manual: `uv run python -m tests.tools.screenshots`.

With `FOLDER THEME WIDTHxHEIGHT [TEXT_PIXELS]` it draws every screen there, to be looked over.
"""

import sys
from pathlib import Path

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtTest import QTest

from designer.printing.layout.stock import INCH
from designer.printing.options import PrintOptions
from designer.printing.pages import lay_out_pages, plan_sheet
from designer.printing.pieces import make_pieces
from designer.storage.settings import Settings
from tests.benchmarks.measuring import SCRATCH, open_window
from tests.samples import IRON_CRANE
from tests.ui.driving import (
    click,
    dialog_of,
    press,
    type_over,
)
from tests.ui.scenes import wait_while, walk_scenes

IMAGES = Path(__file__).parents[2] / "resources" / "manual" / "images"


PUBLISHED = ("wizard", "sheet", "planner", "odds", "encounter", "fight")
# The manual shows a step's picture 600 pixels wide, so a wider one could not be read.
STEP_WIDTH = 780


def draw_first_card(window):
    """Take the steps that open the manual, and draw each. Undo then takes the style back."""
    styles = window.screens.styles
    top = styles.new_button.mapTo(window, QPoint()).y() - 8
    draw_step("first-new", window, styles.new_button, QRect(100, top, STEP_WIDTH, 86))

    click(styles.new_button)
    wizard = dialog_of(window)
    click(wizard.page.tiles["hard"])
    press(wizard, "Next")
    click(wizard.page.tiles["kick"])
    press(wizard, "Hide card")
    wizard.card_toggle.clearFocus()
    narrow(wizard)
    draw_step("first-method", wizard, wizard.finish_for_me)

    press(wizard, "Finish it for me")
    type_over(wizard.page.lines["name"], "Iron Crane")
    narrow(wizard)
    draw_step("first-review", wizard, wizard.finish)

    press(wizard, "Finish")
    press(styles, "Print…")
    studio = dialog_of(window)
    narrow(studio)
    wait_while(lambda: studio.preview.runner.is_running)
    draw_step("first-print", studio, studio.to_printer)
    studio.reject()
    styles.workspace.history.undo()


def narrow(dialog):
    dialog.resize(STEP_WIDTH, 360)
    QTest.qWait(150)


def draw_step(name, widget, button, part=None):
    """Save the widget or a part of it, with the button ringed, at twice the size for sharpness."""
    part = part or widget.rect()
    image = QImage(2 * part.size(), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    widget.render(image, QPoint(), part)
    ring = QRect(button.mapTo(widget, QPoint()) - part.topLeft(), button.size())
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#1b6ac9"), 3))
        painter.drawRoundedRect(ring.adjusted(-4, -4, 4, 4), 9, 9)
        painter.setPen(QPen(QColor("#8a7f6c"), 2))
        painter.drawRect(QRect(QPoint(), part.size()))
    image.save(str(IMAGES / f"{name}.png"))


def cards(window):
    book, scale, gap = window.workspace.book, 72 / INCH, 16
    sheet = plan_sheet(PrintOptions("poker", sides="long-edge"))
    pieces = make_pieces("style", book, [IRON_CRANE])
    pieces += make_pieces("deck", book, [book.styles["jujutsu"]])[1:8]
    width, height = round(sheet.width * scale), round(sheet.height * scale)
    image = QImage(2 * width + 3 * gap, height + 2 * gap, QImage.Format.Format_RGB32)
    image.fill(QColor("#e4dac6"))
    with QPainter(image) as painter:
        for at, page in enumerate(list(lay_out_pages(pieces, sheet))[:2]):
            painter.resetTransform()
            painter.translate(gap + at * (width + gap), gap)
            painter.fillRect(0, 0, width, height, QColor("white"))
            painter.scale(scale, scale)
            page.paint(painter)
    image.save(str(IMAGES / "cards.png"))


def main(folder=IMAGES, theme="light", size="1280x720", pixels=14):
    Settings(SCRATCH).update({"theme": theme, "text-size": int(pixels)})
    window = open_window()
    window.resize(*map(int, size.split("x")))
    if folder == IMAGES:
        draw_first_card(window)
    for name, widget in walk_scenes(window):
        widget.resize(widget.size().boundedTo(window.size()))
        QTest.qWait(150)
        if folder != IMAGES or name in PUBLISHED:
            widget.grab().save(f"{folder}/{name}.png")
            print(f"{name}: {widget.width()} x {widget.height()}")
    if folder == IMAGES:
        cards(window)
    window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
