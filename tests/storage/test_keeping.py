"""What a library keeps beside its things, and what it tells of as they come and go."""

import json
import os
import stat
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from designer.rules import Character, Foe, HouseRules, Style
from designer.rules.book.entries import Entries
from designer.rules.book.gear import Weapon
from designer.rules.dice import Dice
from designer.rules.fights.alone import Bout
from designer.rules.fights.record import Fight, Participant
from designer.storage import atomic, history, write_style
from designer.storage.arrivals import fit_to_library, read_arrivals
from designer.storage.bouts import keep_bouts, recall_bout
from designer.storage.campaigns import Campaigns
from designer.storage.collection import Collection
from designer.storage.file_folder import FileFolder
from designer.storage.formats.any_file import Bundle, any_from_json, bundle_to_json
from designer.storage.formats.documents import write_document
from designer.storage.formats.style_file import HOUSE_RULES, STYLES
from designer.storage.library import Library
from designer.storage.settings import Settings, file_stem
from designer.storage.sharing import list_lost_secrets, make_document
from designer.storage.undo import UndoHistory
from designer.storage.upgrades.own_weapons_1 import keep_own_weapons
from tests.samples import DEATH_PUNCH, PUNCH_RULES, SECRET_SCHOOL, adept
from tests.storage.test_library import CRANE, open_library, open_ruled_library

DETAILS = "campaign-details/campaign.json"
NEWER = '{"format": "style-designer/campaign-details", "version": 99}'


def count_tellings(listeners):
    told = []
    listeners.listen(lambda *arguments: told.append(arguments))
    return told


def open_styles(home):
    return Collection(FileFolder(home, STYLES), UndoHistory())


def test_a_large_library_loads_in_slices_and_is_shown_before_the_last(home):
    (home / "styles").mkdir(parents=True)
    for number in range(30):
        text = json.dumps(STYLES.to_json(replace(CRANE, id=str(number))))
        (home / f"styles/{number}.json").write_text(text)
    styles = open_styles(home)
    shown = count_tellings(styles.changed)
    found = count_tellings(styles.found)
    for _ in range(28):
        styles.load_for(-1)
    assert (len(styles.things), len(shown), found) == (28, 1, [])
    styles.finish_loading()
    assert (sum(len(ids) for (ids,) in shown), len(found)) == (30, 1)


def test_trouble_with_a_file_is_told_of(home):
    (home / "styles").mkdir(parents=True)
    (home / "styles/bad.json").write_text("{")
    styles = open_styles(home)
    told = count_tellings(styles.troubled)
    styles.put({CRANE.id: CRANE})
    assert len(told) == 1
    changed = count_tellings(styles.changed)
    write_style(home / "styles/iron-crane.json", replace(CRANE, master="Theirs"))
    styles.put({CRANE.id: replace(CRANE, master="Ours")})
    assert len(told) == 2
    assert {key for (ids,) in changed for key in ids} == set(styles.things)


def test_a_newcomer_is_another_version_of_ours_by_its_id_or_else_by_its_name(home):
    styles = open_styles(home)
    styles.put({CRANE.id: CRANE})
    assert styles.find_other_version(replace(CRANE, name="Renamed")) == CRANE
    assert styles.find_other_version(replace(CRANE, id="", master="Wu")) == CRANE
    assert styles.find_other_version(replace(CRANE, id="")) is None
    assert styles.find_other_version(replace(CRANE, id="", name="Other")) is None


def test_deleting_twice_or_what_was_never_saved_changes_nothing(home):
    files = FileFolder(home, STYLES)
    files.delete("nothing")
    files.save(CRANE)
    files.delete(CRANE.id)
    files.delete(CRANE.id)
    assert [path.name for path in (home / "trash/styles").iterdir()] == ["iron-crane.json"]


def test_what_comes_back_from_the_trash_replaces_no_namesake(home):
    files = FileFolder(home, STYLES)
    files.save(CRANE)
    files.delete(CRANE.id)
    files.save(replace(CRANE, id="other"))
    files.save(CRANE)
    assert {style.id for style in FileFolder(home, STYLES).load()} == {CRANE.id, "other"}


def test_namesakes_lie_side_by_side_in_the_trash(home):
    files = FileFolder(home, STYLES)
    for key in ("one", "two"):
        files.save(replace(CRANE, id=key))
        files.delete(key)
    assert len(list((home / "trash/styles").iterdir())) == 2


def test_a_file_with_no_id_is_followed_when_it_is_renamed(home):
    (home / "styles").mkdir(parents=True)
    write_style(home / "styles/old.json", replace(CRANE, id=""))
    files = FileFolder(home, STYLES)
    (style,) = files.load()
    (home / "styles/old.json").rename(home / "styles/new.json")
    files.save(replace(style, master="Wu"))
    assert [path.name for path in (home / "styles").iterdir()] == ["new.json"]


def list_kept_masters(home):
    kept = history.everything_kept(home)
    return sorted(json.loads(each.path.read_bytes()).get("master", "") for each in kept)


def test_the_first_and_the_last_save_of_a_sitting_are_kept(home, monkeypatch):
    (home / "styles").mkdir(parents=True)
    write_style(home / "styles/crane.json", replace(CRANE, master="a"))
    files = FileFolder(home, STYLES)
    list(files.load())
    for master in "bcd":
        files.save(replace(CRANE, master=master))
    assert list_kept_masters(home) == ["a", "d"]
    # To go back to a version makes no new one, and must not use the old one up.
    for master in "ae":
        files.save(replace(CRANE, master=master))
    assert list_kept_masters(home) == ["a", "d", "e"]
    monkeypatch.setattr(history, "_SITTING_SECONDS", 0)
    files.save(replace(CRANE, master="f"))
    assert list_kept_masters(home) == ["a", "d", "e", "f"]


def test_the_trash_is_never_pruned(home, monkeypatch):
    files = FileFolder(home, STYLES)
    files.save(CRANE)
    files.delete(CRANE.id)
    monkeypatch.setattr(history, "MOST_BYTES", 0)
    history.prune(home)
    assert [kept.is_trash for kept in history.everything_kept(home)] == [True]


@pytest.mark.parametrize("flush", [True, False])
def test_a_save_reaches_the_disk_and_keeps_the_files_permissions(tmp_path, monkeypatch, flush):
    flushed = []
    monkeypatch.setattr(os, "fsync", flushed.append)
    path = tmp_path / "a.json"
    path.touch(mode=0o600)
    mode = path.stat().st_mode
    atomic.write_whole(path, b"{}", flush=flush)
    assert (bool(flushed), path.stat().st_mode) == (flush, mode)


def test_a_read_only_file_of_ours_is_made_writable_to_be_deleted(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr(Path, "unlink", lambda path: modes.append(path.stat().st_mode))
    (tmp_path / "a.json").touch(mode=0o400)
    atomic.discard(tmp_path / "a.json")
    assert modes[0] & stat.S_IWRITE


def test_no_file_is_named_after_a_device_of_windows():
    assert file_stem("Con") != "con"


def test_a_bout_is_kept_for_the_next_start(home):
    bout = Bout(Fight(name="Alone", round=3))
    keep_bouts(Settings(home), {"kenji": bout, "wei": Bout()})
    assert [recall_bout(Settings(home), key) for key in ("kenji", "wei")] == [bout, Bout()]


def test_the_details_of_a_newer_app_are_left_alone(home):
    open_ruled_library(home, PUNCH_RULES)
    (home / DETAILS).write_text(NEWER)
    library = open_library(home)
    assert library.house == PUNCH_RULES
    assert "as they were last saved" in library.details.warnings[0]
    assert [path.read_text() for path in (home / DETAILS).parent.iterdir()] == [NEWER]


def test_the_details_are_read_from_their_own_file(home):
    campaigns = Campaigns(home, Settings(home))
    (first,) = campaigns.list_all()
    first.rename("Old")
    (home / DETAILS).write_text((home / DETAILS).read_text().replace("Old", "New"))
    assert first.name == "New"


def test_rules_that_are_not_known_or_are_missing_are_warned_of(home, tmp_path):
    open_ruled_library(home, PUNCH_RULES)
    (home / "house-rules").rename(tmp_path / "house-rules")
    assert "are missing" in open_library(home).details.warnings[0]
    assert "doesn't say which" in open_library(tmp_path).details.warnings[0]
    assert open_library(tmp_path).details.warnings == []


def test_house_rules_that_are_not_in_force_bring_no_warning(home):
    open_library(home).houses.put({PUNCH_RULES.id: PUNCH_RULES})
    assert open_library(home).details.warnings == []


def test_only_a_change_of_the_rules_in_force_is_told_of(home):
    library = open_ruled_library(home, PUNCH_RULES)
    told = count_tellings(library.rules_changed)
    library.houses.put({"other": HouseRules("Other", id="other")})
    assert told == []


def test_the_settings_of_the_first_release_move_to_their_new_places(home):
    Settings(home).update({"rule-set": "myworld", "real-dice": True})
    assert open_library(home).book.options.rule_set == "myworld"
    settings = Settings(home)
    assert [settings.get(f"side-{side}-dice", "") for side in "ab"] == ["typed", "typed"]
    assert "rule-set" not in settings


@pytest.mark.parametrize(
    ("name", "cause"), [(" ", "needs a name"), ("MY CAMPAIGN", "already have")]
)
def test_a_campaign_needs_a_name_of_its_own(home, name, cause):
    assert cause in Campaigns(home, Settings(home)).why_not_named(name)


def test_a_campaign_file_arrives_apart_and_with_its_name(tmp_path):
    bundle = Bundle({"styles": [CRANE], "foes": [Foe(), Foe()]}, is_campaign=True, name="Wa")
    write_document(tmp_path / "a.json", bundle_to_json(bundle))
    arrivals = read_arrivals([tmp_path / "a.json"])
    assert [each.name for each in arrivals.campaigns] == ["Wa"]
    assert arrivals.campaigns[0].count_in_words() == ["1 style", "2 foes"]


def test_several_things_are_shared_as_a_selection(home):
    document = make_document(
        open_library(home), "styles", [CRANE, SECRET_SCHOOL], for_players=False
    )
    bundle = any_from_json(document)
    assert (bundle.is_campaign, bundle.of_kind("styles")) == (False, [CRANE, SECRET_SCHOOL])


def test_a_newcomer_of_an_unknown_class_is_told_of(home):
    fitted = fit_to_library(open_library(home), [Character("Jack", "pirate")])
    assert "no class called" in fitted.clashes[0]


KEEPER = adept("monk", 9, SECRET_SCHOOL)
SECRETS = ["Paralyzing Touch", "Stunning Touch", "the secret notes of Veiled Heron"]


@pytest.mark.parametrize(
    ("ours", "lost"),
    [
        (KEEPER, SECRETS),
        (Fight(participants=(Participant("a", "Kenji", 0, 9, character=KEEPER),)), SECRETS),
        (
            HouseRules("Ours", entries=Entries((replace(DEATH_PUNCH, secret=True),))),
            [DEATH_PUNCH.name],
        ),
    ],
    ids=["character", "fight", "house rules"],
)
def test_the_secrets_that_a_copy_lacks_are_named(book, ours, lost):
    assert list_lost_secrets(book, ours, Style()) == lost


def open_with_party_fight(home, *participants):
    library = open_library(home)
    library.characters.put({"wei": Character("Wei", "monk", id="wei", in_party=True)})
    library.fights.put({"last": Fight(id="last", participants=participants)})
    library.details.save(replace(library.details.now, extra={"party_fight": "last"}))
    library = open_library(home)
    assert library.details.now.extra == {}
    return {each.name: each for each in library.characters.things.values()}


def test_a_party_that_was_kept_in_a_fight_moves_to_the_sheets(home):
    porter = Character("Porter", "fighter", hit_points=8)
    member = Participant("a", "Porter 1", 0, 5, character=porter, extra={"in_party": True})
    sheets = open_with_party_fight(home, member, Participant("b", "Imp", 1, 5, foe=Foe()))
    assert (sheets["Porter 1"].is_in_party, sheets["Porter 1"].wounds) == (True, 3)
    assert not sheets["Wei"].is_in_party


def test_a_fight_with_none_of_the_party_leaves_the_party_as_it_is(home):
    assert open_with_party_fight(home, Participant("b", "Imp", 1, 5, foe=Foe()))["Wei"].is_in_party


def test_house_rules_with_no_id_stay_in_force_when_their_file_is_renamed(home):
    (home / "house-rules").mkdir(parents=True)
    write_document(home / "house-rules/a.json", HOUSE_RULES.to_json(replace(PUNCH_RULES, id="")))
    library = open_library(home)
    library.put_in_force(*library.houses.things)
    (home / "house-rules/a.json").rename(home / "house-rules/b.json")
    assert open_library(home).house.name == PUNCH_RULES.name


def test_no_master_is_linked_until_every_sheet_is_read(home):
    library = open_library(home)
    library.characters.put({key: adept("monk", int(key), CRANE, id=key) for key in ("1", "9")})
    (home / "styles").mkdir()
    write_style(home / "styles/crane.json", replace(CRANE, master="Kenji"))
    library = Library(home, Settings(home))
    library.characters.load_for(-1)
    library.finish_loading()
    assert library.styles.things[CRANE.id].master_id == "9"


def test_a_new_library_has_no_house_rules(home):
    assert open_library(home).houses.things == {}


def test_a_fight_lets_go_of_the_party_once_the_sheets_have_it(home):
    porter = Character("Porter", "fighter", hit_points=8)
    open_with_party_fight(home, Participant("a", "P", 0, 5, porter, extra={"in_party": True}))
    assert open_library(home).fights.things["last"].participants[0].from_sheet


@pytest.mark.parametrize("make", [lambda style: Foe(style=style), partial(adept, "monk", 1)])
def test_an_old_house_katana_in_a_style_within_is_kept_apart_from_the_printed_one(book, make):
    katana = Weapon("katana", "Katana", Dice.parse("3d6"), Dice.parse("3d6"), exclusive=False)
    style = replace(CRANE, weapons=("katana",), custom=Entries(weapons=(katana,)))
    assert "own-katana" in repr(keep_own_weapons(book, make(style)))
