from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from designer.rules import Style
from designer.rules.book.style import Stats
from tests.rules.fights.table import artist
from tests.samples import adept
from tests.ui.driving import (
    buttons,
    choose,
    click_item,
    dialog_of,
    edit_page,
    enter,
    from_menu,
    keys,
    pick_fighter,
    play_by,
    press,
    type_over,
)


@pytest.fixture
def folded(window):
    window.screens.styles.reveal(["karate"])
    press(window.screens.styles, "Odds")
    return window.screens.combat.odds


@pytest.fixture
def odds(folded):
    press(folded, "More")
    return folded


def learn_speed(window, odds, **more):
    """Make the attacker a student of Karate with Speed added."""
    karate = window.workspace.book.styles["karate"]
    maneuvers = (*karate.maneuvers, "speed")
    swift = Style("Swift", maneuvers=maneuvers, stats=Stats(8, 3, "1d6", "Hand"), id="swift")
    window.workspace.styles.save("Add", [replace(swift, **more)])
    choose(odds.attacker.styles, "Swift")


def offers(page, row):
    click_item(page.slots, page.slots.rows.index(row))
    menu = next(each for each in page.slots.findChildren(QMenu) if each.isVisible())
    menu.hide()
    return {action.text().split("\t")[0]: action for action in menu.actions()}


def test_it_opens_with_the_attacker_the_foes_ac_and_the_attacks(window, folded):
    folded.attacker.who.setFocus()
    stops = []
    for _ in range(9):
        keys(window, "Tab")
        focus = QApplication.focusWidget()
        stops.append(focus.accessibleName() or focus.text())
    assert stops == [
        *("Style", "Class", "Level", "In hand", "AC", "More"),
        *("Other abilities", "The round's attacks", "Best round"),
    ]


def test_each_attack_shows_its_dice_against_this_foe(odds):
    offers(odds, 0)["Feint"].trigger()
    offers(odds, 1)["Circle Kick"].trigger()
    enter(odds.attacker.damage_bonus, 2)
    # Karate's 1d6 is doubled by the kick, and Iron Fist makes a punch 1d10.
    assert [tile.damage for tile in odds.slots.rows.shown] == [
        "No damage",
        "1d6 × 2 + 2 damage",
        "1d10+2 damage",
    ]
    press(odds, "Plain attacks")
    assert [tile.damage for tile in odds.slots.rows.shown] == ["1d10+2 damage"] * 3


def test_what_is_changed_under_more_is_said_while_it_is_shut(window, odds):
    learn_speed(window, odds)
    choose(odds.target.form.sizes, "Large")
    press(odds, "It is prone")
    press(odds, "Speed")
    enter(odds.round, 2)
    enter(odds.attacker.hit_bonus, 1)
    odds.attacker.known.ticks["feint"].trigger()
    assert not odds.folded.isVisible()
    press(odds, "Less")
    assert (odds.folded.isVisible(), odds.running.isVisible()) == (True, False)
    assert odds.folded.text() == (
        "The foe has 14 hit points (HD 3) and is large. It is prone. It is round 2. "
        "I am using Speed. I don't know Feint. I have +1 to hit."
    )
    window.screens.characters.add("Add", [adept("fighter", 7, "karate", id="k", hit_points=40)])
    pick_fighter(odds.target.who, "Kenji")
    assert odds.folded.text().startswith("The foe is Kenji, who has 40 hit points.")
    assert not odds.target.form.armor_class.isVisible()


def test_speed_is_only_for_one_who_can_use_it_and_does_not_pass_to_another(window, odds):
    assert "Speed" not in buttons(odds)
    learn_speed(window, odds, secrets=("speed",))
    assert "Speed" not in buttons(odds)
    press(odds, "Has been told the style's secrets")
    press(odds, "Speed")
    assert len(odds.slots.rows.shown) == 6
    press(odds, "Has been told the style's secrets")
    assert len(odds.slots.rows.shown) == 3
    window.screens.characters.add("Add", [replace(artist("Wu", "speed", attacks=2), id="wu")])
    pick_fighter(odds.attacker.who, "Wu")
    assert (buttons(odds)["Speed"].isChecked(), len(odds.slots.rows.shown)) == (False, 2)


def test_multiverser_hastens_anyone_but_a_monk_of_level_5(odds):
    press(odds, "Multiverser: 3")
    press(odds, "Haste")
    assert [each.text() for each in odds.counts.values()] == [
        "Book: 3",
        "MyWorld: 3",
        "Multiverser: 6",
    ]
    choose(odds.attacker.classes, "Monk")
    assert "Haste" not in buttons(odds)
    assert odds.scenario().minutes == 1


def test_an_attack_that_goes_on_getting_up_is_not_shown_as_a_sure_hit(window, odds):
    def read_tiles():
        return [(tile.damage, tile.describe_need()[:5]) for tile in odds.slots.rows.shown]

    lost = ("No damage", "Lost")
    learn_speed(window, odds)
    press(odds, "Speed")
    press(odds, "I am prone")
    # Getting up takes a round, which is one half of Speed. Instant Stand takes one attack.
    assert read_tiles() == [lost] * 3 + [("1d10 damage", "Needs")] * 3
    choose(odds.attacker.styles, "Jujutsu")
    assert read_tiles() == [lost, ("1d6 damage", "Needs")]
    offers(odds, 0)["Instant Stand"].trigger()
    assert odds.slots.rows.shown[0].describe_need() == "No roll"


def test_only_one_of_the_two_is_behind_the_other(odds):
    choose(odds.attacker.styles, "Tae Kwon Do")
    for words in ("I am behind it", "It is behind me", "I am behind it"):
        press(odds, words)
        assert [box.text() for box in odds.situation.boxes.values() if box.isChecked()] == [words]
        assert list(odds.situation.ticked.values()) == [words]


def test_one_click_from_a_style_gives_an_answer(odds):
    choose(odds.target.form.sizes, "Large")
    # Three attacks that need 11, with Iron Fist's 1d10.
    assert odds.results.figures.values["Average damage"] == "8.2"
    assert odds.results.figures.values["No damage"] == "12.5%"
    offers(odds, 0)["Feint"].trigger()
    assert (
        "needs 9 (11 to hit AC 5; +2 Feint) in 50% of rounds" in odds.slots.rows.shown[1].explain()
    )
    offers(odds, 2)["Eagle Claw (whole round)"].trigger()
    assert [tile.title for tile in odds.slots.rows.shown] == ["Eagle Claw"]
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
    assert odds.slots.rows.shown[0].title == "Flying Kick"


@pytest.mark.long
def test_the_rule_sets_stand_side_by_side_and_looking_at_one_changes_nothing(window, odds):
    window.screens.characters.add("Add", [adept("fighter", 7, "karate", id="k")])
    enter(odds.attacker.level, 7)
    enter(odds.round, 2)
    press(odds, "MyWorld: 6")
    assert (
        odds.why.text()
        == "Attacks this round: 3 for Karate × 2 for a level-7 fighter on an even round = 6."
    )
    pick_fighter(odds.attacker.who, "Kenji")
    window.screens.show_screen(window.screens.characters)
    assert edit_page(window.screens.characters).figures.values["Attacks"] == "3"
    window.screens.show_screen(window.screens.combat)
    press(odds, "Multiverser: 3")
    enter(odds.minute.skill_rows["attack"].level, 2)
    assert (odds.counts["multiverser"].text(), odds.results.isVisible()) == (
        "Multiverser: 6",
        False,
    )
    window.screens.show_screen(window.screens.characters)
    assert edit_page(window.screens.characters).figures.values["Attacks"] == "3"
    assert "only a comparison" in odds.comparison.text()
    assert window.workspace.house is None
    play_by(window, "Multiverser")
    assert not odds.comparison.isVisible()
    window.screens.show_screen(window.screens.characters)
    assert edit_page(window.screens.characters).figures.values["Attacks"] == "6"


def test_only_what_can_matter_is_shown(odds):
    def list_boxes():
        return {field for field, box in odds.situation.boxes.items() if box.isVisible()}

    always = {"behind", "target_prone", "attacker_prone", "darkness", "bound"}
    assert list_boxes() == always
    assert "Stunned" in odds.results.chances.toPlainText()
    assert "Held" not in odds.results.chances.toPlainText()
    assert "RISKS" not in odds.results.chances.toPlainText()
    choose(odds.attacker.styles, "Tae Kwon Do")
    assert "no_room" in list_boxes()
    choose(odds.attacker.styles, "Jujutsu")
    assert "Fall" not in odds.outside_round.toPlainText()
    assert "Meditation" not in odds.outside_round.toPlainText()


def test_a_long_round_goes_to_the_worker_and_a_stale_one_is_dropped(qtbot, window, odds):
    learn_speed(window, odds)
    press(odds, "MyWorld: 3")
    type_over(odds.target.form.hit_dice, "0")
    enter(odds.attacker.level, 40)
    enter(odds.attacker.level, 20)
    press(odds, "Speed")
    assert (odds.job.is_running, odds.results.figures.values["Average damage"]) == (True, "…")
    qtbot.waitUntil(lambda: not odds.job.is_running, timeout=60_000)
    # 120 attacks that can't miss.
    assert odds.results.figures.values["Average damage"] == "660.0"


def test_bad_hit_dice_are_named_and_leave_no_old_figure(odds):
    type_over(odds.target.form.hit_dice, "lots")
    assert '"lots" is not a number of hit dice' in odds.terms.text()
    assert odds.results.figures.values["Average damage"] == "–"


def test_a_foe_is_saved_and_used_again(start, window, odds):
    enter(odds.target.form.armor_class, 2)
    from_menu(odds.target.menu, "Save this")
    dialog = dialog_of(window)
    type_over(dialog.form.name, "Oni")
    press(dialog, "Save")
    window = start()
    window.screens.show_screen(window.screens.combat)
    pick_fighter(window.screens.combat.odds.target.who, "Oni")
    assert window.screens.combat.odds.slots.rows.shown[0].describe_need() == "Needs 14"


def test_a_student_knows_no_secret_until_the_dm_says_so(window, odds):
    school = Style("Crane", "hard", "strike", maneuvers=("feint", "eagle-claw"), id="crane")
    window.screens.styles.add("Add", [replace(school, secrets=("eagle-claw",))])
    choose(odds.attacker.styles, "Crane")
    assert list(odds.attacker.known.ticks) == ["feint"]
    assert "Eagle Claw" not in " ".join([*offers(odds, 0), odds.folded.text()])
    press(odds, "Has been told the style's secrets")
    assert "Eagle Claw (whole round)" in offers(odds, 0)
    assert odds.folded.text().endswith("I have been told the secrets.")
    choose(odds.attacker.styles, "Karate")
    assert not odds.attacker.told_secrets.isVisible()
    choose(odds.attacker.styles, "Crane")
    assert odds.attacker.fighter.known == ("feint",)
