"""A step of a level-7 monk's turn on the sheet, until it is saved and painted."""

import time
from dataclasses import replace
from statistics import median, quantiles

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.measuring import open_window
from tests.samples import adept
from tests.ui.driving import settle

STEPS = 300


def time_steps():
    window = open_window()
    screen = window.screens.characters
    window.screens.show_screen(screen)
    monk = adept("monk", 7, window.workspace.book.styles["kung-fu"], hit_points=25)
    screen.add("Add", [replace(monk, id="monk")])
    settle()
    times = []
    for _ in range(STEPS):
        began = time.perf_counter()
        QTest.keyClick(screen.view.play.bar.roll, Qt.Key.Key_Return)
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - began))
    slow = quantiles(times, n=20)[-1]
    print(f"Median {median(times):.0f} ms, 95th percentile {slow:.0f}, worst {max(times):.0f}")


if __name__ == "__main__":
    time_steps()
