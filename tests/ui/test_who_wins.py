from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from designer.rules import Foe
from designer.rules.advice.duels.entries import SideEntry
from tests.samples import adept
from tests.ui.driving import (
    click,
    click_item,
    dialog_of,
    enter,
    from_menu,
    keys,
    play_by,
    press,
    settle,
    type_over,
)
from tests.ui.test_advice import wait

OGRE = Foe(5, "4+1", "L", name="<b>Ogre</b>", damage="1d10")


@pytest.fixture
def page(window):
    window.screens.show_screen(window.screens.combat)
    window.screens.combat.show_page("Who wins")
    settle()
    return window.screens.combat.who_wins


def add_student(page, side, style, level):
    from_menu(page.add_buttons[side].menu(), "A student")
    dialog = dialog_of(page)
    type_over(dialog.picker.search, style)
    enter(dialog.level, level)
    press(dialog, "Add")
    settle()


def tick(tactics, name):
    (item,) = tactics.list.findItems(name, Qt.MatchFlag.MatchExactly)
    tactics.list.setCurrentItem(item)
    item.setCheckState(Qt.CheckState.Checked)
    settle()


def test_a_mirror_match_is_even_and_no_stale_figure_is_shown(qtbot, window, page):
    assert page.status.text().startswith("Add someone to each side")
    for side in (0, 1):
        add_student(page, side, "Karate", 1)
    wait(qtbot, page.job)
    first, second = page.bar.odds.wins
    assert first == pytest.approx(second, abs=0.03)
    assert "20,000 bouts, so a chance may be off by 0.7%." in page.status.text()

    enter(page.entry.level, 6)
    assert (page.bar.odds, page.rounds.xs, page.lists[0].side.rows[0].fate) == (None, range(0), "")
    assert not page.watch.isEnabled()
    qtbot.waitUntil(lambda: page.bar.odds is not None, timeout=60_000)
    assert page.bar.odds.wins[1] > 0.9
    keys(window, "Ctrl+Z")
    assert page.lists[1].side.rows[0].title == "Level 1 fighter of Karate"


def test_tactics_are_put_in_order_by_hand(qtbot, page):
    page.sides.add(1, [SideEntry(OGRE)])
    page.sides.add(0, [SideEntry(adept("fighter", 5, "karate", hit_points=9), tactics=())])
    tactics = page.entry.tactics
    tick(tactics, "Circle Kick")
    tick(tactics, "Feint")
    click(tactics.up)
    wait(qtbot, page.job)
    assert page.lists[0].side.rows[0].tactics == "Karate, unarmed. Feint first, then Circle Kick."
    # A Feint spends an attack that would do 1d10, for +2 on one other.
    assert page.entry.gain.text().endswith("points worse than plain attacks.")
    by_hand = page.bar.odds.wins[0]
    press(page, "Let the app choose")
    wait(qtbot, page.job)
    assert page.bar.odds.wins[0] > by_hand


def test_a_bout_is_watched_and_then_played(qtbot, window, page):
    page.sides.add(0, [SideEntry(OGRE, count=2)])
    add_student(page, 1, "Kung", 3)
    enter(page.entry.hit_points, 31)
    qtbot.waitUntil(page.watch.isEnabled, timeout=60_000)
    press(page, "Watch one bout")
    dialog = dialog_of(page)
    assert "<b>Ogre</b> 1" in dialog.log.toPlainText()
    dialog.reject()
    press(page, "Play it as a fight")
    assert window.screens.combat.is_fighting
    fighting = window.screens.combat.open_fight.fight.participants
    assert [(each.side, each.hit_points) for each in fighting] == [(0, 19), (0, 19), (1, 31)]


def test_a_character_fights_as_it_is_now_and_a_tuned_one_is_kept(window, page):
    window.screens.show_screen(window.screens.characters)
    window.screens.characters.add("Add", [adept("fighter", 5, "karate", id="k")])
    window.screens.show_screen(window.screens.combat)
    from_menu(page.add_buttons[0].menu(), "Kenji")
    window.screens.characters.add("Change", [adept("fighter", 5, "karate", id="k", hit_points=40)])
    assert page.entry.hit_points.value() == 40
    enter(page.entry.level, 7)
    press(page, "Save to library")
    kept = [(each.level, each.hit_points) for each in window.workspace.characters.things.values()]
    assert sorted(kept) == [(5, 40), (7, 51)]


def test_what_cannot_be_played_says_why(window, page):
    for side in (0, 1):
        page.sides.add(side, [SideEntry(OGRE, count=51)])
    assert page.status.text() == "A duel can have at most 100 combatants, not 102."
    play_by(window, "Multiverser")
    assert "source gives no numbers to fight with" in page.status.text()
    click_item(page.lists[0], page.lists[0].side.index(0))
    press(page, "Remove")
    assert [len(side) for side in page.sides.entries] == [0, 1]


def test_a_tournament_is_ranked(qtbot, window, page):
    window.screens.characters.add("Add", [adept("fighter", 12, "karate", id="k", hit_points=70)])
    press(page, "Tournament…")
    dialog = dialog_of(page)
    assert dialog.status.text().endswith("You have ticked none.")
    enter(dialog.level, 1)
    for at in range(3):
        dialog.list.item(at).setCheckState(Qt.CheckState.Checked)
    wait(qtbot, dialog.job)
    model = dialog.table.players
    assert (model.rowCount(), model.index(0, 0).data()) == (3, "1. Kenji")
    assert model.index(0, 1).data() in ("99%", ">99%", "100%")


def test_a_saved_monster_is_followed_and_keep_never_replaces_it(window, page):
    foes = window.workspace.library.foes
    foes.put({"ogre": replace(OGRE, id="ogre")})
    from_menu(page.add_buttons[0].menu(), "<b>Ogre")
    foes.put({"ogre": replace(OGRE, id="ogre", hit_points=60)})
    assert page.entry.hit_points.value() == 60
    enter(page.entry.hit_points, 7)
    press(page, "Save to library")
    assert sorted(foe.hit_points for foe in foes.list_own()) == [7, 60]
    foes.put({"ogre": None})
    keys(window, "Ctrl+Z", "Ctrl+Z")
    assert page.entry.hit_points.value() == 60


def test_the_sides_are_cleared_while_a_number_is_being_typed(window, page):
    page.sides.add(0, [SideEntry(OGRE)])
    type_over(page.entry.count, "3")
    keys(window, "Ctrl+N")
    assert page.sides.entries == ((), ())


def test_surprise_and_ganging_up_change_the_figure_and_go_on_to_the_fight(qtbot, window, page):
    page.sides.add(0, [SideEntry(OGRE, count=2)])
    page.sides.add(1, [SideEntry(OGRE, count=2)])
    wait(qtbot, page.job)
    chances = [page.forecast.odds.wins[0]]
    for box in (page.gangs[0], page.surprises[1]):
        click(box)
        wait(qtbot, page.job)
        chances.append(page.forecast.odds.wins[0])
    assert chances[0] + 0.02 < chances[1] < chances[2] - 0.05
    click(page.play)
    (fight,) = window.workspace.fights.things.values()
    assert fight.targeting == ("gang-up", "spread")
    assert fight.has_surprise


def test_a_box_keeps_the_app_from_spending_ki(qtbot, window, page):
    samurai = adept("samurai", 4, window.workspace.book.styles["karate"], hit_points=20)
    page.sides.add(0, [SideEntry(samurai)])
    page.sides.add(1, [SideEntry(OGRE, count=2)])
    wait(qtbot, page.job)
    assert "ki-kiai" in page.forecast.odds.tactics[0][0]
    click(page.saves_powers)
    wait(qtbot, page.job)
    assert "ki-kiai" not in page.forecast.odds.tactics[0][0]
