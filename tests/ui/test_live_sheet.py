"""Playing from the sheet in the window. Wu is the martial artist of `rules/fights/table.py`."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.rules.fights.table import artist
from tests.ui.driving import (
    choose,
    click,
    dialog_of,
    edit_page,
    enter,
    keys,
    play_by,
    press,
    settle,
)
from tests.ui.test_characters import keep

WU = artist("Wu", "feint", "flying-kick", "speed", attacks=3, weapons=("sai",))


@pytest.fixture
def screen(window):
    screen = keep(window, replace(WU, character_class="samurai"))
    screen.view.play.setFocus()
    return screen


def say(screen, text):
    """Type into the roll's field, and return how many keys that took."""
    bar = screen.view.play.bar
    for letter in text:
        QTest.keyClick(bar.roll, Qt.Key.Key_Return if letter == "\n" else letter)
    if bar.sign_pause.isActive():
        bar.sign_pause.timeout.emit()
    settle()
    return len(text)


def heading(screen):
    return screen.view.play.turn.title.text()


def test_a_round_of_three_attacks_takes_at_most_16_keys(screen):
    assert say(screen, "13\n\n4\n" + "12\n-" + "17\n+6\n") <= 16
    log = screen.view.play.log.toPlainText()
    assert [line.split(". ")[-1] for line in log.splitlines() if "hits AC" in line] == [
        "Hit.",
        "Missed.",
        "Hit.",
    ]
    assert heading(screen) == "Round 1: your turn is over"
    say(screen, "\n")
    assert heading(screen) == "Round 2, attack 1 of 3"


def test_a_roll_too_many_is_refused_and_enter_then_starts_the_next_round(screen):
    say(screen, "12\n-" * 3 + "15\n")
    assert screen.view.play.bar.note.text().startswith("Your turn is over.")
    say(screen, "\n")
    assert heading(screen) == "Round 2, attack 1 of 3"


def test_a_half_typed_roll_does_not_pass_to_another_character(screen):
    say(screen, "15")
    screen.add("Add", [replace(WU, id="another")])
    settle()
    assert screen.view.play.bar.roll.text() == ""


def test_the_app_rolls_if_enter_is_pressed_alone(screen):
    say(screen, "\n")
    assert screen.view.play.bar.note.text().endswith("Did it hit?")
    say(screen, "\n")
    assert "damage" in screen.view.play.log.toPlainText()


@pytest.mark.parametrize(
    ("typed", "words"),
    [("23\n", "from 1 to 20"), ("13\n7\n", "Press + or Enter"), ("13\n\n9\n", "from 1 to 6")],
)
def test_a_mistyped_number_says_what_was_wanted(screen, typed, words):
    say(screen, typed)
    assert words in screen.view.play.bar.note.text()
    assert heading(screen) == "Round 1, attack 1 of 3"


def test_each_step_can_be_undone(window, screen):
    say(screen, "sp\n")
    assert screen.current.used_today == ("speed",)
    say(screen, "-")
    assert heading(screen) == "Round 1, attack 2 of 3, first half"
    keys(window, "Ctrl+Z")
    assert heading(screen) == "Round 1, attack 1 of 3, first half"
    keys(window, "Ctrl+Z")
    assert (heading(screen), screen.current.used_today) == ("Round 1, attack 1 of 3", ())


def test_wounds_and_ki_are_the_characters_until_it_rests(window, screen):
    vitals = screen.view.play.vitals
    QTest.keyClicks(vitals.wound, "-6")
    QTest.keyClick(vitals.wound, Qt.Key.Key_Return)
    click(vitals.boxes["ki-kiai"][0])
    saved = next(iter(window.workspace.characters.collection.files.load()))
    assert (saved.wounds, saved.used_today, vitals.hit_points.text()) == (
        6,
        ("ki-kiai",),
        "24 of 30",
    )
    press(vitals, "Rest…")
    dialog = dialog_of(window)
    enter(dialog.findChild(type(edit_page(screen).form.numbers["level"])), 4)
    press(dialog, "OK")
    assert (screen.current.wounds, screen.current.used_today) == (2, ())


def test_more_than_ten_uses_are_counted_and_have_no_boxes(window):
    vitals = keep(window, replace(WU, character_class="monk", level=11)).view.play.vitals
    ((count, spend, give_back),) = vitals.counters.values()
    assert (count.text(), give_back.isEnabled()) == ("11 of 11 left", False)
    assert list(vitals.boxes) == ["speed"]
    for _ in range(11):
        click(spend)
    assert (count.text(), spend.isEnabled()) == ("0 of 11 left", False)
    click(give_back)
    assert count.text() == "1 of 11 left"


def test_speed_doubles_the_move_while_it_runs(window, screen):
    movement = screen.view.play.vitals.movement
    say(screen, "sp\n")
    assert movement.text() == "24″"
    keys(window, "Ctrl+Z")
    assert movement.text() == "12″"


@pytest.mark.parametrize(("weapon", "can_stun"), [("", True), ("sai", True), ("katana", False)])
def test_the_natural_20_is_told_only_while_the_style_is_in_use(window, weapon, can_stun):
    screen = keep(window, artist("Wu", weapons=("sai",), holding=weapon))
    assert ("Natural 20" in screen.view.play.rules.toPlainText()) == can_stun


def test_a_save_is_rolled_by_its_button(screen):
    click(screen.view.play.vitals.saves["breath"])
    say(screen, "20\n")
    assert "Wu saves against breath" in screen.view.play.log.toPlainText()


def test_a_weapon_is_taken_up_only_as_a_round_starts(screen):
    play = screen.view.play
    say(screen, "-")
    choose(play.in_hand, "Sai")
    assert "as a round starts" in play.bar.note.text()
    assert (screen.current.weapon_in_hand, play.in_hand.chosen) == ("", "")
    press(play, "End turn")
    choose(play.in_hand, "Sai")
    assert (screen.current.weapon_in_hand, heading(screen)[:7]) == ("sai", "Round 2")


def test_a_new_character_opens_on_edit_and_any_other_on_the_sheet(screen):
    press(screen, "New character")
    assert screen.view.tabText(screen.view.currentIndex()) == "Edit"
    screen.reveal(["kenji"])
    assert screen.view.tabText(screen.view.currentIndex()) == "Sheet"


def test_the_list_folds_away(screen):
    click(screen.fold)
    assert not screen.list.isVisible()
    assert screen.view.play.bar.roll.hasFocus()


def test_a_fight_goes_on_after_a_restart(start, window, screen):
    say(screen, "sp\n")
    say(screen, "-")
    window.close()
    again = start()
    screen = again.screens.characters
    again.screens.show_screen(screen)
    screen.store.finish_loading()
    screen.reveal(["kenji"])
    assert heading(screen) == "Round 1, attack 2 of 3, first half"


def test_multiversers_skills_are_on_the_sheet_when_it_is_in_force(window, screen):
    assert "Strike value" not in screen.view.play.rules.toPlainText()
    play_by(window, "multiverser")
    window.screens.show_screen(screen)
    assert "Strike value. 1." in screen.view.play.rules.toPlainText()
