"""Changes to a character's plans, which are kept apart from what is really learned."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from string import ascii_uppercase

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import (
    MANEUVER,
    OTHER,
    STYLE,
    Character,
    Goal,
    Lesson,
    Plan,
)
from designer.rules.characters.ledger import Ledger, rank_lesson
from designer.rules.characters.planner import earliest_schedule, last_level
from designer.rules.errors import RuleError


def plan_ledger(book: Rulebook, character: Character, plan: Plan | None = None) -> Ledger:
    return Ledger(book, character, character.pending(plan or character.plan))


def list_planned_combinations(character: Character) -> list[Lesson]:
    """Return the lessons of the plan in use that make a combined style."""
    return [
        lesson
        for lesson in character.pending(character.plan)
        if lesson.kind == STYLE and character.is_yet_to_combine(lesson.subject)
    ]


def aim_at(book: Rulebook, character: Character, goals: Sequence[Goal]) -> Character:
    """Redo the plan in use for these goals. Slots set aside for other things stay so.

    A combination that is planned stays too, after the goals.
    """
    plan = character.plan
    set_aside = [each for each in character.pending(plan) if each.kind not in (STYLE, MANEUVER)]
    combined = [Goal(each.subject) for each in list_planned_combinations(character)]
    aims = [*goals, *(goal for goal in combined if goal not in goals)]
    schedule = earliest_schedule(book, character, aims, beside=set_aside)
    lessons = (*set_aside, *schedule.lessons)
    return character.with_plan(replace(plan, goals=tuple(goals), lessons=lessons))


def change_goals(book: Rulebook, character: Character, goals: Sequence[Goal]) -> Character:
    """As `aim_at`, but what was planned beside the old goals stays, where there is still room."""
    try:
        needed = aim_at(book, character, character.plan.goals).plan.lessons
    except RuleError:
        needed = ()
    redone = aim_at(book, character, goals)
    placed = redone.plan.lessons
    keys = {lesson.key for lesson in (*needed, *placed)}
    others = [each for each in character.pending(character.plan) if each.key not in keys]
    return replan(redone, _fit_in(book, redone, others, placed))


def mend_plans(book: Rulebook, character: Character) -> Character:
    """Return the character with each plan redone that no longer fits what is learned."""
    in_use = character.plan_in_use
    for index in range(len(character.plans)):
        character = _mend_plan(book, replace(character, plan_in_use=index))
    return replace(character, plan_in_use=in_use)


def _mend_plan(book: Rulebook, character: Character) -> Character:
    if not _is_plan_broken(book, character):
        return character
    postponed = replan(character, _fit_in(book, character, character.pending(character.plan)))
    if not character.plan.goals:
        return postponed
    try:
        redone = change_goals(book, postponed, character.plan.goals)
    except RuleError:
        return postponed
    return postponed if _is_plan_broken(book, redone) else redone


def _is_plan_broken(book: Rulebook, character: Character) -> bool:
    return bool(plan_ledger(book, character).worse_than(Ledger(book, character)))


def _fit_in(
    book: Rulebook, character: Character, lessons: Sequence[Lesson], fixed: Sequence[Lesson] = ()
) -> list[Lesson]:
    """Return the `fixed` lessons, and each other at the first level from its own that has room."""
    placed = list(fixed)
    before = Ledger(book, character, placed)
    combinations = list_planned_combinations(character)

    def precedence(lesson: Lesson) -> tuple[float, ...]:
        rank = rank_lesson(book, character, lesson)
        return lesson in combinations, lesson.kind != OTHER, lesson.level, rank

    for lesson in sorted(lessons, key=precedence):
        for level in range(max(lesson.level, character.level), last_level(book, character) + 1):
            moved = replace(lesson, level=level)
            if not Ledger(book, character, [*placed, moved]).worse_than(before):
                placed.append(moved)
                break
    return placed


def replan(character: Character, lessons: Sequence[Lesson]) -> Character:
    """Give the plan in use these lessons. A combination that they lack goes, with its goal."""
    kept = {lesson.key for lesson in lessons}
    dropped = [
        each.subject for each in list_planned_combinations(character) if each.key not in kept
    ]
    goals = tuple(goal for goal in character.plan.goals if goal.style not in dropped)
    character = character.with_plan(replace(character.plan, goals=goals, lessons=tuple(lessons)))
    # Its training stays while another plan has it.
    wanted = {lesson.school for plan in character.plans for lesson in plan.lessons}
    unwanted = set(dropped) - wanted
    trainings = tuple(each for each in character.trainings if each.style.id not in unwanted)
    return replace(character, trainings=trainings)


def toggle_goal(book: Rulebook, character: Character, goal: Goal) -> Character:
    if goal not in character.plan.goals:
        return change_goals(book, character, [*character.plan.goals, goal])
    goals = tuple(each for each in character.plan.goals if each != goal)
    try:
        return change_goals(book, character, goals)
    except RuleError:
        # Dropping one must work even while the rest are out of reach.
        return character.with_plan(replace(character.plan, goals=goals))


def place_lesson(character: Character, lesson: Lesson, level: int) -> Character:
    """Put the lesson at that level, legal or not: in the past if it is learned, or in the plan."""
    moved = replace(lesson, level=level)
    if lesson in character.lessons:
        lessons = (moved if each == lesson else each for each in character.lessons)
        return replace(character, lessons=tuple(lessons))
    return replan(character, [*_list_planned_but(character, lesson), moved])


def unplan_lesson(character: Character, lesson: Lesson) -> Character:
    return replan(character, _list_planned_but(character, lesson))


def _list_planned_but(character: Character, lesson: Lesson) -> list[Lesson]:
    return [each for each in character.pending(character.plan) if each.key != lesson.key]


def why_not_placed(book: Rulebook, character: Character, lesson: Lesson, level: int) -> str:
    """Return what forbids placing the lesson there, or an empty string."""
    if lesson in character.lessons:
        if level > character.level:
            return f"It is learned already, so it belongs at level {character.level} or earlier."
    elif level < character.level and level != lesson.level:
        return f"Level {level} is past. A plan starts from level {character.level}."
    after = plan_ledger(book, place_lesson(character, lesson, level))
    return after.why_worse(plan_ledger(book, character))


def with_new_plan(character: Character) -> Character:
    """Return the character with a copy of the plan in use, which is then the one in use."""
    taken = {plan.name for plan in character.plans}
    letters_then_numbers = chain(ascii_uppercase, count(len(ascii_uppercase) + 1))
    names = (f"Plan {suffix}" for suffix in letters_then_numbers)
    copy = replace(character.plan, name=next(name for name in names if name not in taken))
    return replace(character, plans=(*character.plans, copy), plan_in_use=len(character.plans))


def without_plan(character: Character) -> Character:
    """Return the character without the plan in use."""
    character = replan(character, [])
    plans = list(character.plans)
    del plans[character.plan_in_use]
    return replace(character, plans=tuple(plans), plan_in_use=max(0, character.plan_in_use - 1))
