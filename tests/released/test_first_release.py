"""A program written against the first release still works. The JSON files were made by it."""

import json
import shutil
from pathlib import Path

import pytest

from designer.storage.any_file import bundle_to_json
from designer.storage.library import Library
from designer.storage.settings import Settings
from designer.storage.sharing import list_everything, pack
from tests.released import program
from tests.released.library import SAVED, assert_whole
from tests.released.surface import describe_surface, handed_out_types, public_values

FOLDER = Path(__file__).parent
RELEASED = json.loads((FOLDER / "surface-1.json").read_text(encoding="utf-8"))
TODAY = describe_surface()


def assert_still_accepted(released, today):
    """Released arguments keep their places and defaults, and new ones are optional."""
    by_place = [each for each in released if not each.startswith("*")]
    assert today[: len(by_place)] == by_place
    assert set(released) <= set(today)
    assert [each for each in today if each not in released and "=" not in each] == []


def test_every_name_is_still_there():
    assert set(RELEASED["names"]) <= set(TODAY["names"])


@pytest.mark.parametrize("name", RELEASED["shapes"])
def test_arguments_and_members_are_kept(name):
    released = RELEASED["shapes"][name]
    today = TODAY["shapes"][name]
    assert_still_accepted(released["arguments"], today["arguments"])
    for member, arguments in released["members"].items():
        assert_still_accepted(arguments, today["members"][member])


def test_every_type_that_is_handed_out_is_public():
    public = list(public_values().values())
    assert [name for name, kind in handed_out_types().items() if kind not in public] == []


def test_results_are_kept():
    assert program.run() == json.loads((FOLDER / "results-1.json").read_text(encoding="utf-8"))


def test_its_library_opens_whole(home):
    shutil.copytree(SAVED, home)
    library = Library(home, Settings(home))
    library.finish_loading()
    assert library.list_unreadable() == []
    backup = bundle_to_json(pack(library, list_everything(library), for_players=False))
    assert_whole(json.loads(json.dumps(backup)))
