"""The level at which Learn puts a lesson, and the level at which plans end."""

from dataclasses import replace

import pytest

from designer.rules import Goal, RuleError, earliest_schedule
from designer.rules.characters.character import Lesson
from designer.rules.characters.lessons import learn_soonest, level_up
from designer.rules.characters.steps import build_timeline
from designer.rules.characters.todo import list_tasks, ready_lessons
from designer.storage import read_character, write_character
from tests.samples import student


def test_to_do_dates_a_level_5_monks_lessons_from_the_start(book):
    monk = student("monk", 5, "kung-fu", learned=[(1, "kung-fu")])
    for _ in range(5):
        task = next(each for each in list_tasks(book, monk, {}) if each.code == "ready")
        _, monk = task.remedies[0]
    # The style and two maneuvers are free, and two slots a level can go to it.
    assert [lesson.level for lesson in monk.lessons] == [1, 1, 1, 1, 1, 2]


def test_all_that_a_maneuver_needs_is_dated_as_early_as_it_can_be(book):
    ironskin = Lesson("maneuver", "ironskin", style="kung-fu")
    monk = learn_soonest(book, student("monk", 7, "kung-fu"), ironskin)
    assert sorted(lesson.level for lesson in monk.lessons) == [1, 1, 1, 1, 1, 2, 2, 3]


def test_after_a_level_up_a_lesson_is_of_this_level_even_in_a_later_session(book, tmp_path):
    risen = level_up(book, student("samurai", 4, "karate"), [], 5)
    write_character(tmp_path / "kenji.json", risen)
    karate = Lesson("style", "karate")
    assert (
        learn_soonest(book, read_character(tmp_path / "kenji.json"), karate).lessons[0].level == 5
    )
    assert learn_soonest(book, student("samurai", 5, "karate"), karate).lessons[0].level == 1


def test_a_lesson_is_ready_if_only_an_earlier_level_has_room(book):
    learned = [(1, "karate"), (3, "karate", "iron-fist"), (3, "karate", "feint")]
    samurai = student("samurai", 3, "karate", learned=learned)
    assert [lesson.subject for lesson in ready_lessons(book, samurai)] == [
        "circle-kick",
        "meditation",
    ]
    assert ready_lessons(book, replace(samurai, risen_to=3)) == []


@pytest.mark.parametrize(
    ("who", "level", "last"), [("monk", 7, 17), ("bushi", 7, 20), ("monk", 19, 19)]
)
def test_the_timeline_ends_at_the_limit_of_the_class(book, who, level, last):
    character = student(who, level)
    assert build_timeline(book, character, character.plan)[-1].level == last


def test_a_monk_is_never_planned_past_17(book):
    # Of 13 slots by level 17, Riding leaves 3, which is too few for two styles.
    monk = student(
        "monk", 1, "kung-fu", "karate", lessons=[Lesson("other", "Riding", 17, slots=10)]
    )
    with pytest.raises(RuleError, match=r"by level 17\..*No monk can rise above level 17"):
        earliest_schedule(book, monk, [Goal("kung-fu"), Goal("karate")])
