"""A program written against the first release still works. The JSON files were made by it."""

import json
from pathlib import Path

from designer.storage.formats.any_file import bundle_to_json
from designer.storage.library import Library
from designer.storage.settings import Settings
from designer.storage.sharing import list_everything, pack
from tests.released import program
from tests.released.library import LAST_OPEN, assert_whole, copy_saved

FOLDER = Path(__file__).parent


def test_results_are_kept():
    assert program.run() == json.loads((FOLDER / "results-1.json").read_text(encoding="utf-8"))


def test_its_library_opens_whole(home):
    copy_saved(1, home)
    library = Library(home, Settings(home))
    library.finish_loading()
    assert library.list_unreadable() == []
    backup = bundle_to_json(pack(library, list_everything(library), for_players=False))
    assert_whole(*LAST_OPEN[1], json.loads(json.dumps(backup)))
