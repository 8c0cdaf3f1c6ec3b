"""`library-2/` was saved by the window of the second release. It must open whole."""

import json

import pytest

from designer.rules.fights.party import list_party, owes_sheets
from designer.storage.campaigns import Campaigns
from designer.storage.formats.any_file import bundle_to_json
from designer.storage.library import Library
from designer.storage.settings import Settings
from designer.storage.sharing import list_everything, list_for_players, pack
from tests.released.library import LAST_OPEN, assert_whole, copy_saved

# Each one's folder, its rules in force, and its party's hit points.
CAMPAIGNS = {
    "Kozakura": ("library-2", "friday", {"Kenji": (30, 37), "Li Wei": (22, 22)}),
    "Shou Lung": (*LAST_OPEN[2], {"Mei": (13, 20)}),
}


def open_all(home):
    campaigns = Campaigns(home, Settings(home)).list_all()
    return {each.name: Library(each.folder, each.settings) for each in campaigns}


@pytest.fixture(params=["at once", "later, with no settings"])
def libraries(request, home):
    copy_saved(2, home)
    if request.param != "at once":
        open_all(home)
        for path in home.rglob("settings.json"):
            path.unlink()
    return open_all(home)


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_each_campaign_has_all_that_was_saved(libraries, name):
    library = libraries[name]
    backup = bundle_to_json(pack(library, list_everything(library)))
    assert (library.list_unreadable(), library.details.warnings) == ([], [])
    folder, rules, _ = CAMPAIGNS[name]
    assert_whole(folder, rules, json.loads(json.dumps(backup)))


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_each_has_its_rules_in_force_and_its_wounded_party(libraries, name):
    library = libraries[name]
    library.finish_loading()
    _, rules, party = CAMPAIGNS[name]
    sheets = library.characters.things
    members = list_party(sheets)
    assert not any(owes_sheets(fight, sheets) for fight in library.fights.things.values())
    assert library.house.id == rules
    assert {each.name: (each.hit_points_left, each.hit_points) for each in members} == party


def test_the_secret_of_a_school_that_is_gone_is_still_secret(libraries):
    library = libraries["Shou Lung"]
    for_players = pack(library, list_for_players(library), for_players=True)
    text = json.dumps(bundle_to_json(for_players))
    assert [word for word in ("five-finger", "hengeyokai") if word in text] == []


def test_its_secret_house_maneuver_has_a_mark_of_its_own(libraries):
    library = libraries["Kozakura"]
    library.finish_loading()
    assert library.book.maneuvers["five-finger-death-punch"].secret
    shared = bundle_to_json(pack(library, list_for_players(library), for_players=True))
    assert "five-finger-death-punch" not in json.dumps(shared)
