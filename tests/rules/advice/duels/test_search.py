from dataclasses import replace
from itertools import permutations

import pytest

from designer.rules import Duelist, Style, duel_odds
from designer.rules.advice.duels.odds import DuelPlayer
from designer.rules.book.style import Stats
from designer.rules.characters.character import Lesson
from tests.rules.advice.duels.duelists import duel_of, listing
from tests.rules.fights.table import SWORDSMAN, TIGER
from tests.samples import adept


@pytest.mark.parametrize(
    ("known", "foe"),
    [
        (("feint", "circle-kick", "flying-kick", "pain-touch"), Duelist(SWORDSMAN, 35)),
        (("stunning-touch", "great-throw", "immobilizing", "speed"), Duelist(TIGER, 22)),
    ],
)
def test_the_apps_tactics_come_within_three_points_of_the_best_pair(book, known, foe):
    own = listing(*known)
    player = DuelPlayer(book, seed=1)

    def wins(tactics, runs):
        return player.play(duel_of(replace(own, tactics=tactics), foe), runs).wins[0]

    every = [(), *permutations(known, 1), *permutations(known, 2)]
    best = max(every, key=lambda tactics: wins(tactics, 1500))
    (found,) = player.settle(duel_of(replace(own, tactics=None), foe)).sides[0]
    assert wins(found.tactics, 10_000) >= wins(best, 10_000) - 0.03


def test_the_app_chooses_the_better_style_and_its_weapon(book):
    weak = Style("Weak", stats=Stats(9, 1, "1d4", "Hand"), id="weak")
    strong = Style("Strong", weapons=("lajatang",), stats=Stats(5, 3, "1d4", "Hand"), id="strong")
    lessons = [Lesson("weapon", "lajatang", granted=True)]
    character = adept("fighter", 5, weak, strong, lessons=lessons, style_in_use="weak")
    odds = duel_odds(book, duel_of(Duelist(character, 20), Duelist(TIGER, 30)), 10)
    chosen = odds.duel.sides[0][0].who
    assert (chosen.style_in_use, chosen.weapon_in_hand) == ("strong", "lajatang")


def test_a_list_that_is_given_is_kept(book):
    odds = duel_odds(book, duel_of(listing("feint"), Duelist(TIGER)), 10)
    assert odds.tactics == ((("feint",),), ((),))
