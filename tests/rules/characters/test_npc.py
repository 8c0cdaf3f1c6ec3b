from dataclasses import replace
from random import Random

import pytest

from designer.rules import HouseRules, InputError, Options, house_ruled, roll_npc, roll_style
from designer.rules.book.entries import Entries
from designer.rules.characters.lessons import with_usual_hit_points
from designer.rules.characters.npc import (
    list_kits,
    master_level,
    mastery_level,
    roll_master,
    roll_person,
)
from designer.rules.characters.students import make_student
from designer.rules.characters.todo import list_tasks
from designer.rules.styles.numbers import is_weapon_style
from tests.samples import found_school

DAISHO_AND_BOW = ["katana", "wakizashi", "daikyu"]


def roll(book, style_id, class_id, level):
    return roll_npc(book, Random(1), book.styles[style_id], class_id, level)


def list_warnings(book, npc):
    return [task.message for task in list_tasks(book, npc, {}) if task.severity != "note"]


@pytest.mark.parametrize("culture", ["japanese", "chinese", "korean", "vietnamese"])
def test_a_whole_school_is_of_one_culture_and_repeats_no_name(book, culture):
    own = book.names.cultures[culture]
    school = found_school(
        book, Random(2), book.styles["karate"], student_levels=(1,) * 20, culture=culture
    ).npcs
    families, given = zip(*(each.name.split()[-2:] for each in school), strict=True)
    assert set(families) <= set(own.families or book.names.families)
    assert set(given) <= set(own.people or book.names.people)
    assert len({*families, *given}) == 42


def test_a_program_can_still_give_its_own_names(book):
    book = replace(book, names=replace(book.names, families=("Smith",), people=("Ann",)))
    school = found_school(book, Random(1), book.styles["karate"], student_levels=(1,)).npcs
    assert [each.name for each in school] == ["Smith Ann", "Smith Ann 2"]


def test_an_unknown_culture_is_named(book):
    with pytest.raises(InputError, match='korean or vietnamese, not "elvish"'):
        roll_person(book, Random(1), "elvish")


def test_each_class_has_a_kit_of_real_things_that_it_may_wear(book):
    assert set(list_kits()) == set(book.classes)
    for kit in list_kits().values():
        for weapons in (*kit.weapons, *kit.spare_weapons):
            assert not any(book.weapons[each].exclusive for each in weapons)
        for outfits in kit.armor.values():
            worn = [book.armor[each] for outfit in outfits for each in outfit]
            assert all(map(book.classes[kit.id].may_wear, worn))


def test_a_new_samurai_has_a_style_a_maneuver_and_three_weapons_for_five_slots(book):
    samurai = roll(book, "jujutsu", "samurai", 1)
    assert samurai.knows("style") == ["jujutsu"]
    assert len(samurai.knows("maneuver")) == 1
    assert samurai.knows("weapon") == DAISHO_AND_BOW
    assert samurai.worn
    assert samurai.weapon_in_hand == ""
    assert roll(book, "jujutsu", "samurai", 5).worn == ("o-yoroi",)


def test_with_two_slots_the_style_comes_before_any_weapon(book):
    assert [lesson.kind for lesson in roll(book, "karate", "thief", 1).lessons] == [
        "style",
        "maneuver",
    ]
    assert roll(book, "karate", "thief", 5).knows("weapon") == ["short-sword"]


def test_a_monk_wears_nothing_and_a_ninja_has_ninja_weapons(book):
    assert roll(book, "karate", "monk", 9).worn == ()
    weapons = roll(book, "karate", "ninja", 1).knows("weapon")
    assert weapons[0] == "ninja-to"
    assert all(book.weapons[each].ninja_weapon for each in weapons)


def test_a_sohei_favors_his_naginata(book):
    assert roll(book, "karate", "sohei", 1).chosen_weapon == "naginata"


def test_armor_is_left_off_where_it_would_spoil_the_style(book):
    assert roll(book, "kung-fu", "samurai", 2).worn
    ironskinned = roll(book, "kung-fu", "samurai", 12)
    assert "ironskin" in ironskinned.knows("maneuver")
    assert ironskinned.worn == ()
    strict = house_ruled(book, HouseRules("Strict", options=Options(arts_in_armor=False)))
    assert roll(strict, "karate", "samurai", 2).worn == ()


def test_a_house_class_is_fitted_out_as_one_that_fights_like_it(book):
    pirate = replace(book.classes["bushi"], id="wako", name="Wako", permitted_armor=("hide",))
    book = house_ruled(book, HouseRules("Coast", entries=Entries(classes=(pirate,))))
    npc = roll(book, "karate", "wako", 1)
    assert npc.knows("weapon")[0] in ("katana", "naginata", "spear", "tetsubo")
    assert npc.worn == ("hide",)


def test_a_master_is_high_enough_for_weapons_or_else_goes_without(book):
    jujutsu = book.styles["jujutsu"]
    # The style and its 11 maneuvers are 12 slots. A samurai has 4 more than his level.
    assert mastery_level(book, jujutsu, "samurai") == 8
    assert master_level(book, jujutsu, "samurai") == 11
    for level, weapons in ((8, 0), (9, 1), (11, 3)):
        master = roll_master(book, Random(1), jujutsu, "samurai", level)
        assert len(master.knows("maneuver")) == 11
        assert master.knows("weapon") == DAISHO_AND_BOW[:weapons]


@pytest.mark.long
def test_npcs_of_every_class_get_no_warning_and_fight_in_their_style(book):
    rng = Random(7)
    for class_id in [*book.classes] * 2:
        style = replace(roll_style(book, rng), id="rolled")
        master = roll_master(book, rng, style, class_id)
        assert master.hit_points >= with_usual_hit_points(book, master).hit_points
        for npc in (master, roll_npc(book, rng, style, class_id, rng.randint(1, 14))):
            assert list_warnings(book, npc) == []
            assert npc.knows("style") == ["rolled"]
            assert npc.weapon_in_hand in (style.weapons if is_weapon_style(book, style) else [""])
        if (mastery_level(book, style, class_id) or 99) <= master.level:
            innate = book.class_of(class_id, master.second_class).innate_at(master.level)
            assert set(style.maneuvers) <= {*master.knows("maneuver"), *innate}


def test_the_advices_student_has_no_gear(book):
    student = make_student(book, book.styles["karate"], "samurai", 9)
    assert (student.knows("weapon"), student.worn) == ([], ())
