"""Every command plays by `--house-rules`."""

import json
from pathlib import Path

import pytest

from designer.cli import _COMMAND_MODULES
from designer.rules import Style
from designer.storage import write_style
from designer.storage.formats.style_file import HOUSE_RULES
from tests.printing.reading import read_pdf
from tests.samples import PUNCH_RULES

BEYOND = ("--house-rules", "beyond-the-book")
WALL = Style("Wall", form="soft", method="block", maneuvers=("basic-parry", "parry-all", "feint"))


@pytest.fixture
def wall(run):
    """A style's file that carries none of the entries which it uses."""
    write_style(Path("wall.json"), WALL)
    return "wall.json"


@pytest.mark.parametrize("command", _COMMAND_MODULES)
def test_every_command_has_the_flag(run, command):
    assert "--house-rules FILE" in run(command, "--help").out


def test_check_plan_and_export_know_the_set_only_with_the_flag(run, wall):
    assert run("check", wall).status == 1
    assert run("check", wall, *BEYOND).status == 0
    assert "Parry All" in run("export", wall, *BEYOND).out
    assert "Parry All" in run("plan", wall, "--class", "monk", "--goal", "parry-all", *BEYOND).out


def test_a_rolled_or_imported_style_carries_what_it_uses(run):
    Path("notes.txt").write_text("Wall (soft, block): Basic Parry, Parry All, Feint")
    for words in (("roll", "--method", "block", "--seed", 1), ("import", "notes.txt")):
        (style,) = run(*words, *BEYOND, "--json").json
        Path("made.json").write_text(json.dumps(style))
        assert (style["method"], run("check", "made.json").status) == ("block", 0)


def test_import_hints_at_the_set_when_it_meets_one_of_its_names(run):
    Path("notes.txt").write_text("Tiger (hard, strike): Iron Fist, Basic Parry")
    assert "add --house-rules beyond-the-book" in run("import", "notes.txt").err
    assert run("import", "notes.txt", *BEYOND).err == ""


def test_the_cards_say_what_is_a_reaction_and_whose_it_is(qapp, run, wall):
    assert run("cards", wall, "--kind", "deck", "-o", "deck.pdf", *BEYOND).status == 0
    text = " ".join(" ".join(page.text.split()) for page in read_pdf(Path("deck.pdf")))
    assert "REACTION" in text.upper()
    assert "After The Complete Ninja's Handbook." in text


def test_the_design_tables_break_no_name_to_fit_ten_ranks(qapp, run):
    assert run("cards", "--kind", "design-tables", "-o", "screen.pdf", *BEYOND).status == 0
    text = " ".join(page.text for page in read_pdf(Path("screen.pdf")))
    for word in ("Concentrated", "Incapacitator", "Immovability", "Paralyzing"):
        assert word in text


def test_a_file_of_house_rules_is_read_too(run):
    Path("ours.json").write_text(json.dumps(HOUSE_RULES.to_json(PUNCH_RULES)))
    Path("notes.txt").write_text("Doom (soft, vital area): Pain Touch, Five Finger Death Punch")
    (style,) = run("import", "notes.txt", "--house-rules", "ours.json", "--json").json
    assert style["maneuvers"] == ["pain-touch", "five-finger-death-punch"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("check", "karate", "--house-rules", "beyond"), "neither a file nor beyond-the-book"),
        (("roll", "--method", "block"), 'or weapon, not "block"'),
    ],
)
def test_an_unknown_set_or_method_is_refused(run, words, complaint):
    result = run(*words)
    assert (result.status, complaint in result.err) == (2, True)
