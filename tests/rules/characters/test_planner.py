from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.rules import Goal, Lesson, RuleError, Style, earliest_schedule
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import fill_in_known
from designer.rules.characters.planner import goal_level
from designer.rules.characters.plans import aim_at, place_lesson, why_not_placed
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
    assert (schedule.level, len(schedule.lessons)) == (level, 7)
    assert schedule.lessons[-1].subject == "eagle-claw"


def test_with_no_cap_a_barbarian_starts_with_it(book):
    free = with_options(book, slots_per_level=None)
    assert earliest_schedule(free, student("barbarian", 1, "karate"), [EAGLE_CLAW]).level == 1


def test_a_maneuver_is_learned_from_the_style_that_makes_it_cheapest(book):
    shortcut = Style("Claw", "hard", "strike", maneuvers=("eagle-claw",), id="claw")
    schedule = earliest_schedule(book, student("samurai", 1, "karate", shortcut), [EAGLE_CLAW])
    assert schedule.level == 1
    assert {e.subject for e in schedule.lessons} == {"karate", "claw", "eagle-claw"}


def test_a_goal_out_of_reach_says_why(book):
    with pytest.raises(RuleError, match=r"7 more lessons.*has 4 slots.*level 37"):
        earliest_schedule(book, student("magic-user", 1, "karate"), [EAGLE_CLAW])
    with pytest.raises(RuleError, match="Karate doesn't teach it"):
        earliest_schedule(book, student("monk", 1, "karate"), [Goal("karate", "hurl")])


def test_a_high_level_character_is_filled_in_at_legal_levels(book):
    claw = Lesson("maneuver", "eagle-claw", style="karate")
    veteran = fill_in_known(book, student("bushi", 9, "karate"), claw)
    assert len(veteran.knows("maneuver")) == 6
    assert not Ledger(book, veteran).faults
    with pytest.raises(RuleError, match="level 7"):
        fill_in_known(book, student("bushi", 6, "karate"), claw)


def test_an_illegal_place_says_why(book):
    planned = aim_at(book, student("samurai", 1, "karate"), [EAGLE_CLAW])
    claw, blow = planned.plan.lessons[-1], planned.plan.lessons[-2]
    assert "Eagle Claw waits for Crushing Blow" in why_not_placed(book, planned, blow, 5)
    assert "At most 2 slots a level" in why_not_placed(book, planned, claw, 3)
    assert not why_not_placed(book, planned, claw, 12)
    assert "past" in why_not_placed(book, replace(planned, level=2), claw, 1)
    assert not place_lesson(planned, claw, 12).lessons


def brute_force(book, character, goals, reserved):
    """Every order of every lesson, level by level, written from the rules alone."""
    own, cap = book.classes[character.character_class], book.options.slots_per_level
    styles = character.styles
    rank = {m: book.maneuvers[m].rank for s in styles.values() for m in s.maneuvers}
    wanted = {
        each
        for g in goals
        for each in (g.style, *([g.maneuver] if g.maneuver else styles[g.style].maneuvers))
    }
    # What is known, slots spent, the free style, and its free maneuvers and later ones left.
    states = {(frozenset(own.innate), reserved, None, own.free_maneuvers, len(own.later_maneuvers))}
    for level in range(character.level, 21):
        slots = own.slots + (level - 1) // own.levels_per_slot
        seen = {(*state, ()) for state in states}
        queue = list(seen)
        while queue:
            known, spent, free, starters, lates, used = queue.pop()
            for style in styles.values():
                teaches = style.maneuvers
                open_now = [
                    m for m in teaches
                    if m not in known and all(e in known for e in teaches if rank[e] < rank[m])
                ]  # fmt: skip
                for thing in open_now if style.id in known else [style.id]:
                    after, ways = known | {thing}, []
                    if spent < slots and (cap is None or used.count(style.id) < cap):
                        now = tuple(sorted((*used, style.id))) if cap else ()
                        ways.append((after, spent + 1, free, starters, lates, now))
                    if thing == style.id and own.free_style and free is None:
                        ways.append((after, spent, thing, starters, lates, used))
                    if thing != style.id and starters and free == style.id:
                        ways.append((after, spent, free, starters - 1, lates, used))
                    if thing != style.id and lates and level >= 13:
                        ways.append((after, spent, free, starters, lates - 1, used))
                    queue += [way for way in ways if way not in seen]
                    seen.update(ways)
        states = {state[:-1] for state in seen}
        if done := [len(state[0]) - len(own.innate) for state in states if wanted <= state[0]]:
            return level, min(done)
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
