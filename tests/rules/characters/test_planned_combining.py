"""A combined style that is planned before its parts are learned."""

import json
from dataclasses import replace

import pytest

from designer.rules import Goal
from designer.rules.characters import combining
from designer.rules.characters.character import Lesson
from designer.rules.characters.copies import update_copy
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import at_level, forget, learn, without_style
from designer.rules.characters.planner import (
    aim_at,
    mend_plans,
    place_lesson,
    plan_ledger,
    unplan_lesson,
    why_not_placed,
    with_new_plan,
    without_plan,
)
from designer.rules.characters.steps import build_timeline, list_steps
from designer.rules.characters.todo import list_tasks
from designer.rules.fighters.secrecy import hide_secrets
from designer.storage.formats.character_file import character_to_json
from tests.samples import SECRET_SCHOOL, student

# Two styles and ten maneuvers. A samurai has five slots at level 1, and the twelfth at level 8.
COMBINATION = Lesson("style", "two", 8)


@pytest.fixture
def samurai(book):
    return plan_two_rivers(book, student("samurai", 1, "karate", "tae-kwon-do"))


def plan_two_rivers(book, novice):
    styles = list(novice.styles.values())
    planner = combining.plan_mastery(book, novice, styles)
    master = combining.foresee_mastery(book, planner, styles)
    parts = combining.pick_best_parts(book, styles)
    style = combining.combine_styles(book, master, "Two Rivers", list(novice.styles), parts)
    return combining.plan_combination(planner, replace(style, id="two"), master.level)


def test_the_timeline_marks_the_level_and_has_the_combination_last(book, samurai):
    (stage,) = [
        each for each in build_timeline(book, samurai, samurai.plan) if each.opens_combining
    ]
    assert (stage.level, stage.marks[-1].lesson) == (8, COMBINATION)
    assert not plan_ledger(book, samurai).faults


def test_it_cannot_come_before_its_maneuvers_or_its_styles(book, samurai):
    assert "Two Rivers waits for" in why_not_placed(book, samurai, COMBINATION, 7)
    assert not why_not_placed(book, samurai, COMBINATION, 9)
    lapsed = forget(at_level(book, samurai, 8), Lesson("style", "karate"))
    assert "Two Rivers waits for Karate." in [each.message for each in Ledger(book, lapsed).faults]


def test_it_stays_through_new_goals_and_teaches_nothing(book, samurai):
    redone = aim_at(book, samurai, [Goal("karate", "eagle-claw")])
    assert COMBINATION in redone.plan.lessons
    assert "two" not in [lesson.style for lesson in redone.plan.lessons]
    assert [step.state for step in list_steps(book, redone, "two")] == ["locked"]


@pytest.mark.parametrize("has_goals", [True, False])
def test_mending_puts_it_off_with_its_parts(book, samurai, has_goals):
    if not has_goals:
        samurai = samurai.with_plan(replace(samurai.plan, goals=()))
    mended = mend_plans(book, learn(book, samurai, [Lesson("other", "Riding", slots=2)]))
    assert replace(COMBINATION, level=10) in mended.plan.lessons
    assert not plan_ledger(book, mended).faults


def test_its_training_goes_with_the_last_plan_that_has_it(book, samurai):
    assert "two" not in unplan_lesson(samurai, COMBINATION).styles
    assert "two" not in without_plan(samurai).styles
    assert "two" not in mend_plans(book, without_style(samurai, "karate")).styles
    assert "two" in unplan_lesson(with_new_plan(samurai), COMBINATION).styles
    assert "two" in place_lesson(samurai, COMBINATION, 9).styles


def test_to_do_learns_it_when_it_is_due_and_never_misses_it_in_the_library(book, samurai):
    tasks = {each.code: each for each in list_tasks(book, replace(samurai, level=8), book.styles)}
    assert "style-missing" not in tasks
    ((_, founder),) = tasks["plan-due"].remedies
    assert [style.id for style in combining.list_newly_combined(samurai, founder)] == ["two"]


def test_it_still_works_when_a_secret_is_hidden_and_then_revealed(book):
    hidden = hide_secrets(
        book, plan_two_rivers(book, student("samurai", 1, "karate", SECRET_SCHOOL))
    )
    assert "paralyzing" not in json.dumps(character_to_json(hidden))
    assert not plan_ledger(book, hidden).faults
    revealed = update_copy(book, hidden, SECRET_SCHOOL)
    assert "paralyzing-touch" in revealed.styles["two"].secrets
    assert not plan_ledger(book, revealed).faults
