"""What is learned and planned, level by level, with the slots gained, spent and saved."""

from functools import partial

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character, Goal, Lesson, Plan
from designer.rules.characters.combining import find_combining_level
from designer.rules.characters.costs import GRANTED
from designer.rules.characters.ledger import Ledger, rank_lesson
from designer.rules.characters.planner import goal_level, goal_name, last_level
from designer.rules.characters.plans import plan_ledger
from designer.rules.frozen import frozen

COMBINING_NOTE = "Styles can be combined from here."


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
    """Return a line such as "Eagle Claw at level 4" for each goal."""
    ledger = plan_ledger(book, character, plan)
    reports = {}
    for goal in plan.goals:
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
