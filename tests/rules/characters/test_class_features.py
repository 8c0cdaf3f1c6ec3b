"""The classes' hit dice, saves and features. Each value is worked out from the rules."""

from dataclasses import replace
from random import Random

import pytest

from designer.rules import Fighter, Goal, HouseRules, Style
from designer.rules.book.classes import Abilities, CharacterClass
from designer.rules.book.entries import Entries
from designer.rules.book.house_rules import house_ruled
from designer.rules.book.maneuver import SAVE_FIELDS
from designer.rules.characters.character import Lesson, Plan
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import (
    average_hit_points,
    level_gain,
    level_up,
    usual_gain,
    with_abilities,
)
from designer.rules.characters.npc import roll_npc
from designer.rules.characters.planner import aim_at, earliest_schedule, plan_ledger
from designer.rules.characters.students import make_student
from designer.rules.characters.todo import list_tasks
from designer.rules.fighters.attack_lines import sheet_figures
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.fighter_actions import FighterActions
from designer.rules.fighters.sheet import fighter_of
from designer.rules.text.sheet import make_sheet
from designer.storage.formats.character_file import character_from_json, character_to_json
from designer.storage.formats.codec import PLAIN
from designer.storage.formats.style_file import HOUSE_RULES
from tests.samples import student, with_options

STILL_MIND = Style(
    id="mind",
    name="Still Mind",
    form="soft",
    method="push",
    weapons=("sai",),
    maneuvers=("meditation", "all-around-sight"),
)


def tasks_of(book, character):
    return {task.code: task for task in list_tasks(book, character, {})}


def movement_of(book, character):
    return make_sheet(book, character).movement.value


def terms_of(book, fighter):
    return " ".join(figure.terms for figure in sheet_figures(Profile(book, fighter)))


@pytest.mark.parametrize(
    ("class_id", "second", "level", "constitution", "average"),
    [
        ("bushi", "", 10, 10, 52),
        ("fighter", "", 11, 18, 92),
        ("monk", "", 1, 10, 5),
        ("monk", "", 17, 10, 45),
        ("ranger", "", 1, 17, 15),
        ("ranger", "", 11, 10, 52),
        ("cavalier", "", 1, 10, 9),
        ("barbarian", "", 9, 16, 88),
        ("wu-jen", "", 2, 10, 7),
        ("thief", "", 4, 18, 22),
        ("sohei", "", 2, 18, 19),
        ("magic-user", "", 4, 3, 5),
        ("ninja", "bushi", 2, 16, 13),
        ("ninja", "bushi", 10, 10, 43),
    ],
)
def test_average_hit_points_follow_the_tables(book, class_id, second, level, constitution, average):
    assert average_hit_points(book, class_id, level, second, constitution) == average


def test_a_new_level_counts_constitution_only_while_there_are_dice(book):
    hardy = student("bushi", 1, abilities=Abilities(constitution=17))
    rng = Random(1)
    assert usual_gain(book, hardy) == 8
    assert {level_gain(book, hardy, 2).roll(rng) for _ in range(200)} == set(range(4, 14))
    assert usual_gain(book, replace(hardy, level=9)) == 2


def test_hit_points_follow_constitution(book):
    hardy = Abilities(constitution=16)
    assert with_abilities(book, student("bushi", 2, hit_points=11), hardy).hit_points == 15
    assert with_abilities(book, student("bushi", 2, hit_points=12), hardy).hit_points == 16


def test_an_npc_rolls_no_dice_after_the_last(book):
    ninth = roll_npc(book, Random(4), STILL_MIND, "fighter", 9)
    twelfth = roll_npc(book, Random(4), STILL_MIND, "fighter", 12)
    assert twelfth.hit_points == ninth.hit_points + 9


@pytest.mark.parametrize(
    ("fighter", "saves"),
    [
        (Fighter("samurai", 3), [13, 14, 15, 16, 16]),
        (Fighter("kensai", 9), [7, 8, 9, 8, 10]),
        (Fighter("paladin", 1), [12, 13, 14, 15, 15]),
        (Fighter("barbarian", 10), [8, 9, 10, 9, 9]),
        (Fighter("sohei", 19), [2, 5, 6, 8, 7]),
        (Fighter("ninja", 5, second_class="bushi"), [12, 11, 12, 15, 13]),
        (Fighter("wu-jen", 11), [11, 9, 7, 11, 8]),
    ],
)
def test_all_five_saves(book, fighter, saves):
    profile = Profile(book, fighter)
    assert [profile.save_against(danger).value for danger in SAVE_FIELDS] == saves
    assert f"{saves[-1]} against spells" in terms_of(book, fighter)


def test_movement_is_12_unless_typed_or_a_monks(book):
    assert movement_of(book, student("bushi", 9)) == 12
    assert [movement_of(book, student("monk", level)) for level in (1, 16, 17)] == [15, 30, 32]
    saved = character_to_json(student("monk", 1, movement=9))
    assert movement_of(book, character_from_json(saved)) == 9


def test_a_monks_weapon_gains_1_for_each_2_levels(book):
    profile = Profile(book, Fighter("monk", 7, weapon="spear"))
    blow, _ = FighterActions(profile).weapon_blows()
    assert blow.added.constant == 3
    assert profile.bonus_to_damage(armed=False).value == 0


def test_a_samurais_damage_goes_on_rising(book):
    samurai = [Profile(book, Fighter("samurai", level)) for level in (1, 2, 13, 14, 20)]
    assert [each.bonus_to_damage(armed=True).value for each in samurai] == [0, 1, 4, 5, 7]


def test_a_kensais_style_gets_no_dexterity(book):
    kensai = Fighter("kensai", 1, book.styles["kung-fu"], abilities=Abilities(dexterity=16))
    assert Profile(book, kensai).armor_class.value == 6
    assert Profile(book, replace(kensai, level=6)).armor_class.value == 5
    assert "Dexterity counts only towards natural AC." in terms_of(book, kensai)


def test_the_sheet_says_why_a_bonus_does_not_count(book):
    gifted = Fighter("bushi", 5, book.styles["karate"], abilities=Abilities(17, 16))
    assert "count" not in terms_of(book, gifted)
    monk = terms_of(book, replace(gifted, character_class="monk"))
    assert "A monk's Strength doesn't count." in monk
    assert "A monk's Dexterity doesn't count." in monk
    assert "only with the chosen" in terms_of(book, replace(gifted, character_class="kensai"))
    assert "The armor is no better" in terms_of(book, replace(gifted, armor=9))
    strict = with_options(book, strength_applies=False, dexterity_applies=False)
    assert terms_of(strict, gifted).count("By your house rules") == 3


@pytest.mark.parametrize(
    ("class_id", "level", "knows"),
    [("shukenja", 1, True), ("kensai", 3, False), ("kensai", 4, True)],
)
def test_meditation_comes_free(book, class_id, level, knows):
    profile = Profile(book, fighter_of(book, student(class_id, level)))
    assert (book.maneuvers["meditation"] in profile.usable) == knows


def test_a_kensai_may_buy_meditation_before_it_is_free(book):
    novice = student("kensai", 1, STILL_MIND, chosen_style="mind")
    schedule = earliest_schedule(book, novice, [Goal("mind")])
    assert schedule.level == 1
    assert not Ledger(book, novice, schedule.lessons).faults
    assert "all-around-sight" in make_student(book, STILL_MIND, "kensai", 1).knows("maneuver")
    later = earliest_schedule(book, replace(novice, level=4), [Goal("mind")])
    assert [lesson.subject for lesson in later.lessons] == ["mind", "all-around-sight"]


def test_to_do_warns_of_what_the_class_cannot_have(book):
    assert "level-limit" not in tasks_of(book, student("monk", 17))
    assert "class-armor" not in tasks_of(book, student("bushi", 1, armor=5))
    tasks = tasks_of(book, student("monk", 18, armor=5))
    assert tasks["level-limit"].message == "No monk can rise above level 17."
    assert tasks["class-armor"].remedies[0][1].armor is None


def test_to_do_warns_of_a_martial_arts_weapon_with_no_style(book):
    weapons = [Lesson("weapon", "sai"), Lesson("weapon", "spear")]
    task = tasks_of(book, student("bushi", 1, lessons=weapons))["weapon-without-style"]
    assert task.message.startswith("The sai is")
    for _, mended in task.remedies:
        assert "weapon-without-style" not in tasks_of(book, mended)
    pupil = student("bushi", 1, STILL_MIND, learned=[(1, "mind")], lessons=weapons)
    assert "weapon-without-style" not in tasks_of(book, pupil)


@pytest.mark.parametrize("has_goals", [True, False])
def test_a_plan_that_a_level_up_overtakes_is_redone(book, has_goals):
    novice = aim_at(book, student("bushi", 1, "karate"), [Goal("karate", "eagle-claw")])
    if not has_goals:
        novice = novice.with_plan(Plan(lessons=novice.plan.lessons))
    after = level_up(book, novice, [Lesson("other", "Poetry", 2, slots=3)], 5)
    ledger = plan_ledger(book, after)
    assert not ledger.faults
    assert ledger.since("maneuver", "eagle-claw")
    assert level_up(book, novice, [], 5).plan == novice.plan


def test_classes_and_tables_of_the_first_release_get_what_they_lack(book):
    old_monk = CharacterClass("monk", "Monk", 6, 2, "cleric", hit_die=6)
    old_ninja = CharacterClass("ninja", "Ninja", 3, 3, "thief", companions=("bushi",))
    pirate = CharacterClass("pirate", "Pirate", 3, 3, "fighter", hit_die=8, fighter_type=True)
    written = PLAIN.encode(book.tables)
    for key in ("petrification_saves", "rod_saves", "breath_saves", "spell_saves"):
        del written[key]
    del written["constitution_hit_points"]
    old_rules = HouseRules(entries=Entries(classes=(old_monk, old_ninja, pirate)))
    ours = house_ruled(
        book, HOUSE_RULES.from_json(HOUSE_RULES.to_json(old_rules) | {"tables": written})
    )

    assert ours.tables == book.tables
    assert average_hit_points(ours, "monk", 1) == 7
    assert average_hit_points(ours, "ninja", 2, "bushi") == 9
    assert average_hit_points(ours, "pirate", 12, constitution=18) == 102
    assert movement_of(ours, student("monk", 1)) == 15
