"""Monsters in the window: the form, and the stock foes wherever a foe is added."""

import pytest

from designer.rules import Foe
from designer.rules.fighters.foe import RoutineAttack
from tests.rules.fights.table import LIZARD, artist
from tests.ui.driving import (
    choose,
    click,
    dialog_of,
    enter,
    from_menu,
    open_encounter,
    pick_fighter,
    press,
    start_fight,
    type_over,
)
from tests.ui.test_advice import wait
from tests.ui.window_table import WindowTable


def test_a_monster_is_typed_as_its_book_prints_it_and_kept(start, window):
    page = start_fight(window)
    pick_fighter(page.pickers[1], "A plain monster")
    dialog = dialog_of(window)
    form = dialog.form
    rare = (form.dice_taken, form.attack_names, form.hit_bonus, form.regeneration, form.notes)
    assert not any(field.isVisible() for field in rare)
    type_over(form.damage, "8-2")
    assert "8-2" in dialog.objection.text()
    type_over(form.damage, "2-5/2-5/1-10")
    assert form.dice_taken.text() == "That is rolled as 1d4+1 / 1d4+1 / 1d10."
    click(form.more)
    assert all(field.isVisible() for field in rare)
    type_over(form.attack_names, "claw/claw/bite")
    enter(form.hit_bonus, 2)
    enter(form.regeneration, 3)
    type_over(form.notes, "<b>Fears fire.")
    press(dialog, "Save it with my foes")
    press(dialog, "Add")
    told = "It has +2 to hit. It regains 3 hp a round. <b>Fears fire."
    assert page.combatant.note.text() == told

    (foe,) = start().workspace.foes.things.values()
    claw = RoutineAttack("1d4+1", "claw")
    assert foe.routine == (claw, claw, RoutineAttack("1d10", "bite"))
    assert (foe.hit_bonus, foe.regeneration, foe.notes) == (2, 3, "<b>Fears fire.")


def test_a_stock_foe_is_the_target_of_the_odds(window):
    window.screens.styles.reveal(["karate"])
    press(window.screens.styles, "Odds")
    odds = window.screens.combat.odds
    press(odds, "More")
    pick_fighter(odds.target.who, "kap")
    assert odds.target.who.text() == "Kappa"
    # A level-5 fighter hits AC 0 on 16.
    assert odds.slots.rows.shown[0].describe_need() == "Needs 13"
    assert not odds.target.form.notes.isVisible()


@pytest.mark.long
def test_stock_foes_are_added_by_name_and_number(qtbot, window):
    page = open_encounter(window)
    pick_fighter(page.pickers[0], "2 bandits")
    pick_fighter(page.pickers[1], "Ogre mage")
    wait(qtbot, page.outlook.job)
    assert page.outlook.forecast.wins[1] > 0.95
    assert page.panel.note.text().startswith("It regains 1 hp a round.")
    assert page.lists[0].rows.shown[0].title == "2 × Bandit"

    press(page, "Start the fight")
    pick_fighter(window.screens.combat.fight.pickers[0], "Tiger")
    tiger = window.screens.combat.open_fight.fight.participants[-1]
    assert (tiger.name, tiger.hit_points) == ("Tiger", 28)


def test_a_kappa_is_given_a_style_and_throws_with_it(window):
    table = WindowTable(window, [], [LIZARD])
    pick_fighter(table.page.pickers[0], "Kappa")
    table.page.roster.select(table.id("Kappa"))
    from_menu(table.page.combatant.more, "Change the numbers")
    dialog = dialog_of(window)
    choose(dialog.form.styles, "Karate")
    choose(dialog.form.styles, "Jujutsu")
    dialog.form.known.ticks["feint"].trigger()
    press(dialog, "Change")
    known = table.fight.participant(table.id("Kappa")).foe.known
    assert "hurl" in known
    assert not {"feint", "circle-kick"} & set(known)
    table.start()
    assert "Kappa tries Hurl on Lizard and hits (rolled 7, needed 7)" in table.do("Hurl", 7, 3)


def test_a_monster_declares_speed(window):
    (training, *_) = artist("Wu", "speed").trainings
    tengu = Foe(name="Tengu", style=training.style, known=("speed",))
    table = WindowTable(window, [tengu], [LIZARD])
    press(table.page, "Speed")
    assert "Tengu declares Speed for round 1." in table.fight.log


def test_a_monster_with_a_style_has_tactics_in_a_duel(qtbot, window):
    duels = open_encounter(window)
    pick_fighter(duels.pickers[0], "Ogre")
    pick_fighter(duels.pickers[1], "Humanoid tengu")
    assert duels.panel.tactics.list.count() == 1
    click(duels.panel.edit)
    dialog = dialog_of(window)
    choose(dialog.form.styles, "Tae Kwon Do")
    press(dialog, "Change")
    wait(qtbot, duels.outlook.job)
    assert duels.panel.tactics.isVisible()
    # Each of these does far more than its own 1d6.
    assert {"flying-kick", "circle-kick", "great-throw"} & set(duels.panel.tactics.ticked)
