from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from designer.rules import Options, Style, check_style, is_legal, roll_style
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.house_rules import house_ruled
from designer.rules.book.style import Rolls, Stats
from tests.rules.strategies import BOOK, part_made_styles
from tests.samples import IRON_CRANE

STATED = Stats(8, 2, "1d6", "Hand")


def find_problems(book, style):
    return {problem.code: problem.severity for problem in check_style(book, style)}


def test_the_books_example_is_legal(book):
    assert find_problems(book, IRON_CRANE) == {}


def test_built_in_styles_are_only_noted_as_stated(book):
    assert len(book.styles) == 4
    for style in book.styles.values():
        assert find_problems(book, style) == {"stated-numbers": "note"}


def test_a_gap_is_named_with_two_ways_out(book):
    style = replace(IRON_CRANE, maneuvers=("circle-kick", "flying-kick", "blind-fighting"))
    (problem,) = check_style(book, style)
    assert problem.message == "Blind Fighting is rank 4, but nothing has rank 3."
    assert [fix.label for fix in problem.fixes] == ["Add Backward Kick", "Remove Blind Fighting"]


@pytest.mark.parametrize(
    ("maneuvers", "rolls", "codes"),
    [
        ("flying-kick all-around-sight", Rolls(), {"rank-gap"}),
        ("circle-kick flying-kick", Rolls(), {"maneuver-count"}),
        ("feint fall", Rolls(), {"maneuver-count"}),
        ("circle-kick feint fall iron-fist choke-hold", Rolls(), {"maneuver-count"}),
        ("meditation all-around-sight", Rolls(), set()),
        ("circle-kick meditation feint", Rolls(principal=2, other=1), set()),
        ("circle-kick meditation feint", Rolls(principal=1, other=2), set()),
        ("circle-kick meditation feint", Rolls(principal=2, other=2), {"maneuver-count"}),
        ("circle-kick flying-kick feint", Rolls(principal=1, other=2), {"maneuver-count"}),
        ("circle-kick feint nonsense", Rolls(), {"unknown-maneuver"}),
    ],
)
def test_maneuvers_of_a_kick_style(book, maneuvers, rolls, codes):
    style = replace(IRON_CRANE, maneuvers=maneuvers.split(), rolls=rolls)
    assert set(find_problems(book, style)) == codes


@pytest.mark.parametrize(
    ("method", "d4", "allowed"),
    [
        ("kick", 1, [0]),
        ("kick", 2, [0]),
        ("kick", 3, [1]),
        ("kick", 4, [2]),
        ("weapon", 1, [1]),
        ("weapon", 2, [1]),
        ("weapon", 3, [1]),
        ("weapon", 4, [2]),
        ("kick", None, [0, 1, 2]),
        ("weapon", None, [1, 2]),
    ],
)
def test_weapon_count(book, method, d4, allowed):
    accepted = []
    for count in range(4):
        weapons = ("sai", "fang", "jitte")[:count]
        style = Style(form="hard", method=method, weapons=weapons, rolls=Rolls(weapons=d4))
        if "weapon-count" not in find_problems(book, style):
            accepted.append(count)
    assert accepted == allowed


def test_every_problem_comes_at_once(book):
    style = Style(
        form="hard",
        method="kick",
        weapons=("spear", "chain", "gunsen"),
        maneuvers=("weapon-catch", "leap"),
        stats=STATED,
    )
    assert find_problems(book, style) == {
        "rank-gap": "error",
        "maneuver-count": "error",
        "weapon-count": "error",
        "weapon-not-exclusive": "warning",
        "maneuver-needs-weapon": "warning",
        "out-of-form": "note",
        "stated-numbers": "note",
    }


def test_a_bo_stick_breaks_weapons_but_catches_none(book):
    def needs_weapon(rules, maneuver):
        style = Style(weapons=("bo-stick",), maneuvers=(maneuver,), stats=STATED)
        return "maneuver-needs-weapon" in find_problems(rules, style)

    assert not needs_weapon(book, "weapon-breaker")
    assert needs_weapon(book, "weapon-catch")
    assert not needs_weapon(replace(book, options=Options(any_weapon_catches=True)), "weapon-catch")


def test_mental_maneuvers_suit_any_form(book):
    style = Style(form="soft", method="push", maneuvers=("ironskin",))
    assert "out-of-form" not in find_problems(book, style)


def test_ids_that_the_book_lacks_are_problems(book):
    codes = set(find_problems(book, Style(form="firm", method="mental", weapons=("ladle",))))
    assert codes == {"unknown-form", "unknown-method", "unknown-weapon"}


@given(part_made_styles(most=13))
def test_each_fix_removes_its_problem(style):
    for problem in check_style(BOOK, style):
        assert problem.fixes or not problem.is_error
        for fix in problem.fixes:
            assert problem.code not in find_problems(BOOK, fix.style), fix.label


def test_a_misfit_that_the_style_needs_is_swapped_and_not_just_removed(book):
    maneuvers = ("choke-hold", "flying-kick", "paralyzing-touch")
    style = Style(form="hard", method="vital-area", maneuvers=maneuvers)
    [note] = check_style(book, style)
    # Every Vital Area maneuver is soft, so only a mental one can stand for the d8's pick.
    assert [fix.label for fix in note.fixes] == ["Swap Paralyzing Touch for Meditation"]


def test_no_fix_makes_a_legal_style_illegal(book):
    rng = Random(19)
    fixes = []
    for _ in range(150):
        rolled = roll_style(book, rng)
        for style in (rolled, replace(rolled, rolls=Rolls(), form=rng.choice(list(book.forms)))):
            assert is_legal(book, style)
            fixes += [fix for problem in check_style(book, style) for fix in problem.fixes]
    assert len(fixes) > 50
    assert [fix.label for fix in fixes if not is_legal(book, fix.style)] == []


def test_a_fix_names_all_that_it_changes_and_adds_no_two_with_the_same_rules(book):
    book = house_ruled(book, beyond_the_book())
    kicks = ("circle-kick", "flying-kick", "backward-kick", "missile-deflection", "leap", "speed")
    style = Style("", "hard", "strike", (), kicks, Rolls(1, 5, 2), secrets=("speed",))
    fix, *_ = next(each for each in check_style(book, style) if each.code == "maneuver-count").fixes
    assert "Speed (a secret)" in fix.label
    for changed in set(kicks) ^ set(fix.style.maneuvers):
        assert book.maneuver_name(changed) in fix.label
    assert not {"iron-fist", "strong-slap"} <= set(fix.style.maneuvers)


def test_mending_the_count_opens_no_gap(book):
    mended = []
    for seed in range(60):
        rng = Random(seed)
        style = roll_style(book, rng)
        style = replace(style, method=rng.choice(book.principal_methods).id, rolls=Rolls())
        for problem in check_style(book, style):
            if problem.code == "maneuver-count":
                mended += [fix.style for fix in problem.fixes]
    assert len(mended) > 10
    assert [each for each in mended if "rank-gap" in find_problems(book, each)] == []
