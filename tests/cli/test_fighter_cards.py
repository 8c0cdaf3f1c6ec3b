"""`cards` for characters and foes."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from designer.cli import main
from designer.rules import Foe, HouseRules, Options
from designer.storage import write_character, write_style
from designer.storage.formats.character_file import FOES
from designer.storage.formats.style_file import HOUSE_RULES
from tests.printing.reading import read_pdf
from tests.samples import DEATH_PUNCH, IRON_CRANE, PUNCH_RULES, PUNCH_STYLE, adept

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_character("kenji.json", adept("bushi", 7, "karate"))
    write_style("crane.json", IRON_CRANE)
    (tmp_path / "ogre.json").write_text(json.dumps(FOES.to_json(Foe(name="Ogre", hit_dice="4+1"))))


def print_cards(*words):
    assert main(["cards", *words, "-o", "out.pdf"]) == 0
    return [" ".join(page.text.split()) for page in read_pdf("out.pdf")]


def test_each_fighter_has_a_front_and_a_back(files):
    pages = print_cards("kenji.json", "ogre.json", "--kind", "fighter", "--one-per-page")
    assert ["HIT POINTS" in page for page in pages] == [True, False, True, False]
    assert "Kenji" in pages[1]
    assert "Ogre" in pages[2]


def test_the_rule_set_counts_a_sheets_attacks(files):
    by_the_book = print_cards("kenji.json", "--kind", "sheet")[0]
    assert "Karate 3 1d10" in by_the_book
    house = HouseRules("Friday", options=Options(rule_set="myworld"))
    Path("house.json").write_text(json.dumps(HOUSE_RULES.to_json(house)))
    # In MyWorld the style's attacks go up with the class's, and a level-7 bushi has 3/2.
    in_myworld = print_cards("kenji.json", "--kind", "sheet", "--house-rules", "house.json")[0]
    assert "Karate 3, then 6 1d10" in in_myworld


def test_a_house_maneuver_comes_with_its_character(files):
    style = replace(PUNCH_STYLE, custom=PUNCH_RULES.entries)
    write_character("punch.json", adept("monk", 5, style))
    pages = print_cards("kenji.json", "punch.json", "--kind", "fighter")
    assert DEATH_PUNCH.name in " ".join(pages)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["crane.json", "--kind", "fighter"], "It holds 1 style, and --kind fighter needs"),
        (["karate", "--kind", "sheet"], "It is a style"),
        (["ogre.json", "--kind", "sheet"], "It holds 1 foe, and --kind sheet needs a character's"),
        (["lost.json", "--kind", "sheet"], "lost.json"),
        (["--kind", "fighter"], "Name at least one character"),
    ],
)
def test_the_wrong_file_is_named_with_its_cause(files, capsys, words, cause):
    assert main(["cards", *words, "-o", "out.pdf"]) == 2
    assert cause in capsys.readouterr().err
