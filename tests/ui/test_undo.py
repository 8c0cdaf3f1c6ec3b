"""One Undo for the whole campaign, which says what it did and shows it."""

import json
from dataclasses import replace
from random import Random

import pytest

from designer.rules import Foe, roll_style
from designer.storage import style_to_json
from designer.storage.formats.any_file import Bundle, bundle_to_json
from designer.storage.formats.character_file import FOES
from tests.samples import IRON_CRANE, PUNCH_RULES, PUNCH_STYLE, adept
from tests.ui.driving import (
    choose,
    dialog_of,
    edit_page,
    enter,
    keys,
    new_character,
    open_share,
    play_by,
    press,
    settle,
    share_file,
    type_over,
)
from tests.ui.window_table import WindowTable

CRANE = replace(IRON_CRANE, id="crane")


def status(window):
    return window.statusBar().currentMessage()


def open_json(window, path, document):
    path.write_text(json.dumps(document))
    window.open_files([path])
    settle()


def test_undo_goes_back_across_the_screens_in_order_and_shows_each_thing(window):
    screens = window.screens
    screens.styles.add("Add", [CRANE])
    screens.styles.add("Add", [PUNCH_STYLE])
    screens.styles.reveal(["crane"])
    screens.styles.delete()
    characters = new_character(window, "Kenji", "Samurai", 3)
    enter(edit_page(characters).form.numbers["hit_points"], 57)
    play_by(window, "MyWorld")
    screens.show_screen(characters)
    characters.view.setCurrentIndex(1)

    keys(window, "Ctrl+Z")
    assert (screens.current, window.workspace.rule_set) == (screens.house, "book")
    assert (status(window), characters.current.hit_points) == ("Undid “Change a house rule”.", 57)
    keys(window, "Ctrl+Z")
    assert (screens.current, characters.view.is_on_edit) == (characters, True)
    assert status(window) == "Undid “Change the hit points” for Kenji."
    while window.workspace.characters.things:
        keys(window, "Ctrl+Z")
    keys(window, "Ctrl+Z")
    assert (screens.current, screens.styles.current) == (screens.styles, CRANE)
    while window.workspace.history.next_redo:
        keys(window, "Ctrl+Y")
    assert (status(window), screens.current) == ("Redid “Change a house rule”.", screens.house)
    assert (characters.current.hit_points, window.workspace.rule_set) == (57, "myworld")


def test_a_step_takes_back_only_itself(window):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add("Add", [adept("monk", 2, "karate", id=key) for key in "ab"])
    choose(screen.played_by, "A player")
    screen.reveal(["a"])
    enter(edit_page(screen).form.numbers["level"], 3)
    screen.reveal(["a", "b"])
    things = screen.store.things
    keys(window, "Ctrl+Z")
    assert (things["a"].level, things["a"].played_by, screen.current.id) == (2, "player", "a")
    keys(window, "Ctrl+Z")
    assert status(window) == "Undid “Change who plays 2 characters”."
    assert (things["a"].played_by, sorted(screen.list_selected_ids())) == ("", ["a", "b"])


def test_a_merge_is_one_step(window, tmp_path):
    things = {
        "house-rules": [PUNCH_RULES],
        "styles": [PUNCH_STYLE],
        "characters": [adept("monk", 9, PUNCH_STYLE, id="k")],
        "foes": [Foe(name="Oni", id="oni")],
    }
    open_json(window, tmp_path / "a.json", bundle_to_json(Bundle(things)))
    library = window.workspace.library
    assert [len(each.list_own()) for each in library.collections] == [1, 1, 1, 1, 0]
    keys(window, "Ctrl+Z")
    assert [each.list_own() for each in library.collections] == [[]] * 5
    assert (library.house_id, window.workspace.history.next_undo) == ("", None)


def test_undo_from_another_screen_opens_the_fight_that_it_changes(window):
    table = WindowTable(window, [adept("monk", 2, "karate")], [Foe(name="Oni")])
    open_fight = window.screens.combat.open_fight
    first = open_fight.fight
    open_fight.change("Rename the fight", replace(first, name="Ambush"))
    open_fight.open_next()
    window.screens.combat.show_page("One round")
    window.screens.show_screen(window.screens.styles)
    keys(window, "Ctrl+Z")
    assert (table.page.isVisible(), open_fight.fight) == (True, first)
    assert status(window) == f"Undid “Rename the fight” in {first.name}."


@pytest.fixture
def typing_57(window):
    screen = new_character(window, "Kenji", "Samurai")
    type_over(edit_page(screen).form.numbers["hit_points"], "57")
    return screen


def test_a_typed_number_is_in_the_stat_block(window, typing_57):
    assert "hp 57" in open_share(window, "A post").text.toPlainText()


def test_a_typed_number_is_saved_by_the_menu_too(window, user, tmp_path, typing_57):
    user.path = tmp_path / "kenji.json"
    share_file(window)
    assert json.loads(user.path.read_text())["hit_points"] == 57


def test_a_typed_number_is_printed(qtbot, window, typing_57):
    keys(window, "Ctrl+P")
    preview = dialog_of(window).preview
    qtbot.waitUntil(lambda: bool(preview.view.papers))
    front = preview.pages[0].placements[0].card.front
    assert "57" in [text.line.text for text in front.texts()]


def test_a_typed_number_outlasts_quitting(start, typing_57):
    (kenji,) = start().workspace.characters.things.values()
    assert kenji.hit_points == 57


def test_a_typed_house_rule_counts_before_the_command(window, user, tmp_path):
    house = window.screens.house
    window.screens.show_screen(house)
    press(house, "New set")
    house.tabs.setCurrentWidget(house.pages["Tables"])
    type_over(house.pages["Tables"].inputs["to_hit/fighter"].widget, "0: 21, 1: 15")
    user.path = tmp_path / "rules.json"
    share_file(window)
    assert json.loads(user.path.read_text())["tables"]["to_hit"]["fighter"] == {"0": 21, "1": 15}


def test_damage_typed_in_a_fight_counts_before_the_command(window):
    table = WindowTable(window, [adept("monk", 2, "karate", hit_points=9)], [Foe(name="Oni")])
    table.page.roster.select(table.fight.participants[0].id)
    type_over(table.page.combatant.hit_points, "-6")
    keys(window, "Ctrl+1")
    assert table.hit_points("Kenji") == 3


def test_quitting_with_an_action_half_rolled_asks_first(window, user):
    table = WindowTable(window, [adept("monk", 2, "karate")], [Foe(name="Oni")])
    for control in table.page.controls:
        choose(control, "Real dice")
    table.page.bar.go.click()
    user.agrees = False
    assert not window.close()
    assert "half rolled" in user.asked[-1]
    assert window.screens.combat.open_fight.pending


@pytest.mark.parametrize(("answer", "masters"), [(0, ["Old Wu"]), (1, ["", "Old Wu"])])
def test_an_edited_copy_of_a_file_with_no_id_is_offered_as_a_replacement(
    window, user, book, tmp_path, answer, masters
):
    rolled = replace(roll_style(book, Random(3)), master="")
    open_json(window, tmp_path / "a.json", style_to_json(rolled))
    open_json(window, tmp_path / "a.json", style_to_json(rolled))
    assert (user.asked, status(window)) == ([], f"You already have {rolled.name}.")
    user.answer = answer
    open_json(window, tmp_path / "a.json", style_to_json(replace(rolled, master="Old Wu")))
    assert user.asked == [f"Your library has another version of {rolled.name}."]
    assert [style.master for style in window.workspace.library.styles.list_own()] == masters


def test_an_edited_foe_is_offered_as_a_replacement_too(window, user, tmp_path):
    for armor_class in (5, 4):
        open_json(window, tmp_path / "a.json", FOES.to_json(Foe(armor_class, name="Oni")))
    assert [foe.armor_class for foe in window.workspace.foes.things.values()] == [4]
