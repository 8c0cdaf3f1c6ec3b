"""Weapons and armor on the sheet. Every number is worked by hand from the tables."""

from dataclasses import replace

import pytest

from designer.rules import Fighter, HouseRules, Options, house_ruled
from designer.rules.book.classes import Abilities
from designer.rules.characters.character import Lesson
from designer.rules.characters.gear import make_outfit, wear
from designer.rules.fighters.attack_lines import sheet_figures
from designer.rules.fighters.counts import attack_count
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.sheet import fighter_of
from designer.rules.text.sheet import make_sheet, name_armor
from tests.rules.strategies import BOOK
from tests.samples import adept

JUJUTSU = BOOK.styles["jujutsu"]


def samurai(**more):
    """Level 5: 16 to hit AC 0, 3/2 attacks and +2 damage. Strength is +1/+1, Dexterity +1/-2."""
    weapons = ("katana", "wakizashi", "daikyu", "dagger")
    lessons = [Lesson("weapon", weapon) for weapon in weapons]
    lessons.append(Lesson("specialization", "katana"))
    scores = Abilities(strength=17, dexterity=16)
    return adept("samurai", 5, JUJUTSU, lessons=lessons, abilities=scores, **more)


def lines_of(character):
    return {
        line.name: (line.attacks.value, line.to_hit.value, line.damage.value, line.large_damage)
        for line in make_sheet(BOOK, character).arms
    }


def profile_of(character, book=BOOK):
    return Profile(book, fighter_of(book, character))


def test_a_samurai_has_a_line_for_each_weapon():
    assert lines_of(samurai(weapon_bonuses={"katana": 1})) == {
        "Empty hands": ("2", "15", "1d6+3", "1d6+3"),
        # Strength, specialist and magic: +3 to hit, and +1 +2 +1 +2 damage.
        "Katana +1": ("2", "13", "1d10+6", "1d12+6"),
        "Wakizashi": ("1, then 2", "15", "1d8+3", "1d8+3"),
        # Dexterity to hit, and no Strength.
        "Daikyu": ("2", "15", "1d6+2", "1d6+2"),
        "Dagger": ("1, then 2", "15", "1d4+3", "1d3+3"),
        "Dagger, thrown": ("2", "15", "1d4+3", "1d3+3"),
    }


def test_a_missile_has_its_ranges_and_a_bow_its_arrowhead():
    lines = make_sheet(BOOK, samurai(arrows="arrow-leaf-head")).arms
    assert {line.name: line.ranges for line in lines if line.ranges} == {
        "Daikyu": "210/420/630 ft",
        "Dagger, thrown": "30/60/90 ft",
    }
    assert lines_of(samurai(arrows="arrow-leaf-head"))["Daikyu"][2:] == ("1d8+2", "1d6+2")


def test_a_weapons_plus_does_nothing_for_empty_hands():
    armed = Profile(BOOK, Fighter("fighter", 1, JUJUTSU, weapon="katana", weapon_bonus=2))
    assert (armed.to_hit(0, armed=True).value, armed.to_hit(0, armed=False).value) == (18, 20)


@pytest.mark.parametrize(
    ("character_class", "to_hit", "damage"),
    [("sohei", 19, 1), ("wu-jen", 19, 0), ("bushi", 20, 0)],
)
def test_a_sohei_and_a_wu_jen_favor_one_weapon(character_class, to_hit, damage):
    profile = Profile(BOOK, Fighter(character_class, 1, weapon="naginata", chosen_weapon=True))
    assert profile.to_hit(0, armed=True).value == to_hit
    assert profile.bonus_to_damage(armed=True).value == damage


@pytest.mark.parametrize(
    ("second_class", "level", "weapon", "in_two_rounds"),
    [
        ("yakuza", 6, "ninja-to", 2),
        ("yakuza", 7, "ninja-to", 3),
        ("yakuza", 15, "ninja-to", 4),
        ("yakuza", 15, "katana", 2),
        ("bushi", 6, "ninja-to", 2),
        ("bushi", 6, "katana", 3),
        ("bushi", 15, "shuriken-large-star", 6),
    ],
)
def test_a_ninjas_rate_is_for_ninja_weapons(second_class, level, weapon, in_two_rounds):
    profile = Profile(BOOK, Fighter("ninja", level, weapon=weapon, second_class=second_class))
    assert sum(attack_count(profile, "book", number).total for number in (1, 2)) == in_two_rounds


@pytest.mark.parametrize(
    ("weapon", "shots"), [("heavy-crossbow", [1, 0, 1, 0]), ("metsubishi", [1, 0, 0, 1])]
)
def test_a_slow_weapon_starts_loaded(weapon, shots):
    profile = Profile(BOOK, Fighter("samurai", 9, weapon=weapon, specialized=True))
    assert [attack_count(profile, "myworld", each, True).total for each in (1, 2, 3, 4)] == shots


@pytest.mark.parametrize(
    ("worn", "armor_class", "from_behind"),
    [
        (("o-yoroi",), 3, 3),
        (("chain-mail", "shield"), 4, 5),
        (("kote", "do-maru", "haidate"), 6, 6),
        (("hara-ate", "sune-ate"), 7, 9),
        (("leather", "do-maru"), 8, 8),
        (("haramaki", "do-maru"), 8, 8),
        (("sode",), 10, 10),
        (("sode", "haramaki"), 8, 8),
        (("shield", "buckler", "jingasa"), 9, 10),
    ],
)
def test_armor_by_name(worn, armor_class, from_behind):
    defences = Profile(BOOK, Fighter("bushi", worn=worn)).defences
    assert defences.armor_class().value == armor_class
    assert defences.armor_class(from_behind=True).value == from_behind


def test_a_typed_ac_is_in_place_of_a_suit_and_takes_a_shield():
    profile = Profile(BOOK, Fighter("bushi", armor=6, worn=("o-yoroi", "shield")))
    assert profile.armor_class.value == 5
    assert profile.outfit.why_idle == (
        "The o-yoroi doesn't count, as an AC is typed in its place.",
    )


def test_a_two_handed_weapon_leaves_no_hand_for_the_shield():
    fighter = Fighter("bushi", weapon="naginata", worn=("shield",))
    armor_class = sheet_figures(Profile(BOOK, fighter))[0]
    assert armor_class.value == "10"
    assert "The naginata leaves no hand for the shield." in armor_class.terms
    assert Profile(BOOK, replace(fighter, worn=("buckler",))).armor_class.value == 9


def test_putting_armor_on_takes_off_what_it_cannot_go_with():
    worn = ("do-maru", "kote", "shield", "jingasa")
    assert wear(BOOK, worn, BOOK.armor["haramaki"]) == ("kote", "shield", "jingasa", "haramaki")
    assert wear(BOOK, worn, BOOK.armor["o-yoroi"]) == ("shield", "jingasa", "o-yoroi")
    assert not make_outfit(BOOK, ("shield", "jingasa")).is_armored


def test_the_sheet_says_what_armor_does_to_the_style():
    in_armor = samurai(worn=("o-yoroi",))
    assert profile_of(in_armor).armor_class.value == 1
    assert make_sheet(BOOK, in_armor).armor_in_style == (
        "The armor's AC 3 is used in place of Jujutsu's 7. "
        "The style's attacks and maneuvers work as usual."
    )
    strict = house_ruled(BOOK, HouseRules(options=Options(arts_in_armor=False)))
    assert "can't be used in armor" in make_sheet(strict, in_armor).armor_in_style
    assert make_sheet(BOOK, samurai()).armor_in_style == ""


def test_a_shield_rules_out_throws_and_armor_rules_out_ironskin():
    style = replace(JUJUTSU, maneuvers=("hurl", "ironskin", "feint"))
    character = adept("bushi", 1, style, worn=("leather", "shield"))
    assert name_armor(make_sheet(BOOK, character).armor) == "Leather and shield"
    assert [maneuver.id for maneuver in profile_of(character).usable] == ["feint"]
    assert make_sheet(BOOK, character).armor_in_style.endswith(
        "Ironskin can't be used in armor. The shield takes a hand, which rules out Hurl."
    )
