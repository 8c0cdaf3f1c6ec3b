"""What each style and maneuver would add to the chance to win, and that chance by level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from designer.rules.advice.duels.duel import NO_NUMBERS
from designer.rules.advice.duels.telling import NOTICEABLE_POINTS, whole_percent
from designer.rules.advice.plans.builds import Build, foresee_plan
from designer.rules.advice.plans.judging import (
    CLOSE,
    Judge,
    mean_wins,
    without_unknown_secrets,
)
from designer.rules.advice.plans.strongest import PlanQuestion, PlanSearch
from designer.rules.advice.table_68 import meet_students
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import MULTIVERSER, Rulebook
from designer.rules.characters.character import MANEUVER, STYLE, Character, Goal, Lesson
from designer.rules.characters.ledger import rank_lesson
from designer.rules.characters.lessons import learn
from designer.rules.characters.planner import last_level, plan_ledger
from designer.rules.combat.effects import kind_of, traits_of
from designer.rules.combat.requirements import FOE_BEHIND
from designer.rules.combat.state import ConditionKind
from designer.rules.errors import RuleError
from designer.rules.frozen import frozen
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone
from designer.rules.styles.secrets import list_hidden

_AS_IT_IS = Goal("")
_MOST_PLOTTED = 6
_FEWEST_LEVELS_AHEAD = 4


@frozen
class Gain:
    """The chance to beat the students of Table 68, without it and with it, in the best style."""

    before: float
    after: float
    is_for_duels: bool = True
    # Of those that wait for it, the one that adds most, if that is enough to notice.
    opens_way_to: str = ""
    is_rough: bool = False

    @property
    def points(self) -> int:
        """The difference of the two chances as they are shown. It is 0 where it may be luck."""
        points = round(100 * self.after) - round(100 * self.before)
        return points if points >= NOTICEABLE_POINTS else 0

    @property
    def brief(self) -> str:
        return f"wins +{self.points}%" if self.points else ""

    def __str__(self) -> str:
        if self.points:
            before = whole_percent(self.before)
            return (
                f"It raises your chance to win a duel from {before} to {whole_percent(self.after)}."
            )
        opens = f"It opens the way to {self.opens_way_to}." if self.opens_way_to else ""
        if not self.is_for_duels:
            return f"It is of use outside a duel, so it has no figure. {opens}".strip()
        return opens or "You have a better way to win a duel already."


def find_chances(
    book: Rulebook,
    character: Character,
    plans: Sequence[int],
    rules: str,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[list[dict[int, float]]]:
    """Yield, for the plan of each of those numbers, the chance to win by level, so far."""
    if rules == MULTIVERSER:
        raise RuleError(NO_NUMBERS)
    chances: list[dict[int, float]] = [{} for _ in plans]
    for level in list_plotted_levels(book, character):
        for by_level, number in zip(chances, plans, strict=True):
            later = foresee_plan(book, replace(character, plan_in_use=number), level)
            later = without_unknown_secrets(book, character, later)
            duels = meet_students(book, later, rules, share, progress)
            by_level[level] = fmean(odds.wins[0] for odds in duels)
        yield [dict(each) for each in chances]


def list_plotted_levels(book: Rulebook, character: Character) -> list[int]:
    planned = [lesson.level for plan in character.plans for lesson in character.pending(plan)]
    last = max([character.level + _FEWEST_LEVELS_AHEAD, *planned])
    span = max(0, min(last, last_level(book, character)) - character.level)
    steps = (round(span * step / (_MOST_PLOTTED - 1)) for step in range(_MOST_PLOTTED))
    return [character.level + step for step in dict.fromkeys(steps)]


def find_gains(
    book: Rulebook,
    character: Character,
    rules: str,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> dict[Goal, Gain]:
    """Weigh each style and maneuver of its ladders as if it were granted today, with its style."""
    gifted = {}
    for style in character.styles.values():
        if character.is_yet_to_combine(style.id):
            continue
        schooled = character
        if style.id not in character.knows(STYLE):
            schooled = learn(book, character, [Lesson(STYLE, style.id, character.level)])
            gifted[Goal(style.id)] = schooled
        hidden = list_hidden(book, style, character.knows(MANEUVER))
        for maneuver in book.in_learning_order(style.maneuvers):
            if maneuver.id not in (*character.knows(MANEUVER), *hidden) and not maneuver.is_secret:
                lesson = Lesson(MANEUVER, maneuver.id, character.level, style.id)
                gifted[Goal(style.id, maneuver.id)] = learn(book, schooled, [lesson])
    if not gifted:
        return {}
    judge = Judge(book, rules, character, (), share, progress)
    fought = {
        goal: gifted[goal]
        for goal in gifted
        if not goal.maneuver or is_for_duels(book.maneuvers[goal.maneuver])
    }
    weighed = dict(judge.weigh({_AS_IT_IS: character, **fought}, CLOSE))

    def compare(goal: Goal, wins: Mapping[Goal, float]) -> Gain:
        # What the style itself adds is not the maneuver's doing.
        before = wins[_AS_IT_IS]
        if goal.maneuver:
            before = wins.get(Goal(goal.style), before)
        return Gain(before, wins.get(goal, before), goal in fought)

    # Rivals who know what is coming do better, so each that seems to help meets such rivals.
    seeming = {goal: mean_wins(showings) for goal, showings in weighed.items()}
    helpful = {goal: weighed[goal] for goal in fought if compare(goal, seeming).points}
    answered = dict(zip(helpful, judge.estimate_wins(helpful.values()), strict=True))
    answered[_AS_IT_IS] = judge.present_wins
    gains = {goal: compare(goal, answered) for goal in gifted}
    return {
        goal: replace(gain, opens_way_to=_name_best_above(book, goal, gains))
        for goal, gain in gains.items()
    }


def find_style_gains(
    book: Rulebook,
    question: PlanQuestion,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[dict[str, Gain]]:
    """Yield what each style on offer would add by the level, by its id: roughly, then well."""
    own = question.character.styles
    with_own = replace(question, offered=(*own.values(), *question.offered))
    search = PlanSearch(book, with_own, share, progress)
    nothing: Build = frozenset()
    own_ids = [key for key in search.curriculum.styles if key in own]
    gains: dict[str, Gain] = {}
    before = search.weigh_roughly(own_ids)
    for style in question.offered:
        gains = gains | {style.id: Gain(before, search.weigh_roughly([style.id]), is_rough=True)}
        yield gains

    best, before = search.find_best([nothing, *search.list_additions(nothing, own_ids)])
    for style in question.offered:
        builds = [
            each
            for core in dict.fromkeys((nothing, best))
            for each in search.list_additions(core, [style.id])
        ]
        _, after = search.find_best(builds) if builds else (best, before)
        gains = gains | {style.id: Gain(before, after)}
        yield gains


def put_best_first(book: Rulebook, character: Character, gains: Mapping[Goal, Gain]) -> Character:
    """Return it with the planned maneuvers of each style and rank in the order of their gains."""
    lessons = list(character.plan.lessons)
    pending = character.pending(character.plan)
    alike: dict[tuple[str, float], list[int]] = {}
    for at, lesson in enumerate(lessons):
        is_goal = Goal(lesson.style, lesson.subject) in character.plan.goals
        if lesson.kind == MANEUVER and not is_goal and lesson in pending:
            alike.setdefault((lesson.style, rank_lesson(book, character, lesson)), []).append(at)

    def weigh(lesson: Lesson) -> int:
        gain = gains.get(Goal(lesson.style, lesson.subject))
        return gain.points if gain else 0

    for places in alike.values():
        by_level = sorted(places, key=lambda at: lessons[at].level)
        best_first = sorted((lessons[at] for at in by_level), key=weigh, reverse=True)
        for at, lesson in zip(by_level, best_first, strict=True):
            lessons[at] = replace(lesson, level=lessons[at].level)
    reordered = character.with_plan(replace(character.plan, lessons=tuple(lessons)))
    # Another style's lesson may wait for one that has been put off.
    is_worse = plan_ledger(book, reordered).worse_than(plan_ledger(book, character))
    return character if is_worse else reordered


def is_for_duels(maneuver: Maneuver) -> bool:
    traits = traits_of([maneuver])
    if maneuver.is_constant or maneuver.cost == "rest":
        return any((traits.armor, traits.stands_firm, traits.fights_prone, traits.initiative))
    left = [each for effect in maneuver.success for each in kind_of(effect).leaves]
    is_aloft = any(isinstance(each, ConditionKind) and each.is_aloft for each in left)
    return bool(maneuver.success) and not (FOE_BEHIND.of(maneuver) or is_aloft)


def _name_best_above(book: Rulebook, goal: Goal, gains: Mapping[Goal, Gain]) -> str:
    rank = book.maneuvers[goal.maneuver].rank if goal.maneuver else 0
    above = [
        (gain.points, book.maneuver_name(other.maneuver))
        for other, gain in gains.items()
        if other.style == goal.style
        and other.maneuver
        and book.maneuvers[other.maneuver].rank > rank
    ]
    points, name = max(above, default=(0, ""))
    return name if points else ""
