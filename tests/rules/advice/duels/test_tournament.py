import pytest

from designer.rules import Duelist, Fighter, Foe, InputError
from designer.rules.advice.duels.duel import hit_points_of
from designer.rules.advice.duels.tournament import play_tournament
from designer.rules.book.classes import Abilities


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
