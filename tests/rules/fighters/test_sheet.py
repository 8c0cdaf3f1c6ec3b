from dataclasses import replace

import pytest

from designer.rules import Foe, Style
from designer.rules.book.classes import Abilities
from designer.rules.characters.character import Lesson
from designer.rules.combat.rolls import number_to_hit
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.sheet import fighter_of
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.sheet import make_sheet
from tests.samples import adept, with_options

FORK = Style("Fork", "hard", "weapon", ("sai",), ("weapon-catch",), id="fork")


def numbers(book, character, rules="book"):
    return [figure.value for figure in make_sheet(book, character, rules).figures]


def text(book, character, maneuver):
    figures = Profile(book, fighter_of(book, character)).figures
    return describe_maneuver(book, book.maneuvers[maneuver], figures)


@pytest.mark.parametrize(
    ("who", "level", "expected"),
    # AC, attacks, to hit AC 0, damage and save. Jujutsu is AC 7, 2 attacks and 1d6.
    [
        ("fighter", 1, ["7", "2", "20", "1d6", "14"]),
        ("bushi", 10, ["5", "2", "12", "1d6", "8"]),
        ("samurai", 8, ["7", "2", "14", "1d6+3", "10"]),
        ("sohei", 4, ["7", "2", "18", "1d6", "9"]),
        ("wu-jen", 11, ["7", "2", "16", "1d6", "11"]),
        ("monk", 1, ["7", "2", "20", "1d6", "13"]),
        ("monk", 5, ["7", "2, 2, 2, then 3", "19", "1d6+1", "12"]),
        ("monk", 8, ["4", "2, then 3", "19", "2d6", "12"]),
        ("monk", 12, ["1", "3, then 4", "16", "3d6", "11"]),
        ("monk", 17, ["-3", "5", "12", "5d6", "9"]),
        ("monk", 30, ["-3", "5", "10", "5d6", "8"]),
    ],
)
def test_class_features(book, who, level, expected):
    assert numbers(book, adept(who, level, "jujutsu")) == expected


def test_a_ninja_attacks_as_its_other_class_and_saves_as_a_thief(book):
    ninja = adept("ninja", 7, "jujutsu", second_class="bushi")
    assert numbers(book, ninja, "myworld") == ["6", "2, then 4", "14", "1d6", "12"]


def test_a_kensai(book):
    kensai = adept("kensai", 8, "jujutsu", chosen_style="jujutsu", abilities=Abilities(10, 16))
    # Natural AC 23 - 16 - 3 beats the style's 7 - 2.
    assert numbers(book, kensai) == ["4", "2", "11", "1d6+3", "9"]
    assert numbers(book, replace(kensai, chosen_style=""))[2:4] == ["14", "1d6"]


def test_strength_and_dexterity(book):
    scores = Abilities(18, 17, exceptional=76)
    strong = adept("fighter", 1, "jujutsu", abilities=scores)
    assert numbers(book, strong) == ["4", "2", "18", "1d6+4", "14"]
    plain = with_options(book, strength_applies=False, dexterity_applies=False)
    assert numbers(plain, strong) == ["7", "2", "20", "1d6", "14"]
    assert numbers(book, replace(strong, character_class="monk"))[::3] == ["7", "1d6"]


def test_armor_and_ironskin(book):
    bare = adept("fighter", 1, "kung-fu")
    assert [numbers(book, replace(bare, armor=ac))[0] for ac in (None, 8, 3)] == ["4", "6", "3"]
    barred = with_options(book, arts_in_armor=False)
    assert numbers(barred, replace(bare, armor=8)) == ["8", "1", "20", "1d2", "14"]


def test_switching_style_changes_everything_but_the_constant_maneuvers(book):
    both = adept("fighter", 1, "karate", "kung-fu", style_in_use="karate")
    assert numbers(book, both) == ["6", "3", "20", "1d10", "14"]
    known = fighter_of(book, both).known
    assert {"eagle-claw", "ironskin", "missile-deflection"} <= set(known)
    assert "choke-hold" not in known
    assert numbers(book, replace(both, style_in_use="kung-fu"))[:2] == ["4", "2"]


def test_a_specialist_with_a_weapon(book):
    lessons = [Lesson("weapon", "sai"), Lesson("specialization", "sai")]
    armed = adept("fighter", 1, FORK, lessons=lessons, weapon_in_hand="sai")
    assert numbers(book, armed)[1:4] == ["2", "19", "1d4+2"]
    assert numbers(book, armed, "myworld")[1] == "2, then 4"
    untaught = adept("fighter", 1, "karate", lessons=lessons, weapon_in_hand="sai")
    assert numbers(book, untaught)[:2] == ["10", "1, then 2"]


def test_maneuvers_have_the_characters_own_numbers(book):
    samurai = adept("samurai", 6, "karate")
    assert "forward 9 ft" in text(book, samurai, "leap").success
    assert "forward 16 ft" in text(book, samurai, "leap").success
    assert "within 6 ft" in text(book, samurai, "one-finger").needs
    assert text(book, samurai, "crushing-blow").damage == "1d10+8"
    assert text(book, samurai, "circle-kick").damage == "1d6 × 2 + 2"
    assert text(book, samurai, "eagle-claw").damage == "3d10+2"
    monk = adept("monk", 9, "karate")
    assert text(book, monk, "circle-kick").damage == "1d6 × 2 + 1d6+1"
    assert text(book, monk, "eagle-claw").damage == "3d10"


def test_twenty_repeats():
    assert [number_to_hit(20, ac) for ac in (1, 0, -5, -6)] == [19, 20, 20, 21]


def test_a_sheet_has_actions_with_their_risks_and_what_is_always_at_work(book):
    speed = Lesson("maneuver", "speed", granted=True)
    monk = adept("monk", 7, "tae-kwon-do", "kung-fu", hit_points=25, lessons=(speed,))
    sheet = make_sheet(book, monk)
    actions = {known.maneuver.id: known for known in sheet.actions}
    kick = actions["flying-kick"]
    assert describe_maneuver(book, kick.maneuver, kick.dice).damage == "1d8 × 3 + 2"
    assert "fall" in actions["flying-kick"].brief.risks
    assert actions["flying-kick"].uses is None
    assert actions["speed"].uses == 1
    assert {"ironskin", "missile-deflection"} <= {each.maneuver.id for each in sheet.always_at_work}
    assert "ironskin" not in actions
    assert str(sheet.hit_points) == "25 when unhurt"
    assert str(sheet.movement) == "21 for a level 7 monk"
    assert str(sheet.saves["breath"]) == "15 for a level-7 monk"


def test_a_monsters_figures_have_their_reasons(book):
    # Four d8 average 18. Four hit dice hit AC 0 on 15, and save as a level-4 fighter does.
    sheet = make_sheet(book, Foe(name="Ogre", armor_class=5, hit_dice="4", hit_bonus=2))
    assert str(sheet.hit_points) == "18 on average for HD 4"
    assert [figure.terms for figure in sheet.figures] == [
        "AC 5",
        "1 for Ogre",
        "To hit AC 0: 13 = 15 for HD 4 - 2 own bonus",
        "Damage 1d6 for Ogre",
        "Save 13 for HD 4",
    ]
    assert str(make_sheet(book, Foe(save=9)).saves["paralyzation"]) == "9 as typed"
