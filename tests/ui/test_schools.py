"""The School tab, and the dialog that founds a school."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from designer.rules.characters.character import PLAYER
from designer.rules.characters.school import gather_schools
from tests.samples import IRON_CRANE, found_school, student
from tests.ui.driving import (
    choose,
    click,
    click_item,
    dialog_of,
    edit_page,
    enter,
    keys,
    open_share,
    press,
    said,
    settle,
    shown,
    type_over,
)

CRANE = replace(IRON_CRANE, id="crane", master="")


def roll(qtbot, dialog):
    with qtbot.waitSignal(dialog.founded, timeout=60_000) as founded:
        press(dialog, "Roll")
    settle()
    return founded.args[0]


def read_rows(page):
    settle()
    items = map(page.table.topLevelItem, range(page.table.topLevelItemCount()))
    return [tuple(item.text(column) for column in (0, 1, 3)) for item in items]


def select(page, name):
    names = [each for _, each, _ in read_rows(page)]
    click_item(page.table, page.table.model().index(names.index(name), 1))


def find_school(window):
    workspace = window.workspace
    return gather_schools([workspace.styles.things["crane"]], workspace.characters.things.values())[
        0
    ]


@pytest.fixture
def page(window, book):
    school = found_school(book, Random(1), CRANE, master_name="Wu", student_levels=(2,))
    window.workspace.library.styles.put({"crane": school.style})
    npcs = (school.master, replace(school.students[0], name="Aki"))
    window.workspace.library.characters.put({npc.id: npc for npc in npcs})
    window.screens.reveal(window.screens.styles, "crane")
    window.screens.styles.details.turn_to_school()
    return window.screens.styles.details.school


@pytest.mark.long
def test_a_town_goes_with_one_undo_and_its_names_are_remembered(qtbot, window, book):
    keys(window, "Ctrl+Shift+R")
    dialog = dialog_of(window)
    choose(dialog.culture, "Korean")
    roll(qtbot, dialog)
    given_names = {each.name.split()[-1] for each in window.workspace.characters.things.values()}
    assert len(given_names) == 12
    assert given_names <= set(book.names.cultures["korean"].people)
    assert len(read_rows(window.screens.styles.details.school)) == 3 + 12
    keys(window, "Ctrl+Z")
    assert (len(window.workspace.styles.things), window.workspace.characters.things) == (4, {})
    assert window.workspace.history.next_undo is None
    keys(window, "Ctrl+Shift+R")
    assert dialog_of(window).culture.currentText() == "Korean"


def test_a_designed_style_gets_its_named_master_and_then_only_students(qtbot, window):
    screen = window.screens.styles
    screen.add("Add", [replace(CRANE, master="Old Wu")])
    screen.details.turn_to_school()
    press(screen, "Found a school…")
    roll(qtbot, dialog_of(window))
    press(screen, "Roll more…")
    dialog = dialog_of(window)
    assert not dialog.master_class.isVisible()
    roll(qtbot, dialog)
    school = find_school(window)
    assert (school.master.name, len(school.students), school.style.secrets) == ("Old Wu", 6, ())
    keys(window, "Ctrl+Z", "Ctrl+Z")
    assert window.screens.current is screen
    assert screen.current == replace(CRANE, master="Old Wu")


def test_several_selected_styles_can_get_a_fighter_each(qtbot, window):
    screen = window.screens.styles
    screen.reveal(["karate", "jujutsu", "kung-fu"])
    screen.details.turn_to_school()
    press(screen, "Found a school…")
    dialog = dialog_of(window)
    choose(dialog.master_class, "Roll no master")
    enter(dialog.students, 0)
    assert dialog.objection.text() == "There is nobody to roll."
    enter(dialog.students, 1)
    enter(dialog.lowest, 4)
    roll(qtbot, dialog)
    rolled = window.workspace.characters.things.values()
    assert sorted((each.style_in_use, each.level) for each in rolled) == [
        ("jujutsu", 4),
        ("karate", 4),
        ("kung-fu", 4),
    ]


def test_renaming_the_masters_sheet_changes_the_card_in_one_step(window, page):
    press(page, "Open the sheet")
    characters = window.screens.characters
    assert (window.screens.current, characters.current.name) == (characters, "Wu")
    type_over(edit_page(characters).form.name, "Lady Ren")
    assert "Lady Ren" in shown(window.screens.styles.details.card)
    keys(window, "Ctrl+Z")
    assert "Wu" in shown(window.screens.styles.details.card)
    assert (characters.current.name, window.workspace.history.next_undo) == ("Wu", None)


def test_the_wizard_leaves_a_linked_masters_name_to_the_sheet(window, page):
    press(window.screens.styles, "Edit")
    assert not dialog_of(window).page.lines["master"].isEnabled()


def test_a_student_becomes_master_and_steps_down(window, page):
    select(page, "Aki")
    press(page, "Make master")
    assert [each[:2] for each in read_rows(page)] == [("Master", "Aki"), ("Students", "Wu")]
    assert not page.notes.isVisible()
    press(page, "Step down")
    assert [name for _, name, _ in read_rows(page)] == ["Nobody yet", "Wu", "Aki"]


def test_the_delete_key_among_the_people_leaves_the_style_alone(window, page):
    select(page, "Wu")
    page.table.setFocus()
    keys(window, "Del")
    assert (find_school(window).master, find_school(window).style.master) == (None, "Wu")
    keys(window, "Ctrl+Z")
    assert window.screens.current is window.screens.styles
    assert read_rows(page)[0] == ("Master", "Wu", "Knows all")


def test_a_players_character_is_added_and_spends_no_slot(window, page):
    li = student("monk", 3, "karate", id="li", played_by=PLAYER)
    window.workspace.characters.save("Add", [replace(li, name="Li")])
    press(page, "Add…")
    press(dialog_of(window), "Add")
    assert read_rows(page)[-1] == ("Players", "Li", "Has not begun")
    assert window.workspace.characters.things["li"].lessons == li.lessons


def test_the_npcs_are_brought_up_to_date_together_and_a_player_is_not(window, page):
    style = find_school(window).style
    li = student("monk", 3, style, id="li", played_by=PLAYER)
    window.workspace.characters.save("Add", [li])
    before = find_school(window)
    window.screens.styles.add("Edit", [style.adding("choke-hold")])
    settle()
    assert said(page.notes) == "The style has changed since 2 NPCs learned it."
    press(page, "Bring them up to date")
    after = find_school(window)
    assert "choke-hold" in after.master.knows("maneuver")
    assert after.students[0].styles["crane"] == after.style
    assert after.players == (li,)
    assert read_rows(page)[0][2] == "Knows all"
    assert not page.notes.isVisible()
    keys(window, "Ctrl+Z")
    assert find_school(window).npcs == before.npcs


def test_the_story_is_saved_with_its_secret_apart_and_outdates_nobody(window, page):
    type_over(page.story.notes, "At the ferry. DM only: it sinks")
    page.table.setFocus()
    settle()
    page.story.secrets.ticks["flying-kick"].trigger()
    school = find_school(window)
    assert (school.style.notes, school.style.secret_notes) == ("At the ferry.", "it sinks")
    assert read_rows(page)[0][2] == "Knows all, including the secret"
    assert all(npc.styles["crane"] == school.style for npc in school.npcs)


@pytest.mark.parametrize("leaving", ["quit", "another style"])
def test_a_story_that_is_still_being_typed_is_not_lost(start, window, page, leaving):
    type_over(page.story.secret_notes, "A fox")
    if leaving == "another style":
        window.screens.styles.reveal(["karate"])
    assert find_school(start()).style.secret_notes == "A fox"


def test_undo_takes_back_a_story_that_is_still_being_typed(window, page):
    type_over(page.story.notes, "At the ferry")
    keys(window, "Ctrl+Z")
    settle()
    assert (page.story.notes.toPlainText(), find_school(window).style.notes) == (CRANE.notes,) * 2


@pytest.mark.long
def test_each_selected_character_is_copied_as_a_paragraph(window, page, user):
    window.screens.show_screen(window.screens.characters)
    window.screens.characters.list.selectAll()
    dialog = open_share(window, "A post")
    click(dialog.with_rules)
    press(dialog, "Copy the post")
    paragraphs = QApplication.clipboard().text().split("\n\n")
    assert [paragraph.split(" (")[0] for paragraph in paragraphs] == ["Aki", "Wu"]
    assert not user.asked
