from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from designer.rules import Stats, Style
from tests.samples import adept
from tests.ui.driving import (
    act,
    choose,
    click,
    click_item,
    dialog_of,
    enter,
    from_menu,
    keys,
    press,
    roll,
    type_over,
)

PYTHON = Style(
    "Python",
    maneuvers=("circle-kick", "immobilizing", "speed", "fall", "missile-deflection"),
    stats=Stats(6, 2, "1d6", "Hand"),
    id="python",
)


@pytest.fixture
def odds(window):
    window.styles.reveal(["karate"])
    press(window.styles, "Odds")
    return window.combat.odds


def offers(page, row):
    click_item(page.slots, page.slots.rows.index(row))
    menu = next(each for each in page.slots.findChildren(QMenu) if each.isVisible())
    menu.hide()
    return {action.text().split("\t")[0]: action for action in menu.actions()}


def test_one_click_from_a_style_gives_an_answer(odds):
    choose(odds.target.form.sizes, "Large")
    # Three attacks that need 11, with Iron Fist's 1d10.
    assert odds.results.figures.values["Mean damage"] == "8.2"
    assert odds.results.figures.values["No damage"] == "12.5%"
    offers(odds, 0)["Feint"].trigger()
    assert "9 = 11 for AC 5 - 2 Feint (50% of rounds)" in odds.slots.rows.terms(1)
    offers(odds, 2)["Eagle Claw (whole round)"].trigger()
    assert [slot.move.name for slot in odds.slots.rows.slots] == ["Eagle Claw"]
    odds.results.plot.pick(3)
    assert odds.results.plot.accessibleDescription() == "3 damage: <0.1%. 3 or more: 50%"


def test_what_cannot_be_used_is_greyed_with_the_reason(odds):
    choose(odds.attacker.styles, "Tae Kwon Do")
    offers(odds, 0)["Flying Kick"].trigger()
    press(odds, "No room to run")
    assert "no room to run" in odds.terms.text()
    kick = offers(odds, 0)["Flying Kick"]
    assert (kick.isEnabled(), "no room" in kick.text()) == (False, True)
    press(odds, "No room to run")
    assert odds.slots.rows.slots[0].move.name == "Flying Kick"


def test_the_rule_sets_stand_side_by_side_and_the_sheet_follows(window, odds):
    window.characters.add("Add", [adept("fighter", 7, "karate", id="k")])
    enter(odds.attacker.level, 7)
    enter(odds.round, 2)
    press(odds, "MyWorld: 6")
    assert odds.why.text() == "3 for Karate × 2 for a level-7 fighter on an even round = 6."
    choose(odds.attacker.who, "Kenji")
    window.show_screen(window.characters)
    assert window.characters.view.sheet.figures.values["Attacks"] == "9/2"
    window.show_screen(window.combat)
    press(odds, "Multiverser: 3")
    enter(odds.minute.lines["attack"].level, 2)
    assert (odds.counts["multiverser"].text(), odds.results.isVisible()) == (
        "Multiverser: 6",
        False,
    )
    window.show_screen(window.characters)
    assert window.characters.view.sheet.figures.values["Attacks"] == "6"


def test_a_long_round_goes_to_the_worker_and_a_stale_one_is_dropped(qtbot, odds):
    press(odds, "MyWorld: 3")
    type_over(odds.target.form.hit_dice, "0")
    enter(odds.attacker.level, 40)
    enter(odds.attacker.level, 20)
    press(odds, "Speed")
    assert (odds.job.is_running, odds.results.figures.values["Mean damage"]) == (True, "…")
    qtbot.waitUntil(lambda: not odds.job.is_running, timeout=60_000)
    # 120 attacks that can't miss.
    assert odds.results.figures.values["Mean damage"] == "660.0"


def test_bad_hit_dice_are_named_and_leave_no_old_figure(odds):
    type_over(odds.target.form.hit_dice, "lots")
    assert '"lots" is not a number of hit dice' in odds.terms.text()
    assert odds.results.figures.values["Mean damage"] == "–"


def test_a_foe_is_saved_and_used_again(start, window, odds):
    enter(odds.target.form.armor_class, 2)
    odds.target.menu.actions()[0].trigger()
    dialog = dialog_of(window)
    type_over(dialog.form.name, "Oni")
    press(dialog, "Save")
    window = start()
    window.show_screen(window.combat)
    choose(window.combat.odds.target.who, "Oni")
    assert window.combat.odds.slots.rows.needs(0) == "Needs 14"


@pytest.fixture
def fight(window):
    master = replace(adept("fighter", 5, PYTHON, hit_points=30, id="wu"), name="Wu")
    window.characters.add("Add", [master])
    window.show_screen(window.combat)
    window.combat.tabs.setCurrentIndex(1)
    page = window.combat.fight
    from_menu(page.recruit[0].menu(), "Wu")
    from_menu(page.recruit[1].menu(), "A plain monster")
    dialog = dialog_of(window)
    type_over(dialog.form.name, "Lizard")
    type_over(dialog.form.hit_dice, "2+1")
    enter(dialog.form.armor_class, 5)
    enter(next(n for n in dialog.findChildren(type(dialog.form.save)) if n.maximum() == 50), 3)
    press(dialog, "Add")
    choose(page.dice, "I type")
    return page


def test_three_rounds_of_a_master_against_three_foes(start, window, fight):
    # Wu needs 11 and does 1d6. A lizard needs 10, has 10 hit points, and saves on 13.
    press(fight, "Roll initiative")
    roll(fight, 5, 2)
    act(fight, "Immobilizing", 14)
    act(fight, "Circle Kick", 20, 4, 2, 3, target="Lizard 2")
    act(fight, "Escape", 15)
    act(fight, "Attack", 10, 6)
    press(fight, "Next round")
    press(fight, "Speed")
    press(fight, "Roll initiative")
    roll(fight, 1, 6)
    act(fight, "Escape", 16)
    act(fight, "Attack", 9)
    act(fight, "Basic", 7, 2)
    act(fight, "Circle Kick", 3)
    act(fight, "Basic", 11, 6)
    press(fight, "Next round")
    press(fight, "Roll initiative")
    roll(fight, 4, 4)
    act(fight, "Basic", 12, 4)
    press(fight, "End turn")
    press(fight, "End turn")
    act(fight, "Attack", 19, 1)
    act(fight, "Attack", 2)
    press(fight, "Copy")
    assert QApplication.clipboard().text().splitlines() == [
        "Round 1. Initiative: Side A 5, Side B 2, Side A first",
        "Wu against Lizard 1",
        "Immobilizing: 14 against 11, hit",
        "  Lizard 1: Immobilized by Wu",
        "Wu against Lizard 2",
        "Circle Kick: 20 against 11, hit, 2 x 4 = 8",
        "  Lizard 2, save against the natural 20: 2 against 13, failed, at or under its 2 HD, "
        "stunned 3 rounds on 1d6",
        "  Lizard 2: 2 hp, Stunned (3 more rounds)",
        "Lizard 1, escape from the hold: 15 - 6 against 10, still held",
        "Lizard 2 can't attack. Stunned (3 more rounds).",
        "Lizard 3 against Wu",
        "Attack: 10 against 10, hit, 6 damage",
        "  Wu: 24 hp",
        "Wu declares Speed.",
        "",
        "Round 2. Initiative: Side A 1, Side B 6, Side B first",
        "Lizard 1, escape from the hold: 16 - 6 against 10, free",
        "Lizard 2 can't attack. Stunned (2 more rounds).",
        "Lizard 3 against Wu",
        "Attack: 9 against 10, miss",
        "Wu against Lizard 2",
        "Basic attack: 7 + 4 against 11, hit, 2 damage",
        "  Lizard 2: 0 hp, Down",
        "Wu against Lizard 1",
        "Circle Kick: 3 against 11, miss",
        "  Wu: Loses next attack",
        "Wu loses an attack.",
        "Wu against Lizard 1",
        "Basic attack: 11 against 11, hit, 6 damage",
        "  Lizard 1: 4 hp",
        "",
        "Round 3. Initiative: Side A 4, Side B 4, simultaneous",
        "Wu against Lizard 1",
        "Basic attack: 12 against 11, hit, 4 damage",
        "  Lizard 1: 0 hp, Down",
        "Lizard 1 against Wu",
        "Attack: 19 against 10, hit, 1 damage",
        "  Wu: 23 hp",
        "Lizard 3 against Wu",
        "Attack: 2 against 10, miss",
    ]
    before = window.combat.ring.fight
    assert start().combat.ring.fight == before


def test_a_mistyped_roll_is_refused_or_undone(window, fight):
    press(fight, "Roll initiative")
    roll(fight, 5, 2)
    act(fight, "Basic", 21)
    assert fight.real_dice.objection.text() == "1d20 shows from 1 to 20, not “21”."
    roll(fight, 19)
    keys(window, "Ctrl+Z")
    assert fight.real_dice.title.text() == "Roll 1d20"
    roll(fight, 12, 6)
    assert "Lizard 1: 4 hp" in fight.log.toPlainText()
    keys(window, "Ctrl+Z")
    assert fight.roster.rows.combatants[1].hit_points == 10


def test_the_dm_changes_values_and_rolls_saves(window, fight):
    enter(fight.combatant.hit_points, 12)
    from_menu(fight.combatant.conditions, "In pain")
    press(dialog_of(window), "OK")
    from_menu(fight.combatant.more, "Roll: Missile Deflection, needing 11")
    roll(fight, 11)
    from_menu(fight.combatant.more, "Roll: a fall")
    press(dialog_of(window), "OK")
    roll(fight, 5)
    assert fight.log.toPlainText().splitlines()[-3:-1] == [
        "Wu, Missile Deflection: 11 against 11, saved",
        "Wu falls 10 ft: 5, halved = 2",
    ]
    assert fight.roster.rows.index(0).data(11) == "Wu, Side A, 10 hp. In pain"
    choose(fight.dice, "The app rolls")
    click(fight.styles.go)
    assert window.combat.ring.fight.initiative


def test_a_turn_can_end_on_the_last_of_many_actions(fight):
    press(fight, "Roll initiative")
    roll(fight, 5, 2)
    tree = fight.acting.actions_list
    tree.setCurrentItem(tree.topLevelItem(2))
    press(fight, "End turn")
    assert fight.acting.title.text().startswith("Lizard 1")
