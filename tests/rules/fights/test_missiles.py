"""Missiles and initiative in the odds, a fight and a duel. The numbers are in `table.py`."""

from dataclasses import replace
from fractions import Fraction

import pytest

from designer.rules import (
    Character,
    Duelist,
    Fighter,
    Foe,
    InputError,
    Scenario,
    duel_odds,
    round_odds,
)
from designer.rules.combat.to_hit import Situation
from tests.rules.advice.duels.duelists import duel_of
from tests.rules.fights.table import LIZARD, Table, artist
from tests.rules.strategies import BOOK

ARCHER = replace(LIZARD, name="Archer", weapon="thin wood", shoots=True)
BOWMAN = Fighter("fighter", 5, weapon="daikyu")


def test_range_makes_a_shot_harder():
    table = Table([artist("Wu", holding="daikyu")], [LIZARD])
    table.start()
    needed = [table.needs("Daikyu", range=band) for band in ("short", "medium", "long")]
    assert needed == [11, 13, 16]
    table.do("Daikyu", 10)
    assert "Wu aims at Lizard with the daikyu and hits" in table.do("Daikyu", 11, 4)
    assert (table.actor, table.hit_points("Lizard")) == ("Lizard", 36)


def test_a_band_that_the_weapon_lacks_is_refused():
    table = Table([artist("Wu", holding="shuriken-spike")], [LIZARD])
    table.start()
    assert table.needs("Shuriken, spike", range="medium") == "It has no medium range."


def test_a_crossbow_takes_a_round_to_load():
    table = Table([artist("Wu", holding="heavy-crossbow")], [LIZARD])
    table.start()
    table.do("Heavy crossbow", 1)
    table.start()
    assert table.needs("Heavy crossbow") == "The heavy crossbow takes this round to make ready."


def test_a_lasso_does_no_damage():
    table = Table([artist("Wu", holding="lasso")], [LIZARD])
    table.start()
    table.do("Lasso", 20)
    assert table.hit_points("Lizard") == 40


@pytest.mark.parametrize(("rolls", "left"), [((10, 11), 30), ((10, 10, 5), 25)])
def test_missile_deflection_works_by_itself(rolls, left):
    table = Table([ARCHER], [artist("Wu", "missile-deflection")])
    table.start()
    table.do("Attack", *rolls)
    assert table.hit_points("Wu") == left


@pytest.mark.parametrize("unaware", ["behind", "invisible", "darkness"])
def test_a_missile_that_is_not_seen_coming_is_not_deflected(unaware):
    table = Table([ARCHER], [artist("Wu", "missile-deflection")])
    table.start()
    table.do("Attack", 20, 5, **{unaware: True})
    assert table.hit_points("Wu") == 25


def test_one_who_is_stunned_deflects_nothing():
    table = Table([ARCHER], [artist("Wu", "missile-deflection")])
    table.impose("Wu", "Stunned")
    table.start()
    table.do("Attack", 20, 5)
    assert table.hit_points("Wu") == 25


def test_the_odds_count_range_and_deflection():
    # Two shots that hit on 13 for 3.5. The lizard man saves on 13.
    scenario = Scenario(BOWMAN, LIZARD, situation=Situation(range="medium"))
    assert round_odds(BOOK, scenario).mean_damage == 2 * Fraction(8, 20) * Fraction(7, 2)
    dodger = replace(LIZARD, known=("missile-deflection",))
    assert round_odds(BOOK, replace(scenario, target=dodger)).mean_damage == Fraction(42, 25)


def test_a_round_spent_loading_does_no_damage():
    loading = Scenario(replace(BOWMAN, weapon="heavy-crossbow"), LIZARD, round=2)
    assert round_odds(BOOK, loading).no_damage == 1


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"weapon": "katana:thrown"}, "The katana can't be thrown"),
        ({"weapon": "arrow-leaf-head"}, "is an arrowhead"),
        ({"weapon": "laser"}, 'no weapon called "laser"'),
        ({"worn": ("mithril",)}, 'no armor called "mithril"'),
        ({"arrows": "katana"}, 'no arrowhead called "katana"'),
    ],
)
def test_unknown_gear_is_named(keys, cause):
    with pytest.raises(InputError, match=cause):
        round_odds(BOOK, Scenario(replace(BOWMAN, **keys), LIZARD))


def test_a_duel_keeps_to_the_rate_of_fire():
    # It never misses and does 3 to 6, so it needs a second shot, in round 3, about half the time.
    sure = replace(BOWMAN, weapon="heavy-crossbow", hit_bonus=20, damage_bonus=1)
    harmless = Foe(10, "0", hit_points=5, hit_bonus=-20)
    odds = duel_odds(BOOK, duel_of(Duelist(sure, tactics=()), Duelist(harmless)), 4000, seed=1)
    assert odds.rounds == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(
    ("dice", "order", "is_tie"),
    [
        ((3, 4), ["Kensai", "Lizard", "Wu"], False),
        ((2, 4), ["Kensai", "Lizard", "Wu"], True),
        ((1, 4), ["Lizard", "Kensai", "Wu"], False),
        ((4, 4), ["Kensai", "Wu", "Lizard"], False),
    ],
)
def test_a_kensais_initiative_is_his_alone(dice, order, is_tie):
    table = Table([artist("Wu"), Character("Kensai", "kensai", 5)], [LIZARD])
    assert f"Kensai's own initiative is {dice[0] + 2}." in table.start(*dice)
    assert [table.fight.names[turn.who] for turn in table.fight.turns] == order
    assert (table.fight.tie is not None) == is_tie


def test_a_kensai_strikes_first_more_often_in_a_duel():
    # Each kills with any blow. With +1, he is first on 21 of the 36 rolls, and ties on 5.
    kensai = Duelist(Fighter("kensai", 1, hit_bonus=20), 1, ())
    foe = Duelist(Foe(10, "1", hit_points=1, hit_bonus=20))
    odds = duel_odds(BOOK, duel_of(kensai, foe), 20_000, seed=1)
    assert (odds.wins[0], odds.draws) == pytest.approx((21 / 36, 5 / 36), abs=0.012)
