"""What other programs do to the library's files, and what kills leave behind."""

import json
import os
from dataclasses import replace

import pytest

from designer.rules.book.rulebook import Options
from designer.storage import read_style, write_style
from designer.storage.history import everything_kept
from tests.samples import IRON_CRANE, PUNCH_RULES
from tests.storage.test_library import open_library

CRANE = replace(IRON_CRANE, id="crane")
EXACT_RULES = replace(PUNCH_RULES, options=Options(exact_damage=True))


@pytest.fixture
def library(home):
    library = open_library(home)
    library.styles.put({CRANE.id: CRANE})
    library.houses.put({PUNCH_RULES.id: PUNCH_RULES})
    library.put_in_force(PUNCH_RULES.id)
    return library


@pytest.fixture
def crane_file(library, home):
    return home / "styles/iron-crane.json"


@pytest.fixture
def house_file(library, home):
    return home / "house-rules/friday-table.json"


def masters_in(library):
    return {style.name: style.master for style in library.styles.list_own()}


def change_an_option_outside(path, slots):
    document = json.loads(path.read_text())
    path.write_text(json.dumps(document | {"options": {"slots_per_level": slots}}))


def test_an_outside_edit_outlasts_delete_and_undo(library, crane_file, home):
    write_style(crane_file, replace(CRANE, master="Theirs"))
    library.styles.put({CRANE.id: None})
    library.styles.put({CRANE.id: CRANE})
    both = {"Iron Crane": "", "Iron Crane (changed elsewhere)": "Theirs"}
    assert masters_in(library) == masters_in(open_library(home)) == both
    assert library.styles.contested == [crane_file]


def test_a_file_put_there_by_hand_outlasts_delete_and_restoring_an_older_one(crane_file, home):
    write_style(crane_file, replace(CRANE, master="Theirs"))
    library = open_library(home)
    library.styles.put({CRANE.id: None})
    library.styles.put({CRANE.id: CRANE})
    kept = [each.path for each in everything_kept(home) if each.plural == "styles"]
    assert "Theirs" in [read_style(path).master for path in kept]


def test_new_line_endings_are_no_change(library, house_file, home):
    house_file.write_bytes(house_file.read_bytes().replace(b"\n", b"\r\n"))
    library.houses.put({EXACT_RULES.id: EXACT_RULES})
    assert library.houses.contested == []
    assert open_library(home).houses.list_own() == [EXACT_RULES]


def test_our_rules_stay_in_force_however_often_the_file_changes(library, home):
    folder = home / "house-rules"
    for slots in range(3, 15):
        for path in folder.iterdir():
            change_an_option_outside(path, slots)
        ours = replace(EXACT_RULES, options=Options(skill_factors=(slots,)))
        library.houses.put({ours.id: ours})
        restarted = open_library(home)
        assert restarted.house == ours
        assert restarted.houses.things.keys() == library.houses.things.keys()
    assert len({house.name for house in restarted.houses.list_own()}) == 13


def test_their_rules_stay_in_force_once_chosen(library, house_file, home):
    change_an_option_outside(house_file, 5)
    library.houses.put({EXACT_RULES.id: EXACT_RULES})
    (theirs,) = (each for each in library.houses.list_own() if each != EXACT_RULES)
    library.put_in_force(theirs.id)
    library.houses.put({EXACT_RULES.id: None})
    assert open_library(home).house == theirs


def test_a_sync_tools_conflicted_copy_has_a_name_of_its_own(crane_file, home):
    copy = crane_file.with_stem("iron-crane (conflicted copy)")
    write_style(copy, replace(CRANE, master="Theirs"))
    both = {"Iron Crane": "", "Iron Crane (changed elsewhere)": "Theirs"}
    assert masters_in(open_library(home)) == both


def test_a_file_that_was_renamed_is_followed(library, crane_file, home):
    crane_file.rename(crane_file.with_stem("a"))
    library.styles.put({CRANE.id: replace(CRANE, master="Ours")})
    assert masters_in(open_library(home)) == {"Iron Crane": "Ours"}


def test_a_namesake_does_not_take_the_place_of_a_file_that_went_missing(library, crane_file, home):
    crane_file.unlink()
    library.styles.put({"other": replace(CRANE, id="other")})
    library.styles.put({CRANE.id: replace(CRANE, master="Ours")})
    assert {style.id for style in open_library(home).styles.list_own()} == {"crane", "other"}


def test_deleting_what_has_gone_missing_still_puts_it_in_the_trash(library, crane_file, home):
    crane_file.unlink()
    library.styles.put({CRANE.id: None})
    assert [read_style(kept.path) for kept in everything_kept(home) if kept.is_trash] == [CRANE]


def test_only_our_own_stale_scratch_files_are_cleared(library, home):
    stale = [
        home / folder / ".0123456789ab.part"
        for folder in ("", "styles", "fights", "drafts", "house-rules", "versions/styles")
    ]
    not_ours = [home / "campaigns/other/styles/.0123456789ab.part", home / "styles/.film.part"]
    being_written = home / "styles/.ba9876543210.part"
    for path in [*stale, *not_ours]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (0, 0))
    being_written.touch()
    library.close()
    assert set(home.rglob("*.part")) == {*not_ours, being_written}
