"""Nothing on the planner moves from under the pointer."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox, QPushButton

from designer.rules.characters.character import Goal, Plan
from designer.rules.characters.lessons import with_teacher
from designer.rules.fighters.foe import Foe
from tests.samples import SECRET_SCHOOL, adept, student
from tests.ui.driving import (
    add_style,
    click_item,
    dialog_of,
    from_menu,
    new_character,
    press,
    select_step,
    settle,
)


@pytest.mark.long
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
        press(planner, "Aim for it")
        check()
        for text in ("Grant", "Forget"):
            from_menu(planner.step.menu, text)
            check()
        press(planner, "Learn")
        check()
    model = planner.ladder.model()
    for at in range(model.rowCount()):
        click_item(planner.ladder, model.index(at, 0))
        check()
        if planner.step.grant.isEnabled():
            from_menu(planner.step.menu, "Grant")
            check()


def test_the_timelines_headings_are_not_cut_short(window):
    window.resize(1280, 720)
    screen = new_character(window, "Kenji", "Samurai")
    add_style(screen, "Karate")
    settle()
    header = screen.view.planner.timeline.horizontalHeader()
    for column in range(header.count()):
        assert header.sectionSize(column) >= header.sectionSizeHint(column), column


def test_no_button_of_a_maneuver_is_squeezed_in_a_small_window(window):
    window.resize(1272, 688)
    screen = new_character(window, "Wen", "Monk", 4)
    add_style(screen, "Kung-Fu")
    select_step(screen, "Iron Fist")
    for each in screen.view.planner.step.findChildren(QPushButton):
        if each.isVisible():
            assert each.width() >= each.sizeHint().width(), each.text()


@pytest.mark.long
def test_combining_and_comparing_are_offered_once_there_are_two(window):
    screen = new_character(window, "Kenji", "Samurai")
    planner = screen.view.planner
    add_style(screen, "Karate")
    assert not any(each.isVisible() for each in (planner.combine, planner.beside))
    add_style(screen, "Jujutsu")
    planner.menu.actions()[0].trigger()
    assert all(each.isVisible() for each in (planner.combine, planner.beside))


def test_the_focus_goes_back_to_the_list_after_a_maneuver_is_learned(window):
    screen = new_character(window, "Wen", "Monk", 4)
    add_style(screen, "Kung-Fu")
    select_step(screen, "Iron Fist")
    press(screen.view.planner, "Learn")
    assert window.focusWidget() is screen.view.planner.ladder


@pytest.mark.parametrize("name", ["Kenji", ""])
def test_a_foe_saved_while_the_plan_was_out_of_sight_can_be_planned_against(window, name):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add("Add", [replace(student("samurai", 1, "karate", id="k"), name=name)])
    select_step(screen, "Karate")
    screen.view.setCurrentWidget(screen.view.play)
    window.workspace.foes.save("Add", [Foe(5, "5", name="Grey Ronin", id="ronin")])
    screen.view.setCurrentWidget(screen.view.planner)
    assert screen.view.planner.strongest.against.findText("Grey Ronin") > 0


def open_planner(window, character):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add("Add", [replace(character, id="kenji")])
    screen.view.setCurrentIndex(1)
    settle()
    return screen


def test_the_dm_sees_which_maneuvers_are_secrets(window):
    screen = open_planner(window, student("monk", 1, SECRET_SCHOOL, played_by="player"))
    ladder = screen.view.planner.ladder
    said = [
        ladder.item(at).data(Qt.ItemDataRole.AccessibleTextRole) for at in range(ladder.count())
    ]
    marked = [each.split(" (")[0] for each in said if "(a secret)" in each]
    assert marked == ["Stunning Touch", "Paralyzing Touch"]


def test_a_goal_that_is_reached_is_neither_listed_nor_offered(window):
    goals = (Goal("karate"), Goal("karate", "eagle-claw"), Goal("kung-fu", "ironskin"))
    master = adept("monk", 5, "karate", plans=(Plan(goals=goals),))
    book = window.workspace.book
    screen = open_planner(window, with_teacher(book, master, book.styles["kung-fu"]))
    planner = screen.view.planner
    assert planner.goals.text() == "Goals: Ironskin: not in the plan"
    assert [row.step.name for row in planner.ladder.ladder_rows if row.is_goal] == ["Ironskin"]
    for name, is_offered in (("Karate", False), ("Eagle Claw", False), ("Kung-Fu", True)):
        select_step(screen, name)
        assert planner.step.goal.isEnabled() == is_offered


def test_a_new_styles_maneuvers_are_in_sight(window):
    window.resize(1280, 720)
    screen = open_planner(window, student("samurai", 6, "tae-kwon-do", "jujutsu"))
    add_style(screen, "Karate")
    settle()
    ladder = screen.view.planner.ladder
    for at, row in enumerate(ladder.ladder_rows):
        if row.step.style == "karate":
            assert (
                ladder.viewport().rect().contains(ladder.visualItemRect(ladder.item(at)).center())
            )


def test_level_up_tells_what_the_class_gives(window):
    screen = open_planner(window, student("samurai", 5))
    press(screen, "Level up…")
    news = dialog_of(window).changes.text()
    assert "You gain Cause fear." in news
    assert "Kiai 6 times a day." in news
