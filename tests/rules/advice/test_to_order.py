from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from designer.rules import Style, is_legal, style_numbers
from designer.rules.advice.founding import roll_rival_schools
from designer.rules.advice.to_order import LEANINGS, Wishes, likeness, make_to_order, measure_damage
from designer.rules.advice.win_chances import Yardstick
from designer.rules.book.style import Stats


def stated(attacks, *maneuvers):
    return Style("Test", maneuvers=maneuvers, stats=Stats(8, attacks, "1d6", "Hand"))


def test_a_student_does_the_damage_that_its_level_allows(book):
    # A fighter's first level brings two slots for one style: the style itself, and one maneuver.
    style = stated(1, "feint", "great-throw")
    # It hits AC 5 on 15 at level 1, and on 11 at level 5.
    assert measure_damage(book, style, Yardstick(level=1)) == pytest.approx(0.3 * 3.5)
    assert measure_damage(book, style, Yardstick()) == pytest.approx(0.5 * 10.5)


def test_a_weapon_is_used_if_it_does_more(book):
    style = replace(stated(1), weapons=("tetsubo",))
    assert measure_damage(book, style, Yardstick()) == pytest.approx(0.5 * 4.5)


def test_a_fractional_rate_is_averaged(book):
    # One attack and two in turn, at 12 in 20. A natural 20 can stun, which helps a second a little.
    damage = measure_damage(book, stated(1), Yardstick(level=7, rules="myworld"))
    assert damage == pytest.approx(1.5 * 0.6 * 3.5, abs=0.02)


@pytest.mark.parametrize("leaning", LEANINGS)
def test_every_offer_meets_every_wish(book, leaning):
    wishes = Wishes(leaning=leaning, weapons=("sai",), without_maneuvers=("feint", "fall"))
    offers = make_to_order(book, Random(1), wishes).offers
    assert len({(style.form, style.method, style.maneuvers) for style in offers}) == 5
    for style in offers:
        methods = [book.maneuvers[each].method for each in style.maneuvers]
        assert 2 * sum(each in LEANINGS[leaning] for each in methods) >= len(methods)
        assert is_legal(book, style)
        assert "sai" in style.weapons
        assert not {"feint", "fall"} & set(style.maneuvers)


def test_a_grappler_with_the_damage_and_ac_of_jujutsu(book):
    jujutsu = book.styles["jujutsu"]
    damage = measure_damage(book, jujutsu, Yardstick())
    offers = make_to_order(book, Random(1), Wishes(leaning="grappler", model=jujutsu)).offers
    assert len(offers) == 5
    for style in offers:
        assert abs(measure_damage(book, style, Yardstick()) / damage - 1) <= 0.15
        assert abs(style_numbers(book, style).armor_class.value - 7) <= 1


def test_wishes_that_clash_name_the_one_to_drop(book):
    # Three from other methods can't fill ranks 1 to 6 under a rank 7 without Mental's help.
    wishes = Wishes(
        method="kick",
        maneuvers=("slow-resistance",),
        without_maneuvers=("levitation", "ironskin", "blind-fighting"),
    )
    order = make_to_order(book, Random(1), wishes)
    assert order.offers == ()
    assert "to be avoided" in order.why_none
    assert "the Kick method" in dict(order.ways_out)
    for _, rest in order.ways_out:
        assert make_to_order(book, Random(2), rest, count=1).offers


def test_rival_schools_differ(book):
    library = list(book.styles.values())
    schools = roll_rival_schools(book, Random(3), 6, library)
    for field in ("name", "method"):
        assert len({getattr(school, field) for school in schools}) == 6
    assert all(is_legal(book, school) for school in schools)
    assert all(likeness(*pair) <= 0.5 for pair in combinations([*schools, *library], 2))
