"""The earliest legal way to a set of goals, and changes to the plans that hold it.

A plan is kept apart from what is really learned.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from string import ascii_uppercase

from designer.rules.book.classes import LEVELS
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    MANEUVER,
    OTHER,
    STYLE,
    Character,
    Goal,
    Lesson,
    Plan,
)
from designer.rules.characters.costs import character_class
from designer.rules.characters.ledger import Ledger, rank_lesson
from designer.rules.characters.search import ScheduleSearch, Syllabus, Topic
from designer.rules.errors import RuleError
from designer.rules.frozen import frozen
from designer.rules.words import count_noun, join_words

# For a class that has no limit.
LAST_PLANNED_LEVEL = 20


@frozen
class Schedule:
    # The level at which the last goal is reached.
    level: int
    lessons: tuple[Lesson, ...]


def last_level(book: Rulebook, character: Character) -> int:
    """Return the last level to plan for: the class's limit, unless the character is past it."""
    limit = character_class(book, character).level_limit or LAST_PLANNED_LEVEL
    return max(limit, character.level)


def earliest_schedule(
    book: Rulebook,
    character: Character,
    goals: Sequence[Goal],
    *,
    start: int | None = None,
    beside: Sequence[Lesson] = (),
) -> Schedule:
    """Return the schedule that reaches the goals soonest.

    Of those that finish together it has the fewest lessons, and then reaches each goal, in order,
    as soon as it can. It begins at the character's level or at `start`, and leaves room for the
    lessons `beside`. Raises `RuleError`, with the reason, for goals beyond `last_level`.
    """
    search = ScheduleSearch(Ledger(book, character, beside), start or character.level)
    topics_by_goal = [list_goal_topics(book, character, goal) for goal in goals]
    topics = list(chain.from_iterable(topics_by_goal))

    soonest = _find_soonest(search, topics)
    if gifts := _list_coming_gifts(search):
        buying = ScheduleSearch(search.ledger, search.start, bought=gifts)
        sooner = _find_soonest(buying, topics)
        if sooner and (soonest is None or sooner.level < soonest.level):
            search = buying
            soonest = sooner
    horizon = last_level(book, character)
    if soonest is None or soonest.level > horizon:
        raise RuleError(_why_out_of_reach(search, goals, topics, horizon, soonest))

    deadlines = dict.fromkeys(topics, soonest.level)
    lessons: Sequence[Lesson] = search.shorten(deadlines, soonest.lessons)
    if len(goals) > 1:
        lessons = _hasten_each_goal(search, deadlines, lessons, topics_by_goal)
    combinations = {}
    for goal, parts in zip(goals, topics_by_goal, strict=True):
        if character.is_yet_to_combine(goal.style):
            level = max(search.start, _level_reached(search.ledger, lessons, parts))
            combinations[goal.style] = Lesson(STYLE, goal.style, level)
    return Schedule(soonest.level, (*lessons, *combinations.values()))


def goal_name(book: Rulebook, character: Character, goal: Goal) -> str:
    if goal.maneuver:
        return book.maneuver_name(goal.maneuver)
    style = character.styles.get(goal.style)
    if style and character.is_founder_of(style.id):
        return style.title
    return f"All of {style.title if style else goal.style}"


def goal_level(ledger: Ledger, goal: Goal) -> int | None:
    """Return the level at which the ledger's lessons reach the goal, if they do."""
    if ledger.character.is_yet_to_combine(goal.style):
        return ledger.since(STYLE, goal.style)
    try:
        return ledger.since_all(list_goal_topics(ledger.book, ledger.character, goal))
    except RuleError:
        return None


def is_reached(book: Rulebook, character: Character, goal: Goal) -> bool:
    level = goal_level(Ledger(book, character), goal)
    return level is not None and level <= character.level


def list_open_goals(book: Rulebook, character: Character, plan: Plan) -> list[Goal]:
    return [goal for goal in plan.goals if not is_reached(book, character, goal)]


def list_goal_topics(book: Rulebook, character: Character, goal: Goal) -> list[Topic]:
    """Return the style and the maneuvers that the goal names. Raises `RuleError`."""
    style = character.styles.get(goal.style)
    name = goal_name(book, character, goal)
    if style is None:
        raise RuleError(f"{name} is out of reach: the character has no master for its style.")
    if character.is_yet_to_combine(style.id):
        return _list_parts(book, character, style)
    taught = [maneuver.id for maneuver in book.in_learning_order(style.maneuvers)]
    if goal.maneuver and goal.maneuver not in taught:
        raise RuleError(f"{name} is out of reach: {style.title} doesn't teach it.")
    maneuvers = [goal.maneuver] if goal.maneuver else taught
    return [Topic(STYLE, style.id)] + [Topic(MANEUVER, maneuver) for maneuver in maneuvers]


def _list_parts(book: Rulebook, character: Character, combined: Style) -> list[Topic]:
    """Return all that must be known before the style is combined. Raises `RuleError`."""
    offered = Syllabus(Ledger(book, character)).ranks
    parts = [Topic(STYLE, source.id) for source in character.sources_of(combined)]
    parts += [Topic(MANEUVER, each.id) for each in book.in_learning_order(combined.maneuvers)]
    if not parts or any(part not in offered for part in parts):
        raise RuleError(
            f"{combined.title} is out of reach: the character has no master for some of it."
        )
    return parts


def _list_coming_gifts(search: ScheduleSearch) -> list[Topic]:
    """Return what the class gives only after the start, and a slot could buy sooner."""
    taught = {entry.lesson.key for entry in search.ledger.entries}
    gifts = []
    for maneuver, level in search.ledger.own_class.innate_levels.items():
        topic = Topic(MANEUVER, maneuver)
        is_untaught = Lesson(MANEUVER, maneuver).key not in taught
        if topic in search.syllabus.ranks and is_untaught and level > search.start:
            gifts.append(topic)
    return gifts


def _find_soonest(search: ScheduleSearch, topics: list[Topic]) -> Schedule | None:
    for level in range(search.find_lower_bound(topics), LEVELS.stop):
        lessons = search.find(dict.fromkeys(topics, level))
        if lessons is not None:
            return Schedule(level, tuple(lessons))
    return None


def _hasten_each_goal(
    search: ScheduleSearch,
    deadlines: dict[Topic, int],
    lessons: Sequence[Lesson],
    topics_by_goal: Sequence[list[Topic]],
) -> Sequence[Lesson]:
    """Return as many lessons, with each goal as early as the goals before it allow."""
    for topics in topics_by_goal:
        reached = _level_reached(search.ledger, lessons, topics)
        while reached > search.start:
            sooner = search.find(_tighten(deadlines, topics, reached - 1), len(lessons))
            if sooner is None:
                break
            lessons = sooner
            reached = _level_reached(search.ledger, lessons, topics)
        deadlines = _tighten(deadlines, topics, max(reached, search.start))
    return lessons


def _tighten(deadlines: dict[Topic, int], topics: list[Topic], level: int) -> dict[Topic, int]:
    """Return the deadlines with those topics due by that level at the latest."""
    return deadlines | {topic: min(deadlines[topic], level) for topic in topics}


def _level_reached(ledger: Ledger, lessons: Sequence[Lesson], topics: list[Topic]) -> int:
    planned = {Topic(lesson.kind, lesson.subject): lesson.level for lesson in lessons}
    return max(planned.get(topic) or ledger.since(*topic) or LEVELS.stop for topic in topics)


def _why_out_of_reach(
    search: ScheduleSearch,
    goals: Sequence[Goal],
    topics: list[Topic],
    horizon: int,
    soonest: Schedule | None,
) -> str:
    ledger = search.ledger
    names = join_words(goal_name(ledger.book, ledger.character, goal) for goal in goals)
    needed = search.syllabus.count_unavoidable(topics)
    spare = max(0, ledger.saved(horizon))
    cap = ledger.book.options.slots_per_level
    why = f"That takes at least {count_noun(needed, 'more lesson')}, and this "
    why += f"{ledger.own_class.title.lower()} has {count_noun(spare, 'slot')} to spend by then"
    if cap and spare >= needed:
        why += f", at most {cap} a level on one style"
    message = f"{names} can't be reached by level {horizon}. {why}."
    if horizon == ledger.own_class.level_limit:
        message += f" No {ledger.own_class.title.lower()} can rise above level {horizon}."
    elif soonest and soonest.lessons:
        message += f" It would take until level {soonest.level}."
    return message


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
