from collections import Counter
from random import Random

import pytest
from hypothesis import given

from designer.rules import (
    RuleError,
    Style,
    can_finish,
    check_style,
    finish_style,
    is_legal,
    roll_style,
)
from designer.rules.book.style import Stats
from tests.rules.strategies import BOOK, part_made_styles
from tests.samples import IRON_CRANE


@pytest.fixture(scope="session")
def rolled(book):
    rng = Random(1)
    return [roll_style(book, rng) for _ in range(1200)]


@pytest.mark.long
def test_rolled_styles_have_no_errors_or_warnings(book, rolled):
    for style in rolled:
        for problem in check_style(book, style, with_fixes=False):
            assert problem.severity == "note"


@pytest.mark.long
def test_every_maneuver_turns_up_once_in_300(book, rolled):
    seen = Counter(maneuver for style in rolled for maneuver in style.maneuvers)
    assert set(seen) == set(book.maneuvers)
    assert min(seen.values()) >= len(rolled) / 300


@pytest.mark.long
@pytest.mark.parametrize(
    ("pick", "sides", "chi_squared_at_one_in_1000"),
    [
        (lambda style: style.rolls.weapons, 4, 16.3),
        (lambda style: style.rolls.principal, 8, 24.3),
        (lambda style: style.rolls.other, 3, 13.8),
        (lambda style: style.form, 3, 13.8),
        (lambda style: style.method, 8, 24.3),
    ],
)
def test_the_dice_are_fair(rolled, pick, sides, chi_squared_at_one_in_1000):
    seen = Counter(pick(style) for style in rolled)
    assert len(seen) == sides
    expected = len(rolled) / sides
    chi_squared = sum((count - expected) ** 2 / expected for count in seen.values())
    assert chi_squared < chi_squared_at_one_in_1000


def test_names_fit_and_vary(book, rolled):
    for style in rolled:
        assert set(style.name.split()) & set(book.names.methods[style.method])
    assert len({style.name for style in rolled}) > len(rolled) * 0.8


def test_a_seed_repeats(book, rolled):
    assert roll_style(book, Random(1)) == rolled[0]


@given(part_made_styles())
def test_choices_are_kept_or_refused(keep):
    if not can_finish(BOOK, keep):
        with pytest.raises(RuleError):
            roll_style(BOOK, Random(0), keep)
        return
    style = roll_style(BOOK, Random(0), keep)
    assert is_legal(BOOK, style)
    assert (style.form, style.method) == (keep.form, keep.method)
    assert set(keep.maneuvers) <= set(style.maneuvers)
    assert set(keep.weapons) <= set(style.weapons)
    for die in ("weapons", "principal", "other"):
        assert keep.rolls.face(die) in (None, style.rolls.face(die))


@given(part_made_styles(most=14))
def test_anything_can_be_finished(draft):
    style = finish_style(BOOK, Random(0), draft)
    assert is_legal(BOOK, style)
    assert style.rolls == draft.rolls
    if can_finish(BOOK, draft):
        assert set(draft.maneuvers) <= set(style.maneuvers)


def test_finishing_leaves_a_legal_style_alone(book):
    assert finish_style(book, Random(0), IRON_CRANE) == IRON_CRANE


def test_a_stated_style_is_finished_without_a_method(book):
    draft = Style(maneuvers=("leap",), stats=Stats(8, 2, "1d6", "Hand"))
    style = finish_style(book, Random(0), draft)
    assert style.method is None
    ranks = {maneuver.rank for maneuver in book.in_learning_order(style.maneuvers)}
    assert ranks >= {1, 2, 3, 4, 5}
