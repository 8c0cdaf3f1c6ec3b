import pickle
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from designer.rules.book.maneuver import Effect, Measure
from designer.rules.combat.action import BlowDice
from designer.rules.dice import Dice
from designer.rules.fighters.fighter import find_style_dice
from designer.rules.text.describe import describe_maneuver
from tests.samples import IRON_CRANE

# The figures that the rules give for each maneuver.
FIGURES = {
    "circle-kick": ["Double", "lose your next attack"],
    "flying-kick": ["Triple", "5 ft", "prone"],
    "choke-hold": ["−2", "1d3 rounds"],
    "locking-block": ["+4"],
    "incapacitator": ["double", "24 hours", "Paralyzation"],
    "immobilizing": ["−6", "−4"],
    "feint": ["+2"],
    "leap": ["4 ft up", "3 ft + 1 ft per level", "8 ft up", "10 ft + 1 ft per level", "10 ft run"],
    "speed": ["5 rounds", "1d3 rounds", "1 a day", "doubled"],
    "concentrated-push": ["1 ft per level", "over 3 ft", "+2"],
    "sticking-touch": ["+2", "AC 2 better"],
    "one-finger": ["within 1 ft per level", "Whole round"],
    "iron-fist": ["1d10"],
    "crushing-blow": ["½ in per level", "¼ in per level", "24 hours", "+ level", "Whole round"],
    "eagle-claw": ["3d10", "Whole round"],
    "fall": ["half"],
    "hurl": ["Double", "1d4 ft", "initiative"],
    "great-throw": ["Triple", "1 ft per level", "6 ft", "initiative"],
    "pain-touch": ["−2", "+2", "1d3 rounds", "humanoid"],
    "stunning-touch": ["1d4 rounds", "Paralyzation"],
    "paralyzing-touch": ["1d6 turns", "Paralyzation"],
    "distance-death": ["Triple", "no save", "save at −2", "1d6 turns", "Whole round"],
    "weapon-catch": ["+2"],
    "weapon-breaker": ["crushing blow", "bo stick against a sword"],
    "steel-cloth": ["6 to 10 ft", "spear (1d6/1d8)"],
    "meditation": ["2 hours"],
    "mental-resistance": ["+2"],
    "blind-fighting": ["−1"],
    "ironskin": ["2 better", "no armor"],
    "levitation": ["1 turn", "5 ft a round", "1 round"],
}


def write_whole_text(book, maneuver, figures):
    text = describe_maneuver(book, book.maneuvers[maneuver], figures)
    return " ".join(str(part) for part in vars(text).values())


@pytest.mark.parametrize("maneuver", FIGURES)
def test_the_text_gives_the_rules_figures(book, maneuver):
    text = write_whole_text(book, maneuver, BlowDice())
    assert [figure for figure in FIGURES[maneuver] if figure not in text] == []


def test_the_37_by_method(book):
    assert Counter(maneuver.method for maneuver in book.maneuvers.values()) == {
        "kick": 3,
        "lock": 4,
        "movement": 7,
        "push": 3,
        "strike": 3,
        "throw": 4,
        "vital-area": 4,
        "weapon": 3,
        "mental": 6,
    }


def test_which_are_constant(book):
    assert {maneuver.id for maneuver in book.maneuvers.values() if maneuver.is_constant} == {
        "prone-fighting",
        "immovability",
        "missile-deflection",
        "slow-resistance",
        "fall",
        "all-around-sight",
        "mental-resistance",
        "blind-fighting",
        "ironskin",
    }


def test_every_maneuver_uses_only_the_vocabulary(book):
    for maneuver in book.maneuvers.values():
        assert maneuver.success
        assert maneuver.cost in book.vocabulary.costs
        for need in maneuver.requires:
            assert need.kind in book.vocabulary.requirements
        for effect in maneuver.success + maneuver.failure:
            assert effect.kind in book.vocabulary.effects


def test_a_styles_own_dice_are_filled_in(book):
    assert "1d8 × 2" in write_whole_text(book, "circle-kick", find_style_dice(book, IRON_CRANE))
    assert "(2d4-1) × 3" in write_whole_text(book, "flying-kick", BlowDice(Dice.parse("2d4-1")))


def test_iron_fist_raises_crushing_blow_but_not_kicks(book):
    karate = find_style_dice(book, book.styles["karate"])
    assert "1d10 + level" in write_whole_text(book, "crushing-blow", karate)
    assert "1d6 × 2" in write_whole_text(book, "circle-kick", karate)


def test_the_rulebook_pickles(book):
    assert pickle.loads(pickle.dumps(book)).maneuvers == book.maneuvers


@pytest.mark.parametrize(
    ("dice", "level", "lasts"),
    [
        (None, None, "1 round per level"),
        (None, 1, "1 round"),
        (None, 3, "3 rounds"),
        (Dice(constant=1), None, "1 round + 1 round per level"),
        (Dice.die(4), 1, "1d4 + 1 rounds"),
    ],
)
def test_one_round_is_singular(book, dice, level, lasts):
    stun = Effect("stun", duration=Measure("round", dice, per_level=Fraction(1)))
    maneuver = replace(book.maneuvers["eagle-claw"], success=(stun,))
    assert describe_maneuver(book, maneuver, BlowDice(level=level)).duration == lasts
