"""A style's master is a link to a sheet."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from designer.rules.characters.npc import list_outdated
from designer.rules.characters.school import gather_schools
from designer.storage import read_style
from designer.storage.arrivals import add_bundle
from designer.storage.formats.any_file import read_any
from designer.storage.library import Library
from designer.storage.settings import Settings
from designer.storage.sharing import list_everything, list_for_players, pack
from tests.samples import IRON_CRANE, found_school

FORMATS = Path(__file__).parents[1] / "formats"


def open_library(folder):
    library = Library(folder, Settings(folder))
    library.finish_loading()
    return library


def find_school(library):
    (school,) = gather_schools(library.styles.list_own(), library.characters.list_own())
    return school


def rename(library, character, name):
    with library.history.step("Type the name", typing=True):
        sheet = library.characters.things[character.id]
        library.characters.put({sheet.id: replace(sheet, name=name)})


@pytest.fixture
def library(book, home):
    library = open_library(home)
    school = found_school(book, Random(1), replace(IRON_CRANE, id="crane"), master_name="Wu")
    library.styles.put({"crane": school.style})
    library.characters.put({npc.id: npc for npc in school.npcs})
    return library


def test_a_new_name_reaches_the_card_and_the_students_and_one_undo_takes_it_back(library, home):
    before = find_school(library)
    for name in ("W", "", "L", "Lady Ren"):
        rename(library, before.master, name)
    after = find_school(library)
    assert read_style(next(home.glob("styles/*.json"))).master == "Lady Ren"
    assert [each.trainings[0].master for each in after.npcs] == ["", *["Lady Ren"] * 3]
    assert list_outdated(library.book, after) == []
    assert library.history.undo().touched == {"characters": [before.master.id]}
    assert (find_school(library), library.history.next_undo) == (before, None)
    library.history.redo()
    assert find_school(library) == after


def test_a_deleted_master_leaves_a_name_and_comes_back_as_master(library):
    before = find_school(library)
    with library.history.step("Delete"):
        library.characters.put({before.master.id: None})
    assert (find_school(library).master, find_school(library).style.master) == (None, "Wu")
    library.history.undo()
    assert find_school(library) == before


def test_an_older_version_of_the_style_takes_the_sheets_name(library):
    before = find_school(library)
    rename(library, before.master, "Ren")
    library.styles.put({"crane": replace(before.style, origin="Marsh")})
    assert find_school(library).style == replace(before.style, origin="Marsh", master="Ren")


def test_a_copy_of_the_style_keeps_only_the_name(library):
    before = find_school(library)
    copy = library.styles.make_copy(before.style)
    library.styles.put({copy.id: copy})
    rename(library, before.master, "Ren")
    assert library.styles.things[copy.id].master == "Wu"


def test_a_student_whose_name_passes_through_the_masters_is_not_made_master(library):
    before = find_school(library)
    library.characters.put({before.master.id: None})
    library.styles.put({"crane": replace(before.style, master_id="")})
    for name in ("Wu", "Wu Li"):
        rename(library, before.students[0], name)
    assert (find_school(library).master, find_school(library).style.master) == (None, "Wu")


def test_another_dm_gets_the_link_and_the_players_only_the_name(library, tmp_path):
    dms = open_library(tmp_path / "dm")
    add_bundle(dms, pack(library, list_everything(library)))
    assert find_school(dms) == find_school(library)
    players = open_library(tmp_path / "players")
    add_bundle(players, pack(library, list_for_players(library), for_players=True))
    assert (find_school(players).people, find_school(players).style.master) == ((), "Wu")


@pytest.mark.parametrize("arrives", ["in the folder", "as files"])
@pytest.mark.parametrize(("name", "is_master"), [("Wu", True), (" wu ", True), ("Kenji", False)])
def test_a_released_style_is_linked_to_the_sheet_with_its_masters_name(
    home, name, is_master, arrives
):
    sheet = json.loads((FORMATS / "v1/character.json").read_bytes()) | {"name": name, "id": "old"}
    # A stranger of that name, who never studied there, is no master.
    stranger = {
        "format": sheet["format"],
        "version": 1,
        "name": "Wu",
        "class": "monk",
        "level": 9,
        "id": "stranger",
    }
    for folder in ("styles", "characters"):
        (home / folder).mkdir(parents=True)
    shutil.copy(FORMATS / "v1/style.json", home / "styles")
    for each in (sheet, stranger):
        (home / f"characters/{each['id']}.json").write_text(json.dumps(each))
    folder = home
    if arrives == "as files":
        folder = home / "other"
        library = open_library(folder)
        for path in [*home.glob("styles/*"), *home.glob("characters/*")]:
            add_bundle(library, read_any(path))
    else:
        library = open_library(folder)
    assert library.history.next_undo is None
    released = read_style(FORMATS / "v1/style.json")
    linked = replace(released, master=name, master_id="old")
    assert read_style(next(folder.glob("styles/*.json"))) == (linked if is_master else released)
