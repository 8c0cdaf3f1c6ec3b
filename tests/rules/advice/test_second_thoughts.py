from dataclasses import replace

import pytest

from designer.rules import Aim, Fighter, Foe, Scenario, Style, best_round
from designer.rules.advice.second_thoughts import HitPoints, check_over_a_fight, try_other_arms
from designer.rules.book.style import Stats

OGRE = Foe(5, "4+1", "L", damage="1d10")


def knowing(maneuver, attacks=1):
    style = Style("Test", maneuvers=(maneuver,), stats=Stats(8, attacks, "1d6", "Foot"))
    return Fighter("fighter", 5, style, (maneuver,))


def check(book, fighter, foe):
    scenario = Scenario(fighter, foe)
    return check_over_a_fight(book, scenario, best_round(book, scenario), HitPoints(28, 19))


def test_other_weapons_are_ranked(book):
    unarmed = knowing("feint")
    others = [replace(unarmed, weapon=each) for each in ("sai", "lajatang")]
    found = try_other_arms(book, Scenario(unarmed, OGRE), others, Aim())
    assert [each.fighter.weapon for each in found] == ["lajatang", "sai"]
    assert found[0].value == pytest.approx(0.5 * book.weapons["lajatang"].damage_large.mean)


def test_a_weapon_that_no_style_teaches_is_listed_once(book):
    unarmed = knowing("feint")
    second_style = replace(unarmed.style, name="Second")
    others = [replace(unarmed, weapon="sai"), replace(unarmed, weapon="sai", style=second_style)]
    assert len(try_other_arms(book, Scenario(unarmed, OGRE), others, Aim())) == 1


def test_a_kick_that_costs_the_next_round_is_warned_of(book):
    # Against AC −2 the kick hits three times in 20, and each miss leaves the kicker on the ground.
    warning = check(
        book, knowing("flying-kick", attacks=2), replace(OGRE, armor_class=-2, damage="1d3")
    )
    assert warning.safer_plan == "plain attacks"
    assert warning.chance < warning.safer_chance


def test_a_risk_that_pays_is_not(book):
    assert check(book, knowing("flying-kick"), replace(OGRE, armor_class=10)) is None
