"""Building house maneuvers, and playing with the ready-made ones."""

from dataclasses import replace

import pytest

from designer.rules import Style
from designer.rules.book.beyond_the_book import add_beyond_the_book
from designer.rules.book.maneuver import Effect, Measure, Modifiers, Requirement
from designer.rules.book.standard import list_patterns
from designer.rules.dice import Dice
from designer.rules.text.vocabulary import list_example_parts, why_unplayable
from designer.ui.house.entry_dialog import ManeuverDialog
from tests.rules.fights.table import artist
from tests.rules.strategies import BOOK
from tests.samples import PUNCH_RULES
from tests.ui.driving import (
    choose,
    click,
    dialog_of,
    enter,
    from_menu,
    from_submenu,
    pick_fighter,
    press,
    settle,
    shown,
    type_over,
)

WALL = Style("Wall", form="soft", method="block", maneuvers=("basic-parry", "vein"), id="wall")


def start_from(window, *path):
    screen = window.screens.house
    window.screens.show_screen(screen)
    screen.tabs.setCurrentWidget(screen.pages["Maneuvers"])
    from_submenu(screen.pages["Maneuvers"].new.menu(), *path)
    return dialog_of(window)


def visible(dialog):
    settle()
    fields = {name for name, each in dialog.inputs.items() if each.widget.isVisible()}
    return fields | {name for name, each in dialog.parts.items() if each.isVisible()}


def offered(editor):
    editor.menu.aboutToShow.emit()
    return [action.text() for action in editor.menu.actions()]


def test_every_kind_has_a_plain_name_and_every_amount_a_label():
    words = BOOK.vocabulary
    named = set(words.moments)
    for names in (*words.effect_groups.values(), *words.requirement_groups.values()):
        named.update(names)
    for field in ("requires", "success", "if_all_hit", "failure"):
        for kind, example in list_example_parts(field).items():
            assert kind in named
            assert not example.amount or kind in words.amount_labels


@pytest.mark.parametrize("pattern", list_patterns(), ids=lambda pattern: pattern.id)
def test_every_pattern_can_be_played(pattern):
    assert (why_unplayable(BOOK, pattern), pattern.is_text_only) == ("", False)


@pytest.mark.long
def test_a_maneuver_that_is_applied_untouched_stays_as_it_was(window):
    window.screens.house.open_rules.enact("On", add_beyond_the_book(PUNCH_RULES))
    book = window.workspace.book
    for maneuver in book.maneuvers.values():
        applied = []
        dialog = ManeuverDialog(window, book, "maneuvers", maneuver, applied.append)
        dialog.accept()
        assert applied == [maneuver]
        dialog.deleteLater()


def test_a_counter_throw_is_built_from_a_counter(window):
    dialog = start_from(window, "A counter")
    type_over(dialog.inputs["name"].widget, "Counter-Throw")
    choose(dialog.inputs["method"].widget, "Throw")
    from_submenu(dialog.parts["success"].menu, "Throw or push the foe", "Throw")
    from_submenu(dialog.parts["failure"].menu, "Lose the next initiative")
    assert "When a melee attack misses you." in shown(dialog.card)
    press(dialog, "Apply")
    built = window.workspace.book.maneuvers["counter-throw"]
    assert built.requires == (Requirement("when-missed"),)
    assert [each.kind for each in built.success] == ["damage", "throw"]
    assert built.failure == (Effect("lose-initiative"),)


def test_a_blow_can_have_a_second_part_with_its_own_save(window):
    dialog = start_from(window, "Like an existing maneuver", "Kick", "Circle Kick")
    type_over(dialog.inputs["name"].widget, "Leg Sweep")
    enter(dialog.inputs["hit_bonus"].widget, -1)
    choose(dialog.inputs["blows"].widget, "2 on one foe")
    assert "save_against" not in visible(dialog)
    from_submenu(dialog.parts["if_all_hit"].menu, "Knock down")
    choose(dialog.sequel_save.widget, "A save at −2")
    choose(dialog.inputs["save_against"].widget, "Breath")
    press(dialog, "Apply")
    assert window.workspace.book.maneuvers["leg-sweep"] == replace(
        BOOK.maneuvers["circle-kick"],
        id="leg-sweep",
        name="Leg Sweep",
        hit_bonus=-1,
        rolls=2,
        if_all_hit=(Effect("knock-down"),),
        save_if_all_hit=-2,
        save_against="breath",
    )


@pytest.mark.parametrize(
    ("typed", "time"), [("2d4", Measure("round", Dice.parse("2d4"))), (" ", None)]
)
def test_a_penalty_has_its_numbers_and_may_last_the_fight(window, typed, time):
    dialog = start_from(window, "From nothing")
    type_over(dialog.inputs["name"].widget, "Dust")
    from_submenu(dialog.parts["success"].menu, "Stun or weaken the foe", "Give the foe a penalty")
    (penalty,) = dialog.parts["success"].rows
    fields = {each.widget.accessibleName(): each.widget for each in penalty.inputs}
    enter(fields["AC better by"], -3)
    type_over(fields["Duration"], typed)
    press(dialog, "Apply")
    assert window.workspace.book.maneuvers["dust"].success == (
        Effect("hinder", duration=time, modifiers=Modifiers(to_hit=-2, armor=-3)),
    )


def test_only_what_applies_is_shown_or_offered(window):
    dialog = start_from(window, "From nothing")
    success = dialog.parts["success"]
    assert {"trigger", "hit_bonus", "blows", "feet", "failure"} <= visible(dialog)
    assert not {"Defense", "Answer the blow"} & set(offered(success))
    choose(dialog.inputs["trigger"].widget, "When hit")
    assert "feet" not in visible(dialog)
    assert "Answer the blow" in offered(success)
    assert len(offered(success)) <= 12
    choose(dialog.inputs["cost"].widget, "Constant")
    assert not {"trigger", "roll", "hit_bonus", "blows", "save", "failure"} & visible(dialog)
    type_over(dialog.inputs["name"].widget, "Calm")
    from_submenu(success.menu, "Better AC")
    press(dialog, "Apply")
    built = window.workspace.book.maneuvers["calm"]
    assert (built.roll, built.requires, built.success) == ("none", (), (Effect("armor", 2),))


def test_an_effect_that_no_longer_suits_is_objected_to_until_it_is_removed(window):
    dialog = start_from(window, "A parry")
    type_over(dialog.inputs["name"].widget, "Slip")
    choose(dialog.inputs["trigger"].widget, "On your turn")
    assert dialog.objection.text() == "“Stop the blow” works only in a reaction."
    click(dialog.parts["success"].rows[0].remove)
    assert dialog.ok.isEnabled()


def test_import_offers_the_set_and_then_reads_its_names(window):
    window.view.importer.import_text("Wall (soft, block): Basic Parry, Parry All, Feint")
    dialog = dialog_of(window)
    assert "Basic Parry and Parry All are in Beyond the book" in dialog.offer.text()
    press(dialog, "Switch it on")
    assert not dialog.offer.isVisible()
    press(dialog, "Import 1 style")
    style = window.screens.styles.current
    assert (style.method, style.maneuvers) == ("block", ("basic-parry", "parry-all", "feint"))


def test_the_wizards_card_makes_way_for_the_extra_columns(window):
    window.screens.house.open_rules.enact("On", add_beyond_the_book(PUNCH_RULES))
    window.screens.styles.open_wizard(WALL, "method")
    wizard = dialog_of(window)
    wizard.resize(1264, 688)
    wizard.draft.go_to("maneuvers")
    settle()
    assert wizard.page.model.columnCount() == 13
    assert wizard.page.grid.horizontalScrollBar().maximum() == 0
    wizard.draft.go_to("review")
    assert wizard.card.isVisible()


def test_the_odds_have_a_tick_only_for_a_target_with_a_reaction(window):
    window.screens.house.open_rules.enact("On", add_beyond_the_book(PUNCH_RULES))
    characters = [replace(artist("Wu"), id="wu"), replace(artist("Bo", "basic-parry"), id="bo")]
    window.screens.characters.add("Add", characters)
    window.screens.show_screen(window.screens.combat)
    window.screens.combat.show_page("One round")
    odds = window.screens.combat.odds
    press(odds, "More")
    pick_fighter(odds.attacker.who, "Wu")
    pick_fighter(odds.target.who, "Wu")
    assert not odds.reactions.isVisible()
    # Each of two attacks misses on 9 in 20, and the first that hits is parried on 11 in 20.
    pick_fighter(odds.target.who, "Bo")
    assert odds.results.figures.values["No damage"] == "47.5%"
    click(odds.reactions.boxes["basic-parry"])
    assert odds.results.figures.values["No damage"] in ("20.2%", "20.3%")
    from_menu(odds.target.menu, "Go back")
    assert not odds.reactions.isVisible()


def test_the_odds_say_what_is_left_to_the_dm(window):
    window.screens.house.open_rules.enact("On", add_beyond_the_book(PUNCH_RULES))
    window.screens.characters.add("Add", [replace(artist("Bo", "reflection"), id="bo")])
    window.screens.show_screen(window.screens.combat)
    window.screens.combat.show_page("One round")
    odds = window.screens.combat.odds
    press(odds, "More")
    pick_fighter(odds.target.who, "Bo")
    left_out = odds.results.left_out
    assert left_out.isVisible()
    assert left_out.text() == "These figures leave out what the DM plays of Reflection."
    click(odds.reactions.boxes["reflection"])
    assert not left_out.isVisible()
