"""A step of a fight with 40 combatants, until it is saved and repainted. Target: 30 ms."""

import time
from functools import partial
from random import Random

from PySide6.QtTest import QTest

from designer.rules import Foe, roll_npc
from designer.rules.fights import dm
from tests.benchmarks.measuring import application, open_window, seconds, spread
from tests.ui.driving import start_fight


def main():
    window = open_window()
    window.resize(1280, 720)
    start_fight(window)
    open_fight = window.screens.combat.open_fight
    page = window.screens.combat.fight
    book = window.workspace.book
    rng = Random(1)
    for style in list(book.styles.values()) * 5:
        npc = roll_npc(book, rng, style, "fighter", 9)
        open_fight.take("Add", partial(dm.join, newcomer=npc, side=0))
    ogre = Foe(5, "20", name="Ogre", weapon="sword")
    open_fight.take("Add", partial(dm.join, newcomer=ogre, side=1, number=20))

    def step():
        page.bar.go.click()
        application().processEvents()

    application().processEvents()
    times = [seconds(step) for _ in range(400)]
    print(f"{len(times)} steps, to round {open_fight.fight.round}: {spread(times)}")

    def press_key():
        QTest.keyClicks(page.bar.roll, "1")
        application().processEvents()

    began = time.perf_counter()
    key_times = []
    while page.outlook.job.is_working:
        key_times.append(seconds(press_key))
        page.bar.roll.clear()
        QTest.qWait(30)
    print(f"The last figure of advice came after {time.perf_counter() - began:.1f} s.")
    print(f"{len(key_times)} keys typed meanwhile: {spread(key_times)}")
    page.bar.show_prompt()
    for text in ("Play this side's turn", "Play the rest of the fight"):
        while not open_fight.fight.turns:
            step()
        (action,) = [each for each in page.dm_menu.actions() if each.text() == text]
        print(f"{text}: {seconds(action.trigger):.2f} s")
    window.close()


if __name__ == "__main__":
    main()
