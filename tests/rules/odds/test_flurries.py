"""Merging the ways in which several blows can fall changes no figure."""

from dataclasses import replace
from fractions import Fraction

import pytest

from designer.rules import round_odds
from designer.rules.book.maneuver import TRIGGERS
from designer.rules.combat.referee import Referee
from designer.rules.odds import outcomes
from designer.rules.odds.endings import EVENTS
from designer.rules.odds.exact import is_quick
from designer.rules.odds.scenario import matchup_of
from tests.rules.odds.flurries import SHAPES, make_round


def read_figures(book, scenario):
    odds = round_odds(book, scenario)
    rolls = [{check: round(chance, 9) for check, chance in each.rolls} for each in odds.attacks]
    return odds.damage, odds.stops(), [odds.chance(event) for event in EVENTS], rolls


@pytest.mark.parametrize("when", TRIGGERS)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_odds_are_those_of_trying_every_run(shape, when, monkeypatch):
    rounds = [
        make_round(shape, when, 2, rolls=2),
        make_round(shape, when, 1, rolls=1, own_rolls=2),
    ]
    merged = [read_figures(*each) for each in rounds]
    monkeypatch.setattr(outcomes._MergingReferee, "play_part", Referee.play_part)
    assert merged == [read_figures(*each) for each in rounds]


@pytest.mark.parametrize("rolls", [1, 4])
def test_odds_against_several_blows_are_left_to_the_worker(rolls):
    matchup = matchup_of(*make_round("a counter", "when-hit", 3, rolls=rolls))
    assert is_quick(matchup) == (rolls == 1)


def test_four_blows_answer_one_that_misses():
    # At level 7 each hits AC 6 on 8.
    book, scenario = make_round("a counter", "when-missed", 1)
    misses = Fraction(7, 20)
    assert round_odds(book, scenario).chance("attacker_hurt") == misses * (1 - misses**4)


def test_four_blows_that_are_each_answered_by_four():
    book, scenario = make_round("free", "when-missed", 1, own_rolls=4)
    # Nothing is answered before the last blow, and a helpless target is hit with no roll.
    unanswered = round_odds(book, replace(scenario, reactions=()))
    odds = round_odds(book, scenario)
    assert odds.damage == unanswered.damage
    assert odds.no_damage == Fraction(7, 20) ** 4
