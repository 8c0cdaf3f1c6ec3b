"""The library with no window: saving, the trash, conflicts, house entries and arrivals."""

import subprocess
import sys
from dataclasses import replace

import pytest

from designer.rules import HouseRules
from designer.rules.book.entries import Entries
from designer.storage import read_style, write_style
from designer.storage.arrivals import fit_to_library, read_arrivals
from designer.storage.formats.any_file import bundle_to_json
from designer.storage.formats.documents import write_document
from designer.storage.history import everything_kept
from designer.storage.library import Library
from designer.storage.settings import Settings
from designer.storage.sharing import list_everything, pack
from tests.samples import DEATH_PUNCH, IRON_CRANE, PUNCH_RULES, PUNCH_STYLE

CRANE = replace(IRON_CRANE, id="crane")
RULES = replace(PUNCH_RULES, id="rules")
PUNCHER = replace(PUNCH_STYLE, id="puncher")


def open_library(folder):
    library = Library(folder, Settings(folder))
    library.finish_loading()
    return library


def open_ruled_library(folder, house_rules):
    library = open_library(folder)
    library.houses.put({house_rules.id: house_rules})
    library.put_in_force(house_rules.id)
    return library


@pytest.fixture
def library(home):
    return open_library(home)


@pytest.fixture
def ruled(library):
    library.houses.put({RULES.id: RULES})
    library.put_in_force(RULES.id)
    library.styles.put({PUNCHER.id: PUNCHER})
    return library


def test_it_needs_no_qt(home):
    program = "import sys, designer.storage.arrivals; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_change_is_saved_at_once_and_told_of(library, home):
    told = []
    library.styles.changed.listen(told.append)
    library.styles.put({"crane": CRANE})
    assert (told, open_library(home).styles.list_own()) == ([["crane"]], [CRANE])


def test_what_is_deleted_is_in_the_trash(library, home):
    library.styles.put({"crane": CRANE})
    library.styles.put({"crane": None})
    assert open_library(home).styles.list_own() == []
    assert [read_style(kept.path) for kept in everything_kept(home) if kept.is_trash] == [CRANE]


def test_a_file_that_was_changed_elsewhere_is_kept_beside_ours(library, home):
    library.styles.put({"crane": CRANE})
    write_style(home / "styles/iron-crane.json", replace(CRANE, master="Theirs"))
    library.styles.put({"crane": replace(CRANE, master="Ours")})
    masters = {style.name: style.master for style in library.styles.list_own()}
    assert masters == {"Iron Crane": "Ours", "Iron Crane (changed elsewhere)": "Theirs"}
    assert [path.name for path in library.styles.contested] == ["iron-crane.json"]


def test_what_cannot_be_written_is_kept_until_it_can(library, home):
    home.mkdir(exist_ok=True)
    (home / "styles").write_text("in the way")
    library.styles.put({"crane": CRANE})
    assert (len(library.list_unsaved()), library.styles.list_own()) == (1, [CRANE])
    (home / "styles").unlink()
    library.save_what_is_unsaved()
    assert (library.list_unsaved(), open_library(home).styles.list_own()) == ([], [CRANE])


def test_a_damaged_file_is_set_aside_with_its_last_good_version(library, home):
    library.styles.put({"crane": CRANE})
    (home / "styles/iron-crane.json").write_text("{oops")
    (damaged,) = open_library(home).styles.damaged
    assert damaged.last_good_version == CRANE
    assert (home / "damaged/styles/iron-crane.json").read_text() == "{oops"


def test_a_style_keeps_its_house_maneuver_under_the_printed_rules(ruled, home):
    ruled.put_in_force("")
    for book in (ruled.book, open_library(home).book):
        assert book.maneuvers[DEATH_PUNCH.id] == DEATH_PUNCH
        assert DEATH_PUNCH.id not in list(book.listed.maneuvers)


def test_a_newcomer_replaces_nothing_and_a_twin_is_not_added_twice(library):
    library.styles.put({"crane": CRANE})
    other = replace(CRANE, master="Another")
    for newcomer, ours in ((CRANE, None), (other, CRANE)):
        assert library.styles.find_other_version(newcomer) == ours
        assert library.styles.find_other_version(replace(newcomer, id="")) == ours
    twin, newcomer = library.styles.give_free_ids([replace(CRANE, id=""), other])
    assert (twin, newcomer.id in library.styles.things) == (CRANE, False)


def test_a_campaign_arrives_whole_and_its_clashing_entries_are_renamed(ruled, tmp_path):
    write_document(tmp_path / "all.json", bundle_to_json(pack(ruled, list_everything(ruled))))
    arrivals = read_arrivals([tmp_path / "all.json", tmp_path / "missing.json"])
    (campaign,) = arrivals.campaigns
    assert campaign.count_in_words() == ["1 house rule set", "1 style"]
    assert (campaign.house_rules_in_use, arrivals.errors[0].path.name) == ("rules", "missing.json")

    other = open_library(tmp_path / "other")
    their_punch = Entries(maneuvers=(replace(DEATH_PUNCH, rank=1),))
    other.houses.put({"own": HouseRules(entries=their_punch, id="own")})
    other.put_in_force("own")
    fitted = fit_to_library(other, campaign.of_kind("styles"))
    assert f"{DEATH_PUNCH.id}-2" in fitted.things[0].maneuvers
    assert len(fitted.clashes) == 1
