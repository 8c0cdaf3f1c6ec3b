import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from designer.rules import Goal, InputError, roll_npc, roll_style
from designer.rules.characters.planner import aim_at
from designer.storage import read_character, write_character
from designer.storage.formats.character_file import character_from_json, character_to_json
from tests.samples import AWKWARD_NAME, SECRET_SCHOOL, student

LEAST = {"format": "style-designer/character", "version": 1, "name": "Kenji", "class": "monk"}


def test_characters_come_back_as_they_went(book, tmp_path):
    rng = Random(2)
    rolled = [
        roll_npc(book, rng, replace(roll_style(book, rng), id="s"), who, 9) for who in book.classes
    ]
    planner = aim_at(book, student("monk", 1, SECRET_SCHOOL, armor=0), [Goal("heron")])
    for character in (*rolled, replace(planner, name=AWKWARD_NAME, hit_points=0)):
        write_character(tmp_path / "c.json", character)
        assert read_character(tmp_path / "c.json") == character


def test_unknown_keys_survive_at_every_level():
    keys = {
        "portrait": "k.png",
        "abilities": {"comeliness": 12},
        "lessons": [{"kind": "other", "subject": "Tea", "teacher": "Rikyu"}],
        "plans": [{"goals": [{"style": "karate", "why": 1}]}],
    }
    saved = character_to_json(character_from_json(LEAST | keys))
    assert {key: saved[key] for key in keys} == keys


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"level": 0}, "The level must be from 1 to 40, not 0"),
        ({"level": [3]}, 'In "level": Expected a whole number, but found a list'),
        ({"abilities": {"strength": 25}}, "Strength must be from 3 to 18, not 25"),
        ({"lessons": [{"kind": "maneuver"}]}, r'In "lessons\[0\]": The key "subject" is missing'),
        ({"lessons": [{"kind": "dance", "subject": "x"}]}, '"dance" is not one of'),
        ({"styles": [{"style": "boxing"}]}, '"boxing" is not one of karate'),
        ({"styles": [{"style": "karate"}] * 2}, "of its own"),
        ({"plan_in_use": 3}, "The plan in use"),
        ({"class": None}, 'no "class"'),
        ({"version": 2}, "newer"),
    ],
)
def test_a_file_that_makes_no_sense_names_the_cause(keys, cause):
    with pytest.raises(InputError, match=cause):
        character_from_json(LEAST | keys)


def test_a_character_carries_whole_styles_whatever_was_imported_first():
    code = (
        "from designer.storage.formats.character_file import "
        "character_from_json as read, character_to_json\n"
        "keys = {'format': 'style-designer/character', 'version': 1, 'class': 'monk'}\n"
        "print(character_to_json(read(keys | {'styles': [{'style': 'karate'}]}))['styles'])"
    )
    assert "style-designer/style" in subprocess.check_output(
        [sys.executable, "-c", code], text=True
    )
