"""What a character could know by a level, and the lessons that get it there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from typing import NamedTuple

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    MANEUVER,
    OTHER,
    SPECIALIZATION,
    STYLE,
    WEAPON,
    Character,
    Goal,
    Lesson,
)
from designer.rules.characters.combining import combine_styles, pick_best_parts, plan_combination
from designer.rules.characters.costs import character_class
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import learn, with_level, with_teacher
from designer.rules.characters.npc import list_usual_weapons
from designer.rules.characters.planner import (
    goal_level,
    last_level,
    list_goal_topics,
    list_planned_combinations,
    place_lesson,
    plan_ledger,
    replan,
)
from designer.rules.characters.search import ScheduleSearch, Topic
from designer.rules.characters.students import list_open_lessons
from designer.rules.styles.numbers import free_weapons
from designer.rules.styles.secrets import list_hidden
from designer.rules.words import as_id, join_words

COMBINE = "combine"
# Of a style's weapons, and of the class's usual ones, only the hardest-hitting are tried.
_WEAPONS_TRIED = 2


class Want(NamedTuple):
    """One thing to know. What it needs first is left to the schedule."""

    # A kind of lesson, or `COMBINE`.
    kind: str
    subject: str
    # The style that teaches a maneuver, or the second of two that are combined.
    style: str = ""


Build = frozenset[Want]


class Curriculum:
    """All that is on offer to one character, up to one level."""

    def __init__(
        self, book: Rulebook, character: Character, level: int, offered: Iterable[Style]
    ) -> None:
        self.book = book
        self.level = level
        self._goals = dict(self._list_goals(character))
        self._set_aside = [each for each in character.pending(character.plan) if each.kind == OTHER]
        self._combinations = [
            each
            for each in list_planned_combinations(character)
            if Goal(each.subject) in character.plan.goals
        ]
        character = replan(character, [*self._set_aside, *self._combinations])
        self._character = character
        offered = [each for each in offered if not character.is_yet_to_combine(each.id)]
        learned = character.knows(STYLE)
        own = {key: style for key, style in character.styles.items() if key in learned}
        self.styles = {each.id: character.styles.get(each.id, each) for each in offered} | own
        self.ledger = Ledger(book, character)
        self._planned: dict[Build, Character | None] = {}

    def plan(self, build: Build) -> Character | None:
        """Return the character with a plan that has all of that by the level, if there is one."""
        if build not in self._planned:
            self._planned[build] = self.schedule(dict.fromkeys(sorted(build), self.level))
        return self._planned[build]

    def schedule(self, deadlines: Mapping[Want, int]) -> Character | None:
        pupil = self._character
        by_topic = dict(self._goals)
        beside = list(self._set_aside)
        for want, level in deadlines.items():
            if want.kind in (WEAPON, SPECIALIZATION):
                beside.append(Lesson(want.kind, want.subject, level))
            for style_id in _list_styles(want):
                if style_id not in pupil.styles:
                    pupil = with_teacher(self.book, pupil, self.styles[style_id])
            for topic in self._list_topics(want):
                by_topic[topic] = min(level, by_topic.get(topic, level))
        search = ScheduleSearch(Ledger(self.book, self._shut_out(pupil), beside), pupil.level)
        lessons = search.find(by_topic)
        if lessons is None:
            return None
        lessons = search.shorten(by_topic, lessons)
        # A weapon that comes with a style needs no lesson of its own.
        styles = [pupil.styles[each.subject] for each in lessons if each.kind == STYLE]
        free = set(chain.from_iterable(free_weapons(self.book, each) for each in styles))
        beside = [each for each in beside if each.kind != WEAPON or each.subject not in free]
        pupil = pupil.with_plan(replace(pupil.plan, lessons=(*beside, *lessons)))
        for lesson in self._combinations:
            parts = list_goal_topics(self.book, pupil, Goal(lesson.subject))
            level = max(pupil.level, plan_ledger(self.book, pupil).since_all(parts) or 0)
            pupil = place_lesson(pupil, lesson, level)
        for want in deadlines:
            if want.kind == COMBINE:
                pupil = self._plan_combining(pupil, want)
        later = learn(self.book, pupil, pupil.pending(pupil.plan))
        return None if Ledger(self.book, later).worse_than(self.ledger) else pupil

    def list_ladders(self, build: Build, style_id: str) -> list[Build]:
        """Return each way to add as much of the style as the build has room for."""
        base = build | {Want(STYLE, style_id)}
        if self.plan(base) is None:
            return []
        ladders = [base]
        wants = self.list_maneuvers(style_id)
        for rank in sorted({rank for rank, _ in wants}):
            of_rank = [want for its_rank, want in wants if its_rank == rank]
            whole = ladders[0].union(of_rank)
            if self.plan(whole):
                ladders = [whole]
                continue
            for size in reversed(range(1, len(of_rank))):
                parts = [ladders[0].union(each) for each in combinations(of_rank, size)]
                if fitting := [each for each in parts if self.plan(each)]:
                    return fitting
            break
        return ladders

    def list_maneuvers(self, style_id: str) -> list[tuple[int, Want]]:
        """Return the rank of each that is yet to be learned."""
        taught = self._list_open(self.styles[style_id])
        unknown = [each for each in taught if not self._knows(MANEUVER, each.id)]
        return [(each.rank, Want(MANEUVER, each.id, style_id)) for each in unknown]

    def list_armings(self, style_id: str = "") -> list[Build]:
        """Return what it takes to wield each weapon of the style or, with none, of the class."""
        book = self.book
        character = self._character
        ids = self.styles[style_id].weapons if style_id else list_usual_weapons(book, character)
        weapons = [book.weapons[each] for each in ids if each in book.weapons]
        melee = [each for each in weapons if not each.is_missile and each.does_damage]
        melee.sort(key=lambda each: -each.damage.mean)
        tried = [each.id for each in melee[:_WEAPONS_TRIED]]
        known = [each for each in character.knows(WEAPON) if not style_id or each in ids]
        builds = []
        for weapon in dict.fromkeys((*tried, *known)):
            builds.append(self.want_weapon(weapon))
            if character_class(book, character).specializes:
                builds.append(self.want_weapon(weapon, is_specialist=True))
        return [build for build in builds if build]

    def want_weapon(self, weapon: str, *, is_specialist: bool = False) -> Build:
        kinds = (WEAPON, SPECIALIZATION) if is_specialist else (WEAPON,)
        return frozenset(Want(kind, weapon) for kind in kinds if not self._knows(kind, weapon))

    def list_combinations(self) -> list[Build]:
        """A style with a secret that the character doesn't know can't be weighed in full."""
        known = self._character.knows(MANEUVER)
        whole = [
            key for key, each in self.styles.items() if not _has_unknown(self.book, each, known)
        ]
        builds = [frozenset({Want(COMBINE, *pair)}) for pair in combinations(whole, 2)]
        return [build for build in builds if self.plan(build)]

    def _list_open(self, style: Style) -> list[Maneuver]:
        return list_open_lessons(self.book, style, self._character.knows(MANEUVER))

    def _shut_out(self, pupil: Character) -> Character:
        """Return it with no way through a secret, unless a goal in that style asks for one."""
        known = pupil.knows(MANEUVER)
        aimed_at = {goal.style for goal in pupil.plan.goals}
        for style in pupil.styles.values():
            if style.id not in aimed_at and _has_unknown(self.book, style, known):
                taught = {*(each.id for each in self._list_open(style)), *known}
                open_part = style.dropping(*(set(style.maneuvers) - taught))
                pupil = pupil.with_training(pupil.training(style.id).with_style(open_part))
        return pupil

    def _plan_combining(self, pupil: Character, want: Want) -> Character:
        book = self.book
        ledger = plan_ledger(book, pupil)
        level = max(ledger.since(*topic) or self.level for topic in self._list_topics(want))
        level = max(level, pupil.level)
        master = foresee_plan(book, pupil, self.level)
        parents = [master.styles[each] for each in _list_styles(want)]
        name = join_words(each.title for each in parents)
        ids = [each.id for each in parents]
        style = combine_styles(book, master, name, ids, pick_best_parts(book, parents))
        # Another character may make a style of the same two.
        style_id = as_id("-".join((pupil.id, *ids, "combined"))).strip("-")
        return plan_combination(pupil, replace(style, id=style_id), level)

    def _list_topics(self, want: Want) -> list[Topic]:
        topics = [Topic(STYLE, each) for each in _list_styles(want)]
        if want.kind == MANEUVER:
            topics.append(Topic(MANEUVER, want.subject))
        elif want.kind == COMBINE:
            for style_id in _list_styles(want):
                taught = self.book.in_learning_order(self.styles[style_id].maneuvers)
                topics += [Topic(MANEUVER, each.id) for each in taught]
        return topics

    def _list_goals(self, character: Character) -> Iterator[tuple[Topic, int]]:
        """A goal that the present plan reaches by the level still must be. Any other may wait."""
        ledger = plan_ledger(self.book, character)
        for goal in character.plan.goals:
            reached = goal_level(ledger, goal)
            if reached is None:
                continue
            level = self.level if reached <= self.level else last_level(self.book, character)
            for topic in list_goal_topics(self.book, character, goal):
                yield topic, max(level, reached)

    def _knows(self, kind: str, subject: str) -> bool:
        return self.ledger.knows(kind, subject, self.level)


def foresee_plan(book: Rulebook, character: Character, level: int) -> Character:
    """Return it at that level, unhurt, with all that its plan has by then."""
    return learn(book, with_level(book, character, level), character.list_due(level))


def _list_styles(want: Want) -> Sequence[str]:
    if want.kind == COMBINE:
        return want.subject, want.style
    if want.kind == MANEUVER:
        return (want.style,)
    return (want.subject,) if want.kind == STYLE else ()


def _has_unknown(book: Rulebook, style: Style, known: Sequence[str]) -> bool:
    stand_ins = [each for each in book.in_learning_order(style.maneuvers) if each.is_secret]
    return bool(stand_ins or list_hidden(book, style, known))
