from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.rules import Goal, RuleError, Style, earliest_schedule
from designer.rules.characters.character import Lesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import learn_soonest
from designer.rules.characters.planner import aim_at, goal_level, place_lesson, why_not_placed
from tests.rules.strategies import BOOK
from tests.samples import student, with_options

EAGLE_CLAW = Goal("karate", "eagle-claw")


def elsewhere(slots):
    return [Lesson("other", "Riding", slots=slots)] if slots else []


@pytest.mark.parametrize(
    ("who", "reserved", "level"),
    # Karate and six maneuvers are seven lessons. A monk has three of them free.
    [("samurai", 0, 4), ("samurai", 3, 6), ("bushi", 1, 9), ("monk", 0, 2), ("shukenja", 0, 3)],
)
def test_the_way_to_eagle_claw(book, who, reserved, level):
    character = student(who, 1, "karate", lessons=elsewhere(reserved))
    schedule = earliest_schedule(book, character, [EAGLE_CLAW])
    # A shukenja has Meditation already.
    lessons = 6 if who == "shukenja" else 7
    assert (schedule.level, len(schedule.lessons)) == (level, lessons)
    assert schedule.lessons[-1].subject == "eagle-claw"


def test_with_no_cap_a_barbarian_starts_with_it(book):
    free = with_options(book, slots_per_level=None)
    assert earliest_schedule(free, student("barbarian", 1, "karate"), [EAGLE_CLAW]).level == 1


def test_a_maneuver_is_learned_from_the_style_that_makes_it_cheapest(book):
    shortcut = Style("Claw", "hard", "strike", maneuvers=("eagle-claw",), id="claw")
    schedule = earliest_schedule(book, student("samurai", 1, "karate", shortcut), [EAGLE_CLAW])
    assert schedule.level == 1
    assert {lesson.subject for lesson in schedule.lessons} == {"karate", "claw", "eagle-claw"}


def test_a_goal_out_of_reach_says_why(book):
    with pytest.raises(RuleError, match=r"7 more lessons.*has 4 slots.*level 37"):
        earliest_schedule(book, student("magic-user", 1, "karate"), [EAGLE_CLAW])
    with pytest.raises(RuleError, match="Karate doesn't teach it"):
        earliest_schedule(book, student("monk", 1, "karate"), [Goal("karate", "hurl")])


def test_a_high_level_character_is_filled_in_at_legal_levels(book):
    claw = Lesson("maneuver", "eagle-claw", style="karate")
    veteran = learn_soonest(book, student("bushi", 9, "karate"), claw)
    assert len(veteran.knows("maneuver")) == 6
    assert not Ledger(book, veteran).faults
    with pytest.raises(RuleError, match="level 7"):
        learn_soonest(book, student("bushi", 6, "karate"), claw)


def test_an_illegal_place_says_why(book):
    planned = aim_at(book, student("samurai", 1, "karate"), [EAGLE_CLAW])
    *_, blow, claw = planned.plan.lessons
    assert "Eagle Claw waits for Crushing Blow" in why_not_placed(book, planned, blow, 5)
    assert "At most 2 slots a level" in why_not_placed(book, planned, claw, 3)
    assert not why_not_placed(book, planned, claw, 12)
    assert "past" in why_not_placed(book, replace(planned, level=2), claw, 1)
    assert not place_lesson(planned, claw, 12).lessons


class Pupil(NamedTuple):
    """One state of the brute-force search."""

    # The ids of styles and maneuvers.
    known: frozenset[str]
    spent: int
    free_style: str | None
    free_maneuvers: int
    later_maneuvers: int
    # The style of each slot that was spent at this level.
    spent_now: tuple[str, ...] = ()


def list_open_lessons(book, style, known):
    if style.id not in known:
        return [style.id]
    ranks = {each: book.maneuvers[each].rank for each in style.maneuvers if each not in known}
    return [maneuver for maneuver, rank in ranks.items() if rank == min(ranks.values())]


def learn_one_more(book, character, pupil, level):
    """Yield the pupil after each lesson that is open, paid for in each way that it can be."""
    own_class = book.classes[character.character_class]
    slots = own_class.slots + (level - 1) // own_class.levels_per_slot
    cap = book.options.slots_per_level
    for style in character.styles.values():
        for subject in list_open_lessons(book, style, pupil.known):
            after = pupil._replace(known=pupil.known | {subject})
            if pupil.spent < slots and (cap is None or pupil.spent_now.count(style.id) < cap):
                spent_now = tuple(sorted((*pupil.spent_now, style.id))) if cap else ()
                yield after._replace(spent=pupil.spent + 1, spent_now=spent_now)
            if subject == style.id:
                if own_class.free_style and pupil.free_style is None:
                    yield after._replace(free_style=style.id)
                continue
            if pupil.free_maneuvers and pupil.free_style == style.id:
                yield after._replace(free_maneuvers=pupil.free_maneuvers - 1)
            if pupil.later_maneuvers and level >= 13:
                yield after._replace(later_maneuvers=pupil.later_maneuvers - 1)


def brute_force(book, character, goals, reserved):
    """Return the earliest level and the fewest lessons, by trying every order of every lesson.

    It is written from the rules alone.
    """
    own_class = book.classes[character.character_class]
    wanted = set()
    for goal in goals:
        wanted.add(goal.style)
        wanted.update([goal.maneuver] if goal.maneuver else character.styles[goal.style].maneuvers)
    novice = Pupil(
        known=frozenset(own_class.innate),
        spent=reserved,
        free_style=None,
        free_maneuvers=own_class.free_maneuvers,
        later_maneuvers=len(own_class.later_maneuvers),
    )
    pupils = {novice}
    for level in range(character.level, 21):
        pupils = {pupil._replace(spent_now=()) for pupil in pupils}
        queue = list(pupils)
        while queue:
            for after in learn_one_more(book, character, queue.pop(), level):
                if after not in pupils:
                    pupils.add(after)
                    queue.append(after)
        known_counts = [len(pupil.known) for pupil in pupils if wanted <= pupil.known]
        if known_counts:
            return level, min(known_counts) - len(own_class.innate)
    return None


# Few, so that styles share them.
POOL = [
    "feint",
    "iron-fist",
    "fall",
    "flying-kick",
    "crushing-blow",
    "hurl",
    "missile-deflection",
    "leap",
]


@pytest.mark.long
@settings(max_examples=250)
@given(st.integers(0, 10**9))
def test_the_schedule_is_legal_and_as_early_and_short_as_brute_force_finds(seed):
    rng = Random(seed)
    book = with_options(BOOK, slots_per_level=rng.choice([1, 2, 2, 3, None]))
    styles = [
        Style(name, "hard", "kick", maneuvers=rng.sample(POOL, rng.randint(1, 5)), id=name)
        for name in "abc"[: rng.randint(1, 3)]
    ]
    who = rng.choice(["monk", "monk", "shukenja", "samurai", "bushi", "thief", "magic-user"])
    reserved = rng.randint(0, book.classes[who].slots)
    character = student(who, rng.choice([1, 1, 3, 12]), *styles, lessons=elsewhere(reserved))
    picked = rng.choices(styles, k=rng.randint(1, 3))
    goals = [Goal(style.id, rng.choice([*style.maneuvers, ""])) for style in picked]
    expected = brute_force(book, character, goals, reserved)
    if expected is None:
        with pytest.raises(RuleError):
            earliest_schedule(book, character, goals)
        return
    schedule = earliest_schedule(book, character, goals)
    assert (schedule.level, len(schedule.lessons)) == expected
    ledger = Ledger(book, character, schedule.lessons)
    assert not ledger.faults
    assert max(character.level, *(goal_level(ledger, goal) for goal in goals)) == schedule.level
    assert all(lesson.level >= character.level for lesson in schedule.lessons)
