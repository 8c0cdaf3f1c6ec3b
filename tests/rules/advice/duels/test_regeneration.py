"""Regeneration in duels, where hit points are outside the states that are kept."""

from dataclasses import replace

import pytest

from designer.rules import Duelist, Foe, duel_odds
from tests.rules.advice.duels.duelists import duel_of, listing, watch
from tests.rules.fights.table import LIZARD

# It always hits AC 10.
SURE = Foe(10, "16", damage="3")
TROLL = replace(LIZARD, regeneration=2, hit_bonus=1)


# With 7 hit points and 1 back it ends its rounds on 5, 3 and 0. With 2 back, on 6, 5, 4, 3 and 0.
@pytest.mark.parametrize(
    ("regained", "winner", "rounds"), [(0, 0, 3), (1, 0, 3), (2, 0, 5), (3, None, 50)]
)
def test_sure_blows_against_regeneration(book, regained, winner, rounds):
    healer = replace(SURE, damage="1", regeneration=regained)
    duel = duel_of(Duelist(SURE, 99), Duelist(healer, 7))
    odds = duel_odds(book, duel, 50, seed=1)
    assert (odds.lengths, odds.draws) == ({rounds: 1}, winner is None)
    assert set(watch(book, duel, 10)) == {(winner, rounds)}


def test_it_never_passes_the_hit_points_that_it_began_with(book):
    duel = duel_of(Duelist(replace(SURE, regeneration=9), 7), Duelist(SURE, 6))
    assert duel_odds(book, duel, 50, seed=1).fates[0][0].hit_points == 7


@pytest.mark.long
@pytest.mark.parametrize(
    "duel",
    [
        duel_of(listing("hurl"), Duelist(TROLL, 14)),
        duel_of(listing("choke-hold", count=2, hit_points=9), Duelist(TROLL, 9, count=2)),
    ],
)
def test_quick_bouts_agree_with_watched_ones(book, duel):
    endings = watch(book, duel, 400)
    odds = duel_odds(book, duel, 4000, seed=1)
    wins = sum(winner == 0 for winner, _ in endings)
    assert wins / 400 == pytest.approx(odds.wins[0], abs=0.075)
    assert sum(rounds for _, rounds in endings) / 400 == pytest.approx(odds.rounds, rel=0.1)
