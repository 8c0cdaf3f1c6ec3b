from random import Random

import pytest

from designer.rules import Duelist, Fighter, Foe, InputError
from designer.rules.advice.duels.duel import hit_points_of
from designer.rules.advice.duels.entries import SideEntry, Student, make_duelist
from designer.rules.advice.duels.forecast import forecast_duel
from designer.rules.advice.duels.tournament import play_tournament
from designer.rules.book.classes import Abilities
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.npc import roll_npc
from tests.rules.advice.duels.duelists import duel_of, listing
from tests.rules.fights.table import SWORDSMAN


@pytest.mark.parametrize("is_rolled", [False, True])
def test_a_higher_level_brings_average_hit_dice_and_an_npc_goes_on_learning(book, is_rolled):
    npc = roll_npc(book, Random(1), book.styles["karate"], "fighter", 1)
    later = make_duelist(book, SideEntry(npc, is_rolled, level=11), "book").who
    # Eight more dice and two levels of 3 take the average from 6 to 56.
    assert later.hit_points == npc.hit_points + 50
    # The first four slots went on the style, a maneuver and two weapons. Three more have come.
    assert len(later.knows("maneuver")) == (4 if is_rolled else 1)
    assert not Ledger(book, later).faults


def test_tactics_that_a_lower_level_has_not_learned_are_left_out(book):
    entry = SideEntry(Student(book.styles["karate"], "fighter", 1), tactics=("eagle-claw",))
    assert make_duelist(book, entry, "book").tactics == ()


def test_a_forecast_sharpens_and_ends_with_the_gain_of_the_tactics(book):
    duel = duel_of(listing("great-throw"), Duelist(SWORDSMAN))
    first, *_, last = forecast_duel(book, duel)
    assert (first.odds.runs, last.odds.runs) == (400, 20_000)
    assert first.gain_of((0, 0)) is last.gain_of((1, 0)) is None
    *_, plain = forecast_duel(book, duel_of(listing(), Duelist(SWORDSMAN)))
    assert last.gain_of((0, 0)) == pytest.approx(last.odds.wins[0] - plain.odds.wins[0], abs=0.02)


def test_a_tournament_ranks_its_players(book):
    players = [Duelist(Foe(5, hit_dice)) for hit_dice in ("2", "8", "4")]
    first, _, last = play_tournament(book, players, "book")
    assert (set(first.wins), last.share_played) == ({(0, 1), (1, 0)}, 1)
    assert last.rank() == [1, 2, 0]


def test_a_tournament_of_nine_is_refused(book):
    with pytest.raises(InputError, match="from 2 to 8"):
        next(play_tournament(book, [Duelist(Foe())] * 9, "book"))


def test_a_bare_fighters_constitution_counts(book):
    # Four d10 average 22, and a Constitution of 16 adds 2 to each.
    fighter = Fighter("fighter", 4, abilities=Abilities(constitution=16))
    assert hit_points_of(book, Duelist(fighter)) == 30
