"""The strongest plan for a level, and what each lesson adds."""

from dataclasses import replace
from itertools import combinations
from statistics import fmean

import pytest

from designer.rules import Character, Goal, InputError, RuleError
from designer.rules.advice.plans.builds import foresee_plan
from designer.rules.advice.plans.gains import Gain, find_gains, put_best_first
from designer.rules.advice.plans.strongest import PlanQuestion, find_strongest_plan, tell_plan
from designer.rules.advice.table_68 import meet_students
from designer.rules.characters.character import Lesson
from designer.rules.characters.lessons import with_usual_hit_points
from designer.rules.characters.plans import plan_ledger
from designer.rules.progress import ignore_progress, work_alone
from tests.samples import student


def make_karateka(book, *planned, goals=()):
    character = with_usual_hit_points(
        book, student("fighter", 1, "karate", learned=[(1, "karate")])
    )
    return character.with_plan(replace(character.plan, lessons=planned, goals=goals))


def find(book, character, level, offered=(), rules="book"):
    *_, found = find_strongest_plan(book, PlanQuestion(character, level, offered, rules))
    return found


def list_planned(found):
    return [lesson.subject for lesson in found.character.plan.lessons]


def test_it_is_within_three_points_of_the_best_of_every_legal_plan(book):
    def win(character):
        later = foresee_plan(book, character, 2)
        duels = meet_students(book, later, "book", work_alone, ignore_progress)
        return fmean(odds.wins[0] for odds in duels)

    # The fighter's four slots are spoken for but two.
    aside = Lesson("other", "Riding", 1)
    maneuvers = [each.id for each in book.in_learning_order(book.styles["karate"].maneuvers)]
    plans = [
        make_karateka(book, aside, *(Lesson("maneuver", each, 2, "karate") for each in chosen))
        for size in range(4)
        for chosen in combinations(maneuvers, size)
    ]
    legal = [each for each in plans if not plan_ledger(book, each).faults]
    assert len(legal) > 2
    found = find(book, make_karateka(book, aside), 2)
    assert not plan_ledger(book, found.character).faults
    assert aside in found.character.plan.lessons
    assert win(found.character) >= max(map(win, legal)) - 0.03


def test_a_goal_is_kept_though_it_wins_no_duel(book):
    goal = Goal("karate", "feint")
    planned = [Lesson("maneuver", each, 2, "karate") for each in ("iron-fist", "feint")]
    found = find(book, make_karateka(book, *planned, goals=(goal,)), 3)
    assert "feint" in list_planned(found)
    assert found.character.plan.goals == (goal,)


def test_a_secret_that_it_does_not_know_is_neither_used_nor_named(book):
    style = replace(book.styles["karate"], id="mine", name="Mine", secrets=("iron-fist",))
    character = with_usual_hit_points(book, Character(character_class="fighter"))
    found = find(book, character, 2, (style,))
    assert "iron-fist" not in found.used
    assert "Iron Fist" not in tell_plan(book, found)


@pytest.mark.parametrize(
    ("level", "has_style", "rules", "error", "cause"),
    [
        (18, True, "book", InputError, "from 1 to 17, not 18"),
        (0, True, "book", InputError, "from 1 to 17, not 0"),
        (5, False, "book", InputError, "No style is on offer"),
        (5, True, "multiverser", RuleError, "no numbers"),
    ],
)
def test_a_question_with_no_answer_names_the_cause(book, level, has_style, rules, error, cause):
    offered = (book.styles["karate"],) if has_style else ()
    with pytest.raises(error, match=cause):
        find(book, Character(character_class="monk"), level, offered, rules)


def test_a_gain_is_over_the_best_in_any_style(book):
    monk = student("monk", 7, "kung-fu", "karate", "tae-kwon-do", learned=[(1, "kung-fu")])
    gains = find_gains(book, with_usual_hit_points(book, monk), "book")
    # Karate has three blows of 1d6 to Kung-Fu's two.
    assert gains[Goal("karate")].points > 5
    assert "outside a duel" in str(gains[Goal("kung-fu", "missile-deflection")])


def test_a_step_on_the_way_says_to_what():
    assert str(Gain(0.5, 0.5, opens_way_to="Eagle Claw")) == "It opens the way to Eagle Claw."


def test_of_two_lessons_of_one_rank_the_more_helpful_comes_first(book):
    planned = [
        Lesson("maneuver", "feint", 1, "karate"),
        Lesson("maneuver", "iron-fist", 2, "karate"),
    ]
    gains = {Goal("karate", "iron-fist"): Gain(0.3, 0.5)}
    ordered = put_best_first(book, make_karateka(book, *planned), gains)
    assert {each.subject: each.level for each in ordered.plan.lessons} == {
        "iron-fist": 1,
        "feint": 2,
    }
