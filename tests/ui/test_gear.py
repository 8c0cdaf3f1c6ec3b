import gc
import re
from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea
from shiboken6 import isValid

from designer.printing.options import CHARACTER_KINDS, PrintOptions
from designer.printing.pages import plan_sheet
from designer.printing.pieces import make_pieces
from designer.rules import Foe, check_character
from designer.rules.book.classes import Abilities
from designer.rules.characters.character import Lesson
from designer.rules.characters.lessons import at_level
from designer.rules.characters.sample import make_sample_character
from designer.rules.fights import dm, steps
from designer.rules.text.abilities import tell_foe
from designer.ui.combat.fight.acting_stage import ActingStage
from designer.ui.combat.foe_form import FoeForm
from tests.samples import student
from tests.ui.driving import (
    choose,
    click,
    click_item,
    edit_page,
    enter,
    find_weapon,
    keys,
    open_encounter,
    press,
    settle,
    start_fight,
    take_with,
    tick_armor,
)
from tests.ui.test_characters import keep


def armed(character_class, level, *weapons, **fields):
    lessons = [Lesson("weapon", weapon) for weapon in weapons]
    return student(character_class, level, lessons=lessons, **fields)


def rows_of(table):
    items = [table.topLevelItem(at) for at in range(table.topLevelItemCount())]
    return [[item.text(column) for column in range(table.columnCount())] for item in items]


def side_of(sheet):
    settle()
    return next(area for area in sheet.findChildren(QScrollArea) if area.isAncestorOf(sheet.form))


@pytest.fixture
def odds(window):
    window.screens.styles.reveal(["karate"])
    press(window.screens.styles, "Odds")
    press(window.screens.combat, "More")
    return window.screens.combat.odds


def test_someone_with_no_gear_sees_none(window):
    sheet = edit_page(keep(window, student("sohei", 3)))
    for widget in (sheet.weapons, sheet.form.other_slots.arrows, sheet.form.chosen):
        assert not widget.isVisible()


def test_a_samurai_is_armed_by_typing(window):
    window.resize(1280, 720)
    screen = keep(window, student("samurai", 3, abilities=Abilities(17, 16)))
    sheet = edit_page(screen)
    slots = sheet.form.other_slots
    for name in ("kata", "wakiz", "great bow"):
        find_weapon(slots.search, name)
    enter(slots.lines["weapon", "katana", 0].plus, 2)
    choose(slots.arrows, "Leaf head")
    tick_armor(sheet.form.armor, "O-yoroi")
    # Level 3 needs 18. Strength is +1/+1, Dexterity +1 with a bow, and a samurai does 1 more.
    assert rows_of(sheet.weapons)[1:] == [
        ["Katana +2", "1", "15", "1d10+4", "1d12+4"],
        ["Wakizashi", "1", "17", "1d8+2", "1d8+2"],
        ["Daikyu\n210/420/630 ft", "2", "17", "1d8+1", "1d6+1"],
    ]
    assert sheet.figures.values["AC"] == "1"
    assert slots.geometry().bottom() < side_of(sheet).viewport().height()
    assert sheet.weapons.verticalScrollBar().maximum() == 0
    find_weapon(slots.search, "spear")
    assert side_of(sheet).horizontalScrollBar().maximum() == 0


def test_choosing_a_line_puts_it_in_hand(window):
    screen = keep(window, armed("bushi", 1, "dagger"))
    table = edit_page(screen).weapons
    click_item(table, table.model().index(1, 0))
    assert screen.current.weapon_in_hand == "dagger"
    table.setFocus()
    keys(window, "Down")
    assert edit_page(screen).in_hand.currentText() == "Dagger, thrown"
    keys(window, "Ctrl+Z")
    assert table.currentIndex().row() == 1


def test_tab_goes_through_the_weapons_and_a_tick_keeps_the_focus(window):
    screen = keep(window, armed("samurai", 3, "katana", "daikyu"))
    form = edit_page(screen).form
    form.scores["charisma"].setFocus()
    keys(window, "Tab")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    assert screen.current.knows("specialization") == ["katana"]
    stops = []
    for _ in range(7):
        keys(window, "Tab")
        stops.append(QApplication.focusWidget().accessibleName())
    assert stops == [
        *("Katana's magic plus", "Remove Katana"),
        *("Daikyu specialist", "Daikyu's magic plus", "Remove Daikyu"),
        *("Arrows", "Add a weapon"),
    ]


def test_a_forgotten_weapon_leaves_nothing_behind(window):
    gear = {"weapon_in_hand": "dagger:thrown", "weapon_bonuses": {"dagger": 1, "spear": 2}}
    screen = keep(window, armed("sohei", 3, "dagger", "spear", **gear))
    form = edit_page(screen).form
    assert [form.chosen.itemText(at) for at in (1, 2)] == ["Dagger", "Spear"]
    choose(form.chosen, "Dagger")
    assert screen.current.chosen_weapon == "dagger"
    click(form.other_slots.lines["weapon", "dagger", 0].remove)
    left = screen.current
    assert (left.weapon_in_hand, left.chosen_weapon, left.weapon_bonuses) == ("", "", {"spear": 2})


def test_armor_is_a_suit_or_pieces_or_an_ac_with_a_shield(window):
    screen = keep(window, student("bushi", 1))
    sheet = edit_page(screen)
    steps_and_armor_classes = (
        ("Chain mail", "5"),
        ("Shield", "4"),
        ("Do-maru", "7"),
        ("Kote", "6"),
        ("AC 3", "2"),
        ("Leather", "7"),
        ("Shield", "8"),
        ("None", "10"),
    )
    for name, armor_class in steps_and_armor_classes:
        tick_armor(sheet.form.armor, name)
        assert sheet.figures.values["AC"] == armor_class, name


def test_the_sample_is_legal_to_the_end_of_his_plan(window, book):
    sample = make_sample_character(book)
    assert not check_character(book, at_level(book, sample, 20))
    screen = keep(window, sample)
    text = edit_page(screen).maneuvers.toPlainText()
    assert text.startswith("The armor's AC 3 is used in place of Karate's 8.")
    assert text.index("Feint") < text.index("5 times a day")
    choose(edit_page(screen).in_hand, "Katana")
    assert "work as usual" not in edit_page(screen).maneuvers.toPlainText()


def test_a_quick_attacker_shoots_any_weapon_at_any_range(odds):
    attacker = odds.attacker
    assert (attacker.weapon.count(), odds.range.isVisible()) == (2, False)
    choose(attacker.weapon, "Another weapon")
    find_weapon(attacker.search, "heavy crossbow")
    enter(attacker.plus, 1)
    choose(odds.range, "Long")
    # It needs 11 - 1 + 5, so 30% of shots do 1d4+2.
    assert odds.results.figures.values["No damage"] == "70%"
    enter(odds.round, 2)
    assert odds.why.text().startswith("The heavy crossbow takes this round to make ready.")
    choose(attacker.weapon, "Nothing")
    assert not odds.range.isVisible()
    assert (odds.scenario().situation.range, attacker.fighter.weapon_bonus) == ("short", 0)


def test_a_weapon_that_was_found_can_be_thrown_and_no_arrowhead_is_found(odds):
    choose(odds.attacker.weapon, "Another weapon")
    find_weapon(odds.attacker.search, "frog crotch")
    assert odds.attacker.fighter.weapon == ""
    find_weapon(odds.attacker.search, "tanto")
    choose(odds.attacker.weapon, "Dagger, thrown")
    assert odds.range.isVisible()


def test_ki_is_offered_only_to_a_class_that_has_it(odds):
    assert not odds.running.isVisible()
    choose(odds.attacker.classes, "Samurai")
    (box,) = odds.running.boxes.values()
    click(box)
    # Strength 18/00 is +3 to hit, so each of three attacks needs 8 and misses 35% of the time.
    assert odds.results.figures.values["No damage"] == "4.3%"
    choose(odds.attacker.classes, "Fighter")
    assert odds.results.figures.values["No damage"] == "12.5%"


def test_a_fight_asks_the_range_of_one_who_shoots(window):
    combat = window.screens.combat
    start_fight(window)
    take = combat.open_fight.take
    take("Add", partial(dm.join, newcomer=Foe(5, "1", shoots=True), side=0))
    take("Add", partial(dm.join, newcomer=Foe(5, "1", name="Bandit"), side=1))
    take_with(combat.open_fight, steps.roll_initiative, 5, 2)
    stage = combat.findChild(ActingStage)
    needed = int(stage.actions_list.rows.shown[0].does.removeprefix("Needs "))
    choose(stage.situation.range, "Medium")
    assert stage.actions_list.rows.shown[0].does == f"Needs {needed + 2}"
    press(stage, "End turn")
    assert not stage.situation.range.isVisible()


def test_a_foe_can_shoot(window):
    form = FoeForm(window.workspace, whole=True)
    form.setParent(window)
    form.shoots.setChecked(True)
    assert tell_foe(form.read_foe()) == "Its attacks are missiles."


def test_a_duelist_can_be_given_a_missile(window):
    page = open_encounter(window)
    page.add(1, [(Foe(), 1)])
    page.add(0, [(replace(armed("bushi", 1, "dagger", "daikyu"), id="kenji"), 1)])
    arms = page.panel.arms
    assert [arms.itemText(at) for at in range(arms.count())] == [
        "Unarmed",
        "With the dagger",
        "Throwing the dagger",
        "Shooting the daikyu",
    ]
    choose(arms, "Throwing")
    assert page.selected.first.character.weapon_in_hand == "dagger:thrown"


def test_the_printed_sheet_has_the_armor_and_the_weapons(window, book):
    (piece,) = make_pieces("sheet", book, [make_sample_character(book)], "book")
    face, *_ = piece.lay_out(plan_sheet(PrintOptions(CHARACTER_KINDS["sheet"].usual_size)).stock)
    text = " ".join(each.line.text for each in face.texts())
    assert "O-yoroi." in text
    assert re.search(r"Katana\S* 1, then 2 1d10\+3 / 1d12\+3", text)


@pytest.mark.long
def test_removing_a_weapon_leaves_the_rest_of_the_window_working(window):
    screen = keep(window, student("monk", 4))
    slots = edit_page(screen).form.other_slots
    for _ in range(2):
        find_weapon(slots.search, "bo stick")
        click(slots.lines["weapon", "bo-stick", 0].remove)
        settle()
        gc.collect()
    assert all(isValid(action) for action in window.actions_by_name.values())
    keys(window, "Ctrl+Z")
    assert list(slots.lines) == [("weapon", "bo-stick", 0)]
