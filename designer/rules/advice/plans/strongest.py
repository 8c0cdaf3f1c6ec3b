"""The legal plan that wins most often by a level, and the sentence that tells it.

Knowing more never hurts, so only plans that go as far as they can are screened. The best are cut
down to what they use, and what that frees is spent again. The close ones then get the duels.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import inf
from statistics import fmean

from designer.rules.advice.duels.telling import NOTICEABLE_POINTS, whole_percent
from designer.rules.advice.plans.builds import COMBINE, Build, Curriculum, Want, foresee_plan
from designer.rules.advice.plans.judging import (
    CLOSE,
    COARSE,
    GLANCE,
    QUICK,
    ROUGH,
    Care,
    Judge,
    Showing,
    Side,
    mean_wins,
    without_unknown_secrets,
)
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    LESSON_KINDS,
    MANEUVER,
    OTHER,
    SPECIALIZATION,
    STYLE,
    WEAPON,
    Character,
    Lesson,
)
from designer.rules.characters.ledger import lesson_name, rank_lesson
from designer.rules.characters.planner import last_level, list_open_goals, plan_ledger
from designer.rules.combat.action import without_choice
from designer.rules.combat.effects import traits_of
from designer.rules.errors import InputError
from designer.rules.fighters.fighter import Fighter, Profile
from designer.rules.fighters.foe import weapon_word
from designer.rules.fights.policy import AT
from designer.rules.frozen import frozen
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone
from designer.rules.styles.secrets import list_hidden
from designer.rules.words import join_words

MOST_OFFERED = 40
# How many of the best are added to, in each round after the first.
_ADDED_TO = (3, 2)
_FINALISTS = 4
_MOST_SCREENED = 16
# So many of the first round are screened again, once the rivals have met the best of it.
_SCREENED_AGAIN = 8
# A plan that is this far behind in the screening is not a close one.
_OUT_OF_THE_RUNNING = 0.06
# A slot must add this much to the chance to win, or it is better saved.
_WORTH_A_SLOT = 0.004
# Between two plans whose rivals each have their own tactics.
_MORE_THAN_LUCK = 0.015
# Fewer lessons than this are named, though they are only on the way to others.
_FEWEST_LEFT_OUT = 2


@frozen
class PlanQuestion:
    character: Character
    level: int
    # Those that there is a master for, beside the ones that it knows.
    offered: tuple[Style, ...]
    rules: str
    # With none, it is judged against the students of Table 68.
    foes: Side = ()


@frozen
class StrongestPlan:
    # As it is now, with that plan in place of the one in use.
    character: Character
    level: int
    wins: float
    present_wins: float
    # The ids of the maneuvers that its duels use. Most others are only on the way to those.
    used: frozenset[str]
    # With the style and the weapon of most of its duels.
    fighter: Fighter
    is_final: bool = False
    # Nothing that was found is as strong as the plan in use.
    is_present: bool = False


def find_strongest_plan(
    book: Rulebook,
    question: PlanQuestion,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[StrongestPlan]:
    """Yield the best so far, and last the final one.

    Raises `InputError` for a level out of range or no style, and `RuleError` for Multiverser.
    """
    yield from PlanSearch(book, question, share, progress).search()


class PlanSearch:
    def __init__(
        self, book: Rulebook, question: PlanQuestion, share: Sharing, progress: Progress
    ) -> None:
        character = question.character
        self.curriculum = Curriculum(book, character, question.level, question.offered)
        _require_answerable(book, question, self.curriculum)
        self._book = book
        self._character = character
        self._level = question.level
        self._share_done = 0.0
        self._judge = Judge(
            book,
            question.rules,
            self._foresee(character),
            question.foes,
            share,
            lambda _: progress(self._share_done),
        )
        self._screened: dict[Build, list[Showing]] = {}

    def search(self) -> Iterator[StrongestPlan]:
        nothing: Build = frozenset()
        if self.curriculum.plan(nothing) is None:
            raise InputError(
                "The plan's own goals and set-aside slots break a rule. Mend those first."
            )
        yield from self._screen([nothing, *self.list_additions(nothing)], 0.2)
        yield from self._screen(self._shortlist(self.curriculum.list_combinations()), 0.3)
        # Rivals who have met only the present plan may not know how to fight a better one.
        leaders = self._rank()[:_SCREENED_AGAIN]
        (duels,) = self._judge.answer([self._screened[leaders[0]]], QUICK)
        self._judge.keep_rivals_of(duels)
        self._screened.clear()
        yield from self._screen(leaders, 0.45)
        for count, share_done in zip(_ADDED_TO, (0.55, 0.6), strict=True):
            cores = self._list_best_cores(count)
            added = [each for core in cores for each in self.list_additions(core)]
            yield from self._screen([*cores, *self._shortlist(added)], share_done)
        finalist, wins = self._choose_finalist()
        self._share_done = 0.85
        least = self._drop_what_adds_nothing(finalist)
        found = self._complete(least)
        # Rivals who gave up throws against Immovability take them up again once it is gone.
        if least != finalist and wins - found.wins > _MORE_THAN_LUCK:
            found = max(found, self._complete(finalist), key=lambda each: each.wins)
        is_present_legal = not plan_ledger(self._book, self._character).worse_than(
            self.curriculum.ledger
        )
        if is_present_legal and found.present_wins - found.wins > _WORTH_A_SLOT:
            found = replace(
                found, character=self._character, wins=found.present_wins, is_present=True
            )
        yield replace(found, is_final=True)

    def _complete(self, build: Build) -> StrongestPlan:
        ((_, showings),) = self._weigh([build], CLOSE)
        planned = self._put_in_order(build, _list_used(showings))
        self._share_done = 0.95
        duels = self._judge.meet(self._foresee(planned))
        return self._report(planned, self._judge.read_showings(duels))

    def _report(self, planned: Character, showings: Sequence[Showing]) -> StrongestPlan:
        fighters = [each.fighter for each in showings]
        fighter = max(fighters, key=fighters.count)
        present_wins = self._judge.present_wins
        return StrongestPlan(
            planned, self._level, mean_wins(showings), present_wins, _list_used(showings), fighter
        )

    def list_additions(self, core: Build, style_ids: Iterable[str] | None = None) -> list[Build]:
        """Return the core with each style, as far as it can go, unarmed and with its weapons."""
        curriculum = self.curriculum
        builds = []
        armed = []
        for style_id in curriculum.styles if style_ids is None else style_ids:
            builds += curriculum.list_ladders(core, style_id)
            for arming in curriculum.list_armings(style_id):
                armed += curriculum.list_ladders(core | arming, style_id)
        if style_ids is None:
            armed += [core | arming for arming in curriculum.list_armings()]
        return [build for build in (*builds, *armed) if curriculum.plan(build)]

    def weigh_roughly(self, style_ids: Iterable[str]) -> float:
        """Return the best chance with one of those styles, and no new weapon, in a few bouts."""
        nothing: Build = frozenset()
        ladders = [each for key in style_ids for each in self.curriculum.list_ladders(nothing, key)]
        weighed = self._weigh([nothing, *ladders], ROUGH)
        return max((mean_wins(showings) for _, showings in weighed), default=0)

    def find_best(self, builds: Iterable[Build]) -> tuple[Build, float]:
        """Return what the best of them uses, and its chance against rivals who answer it."""
        weighed = dict(self._weigh(builds, COARSE))
        if not weighed:
            return frozenset(), self._judge.present_wins
        best = max(weighed, key=lambda build: (mean_wins(weighed[build]), sorted(build)))
        (wins,) = self._judge.estimate_wins([weighed[best]])
        return self._trim(best, weighed[best]), wins

    def _weigh(self, builds: Iterable[Build], care: Care) -> Iterator[tuple[Build, list[Showing]]]:
        plans = {build: self.curriculum.plan(build) for build in builds}
        legal = {build: self._foresee(planned) for build, planned in plans.items() if planned}
        return self._judge.weigh(legal, care)

    def _shortlist(self, builds: Sequence[Build]) -> Sequence[Build]:
        """Of many, keep those that do best in a few bouts against one rival."""
        new = [build for build in dict.fromkeys(builds) if build not in self._screened]
        if len(new) <= _MOST_SCREENED:
            return new
        wins = {build: mean_wins(showings) for build, showings in self._weigh(new, GLANCE)}
        return sorted(new, key=wins.__getitem__, reverse=True)[:_MOST_SCREENED]

    def _screen(self, builds: Sequence[Build], share_done: float) -> Iterator[StrongestPlan]:
        new = [build for build in dict.fromkeys(builds) if build not in self._screened]
        step = (share_done - self._share_done) / max(1, len(new))
        for build, showings in self._weigh(new, COARSE):
            best_so_far = max(map(mean_wins, self._screened.values()), default=-1)
            self._screened[build] = showings
            self._share_done += step
            planned = self.curriculum.plan(self._trim(build, showings))
            is_better = mean_wins(showings) > max(best_so_far, self._judge.present_wins)
            if is_better and planned and planned.plan != self._character.plan:
                yield self._report(planned, showings)

    def _rank(self) -> list[Build]:
        return sorted(
            self._screened, key=lambda build: (-mean_wins(self._screened[build]), sorted(build))
        )

    def _list_best_cores(self, count: int) -> list[Build]:
        cores = dict.fromkeys(self._trim(build, self._screened[build]) for build in self._rank())
        return list(cores)[:count]

    def _choose_finalist(self) -> tuple[Build, float]:
        """A closer search may find a use for what the screening did not, so nothing is cut yet."""
        ranked = self._rank()
        least = mean_wins(self._screened[ranked[0]]) - _OUT_OF_THE_RUNNING
        by_core: dict[Build, Build] = {}
        for build in ranked:
            if mean_wins(self._screened[build]) >= least:
                by_core.setdefault(self._trim(build, self._screened[build]), build)
        finalists = list(by_core.values())[:_FINALISTS]
        # Now the rivals answer each plan, as they may by escaping or by catching a weapon.
        met = self._judge.answer(self._screened[each] for each in finalists)
        worths = []
        for build, duels in zip(finalists, met, strict=True):
            showings = self._judge.read_showings(duels)
            core = self._trim(build, showings)
            worths.append((mean_wins(showings) - _WORTH_A_SLOT * self._count(core), core, duels))
        _, best, duels = max(worths, key=lambda each: each[0])
        self._judge.keep_rivals_of(duels)
        return best, fmean(odds.wins[0] for odds in duels)

    def _trim(self, build: Build, showings: Sequence[Showing]) -> Build:
        """Return only what those bouts used, and whatever is always at work."""
        used = {(MANEUVER, each) for each in _list_used(showings)}
        for _, fighter, _ in showings:
            used |= {(WEAPON, fighter.weapon), (MANEUVER, fighter.weapon)}
            used |= {
                (SPECIALIZATION, fighter.weapon),
                (STYLE, fighter.style.id if fighter.style else ""),
            }
            for maneuver in self._book.in_learning_order(fighter.known):
                if traits_of([maneuver]) != traits_of([]):
                    used.add((MANEUVER, maneuver.id))
        kept = [each for each in build if each.kind == COMBINE or (each.kind, each.subject) in used]
        return frozenset(kept)

    def _drop_what_adds_nothing(self, build: Build) -> Build:
        """On the same dice, what makes no difference leaves every bout as it was."""
        smaller = [each for each in _list_smaller(build) if self._count(each) < self._count(build)]
        weighed = dict(self._weigh([build, *smaller], CLOSE))

        def weigh_with_cost(each: Build) -> float:
            return mean_wins(weighed[each]) - _WORTH_A_SLOT * self._count(each)

        best = max([build, *smaller], key=weigh_with_cost)
        return build if best == build else self._drop_what_adds_nothing(best)

    def _count(self, build: Build) -> int:
        planned = self.curriculum.plan(build)
        return len(planned.plan.lessons) if planned else 10_000

    def _put_in_order(self, build: Build, used: frozenset[str]) -> Character:
        """Return the plan with whatever helps most for its slots as early as it can be."""
        parts = {want: self._with_needs(want, build) for want in sorted(build)}
        telling = [parts[each] for each in parts if each.kind != MANEUVER or each.subject in used]
        alone = dict(self._weigh([frozenset(), *telling], COARSE))
        least = mean_wins(alone[frozenset()])

        def rate(want: Want) -> float:
            slots = max(1, self._count(parts[want]) - self._count(frozenset()))
            return (mean_wins(alone.get(parts[want], alone[frozenset()])) - least) / slots

        deadlines = dict.fromkeys(sorted(parts, key=rate, reverse=True), self._level)
        for want in deadlines:
            for level in range(self._character.level, self._level):
                sooner = deadlines | {each: min(level, deadlines[each]) for each in parts[want]}
                planned = self.curriculum.schedule(sooner)
                if planned and len(planned.plan.lessons) <= self._count(build):
                    deadlines.update(sooner)
                    break
        planned = self.curriculum.schedule(deadlines)
        assert planned
        return planned

    def _with_needs(self, want: Want, build: Build) -> Build:
        weapon = Want(WEAPON, want.subject)
        is_needed = want.kind == SPECIALIZATION and weapon in build
        return frozenset({want, weapon} if is_needed else {want})

    def _foresee(self, planned: Character) -> Character:
        later = foresee_plan(self._book, planned, self._level)
        return without_unknown_secrets(self._book, self._character, later)


def _list_used(showings: Iterable[Showing]) -> frozenset[str]:
    tactics = [tactic for showing in showings for tactic in showing.tactics]
    return frozenset(without_choice(each.partition(AT)[0]) for each in tactics)


def _list_smaller(build: Build) -> list[Build]:
    """Return it without each one thing, and without all that is wanted of each style."""
    smaller = [build - {want, Want(SPECIALIZATION, want.subject)} for want in sorted(build)]
    for style_id in sorted({want.subject for want in build if want.kind == STYLE}):
        smaller.append(
            frozenset(each for each in build if style_id not in (each.subject, each.style))
        )
    return list(dict.fromkeys(smaller))


def _require_answerable(book: Rulebook, question: PlanQuestion, curriculum: Curriculum) -> None:
    character = question.character
    highest = last_level(book, character)
    if not character.level <= question.level <= highest:
        raise InputError(
            f"The level must be from {character.level} to {highest}, not {question.level}."
        )
    if not curriculum.styles:
        raise InputError("No style is on offer. Choose at least one that there is a master for.")
    if len(curriculum.styles) > MOST_OFFERED:
        raise InputError(
            f"At most {MOST_OFFERED} styles can be on offer, not {len(curriculum.styles)}."
        )


def tell_plan(book: Rulebook, found: StrongestPlan) -> str:
    """Return "Learn Karate at 6, then Circle Kick at 7", and what that gains."""
    character = found.character
    lessons = [each for each in list_in_order(book, character) if each.level <= found.level]
    wins = f"You would win {whole_percent(found.wins)} of duels"
    if found.is_present:
        return f"Your own plan is the strongest that was found. {wins}."
    if not lessons:
        return f"Nothing that you could learn by level {found.level} would help. {wins}."
    last_of_style = {lesson.style: lesson for lesson in lessons if lesson.kind == MANEUVER}
    chief = [
        each
        for each in lessons
        if each.kind != MANEUVER or each.subject in found.used or each in last_of_style.values()
    ]
    if len(lessons) - len(chief) < _FEWEST_LEFT_OUT:
        chief = lessons
    steps = []
    for level, of_level in groupby(chief, key=lambda each: each.level):
        names = join_words(name_lesson(book, character, each) for each in of_level)
        steps.append(f"{names} at {level}")
    plan = f"Learn {', then '.join(steps)}"
    if chief != lessons:
        plan += f", with {len(lessons) - len(chief)} lessons on the way"
    if sum(each.kind == STYLE for each in (*character.lessons, *lessons)) > 1:
        plan += f". Fight {_tell_way(book, found.fighter)}"
    if list_open_goals(book, character, character.plan):
        plan += ". That keeps your goals"
    if abs(100 * (found.wins - found.present_wins)) < NOTICEABLE_POINTS:
        return f"{plan}. {wins}, which is about what your plan wins."
    return f"{plan}. {wins}, where your plan wins {whole_percent(found.present_wins)}."


def _tell_way(book: Rulebook, fighter: Fighter) -> str:
    words = []
    if fighter.style and Profile(book, fighter).uses_style:
        words.append(
            "in the combined style" if fighter.style.combined_from else f"in {fighter.style.title}"
        )
    if fighter.weapon:
        words.append(f"with the {weapon_word(book, fighter.weapon)}")
    return ", ".join(words) or "unarmed"


def name_lesson(book: Rulebook, character: Character, lesson: Lesson) -> str:
    """A secret that the character doesn't know has no name."""
    style = character.styles.get(lesson.school)
    if style and lesson.subject in list_hidden(book, style, character.knows(MANEUVER)):
        return "a secret of the school"
    if style and lesson.kind == STYLE and character.training(style.id).founder:
        return f"a style combined from {join_words(style.combined_from)}"
    name = lesson_name(book, character, lesson)
    return f"the {name.lower()}" if lesson.kind in (WEAPON, SPECIALIZATION) else name


def list_in_order(book: Rulebook, character: Character) -> list[Lesson]:
    """Return the plan's lessons in an order in which they can be learned."""

    def place(lesson: Lesson) -> tuple[float, ...]:
        rank = rank_lesson(book, character, lesson)
        return lesson.level, rank == inf, LESSON_KINDS.index(lesson.kind), rank

    lessons = [each for each in character.pending(character.plan) if each.kind != OTHER]
    return sorted(lessons, key=place)
