"""A fight at the speed of talk. The numbers are in `rules/combat/fight/table.py`."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.rules import Character
from designer.rules.book.entries import Entries
from designer.rules.characters.character import Lesson
from designer.ui.combat.painted_list import ActionList, ActionRow
from tests.rules.combat.test_reactions import HOUSE
from tests.rules.fights.table import LIZARD, SWORDSMAN, TIGER, artist
from tests.ui.driving import (
    choose,
    click_item,
    dialog_of,
    from_menu,
    keys,
    press,
    settle,
    type_over,
)
from tests.ui.window_table import WindowTable

# It can hit no one.
CLUMSY = replace(LIZARD, hit_bonus=-20)


def say(table, text, *, in_one_breath=False):
    """Press those keys wherever the focus is, and return how many they were."""
    table.page.activateWindow()
    QTest.qWaitForWindowActive(table.page.window())
    for key in text:
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)
        settle()
        while table.page.bar.sign_pause.isActive() and not in_one_breath:
            QTest.qWait(20)
    return len(text)


def names_of(table):
    return [option.name for option in table.page.acting.options]


@pytest.fixture
def duel(window):
    table = WindowTable(
        window, [artist("Wu", "hurl", "pain-touch", "locking-block")], [LIZARD, TIGER]
    )
    table.start()
    return table


@pytest.mark.long
def test_a_round_of_five_attacks_against_four_foes_takes_under_25_keys(window):
    foes = [replace(CLUMSY, name=f"Bandit {number}") for number in range(4)]
    table = WindowTable(window, [artist("Wu", attacks=3), artist("Bo")], foes)
    choose(table.page.controls[1], "The app plays")
    table.page.focus_next_step()
    pressed = say(table, "4\n")
    foes_are_first = table.actor != "Wu"
    if foes_are_first:
        pressed += say(table, "\n")
    pressed += say(table, "15\n4\n" + "-" + "12\n6\n" + "-" + "17\n1\n")
    if not foes_are_first:
        pressed += say(table, "\n")
    pressed += say(table, "\n")
    assert (table.fight.round, pressed) == (2, 21)
    assert (table.hit_points("Bandit 0"), table.hit_points("Bandit 1")) == (30, 39)
    assert sum(" attacks " in line for line in table.fight.log) == 9


@pytest.mark.parametrize("said", ["15\n14 damage\n", "15\n=14\n", "14d\n", "+14d\n"])
def test_a_called_total_is_in_place_of_the_dice(duel, said):
    say(duel, said)
    assert duel.fight.log[-1] == "  Lizard takes 14 damage, and has 26 hp left."


def test_a_miss_is_one_key(duel):
    say(duel, "-")
    assert duel.fight.log[-1] == "Wu attacks Lizard and misses (needed 11)."


@pytest.mark.parametrize("typed", ["-3", "+3"])
def test_a_signed_number_is_refused_whole(duel, typed):
    log = duel.fight.log
    say(duel, typed + "\n", in_one_breath=True)
    assert duel.page.bar.note.text() == f"1d20 shows from 1 to 20, not “{typed}”."
    assert duel.fight.log == log


@pytest.mark.parametrize(("typed", "misses"), [("--\n", 2), ("-\n", 1), ("+14d\n", 0)])
def test_a_sign_typed_in_haste_is_taken_once(duel, typed, misses):
    say(duel, typed, in_one_breath=True)
    attacks = [line for line in duel.fight.log if " attacks " in line]
    assert len(attacks) == max(1, misses)
    assert sum("misses" in line for line in attacks) == misses


def test_a_mistyped_number_says_what_was_wanted_and_loses_nothing(duel):
    say(duel, "35\n")
    assert duel.page.bar.note.text() == "1d20 shows from 1 to 20, not “35”."
    say(duel, "15\n14\n")
    assert duel.page.bar.note.text().endswith("If that is the total, type “14 damage”.")
    say(duel, "4\n")
    assert duel.hit_points("Lizard") == 36


def test_a_change_of_target_keeps_the_order_and_the_choice(window, duel):
    order = names_of(duel)
    say(duel, "h")
    click_item(duel.page.roster, duel.page.roster.rows.index(2))
    assert (names_of(duel), duel.page.acting.option.name) == (order, "Hurl")
    keys(window, "Left", "PgUp", "PgUp")
    say(duel, "9\n2\n")
    assert "Wu tries Hurl on Lizard and hits (rolled 9, needed 9)." in duel.fight.log
    assert duel.page.acting.situation.situation.modifier == 0


def test_a_bandit_is_offered_only_what_can_matter(window):
    table = WindowTable(window, [SWORDSMAN], [artist("Wu", "backward-kick", "fall")])
    table.start()
    assert list(table.page.acting.situation.more.ticks) == ["darkness"]
    assert not table.page.acting.ki.isVisible()
    table.end_turn()
    bar = table.page.acting.situation
    assert list(bar.more.ticks) == ["darkness", "facing"]
    # Two can't each be behind the other.
    bar.behind.click()
    bar.more.ticks["facing"].trigger()
    assert (bar.situation.behind, bar.situation.facing) == (False, False)
    bar.behind.click()
    assert (bar.situation.behind, bar.situation.facing) == (True, True)


@pytest.mark.long
@pytest.mark.parametrize("key", ["F5", "F6"])
def test_one_key_plays_and_one_undo_takes_it_back(window, duel, key):
    choose(duel.page.controls[1], "The app rolls")
    before = duel.fight
    keys(window, key)
    assert len(duel.fight.log) >= len(before.log) + 2
    assert duel.actor != "Wu"
    keys(window, "Ctrl+Z")
    assert duel.fight == before


def test_a_player_saves_with_real_dice_in_the_middle_of_the_apps_turn(window):
    archers = [replace(LIZARD, name=name, shoots=True, hit_bonus=20) for name in "XY"]
    table = WindowTable(window, archers, [artist("Wu", "missile-deflection")])
    table.start()
    choose(table.page.controls[0], "The app plays")
    before = table.fight
    table.page.focus_next_step()
    say(table, "\n")
    assert table.page.real_dice.question.text() == "Wu needs 11 to save with Missile Deflection."
    first_shot = table.page.real_dice.so_far.text()
    say(table, "11\n+")
    assert (table.actor, table.hit_points("Wu")) == ("Wu", 30)
    assert first_shot in table.fight.log
    keys(window, "Ctrl+Z")
    assert (table.fight, table.page.real_dice.isVisible()) == (before, False)


def test_a_spell_an_effect_and_ki_are_each_a_key_away(window):
    samurai = Character("Ken", "samurai", 1, lessons=(Lesson("weapon", "katana"),))
    table = WindowTable(window, [replace(samurai, weapon_in_hand="katana")], [LIZARD, TIGER])
    table.start()
    keys(window, "F2")
    dialog = dialog_of(window)
    type_over(dialog.amount, "seven\r")
    assert "not a dice roll" in dialog.objection.text()
    type_over(dialog.amount, "7")
    press(dialog, "All of Side B")
    press(dialog, "Do it")
    assert [table.hit_points(name) for name in ("Ken", "Lizard", "Tiger")] == [8, 33, 33]
    keys(window, "F3")
    keys(dialog_of(window), "Down", "Return")
    keys(window, "F4")
    QTest.keyClick(table.page.dm_menu.ki_menu, Qt.Key.Key_Return)
    assert table.troubles("Ken") == ["Bless (5 more rounds)", "Kiai (this round)"]
    assert table.needs("Katana") == 11


def test_minus_six_is_six_damage(duel):
    click_item(duel.page.roster, duel.page.roster.rows.index(0))
    type_over(duel.page.combatant.hit_points, "-6\r")
    assert duel.hit_points("Wu") == 24
    assert duel.page.bar.roll.hasFocus()


@pytest.mark.long
def test_the_chances_and_the_best_action_arrive_and_can_be_hidden(qtbot, window):
    table = WindowTable(window, [artist("Wu", "eagle-claw", attacks=1)], [CLUMSY])
    table.start()
    qtbot.waitUntil(lambda: not table.page.outlook.job.is_working, timeout=30_000)
    assert table.page.outlook.text().replace(">99", "100") == "Side A wins 100% · Side B wins 0%"
    assert table.options()["Eagle Claw"].remark == "Best"
    from_menu(table.page.dm_menu, "Show the chances")
    qtbot.waitUntil(lambda: not table.page.outlook.job.is_working, timeout=30_000)
    assert table.page.outlook.text() == ""


def test_a_fight_is_had_again_and_the_old_one_kept(window, duel):
    say(duel, "14d\n")
    from_menu(duel.page.chooser.menu, "Fight this one again")
    assert (duel.hit_points("Lizard"), duel.fight.round, duel.actor) == (40, 1, None)
    assert len(window.workspace.fights.things) == 2


@pytest.mark.long
def test_a_weapon_is_changed_and_the_next_round_begun_without_the_mouse(window):
    table = WindowTable(window, [artist("Wu", holding="daikyu", weapons=("sai",))], [LIZARD])
    table.page.focus_next_step()
    keys(window, "Up")
    say(table, "sa" + "6\n1\n" + "--" + "-")
    assert "Wu attacks Lizard with the sai and misses (needed 11)." in table.fight.log
    say(table, "7\n")
    assert table.fight.round == 1
    say(table, "2\n5\n")
    assert (table.fight.round, table.actor) == (2, "Lizard")


@pytest.mark.long
def test_a_question_is_answered_with_one_key(window):
    table = WindowTable(window, [Character("Lin", "monk", 1)], [LIZARD])
    keys(window, "F2")
    dialog = dialog_of(window)
    choose(dialog.kind, "Damage, halved by a save against spells")
    type_over(dialog.amount, "6\r")
    say(table, "+")
    assert table.page.real_dice.question.text() == "Does Lin call on ki?"
    say(table, "+")
    assert table.fight.log[-1] == "  Lin throws off the magic with ki."
    assert table.hit_points("Lin") == 8


@pytest.mark.long
def test_the_defender_is_asked_whether_to_parry_unless_the_app_plays_it(window):
    wu = artist("Wu", "parry", "scissors")
    foes = [replace(LIZARD, attacks=2), TIGER]
    table = WindowTable(window, foes, [wu], Entries(maneuvers=HOUSE))
    table.start()
    say(table, "15\n")
    assert table.page.real_dice.question.text() == "Does Wu answer Lizard's attack?"
    press(table.page, "1. Parry: 1 attack, needs 11")
    say(table, "+")
    assert (table.fight.log[-1], table.hit_points("Wu")) == ("  Wu stops the blow.", 30)
    choose(table.page.controls[1], "The app plays")
    say(table, "15\n")
    pending = window.screens.combat.open_fight.pending
    assert pending is None or not pending.wanted.purpose.choices


def test_a_second_target_is_offered_only_for_an_action_that_has_one(window):
    table = WindowTable(
        window, [artist("Wu", "scissors")], [LIZARD, TIGER], Entries(maneuvers=HOUSE)
    )
    table.start()
    assert not table.page.acting.second_target.isVisible()
    say(table, "s")
    assert table.page.acting.second_target.currentText() == "and Tiger"
    say(table, "11\n1\n10\n2\n")
    assert (table.hit_points("Lizard"), table.hit_points("Tiger")) == (39, 38)


@pytest.mark.long
def test_minus_fails_the_save_against_a_natural_20(duel):
    say(duel, "20\n1\n-")
    say(duel, "+")
    say(duel, "3\n")
    assert duel.troubles("Lizard") == ["Stunned (3 more rounds)"]


@pytest.mark.parametrize("where", ["roster", "target", "behind", "log", "list", "tabs"])
def test_a_typed_die_goes_to_the_roll_from_anywhere(window, duel, where):
    page = duel.page
    widget = {
        "roster": page.roster,
        "target": page.acting.target,
        "behind": page.acting.situation.behind,
        "log": page.log,
        "list": page.acting.actions_list,
        "tabs": window.screens.combat.tabs,
    }[where]
    say(duel, "")
    widget.setFocus()
    say(duel, "15\n3\n")
    assert duel.hit_points("Lizard") == 37


def test_the_dm_has_a_side_gang_up_and_undoes_that(window):
    foes = [replace(CLUMSY, name=name, hit_points=left) for name, left in (("X", 30), ("Y", 20))]
    table = WindowTable(window, [artist("Wu"), artist("Bo")], foes)
    # Both know the Plain style, so their side is named for it.
    from_menu(table.page.dm_menu, "Plain gangs up")
    table.start()
    from_menu(table.page.dm_menu, "Play this side")
    attacks = [line for line in table.fight.log if "Wu " in line or "Bo " in line]
    assert any(" Y" in line for line in attacks)
    assert table.hit_points("X") == 30
    for _ in range(3):
        window.workspace.undo_wanted.emit()
    assert not table.page.dm_menu.gangs[0].isChecked()


def test_a_die_can_be_typed_straight_after_ctrl_3(window, duel):
    keys(window, "Ctrl+1", "Ctrl+3")
    assert duel.page.bar.roll.hasFocus()
    say(duel, "15\n3\n")
    assert duel.hit_points("Lizard") == 37


@pytest.mark.parametrize(("is_ticked", "needed"), [(True, 15), (False, 11)])
def test_a_die_that_is_typed_over_an_open_menu_goes_to_the_roll(duel, is_ticked, needed):
    more = duel.page.acting.situation.more
    menu = more.menu()
    menu.popup(more.mapToGlobal(more.rect().center()))
    if is_ticked:
        place = menu.actionGeometry(more.ticks["darkness"]).center()
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=place)
        assert not menu.isVisible()
    QTest.keyClick(QApplication.activePopupWidget() or duel.page.bar.roll, "1")
    assert not menu.isVisible()
    say(duel, "0\n")
    assert duel.fight.log[-1] == f"Wu attacks Lizard and misses (rolled 10, needed {needed})."


def test_rows_do_not_overlap_when_only_the_width_changes(qtbot):
    actions = ActionList()
    qtbot.addWidget(actions)
    actions.show_actions([ActionRow("Kick", "kick", "It hurts a lot. " * 12)] * 9, 0)
    actions.show()
    for width in (900, 400):
        actions.resize(width, 300)
        settle()
        first, second = (actions.visualRect(actions.rows.index(at)) for at in (0, 1))
        assert second.top() == first.bottom() + 1
