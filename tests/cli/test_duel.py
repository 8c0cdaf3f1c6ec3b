import json
from pathlib import Path

import jsonschema
import pytest

from designer.rules import house_ruled
from designer.rules.characters.house_entries import attach_entries
from designer.storage.formats.character_file import CHARACTERS
from tests.samples import DEATH_PUNCH, PUNCH_RULES, PUNCH_STYLE, adept
from tests.tools.schemas import schemas

KARATEKA = {
    "fighter": {"class": "fighter", "level": 5, "style": "karate", "known": ["circle-kick"]},
    "hit_points": 28,
    "tactics": ["circle-kick"],
}
CLAW = {"name": "claw", "damage": "1d4+1"}
TIGERS = {
    "foe": {"name": "Tiger", "armor_class": 6, "hit_dice": "5+5", "routine": [CLAW, CLAW]},
    "count": 2,
}


def write_duel(first=KARATEKA, second=TIGERS, **keys):
    duel = {"sides": [[first], [second]]} | keys
    Path("duel.json").write_text(json.dumps(duel), encoding="utf-8")
    return duel


def test_the_keys(run):
    jsonschema.validate(write_duel(), dict(schemas())["duel"])
    (result,) = run("duel", "duel.json", "--runs", 500, "--seed", 3, "--json").json
    assert sum(result["wins"]) + result["draws"] == pytest.approx(1)
    assert (result["runs"], result["tactics"]) == (500, [[["circle-kick"]], [[]]])
    assert result["arms"][0] == [{"style": "Karate", "weapon": None}]
    assert 0 < result["margin"] < 0.05
    assert result["rounds"] > 1
    assert run("duel", "duel.json", "--runs", 500, "--seed", 3, "--json").json == [result]


def test_it_is_told_in_words(run):
    write_duel()
    said = run("duel", "duel.json", "--runs", 500).out
    assert "Level 5 fighter of Karate: Circle Kick whenever it can." in said
    assert "Tiger (2): Plain attacks." in said


def test_a_character_brings_its_house_maneuvers(run, book):
    character = attach_entries(house_ruled(book, PUNCH_RULES), adept("fighter", 5, PUNCH_STYLE))
    write_duel({"character": CHARACTERS.to_json(character), "tactics": [DEATH_PUNCH.id]})
    assert DEATH_PUNCH.name in run("duel", "duel.json", "--runs", 10).out


@pytest.mark.parametrize(
    ("keys", "status", "words"),
    [
        ({"sides": [[KARATEKA], []]}, 2, "Side B has no one on it"),
        ({"sides": [KARATEKA, TIGERS]}, 2, "two lists of combatants"),
        ({"first": KARATEKA | {"tactics": ["spin"]}}, 2, 'no tactic called "spin"'),
        ({"first": KARATEKA | {"tactic": []}}, 2, 'The key "tactic" is not one of'),
        ({"second": TIGERS | {"count": 100}}, 2, "at most 100 combatants"),
        ({"targets": ["spread", "mob"]}, 2, 'not "mob"'),
        ({"targets": "gang-up"}, 2, "targets"),
        ({"surprised": 2}, 2, "surprised"),
        ({"surprised": True}, 2, "surprised"),
        ({"surprised": "both"}, 2, "surprised"),
        ({"rules": "multiverser"}, 1, "no numbers to fight with"),
    ],
)
def test_what_cannot_be_played_says_why(run, keys, status, words):
    write_duel(**keys)
    result = run("duel", "duel.json")
    assert result.status == status
    assert words in result.err
    assert status == 1 or "duel.json" in result.err


def test_too_many_runs_are_refused(run):
    write_duel()
    result = run("duel", "duel.json", "--runs", 10_000_001)
    assert result.status == 2
    assert "from 1 to 10000000" in result.err
