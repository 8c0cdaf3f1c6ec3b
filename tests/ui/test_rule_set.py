"""The rule set is one of a campaign's house rules."""

import json

from designer.rules import HouseRules, Options
from tests.samples import adept
from tests.ui.driving import play_by


def test_choosing_it_starts_a_set_which_is_saved_and_can_be_undone(start, window, user, home):
    window.screens.characters.add("Add", [adept("fighter", 7, "karate", id="k")])
    play_by(window, "MyWorld")
    assert "Attacks 3 becomes 3, then 6" in user.asked[-1]
    (path,) = (home / "house-rules").glob("*.json")
    assert json.loads(path.read_text())["options"] == {"rule_set": "myworld"}
    window.workspace.history.undo()
    assert (window.workspace.rule_set, window.workspace.houses.things) == ("book", {})
    window.workspace.history.redo()
    assert start().workspace.rule_set == "myworld"


def test_the_first_releases_setting_is_taken_over_once(start, home):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text('{"rule-set": "myworld"}')
    assert start().workspace.rule_set == "myworld"
    window = start()
    assert (window.workspace.rule_set, len(window.workspace.houses.things)) == ("myworld", 1)
    play_by(window, "Book")
    assert start().workspace.rule_set == "book"


def test_the_setting_goes_into_each_set_that_there_was(start, window):
    exact = HouseRules("Exact", Options(exact_damage=True), id="a")
    window.workspace.library.houses.put({"a": exact, "b": HouseRules("Other", id="b")})
    window.workspace.library.put_in_force("a")
    window.settings.set("rule-set", "multiverser")
    workspace = start().workspace
    assert workspace.book.options == Options(exact_damage=True, rule_set="multiverser")
    assert workspace.houses.things["b"].options.rule_set == "multiverser"
    assert len(workspace.houses.things) == 2


def test_what_does_not_apply_is_not_shown(window):
    screen = window.screens.house
    window.screens.show_screen(screen)
    assert [name for name, each in screen.buttons.items() if each.isVisible()] == ["new"]
    assert "skill_factors" not in screen.pages["Options"].inputs
    play_by(window, "Multiverser")
    window.screens.show_screen(screen)
    assert all(each.isVisible() for each in screen.buttons.values())
    assert "skill_factors" in screen.pages["Options"].inputs
