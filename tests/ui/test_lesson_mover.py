from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.samples import student
from tests.ui.driving import select_step, settle


def test_dragging_from_below_the_last_level_takes_nothing_from_the_ladder(window):
    window.resize(1280, 1500)
    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add(
        "Add", [student("samurai", 1, "karate", "jujutsu", "kung-fu", "tae-kwon-do", id="k")]
    )
    select_step(screen, "Karate")
    settle()
    planner = screen.view.planner
    timeline = planner.timeline
    last_cell = timeline.visualRect(timeline.rows.index(timeline.rows.rowCount() - 1, 0))
    blank = QPoint(20, last_cell.bottom() + 5)
    assert timeline.viewport().rect().contains(blank)
    assert planner.ladder.indexAt(blank).isValid()

    QTest.mousePress(timeline.viewport(), Qt.MouseButton.LeftButton, pos=blank)
    QTest.mouseMove(timeline.viewport(), last_cell.center() - QPoint(0, 100))
    carried = planner.lesson_mover.carried
    QTest.mouseRelease(timeline.viewport(), Qt.MouseButton.LeftButton, pos=blank)
    assert carried is None
