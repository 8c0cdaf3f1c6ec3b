import json
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from designer.cli import main
from designer.rules import Foe, players_copy
from designer.rules.fights import dm
from designer.storage import write_style
from tests.samples import DEATH_PUNCH, IRON_CRANE, PUNCH_RULES, PUNCH_STYLE, student
from tests.ui.driving import (
    choose,
    dialog_of,
    from_menu,
    from_submenu,
    keys,
    open_encounter,
    press,
    settle,
    share_file,
    start_fight,
    type_over,
)

RELEASED = Path(__file__).parents[1] / "formats" / "v1"
CRANE = replace(IRON_CRANE, id="crane")
SECRET_SCHOOL = replace(PUNCH_STYLE, secrets=(DEATH_PUNCH.id,), secret_notes="The abbot is an oni.")
SECRET_RULES = replace(
    PUNCH_RULES,
    entries=replace(PUNCH_RULES.entries, maneuvers=(replace(DEATH_PUNCH, secret=True),)),
)


def run(window, command):
    window.campaign_menu.aboutToShow.emit()
    window.actions_by_name[command].trigger()
    settle()


def create(window, name):
    run(window, "new-campaign")
    dialog = dialog_of(window)
    type_over(dialog.field, name)
    press(dialog, "Create")
    settle()


def switch(window, name):
    from_menu(window.campaign_menu, name)


def own(window, plural="styles"):
    return sorted(each.title for each in getattr(window.workspace.library, plural).list_own())


def share(window, user, path, audience):
    user.path = path
    run(window, "share-campaign")
    dialog = dialog_of(window)
    choose(dialog.audience, audience)
    press(dialog, "Save as a file…")
    return path


@pytest.fixture
def dm_window(window):
    screens = window.screens
    screens.house.open_rules.enact("Open", PUNCH_RULES)
    screens.styles.add("Add", [SECRET_SCHOOL])
    player = student("monk", 1, SECRET_SCHOOL, id="kenji", played_by="player")
    screens.characters.add("Add", [player, replace(player, name="Spy", id="spy", played_by="")])
    return window


def test_one_campaign_shows_no_sign_of_them_and_a_second_is_kept_apart(start):
    window = start()
    assert (window.windowTitle(), window.switcher.button.isVisible()) == ("Style Designer", False)
    window.screens.styles.add("Add", [CRANE])
    create(window, "Tom & Jerry")
    assert (window.windowTitle(), own(window)) == ("Tom & Jerry – Style Designer", [])
    assert not window.actions_by_name["undo"].isEnabled()
    window = start()
    assert (window.switcher.button.text(), own(window)) == ("Tom && Jerry", [])
    switch(window, "My campaign")
    assert own(window) == ["Iron Crane"]


def test_the_command_line_prints_the_campaign_last_open(window, tmp_path):
    create(window, "Friday")
    window.screens.styles.add("Add", [CRANE])
    main(["cards", "--library", "--png", "--dpi", "40", "-o", str(tmp_path / "cards")])
    assert any("iron-crane" in path.name for path in (tmp_path / "cards").iterdir())


def test_a_campaign_is_renamed_deleted_and_restored(window):
    create(window, "Friday")
    window.screens.styles.add("Add", [CRANE])
    run(window, "rename-campaign")
    dialog = dialog_of(window)
    type_over(dialog.field, "my campaign")
    assert "already have" in dialog.objection.text()
    type_over(dialog.field, "Sunday")
    press(dialog, "Rename")
    run(window, "delete-campaign")
    assert [each.name for each in window.campaigns.list_all()] == [window.campaign.name]
    window.campaign_menu.aboutToShow.emit()
    assert not window.actions_by_name["delete-campaign"].isEnabled()
    from_submenu(window.campaign_menu, window.campaign_menu.actions()[-1].text(), "Sunday")
    assert (window.campaign.name, own(window)) == ("Sunday", ["Iron Crane"])


def test_a_library_of_the_first_release_is_split_in_two(start, home):
    for noun, folder in (("style", "styles"), ("character", "characters"), ("fight", "fights")):
        (home / folder).mkdir(parents=True)
        shutil.copy(RELEASED / f"{noun}.json", home / folder)
    window = start()
    characters = window.workspace.library.characters.list_own()
    window.screens.show_screen(window.screens.characters)
    run(window, "move-to")
    dialog = dialog_of(window)
    type_over(dialog.new_name, "Friday")
    (fights,) = dialog.contents.findItems("Fights (1)", Qt.MatchFlag.MatchExactly)
    fights.setCheckState(0, Qt.CheckState.Checked)
    press(dialog, "Move")
    assert (own(window, "characters"), own(window, "fights")) == ([], [])
    keys(window, "Ctrl+Z")
    assert list((home / "campaigns/friday/characters").iterdir()) == []
    keys(window, "Ctrl+Y")
    assert (home / "styles/style.json").read_bytes() == (RELEASED / "style.json").read_bytes()
    switch(window, "Friday")
    assert window.workspace.library.characters.list_own() == characters
    assert (len(own(window, "fights")), own(window)) == (1, [])


def test_nothing_is_moved_to_a_campaign_that_cannot_be_written(window, user, home):
    window.screens.styles.add("Add", [CRANE])
    (window.campaigns.create("Friday").folder / "styles").write_text("in the way")
    run(window, "move-to")
    press(dialog_of(window), "Move")
    assert (own(window), user.errors[0][:20]) == (["Iron Crane"], "Nothing was changed.")


@pytest.mark.parametrize("is_merge", [False, True])
def test_another_dms_file_changes_no_rule_of_ours_unasked(
    start, dm_window, user, tmp_path, is_merge
):
    path = share(dm_window, user, tmp_path / "theirs.json", "Another DM")
    window = start(tmp_path / "second")
    window.screens.styles.add("Add", [CRANE])
    window.open_files([path])
    dialog = dialog_of(window)
    assert dialog.contents.topLevelItem(1).text(0) == "Characters (2)"
    if is_merge:
        choose(dialog.way, "Merged")
    press(dialog, "Open")
    settle()
    assert window.workspace.styles.things[SECRET_SCHOOL.id] == SECRET_SCHOOL
    assert ("Iron Crane" in own(window)) == is_merge
    assert window.workspace.house == (None if is_merge else SECRET_RULES)


def test_the_players_file_has_no_secret(start, dm_window, user, tmp_path):
    path = share(dm_window, user, tmp_path / "players.json", "All the players")
    text = path.read_text(encoding="utf-8")
    assert [
        word for word in (DEATH_PUNCH.id, DEATH_PUNCH.name, "abbot", "Spy") if word in text
    ] == []
    window = start(tmp_path / "player")
    window.open_files([path])
    press(dialog_of(window), "Open")
    assert (own(window), own(window, "characters")) == ([SECRET_SCHOOL.title], ["Kenji"])


def test_a_selection_is_saved_as_one_file_that_is_added_with_no_question(start, user, tmp_path):
    window = start()
    window.screens.styles.add("Add", [CRANE, replace(CRANE, name="Tin Crane", id="tin")])
    user.path = tmp_path / "both.json"
    share_file(window)
    assert json.loads(user.path.read_text())["selection"] is True
    window = start(tmp_path / "other")
    window.open_files([user.path])
    assert own(window) == ["Iron Crane", "Tin Crane"]


def test_enter_on_a_players_copy_of_ones_own_style_loses_no_secret(dm_window, user, tmp_path):
    write_style(tmp_path / "copy.json", players_copy(dm_window.workspace.book, SECRET_SCHOOL))
    dm_window.open_files([tmp_path / "copy.json"])
    assert "without your secrets" in user.asked[-1]
    assert dm_window.workspace.styles.things[SECRET_SCHOOL.id] == SECRET_SCHOOL


def test_the_app_reopens_where_it_was_left(start):
    window = start()
    window.screens.styles.add("Add", [CRANE, replace(CRANE, name="Tin Crane", id="tin")])
    window.screens.styles.reveal(["tin"])
    open_encounter(window)
    for name in ("Oni", "Kappa"):
        window.screens.combat.open_fight.open()
        window.screens.combat.open_fight.take(
            "Add", partial(dm.join, newcomer=Foe(name=name), side=0)
        )
    screens = start().screens
    assert (screens.current.title, screens.combat.page_name) == ("Combat", "Encounter")
    assert list(screens.combat.open_fight.fight.names.values()) == ["Kappa"]
    assert screens.styles.current.id == "tin"


def test_a_new_campaign_starts_with_the_rules_in_force(dm_window):
    run(dm_window, "move-to")
    dialog = dialog_of(dm_window)
    dialog.contents.topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
    type_over(dialog.new_name, "Friday")
    press(dialog, "Move")
    assert dm_window.workspace.house == SECRET_RULES
    switch(dm_window, "Friday")
    assert dm_window.workspace.house == SECRET_RULES


def test_undoing_a_copy_never_takes_away_the_only_one(window):
    window.screens.styles.add("Add", [CRANE])
    window.campaigns.create("Friday")
    run(window, "copy-to")
    press(dialog_of(window), "Copy")
    window.workspace.library.styles.put({"crane": None})
    keys(window, "Ctrl+Z")
    switch(window, "Friday")
    assert own(window) == ["Iron Crane"]


def test_a_fights_undo_button_goes_back_to_the_encounter(window):
    combat = window.screens.combat
    start_fight(window)
    combat.open_fight.take("Add", partial(dm.join, newcomer=Foe(), side=0))
    settle()
    press(combat.fight, "Undo")
    assert combat.open_fight.fight.participants == ()
    press(combat.fight, "Undo")
    assert combat.encounter.isVisible()
