from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.rules import Aim, Fighter, Foe, RuleError, Scenario, best_round, round_odds
from designer.rules.advice.rounds.best_round import advise, weigh_slot_choices
from designer.rules.odds.exact import plan_odds
from designer.rules.odds.outcomes import OutcomeTable
from designer.rules.odds.scenario import matchup_of
from tests.rules.strategies import BOOK, random_scenario

KARATE = BOOK.styles["karate"]


def karateka(*known, level=5, foe=None, **more):
    return Scenario(Fighter("fighter", level, KARATE, known), foe or Foe(5, "3", "L"), **more)


def every_plan(matchup):
    table = OutcomeTable(matchup)
    for length in range(matchup.whole_count.total + 1):
        for plan in product(matchup.actions, repeat=length):
            try:
                yield plan_odds(table, plan)
            except RuleError:
                continue


def roll_small_scenario(rng):
    """Roll a scenario with few enough plans to try them all."""
    while True:
        scenario = random_scenario(rng, most_attacks=3, maneuvers=8)
        matchup = matchup_of(BOOK, scenario)
        if len(matchup.actions) ** matchup.whole_count.total <= 400:
            return scenario


@pytest.mark.long
@settings(max_examples=60)
@given(st.integers(0, 10**9))
def test_every_aim_agrees_with_trying_every_plan(seed):
    rng = Random(seed)
    scenario = roll_small_scenario(rng)
    matchup = matchup_of(BOOK, scenario)
    all_odds = list(every_plan(matchup))
    hit_points = rng.randint(1, 20)
    for kind, points in (
        ("damage", None),
        ("drop", hit_points),
        ("stop", hit_points),
        ("stop", None),
    ):
        aim = Aim(kind, points, rng.choice([1, 1, 0, 0.2]))
        allowed = [
            aim.value(odds)
            for odds in all_odds
            if odds.chance("attacker_prone") <= aim.most_prone + 1e-12
        ]
        if not allowed:
            with pytest.raises(RuleError, match="ending prone"):
                best_round(BOOK, scenario, aim)
            continue
        advice = advise(OutcomeTable(matchup), aim, seconds=float("inf"), runners_up=2)
        assert advice.is_proven
        assert advice.best.value == pytest.approx(max(allowed), abs=1e-8)
        for ranked in (advice.best, *advice.runners_up):
            odds = round_odds(BOOK, replace(scenario, plan=ranked.plan))
            assert aim.value(odds) == pytest.approx(ranked.value, abs=1e-8)
            assert odds.chance("attacker_prone") <= aim.most_prone + 1e-8


def test_a_last_circle_kick_costs_nothing_this_round():
    # Two fists of 5.5 and a kick of 7, each hitting half the time.
    advice = best_round(BOOK, karateka("iron-fist", "circle-kick"))
    assert advice.best.plan == ("attack", "attack", "circle-kick")
    assert advice.best.value == pytest.approx(9)
    assert all(each.value < 9 for each in advice.runners_up)


def test_an_early_kick_pays_only_when_it_is_likely_to_hit():
    # It gains 3.5p, and with chance 1 - p loses the next attack's 7p: even at p = 1/2.
    scenario = karateka("circle-kick", foe=Foe(2, "3", "L"))
    assert best_round(BOOK, scenario).best.plan == ("circle-kick", "attack", "circle-kick")
    easier = replace(scenario, target=Foe(6, "3", "L"))
    assert best_round(BOOK, easier).best.plan == ("circle-kick",) * 3


def test_what_each_choice_would_change():
    changes = weigh_slot_choices(BOOK, karateka("circle-kick", "eagle-claw"), {}, (0, 2), Aim())
    assert changes == pytest.approx({"attack": 0, "circle-kick": 1.75, "eagle-claw": 8.25 - 5.25})


def test_a_search_that_runs_out_of_time_says_so():
    matchup = matchup_of(BOOK, karateka(*KARATE.maneuvers, speed=True))
    advice = advise(OutcomeTable(matchup), Aim("drop", 30), seconds=1e-9)
    assert not advice.is_proven
