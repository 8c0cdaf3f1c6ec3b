"""The option that adds a style's damage number to the weapons that it teaches."""

from dataclasses import replace

import pytest

from designer.rules import Fighter, HouseRules, Options, Style, house_ruled, standard_rulebook
from designer.rules.book.style import Stats
from designer.rules.characters.house_entries import house_marks
from designer.rules.fighters.fighter import Profile
from designer.rules.styles.numbers import weapon_as_taught

PRINTED = standard_rulebook()
BOOK = house_ruled(PRINTED, HouseRules(options=Options(style_adds_to_weapons=True)))
# Their damage numbers are 4 + 4, 3 + 2 and 2 + 2.
HARD_KICK = Style(form="hard", method="kick")
HARD_SOFT_LOCK = Style(form="hard-soft", method="lock")
SOFT_LOCK = Style(form="soft", method="lock")


@pytest.mark.parametrize(
    ("style", "weapon", "damage"),
    [
        # The first two are his own examples.
        (HARD_KICK, "spear", "1d6+1d8/2d8"),
        (HARD_SOFT_LOCK, "bo-stick", "2d6-1/1d4+1d6-1"),
        (SOFT_LOCK, "chain", "1d8+1/1d8"),
        (Style(form="hard", method="weapon"), "sai", "1d8/1d6"),
        (SOFT_LOCK, "broad-sword", "1d12/1d10+1"),
        # 8 + 10 is 18. 8 + 18 is 26, which is 14 and a d12.
        (HARD_KICK, "two-handed-sword", "1d8+1d10/1d6+1d8+1d12"),
        (HARD_KICK, "katana", "1d8+1d10/2d10"),
        (SOFT_LOCK, "whip", "1d6/2d3-1"),
        (HARD_KICK, "daikyu", "1d6/1d6"),
        (HARD_KICK, "lasso", "no damage"),
        (Style(stats=Stats(damage="1d6")), "sai", "1d10/1d8"),
        (Style(stats=Stats(damage="by weapon")), "sai", "1d4/1d2"),
    ],
)
def test_the_chart(style: Style, weapon: str, damage: str) -> None:
    teaching = replace(style, weapons=(weapon,))
    assert weapon_as_taught(BOOK, teaching, BOOK.weapons[weapon]).damage_text == damage


def test_a_fighter_has_it_only_with_the_option_and_a_taught_weapon() -> None:
    style = replace(HARD_KICK, weapons=("spear",))
    for book, weapon, damage in (
        (BOOK, "spear", "1d6+1d8"),
        (BOOK, "sai", "1d4"),
        (PRINTED, "spear", "1d6"),
    ):
        in_hand = Profile(book, Fighter("bushi", style=style, weapon=weapon)).weapon
        assert in_hand
        assert str(in_hand.damage) == damage


def test_only_a_style_with_weapons_is_marked() -> None:
    assert house_marks(BOOK, HARD_KICK) == []
    assert house_marks(BOOK, replace(HARD_KICK, weapons=("sai",))) == ["a taught weapon's damage"]
