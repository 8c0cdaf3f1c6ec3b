from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from designer.rules import Style, is_legal, with_entries
from designer.rules.advice.founding import roll_rival_schools
from designer.rules.advice.remarks import find_outclassed, list_unmeasured
from designer.rules.advice.strength import damage_curves, measure_strength
from designer.rules.advice.to_order import LEANINGS, Wishes, likeness, make_to_order
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.book.style import Stats
from designer.rules.combat.effects import EFFECT_KINDS
from designer.rules.combat.effects.afflictions import Affliction
from designer.rules.combat.state import ConditionKind

# Too large to be stunned by a natural 20. It is hit on 11, saves on 13, and hits AC 0 on 16.
OGRE = Yardstick(size="L")


def stated(attacks, *maneuvers, armor_class=8):
    return Style("Test", maneuvers=maneuvers, stats=Stats(armor_class, attacks, "1d6", "Hand"))


def test_the_figures(book):
    found = measure_strength(book, stated(1, "great-throw", "stunning-touch", "ironskin"), OGRE)
    assert (found.damage.value, found.damage.plan) == (pytest.approx(10.5 / 2), "Great Throw")
    assert found.damage.risk == 0.5
    assert found.disabling.value == pytest.approx(0.5 * 12 / 20)
    assert (found.armor_class, found.avoids) == (6, pytest.approx(9 / 20))
    assert (found.slots, found.mastery) == (4, 2)


def test_a_student_knows_only_what_its_level_allows(book):
    # A fighter's first level brings two slots for one style: the style itself, and one maneuver.
    style = stated(1, "feint", "great-throw")
    assert measure_strength(book, style, replace(OGRE, level=1)).damage.plan == "Basic attack"
    assert measure_strength(book, style, replace(OGRE, level=2)).damage.plan == "Great Throw"


def test_a_weapon_is_used_if_it_does_more(book):
    style = replace(stated(2), weapons=("tetsubo",))
    assert measure_strength(book, style, OGRE).damage.value == pytest.approx(4.5)


def test_a_fractional_rate_is_averaged(book):
    seventh = replace(OGRE, level=7, rules="myworld")
    assert measure_strength(book, stated(2), seventh).damage.value == pytest.approx(3 * 0.6 * 3.5)


def test_the_curves(book):
    by_armor, by_level = damage_curves(book, stated(1), OGRE)
    assert (by_armor[10], by_armor[-5]) == pytest.approx((0.75 * 3.5, 0.05 * 3.5))
    assert (by_level[1], by_level[20]) == pytest.approx((0.3 * 3.5, 3.5))


def test_the_remarks(book):
    veteran = replace(OGRE, level=20)
    assert list_unmeasured(book, book.styles["kung-fu"], veteran) == [
        "Locking Block",
        "Missile Deflection",
    ]
    touches = stated(2, "stunning-touch", "paralyzing-touch", "pain-touch", "hurl")
    assert find_outclassed(book, touches, OGRE) == {"Stunning Touch": "Paralyzing Touch"}


@pytest.mark.parametrize("leaning", LEANINGS)
def test_every_offer_meets_every_wish(book, leaning):
    wishes = Wishes(leaning=leaning, weapons=("sai",), without_maneuvers=("feint", "fall"))
    offers = make_to_order(book, Random(1), wishes).offers
    assert (
        len({(offer.style.form, offer.style.method, offer.style.maneuvers) for offer in offers})
        == 5
    )
    for style in (offer.style for offer in offers):
        methods = [book.maneuvers[each].method for each in style.maneuvers]
        assert 2 * sum(each in LEANINGS[leaning] for each in methods) >= len(methods)
        assert is_legal(book, style)
        assert "sai" in style.weapons
        assert not {"feint", "fall"} & set(style.maneuvers)


def test_a_grappler_about_as_strong_as_jujutsu(book):
    model = measure_strength(book, book.styles["jujutsu"])
    wishes = Wishes(leaning="grappler", as_strong_as=book.styles["jujutsu"])
    offers = make_to_order(book, Random(1), wishes).offers
    assert len(offers) == 5
    for found in (measure_strength(book, offer.style) for offer in offers):
        assert abs(found.damage.value / model.damage.value - 1) <= 0.15
        assert abs(found.armor_class - 7) <= 1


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


def test_a_condition_that_the_odds_do_not_count_is_never_outclassed(book, monkeypatch):
    class Itch(Affliction):
        condition = ConditionKind("itching", "Itching", own_rolls=-1)
        leaves = (condition,)

    monkeypatch.setitem(EFFECT_KINDS, "itch", Itch())
    success = (Effect("itch", 2),)
    tickle = Maneuver(
        "tickle", "Tickle", "strike", 1, "hard", "attack", roll="hit", success=success
    )
    book = with_entries(book, Entries((tickle,)))
    assert find_outclassed(book, stated(2, "tickle", "crushing-blow"), Yardstick()) == {}
