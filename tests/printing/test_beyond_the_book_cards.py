from random import Random

import pytest

from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.printing.style_card import lay_out_style_card
from designer.rules import Style, house_ruled, roll_style
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.style import Rolls
from designer.rules.combat.action import BlowDice
from tests.printing.test_layout import assert_tidy
from tests.printing.test_style_card import POKER
from tests.printing.wordiest import LONG_MASTER


@pytest.mark.long
def test_a_rolled_style_of_eleven_maneuvers_is_one_poker_card(book):
    book = house_ruled(book, beyond_the_book())
    rng = Random(1)
    for method in book.principal_methods * 4:
        style = roll_style(book, rng, Style(method=method.id, rolls=Rolls(principal=8, other=3)))
        assert len(lay_out_style_card(book, style, POKER)) <= 2, style


def test_a_style_of_the_longest_rules_for_the_dm_is_one_poker_card(book):
    book = house_ruled(book, beyond_the_book())
    maneuvers = (
        *("concentrated-push", "sticking-touch", "one-finger", "reflection", "scissors-kick"),
        *("crushing-hug", "thunderclap", "levitation", "resuscitation", "suppressed-desire"),
        "balance",
    )
    style = Style(
        "Jade Wave",
        "soft",
        "push",
        weapons=("sai", "fang"),
        maneuvers=maneuvers,
        master=LONG_MASTER,
    )
    faces = lay_out_style_card(book, style, POKER)
    assert len(faces) == 2
    for face in faces:
        assert_tidy(face, smallest=65)


def test_each_maneuver_is_one_face(book):
    book = house_ruled(book, beyond_the_book())
    for maneuver in beyond_the_book().entries.maneuvers:
        assert len(lay_out_maneuver_card(book, maneuver, BlowDice(), "", POKER)) == 1, maneuver.id
