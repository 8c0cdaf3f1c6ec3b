from dataclasses import replace

import pytest

from designer.rules import InputError, Options, Style, style_numbers
from designer.rules.book.style import Rolls, Stats
from designer.rules.dice import Dice

# Worked from Table 69: AC, attacks and damage for the hard, soft and hard/soft forms.
TABLE = {
    "kick": ("Foot", (8, 2, "1d8"), (6, 1, "1d6"), (7, 2, "1d8")),
    "lock": ("Body", (8, 2, "1d6"), (6, 1, "1d4"), (7, 2, "1d6")),
    "movement": ("Legs", (7, 2, "1d6"), (5, 1, "1d4"), (6, 2, "1d6")),
    "push": ("Hand", (7, 2, "1d6"), (5, 1, "1d4"), (6, 2, "1d4")),
    "strike": ("Hand", (8, 2, "1d8"), (6, 1, "1d6"), (7, 2, "1d8")),
    "throw": ("Body", (8, 2, "1d6"), (6, 1, "1d4"), (7, 2, "1d6")),
    "vital-area": ("Hand & Foot", (7, 2, "1d8"), (5, 1, "1d6"), (6, 2, "1d8")),
    "weapon": ("Hand & Arm", (8, 2, "by weapon"), (6, 1, "by weapon"), (7, 2, "by weapon")),
}


def read_numbers(book, style):
    numbers = style_numbers(book, style)
    return numbers.armor_class.value, numbers.attacks.value, str(numbers.damage), numbers.body_part


@pytest.mark.parametrize("method", TABLE)
def test_table_69(book, method):
    part, *rows = TABLE[method]
    for form, row in zip(("hard", "soft", "hard-soft"), rows, strict=True):
        assert read_numbers(book, Style(form=form, method=method)) == (*row, part)


@pytest.mark.parametrize(
    ("style", "numbers", "maneuvers"),
    [
        (
            "karate",
            (8, 3, "1d6", "Hand"),
            {"strike": [1, 2, 3], "kick": [1], "movement": [1], "mental": [1]},
        ),
        (
            "kung-fu",
            (6, 2, "1d6", "Hand"),
            {"lock": [1, 2, 3], "strike": [1, 2], "kick": [2], "movement": [4], "mental": [5]},
        ),
        (
            "tae-kwon-do",
            (8, 1, "1d8", "Foot"),
            {"kick": [1, 2, 3], "strike": [1], "throw": [4], "movement": [5]},
        ),
        (
            "jujutsu",
            (7, 2, "1d6", "Hand"),
            {"throw": [1, 2, 3, 4], "movement": [1, 3], "vital-area": [1, 2], "mental": [1, 2, 3]},
        ),
    ],
)
def test_table_68(book, style, numbers, maneuvers):
    assert read_numbers(book, book.styles[style]) == numbers
    ranks_by_method = {}
    for maneuver in book.in_learning_order(book.styles[style].maneuvers):
        ranks_by_method.setdefault(maneuver.method, []).append(maneuver.rank)
    assert ranks_by_method == maneuvers


def test_numbers_carry_their_terms(book):
    assert style_numbers(book, Style(form="soft", method="lock")).explained() == [
        "AC 6 = 10 - 3 soft - 1 lock",
        "Attacks 1 = 0 soft + 1 lock",
        "Damage 1d4, from 4 = 2 soft + 2 lock",
    ]


@pytest.mark.parametrize(
    ("form", "method", "dice"),
    [
        ("soft", "push", "1d3"),
        ("hard", "push", "2d3-1"),
        ("hard-soft", "kick", "2d4-1"),
        ("hard", "kick", "1d8"),
    ],
)
def test_exact_damage(book, form, method, dice):
    exact = replace(book, options=Options(exact_damage=True))
    assert str(style_numbers(exact, Style(form=form, method=method)).damage) == dice


def test_a_weapon_style_does_1d4_unarmed(book):
    assert style_numbers(book, Style(form="hard", method="weapon")).damage.unarmed == Dice.die(4)


def test_stated_numbers_override_one_by_one(book):
    style = Style(form="hard", method="kick", stats=Stats(armor_class=0, damage="1d5"))
    assert read_numbers(book, style) == (0, 2, "1d5", "Foot")


@pytest.mark.parametrize(
    ("text", "shown", "mean"),
    [("1d5", "1d5", 3), ("2d4-1", "2d4-1", 4), (" 1D4 + d6 - 1", "1d4+1d6-1", 5), ("3", "3", 3)],
)
def test_dice(text, shown, mean):
    dice = Dice.parse(text)
    assert str(dice) == shown
    assert dice.mean == mean


@pytest.mark.parametrize(
    "text", ["", "d", "1d", "1d0", "0d6", "1d6+", "1d6 2", "999d6", "x" * 9999]
)
def test_bad_dice(text):
    with pytest.raises(InputError):
        Dice.parse(text)


def test_a_die_has_only_its_own_faces():
    with pytest.raises(InputError, match="d3"):
        Rolls(other=4)
