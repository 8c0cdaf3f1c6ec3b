"""The sampler holds no rule of its own. `benchmarks/agreement.py` runs this for longer."""

from dataclasses import replace

import pytest

from designer.rules import Duelist, Foe, duel_odds, with_entries
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Effect
from designer.storage.formats.duel_file import duel_from_json
from tests.rules.advice.duels.agreement import (
    BOOK,
    make_fight,
    make_up_fight,
    measure_gap,
    play_to_the_end,
)
from tests.rules.advice.duels.duelists import duel_of
from tests.rules.advice.duels.test_worked_duels import read_cases
from tests.rules.fights.table import LIZARD, artist


@pytest.mark.long
@pytest.mark.parametrize("seed", range(24))
def test_a_forecast_agrees_with_the_fight_played_out(seed):
    assert measure_gap(BOOK, make_up_fight(seed), 200).errors < 3.5


def test_a_forecast_counts_the_bleeding_of_artery():
    wu = artist("Wu", "artery", weapons=("sai",), holding="sai")
    foe = Foe(5, "2+1", hit_points=30, damage="1d6")
    odds = duel_odds(BOOK, duel_of(Duelist(wu, 18, ("artery",)), Duelist(foe)), 10_000, seed=1)
    assert odds.wins[0] == pytest.approx(0.83, abs=0.025)


@pytest.mark.long
def test_a_forecast_counts_a_reaction_that_floors_its_user():
    clumsy = replace(BOOK.maneuvers["counter"], id="clumsy", failure=(Effect("fall"),))
    book = with_entries(BOOK, Entries(maneuvers=(clumsy,)))
    duel = duel_of(Duelist(artist("Wu", "clumsy"), 20, ("clumsy",)), Duelist(LIZARD, 30))
    assert measure_gap(book, make_fight(book, duel), 600).errors < 3


@pytest.mark.long
def test_the_rest_of_a_fight_of_groups_is_won_as_often_as_its_case_says():
    (case,) = read_cases("groups")[0].values
    fight = make_fight(BOOK, duel_from_json(case["duel"]))
    assert play_to_the_end(BOOK, fight, 500) == pytest.approx(case["wins"][0], abs=0.035)
