from dataclasses import replace
from random import Random

import pytest

from designer.rules import Style, check_character, roll_npc, roll_style
from designer.rules.book.house_rules import HouseRules, house_ruled
from designer.rules.book.rulebook import Options
from designer.rules.characters.character import Lesson
from designer.rules.characters.costs import slots_at
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import (
    at_level,
    learn,
    make_other_lesson,
    why_not,
    without_style,
)
from designer.rules.characters.npc import mastery_level
from designer.rules.characters.steps import list_steps
from designer.rules.characters.todo import list_tasks
from tests.samples import found_school, student

KARATE = (1, "karate")


def codes(book, character):
    return [task.code for task in check_character(book, character)]


@pytest.mark.parametrize(
    ("who", "second", "level", "slots"),
    [
        ("fighter", "", 3, 4),
        ("fighter", "", 4, 5),
        ("samurai", "", 12, 16),
        ("magic-user", "", 7, 2),
        ("druid", "", 6, 3),
        ("ninja", "bushi", 7, (2 + 2) + (4 + 3)),
    ],
)
def test_slots(book, who, second, level, slots):
    assert slots_at(book, student(who, level, second_class=second), level).value == slots


@pytest.mark.parametrize(
    ("learned", "code"),
    [
        ([(1, "karate", "feint")], "style-first"),
        ([KARATE, (1, "karate", "crushing-blow")], "out-of-order"),
        ([KARATE, (1, "karate", "feint"), (1, "karate", "iron-fist")], "over-cap"),
        ([KARATE, (1, "karate", "hurl")], "not-taught"),
        ([KARATE, (5, "karate", "feint")], "above-level"),
    ],
)
def test_a_broken_rule_is_named_and_each_remedy_mends_it(book, learned, code):
    (task,) = check_character(book, student("samurai", 2, "karate", learned=learned))
    assert task.code == code
    assert [codes(book, mended) for _, mended in task.remedies] == [[], []]


def test_changing_class_keeps_the_lessons_and_shows_the_problems(book):
    samurai = student("samurai", 1, "karate", learned=[KARATE, (1, "karate", "feint")])
    assert codes(book, samurai) == []
    assert codes(book, replace(samurai, character_class="magic-user")) == ["overspent"]
    assert codes(book, replace(samurai, character_class="ninja")) == ["second-class"]
    assert "unknown-class" in codes(book, replace(samurai, character_class="bard"))


def test_only_some_classes_specialize(book):
    lessons = [Lesson("weapon", "sai"), Lesson("specialization", "sai")]
    assert codes(book, student("bushi", 1, lessons=lessons)) == []
    assert codes(book, student("ninja", 1, lessons=lessons, second_class="bushi")) == []
    assert codes(book, student("monk", 1, lessons=lessons)) == ["no-specialist"]
    assert codes(book, student("bushi", 1, lessons=lessons[1:])) == ["weapon-first"]


def test_a_weapon_style_includes_its_first_weapon(book):
    style = Style("Fork", "hard", "weapon", ("sai", "jitte"), ("weapon-catch",), id="fork")
    character = learn(book, student("bushi", 1, style), [Lesson("style", "fork")])
    assert (character.knows("weapon"), Ledger(book, character).spent(1)) == (["sai"], 1)
    assert Ledger(book, learn(book, character, [Lesson("weapon", "jitte")])).spent(1) == 2


def test_a_monk_has_a_style_two_maneuvers_and_one_more_at_13_free(book):
    first = [(1, "karate", each) for each in ("feint", "iron-fist", "meditation", "circle-kick")]
    later = [(12, "karate", "crushing-blow"), (13, "karate", "eagle-claw")]
    ledger = Ledger(book, student("monk", 13, "karate", learned=[KARATE, *first, *later]))
    assert [ledger.spent(level) for level in (1, 12, 13)] == [2, 3, 3]
    assert not ledger.faults


def test_a_maneuver_known_through_another_style_counts(book):
    known = [KARATE, (1, "karate", "iron-fist"), (1, "tae-kwon-do"), (2, "karate", "circle-kick")]
    character = student("samurai", 2, "karate", "tae-kwon-do", learned=known)
    steps = {step.name: step for step in list_steps(book, character, "tae-kwon-do")}
    assert steps["Iron Fist"].note == "Level 1, through Karate"
    assert steps["Flying Kick"].state == "ready"
    assert steps["Backward Kick"].note == "Waits for Flying Kick"
    left = without_style(character, "karate")
    assert left.knows("maneuver") == ["iron-fist", "circle-kick"]
    assert codes(book, left) == []


def test_a_locked_maneuver_says_when_a_slot_comes(book):
    spent = [Lesson("other", "Riding", slots=3)]
    character = student("bushi", 1, "karate", learned=[KARATE], lessons=spent)
    assert list_steps(book, character, "karate")[1].note == "Waits for a slot, at level 3"
    assert "4 slots, and 5 are needed" in why_not(book, character, [Lesson("weapon", "sai")])


def test_what_is_left_to_do(book):
    character = student("bushi", 1, "karate", learned=[KARATE])
    ready, unspent = list_tasks(book, character, book.styles)
    assert unspent.message == "You have 3 proficiency slots to spend or save."
    names = ("Circle Kick", "Feint", "Iron Fist", "Meditation")
    assert ready.message == "4 lessons are ready to learn."
    assert [label for label, _ in ready.remedies] == [f"Learn {name}" for name in names]


def test_the_sheet_at_an_earlier_level_leaves_later_lessons_out(book):
    character = student("bushi", 5, "karate", learned=[KARATE, (3, "karate", "feint")])
    assert at_level(book, character, 2).knows("maneuver") == []


def test_rolled_npcs_are_legal_and_spend_their_slots(book):
    rng = Random(4)
    for who in [*book.classes] * 3:
        style = replace(roll_style(book, rng), id="rolled")
        npc = roll_npc(book, rng, style, who, rng.randint(1, 20))
        assert codes(book, npc) == []
        assert "ready" not in [step.state for step in list_steps(book, npc, "rolled")]


def test_a_master_knows_the_whole_style_and_has_students(book):
    karate = book.styles["karate"]
    assert mastery_level(book, karate, "bushi") == 7
    master, *students = found_school(book, Random(1), karate, master_class="bushi").npcs
    assert set(master.knows("maneuver")) == set(karate.maneuvers)
    assert [each.trainings[0].master for each in students] == [master.name] * 3
    assert all(each.level <= 3 for each in students)


def test_two_other_lessons_of_one_name_both_count(book):
    character = student("bushi", 1)
    for slots in (2, 1):
        character = learn(book, character, [make_other_lesson(character, "", slots)])
    assert Ledger(book, character).spent(1) == 3


def test_a_cap_of_one_slot_is_singular(book):
    strict = house_ruled(book, HouseRules(options=Options(slots_per_level=1)))
    novice = student("samurai", 1, "karate", learned=[(1, "karate")])
    notes = [step.note for step in list_steps(strict, novice, "karate")]
    assert "Waits for level 2: 1 slot a level on one style" in notes
