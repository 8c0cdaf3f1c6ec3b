"""Preparing an encounter in the window, and starting its fight."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from designer.rules import Foe, roll_npc
from designer.ui.exchange.sharing_dialog import SharingDialog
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
    open_encounter,
    pick_fighter,
    press,
    printed,
    settle,
    type_over,
)
from tests.ui.test_advice import wait
from tests.ui.window_table import WindowTable

OGRE = Foe(5, "4+1", "L", name="<b>Ogre</b>", damage="1d10")
KENJI = adept("fighter", 5, "karate", id="k", hit_points=30, played_by="player")


@pytest.fixture
def page(window):
    return open_encounter(window)


def read_fight(window):
    return window.screens.combat.open_fight.fight


def find_chance(qtbot, page):
    wait(qtbot, page.outlook.adjusting, page.outlook.job)
    return page.outlook.forecast.wins[0]


def list_titles(page, side):
    return [row.title for row in page.lists[side].rows.shown]


def tick(tactics, name):
    (item,) = tactics.list.findItems(name, Qt.MatchFlag.MatchExactly)
    tactics.list.setCurrentItem(item)
    item.setCheckState(Qt.CheckState.Checked)
    settle()


@pytest.mark.long
def test_a_mirror_match_is_even_and_no_stale_figure_is_shown(qtbot, window, page):
    assert page.outlook.course.text().startswith("Add someone to each side")
    for picker in page.pickers:
        pick_fighter(picker, "student karate")
        enter(page.panel.level, 1)
    find_chance(qtbot, page)
    first, second = page.outlook.forecast.wins
    assert first == pytest.approx(second, abs=0.03)

    enter(page.panel.level, 6)
    assert (page.outlook.forecast, page.watch.isEnabled()) == (None, False)
    assert list_titles(page, 1) == ["Level 6 fighter of Karate"]
    qtbot.waitUntil(lambda: page.outlook.forecast is not None, timeout=60_000)
    assert page.outlook.forecast.wins[1] > 0.9
    keys(window, "Ctrl+Z")
    assert list_titles(page, 1) == ["Level 1 fighter of Karate 2"]


@pytest.mark.long
def test_tactics_are_put_in_order_by_hand(qtbot, window, page, user, tmp_path):
    page.add(1, [(OGRE, 1)])
    page.add(0, [(adept("fighter", 5, "karate", hit_points=9), 1)])
    by_the_app = find_chance(qtbot, page)
    press(page, "Let the app choose")
    page.panel.tactics.edited.emit(())
    tick(page.panel.tactics, "Circle Kick")
    tick(page.panel.tactics, "Feint")
    click(page.panel.tactics.up)
    assert find_chance(qtbot, page) < by_the_app
    assert page.lists[0].rows.shown[0].tactics == "Karate, unarmed. Feint first, then Circle Kick."
    press(page, "Print…")
    user.path = tmp_path / "cards.pdf"
    assert "Feint first, then Circle Kick." in " ".join(
        printed(dialog_of(window), user.path).split()
    )


@pytest.mark.long
def test_the_party_and_a_school_are_made_hard_and_run_after_a_restart(qtbot, start, window, book):
    style = book.styles["kung-fu"]
    school = [replace(roll_npc(book, Random(n), style, "bushi", 1), id=f"n{n}") for n in range(2)]
    window.workspace.characters.save(
        "Add", [replace(KENJI, level=9, hit_points=70, wounds=4), *school]
    )
    page = open_encounter(window)
    assert page.lists[0].rows.shown[0].facts == "Level 9 fighter, 66 of 70 hp"
    pick_fighter(page.pickers[1], "kung")
    assert [each.text() for each in page.headings] == ["THE PARTY", "KUNG-FU"]
    assert page.outlook.dial.currentText() == "their levels"
    press(page, "Hard")
    assert find_chance(qtbot, page) == pytest.approx(0.75, abs=0.1)
    assert page.outlook.headline.text().startswith("The party wins ")
    assert [each.level for each in window.workspace.characters.things.values()].count(1) == 2
    prepared = read_fight(window)

    window = start()
    page = open_encounter(window)
    assert read_fight(window) == prepared
    find_chance(qtbot, page)
    press(page, "Watch one bout")
    assert "Round 1." in dialog_of(page).log.toPlainText()
    dialog_of(page).reject()
    press(page, "Start the fight")
    keys(window, "Return")
    assert read_fight(window).initiative
    assert read_fight(window).log[0].startswith(("Round 1.", *read_fight(window).names.values()))


def test_a_number_that_gets_nowhere_near_changes_nothing_and_says_so(qtbot, window, page):
    page.add(0, [(Foe(10, "1", name="Peasant"), 1)])
    page.add(1, [(OGRE, 1)])
    before = read_fight(window)
    press(page, "Easy")
    find_chance(qtbot, page)
    assert page.outlook.objection.text().startswith("No number gets near 95%, so nothing has")
    assert read_fight(window) == before


def test_an_npc_follows_its_sheet_until_it_is_changed_here_and_can_be_kept(window, page):
    npc = replace(KENJI, played_by="dm")
    window.workspace.characters.save("Add", [npc])
    pick_fighter(page.pickers[1], "Kenji")
    window.workspace.characters.save("Change", [replace(npc, hit_points=40)])
    assert page.panel.hit_points.value() == 40
    enter(page.panel.level, 7)
    press(page, "Save")
    kept = [(each.level, each.hit_points) for each in window.workspace.characters.things.values()]
    assert sorted(kept) == [(5, 40), (7, 51)]


def test_what_cannot_be_forecast_says_why(qtbot, page):
    for side in (0, 1):
        page.add(side, [(OGRE, 51)])
    wait(qtbot, page.outlook.job)
    assert page.outlook.course.text() == "A forecast can have at most 100 combatants, not 102."
    click_item(page.lists[0], page.lists[0].rows.index(0))
    press(page, "Remove")
    assert (list_titles(page, 0), list_titles(page, 1)) == ([], ["51 × <b>Ogre</b>"])


def test_a_new_encounter_is_opened_while_a_number_is_being_typed(window, page):
    page.add(0, [(OGRE, 1)])
    type_over(page.panel.count, "3")
    keys(window, "Ctrl+N")
    assert read_fight(window).participants == ()


@pytest.mark.long
def test_surprise_and_ganging_up_change_the_figure_and_go_on_to_the_fight(qtbot, window, page):
    for side in (0, 1):
        page.add(side, [(replace(OGRE, hit_points=19), 2)])
    even = find_chance(qtbot, page)
    choose(page.targeting[0], "Gang up")
    ganging = find_chance(qtbot, page)
    click(page.surprises[1])
    assert even + 0.02 < ganging < find_chance(qtbot, page) - 0.05
    pick_fighter(page.pickers[1], "Bandit")
    press(page, "Start the fight")
    keys(window, "Return")
    fight = read_fight(window)
    assert fight.targeting == ("gang-up", "spread")
    assert {fight.participant(turn.who).side for turn in fight.turns} == {0}


@pytest.mark.long
def test_a_box_keeps_the_app_from_spending_ki(qtbot, window, page):
    page.add(0, [(adept("samurai", 4, "karate", hit_points=20), 1)])
    page.add(1, [(replace(OGRE, hit_points=19), 2)])
    find_chance(qtbot, page)
    assert "ki-kiai" in page.outlook.forecast.tactics["c1"].actions
    click(page.saves_powers)
    find_chance(qtbot, page)
    assert "ki-kiai" not in page.outlook.forecast.tactics["c1"].actions


def test_a_pasted_stat_line_joins_the_side_whose_picker_has_it(window, page):
    QApplication.clipboard().setText("Marsh Ghouls (4): AC 6; HD 2; hp 11 each; #AT 1; Dmg 1-6")
    page.pickers[0].setFocus()
    keys(window, "Ctrl+V")
    dialog_of(window).accept()
    assert list_titles(page, 0) == ["4 × Marsh Ghouls"]


def test_selected_characters_are_sent_to_the_encounter(window):
    characters = window.screens.characters
    window.screens.show_screen(characters)
    characters.add("Add", [KENJI, replace(KENJI, id="n", name="Goro", played_by="dm")])
    characters.list.select(["k", "n"])
    window.actions_by_name["to-encounter"].trigger()
    page = window.screens.combat.encounter
    assert page.isVisible()
    assert (list_titles(page, 0), list_titles(page, 1)) == (["Kenji"], ["Goro"])


def test_something_else_spends_the_turn_and_leads_to_its_damage(window):
    table = WindowTable(window, [KENJI], [OGRE])
    table.start(5, 2)
    act(table.page, "Something else")
    type_over(dialog_of(window).name, "magic missile")
    press(dialog_of(window), "Go on")
    dialog_of(window).reject()
    assert table.fight.actor.name == "Kenji"

    act(table.page, "Something else")
    type_over(dialog_of(window).name, "magic missile")
    press(dialog_of(window), "Go on")
    type_over(dialog_of(window).amount, "7")
    press(dialog_of(window), "Do it")
    assert table.fight.log[1] == "Kenji spends the turn on magic missile."
    assert (table.fight.actor.name, table.fight.actor.hit_points) == (OGRE.name, 12)


def test_a_tournament_is_ranked(qtbot, window, page):
    window.screens.characters.add("Add", [adept("fighter", 12, "karate", id="k", hit_points=70)])
    press(page, "Tournament…")
    dialog = dialog_of(page)
    assert dialog.status.text().endswith("You have ticked none.")
    enter(dialog.level, 1)
    for at in range(3):
        dialog.list.item(at).setCheckState(Qt.CheckState.Checked)
    wait(qtbot, dialog.job)
    model = dialog.table.model()
    assert (model.rowCount(), model.index(0, 0).data()) == (3, "1. Kenji")
    assert model.index(0, 1).data() in ("99%", ">99%", "100%")
    press(dialog, "Share…")
    sharing = dialog.findChild(SharingDialog)
    assert "1. Kenji" in sharing.text.toPlainText()
    press(sharing, "A table")
    assert sharing.text.toPlainText().startswith("Ranking,Average,Beats Kenji,")


def test_a_foes_name_can_be_typed_straight_after_ctrl_3(window):
    window.workspace.characters.save("Add", [KENJI])
    keys(window, "Ctrl+3")
    picker = QApplication.focusWidget()
    assert picker.accessibleName() == "Add to Side B"
    pick_fighter(picker, "Tiger")
    assert list_titles(window.screens.combat.encounter, 1) == ["Tiger"]


def test_an_encounters_log_is_shared_from_its_menu(window, page):
    window.screens.combat.open_fight.set("Wound", log=("Kenji falls 10 ft.",))
    from_menu(page.chooser.menu, "Share the log")
    assert "Kenji falls 10 ft." in dialog_of(window).text.toPlainText()


def test_the_keys_go_to_the_add_line_and_none_are_left_over_in_the_fight(window, page):
    combat = window.screens.combat
    page.add(0, [(KENJI, 1)])
    page.add(1, [(OGRE, 1)])
    keys(window, "Ctrl+1", "Ctrl+3")
    assert window.focusWidget() is page.pickers[1]
    page.start.click()
    combat.fight.bar.roll.setText("AC 6")
    combat.open_fight.set("Go back", is_started=False)
    page.start.click()
    assert combat.fight.bar.roll.text() == ""


def test_a_sides_heading_has_the_whole_name_of_its_school(book, page):
    style = replace(book.styles["karate"], name="Way of the Granite Dragonfly", id="granite")
    page.add(1, [(replace(adept("monk", 1, style, id=name), name=name), 1) for name in "AB"])
    assert page.headings[1].text() == "WAY OF THE GRANITE DRAGONFLY"
