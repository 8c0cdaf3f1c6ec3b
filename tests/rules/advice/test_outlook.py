"""Advice in a fight, and the app's own play. The numbers are in `fights/table.py`."""

import pickle
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from designer.rules import Duelist, Foe, RuleError, duel_odds
from designer.rules.advice.outlook import (
    FightTactics,
    OutlookQuestion,
    find_best_option,
    look_ahead_in_fight,
)
from designer.rules.combat.to_hit import FACE_TO_FACE
from designer.rules.fights import dm, playing
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import find_chances
from designer.rules.fights.record import PLAYED
from designer.rules.fights.table_dice import app_rolls, list_played, set_side_control
from designer.rules.text.log import take_step
from tests.rules.advice.duels.duelists import duel_of
from tests.rules.fights.table import LIZARD, Table, artist
from tests.rules.strategies import BOOK

# It always hits AC 10, and always for 1.
SURE = Foe(10, "16", hit_points=1, damage="1")


def chances_of(table, name):
    action = table.options()[name].action
    return find_chances(table.live.battle, "c2", action, FACE_TO_FACE)


def wins_of(table):
    *_, outlook = look_ahead_in_fight(BOOK, OutlookQuestion("book", table.fight))
    return outlook.wins


def name_the_best(table):
    outlook = next(look_ahead_in_fight(BOOK, OutlookQuestion("book", table.fight, target="c2")))
    return find_best_option(table.live, "c2", outlook.tactics, list(table.options().values())).name


def play_for(ids, live):
    live.played = ids
    playing.play_side(live)


def test_a_chance_counts_the_save_and_the_hit_points_left():
    table = Table(
        [artist("Wu", "stunning-touch", "hurl")], [replace(LIZARD, size="L", hit_points=5)]
    )
    table.start()
    # It hits on 11, and the save fails on 12 or less.
    assert chances_of(table, "Stunning Touch").works == pytest.approx(0.5 * 0.6)
    assert chances_of(table, "Basic attack") == pytest.approx((0.5, 0.5 * 2 / 6))


def test_immovability_lowers_the_chance_of_a_throw():
    table = Table([artist("Wu", "hurl")], [replace(LIZARD, known=("immovability",))])
    table.start()
    assert chances_of(table, "Hurl").works == pytest.approx(0.5 * 0.6)


def test_the_best_action_is_the_one_that_does_more_at_no_more_risk():
    table = Table([artist("Wu", "feint", "eagle-claw", attacks=1)], [LIZARD])
    table.start()
    assert name_the_best(table) == "Eagle Claw"


def test_the_best_action_names_the_limb():
    table = Table(
        [artist("Wu", "incapacitator", attacks=1)], [artist("Li", part="Foot", attacks=3)]
    )
    table.start()
    assert name_the_best(table) == "Incapacitator: leg"


def test_the_best_for_a_kicker_whose_leg_is_held_is_to_pull_free():
    table = Table(
        [artist("Wu", part="Foot", attacks=3)], [artist("Li", "locking-block", attacks=1)]
    )
    table.start(1, 6)
    table.do("Locking Block: leg", 19)
    assert name_the_best(table) == "Escape the block"


def test_the_chance_to_win_follows_the_round_under_way():
    table = Table([replace(SURE, name="A")], [replace(SURE, name="B")])
    assert wins_of(table) == pytest.approx((15 / 36, 15 / 36), abs=0.02)
    table.start(6, 1)
    assert wins_of(table) == (1, 0)
    table.end_turn()
    assert wins_of(table) == (0, 1)


@pytest.mark.long
def test_the_chance_to_win_counts_wounds_and_conditions():
    table = Table([artist("Wu")], [LIZARD])
    table.take(partial(dm.set_hit_points, who="c1", hit_points=12))
    duel = duel_of(Duelist(artist("Wu"), 12, ()), Duelist(LIZARD))
    assert wins_of(table)[0] == pytest.approx(duel_odds(BOOK, duel, seed=1).wins[0], abs=0.02)
    table.impose("Lizard", "Stunned")
    table.fight = pickle.loads(pickle.dumps(table.fight))
    assert wins_of(table)[0] > 0.999


def test_a_sides_turn_spreads_its_attacks_and_stops_at_the_other_side():
    table = Table([artist("Wu"), artist("Bo")], [replace(LIZARD, name=name) for name in "XYZ"])
    table.start(1, 6)
    told = table.take(partial(play_for, table.fight.names), 1, 2, 3)
    assert [sentence.split(" and")[0] for sentence in told.split(". ")] == [
        "X attacks Wu",
        "Y attacks Bo",
        "Z attacks Wu",
    ]
    assert table.actor == "Wu"


def test_the_app_stops_at_one_whom_it_does_not_play():
    table = Table([artist("Wu")], [replace(LIZARD, name=name) for name in "XYZ"])
    fight = set_side_control(table.fight, 1, PLAYED)
    table.fight = fight.with_participants(replace(fight.participant("c3"), control="typed"))
    table.start(1, 6)
    table.take(partial(play_for, list_played(table.fight)), 1)
    assert table.actor == "Y"


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
def test_the_rest_of_a_fight_ends_with_a_side_out(seed):
    known = ("speed", "choke-hold", "hurl", "flying-kick", "locking-block")
    table = Table(
        [artist("Wu", *known), artist("Bo", "immobilizing")], [LIZARD, artist("Li", *known)]
    )
    if seed % 2:
        table.start(3, 3)
    live = LiveFight(BOOK, "book", table.fight, app_rolls(Random(seed)))
    live.played = table.fight.names
    live.find_tactics = partial(FightTactics().find, live)
    table.fight = take_step(live, playing.play_to_the_end)
    assert len({each.side for each in table.fight.participants if each.is_in}) < 2
    rounds = sum(line.startswith("Round ") for line in table.fight.log)
    assert rounds == table.fight.round - (not table.fight.initiative)
    with pytest.raises(RuleError, match="over already"):
        table.take(playing.play_to_the_end)
