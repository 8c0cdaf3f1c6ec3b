"""A click in the maneuver grid: checking, look-ahead, and everything repainted. Target: 16 ms."""

from dataclasses import replace
from random import Random

from designer.rules import roll_style
from designer.rules.book.style import Rolls
from tests.benchmarks.measuring import application, open_window, seconds, spread
from tests.ui.driving import dialog_of, pick, settle


def main():
    window, rng, times = open_window(), Random(1), []
    book = window.workspace.book
    for _ in range(30):
        aim = roll_style(book, rng)
        rolls = rng.choice([aim.rolls, Rolls()])
        window.screens.styles.open_wizard(replace(aim, maneuvers=(), rolls=rolls), "maneuvers")
        wizard = dialog_of(window)
        stray = rng.sample([m for m in book.maneuvers if m not in aim.maneuvers], 2)
        for maneuver in [*rng.sample(aim.maneuvers, len(aim.maneuvers)), *stray, *stray]:

            def click(wizard=wizard, maneuver=maneuver):
                pick(wizard, maneuver)
                application().processEvents()

            times.append(seconds(click))
        assert set(wizard.draft.style.maneuvers) == set(aim.maneuvers)
        wizard.done(0)
        settle()
    print(f"{len(times)} clicks on {application().platformName()}: {spread(times)}")


if __name__ == "__main__":
    main()
