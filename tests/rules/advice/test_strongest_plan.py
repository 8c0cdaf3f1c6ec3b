"""The strongest plan for a level, and what each lesson adds."""

from dataclasses import replace

import pytest

from designer.rules import Character, Duelist, Foe, Goal, InputError, RuleError
from designer.rules.advice.plans.gains import Gain, find_gains, put_best_first
from designer.rules.advice.plans.strongest import PlanQuestion, find_strongest_plan, tell_plan
from designer.rules.book.classes import Abilities
from designer.rules.characters import combining
from designer.rules.characters.character import Lesson
from designer.rules.characters.lessons import with_usual_hit_points
from designer.rules.characters.planner import mend_plans, plan_ledger, toggle_goal
from tests.rules.advice.every_plan import find_wins, list_full_plans, make_pupil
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


def shorten(book, style_id, *maneuvers, weapons=()):
    return replace(
        book.styles[style_id], id=f"short-{style_id}", maneuvers=maneuvers, weapons=weapons
    )


@pytest.mark.long
def test_it_is_within_three_points_of_the_best_of_every_legal_plan(book):
    styles = (
        shorten(book, "karate", "iron-fist", "feint"),
        shorten(book, "tae-kwon-do", "circle-kick", weapons=("tui-fa",)),
    )
    pupil = make_pupil(book, "fighter", reserved=1)
    plans = list_full_plans(book, pupil, 1, styles)
    assert len(plans) > 3
    found = find(book, pupil, 1, styles)
    assert not plan_ledger(book, found.character).faults
    assert pupil.plan.lessons[0] in found.character.plan.lessons
    best = max(find_wins(book, each, 1) for each in plans)
    assert find_wins(book, found.character, 1) >= best - 0.03


@pytest.mark.long
def test_combining_is_counted_where_it_joins_three_attacks_to_the_larger_die(book):
    styles = (shorten(book, "karate", "feint"), shorten(book, "tae-kwon-do", "fall"))
    found = find(book, make_pupil(book, "fighter"), 1, styles)
    assert "a style combined from Karate and Tae Kwon Do" in tell_plan(book, found)
    assert "Fight in the combined style." in tell_plan(book, found)


@pytest.mark.long
def test_no_slot_goes_on_what_wins_no_duel(book):
    style = shorten(book, "karate", "iron-fist", "blind-fighting")
    found = find(book, make_pupil(book, "fighter"), 1, (style,))
    assert list_planned(found) == [style.id, "iron-fist"]


@pytest.mark.long
def test_the_plan_suits_the_chosen_foe(book):
    """The vital-area touches work only on a person."""
    style = shorten(book, "karate", "paralyzing-touch")

    def plan_against(foe):
        question = PlanQuestion(make_pupil(book, "fighter"), 1, (style,), "book", (Duelist(foe),))
        *_, found = find_strongest_plan(book, question)
        return list_planned(found)

    brute = Foe(armor_class=10, hit_dice="1", hit_points=30, damage="1d4")
    assert plan_against(brute) == [style.id, "paralyzing-touch"]
    assert plan_against(replace(brute, humanoid=False)) == [style.id]


@pytest.mark.long
def test_a_goal_is_kept_though_it_wins_no_duel(book):
    goal = Goal("karate", "feint")
    planned = [Lesson("maneuver", each, 2, "karate") for each in ("iron-fist", "feint")]
    found = find(book, make_karateka(book, *planned, goals=(goal,)), 3)
    assert "feint" in list_planned(found)
    assert found.character.plan.goals == (goal,)


@pytest.mark.long
def test_a_secret_that_it_does_not_know_is_neither_used_nor_named(book):
    style = replace(book.styles["karate"], id="mine", name="Mine", secrets=("iron-fist",))
    character = with_usual_hit_points(book, Character(character_class="fighter"))
    found = find(book, character, 2, (style,))
    assert "iron-fist" not in found.used
    assert "iron-fist" not in list_planned(found)
    assert "Iron Fist" not in tell_plan(book, found)


@pytest.mark.long
def test_one_schools_secret_is_learned_where_another_teaches_it_openly(book):
    keeper = replace(shorten(book, "jujutsu", "iron-fist"), secrets=("iron-fist",))
    karate = shorten(book, "karate", "iron-fist")
    found = find(
        book, with_usual_hit_points(book, student("fighter", 1, keeper)), 1, (keeper, karate)
    )
    assert Lesson("maneuver", "iron-fist", 1, karate.id) in found.character.plan.lessons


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


@pytest.mark.long
def test_a_gain_is_over_the_best_in_any_style(book):
    taught = {"kung-fu": ("missile-deflection",), "karate": ()}
    styles = [replace(book.styles[key], maneuvers=kept) for key, kept in taught.items()]
    monk = student("monk", 7, *styles, learned=[(1, "kung-fu")])
    gains = find_gains(book, with_usual_hit_points(book, monk), "book")
    # Karate has three blows of 1d6 to Kung-Fu's two.
    assert gains[Goal("karate")].points > 5
    assert "outside a duel" in str(gains[Goal("kung-fu", "missile-deflection")])


@pytest.mark.long
def test_a_maneuver_of_a_weaker_style_gets_no_credit_beside_karate(book):
    taught = {"kung-fu": (), "karate": (), "tae-kwon-do": ("great-throw",)}
    learned = [(1, "kung-fu"), (1, "karate")]
    styles = [replace(book.styles[key], maneuvers=kept) for key, kept in taught.items()]
    monk = student("monk", 7, *styles, learned=learned)
    gains = find_gains(book, with_usual_hit_points(book, monk), "book")
    assert gains[Goal("tae-kwon-do", "great-throw")].points == 0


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


@pytest.mark.long
def test_what_only_keeps_the_foe_from_throwing_is_worth_its_slot(book):
    """Without Immovability, the students of Tae Kwon Do and Jujutsu would throw him."""
    samurai = Character(
        character_class="samurai",
        level=6,
        abilities=Abilities(strength=17, constitution=15),
        lessons=(Lesson("weapon", "katana"),),
    )
    found = find(book, with_usual_hit_points(book, samurai), 10, (book.styles["jujutsu"],))
    assert "immovability" in list_planned(found)


@pytest.mark.long
def test_a_combination_that_is_a_goal_is_kept(book):
    styles = [shorten(book, "kung-fu", "meditation"), shorten(book, "jujutsu", "fall")]
    pupil = student("fighter", 1, *styles)
    pupil = combining.plan_mastery(book, with_usual_hit_points(book, pupil), styles)
    master = combining.foresee_mastery(book, pupil, styles)
    parts = combining.pick_best_parts(book, styles)
    own = combining.combine_styles(book, master, "Own", [each.id for each in styles], parts)
    pupil = combining.plan_combination(pupil, replace(own, id="own"), master.level)
    pupil = toggle_goal(book, pupil, Goal("own"))
    found = find(book, pupil, 4, (shorten(book, "karate"),))
    assert {"own", "short-karate"} <= set(list_planned(found))
    assert Goal("own") in found.character.plan.goals
    assert not plan_ledger(book, found.character).faults


def test_a_goal_leaves_the_rest_of_the_plan_and_takes_only_its_own_lessons_away(book):
    planned = [Lesson("maneuver", each, 4, "karate") for each in ("iron-fist", "feint")]
    karateka = make_karateka(book, *planned)
    goal = Goal("karate", "feint")
    aiming = toggle_goal(book, karateka, goal)
    assert {each.subject: each.level for each in aiming.plan.lessons} == {
        "feint": 1,
        "iron-fist": 4,
    }
    assert toggle_goal(book, aiming, goal).plan.lessons == (planned[0],)


def test_slots_that_are_set_aside_put_off_the_lessons_that_needed_them(book):
    lesson = Lesson("maneuver", "iron-fist", 1, "karate")
    # A fighter starts with 4 slots, and the next comes at level 4.
    crowded = make_karateka(book, lesson, Lesson("other", "Riding", 1, slots=3))
    mended = mend_plans(book, crowded)
    assert {each.subject: each.level for each in mended.plan.lessons} == {
        "Riding": 1,
        "iron-fist": 4,
    }


def test_a_gain_is_the_difference_of_the_chances_that_are_shown():
    gain = Gain(0.516, 0.654)
    assert "from 52% to 65%" in str(gain)
    assert gain.brief == "wins +13%"
