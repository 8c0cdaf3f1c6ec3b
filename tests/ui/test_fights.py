"""Whole fights in the window. The numbers are explained in `rules/combat/fight/table.py`."""

import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from designer.rules import Style
from designer.rules.book.style import Stats
from designer.rules.errors import RuleError
from tests.rules.fights.table import SWORDSMAN, artist
from tests.rules.fights.worked_cases import WorkedCases
from tests.samples import adept
from tests.ui.driving import (
    act,
    choose,
    click,
    dialog_of,
    enter,
    from_menu,
    keys,
    open_encounter,
    pick_fighter,
    press,
    roll,
    start_fight,
    type_over,
    use_real_dice,
)
from tests.ui.window_table import WindowTable

PYTHON = Style(
    "Python",
    maneuvers=("circle-kick", "immobilizing", "speed", "fall", "missile-deflection"),
    stats=Stats(6, 2, "1d6", "Hand"),
    id="python",
)


@pytest.fixture
def play(window):
    return partial(WindowTable, window)


class TestInTheWindow(WorkedCases):
    pass


@pytest.mark.long
def test_two_holds_a_useless_limb_a_change_of_style_and_a_tie(start, window, play):
    wu = artist("Wu", "immobilizing", "incapacitator", "choke-hold")
    kim = replace(adept("fighter", 5, "tae-kwon-do", hit_points=30), name="Kim")
    table = play([wu], [kim, SWORDSMAN])
    table.start(5, 2)
    table.do("Incapacitator: leg", 12, 4, 3)
    table.do("Immobilizing", 14, at="Ronin")
    table.do("Untrained blow", 16, 2)
    table.do("Escape the hold", 15)
    table.end_round()
    table.name("Wu", "plain")
    table.start(4, 4)
    table.do("Basic attack", 20, 4, 2, 1, at="Ronin")
    table.do("Untrained blow", 3)
    table.do("Attack", 12, 5)
    table.end_round()
    table.name("Wu", "own")
    table.start(6, 3)
    table.do("Choke Hold", 9, at="Kim")
    table.do("Escape the choke", 15)
    table.start(1, 2)
    table.do("Escape the choke", 7)
    table.do("Attack", 4)
    table.end_round(3)
    from_menu(table.page.chooser.menu, "Share the log")
    dialog = dialog_of(window)
    choose(dialog.audience, "The DM's copy")
    press(dialog, "Copy the post")
    assert QApplication.clipboard().text().splitlines() == [
        "Round 1. Side A wins the initiative, 5 against 2.",
        "Wu tries Incapacitator on Kim and hits (rolled 12, needed 8).",
        "  Kim fails the save against Incapacitator (rolled 4, needed 11).",
        "  Kim takes 6 damage (3 × 2), and has 24 hp left.",
        "  Kim's right leg is useless for 24 hours: "
        "−4 to hit, AC 3 worse, a quarter of the movement, and no kicks or leaps.",
        "Wu tries Immobilizing on Ronin and hits (rolled 14, needed 11).",
        "  Wu has Ronin immobilized.",
        "Kim has no limb free for Tae Kwon Do, and fights as if untrained.",
        "Kim attacks Wu and hits (rolled 16, needed 14).",
        "  Wu takes 2 damage, and has 28 hp left.",
        "Ronin fails to escape Wu's hold (rolled 15, needed 16).",
        "Wu changes to Plain for round 2.",
        "  Wu gives up the hold on Ronin.",
        "",
        "Round 2. Both sides roll 4, and act at the same moment.",
        "Wu attacks Ronin and hits (rolled 20, needed 11).",
        "  Ronin takes 4 damage, and has 36 hp left.",
        "  Ronin fails the save against the natural 20 (rolled 2, needed 13).",
        "  Ronin is stunned for 1 round.",
        "Kim has no limb free for Tae Kwon Do, and fights as if untrained.",
        "Kim attacks Wu and misses (rolled 3, needed 12).",
        "Ronin attacks Wu with the sword and hits (rolled 12, needed 8).",
        "  Wu takes 5 damage, and has 23 hp left.",
        "Wu changes to Wu Way for round 3.",
        "",
        "Round 3. Side A wins the initiative, 6 against 3.",
        "Wu tries Choke Hold on Kim and hits (rolled 9, needed 5).",
        "  Wu has Kim in a choke, and must keep it up until the next round ends.",
        "Kim fails to escape Wu's choke (rolled 15, needed 16).",
        "Ronin is stunned, and can't act.",
        "Ronin is no longer stunned.",
        "",
        "Round 4. Side B wins the initiative, 2 against 1.",
        "Kim fails to escape Wu's choke (rolled 7, needed 16).",
        "Ronin attacks Wu with the sword and misses (rolled 4, needed 10).",
        "Wu keeps up the choke on Kim.",
        "Kim passes out for 3 rounds.",
    ]
    before = table.fight
    assert start().screens.combat.open_fight.fight == before


def test_a_choke_saved_by_the_first_release_plays_on(start, home):
    (home / "fights").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "formats/v1/fight-choke.json", home / "fights")
    table = WindowTable(start(), [], [])
    assert table.heading() == "Lizard man: attack 2 of 2"
    table.do("Escape the choke", 11)
    assert table.end_round(2) == "Lizard man passes out for 2 rounds."


def test_a_refused_change_of_weapon_is_explained_and_put_back(window, play):
    bo = artist("Bo", weapons=("sai",), holding="sai")
    table = play([artist("Wu", "locking-block")], [bo])
    table.start()
    table.do("Locking Block", 10)
    table.end_round()
    table.name("Bo", weapon="")
    assert table.page.styles.rows["c2"].weapons.chosen == "sai"
    assert "The sai is held fast" in table.page.bar.note.text()
    assert "held fast" not in window.statusBar().currentMessage()


def test_an_encounter_has_no_roll_bar_and_refuses_in_the_status_bar(window):
    open_encounter(window)

    def refuse(live):
        raise RuleError("There is no room.")

    window.screens.combat.open_fight.take("Add", refuse)
    assert window.statusBar().currentMessage() == "There is no room."


@pytest.fixture
def fight(window):
    master = replace(adept("fighter", 5, PYTHON, hit_points=30, id="wu"), name="Wu")
    window.screens.characters.add("Add", [master])
    page = start_fight(window)
    pick_fighter(page.pickers[0], "Wu")
    pick_fighter(page.pickers[1], "3 plain monsters")
    dialog = dialog_of(window)
    type_over(dialog.form.name, "Lizard")
    type_over(dialog.form.hit_dice, "2+1")
    enter(dialog.form.armor_class, 5)
    enter(dialog.form.hit_points, 10)
    press(dialog, "Add")
    use_real_dice(page)
    return page


def test_a_mistyped_roll_is_refused_or_undone(window, fight):
    press(fight, "Roll initiative")
    roll(fight, 5, 2)
    act(fight, "Basic", 21)
    assert fight.bar.note.text() == "1d20 shows from 1 to 20, not “21”."
    roll(fight, 19)
    keys(window, "Ctrl+Z")
    assert fight.real_dice.title.text() == "Roll 1d20"
    roll(fight, 12, 6)
    assert "Lizard 1 takes 6 damage, and has 4 hp left." in fight.log.toPlainText()
    keys(window, "Ctrl+Z")
    assert fight.roster.rows.shown[1].who.hit_points == 10


def test_the_dm_changes_values_and_rolls_saves(window, fight):
    type_over(fight.combatant.hit_points, "12\r")
    from_menu(fight.combatant.conditions, "In pain")
    press(dialog_of(window), "OK")
    from_menu(fight.combatant.more, "Roll: Missile Deflection, needing 11")
    roll(fight, 11)
    from_menu(fight.combatant.more, "Roll: a fall")
    press(dialog_of(window), "OK")
    roll(fight, 5)
    assert fight.log.toPlainText().splitlines()[-3:] == [
        "Wu saves with Missile Deflection (rolled 11, needed 11).",
        "Wu falls 10 ft.",
        "Wu takes 2 damage (half of 5), and has 10 hp left.",
    ]
    assert fight.roster.rows.index(0).data(11) == "Wu, Side A, 10 hp. In pain"
    for control in fight.controls:
        choose(control, "The app rolls")
    click(fight.bar.go)
    assert window.screens.combat.open_fight.fight.initiative


def test_a_turn_can_end_on_the_last_of_many_actions(fight):
    press(fight, "Roll initiative")
    roll(fight, 5, 2)
    view = fight.acting.actions_list
    view.setCurrentIndex(view.rows.index(2))
    press(fight, "End turn")
    assert fight.acting.title.text().startswith("Lizard 1")
