"""A change on the One round page, until its odds are repainted. Target: 16 ms."""

from PySide6.QtTest import QTest

from tests.benchmarks.measuring import application, open_window, seconds, spread
from tests.samples import adept


def main():
    window = open_window()
    window.resize(1280, 720)
    master = adept("fighter", 7, *window.workspace.book.styles, id="master")
    window.screens.characters.add("Add", [master])
    window.screens.show_screen(window.screens.combat)
    window.screens.combat.show_odds("master", "karate")
    page = window.screens.combat.odds
    armor_class = page.target.form.armor_class

    def time_clicks(click, times=100):
        def click_and_paint():
            click()
            # The first pass lays the page out, and the second paints it.
            application().processEvents()
            application().processEvents()

        QTest.qWait(100)
        return spread([seconds(click_and_paint) for _ in range(times)])

    def wait_for_advice():
        while page.advice.job.is_working:
            QTest.qWait(10)

    print("The foe's AC:", time_clicks(lambda: armor_class.setValue((armor_class.value() + 1) % 9)))
    print("More and Less:", time_clicks(page.more.button.click))
    page.best.click()
    wait_for_advice()
    armor_class.setValue(4)
    print(f"The recommendation for a master of four styles: {seconds(wait_for_advice):.2f} s")
    print("Use this plan:", time_clicks(page.advice.use.click))
    window.close()


if __name__ == "__main__":
    main()
