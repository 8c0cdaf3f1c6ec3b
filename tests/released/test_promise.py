"""What the manual shows keeps working. `python-manual.md` is the last release's page."""

import doctest
import inspect
import re
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest

from designer import rules, storage
from designer.ui.manual import read_manual_pages

RELEASED_PAGE = Path(__file__).with_name("python-manual.md")
PAGES = read_manual_pages()
PACKAGES = ("designer.rules", "designer.storage", "designer.exchange")
PUBLIC = {
    name: getattr(package, name)
    for package in map(import_module, PACKAGES)
    for name in package.__all__
}
# Each function's name and arguments, as its row in the manual has them.
ROWS = dict(re.findall(r"^\| `(\w+)\((.*?)\)` \|", PAGES["python"], re.MULTILINE))
BOOK = rules.standard_rulebook()
KARATEKA = rules.Fighter("fighter", 5, BOOK.styles["karate"], known=("circle-kick",))


def test_the_released_examples_still_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(RELEASED_PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_the_types_that_the_released_page_names_are_public():
    named = set(re.findall(r"`([A-Z]\w+)`", RELEASED_PAGE.read_text(encoding="utf-8")))
    assert "Rulebook" in named
    assert named <= set(PUBLIC)


def test_every_public_function_has_its_line():
    assert set(ROWS) == {name for name, value in PUBLIC.items() if not inspect.isclass(value)}


@pytest.mark.parametrize("name", ROWS)
def test_a_function_takes_the_arguments_that_its_line_shows(name):
    shown = [argument.partition("=") for argument in ROWS[name].split(", ") if argument]
    parameters = list(inspect.signature(PUBLIC[name]).parameters.values())
    assert [each.name for each in parameters[: len(shown)]] == [each[0] for each in shown]
    needed = [each.name for each in parameters if each.default is each.empty]
    assert needed == [argument for argument, sign, _ in shown if not sign]


def test_only_types_that_the_manual_needs_are_public():
    code = " ".join(re.findall(r"`[^`\n]+`|^>>> .+", PAGES["python"], re.MULTILINE))
    assert set(PUBLIC) <= set(re.findall(r"\w+", code))


def test_each_type_is_where_the_upgrading_page_says():
    rows = re.findall(r"^\| `(designer\.[\w.]+)` \| (.+) \|$", PAGES["upgrading"], re.MULTILINE)
    assert rows
    for module, names in rows:
        for name in re.findall(r"\w+", names):
            assert inspect.isclass(getattr(import_module(module), name))
            assert name not in PUBLIC


def test_odds_have_what_the_manual_names():
    scenario = rules.Scenario(KARATEKA, rules.Foe(armor_class=5), ("circle-kick",))
    odds = rules.round_odds(BOOK, scenario)
    assert sum(odds.damage.values()) == Fraction(1)
    assert 0 < odds.drops(hit_points=8) <= odds.stops(hit_points=8)
    assert 0 < odds.chance("stunned") < 1
    advice = rules.best_round(BOOK, scenario, rules.Aim("drop", 12))
    assert advice.best.plan != advice.runners_up[0].plan
    assert advice.best.value >= advice.runners_up[0].value


def test_duel_odds_have_what_the_manual_names():
    sides = ((rules.Duelist(KARATEKA, tactics=()),), (rules.Duelist(rules.Foe()),))
    odds = rules.duel_odds(BOOK, rules.Duel(sides), runs=200, seed=1)
    assert sum(odds.wins) + odds.draws == pytest.approx(1)
    assert 0 <= odds.margin < 0.1
    assert odds.lengths
    assert [len(side) for side in odds.fates] == [1, 1]


def test_a_file_error_has_a_path_and_a_cause(tmp_path):
    (tmp_path / "empty.json").touch()
    with pytest.raises(storage.FileError) as caught:
        storage.read_style(tmp_path / "empty.json")
    assert (caught.value.path, caught.value.cause) == (tmp_path / "empty.json", "It is empty.")
