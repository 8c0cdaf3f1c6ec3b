import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from designer.rules import check_character, players_copy
from designer.storage import read_character, write_character, write_style
from tests.printing.reading import read_pdf
from tests.samples import AWKWARD_NAME, SECRET_SCHOOL, adept, student
from tests.ui.driving import (
    add_style,
    choose,
    dialog_of,
    edit_page,
    enter,
    find_weapon,
    from_menu,
    keys,
    new_character,
    press,
    printed,
    said,
    select_step,
    settle,
    share_file,
    type_over,
)


def keep(window, character):
    window.screens.show_screen(window.screens.characters)
    window.screens.characters.add("Add", [replace(character, id="kenji")])
    settle()
    return window.screens.characters


def level_up_to(screen, level):
    while screen.current.level < level:
        press(screen, "Level up…")
        dialog = dialog_of(screen)
        enter(dialog.hit_points, 4)
        press(dialog, "Level up")


@pytest.mark.long
def test_a_samurai_goes_from_1_to_12_and_combines_two_styles(window, book):
    screen = new_character(window, "Kenji", "Samurai")
    for style in ("Karate", "Tae Kwon Do"):
        add_style(screen, style, "Will learn")
        select_step(screen, style)
        press(screen, "Aim for it")
    planner = screen.view.planner
    # Twelve lessons, with five slots at level 1 and one more at each level.
    assert "By Plan A, styles can be combined from level 8." in planner.combine.toolTip()
    assert screen.current.lessons == ()
    level_up_to(screen, 12)
    assert (len(screen.current.lessons), screen.current.hit_points) == (2 + 6 + 4, 6 + 11 * 4)

    press(screen, "Combine…")
    dialog = dialog_of(screen)
    type_over(dialog.name, "Two Rivers")
    press(dialog, "Create the combined style")
    screen.view.setCurrentIndex(0)
    # Iron Fist raises the 1d8, and a samurai of 11 or more adds 4.
    assert list(edit_page(screen).figures.values.values()) == ["8", "3", "10", "1d10+4", "7"]
    assert check_character(book, screen.current) == []
    library = window.workspace.styles.things
    assert "Two Rivers" in [style.name for style in library.values()]
    keys(window, "Ctrl+Z")
    assert (len(library), len(screen.current.styles)) == (4, 2)


@pytest.mark.long
def test_a_combination_is_planned_and_joins_the_library_when_it_is_learned(
    window, book, user, tmp_path
):
    screen = keep(window, student("samurai", 1, "karate", "tae-kwon-do"))
    select_step(screen, "Karate")
    press(screen, "Combine…")
    dialog = dialog_of(screen)
    assert "at level 8" in dialog.when.text()
    press(dialog, "Plan the combined style")
    assert screen.view.planner.timeline.rows.index(7, 2).data().endswith("Kenji's Way")
    user.path = tmp_path / "plan.pdf"
    press(screen, "Print…")
    studio = dialog_of(window)
    choose(studio.panel.kind, "Learning plan")
    text = " ".join(printed(studio, user.path).split())
    assert "Way (free)" in text
    assert "Styles can be combined from here." in text
    studio.reject()
    library = window.workspace.styles
    level_up_to(screen, 7)
    assert len(library.things) == 4
    level_up_to(screen, 8)
    assert library.things[screen.current.style_in_use].name == "Kenji's Way"
    assert check_character(book, screen.current) == []
    keys(window, "Ctrl+Z")
    assert (len(library.things), screen.current.level) == (4, 7)


def test_the_timeline_opens_at_the_present_level(window):
    window.resize(1280, 720)
    screen = keep(window, student("samurai", 20, "karate"))
    select_step(screen, "Karate")
    settle()
    timeline = screen.view.planner.timeline
    assert timeline.viewport().rect().contains(timeline.visualRect(timeline.rows.index(19, 0)))


@pytest.mark.long
def test_a_monk_goes_from_1_to_12(window):
    screen = new_character(window, "Tao", "Monk")
    add_style(screen, "Kung-Fu")
    select_step(screen, "Ironskin")
    press(screen, "Aim for it")
    screen.view.setCurrentIndex(0)
    sheet = edit_page(screen)
    sheet.slider.setValue(12)
    foreseen = sheet.figures.values
    assert list(foreseen.values()) == ["-1", "3, then 4", "16", "1d10+2d6", "11"]
    assert screen.current.level == 1
    level_up_to(screen, 12)
    assert sheet.figures.values == foreseen
    sheet.figures.tiles[0].setFocus()
    assert sheet.figures.terms.text() == (
        "AC -1: a level-12 monk has 1, and Ironskin makes it 2 better."
    )


def test_a_level_9_character_is_entered_in_one_go(window):
    screen = new_character(window, "Goro", "Bushi", 9)
    add_style(screen, "Karate")
    select_step(screen, "Eagle Claw")
    press(screen, "Learn")
    assert [lesson.level for lesson in screen.current.lessons] == [1, 1, 2, 2, 3, 5, 7]
    screen.view.setCurrentIndex(0)
    enter(edit_page(screen).form.numbers["level"], 4)
    assert "kept but not in use: Crushing Blow and Eagle Claw" in said(edit_page(screen).todo)
    assert len(screen.current.lessons) == 7


def test_a_granted_maneuver_is_marked(window):
    screen = keep(window, student("thief", 1, "karate", learned=[(1, "karate")]))
    select_step(screen, "Eagle Claw")
    from_menu(screen.view.planner.step.menu, "Grant")
    screen.view.setCurrentIndex(0)
    assert "granted by the DM" in edit_page(screen).maneuvers.toPlainText()


@pytest.fixture
def planner(window):
    screen = keep(window, student("samurai", 1, "karate"))
    select_step(screen, "Eagle Claw")
    press(screen, "Aim for it")
    return screen.view.planner


def planned(window, maneuver):
    return next(
        e.level for e in window.screens.characters.current.plan.lessons if e.subject == maneuver
    )


def test_dragging_says_why_not_and_then_places(window, planner):
    assert planner.goals.text() == "Goals: Eagle Claw at level 4"
    view, left = planner.timeline, Qt.MouseButton.LeftButton
    QTest.mousePress(view.viewport(), left, pos=view.chip_places(4)[0].center())
    for level, verdict in (
        (2, "Eagle Claw waits for Meditation and Crushing Blow"),
        (7, "can go at level 7"),
    ):
        where = view.visualRect(view.rows.index(level - 1, 2)).center()
        QTest.mouseMove(view.viewport(), where)
        assert verdict in planner.lesson_mover.verdict.text()
    QTest.mouseRelease(view.viewport(), left, pos=where)
    assert planned(window, "eagle-claw") == 7


def test_the_keyboard_places_and_removes(window, planner):
    planner.ladder.setFocus()
    keys(window, "Return", "Up", "Return")
    assert "At most 2 slots" in planner.lesson_mover.verdict.text()
    keys(window, "Down", "Down", "Return")
    assert planned(window, "eagle-claw") == 5
    keys(window, "Del")
    assert planner.goals.text() == "Goals: Eagle Claw: not in the plan"


def test_two_plans_side_by_side(window, planner):
    planner.menu.actions()[0].trigger()
    press(planner, "Aim for it")
    choose(planner.beside, "Compare with Plan A")
    assert planner.goals.text() == "Plan B: none.\nPlan A: Eagle Claw at level 4"
    assert planner.timeline.rows.index(3, 5).data() == "Eagle Claw"


def test_a_goal_out_of_reach_says_why(window):
    screen = keep(window, student("illusionist", 1, "karate"))
    select_step(screen, "Eagle Claw")
    press(screen, "Aim for it")
    assert "can't be reached by level 20" in screen.view.planner.lesson_mover.verdict.text()
    assert not screen.view.planner.step.goal.isChecked()


def test_weapons_and_a_score_that_makes_no_sense(window):
    screen = keep(window, student("bushi", 1))
    form = edit_page(screen).form
    enter(form.scores["strength"], 25)
    assert window.statusBar().currentMessage() == "Strength must be from 3 to 18, not 25."
    assert screen.current.abilities.strength == 10
    find_weapon(form.other_slots.search, "sai")
    press(form, "Specialist")
    choose(edit_page(screen).in_hand, "Sai")
    assert list(edit_page(screen).figures.values.values())[1:4] == ["1, then 2", "19", "1d4+2"]


def test_undo_opens_the_character_that_it_changes_and_the_result_is_saved(start):
    window = start()
    screen = new_character(window, "Aiko", "Monk")
    new_character(window, "Bao", "Sohei")
    screen.list.setFocus()
    keys(window, "Up", "Ctrl+Z")
    assert sorted((c.name, c.character_class) for c in screen.store.things.values()) == [
        ("Aiko", "monk"),
        ("Bao", "bushi"),
    ]
    assert screen.current.name == "Bao"
    keys(window, "Del", "Ctrl+Z")
    before = dict(screen.store.things)
    assert len(before) == 2
    assert start().workspace.characters.things == before


def test_a_file_opens_whole_in_an_empty_home(start, user, tmp_path):
    character = replace(adept("monk", 5, replace(SECRET_SCHOOL, secrets=())), name=AWKWARD_NAME)
    write_character(tmp_path / "k.json", character)
    window = start(tmp_path / "elsewhere")
    window.open_files([tmp_path / "k.json"])
    screen = window.screens.characters
    assert replace(screen.current, id="") == character
    assert "Paralyzing Touch" in edit_page(screen).maneuvers.toPlainText()
    press(screen, "Add it to the library")
    assert "heron" in window.workspace.styles.things


def test_a_later_copy_of_a_style_updates_on_request(window, book, tmp_path):
    hidden = players_copy(book, SECRET_SCHOOL)
    window.screens.styles.add("Add", [hidden])
    screen = keep(window, adept("monk", 5, hidden))
    write_style(tmp_path / "later.json", SECRET_SCHOOL)
    window.open_files([tmp_path / "later.json"])
    window.screens.show_screen(screen)
    assert screen.current.styles["heron"].maneuvers == hidden.maneuvers
    assert "reveals Stunning Touch and Paralyzing Touch" in said(edit_page(screen).todo)
    press(screen, "Update the style")
    assert screen.current.knows("maneuver")[-2:] == ["stunning-touch", "paralyzing-touch"]


def test_secrets_are_marked_in_the_wizard_and_left_out_for_players(window, user, tmp_path):
    window.screens.styles.add("Add", [replace(SECRET_SCHOOL, secrets=(), secret_notes="")])
    window.screens.styles.edit()
    wizard = dialog_of(window)
    wizard.draft.go_to("maneuvers")
    wizard.page.model.toggle_secret(wizard.page.model.index_of("paralyzing-touch"))
    press(wizard, "Finish")
    user.path = tmp_path / "player.json"
    share_file(window)
    assert json.loads(user.path.read_text())["maneuvers"][-1] == "secret-3-1-heron"
    user.path = tmp_path / "player.pdf"
    press(window.screens.styles, "Print…")
    text = printed(dialog_of(window), user.path)
    assert "A secret of the school" in text
    assert "aralyzing" not in text


def test_the_sheet_the_plan_and_the_deck_print(window, user, tmp_path):
    screen = keep(window, adept("samurai", 6, "jujutsu", "karate", style_in_use="jujutsu"))
    user.path = tmp_path / "out.pdf"
    press(screen, "Print…")
    studio = dialog_of(window)
    assert "1d6 × 3 + 2" in printed(studio, user.path)
    assert len(read_pdf(user.path)) == 2
    choose(studio.panel.kind, "Learning plan")
    assert "granted" in printed(studio, user.path)
    assert len(read_pdf(user.path)) == 1
    choose(studio.panel.kind, "Maneuver deck")
    assert "3d10+2" in printed(studio, user.path)


@pytest.mark.long
def test_a_master_and_three_students_in_one_step(qtbot, window, user, tmp_path):
    window.screens.show_screen(screen := window.screens.characters)
    press(screen, "Roll NPCs…")
    press(dialog_of(window), "Roll")
    qtbot.waitUntil(lambda: len(screen.store.things) == 4, timeout=60_000)
    user.path = tmp_path / "master.json"
    share_file(window)
    assert len(read_character(user.path).knows("maneuver")) == 11
    keys(window, "Ctrl+Z")
    assert not screen.store.things
