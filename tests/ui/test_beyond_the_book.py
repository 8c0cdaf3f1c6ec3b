"""Choosing among the ready-made maneuvers."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from designer.rules import Style
from designer.rules.book.beyond_the_book import add_beyond_the_book, beyond_the_book, list_chosen
from designer.ui.house.beyond_the_book_dialog import BeyondTheBookDialog
from tests.rules.fights.table import artist
from tests.samples import PUNCH_RULES
from tests.ui.driving import choose, dialog_of, keys, press, settle, type_over

WALL = Style("Wall", form="soft", method="block", maneuvers=("basic-parry", "vein"), id="wall")


def open_chooser(window):
    window.screens.show_screen(window.screens.house)
    press(window.screens.house, "Choose maneuvers…")
    return dialog_of(window)


def find_row(dialog, name):
    (item,) = dialog.list.findItems(name, Qt.MatchFlag.MatchRecursive)
    return item


def tick(dialog, *names):
    for name in names:
        item = find_row(dialog, name)
        dialog.list.scrollToItem(item)
        area = dialog.list.visualItemRect(item)
        box = QPoint(area.left() + 12, area.center().y())
        QTest.mouseClick(dialog.list.viewport(), Qt.MouseButton.LeftButton, pos=box)
        settle()


def take_all(window):
    window.screens.house.open_rules.enact("All", add_beyond_the_book(PUNCH_RULES))


def test_a_maneuver_a_method_and_a_source_are_chosen_in_one_step(window, book):
    dialog = open_chooser(window)
    tick(dialog, "Double Kick", "Slash", "Vein")
    assert find_row(dialog, "Slash").text(1) == "2 of 3"
    choose(dialog.grouping, "By source")
    tick(dialog, "The sumo rules in Dragon 157")
    press(dialog, "Apply")
    ruled = window.workspace.book
    added = {"double-kick", "blind", "artery", "strong-slap", "stunning-slap"}
    assert set(ruled.maneuvers) - set(book.maneuvers) == added
    assert set(ruled.methods) - set(book.methods) == {"slash"}
    assert "You use 5 of these 37" in window.screens.house.pages["Options"].chosen.text()
    keys(window, "Ctrl+Z")
    assert (window.workspace.house, window.workspace.houses.things) == (None, {})


def test_cancelling_or_choosing_nothing_starts_no_house_rules(window):
    press(open_chooser(window), "Apply")
    dialog = open_chooser(window)
    press(dialog, "Tick all")
    assert dialog.tally.text() == "37 of 37 ticked"
    press(dialog, "Cancel")
    assert window.workspace.houses.things == {}


def test_a_search_reads_the_rules_and_a_heading_ticks_only_what_is_found(window):
    dialog = open_chooser(window)
    type_over(dialog.search, "within 6 ft jump")
    assert "within 6 ft of each other" in dialog.rules.toPlainText()
    assert "Len Carpenter" in dialog.rules.toPlainText()
    keys(dialog, "Return", "Space")
    assert dialog.ticked == {"scissors-kick"}
    type_over(dialog.search, "WOUND is bound")
    tick(dialog, "Slash")
    type_over(dialog.search, "no such thing")
    press(dialog, "Untick these")
    assert dialog.ticked == {"scissors-kick", "vein", "artery"}
    assert "No maneuver matches" in dialog.rules.toPlainText()


def test_unticking_takes_nothing_from_a_style_or_a_character(start, book):
    window = start()
    take_all(window)
    window.screens.styles.add("Add", [WALL])
    window.screens.characters.add("Add", [replace(artist("Bo", "reflection"), id="bo")])
    window = start()
    dialog = open_chooser(window)
    assert dialog.tally.text() == "37 of 37 ticked"
    tick(dialog, "Vein")
    assert "Wall will keep it" in dialog.rules.toPlainText()
    press(dialog, "Untick all")
    press(dialog, "Apply")
    for workspace in (window.workspace, start().workspace):
        ruled = workspace.book
        assert workspace.house == PUNCH_RULES
        assert workspace.styles.things["wall"].maneuvers == WALL.maneuvers
        for kept in ("basic-parry", "vein", "reflection"):
            assert ruled.maneuvers[kept] in beyond_the_book().entries.maneuvers
            assert kept not in ruled.listed.maneuvers
        assert (ruled.methods["block"].armor, ruled.methods["slash"].name) == (2, "Slash")
        assert list(ruled.listed.methods) == list(book.methods)


@pytest.mark.parametrize(("answer", "left"), [(0, 1), (1, 0), (None, 37)])
def test_a_changed_maneuver_goes_only_if_the_dm_says_so(window, user, answer, left):
    take_all(window)
    changed = replace(window.workspace.book.maneuvers["artery"], hit_bonus=3)
    window.screens.house.open_rules.set_entry("maneuvers", "artery", changed)
    dialog = open_chooser(window)
    assert find_row(dialog, "Artery").text(2) == "Changed"
    press(dialog, "Untick all")
    user.answer = answer
    press(dialog, "Apply")
    assert user.asked == ["You have changed Artery."]
    assert len(list_chosen(window.workspace.house)) == left
    if not left:
        keys(window, "Ctrl+Z")
    assert window.workspace.book.maneuvers["artery"] == changed


def test_the_dms_own_namesake_has_no_box_and_its_name_stays_text(window, book):
    own = replace(book.maneuvers["feint"], id="vein", name="<b>Vein</b>")
    window.screens.house.open_rules.set_entry("maneuvers", "vein", own)
    dialog = open_chooser(window)
    tick(dialog, "<b>Vein</b>")
    assert dialog.ticked == set()
    assert dialog.rules.toPlainText().startswith("<b>Vein</b>")
    press(dialog, "Tick all")
    assert dialog.tally.text() == "36 of 37 ticked"


def test_a_style_that_is_still_being_designed_keeps_what_is_unticked(window):
    take_all(window)
    window.screens.styles.open_wizard(WALL, "review")
    wizard = dialog_of(window)
    dialog = BeyondTheBookDialog(wizard, window.workspace)
    dialog.open()
    press(dialog, "Untick all")
    press(dialog, "Apply")
    assert list_chosen(window.workspace.house) == []
    wizard.designed.emit(wizard.draft.style)
    assert window.workspace.book.maneuvers["vein"] in beyond_the_book().entries.maneuvers
