"""Ctrl+C on a card, until its picture is on the clipboard (target 0.2 s)."""

from dataclasses import replace
from random import Random

from designer.rules import roll_style
from tests.benchmarks.measuring import application, open_window, seconds, spread
from tests.samples import adept


def measure(screen, things):
    screen.add("Add", things)
    times = []
    for thing in things:
        screen.reveal([thing.id])
        application().processEvents()
        application().clipboard().clear()
        times.append(seconds(screen.copy_card))
        assert not application().clipboard().image().isNull()
    print(f"{screen.title}: the first {1000 * times[0]:.0f} ms, then {spread(times[1:])}")


def main():
    window = open_window()
    rng = Random(1)
    styles = [replace(roll_style(window.workspace.book, rng), id=f"s{n}") for n in range(40)]
    measure(window.screens.styles, styles)
    window.screens.show_screen(window.screens.characters)
    masters = [adept("monk", 12, style, id=f"c{style.id}") for style in styles]
    measure(window.screens.characters, masters)
    window.close()


if __name__ == "__main__":
    main()
