"""Draws the pictures of the README and the manual: `uv run python -m tests.tools.screenshots`.

With `FOLDER THEME WIDTHxHEIGHT [TEXT_PIXELS]` it draws every screen there, to be looked over.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtTest import QTest

from designer.printing.layout.stock import INCH
from designer.printing.options import PrintOptions
from designer.printing.pages import lay_out_pages, plan_sheet
from designer.printing.style_pieces import make_style_pieces
from designer.rules import Foe
from designer.rules.characters.npc import roll_npc
from designer.rules.combat.to_hit import Situation
from designer.rules.fights import dm, steps
from designer.storage.settings import Settings
from tests.benchmarks.measuring import SCRATCH, open_window
from tests.samples import IRON_CRANE
from tests.ui.driving import (
    choose,
    click,
    dialog_of,
    from_menu,
    hover,
    open_encounter,
    pick_fighter,
    press,
    select_step,
    settle,
    start_fight,
    take_with,
    type_over,
)

IMAGES = Path(__file__).parents[2] / "resources" / "manual" / "images"


PUBLISHED = ("wizard", "sheet", "planner", "odds", "encounter", "fight")
# The manual shows a step's picture 600 pixels wide, so a wider one could not be read.
STEP_WIDTH = 780


def finish(is_busy):
    settle()
    while is_busy():
        QTest.qWait(20)


def scenes(window):
    """Each screen and large dialog in turn, with something in it."""
    styles, characters, combat = (
        window.screens.styles,
        window.screens.characters,
        window.screens.combat,
    )
    yield "first-start", window
    dialog = wizard(window)
    finish(lambda: dialog.strength.job.is_working)
    yield "wizard", dialog
    for step in ("form", "method", "weapons"):
        dialog.draft.go_to(step)
        yield step, dialog
    dialog.draft.go_to("review")
    yield "review", dialog
    dialog.done(0)
    styles.share()
    yield "share", (dialog := dialog_of(window))
    dialog.reject()
    styles.print()
    yield "studio", (dialog := dialog_of(window))
    dialog.reject()
    styles.order_style()
    dialog = dialog_of(window)
    finish(lambda: dialog.job.is_running or dialog.weighing.is_working)
    yield "order", dialog
    dialog.reject()
    window.view.importer.import_text("Grey Heron (Hard/Soft, Lock): Lock 1-3, Faint, Mental 2")
    yield "import", (dialog := dialog_of(window))
    dialog.reject()
    window.actions_by_name["sample"].trigger()
    characters.view.setCurrentIndex(2)
    yield "edit", window
    characters.view.setCurrentIndex(0)
    for typed in ("15", "+", "7", "13"):
        characters.view.play.turn.answer(typed)
    yield "sheet", window
    characters.view.play.open_bout.cancel()
    select_step(characters, "Eagle Claw")
    planner = characters.view.planner
    finish(lambda: planner.chances.job.is_working)
    press(planner.strongest, "Find")
    finish(lambda: planner.strongest.job.is_running)
    yield "planner", window
    from_menu(planner.menu, "New plan")
    choose(planner.beside, "Compare with")
    finish(lambda: planner.chances.job.is_working)
    yield "two-plans", window
    window.screens.reveal(styles, "jujutsu")
    styles.details.setCurrentIndex(2)
    finish(lambda: styles.details.strength.is_working)
    yield "strength", window
    styles.show_odds()
    yield "odds-at-first", window
    press(combat, "Best round")
    finish(lambda: combat.odds.advice.job.is_working)
    press(combat, "Use this plan")
    yield "odds", window
    press(combat, "More")
    press(combat, "Other plans")
    yield "odds-unfolded", window
    yield from encounter_scenes(window)
    take = combat.open_fight.take
    ronin = Foe(5, "5", name="Ronin", hit_points=30, damage="1d10")
    combat.open_fight.open(with_party=False)
    start_fight(window)
    take("Add", partial(dm.join, newcomer=characters.current, side=0))
    take("Add", partial(dm.join, newcomer=ronin, side=1, number=4))
    take_with(combat.open_fight, steps.roll_initiative, 5, 2)
    for option_id, rolls in (("circle-kick", (20, 3, 2, 4)), ("feint", (12,))):
        step = partial(steps.act, option_id=option_id, target="c2", situation=Situation())
        take_with(combat.open_fight, step, *rolls)
    finish(lambda: combat.fight.outlook.job.is_working)
    yield "fight", window
    window.actions_by_name["odds"].trigger()
    press(combat, "Best round")
    finish(lambda: combat.fight_odds.advice.job.is_working)
    yield "fight-odds", window
    window.screens.show_screen(window.screens.house)
    yield "house", window
    press(window.screens.house, "Choose maneuvers…")
    yield "beyond", (dialog := dialog_of(window))
    dialog.reject()
    window.screens.house.open_rules.edit_entry(
        "maneuvers", window.workspace.book.maneuvers["great-throw"]
    )
    yield "maneuver", (dialog := dialog_of(window))
    dialog.reject()
    window.campaigns.create("Friday night")
    window.workspace.campaigns_changed.emit()
    yield "two-campaigns", window
    for name in ("share-campaign", "move-to", "new-campaign"):
        window.actions_by_name[name].trigger()
        yield name, (dialog := dialog_of(window))
        dialog.reject()
    window.open_files([Path(__file__).parents[1] / "formats" / "v1" / "campaign.json"])
    yield "open-campaign", (dialog := dialog_of(window))
    dialog.reject()
    for name in ("find-anything", "about", "manual"):
        window.actions_by_name[name].trigger()
        yield name, (dialog := dialog_of(window))
        dialog.reject()


def encounter_scenes(window):
    page = open_encounter(window)
    yield "encounter-empty", window
    book = window.workspace.book
    monk = roll_npc(book, Random(3), book.styles["kung-fu"], "monk", 6)
    page.add(0, [(replace(monk, name="Li Wei", id="li", played_by="player"), 1)])
    ronin = roll_npc(book, Random(2), book.styles["jujutsu"], "bushi", 7)
    page.add(1, [(replace(ronin, id="ronin"), 1)])
    pick_fighter(page.pickers[1], "4 bandits")
    press(page, "Hard")
    finish(lambda: page.outlook.adjusting.is_running or page.outlook.job.is_running)
    yield "encounter", window
    page.pickers[1].show_matches()
    yield "picker", page.pickers[1].popup
    page.pickers[1].popup.hide()
    press(page, "Watch one bout")
    yield "watch", (dialog := dialog_of(window))
    dialog.reject()
    press(page, "Tournament…")
    dialog = dialog_of(window)
    for at in range(dialog.list.count()):
        dialog.list.item(at).setCheckState(Qt.CheckState.Checked)
    finish(lambda: dialog.job.is_running)
    yield "tournament", dialog
    dialog.reject()


def wizard(window):
    draft = replace(IRON_CRANE, weapons=("sai",), master="Old Mother Wu")
    window.screens.styles.open_wizard(
        draft.dropping("backward-kick").adding("blind-fighting"), "maneuvers"
    )
    dialog = dialog_of(window)
    hover(dialog.page.grid, dialog.page.model.index_of("backward-kick"))
    return dialog


def draw_first_card(window):
    """Take the steps that open the manual, and draw each. Undo then takes the style back."""
    styles = window.screens.styles
    draw_step("first-new", window, styles.new_button, QRect(100, 76, STEP_WIDTH, 82))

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
    finish(lambda: studio.preview.runner.is_running)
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
    pieces = make_style_pieces("style", book, [IRON_CRANE])
    pieces += make_style_pieces("deck", book, [book.styles["jujutsu"]])[1:8]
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
    for name, widget in scenes(window):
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
