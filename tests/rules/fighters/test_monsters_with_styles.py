"""A kappa that knows Jujutsu. It hits the lizard man's AC 5 on 10, less 3 for its bonus."""

from dataclasses import replace
from random import Random

import pytest

from designer.rules import Duelist, Foe, duel_odds
from designer.rules.fighters.enlisting import with_style
from tests.rules.advice.duels.duelists import duel_of, watch_one
from tests.rules.fights.table import LIZARD, SWORDSMAN, Table, artist
from tests.rules.strategies import BOOK

PLAIN = Foe(3, "4", "S", name="Kappa", attacks=2, damage="1d6+4", hit_bonus=3)
KAPPA = with_style(BOOK, PLAIN, BOOK.styles["jujutsu"])


def test_a_maneuver_takes_the_place_of_one_attack_and_its_own_numbers_stand():
    table = Table([KAPPA], [LIZARD])
    table.start()
    assert (table.armor_class("Kappa"), table.needs("Hurl")) == (3, 7)
    table.do("Hurl", 7, 3)
    assert (table.needs("Attack"), table.damage_shown("Attack")) == (7 - 4, "1d6+4")
    table.do("Attack", 2)
    assert table.actor != "Kappa"


def test_its_natural_20_can_stun():
    table = Table([KAPPA], [LIZARD])
    table.start()
    assert "stunned" in table.do("Attack", 20, 1, 2, 3)


@pytest.mark.parametrize("change", [{"weapon": "sword"}, {"style": None}, {"known": ("fall",)}])
def test_it_needs_empty_hands_the_style_and_the_maneuver(change):
    table = Table([replace(KAPPA, **change)], [LIZARD])
    table.start()
    assert list(table.options()) == ["Attack"]


def test_the_app_finds_its_tactics(book):
    weakling = replace(KAPPA, damage="1")
    duel = duel_of(Duelist(weakling), Duelist(LIZARD))
    odds = duel_odds(book, duel, 500, seed=1)
    plain = duel_odds(book, duel_of(Duelist(weakling, tactics=()), Duelist(LIZARD)), 500, seed=1)
    assert odds.wins[0] > plain.wins[0] + 0.1


def test_every_maneuver_that_it_can_have_plays_to_the_end(book):
    (training, *_) = artist("Wu", *book.maneuvers).trainings
    master = with_style(book, PLAIN, training.style)
    assert not {"steel-cloth", "weapon-catch"} & set(master.known)
    for maneuver in master.known:
        duel = duel_of(Duelist(master, tactics=(maneuver,)), Duelist(SWORDSMAN, 12, ()))
        assert duel_odds(book, duel, 10, seed=1).rounds >= 1
        assert "round" in watch_one(book, duel, Random(1))[-1]
