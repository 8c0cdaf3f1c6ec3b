"""A school: a style with its people."""

from dataclasses import replace
from random import Random

import pytest

from designer.rules import check_character, roll_style
from designer.rules.advice.founding import Founding, found_schools, spread_levels, why_not_founded
from designer.rules.book.style import Style
from designer.rules.characters.character import DM, PLAYER, STYLE, Character, Lesson, Training
from designer.rules.characters.npc import bring_up_to_date, list_outdated
from designer.rules.characters.school import School, list_schools, tell_progress
from designer.rules.styles.numbers import is_weapon_style
from designer.storage.file_folder import new_id
from tests.samples import IRON_CRANE, found_school

CRANE = Style("Iron Crane", "hard", "kick", id="crane", master="Wu", master_id="wu")


def make_member(name, level=1, played_by=DM, begins_at=1):
    return Character(
        name,
        level=level,
        id=name.lower(),
        played_by=played_by,
        trainings=(Training(CRANE),),
        lessons=(Lesson(STYLE, CRANE.id, begins_at),),
    )


def test_a_school_has_its_master_then_its_students_by_level_and_its_players():
    wu = make_member("Wu", 7)
    junior = make_member("Aki", 1)
    senior = make_member("Ren", 3)
    hopeful = make_member("Li", played_by=PLAYER, begins_at=5)
    outsider = make_member("Bo", begins_at=5)
    empty = Style("Empty", id="empty")
    (school,) = list_schools([empty, CRANE], [junior, hopeful, senior, outsider, wu])
    assert school.npcs == (wu, senior, junior)
    assert school.players == (hopeful,)


def test_a_player_who_is_a_master_is_no_npc():
    wu = make_member("Wu", 9, PLAYER)
    (school,) = list_schools([CRANE], [wu])
    assert (school.master, school.npcs) == (wu, ())


def test_a_style_with_no_link_has_no_master_even_among_sheets_with_no_id():
    nameless = replace(make_member("Wu"), id="")
    (school,) = list_schools([replace(CRANE, master_id="")], [nameless])
    assert (school.master, school.students) == (None, (nameless,))


def test_a_copy_of_a_style_does_not_share_its_master():
    assert list_schools([replace(CRANE, id="copy")], [make_member("Wu")]) == []


@pytest.mark.parametrize(
    ("wish", "levels"),
    [
        ((0, 1, 3), ()),
        ((1, 1, 3), (3,)),
        ((3, 1, 3), (3, 2, 1)),
        ((4, 1, 3), (3, 2, 1, 1)),
        ((2, 5, 5), (5, 5)),
    ],
)
def test_students_fill_their_range_of_levels_and_most_are_beginners(wish, levels):
    assert spread_levels(*wish) == levels


@pytest.mark.parametrize("seed", range(2))
def test_each_school_of_a_town_has_a_secret_that_only_its_master_knows(book, seed):
    founding = Founding(new_styles=4, student_levels=(9, 1), keeps_a_secret=True)
    schools = found_schools(book, Random(seed), founding, [], (), new_id)
    people = [npc for school in schools for npc in school.npcs]
    assert list_schools([school.style for school in schools], people) == schools
    assert len({npc.name for npc in people}) == 12
    for school in schools:
        (secret,) = school.style.secrets
        taught = set(school.style.maneuvers) - book.classes["monk"].innate_levels.keys()
        ranks = [book.maneuvers[each].rank for each in taught]
        assert book.maneuvers[secret].rank == max(ranks) >= 3
        assert [each for each in schools if secret in each.style.maneuvers] == [school]
        assert school.master.level > 9
        assert tell_progress(book, school.master, school.style) == "knows all, including the secret"
        assert not any(secret in each.knows("maneuver") for each in school.students)


def test_a_school_of_a_built_in_style_has_its_own_copy(book):
    karate = book.styles["karate"]
    style = found_school(book, Random(1), karate, master_name="Amano Akira").style
    assert (style.name, style.master, style.maneuvers) == (
        "Amano Karate",
        "Amano Akira",
        karate.maneuvers,
    )
    assert style.id != karate.id
    assert found_school(book, Random(1), karate, master_class="").style == karate


def test_nobody_is_rolled_above_the_level_limit(book):
    assert (
        why_not_founded(book, Founding(student_levels=(18,))) == "A monk can't be above level 17."
    )
    assert why_not_founded(book, Founding(master_class="")) == "There is nobody to roll."


def test_a_master_rises_to_know_what_is_added_and_a_student_exchanges_what_is_dropped(book):
    karate = replace(book.styles["karate"], id="own")
    style = replace(karate, maneuvers=("circle-kick", "feint"))
    school = found_school(
        book,
        Random(1),
        style,
        master_class="bushi",
        master_level=3,
        student_class="thief",
        student_levels=(1,),
    )
    assert list_outdated(book, school) == []
    newer = replace(
        school.style,
        maneuvers=("iron-fist", "meditation", "choke-hold", "crushing-blow", "eagle-claw"),
    )
    assert list_outdated(book, replace(school, style=newer)) == list(school.npcs)
    master, student = (bring_up_to_date(book, npc, newer) for npc in school.npcs)
    assert set(master.knows("maneuver")) == set(newer.maneuvers)
    assert master.level > 3
    assert master.hit_points > school.master.hit_points
    # A thief of level 1 has two slots: the style, and one maneuver of the first rank.
    (learned,) = student.knows("maneuver")
    assert (student.level, learned in newer.maneuvers, book.maneuvers[learned].rank) == (1, True, 1)


@pytest.mark.parametrize("class_id", ["monk", "samurai", "kensai", "ninja", "wu-jen"])
def test_whatever_a_style_becomes_its_npcs_end_legal_and_up_to_date(book, class_id):
    rng = Random(class_id)
    for _ in range(4):
        style = replace(roll_style(book, rng), id="own")
        school = found_school(
            book, rng, style, master_class=class_id, student_class=class_id, student_levels=(6, 1)
        )
        newer = replace(roll_style(book, rng), id="own", master_id=school.master.id)
        npcs = [bring_up_to_date(book, npc, newer) for npc in school.npcs]
        assert list_outdated(book, *list_schools([newer], npcs)) == []
        for old, npc in zip(school.npcs, npcs, strict=True):
            assert check_character(book, npc) == []
            assert set(npc.knows("maneuver")) <= set(newer.maneuvers)
            assert (npc.id, npc.name) == (old.id, old.name)
            assert npc.weapon_in_hand in newer.weapons or not is_weapon_style(book, newer)


def test_an_npc_who_breaks_a_rule_by_the_dms_choice_keeps_its_lessons(book):
    school = found_school(book, Random(1), replace(IRON_CRANE, id="own"))
    overspent = replace(
        school.master, lessons=(*school.master.lessons, Lesson("other", "Tea", slots=40))
    )
    newer = school.style.adding("choke-hold")
    assert bring_up_to_date(book, overspent, newer).lessons == overspent.lessons


def test_what_every_monk_knows_is_never_the_secret(book):
    maneuvers = ("feint", "prone-fighting", "immovability", "missile-deflection")
    school = School(Style("Willow", "soft", "movement", maneuvers=maneuvers, id="w"))
    founding = Founding((school,), student_levels=(2,), keeps_a_secret=True)
    (founded,) = found_schools(book, Random(1), founding, [], (), new_id)
    assert founded.style.secrets == ("immovability",)
    assert "secret" not in tell_progress(book, founded.students[0], founded.style)
