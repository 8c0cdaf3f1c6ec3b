"""An encounter of four against eight in the window, and the picker among 500 characters."""

from dataclasses import replace
from random import Random

from PySide6.QtTest import QTest

from designer.rules import Foe, roll_npc, roll_style
from tests.benchmarks.measuring import open_window, seconds, spread
from tests.ui.driving import click, open_encounter, press, settle

GNOLL = Foe(5, "2+1", name="Gnoll", damage="1d8")
CLASSES = ("samurai", "monk", "shukenja", "kensai")


def wait_for(is_done):
    while not is_done():
        QTest.qWait(5)


def time_encounter(window, page, seed):
    book = window.workspace.book
    rng = Random(seed)
    styles = book.styles.values()
    party = [roll_npc(book, rng, *pair, 5) for pair in zip(styles, CLASSES, strict=True)]
    style = replace(roll_style(book, rng), id="rolled")
    school = [roll_npc(book, rng, style, "monk", level) for level in (7, 3, 3, 2, 2, 1, 1, 1)]
    outlook = page.outlook
    for name, foes in (("a school", [(each, 1) for each in school]), ("gnolls", [(GNOLL, 8)])):
        window.screens.combat.open_fight.open(with_party=False)
        page.add(0, [(replace(each, id=each.name), 1) for each in party])
        page.add(1, [(replace(who, id=who.name), count) for who, count in foes])
        first = seconds(lambda: wait_for(lambda: outlook.forecast))
        last = first + seconds(lambda: wait_for(lambda: not outlook.job.is_running))
        before = outlook.forecast.wins[0]
        press(page, "Hard")
        making = seconds(lambda: wait_for(lambda: not outlook.adjusting.is_running))
        wait_for(lambda: not outlook.job.is_running)
        print(f"Against {name}: first figure {first:.1f} s, last {last:.1f} s.", end=" ")
        print(f"From {before:.0%} to {outlook.forecast.wins[0]:.0%} in {making:.1f} s.")
        print(" ", outlook.objection.text() or window.statusBar().currentMessage())
    clicks = [seconds(lambda: click(page.surprises[1])) for _ in range(20)]
    print(f"  A change: {spread(clicks)}")


def time_picker(window, page):
    book = window.workspace.book
    rng = Random(1)
    npcs = [roll_npc(book, rng, style, "bushi", 3) for style in list(book.styles.values()) * 125]
    window.workspace.characters.save("Add", [replace(each, id=str(id(each))) for each in npcs])
    picker = page.pickers[1]
    opening = []
    letters = []
    for name in ("takeda", "4 bandits", "student kar", "kung") * 5:
        opening.append(seconds(lambda: click(picker)))
        for letter in name:
            letters.append(seconds(lambda key=letter: (QTest.keyClick(picker, key), settle())))
        picker.popup.hide()
        picker.clear()
    print(f"Opening the picker: {spread(opening)}\nA letter: {spread(letters)}")


def main():
    window = open_window()
    page = open_encounter(window)
    for seed in (11, 12, 13, 22, 23, 24):
        time_encounter(window, page, seed)
    time_picker(window, page)
    window.close()


if __name__ == "__main__":
    main()
