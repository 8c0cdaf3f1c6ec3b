from dataclasses import replace

import pytest

from designer.rules import Style
from designer.rules.advice import table_68, win_chances
from designer.rules.advice.win_chances import (
    KeyManeuver,
    WinChances,
    find_win_chances,
    tell_what_stands_out,
)
from designer.rules.book.style import Stats

PLAIN = Style("Plain", stats=Stats(8, 2, "1d6", "Hand"), id="plain")
HARD = replace(PLAIN, name="Hard", maneuvers=("meditation", "iron-fist"), id="hard")


@pytest.fixture
def one_rival(book, monkeypatch):
    monkeypatch.setattr(win_chances, "DUEL_LEVELS", (1, 5))
    monkeypatch.setattr(table_68, "RUNS_FOR_A_RIVAL", 2_500)
    return replace(book, styles={"plain": PLAIN})


def test_a_style_is_even_with_itself(one_rival):
    *_, chances = find_win_chances(one_rival, PLAIN, "fighter", "book")
    assert list(chances.by_level.values()) == pytest.approx([0.49, 0.49], abs=0.04)
    assert tell_what_stands_out(chances).endswith("No single maneuver accounts for that.")


def test_the_maneuver_that_does_the_work_is_named(one_rival):
    first, *_, last = find_win_chances(one_rival, HARD, "fighter", "book")
    assert (list(first.against["plain"]), first.is_finished) == ([1], False)
    # Without Iron Fist's 1d10 it is the rival's twin.
    assert last.key_maneuver == ("Iron Fist", pytest.approx(0.49, abs=0.04))
    assert last.by_level[5] > 0.7


@pytest.mark.parametrize(
    ("first", "last", "verdict"),
    [
        (
            0.6,
            0.8,
            "It is stronger than the game's styles at every level, "
            "and most of all at level 12 (80%)",
        ),
        (
            0.3,
            0.1,
            "It is weaker than the game's styles at every level, and does best at level 1 (30%)",
        ),
        (0.3, 0.7, "It is weak at level 1 (30%) but strong at level 12 (70%)"),
        (0.5, 0.7, "It stands out at level 12 (70%)"),
        (0.5, 0.2, "It falls behind at level 12 (20%), and does best at level 1 (50%)"),
        (
            0.5,
            0.52,
            "It is about even with the game's styles at every level, "
            "and does best at level 12 (52%)",
        ),
    ],
)
def test_the_sentence_agrees_with_the_figures(first, last, verdict):
    chances = WinChances({}, {1: first, 12: last}, KeyManeuver("Hurl", 0.09), is_finished=True)
    expected = f"{verdict}. Hurl accounts for that: without it, it wins 9%."
    assert tell_what_stands_out(chances) == expected
