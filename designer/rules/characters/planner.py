"""The earliest legal way to a set of goals."""

from collections.abc import Sequence
from dataclasses import dataclass

from designer.rules.book.classes import LEVELS
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import MANEUVER, STYLE, Character, Goal, Lesson
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.search import ScheduleSearch, Thing
from designer.rules.errors import RuleError
from designer.rules.words import count_noun, join_words

LAST_PLANNED_LEVEL = 20
_ANY_NUMBER = 10_000


@dataclass(frozen=True)
class Schedule:
    # The level at which the last goal is reached.
    level: int
    lessons: tuple[Lesson, ...]


def earliest_schedule(
    book: Rulebook,
    character: Character,
    goals: Sequence[Goal],
    *,
    start: int | None = None,
    beside: Sequence[Lesson] = (),
) -> Schedule:
    """The soonest finish; then the fewest lessons; then each goal, in order, as soon as it can be.

    It begins at the character's level or at `start`, and leaves room for the lessons `beside`.
    Raises `RuleError`, with the reason, for goals that level 20 doesn't reach.
    """
    ledger = Ledger(book, character, beside)
    search = ScheduleSearch(ledger, start or character.level)
    wanted = [_things(book, character, goal) for goal in goals]
    every = [thing for things in wanted for thing in things]
    for level in range(search.earliest_hope(every), LEVELS.stop):
        deadlines = dict.fromkeys(every, level)
        if (best := search.find(deadlines, _ANY_NUMBER)) is not None:
            break
    horizon = max(LAST_PLANNED_LEVEL, character.level)
    if best is None or level > horizon:
        raise RuleError(_out_of_reach(search, goals, every, horizon, level if best else None))

    while (shorter := search.find(deadlines, len(best) - 1)) is not None:
        best = shorter
    for things in wanted if len(wanted) > 1 else ():
        while (reached := _reached(ledger, best, things)) > search.start:
            sooner = deadlines | {thing: min(deadlines[thing], reached - 1) for thing in things}
            if (better := search.find(sooner, len(best))) is None:
                break
            best = better
        deadlines |= {thing: min(deadlines[thing], max(reached, search.start)) for thing in things}
    return Schedule(level, tuple(best))


def goal_name(book: Rulebook, character: Character, goal: Goal) -> str:
    if goal.maneuver:
        return book.maneuver_name(goal.maneuver)
    style = character.styles.get(goal.style)
    return f"All of {style.title if style else goal.style}"


def goal_level(ledger: Ledger, goal: Goal) -> int | None:
    """When the ledger's lessons reach the goal, if they do."""
    try:
        levels = [ledger.since(*thing) for thing in _things(ledger.book, ledger.character, goal)]
    except RuleError:
        return None
    return max(filter(None, levels)) if all(levels) else None


def _things(book: Rulebook, character: Character, goal: Goal) -> list[Thing]:
    style, name = character.styles.get(goal.style), goal_name(book, character, goal)
    if style is None:
        raise RuleError(f"{name} is out of reach: the character has no master for its style.")
    taught = [maneuver.id for maneuver in book.in_learning_order(style.maneuvers)]
    if goal.maneuver and goal.maneuver not in taught:
        raise RuleError(f"{name} is out of reach: {style.title} doesn't teach it.")
    maneuvers = [goal.maneuver] if goal.maneuver else taught
    return [(STYLE, style.id), *((MANEUVER, maneuver) for maneuver in maneuvers)]


def _reached(ledger: Ledger, lessons: list[Lesson], things: list[Thing]) -> int:
    planned = {(lesson.kind, lesson.subject): lesson.level for lesson in lessons}
    return max(ledger.since(*thing) or planned[thing] for thing in things)


def _out_of_reach(
    search: ScheduleSearch,
    goals: Sequence[Goal],
    things: list[Thing],
    horizon: int,
    level: int | None,
) -> str:
    ledger = search.ledger
    names = join_words(goal_name(ledger.book, ledger.character, goal) for goal in goals)
    needed, spare = search.unavoidable(things), max(0, ledger.saved(horizon))
    cap = ledger.book.options.slots_per_level
    why = f"That takes at least {count_noun(needed, 'more lesson')}, and this "
    why += f"{ledger.own_class.name.lower()} has {count_noun(spare, 'slot')} to spend by then"
    if cap and spare >= needed:
        why += f", at most {cap} a level on one style"
    when = f" It would take until level {level}." if level else ""
    return f"{names} can't be reached by level {horizon}. {why}.{when}"
