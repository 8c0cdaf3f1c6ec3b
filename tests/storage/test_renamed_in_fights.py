"""A fight stays as it stood when a combatant's house weapon or maneuver is given a new id."""

import json
from dataclasses import replace

import pytest

from designer.rules import Foe, fighter_of
from designer.rules.book.entries import Entries
from designer.rules.combat.conditions import DISARMED, FRESH_HARM, ON_GUARD, PRONE
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.afflictions import BLEEDING
from designer.rules.combat.state import Condition, Spent, State
from designer.rules.fighters.enlisting import enlist
from designer.rules.fights.record import Fight, KeptScene, KeptTie, Participant
from designer.storage.arrivals import fit_to_library
from designer.storage.formats.any_file import read_any
from tests.samples import DEATH_PUNCH, PUNCH_RULES
from tests.storage.test_library import open_library, open_ruled_library
from tests.storage.test_own_weapons import FOLDER


def write_disarmed_fight(path):
    document = json.loads((FOLDER / "fight.json").read_text(encoding="utf-8"))
    document["combatants"][0]["conditions"] = [{"kind": "disarmed"}]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document), encoding="utf-8")


def assert_has_lost_the_katana(book, fight):
    [musashi] = fight.participants
    combatant = enlist(book, fighter_of(book, musashi.character), musashi.id)
    assert Contender(combatant, musashi.state).why_no_weapon() == "The katana is lost."


def test_a_house_katana_that_was_lost_in_a_first_release_fight_stays_lost(home):
    write_disarmed_fight(home / "fights" / "duel.json")
    library = open_library(home)
    assert_has_lost_the_katana(library.book, library.fights.things["duel"])


def test_it_stays_lost_in_a_fight_that_is_opened_from_outside(home, tmp_path):
    write_disarmed_fight(tmp_path / "duel.json")
    library = open_library(home)
    [fight] = fit_to_library(library, read_any(tmp_path / "duel.json").of_kind("fights")).things
    library.fights.put({"duel": fight})
    assert_has_lost_the_katana(library.book, library.fights.things["duel"])


@pytest.fixture
def library(home):
    return open_ruled_library(home, PUNCH_RULES)


def test_the_weapon_that_a_character_began_with_follows_its_new_id(library):
    [fight] = read_any(FOLDER / "fight.json").of_kind("fights")
    [musashi] = fight.participants
    state = State((Condition(DISARMED, "dagger"),))
    musashi = replace(musashi, first_arms=("heavens", "katana"), state=state)
    [fitted] = fit_to_library(library, [fight.with_participants(musashi)]).things
    assert fitted.participants[0].first_arms == ("heavens", "own-katana")
    assert fitted.participants[0].state == state


def make_fight_with_punch(punch_id, foe):
    state = State(
        conditions=(
            Condition(BLEEDING, punch_id, source=punch_id),
            Condition(FRESH_HARM, punch_id),
            Condition(ON_GUARD, punch_id),
            Condition(PRONE, source=punch_id),
        ),
        spent=Spent(attacks=1, once=(punch_id,)),
        used_today=(punch_id, "speed"),
    )
    tactics = (punch_id, f"{punch_id}@leg", f"{punch_id}:stun", "feint")
    oni = Participant("c1", "Oni", 0, 9, foe=foe, state=state, tactics=tactics)
    scene = KeptScene({"c1": state}, {"c1": 9})
    return Fight(participants=(oni,), opening=scene, tie=KeptTie(1, scene, (scene, scene)))


def test_what_was_spent_and_planned_follows_a_maneuver_that_clashes_with_ours(library):
    their_punch = replace(DEATH_PUNCH, rank=1)
    foe = Foe(known=(DEATH_PUNCH.id,), custom=Entries((their_punch,)))
    [fitted] = fit_to_library(library, [make_fight_with_punch(DEATH_PUNCH.id, foe)]).things
    new_id = f"{DEATH_PUNCH.id}-2"
    assert fitted == make_fight_with_punch(new_id, Foe(known=(new_id,)))
