"""Nothing on the planner moves from under the pointer."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox, QPushButton

from tests.ui.driving import add_style, click_item, new_character, press, select_step, settle


def test_controls_and_rows_stay_where_they_are(window):
    window.resize(1280, 720)
    screen = new_character(window, "Kenji", "Samurai", level=9)
    for style in ("Karate", "Tae Kwon Do"):
        add_style(screen, style, "Will learn")
    select_step(screen, "Karate")
    planner = screen.view.planner
    controls = [*planner.findChildren(QPushButton), *planner.findChildren(QComboBox)]
    places = {}

    def check():
        settle()
        now = {each: (each.mapTo(window, QPoint()), each.size()) for each in controls}
        now = {each: place for each, place in now.items() if each.isVisible()}
        for view in (planner.ladder, planner.timeline):
            now[view] = (view.mapTo(window, QPoint()), view.width())
        for each, place in now.items():
            assert places.setdefault(each, place) == place

    check()
    for name in ("Karate", "Tae Kwon Do"):
        select_step(screen, name)
        for text in ("Goal", "Grant", "Forget", "Learn"):
            press(planner, text)
            check()
    model = planner.ladder.model()
    for at in range(model.rowCount()):
        click_item(planner.ladder, model.index(at, 0))
        check()
        if planner.step.grant.isVisible():
            press(planner, "Grant")
            check()
    assert planner.combine.isEnabled()


def test_the_timelines_headings_are_not_cut_short(window):
    window.resize(1280, 720)
    screen = new_character(window, "Kenji", "Samurai")
    add_style(screen, "Karate")
    settle()
    header = screen.view.planner.timeline.horizontalHeader()
    for column in range(header.count()):
        assert header.sectionSize(column) >= header.sectionSizeHint(column), column
