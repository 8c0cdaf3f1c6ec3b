from dataclasses import replace

import pytest

from designer.rules import Style
from designer.rules.advice import table_68, win_chances
from designer.rules.advice.win_chances import (
    KeyManeuver,
    WinChances,
    find_win_chances,
    name_strength,
    tell_mastery,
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
    assert (name_strength(chances.mean), chances.key_maneuver) == ("Even", None)


def test_the_maneuver_that_does_the_work_is_named(one_rival):
    first, *_, last = find_win_chances(one_rival, HARD, "fighter", "book")
    assert (list(first.against["plain"]), first.is_finished) == ([1], False)
    # Without Iron Fist's 1d10 it is the rival's twin.
    assert last.key_maneuver == ("Iron Fist", pytest.approx(0.49, abs=0.04))
    assert last.by_level[5] > 0.7


@pytest.mark.parametrize(
    ("word", "least", "most"),
    [
        ("Very weak", 0, 0.294),
        ("Weak", 0.296, 0.424),
        ("Even", 0.426, 0.574),
        ("Strong", 0.576, 0.704),
        ("Very strong", 0.706, 1),
    ],
)
def test_the_word_goes_by_the_percent_that_is_shown(word, least, most):
    assert name_strength(least) == name_strength(most) == word


def test_the_sentence_agrees_with_the_figures():
    by_level = {1: 0.5, 3: 0.3, 5: 0.5, 8: 0.7, 12: 0.6}
    assert tell_what_stands_out(WinChances({}, by_level, KeyManeuver("Hurl", 0.09))) == (
        "It does best at level 8 (70%), and worst at level 3 (30%). "
        "It leans most on Hurl, without which it wins 9% at level 8."
    )
    level = WinChances({}, dict.fromkeys(by_level, 0.2))
    assert tell_what_stands_out(level) == "It does about as well at every level."
    assert tell_what_stands_out(WinChances({}, {1: 0.5})) == "So far it wins 50% at level 1."


def test_when_a_style_is_mastered(book):
    assert tell_mastery(book, book.styles["karate"], "bushi") == "A bushi can master it by level 7."
    everything = replace(PLAIN, maneuvers=tuple(book.maneuvers))
    assert tell_mastery(book, everything, "fighter") == "A fighter can't master it by level 20."
