"""A click in the maneuver grid: checking, look-ahead, and everything repainted. Target: 16 ms.

Beyond the book is on, and the strength is being worked out meanwhile.
"""

from dataclasses import replace
from random import Random

from PySide6.QtTest import QTest

from designer.rules import roll_style
from designer.rules.book.beyond_the_book import add_beyond_the_book
from designer.rules.book.house_rules import HouseRules
from designer.rules.book.style import Rolls
from tests.benchmarks.measuring import application, open_window, seconds, spread
from tests.ui.driving import dialog_of, pick, settle


def wait_for_a_figure(meter):
    while "%" not in meter.word.text():
        QTest.qWait(5)


def main():
    window, rng, times = open_window(), Random(1), []
    window.screens.house.open_rules.enact("On", add_beyond_the_book(HouseRules(id="house")))
    book = window.workspace.book
    firsts, pointings = [], []
    for _ in range(16):
        aim = roll_style(book, rng)
        rolls = rng.choice([aim.rolls, Rolls()])
        window.screens.styles.open_wizard(replace(aim, maneuvers=(), rolls=rolls), "maneuvers")
        wizard = dialog_of(window)
        firsts.append(seconds(lambda meter=wizard.strength: wait_for_a_figure(meter)))
        stray = rng.sample([m for m in book.maneuvers if m not in aim.maneuvers], 2)
        for maneuver in [*rng.sample(aim.maneuvers, len(aim.maneuvers)), *stray, *stray]:

            def point(wizard=wizard, maneuver=maneuver):
                page = wizard.page
                tile = page.grid.visualRect(page.model.index_of(maneuver))
                QTest.mouseMove(
                    wizard.windowHandle(), page.grid.viewport().mapTo(wizard, tile.center())
                )
                application().processEvents()

            def click(wizard=wizard, maneuver=maneuver):
                pick(wizard, maneuver)
                application().processEvents()

            pointings.append(seconds(point))
            times.append(seconds(click))
            wizard.page.swaps.hide()
            QTest.qWait(rng.choice((20, 200)))
        assert wizard.draft.style.maneuvers
        wizard.done(0)
        settle()
    print(f"{len(times)} clicks on {application().platformName()}: {spread(times)}")
    print(f"Pointing at a tile, which comes before each: {spread(pointings)}")
    print(f"The first figure of strength: {firsts[0]:.1f} s, and then {spread(firsts[1:])}")
    window.close()


if __name__ == "__main__":
    main()
