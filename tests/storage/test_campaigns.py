import json
from dataclasses import replace

import pytest

from designer.rules import Character, Foe
from designer.rules.book.entries import Entries
from designer.rules.fights.record import Fight, Participant
from designer.rules.styles.secrets import make_players_book
from designer.storage import FileError
from designer.storage.arrivals import add_bundle
from designer.storage.campaigns import Campaigns
from designer.storage.formats.any_file import Bundle, bundle_to_json
from designer.storage.library import Library
from designer.storage.settings import Settings
from designer.storage.sharing import list_everything, list_for_players, pack
from tests.samples import DEATH_PUNCH, IRON_CRANE, PUNCH_RULES, PUNCH_STYLE, student

CRANE = replace(IRON_CRANE, id="crane")


def restart(home):
    return Campaigns(home, Settings(home))


def library_of(campaign):
    library = Library(campaign.folder, campaign.settings)
    library.finish_loading()
    return library


def fill(campaign):
    things = {"house-rules": [PUNCH_RULES], "styles": [PUNCH_STYLE]}
    add_bundle(library_of(campaign), Bundle(things, PUNCH_RULES.id))


def test_the_first_campaign_is_the_top_folder(home):
    campaigns = restart(home)
    assert ([each.folder for each in campaigns.list_all()], campaigns.are_in_use) == ([home], False)


def test_each_has_its_own_things_and_house_rules(home):
    campaigns = restart(home)
    friday = campaigns.create("Friday: 鶴/..")
    fill(friday)
    campaigns.remember_as_open(friday)
    last, first = restart(home).list_all()
    assert restart(home).find_last_open().name == last.name == "Friday: 鶴/.."
    assert (library_of(last).house, library_of(first).house) == (PUNCH_RULES, None)
    assert library_of(first).styles.list_own() == []
    assert "already have" in campaigns.why_not_named(" my  CAMPAIGN")


@pytest.mark.parametrize("name", ["My campaign", "Friday"])
def test_a_deleted_campaign_comes_back_whole(home, name):
    campaigns = restart(home)
    campaigns.create("Friday")
    (doomed,) = (each for each in campaigns.list_all() if each.name == name)
    fill(doomed)
    campaigns.remember_as_open(doomed)
    campaigns.delete(doomed)

    campaigns = restart(home)
    (left,) = campaigns.list_all()
    assert (campaigns.find_last_open(), library_of(left).styles.list_own()) == (left, [])
    restored = campaigns.restore(*campaigns.list_deleted())
    assert (restored.name, library_of(restored).house) == (name, PUNCH_RULES)
    assert library_of(restored).styles.list_own() == [PUNCH_STYLE]
    assert (len(campaigns.list_all()), campaigns.list_deleted()) == (2, [])


def test_a_style_takes_its_house_maneuver_to_another_campaign_and_changes_no_rule_there(home):
    campaigns = restart(home)
    fill(campaigns.find_last_open())
    source = library_of(campaigns.find_last_open())
    friday = campaigns.create("Friday")
    library_of(friday).styles.put({"crane": CRANE})
    for expected in ([PUNCH_STYLE], []):
        added = add_bundle(library_of(friday), pack(source, list_everything(source)))
        assert added.of_kind("styles") == expected
    target = library_of(friday)
    assert (target.house, target.book.maneuvers[DEATH_PUNCH.id]) == (None, DEATH_PUNCH)


def test_a_campaign_that_cannot_be_made_says_why(home):
    home.mkdir(exist_ok=True)
    (home / "campaigns").write_text("in the way")
    with pytest.raises(FileError, match="a file, not a folder"):
        restart(home).create("Friday")


def test_a_foe_and_a_fight_keep_their_own_version_of_a_house_maneuver(home):
    first = restart(home).find_last_open()
    fill(first)
    their_punch = replace(DEATH_PUNCH, rank=1)
    foe = Foe(known=(DEATH_PUNCH.id,), custom=Entries((their_punch,)), id="oni")
    fight = Fight(participants=(Participant("c1", "Oni", 0, 9, foe=foe),), id="fight")
    add_bundle(library_of(first), Bundle({"foes": [foe], "fights": [fight]}))
    library = library_of(first)
    for each in (library.foes.things["oni"], library.fights.things["fight"].participants[0].foe):
        assert [library.book.maneuvers[known].rank for known in each.known] == [1]
    assert library.book.maneuvers[DEATH_PUNCH.id] == DEATH_PUNCH


SCHOOL = replace(
    PUNCH_STYLE, secrets=(DEATH_PUNCH.id, "feint"), secret_notes="The abbot is an oni."
)
OLD_SCHOOL = replace(
    SCHOOL.adding("feint"), secrets=(), secret_notes="", notes="The abbot is an oni."
)


@pytest.mark.parametrize(
    "moved", [["styles"], ["characters"], ["house-rules"], ["styles", "characters"]], ids=str
)
def test_no_split_makes_a_secret_public_in_either_campaign(home, moved):
    campaigns = restart(home)
    pupil = student("monk", 1, OLD_SCHOOL, id="kenji", played_by="player")
    things = {
        "house-rules": [PUNCH_RULES],
        "styles": [SCHOOL.adding("feint")],
        "characters": [pupil],
    }
    source = library_of(campaigns.find_last_open())
    add_bundle(source, Bundle(things, PUNCH_RULES.id))

    everything = list_everything(source)
    chosen = Bundle({plural: everything.of_kind(plural) for plural in moved}, PUNCH_RULES.id)
    add_bundle(library_of(campaigns.create("Friday")), pack(source, chosen))
    for collection in reversed(source.collections):
        collection.put({each.id: None for each in chosen.of_kind(collection.files.kind.plural)})

    for campaign in restart(home).list_all():
        library = library_of(campaign)
        text = json.dumps(
            bundle_to_json(pack(library, list_for_players(library), for_players=True))
        )
        assert [word for word in (DEATH_PUNCH.id, "abbot", "feint") if word in text] == []
        assert DEATH_PUNCH.id not in list(make_players_book(library.book).listed.maneuvers)


@pytest.mark.parametrize("name", ["My campaign", "Friday"])
def test_a_restored_campaign_has_its_party(home, name):
    campaigns = restart(home)
    campaigns.create("Friday")
    (doomed,) = (each for each in campaigns.list_all() if each.name == name)
    library_of(doomed).characters.put({"wu": Character("Wu", id="wu", wounds=7, in_party=True)})
    campaigns.delete(doomed)
    restored = campaigns.restore(*campaigns.list_deleted())
    (wu,) = library_of(restored).characters.list_own()
    assert (wu.wounds, wu.is_in_party) == (7, True)
