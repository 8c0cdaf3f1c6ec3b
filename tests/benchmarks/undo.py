"""Undo and Redo in a library of 5,000 styles, until the window is redrawn (target 16 ms)."""

from dataclasses import replace
from random import Random

from designer.rules import roll_style, standard_rulebook
from designer.storage import write_style
from tests.benchmarks.measuring import SCRATCH, application, open_window, seconds, spread


def run(window, command):
    window.actions_by_name[command].trigger()
    application().processEvents()


def main():
    book = standard_rulebook()
    rng = Random(1)
    (SCRATCH / "styles").mkdir()
    for number in range(5000):
        style = replace(roll_style(book, rng), id=f"s{number}")
        write_style(SCRATCH / f"styles/{number}.json", style)
    window = open_window()
    window.workspace.library.finish_loading()
    screen = window.screens.styles
    for _ in range(200):
        application().processEvents()
    for number in range(20):
        screen.add("Edit", [replace(screen.store.things[f"s{number}"], master="Old Wu")])
        screen.roll()
        screen.reveal([f"s{number + 100}"])
        screen.delete()
    for command in ("undo", "redo"):
        times = [seconds(lambda: run(window, command)) for _ in range(60)]  # noqa: B023
        print(f"{command}: {spread(times)}")
    window.close()


if __name__ == "__main__":
    main()
