"""What a house maneuver's card promises, the odds and fights do."""

from dataclasses import replace
from fractions import Fraction

import pytest

from designer.rules import (
    Fighter,
    Foe,
    RuleError,
    Scenario,
    Style,
    best_round,
    round_odds,
    with_entries,
)
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Effect, Maneuver, Measure, Requirement
from designer.rules.book.style import Stats
from designer.rules.combat.effects import EFFECT_KINDS
from designer.rules.combat.requirements import REQUIREMENT_KINDS
from designer.rules.dice import Dice
from designer.rules.fighters.fighter import Profile, find_style_dice
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.vocabulary import why_unplayable
from tests.rules.fights.table import Table
from tests.samples import adept

SHOUT = Maneuver("shout", "Shout", "strike", 1, "hard", "attack", roll="hit")
DOUBLE = (Effect("damage", 2),)
SCHOOL = Style(
    "School", weapons=("sai",), maneuvers=("shout",), stats=Stats(8, 3, "1d6", "Hand"), id="s"
)
FIGHTER = Fighter("fighter", 5, SCHOOL, ("shout",))


def with_shout(book, **fields):
    return with_entries(book, Entries((replace(SHOUT, **fields),)))


def start_fight(book):
    table = Table([adept("fighter", 5, SCHOOL)], [Foe(5, "20")], book)
    table.start()
    return table


def test_every_kind_has_its_sentence_and_its_example_is_playable(book):
    assert set(EFFECT_KINDS) <= set(book.vocabulary.effects)
    assert set(REQUIREMENT_KINDS) == set(book.vocabulary.requirements)
    for kind in EFFECT_KINDS.values():
        needs = (Requirement(kind.moments[0] or "weapon"),) if "attack" in kind.costs else ()
        roll = "hit" if needs else "none"
        alone = replace(
            SHOUT, cost=kind.costs[0], roll=roll, requires=needs, success=(kind.example,)
        )
        assert bool(why_unplayable(book, alone)) == bool(kind.goes_with)


def test_the_printed_maneuvers_keep_to_the_vocabulary(book):
    for maneuver in book.maneuvers.values():
        assert why_unplayable(book, maneuver) == ""


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"cost": "atack"}, "atack"),
        ({"success": (Effect("damge", 2),)}, "“Damge” is not in"),
        ({"success": (Effect("armor", 2),)}, "needs the cost to be Constant"),
        ({"success": DOUBLE, "cost": "constant"}, "needs the cost to be 1 attack"),
        ({"success": DOUBLE, "requires": (Requirement("prone"),)}, "only with “Stand up at once”"),
        ({"success": (Effect("rest"),)}, "only with “Double your attacks”, “Levitate” or"),
        ({"success": (Effect("push", distance=Measure("foot", Dice.die(6))),)}, "can't be rolled"),
    ],
)
def test_what_could_not_be_played_is_named(book, fields, reason):
    assert reason in why_unplayable(book, replace(SHOUT, **fields))


def test_a_daily_attack_is_used_once(book):
    book = with_shout(book, success=DOUBLE, requires=(Requirement("daily", 1),))
    assert why_unplayable(book, book.maneuvers["shout"]) == ""
    assert best_round(book, Scenario(FIGHTER, Foe(5), speed=True)).best.plan.count("shout") == 1
    with pytest.raises(RuleError, match=r"Action 2, Shout: It has 1 use a day"):
        round_odds(book, Scenario(FIGHTER, Foe(5), ("shout", "shout")))
    table = start_fight(book)
    table.do("Shout", 11, 1)
    table.start()
    assert table.needs("Shout") == "It has 1 use a day."


def test_an_attack_does_not_harden_the_skin_for_good(book):
    assert Profile(with_shout(book, success=(Effect("armor", 2),)), FIGHTER).armor_class.value == 8


@pytest.mark.parametrize(("size", "most"), [("M", 8), ("L", 4)])
def test_a_weapon_maneuver_doubles_the_weapons_die(book, size, most):
    # The sai does 1d4, and 1d2 to large foes.
    book = with_shout(book, cost="round", success=DOUBLE, requires=(Requirement("martial-weapon"),))
    scenario = Scenario(replace(FIGHTER, weapon="sai"), Foe(5, size=size), ("shout",))
    assert max(round_odds(book, scenario).damage_curve) == most
    card = describe_maneuver(book, book.maneuvers["shout"], find_style_dice(book, SCHOOL))
    assert card.success == "Double weapon damage."


def test_a_time_by_level_and_the_name_in_the_working(book):
    stun = Effect("stun", duration=Measure("round", per_level=Fraction(1)))
    book = with_shout(book, success=(stun, Effect("next-roll", 3)))
    table = start_fight(book)
    table.do("Shout", 15)
    assert table.troubles("Foe") == ["Stunned (5 more rounds)"]
    assert "+3 Shout" in table.options()["Basic attack"].check.explanation
