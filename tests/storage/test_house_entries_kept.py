"""Whatever uses a house entry keeps it, through the trash, undo and restarts."""

import json
from dataclasses import replace

import pytest

from designer.rules import Character, Foe, HouseRules, standard_rulebook
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Requirement
from designer.rules.characters.character import Lesson, Plan
from designer.rules.characters.house_entries import rename_clashing_entries
from designer.rules.fights.record import Fight, Participant
from tests.samples import DEATH_PUNCH, IRON_CRANE, PUNCH_STYLE, adept
from tests.storage.test_library import open_library, open_ruled_library

OAR = replace(standard_rulebook().weapons["sai"], id="war-oar", name="War oar")
PIRATE = replace(standard_rulebook().classes["bushi"], id="pirate", name="Pirate")
SWEEP = replace(
    DEATH_PUNCH, id="oar-sweep", name="Oar Sweep", requires=(Requirement("weapon", weapon=OAR.id),)
)
RULES = HouseRules(entries=Entries((DEATH_PUNCH, SWEEP), (OAR,), (PIRATE,)), id="rules")
EMPTIED = replace(RULES, entries=Entries())
KENJI = Character("Kenji", id="kenji")
CRANE = replace(IRON_CRANE, id="crane")
BRAWL = Fight(
    "Brawl",
    participants=(Participant("a", "Kenji", 0, 8, adept(PIRATE.id, 5, PUNCH_STYLE)),),
    id="brawl",
)
OGRE = Foe(name="Ogre", known=(DEATH_PUNCH.id,), id="ogre")
AMBUSH = Fight("Ambush", participants=(Participant("a", "Ogre", 1, 8, foe=OGRE),), id="ambush")
# The collection, the thing, and the table and entry that it needs.
USES = {
    "a style's maneuver": ("styles", PUNCH_STYLE, "maneuvers", DEATH_PUNCH),
    "a style's weapon": ("styles", replace(CRANE, weapons=(OAR.id,)), "weapons", OAR),
    "a maneuver's weapon": ("styles", replace(CRANE, maneuvers=(SWEEP.id,)), "weapons", OAR),
    "a class": ("characters", replace(KENJI, character_class=PIRATE.id), "classes", PIRATE),
    "a weapon in hand": ("characters", replace(KENJI, weapon_in_hand=OAR.id), "weapons", OAR),
    "a chosen weapon": ("characters", replace(KENJI, chosen_weapon=OAR.id), "weapons", OAR),
    "a specialty": (
        "characters",
        replace(KENJI, lessons=(Lesson("specialization", OAR.id),)),
        "weapons",
        OAR,
    ),
    "a planned weapon": (
        "characters",
        replace(KENJI, plans=(Plan(lessons=(Lesson("weapon", OAR.id),)),)),
        "weapons",
        OAR,
    ),
    "a fight's maneuver": ("fights", BRAWL, "maneuvers", DEATH_PUNCH),
    "a foe's maneuver": ("foes", OGRE, "maneuvers", DEATH_PUNCH),
    "that of a foe in a fight": ("fights", AMBUSH, "maneuvers", DEATH_PUNCH),
    "a fight's class": ("fights", BRAWL, "classes", PIRATE),
}
each_use = pytest.mark.parametrize(("kind", "thing", "table", "entry"), USES.values(), ids=USES)


@pytest.fixture
def library(home):
    return open_ruled_library(home, RULES)


@each_use
def test_it_comes_back_from_the_trash_with_its_entry(library, home, kind, thing, table, entry):
    collection = getattr(library, kind)
    collection.put({thing.id: thing})
    collection.put({thing.id: None})
    library.houses.put({RULES.id: EMPTIED})
    assert entry.id not in getattr(library.book, table)
    collection.put({thing.id: thing})
    for book in (library.book, open_library(home).book):
        assert getattr(book, table).get(entry.id) == entry
        assert entry.id not in getattr(book.listed, table)


@each_use
@pytest.mark.parametrize("is_deleted", [False, True])
def test_it_keeps_the_entry_as_it_last_was(library, home, kind, thing, table, entry, is_deleted):
    getattr(library, kind).put({thing.id: thing})
    library = open_library(home)
    collection = getattr(library, kind)
    as_read = collection.things[thing.id]
    renamed = replace(entry, name="Renamed")
    library.houses.put({RULES.id: RULES.with_entry(library.printed, table, entry.id, renamed)})
    if is_deleted:
        collection.put({thing.id: None})
    library.houses.put({RULES.id: EMPTIED})
    if is_deleted:
        collection.put({thing.id: as_read})
    assert getattr(open_library(home).book, table).get(entry.id) == renamed


def test_an_entry_changed_outside_and_then_removed_stays_as_it_last_was(library, home):
    library.styles.put({PUNCH_STYLE.id: PUNCH_STYLE})
    path = home / "house-rules/house-rules.json"
    document = json.loads(path.read_text())
    document["entries"]["maneuvers"][0]["rank"] = 2
    path.write_text(json.dumps(document))
    open_library(home).put_in_force("")
    assert open_library(home).book.maneuvers[DEATH_PUNCH.id].rank == 2


def test_an_old_copy_of_a_file_does_not_bring_back_an_old_entry(library, home):
    library.styles.put({PUNCH_STYLE.id: PUNCH_STYLE})
    old_file = (home / "styles/five-fingers.json").read_text()
    weaker = replace(DEATH_PUNCH, rank=2)
    library.houses.put({RULES.id: replace(RULES, entries=Entries((weaker,)))})
    library.houses.put({RULES.id: EMPTIED})
    (home / "styles/five-fingers.json").write_text(old_file)
    assert open_library(home).book.maneuvers[DEATH_PUNCH.id] == weaker


def test_a_newcomers_maneuver_follows_its_weapon_when_that_is_renamed(library):
    their_entries = Entries((SWEEP,), (replace(OAR, hands=2),))
    theirs = replace(CRANE, maneuvers=(SWEEP.id,), weapons=(OAR.id,), custom=their_entries)
    book, fitted, _ = rename_clashing_entries(library.book, theirs)
    (needed,) = book.maneuvers[fitted.maneuvers[0]].requires
    assert (needed.weapon,) == fitted.weapons == ("war-oar-2",)


def test_a_newcomers_own_entry_is_not_taken_for_one_that_was_removed(library):
    library.houses.put({RULES.id: EMPTIED})
    theirs = replace(DEATH_PUNCH, rank=1)
    library.styles.put({PUNCH_STYLE.id: replace(PUNCH_STYLE, custom=Entries((theirs,)))})
    assert library.book.maneuvers[DEATH_PUNCH.id] == theirs


def test_a_draft_keeps_its_house_maneuver(library, home):
    library.drafts.keep(library.attach_entries(PUNCH_STYLE))
    library.houses.put({RULES.id: EMPTIED})
    restarted = open_library(home)
    (draft,) = restarted.drafts.read_all()
    assert restarted.book.maneuvers.get(draft.maneuvers[-1]) == DEATH_PUNCH


@pytest.mark.parametrize("thing", [BRAWL, AMBUSH, OGRE], ids=["character", "foe", "saved foe"])
def test_a_file_carries_its_entries_as_they_now_are(home, thing):
    library = open_ruled_library(home, RULES)
    collection = library.foes if thing is OGRE else library.fights
    collection.put({thing.id: thing})
    (path,) = collection.files.folder.iterdir()
    assert DEATH_PUNCH.name in path.read_text(encoding="utf-8")
    renamed = replace(DEATH_PUNCH, name="Quivering Palm")
    library.houses.put({RULES.id: replace(RULES, entries=Entries((renamed,), (), (PIRATE,)))})
    assert "Quivering Palm" in path.read_text(encoding="utf-8")
