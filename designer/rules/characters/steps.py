"""Where a character stands: with each step of a style's ladder, and at each level of a plan."""

from dataclasses import replace
from functools import partial
from typing import Literal

from designer.rules.book.classes import LEVELS
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import MANEUVER, STYLE, Character, Goal, Lesson, Plan
from designer.rules.characters.combining import find_combining_level
from designer.rules.characters.costs import GRANTED, PricedLesson
from designer.rules.characters.ledger import Ledger, rank_lesson
from designer.rules.characters.planner import (
    goal_level,
    goal_name,
    last_level,
    list_open_goals,
    plan_ledger,
)
from designer.rules.frozen import frozen
from designer.rules.styles.secrets import list_hidden
from designer.rules.words import count_noun, join_words

StepState = Literal["learned", "ready", "locked"]
COMBINING_NOTE = "Styles can be combined from here."


@frozen
class LearningStep:
    """A style itself, or one of its maneuvers."""

    style: str
    maneuver: Maneuver | None
    name: str
    # As it was learned or, if it wasn't, as it would be now.
    lesson: Lesson
    state: StepState
    # How it was learned, or what it waits for.
    note: str
    # The school keeps it from the players.
    is_secret: bool

    @property
    def marked_name(self) -> str:
        return f"{self.name} (a secret)" if self.is_secret else self.name

    @property
    def goal(self) -> Goal:
        return Goal(self.style, self.maneuver.id if self.maneuver else "")


def how_learned(entry: PricedLesson) -> str:
    if entry.why_free:
        return f"Level {entry.lesson.level}, {entry.why_free}"
    return f"Level {entry.lesson.level}"


def list_steps(book: Rulebook, character: Character, style_id: str) -> list[LearningStep]:
    """Return a step for the style itself, and one for each maneuver in learning order.

    A style that is yet to be combined has only its own, as its maneuvers come from the others.
    """
    ledger = Ledger(book, character)
    # Of two lessons that teach the same thing, the first counts.
    entries = {entry.lesson.key: entry for entry in reversed(ledger.entries)}
    steps = []
    secrets = list_hidden(book, character.styles[style_id])
    taught = () if character.is_yet_to_combine(style_id) else character.styles[style_id].maneuvers
    for maneuver in (None, *book.in_learning_order(taught)):
        if maneuver:
            lesson = Lesson(MANEUVER, maneuver.id, character.level, style=style_id)
        else:
            lesson = Lesson(STYLE, style_id, character.level)

        state: StepState
        if maneuver and _comes_with_class(ledger, maneuver.id):
            state = "learned"
            note = f"Every {ledger.own_class.title.lower()} knows it"
            if (since := ledger.since(MANEUVER, maneuver.id)) != 1:
                note += f" from level {since}"
        elif entry := entries.get(lesson.key):
            lesson = entry.lesson
            state, note = _describe_learned(ledger, entry, style_id)
        else:
            state, note = _describe_unlearned(ledger, lesson)

        name = ledger.name(lesson)
        is_secret = maneuver is not None and maneuver.id in secrets
        steps.append(LearningStep(style_id, maneuver, name, lesson, state, note, is_secret))
    return steps


def _comes_with_class(ledger: Ledger, maneuver: str) -> bool:
    """Return whether the class has given it by now, and no lesson taught it sooner."""
    level = ledger.own_class.innate_levels.get(maneuver, LEVELS.stop)
    return level <= ledger.character.level and level == ledger.since(MANEUVER, maneuver)


def _describe_learned(ledger: Ledger, entry: PricedLesson, style_id: str) -> tuple[StepState, str]:
    lesson = entry.lesson
    if lesson.level > ledger.character.level:
        return "locked", f"Waits for level {lesson.level}, when it was learned"
    note = how_learned(entry)
    if lesson.school and lesson.school != style_id:
        note += f", through {ledger.name(Lesson(STYLE, lesson.school))}"
    return "learned", note


def _describe_unlearned(ledger: Ledger, lesson: Lesson) -> tuple[StepState, str]:
    if awaited := _name_what_is_awaited(ledger, lesson):
        return "locked", f"Waits for {awaited}"
    free_from = ledger.own_class.innate_levels.get(lesson.subject)
    if lesson.kind == MANEUVER and free_from:
        return "ready", f"Ready, or free at level {free_from}"
    return "ready", "Ready"


def _name_what_is_awaited(ledger: Ledger, lesson: Lesson) -> str:
    book = ledger.book
    level = lesson.level
    if lesson.kind == MANEUVER:
        if missing := ledger.waits_for(lesson.style, lesson.subject, level):
            return join_words(map(book.maneuver_name, missing))
        if not ledger.knows(STYLE, lesson.style, level):
            return "the style itself"
    with_lesson = Ledger(book, ledger.character, planned=[lesson])
    codes = {fault.code for fault in with_lesson.worse_than(ledger)}
    if "combined-early" in codes:
        return "the styles that it is combined from"
    if "overspent" in codes:
        for later_level in range(level + 1, LEVELS.stop):
            if ledger.saved(later_level) > 0:
                return f"a slot, at level {later_level}"
        return "a free slot"
    if codes and not _fits_earlier(ledger, lesson):
        cap = count_noun(book.options.slots_per_level or 0, "slot")
        return f"level {level + 1}: {cap} a level on one style"
    return ""


def _fits_earlier(ledger: Ledger, lesson: Lesson) -> bool:
    levels = range(ledger.character.first_open_level, lesson.level)
    earlier = (replace(lesson, level=level) for level in levels)
    return any(
        not Ledger(ledger.book, ledger.character, [each]).worse_than(ledger) for each in earlier
    )


@frozen
class Milestone:
    """A lesson on the timeline."""

    lesson: Lesson
    name: str
    is_learned: bool
    is_goal: bool
    why_free: str
    fault: str

    @property
    def cost(self) -> str:
        """The word for a lesson that took no slot, or an empty string."""
        if self.why_free == GRANTED:
            return "granted"
        return "free" if self.why_free else ""


@frozen
class LevelRow:
    """One level of a character's life."""

    level: int
    gained: int
    spent: int
    saved: int
    marks: tuple[Milestone, ...]
    # It is the first level at which two styles are known in full.
    opens_combining: bool = False


def build_timeline(book: Rulebook, character: Character, plan: Plan) -> list[LevelRow]:
    ledger = plan_ledger(book, character, plan)
    milestones = _list_milestones(ledger, plan)
    levels = [milestone.lesson.level for milestone in milestones]
    end = max([last_level(book, character), *levels])
    combining_level = find_combining_level(ledger)
    rows = []
    for level in range(1, end + 1):
        row = LevelRow(
            level=level,
            gained=ledger.slots(level) - ledger.slots(level - 1),
            spent=ledger.spent(level) - ledger.spent(level - 1),
            saved=ledger.saved(level),
            marks=tuple(each for each in milestones if each.lesson.level == level),
            opens_combining=level == combining_level,
        )
        rows.append(row)
    return rows


def describe_goals(book: Rulebook, character: Character, plan: Plan) -> dict[Goal, str]:
    """Return a line such as "Eagle Claw at level 4" for each goal that is still ahead."""
    ledger = plan_ledger(book, character, plan)
    reports = {}
    for goal in list_open_goals(book, character, plan):
        name = goal_name(book, character, goal)
        level = goal_level(ledger, goal)
        reports[goal] = f"{name} at level {level}" if level else f"{name}: not in the plan"
    return reports


def _list_milestones(ledger: Ledger, plan: Plan) -> list[Milestone]:
    """Return a milestone for each of the ledger's lessons, by rank."""
    rank = partial(rank_lesson, ledger.book, ledger.character)
    first_faults = {fault.lesson: fault.message for fault in reversed(ledger.faults)}
    milestones = []
    for entry in sorted(ledger.entries, key=lambda each: rank(each.lesson)):
        lesson = entry.lesson
        milestone = Milestone(
            lesson=lesson,
            name=ledger.name(lesson),
            is_learned=lesson in ledger.character.lessons,
            is_goal=any(goal.maneuver == lesson.subject for goal in plan.goals),
            why_free=entry.why_free,
            fault=first_faults.get(lesson, ""),
        )
        milestones.append(milestone)
    return milestones
