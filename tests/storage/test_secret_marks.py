"""A secret is marked on every copy as the DM marks it, so that each file can be read by itself."""

import json
import shutil
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from designer.rules import Foe, HouseRules, Style, house_ruled, standard_rulebook
from designer.rules.book.entries import Entries, Method
from designer.rules.characters.character import DM, PLAYER
from designer.rules.characters.combining import combine_styles, create_style, pick_best_parts
from designer.rules.fighters.enlisting import with_style
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.fights.record import Fight, Participant
from designer.rules.text.stat_block import write_stat_block
from designer.storage.arrivals import add_bundle
from designer.storage.formats.any_file import FORMATS, Bundle, any_from_json, bundle_to_json
from designer.storage.library import Library
from designer.storage.settings import Settings
from designer.storage.sharing import list_for_players, list_lost_secrets, pack
from tests.samples import DEATH_PUNCH, SECRET_SCHOOL, adept, student

MARK = "xyzzy"
WAY = Method(f"{MARK}-way", f"{MARK} Way", "#223344", principal=False)
TOUCH = replace(DEATH_PUNCH, id=f"{MARK}-touch", name=f"{MARK} Touch", method=WAY.id)
HOUSE = HouseRules("Friday", entries=Entries((TOUCH,), methods=(WAY,)), id="friday")
PLOT = f"The abbot is a {MARK}."
OPEN = replace(SECRET_SCHOOL.adding(TOUCH.id), secrets=(), secret_notes="", notes=f"Old.\n{PLOT}")
MARKED = replace(OPEN, secrets=("paralyzing-touch", TOUCH.id), notes="Old.", secret_notes=PLOT)
BOOK = house_ruled(standard_rulebook(), HOUSE)


def open_library(folder):
    library = Library(folder, Settings(folder / "settings"))
    library.finish_loading()
    return library


def save(library, collection, *things):
    with library.history.step("Save"):
        collection.put({thing.id: thing for thing in things})


def combine(character, style_id):
    ids = [OPEN.id, "karate"]
    parts = pick_best_parts(BOOK, [character.styles[each] for each in ids])
    style = combine_styles(BOOK, character, f"Way {style_id}", ids, parts)
    return create_style(character, replace(style, id=style_id))


def make_master(style, key="master", played_by=DM):
    return adept("monk", 12, style, BOOK.styles["karate"], id=key, played_by=played_by)


def list_leaks(library):
    """Return the name of each player's copy that gives a secret away."""
    outputs = {
        "campaign": bundle_to_json(pack(library, list_for_players(library), for_players=True))
    }
    for collection in (library.houses, library.styles, library.characters, library.foes):
        kind = collection.files.kind
        for thing in collection.list_own():
            outputs[thing.id] = bundle_to_json(
                pack(library, Bundle({kind.plural: [thing]}), for_players=True)
            )
        # As the command line reads a file, knowing nothing of the library.
        for path in collection.files.folder.glob("*.json"):
            alone = kind.from_json(json.loads(path.read_text(encoding="utf-8")))
            outputs[path.name] = kind.to_json(hide_secrets(standard_rulebook(), alone))
    for fight in library.fights.list_own():
        for each in fight.participants:
            copy = hide_secrets(library.book, each.source)
            outputs[fight.id + each.id] = write_stat_block(library.book, copy, "book") + repr(copy)
    texts = {name: json.dumps(output).lower() for name, output in outputs.items()}
    return [name for name, text in texts.items() if MARK in text or "paralyzing" in text]


@pytest.fixture
def library(tmp_path):
    library = open_library(tmp_path / "library")
    save(library, library.houses, HOUSE)
    library.put_in_force(HOUSE.id)
    master = combine(make_master(OPEN), "mixed")
    kappa = with_style(BOOK, Foe(name="Kappa", hit_dice="9", id="kappa"), OPEN)
    fighters = (Participant("a", "A", 0, 9, master), Participant("b", "B", 1, 9, foe=kappa))
    save(library, library.styles, OPEN, master.styles["mixed"])
    save(library, library.characters, master, student("monk", 1, OPEN, id="pc", played_by=PLAYER))
    save(library, library.foes, kappa)
    save(library, library.fights, Fight(id="bout", participants=fighters))
    return library


def list_things(library):
    return [dict(each.things) for each in library.collections]


def test_every_copy_is_marked_in_one_step_that_can_be_undone(library):
    before = list_things(library)
    assert {"campaign", "master", "mixed", "kappa", "bouta", "friday"} <= set(list_leaks(library))
    save(library, library.styles, MARKED)
    assert list_leaks(library) == []
    marked = list_things(library)
    library.history.undo()
    assert list_things(library) == before
    library.history.redo()
    assert list_things(library) == marked


def test_a_secret_that_is_revealed_is_so_on_every_copy(library):
    save(library, library.styles, MARKED)
    save(library, library.styles, replace(MARKED, secrets=(), secret_notes=""))
    reopened = open_library(library.folder)
    assert not reopened.characters.things["master"].styles[OPEN.id].has_secrets
    assert not reopened.styles.things[OPEN.id].has_secrets
    assert not reopened.book.maneuvers[TOUCH.id].secret


def test_a_house_maneuver_marks_and_frees_the_styles_that_teach_it(library):
    secret = replace(
        HOUSE, entries=replace(HOUSE.entries, maneuvers=(replace(TOUCH, secret=True),))
    )
    save(library, library.houses, secret)
    assert library.foes.things["kappa"].style.secrets == (TOUCH.id,)
    save(library, library.houses, HOUSE)
    assert library.styles.things[OPEN.id].secrets == ()


def test_a_house_maneuver_that_another_school_teaches_openly_stays_in_the_rules(library):
    save(library, library.styles, replace(OPEN, id="ox", name="Ox"))
    save(library, library.styles, MARKED)
    assert hide_secrets(library.book, library.house) == HOUSE


def test_a_secret_method_is_named_nowhere():
    house = replace(HOUSE, entries=replace(HOUSE.entries, methods=(replace(WAY, secret=True),)))
    book = house_ruled(standard_rulebook(), house)
    style = Style("Crane", "hard", WAY.id, maneuvers=(TOUCH.id,), custom=house.entries)
    copy = hide_secrets(book, style)
    assert MARK not in repr((copy, copy.custom, hide_secrets(book, house)))
    assert copy.stats.is_complete


def test_house_rules_know_their_secrets_elsewhere(library):
    save(library, library.styles, MARKED)
    kind = library.houses.files.kind
    elsewhere = kind.from_json(kind.to_json(library.house))
    assert hide_secrets(standard_rulebook(), elsewhere).entries == Entries()


def test_a_conflicted_copy_from_before_is_marked_and_loses_nothing(library):
    (path,) = library.styles.files.folder.glob("*heron*.json")
    old = path.read_bytes()
    save(library, library.styles, MARKED)
    path.with_name(f"{path.stem} (conflicted copy).json").write_bytes(old)
    reopened = open_library(library.folder)
    assert list_leaks(reopened) == []
    assert [each.secret_notes for each in reopened.styles.list_own()].count(PLOT) == 2


def test_a_players_file_has_only_the_secrets_that_all_its_readers_know(library):
    save(library, library.styles, MARKED)
    save(library, library.characters, make_master(MARKED, "hero", PLAYER))
    hero = library.characters.things["hero"]

    def write_for(readers):
        bundle = pack(library, list_for_players(library), for_players=True, readers=readers)
        return json.dumps(bundle_to_json(bundle))

    assert TOUCH.name not in write_for(None)
    assert TOUCH.name not in write_for([library.characters.things["pc"]])
    assert TOUCH.name in write_for([hero])
    assert PLOT not in write_for([hero])


def test_a_players_copy_comes_back_with_no_clash_and_what_it_lacks_is_named(library):
    save(library, library.styles, MARKED)
    save(library, library.characters, make_master(MARKED, "hero", PLAYER))
    hero = library.characters.things["hero"]
    copy = pack(library, Bundle({"characters": [hero]}), for_players=True)
    (added,) = add_bundle(library, any_from_json(bundle_to_json(copy))).of_kind("characters")
    assert TOUCH.id in added.styles[OPEN.id].maneuvers
    labelled = replace(OPEN, notes="Old. DM only: older.")
    lost = list_lost_secrets(BOOK, labelled, hide_secrets(BOOK, labelled))
    assert lost == [f"the secret notes of {OPEN.title}"]
    assert TOUCH.name in list_lost_secrets(BOOK, MARKED, hide_secrets(BOOK, MARKED))


def test_a_library_from_when_only_the_style_had_the_marks_is_upgraded(library):
    (path,) = library.styles.files.folder.glob("*heron*.json")
    path.write_text(
        json.dumps(FORMATS["style-designer/style"].to_json(library.attach_entries(MARKED)))
    )
    assert list_leaks(open_library(library.folder)) == []


def test_a_secret_that_only_the_settings_remembered_is_marked(library, tmp_path):
    for collection in library.collections[1:]:
        collection.put(dict.fromkeys(each.id for each in collection.list_own()))
    shutil.rmtree(library.details.file.files.folder)
    for trace in library.folder.glob("*/campaign-details"):
        shutil.rmtree(trace)
    settings = Settings(library.folder / "settings")
    settings.set("house-rules", HOUSE.id)
    settings.set("secret-maneuvers", [TOUCH.id])
    upgraded = Library(library.folder, settings)
    upgraded.finish_loading()
    assert upgraded.book.maneuvers[TOUCH.id].secret
    assert upgraded.details.now.secret_maneuvers == ()


class Campaign:
    """It does at random what DMs do. Those that come before the marking may hold any copy."""

    def __init__(self, library, rng):
        self.library = library
        self.rng = rng
        self.ids = (f"new-{number}" for number in count())
        self.old_files = {path: path.read_bytes() for path in library.folder.glob("[sch]*/*.json")}

    def learn(self):
        style = self.library.styles.things.get(OPEN.id)
        if style:
            save(self.library, self.library.characters, make_master(style, next(self.ids)))

    def combine(self):
        masters = [each for each in self.library.characters.list_own() if each.played_by == DM]
        if masters:
            master = combine(self.rng.choice(masters), key := next(self.ids))
            save(self.library, self.library.characters, master)
            save(self.library, self.library.styles, master.styles[key])

    def copy(self):
        collection = self.rng.choice([self.library.characters, self.library.foes])
        for thing in collection.list_own()[:1]:
            save(self.library, collection, collection.make_copy(thing))

    def delete(self):
        collection = self.rng.choice([self.library.styles, self.library.foes])
        for thing in collection.list_own()[:1]:
            with self.library.history.step("Delete"):
                collection.put({thing.id: None})

    def move(self):
        other = open_library(self.library.folder.with_name(next(self.ids)))
        things = {
            "characters": self.library.characters.list_own(),
            "foes": self.library.foes.list_own(),
        }
        add_bundle(other, pack(self.library, Bundle(things)))
        return other

    def conflict(self):
        path = self.rng.choice(sorted(self.old_files))
        if path.exists() and "details" not in str(path):
            rival = path.with_name(f"{path.stem} (conflicted copy {next(self.ids)}).json")
            rival.write_bytes(self.old_files[path])
        self.library = open_library(self.library.folder)


@pytest.mark.parametrize("seed", range(12))
def test_no_secret_gets_out_whatever_is_done_before_and_after_it_is_marked(library, seed):
    rng = Random(seed)
    campaign = Campaign(library, rng)
    for deed in rng.choices(["learn", "combine", "copy", "conflict"], k=3):
        getattr(campaign, deed)()
    save(campaign.library, campaign.library.styles, MARKED)
    for deed in rng.choices(["learn", "combine", "copy", "delete", "move", "conflict"], k=6):
        elsewhere = getattr(campaign, deed)()
        assert list_leaks(elsewhere or campaign.library) == [], deed


def make_fight(style):
    return Fight("Bout", participants=(Participant("a", "Wu", 0, 9, make_master(style)),), id="b")


@pytest.mark.parametrize(
    ("plural", "make"),
    [("characters", make_master), ("fights", make_fight)],
)
def test_an_older_copy_that_comes_back_gets_the_marks(home, plural, make):
    library = open_library(home)
    save(library, library.characters, make_master(SECRET_SCHOOL, "keeper"))
    save(library, library.styles, SECRET_SCHOOL)
    collection = getattr(library, plural)
    collection.put({make(SECRET_SCHOOL).id: None})
    older = make(replace(SECRET_SCHOOL, secrets=(), secret_notes=""))
    save(library, collection, older)
    assert "Stunning Touch" in list_lost_secrets(BOOK, collection.things[older.id], Style())


def test_a_house_maneuver_that_is_marked_is_secret_in_its_styles_and_in_a_campaign_file(home):
    library = open_library(home)
    save(library, library.houses, HOUSE)
    library.put_in_force(HOUSE.id)
    save(library, library.styles, OPEN)
    marked = replace(HOUSE, entries=Entries((replace(TOUCH, secret=True),), methods=(WAY,)))
    save(library, library.houses, marked)
    assert library.styles.things[OPEN.id].secrets == (TOUCH.id,)
    assert bundle_to_json(Bundle({"house-rules": [marked]}))["secret_maneuvers"] == [TOUCH.id]
    save(library, library.houses, HOUSE)
    assert library.styles.things[OPEN.id].secrets == ()
