"""Finds lessons that meet a set of deadlines, or proves that there are none.

It works backwards from the highest rank, and puts each lesson as late as it can go. That is never
worse for slots, which can be saved. So the only choices to try are which style teaches a shared
maneuver, and where the class's gifts go.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from designer.rules.book.classes import LEVELS
from designer.rules.book.maneuver import Maneuver
from designer.rules.characters.character import MANEUVER, STYLE, Lesson
from designer.rules.characters.costs import costless_styles
from designer.rules.characters.ledger import Ledger

_NEVER = LEVELS.stop
_NO_LIMIT = 10_000


class Topic(NamedTuple):
    """A style or a maneuver, whoever teaches it and whenever it is learned."""

    kind: str
    subject: str


class Syllabus:
    def __init__(self, ledger: Ledger) -> None:
        # A style itself has rank 0.
        self.ranks: dict[Topic, int] = {}
        # The ids of the styles that teach each topic.
        self.teachers: dict[Topic, list[str]] = {}
        # What must be known first, by the topic and the style that it is learned from.
        self.prerequisites: dict[tuple[Topic, str], list[Topic]] = {}
        for style in ledger.character.styles.values():
            # No one can learn from a style that has yet to be made.
            if not ledger.character.is_yet_to_combine(style.id):
                self._add_style(style.id, ledger.book.in_learning_order(style.maneuvers))
        # The level of each topic that the ledger has already.
        self.known_since: dict[Topic, int] = {}
        for topic in self.ranks:
            if level := ledger.since(topic.kind, topic.subject):
                self.known_since[topic] = level

    def _add_style(self, style_id: str, taught: list[Maneuver]) -> None:
        style = Topic(STYLE, style_id)
        self.ranks[style] = 0
        self.teachers[style] = [style_id]
        self.prerequisites[style, style_id] = []
        ranks = {Topic(MANEUVER, maneuver.id): maneuver.rank for maneuver in taught}
        for topic, rank in ranks.items():
            lower = [other for other in ranks if ranks[other] < rank]
            self.ranks[topic] = rank
            self.teachers.setdefault(topic, []).append(style_id)
            self.prerequisites[topic, style_id] = [style, *lower]

    def count_unavoidable(self, topics: Iterable[Topic]) -> int:
        """Return the fewest lessons that could give all of these."""
        due: dict[Topic, int] = {}
        for topic in topics:
            self.require(due, topic, LEVELS[-1])
        return len(due)

    def require(self, due: dict[Topic, int], topic: Topic, level: int) -> bool:
        """Add the deadline to `due`, with those that follow from it.

        Return False if one of them can't be met.
        """
        if topic in self.known_since:
            return self.known_since[topic] <= level
        if due.get(topic, _NEVER) <= level:
            return True
        due[topic] = level
        teachers = self.teachers[topic]
        if len(teachers) > 1:
            # Its prerequisites aren't known until a teacher is chosen.
            return True
        return self.require_prerequisites(due, topic, teachers[0], level)

    def require_prerequisites(
        self, due: dict[Topic, int], topic: Topic, style_id: str, level: int
    ) -> bool:
        """Require all that the style wants known before it teaches the topic."""
        for needed in self.prerequisites[topic, style_id]:
            if due.get(needed, _NEVER) > level and not self.require(due, needed, level):
                return False
        return True


class _Placing(NamedTuple):
    """A lesson that has its level. One in a costless style is neither a gift nor paid for."""

    topic: Topic
    level: int
    # The id of the style that it is learned from.
    style: str
    is_gift: bool = False
    is_paid: bool = False


class _Budget(NamedTuple):
    """The slots that are spent, and the class's gifts that are left."""

    # The style and level of each slot spent, sorted.
    paid: tuple[tuple[str, int], ...]
    free_style: str
    free_maneuvers: int
    later_maneuvers: tuple[int, ...]

    def count_gifts(self, style: str, level: int) -> int:
        """Return how many of the style's maneuvers could be free by that level."""
        count = bisect_right(self.later_maneuvers, level)
        if style == self.free_style:
            count += self.free_maneuvers
        return count


class _Draft(NamedTuple):
    """A schedule that is partly made."""

    # The deadline of each topic that has yet to be placed.
    due: dict[Topic, int]
    placed: tuple[_Placing, ...]
    budget: _Budget


class ScheduleSearch:
    def __init__(self, ledger: Ledger, start: int, bought: Iterable[Topic] = ()) -> None:
        """`bought` are to be paid for, though the class would give them at a later level."""
        self.ledger = ledger
        self.start = start
        self.syllabus = Syllabus(ledger)
        for topic in bought:
            del self.syllabus.known_since[topic]
        self._costless = costless_styles(ledger.book, ledger.character)
        self._spare_slots = _list_spare_slots(ledger)
        self._urgency = _number_by_urgency(self.syllabus)
        # By style and level: how many more slots the cap allows.
        self._room = {style: self._list_room(style) for style in ledger.character.styles}

    def find_lower_bound(self, topics: list[Topic]) -> int:
        """Return the first level that might have the slots for all of these."""
        gifts = self.ledger.gifts
        free = gifts.maneuvers + len(gifts.later_maneuvers) + len(self._costless)
        if gifts.any_style:
            free += 1
        to_pay = self.syllabus.count_unavoidable(topics) - free
        for level in range(self.start, LEVELS.stop):
            if self._spare_slots[level] >= to_pay:
                return level
        return LEVELS[-1]

    def shorten(self, deadlines: Mapping[Topic, int], lessons: Sequence[Lesson]) -> list[Lesson]:
        """Return the fewest lessons that meet the deadlines, given some that do."""
        while (fewer := self.find(deadlines, len(lessons) - 1)) is not None:
            lessons = fewer
        return list(lessons)

    def find(
        self, deadlines: Mapping[Topic, int], most_lessons: int = _NO_LIMIT
    ) -> list[Lesson] | None:
        """Return at most so many lessons that meet the deadlines, or None if there are none."""
        due: dict[Topic, int] = {}
        for topic, level in deadlines.items():
            if not self.syllabus.require(due, topic, level):
                return None
        gifts = self.ledger.gifts
        for free_style in self._list_free_style_choices():
            budget = _Budget(
                paid=(),
                free_style=free_style,
                free_maneuvers=gifts.maneuvers,
                later_maneuvers=tuple(sorted(gifts.later_maneuvers)),
            )
            finished = self._complete(_Draft(due, (), budget), most_lessons, tried=set())
            if finished is not None:
                return self._bring_forward(finished.placed, free_style)
        return None

    def _list_room(self, style: str) -> list[int]:
        cap = self.ledger.book.options.slots_per_level
        if not cap:
            # There is room for every topic at once.
            return [len(self.syllabus.ranks)] * LEVELS.stop
        return [max(0, cap - self.ledger.spent_on[style, level]) for level in range(LEVELS.stop)]

    def _room_left(self, paid: Sequence[tuple[str, int]], style: str, level: int) -> int:
        return self._room[style][level] - paid.count((style, level))

    def _list_free_style_choices(self) -> list[str]:
        gifts = self.ledger.gifts
        choices = []
        if gifts.any_style:
            for style in self.ledger.character.styles:
                if not self.ledger.since(STYLE, style) and style not in self._costless:
                    choices.append(style)
        return choices or [gifts.style]

    def _complete(self, draft: _Draft, most_lessons: int, tried: set[object]) -> _Draft | None:
        """Return the draft with all that is due placed, or None if that can't be done."""
        due, placed, budget = draft
        if len(placed) + len(due) > most_lessons:
            return None
        if not due:
            return draft if self._might_fit(draft) else None
        topic = max(due, key=self._urgency.__getitem__)
        # The bound is the slow part, and saves nothing where there is one way on.
        has_gifts = budget.free_maneuvers or budget.later_maneuvers
        has_choice = has_gifts or len(self.syllabus.teachers[topic]) > 1
        if (has_choice or not placed) and not self._might_fit(draft):
            return None
        key = (frozenset(due.items()), len(placed), budget)
        if key in tried:
            return None
        tried.add(key)
        for next_draft in self._place(draft, topic):
            finished = self._complete(next_draft, most_lessons, tried)
            if finished is not None:
                return finished
        return None

    def _place(self, draft: _Draft, topic: Topic) -> Iterator[_Draft]:
        """Yield each way to place a topic, those that add the fewest lessons first."""
        syllabus = self.syllabus

        def count_added_lessons(style: str) -> int:
            needed = set(syllabus.prerequisites[topic, style])
            return len(needed - draft.due.keys() - syllabus.known_since.keys())

        teachers = syllabus.teachers[topic]
        if len(teachers) > 1:
            teachers = sorted(teachers, key=count_added_lessons)
        for style in teachers:
            for placing, budget in self._pay_for(draft.budget, topic, style, draft.due[topic]):
                due = draft.due.copy()
                del due[topic]
                if syllabus.require_prerequisites(due, topic, style, placing.level):
                    yield _Draft(due, (*draft.placed, placing), budget)

    def _pay_for(
        self, budget: _Budget, topic: Topic, style: str, deadline: int
    ) -> Iterator[tuple[_Placing, _Budget]]:
        """Yield each way to pay for a topic, as late as can be, with the budget that it leaves."""
        is_free_style = style == budget.free_style
        if topic.kind == STYLE and self._is_free(style, budget):
            yield _Placing(topic, deadline, style, is_gift=is_free_style), budget
            return
        for level in range(deadline, self.start - 1, -1):
            if self._room_left(budget.paid, style, level):
                paid = tuple(sorted((*budget.paid, (style, level))))
                yield _Placing(topic, level, style, is_paid=True), budget._replace(paid=paid)
                break
        if topic.kind != MANEUVER:
            return
        if budget.free_maneuvers and is_free_style:
            gift = _Placing(topic, deadline, style, is_gift=True)
            yield gift, budget._replace(free_maneuvers=budget.free_maneuvers - 1)
        if reached := bisect_right(budget.later_maneuvers, deadline):
            left = list(budget.later_maneuvers)
            del left[reached - 1]
            gift = _Placing(topic, deadline, style, is_gift=True)
            yield gift, budget._replace(later_maneuvers=tuple(left))

    def _might_fit(self, draft: _Draft) -> bool:
        """Return False only if no placing of what is due can fit the slots, or a style's cap."""
        budget = draft.budget
        # The deadline of each lesson that may take a slot, and whether a gift could cover it.
        costs = [(level, False) for _, level in budget.paid]
        # By style: the deadlines of the topics that no other style teaches.
        sole_deadlines: dict[str, list[int]] = {}
        for topic, level in draft.due.items():
            kind = topic.kind
            if kind == STYLE and self._is_free(topic.subject, budget):
                continue
            costs.append((level, kind == MANEUVER))
            teachers = self.syllabus.teachers[topic]
            if len(teachers) == 1:
                sole_deadlines.setdefault(teachers[0], []).append(level)
        if not self._might_fit_slots(costs, budget):
            return False
        for style, deadlines in sole_deadlines.items():
            if not self._might_fit_cap(style, deadlines, budget):
                return False
        return True

    def _is_free(self, style: str, budget: _Budget) -> bool:
        return style == budget.free_style or style in self._costless

    def _might_fit_slots(self, costs: list[tuple[int, bool]], budget: _Budget) -> bool:
        giftable = 0
        for count, (level, may_be_gift) in enumerate(sorted(costs), start=1):
            if may_be_gift:
                giftable += 1
            short = count - self._spare_slots[level]
            if short > 0 and short > min(giftable, budget.count_gifts(budget.free_style, level)):
                return False
        return True

    def _might_fit_cap(self, style: str, deadlines: list[int], budget: _Budget) -> bool:
        room = 0
        counted_to = self.start - 1
        for count, level in enumerate(sorted(deadlines), start=1):
            while room < count and counted_to < level:
                counted_to += 1
                room += self._room_left(budget.paid, style, counted_to)
            if room < count and room + budget.count_gifts(style, level) < count:
                return False
        return True

    def _bring_forward(self, placed: Sequence[_Placing], free_style: str) -> list[Lesson]:
        """Return the placings as lessons, each as early as the others allow."""
        ranks = self.syllabus.ranks
        known_since = dict(self.syllabus.known_since)
        paid = [(placing.style, placing.level) for placing in placed if placing.is_paid]
        free_maneuvers = self.ledger.gifts.maneuvers
        later_maneuvers = sorted(self.ledger.gifts.later_maneuvers)
        lessons = []
        in_order = sorted(placed, key=lambda each: (each.level, ranks[each.topic], each.topic))
        for topic, latest, style, is_gift, is_paid in in_order:
            needed = self.syllabus.prerequisites[topic, style]
            level = max([self.start] + [known_since[each] for each in needed])
            if is_paid:
                paid.remove((style, latest))
                level = self._find_earliest_slot(paid, style, level, latest)
                paid.append((style, level))
            elif is_gift and topic.kind == MANEUVER:
                if free_maneuvers and style == free_style:
                    free_maneuvers -= 1
                else:
                    level = max(level, later_maneuvers.pop(0))
            known_since[topic] = level
            teacher = style if topic.kind == MANEUVER else ""
            lessons.append(Lesson(topic.kind, topic.subject, level, style=teacher, free=is_gift))
        return sorted(lessons, key=lambda each: (each.level, ranks[Topic(each.kind, each.subject)]))

    def _find_earliest_slot(
        self, paid: Sequence[tuple[str, int]], style: str, earliest: int, latest: int
    ) -> int:
        """Return the first level in that span at which one more slot can go to the style."""
        spent = sorted(level for _, level in paid)
        # A lesson can't move back past a level by which every slot is spent.
        for level in range(latest - 1, earliest - 1, -1):
            if bisect_right(spent, level) >= self._spare_slots[level]:
                earliest = level + 1
                break
        levels = range(earliest, latest + 1)
        return next(level for level in levels if self._room_left(paid, style, level))


def _list_spare_slots(ledger: Ledger) -> list[int]:
    """Return, for each level, the slots that can be spent by then without starving a later one."""
    saved = [ledger.saved(level) for level in range(LEVELS.stop)]
    least_from_here_on = list(accumulate(reversed(saved), min))
    return [max(0, slots) for slots in reversed(least_from_here_on)]


def _number_by_urgency(syllabus: Syllabus) -> dict[Topic, int]:
    """Number the topics. The highest is placed first.

    Those with one teacher go first in a rank, so that the others see where there is room.
    """

    def urgency(topic: Topic) -> tuple[int, int, Topic]:
        return syllabus.ranks[topic], -len(syllabus.teachers[topic]), topic

    return {topic: number for number, topic in enumerate(sorted(syllabus.ranks, key=urgency))}
