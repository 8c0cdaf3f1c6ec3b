"""What is learned and planned, level by level, with the slots gained, spent and saved."""

from dataclasses import dataclass

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character, Goal, Lesson, Plan
from designer.rules.characters.costs import GRANTED, PricedLesson
from designer.rules.characters.planner import LAST_PLANNED_LEVEL, goal_level, goal_name
from designer.rules.characters.plans import plan_ledger


@dataclass(frozen=True)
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
        """Nothing, unless it took no slot."""
        return "granted" if self.why_free == GRANTED else "free" if self.why_free else ""


@dataclass(frozen=True)
class Stage:
    """One level of a character's life."""

    level: int
    gained: int
    spent: int
    saved: int
    marks: tuple[Milestone, ...]


def build_timeline(book: Rulebook, character: Character, plan: Plan) -> list[Stage]:
    ledger = plan_ledger(book, character, plan)
    faults = {fault.lesson: fault.message for fault in reversed(ledger.faults)}

    def rank(entry: PricedLesson) -> int:
        maneuver = book.find_maneuver(entry.lesson.subject) if entry.lesson.style else None
        return maneuver.rank if maneuver else 0

    marks = [
        Milestone(
            lesson := entry.lesson,
            ledger.name(lesson),
            lesson in character.lessons,
            any(goal.maneuver == lesson.subject for goal in plan.goals),
            entry.why_free,
            faults.get(lesson, ""),
        )
        for entry in sorted(ledger.entries, key=rank)
    ]
    last = max(LAST_PLANNED_LEVEL, character.level, *(mark.lesson.level for mark in marks))
    return [
        Stage(
            level,
            ledger.slots(level) - ledger.slots(level - 1),
            ledger.spent(level) - ledger.spent(level - 1),
            ledger.saved(level),
            tuple(mark for mark in marks if mark.lesson.level == level),
        )
        for level in range(1, last + 1)
    ]


def goal_reports(book: Rulebook, character: Character, plan: Plan) -> dict[Goal, str]:
    """ "Eagle Claw at level 4", for each goal."""
    ledger, found = plan_ledger(book, character, plan), {}
    for goal in plan.goals:
        level = goal_level(ledger, goal)
        when = f" at level {level}" if level else ": not in the plan"
        found[goal] = goal_name(book, character, goal) + when
    return found
