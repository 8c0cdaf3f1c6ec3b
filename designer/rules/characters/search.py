"""Finds lessons that meet a set of deadlines, or proves that there are none.

It works backwards from the highest rank, and puts each lesson as late as it can go. That is never
worse for slots, which can be saved. So the only choices to try are which style teaches a shared
maneuver, and where the class's gifts go.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from designer.rules.book.classes import LEVELS
from designer.rules.characters.character import MANEUVER, STYLE, Lesson
from designer.rules.characters.costs import costless_styles
from designer.rules.characters.ledger import Ledger

# A kind and a subject.
Thing = tuple[str, str]
# A thing, its level, the style that it is spent on, and whether it is a gift or is paid for.
Placing = tuple[Thing, int, str, bool, bool]


class _State(NamedTuple):
    due: dict[Thing, int]
    placed: tuple[Placing, ...]
    # The style and level of each slot spent, in order.
    paid: tuple[tuple[str, int], ...]
    free_style: str
    free_maneuvers: int
    later_maneuvers: tuple[int, ...]


class ScheduleSearch:
    def __init__(self, ledger: Ledger, start: int) -> None:
        book, character = ledger.book, ledger.character
        self.ledger, self.start = ledger, start
        self._cap = book.options.slots_per_level
        self._costless = costless_styles(book, character)
        # What can be spent by each level without starving a later one.
        saved = [ledger.saved(level) for level in range(LEVELS.stop)]
        self._spare = [max(0, n) for n in accumulate(reversed(saved), min)][::-1]
        self._rank: dict[Thing, int] = {(STYLE, style): 0 for style in character.styles}
        self._teachers: dict[Thing, list[str]] = {thing: [thing[1]] for thing in self._rank}
        self._needs: dict[tuple[Thing, str], list[Thing]] = {(t, t[1]): [] for t in self._rank}
        for style in character.styles.values():
            taught = book.in_learning_order(style.maneuvers)
            for maneuver in taught:
                thing = (MANEUVER, maneuver.id)
                lower = [(MANEUVER, each.id) for each in taught if each.rank < maneuver.rank]
                self._rank[thing] = maneuver.rank
                self._teachers.setdefault(thing, []).append(style.id)
                self._needs[thing, style.id] = [(STYLE, style.id), *lower]
        self._since = {t: since for t in self._rank if (since := ledger.since(*t))}
        # Those with one teacher go first in a rank, so that the others see where there is room.
        order = sorted(self._rank, key=lambda t: (self._rank[t], -len(self._teachers[t]), t))
        self._urgency = {thing: at for at, thing in enumerate(order)}
        self._rooms = {
            style: [
                max(0, self._cap - ledger.spent_on[style, level]) if self._cap else len(order)
                for level in range(LEVELS.stop)
            ]
            for style in character.styles
        }

    def unavoidable(self, things: list[Thing]) -> int:
        """The fewest lessons that could give all of these."""
        due: dict[Thing, int] = {}
        for thing in things:
            self._require(due, thing, LEVELS[-1])
        return len(due)

    def earliest_hope(self, things: list[Thing]) -> int:
        """No lower level has the slots for all of these."""
        gifts = self.ledger.gifts
        free = gifts.any_style + gifts.maneuvers + len(gifts.later_maneuvers) + len(self._costless)
        paid = self.unavoidable(things) - free
        return next((at for at in LEVELS[self.start - 1 :] if self._spare[at] >= paid), LEVELS[-1])

    def find(self, deadlines: Mapping[Thing, int], most_lessons: int) -> list[Lesson] | None:
        due: dict[Thing, int] = {}
        if not all(self._require(due, thing, level) for thing, level in deadlines.items()):
            return None
        gifts = self.ledger.gifts
        unlearned = [t[1] for t in self._rank if t[0] == STYLE and t not in self._since]
        choices = [s for s in unlearned if s not in self._costless] if gifts.any_style else []
        for free_style in choices or [gifts.style]:
            state = _State(
                due, (), (), free_style, gifts.maneuvers, (*sorted(gifts.later_maneuvers),)
            )
            if placed := self._descend(state, most_lessons, set()):
                return self._brought_forward(placed.placed)
        return None

    def _require(self, due: dict[Thing, int], thing: Thing, level: int) -> bool:
        """Note the deadline, and those that follow from it. False if one can't be met."""
        if thing in self._since:
            return self._since[thing] <= level
        if due.get(thing, LEVELS.stop) <= level:
            return True
        due[thing] = level
        only, *others = self._teachers[thing]
        return bool(others) or self._require_all(due, self._needs[thing, only], level)

    def _require_all(self, due: dict[Thing, int], things: list[Thing], level: int) -> bool:
        looser = [thing for thing in things if due.get(thing, LEVELS.stop) > level]
        return all(self._require(due, thing, level) for thing in looser)

    def _descend(self, state: _State, most_lessons: int, failed: set[object]) -> _State | None:
        if len(state.placed) + len(state.due) > most_lessons:
            return None
        if not state.due:
            return state if self._might_fit(state) else None
        thing = max(state.due, key=self._urgency.__getitem__)
        # The bound is the slow part, and saves nothing where there is one way on.
        has_gifts = state.free_maneuvers or state.later_maneuvers
        forks = has_gifts or len(self._teachers[thing]) > 1
        if (forks or not state.placed) and not self._might_fit(state):
            return None
        key = (
            frozenset(state.due.items()),
            (state.paid, len(state.placed), state.free_maneuvers, state.later_maneuvers),
        )
        if key not in failed:
            failed.add(key)
            for after in self._steps(state, thing):
                if found := self._descend(after, most_lessons, failed):
                    return found
        return None

    def _steps(self, state: _State, thing: Thing) -> Iterator[_State]:
        """Each way to place a thing, those that add the fewest lessons first."""
        deadline, teachers = state.due[thing], self._teachers[thing]

        def added(style: str) -> int:
            return len({*self._needs[thing, style]} - state.due.keys() - self._since.keys())

        for style in sorted(teachers, key=added) if len(teachers) > 1 else teachers:
            for level, is_gift, is_paid, after in self._payments(state, thing, style, deadline):
                due = state.due.copy()
                del due[thing]
                if self._require_all(due, self._needs[thing, style], level):
                    placing = (thing, level, style, is_gift, is_paid)
                    yield _State(due, (*state.placed, placing), *after[2:])

    def _payments(
        self, state: _State, thing: Thing, style: str, deadline: int
    ) -> Iterator[tuple[int, bool, bool, _State]]:
        if thing[0] == STYLE and (style == state.free_style or style in self._costless):
            yield deadline, style == state.free_style, False, state
            return
        levels = range(deadline, self.start - 1, -1)
        if level := next((at for at in levels if self._room(state.paid, style, at)), 0):
            paid = tuple(sorted((*state.paid, (style, level))))
            yield level, False, True, state._replace(paid=paid)
        if thing[0] == MANEUVER:
            if state.free_maneuvers and style == state.free_style:
                yield deadline, True, False, state._replace(free_maneuvers=state.free_maneuvers - 1)
            if reached := [at for at in state.later_maneuvers if at <= deadline]:
                left = list(state.later_maneuvers)
                left.remove(max(reached))
                yield deadline, True, False, state._replace(later_maneuvers=tuple(left))

    def _room(self, paid: Sequence[tuple[str, int]], style: str, level: int) -> int:
        return self._rooms[style][level] - paid.count((style, level))

    def _might_fit(self, state: _State) -> bool:
        """False only if no placing of what is pending can fit the slots, or a style's cap."""
        levels = [(level, False) for _, level in state.paid]
        sole: dict[str, list[int]] = {}
        for thing, level in state.due.items():
            kind, subject = thing
            if kind == STYLE and (subject == state.free_style or subject in self._costless):
                continue
            levels.append((level, kind == MANEUVER))
            if len(teachers := self._teachers[thing]) == 1:
                sole.setdefault(teachers[0], []).append(level)

        def gifts(level: int, style: str) -> int:
            later = bisect_right(state.later_maneuvers, level)
            return later + state.free_maneuvers * (style == state.free_style)

        giftable = 0
        for count, (level, may_be_gift) in enumerate(sorted(levels), 1):
            giftable += may_be_gift
            over = count - self._spare[level]
            if over > 0 and over > min(giftable, gifts(level, state.free_style)):
                return False
        for style, deadlines in sole.items():
            room, counted_to = 0, self.start - 1
            for count, level in enumerate(sorted(deadlines), 1):
                while room < count and counted_to < level:
                    counted_to += 1
                    room += self._room(state.paid, style, counted_to)
                if room < count and count > room + gifts(level, style):
                    return False
        return True

    def _brought_forward(self, placed: tuple[Placing, ...]) -> list[Lesson]:
        """The same lessons, each as early as the others allow."""
        since, gifts = dict(self._since), self.ledger.gifts
        paid = [(style, level) for _, level, style, _, is_paid in placed if is_paid]
        free_style = next((s for t, _, s, gift, _ in placed if gift and t[0] == STYLE), gifts.style)
        free_maneuvers, later, lessons = gifts.maneuvers, sorted(gifts.later_maneuvers), []
        for thing, latest, style, is_gift, is_paid in sorted(
            placed, key=lambda placing: (placing[1], self._rank[placing[0]], placing[0])
        ):
            level = max([self.start, *(since[each] for each in self._needs[thing, style])])
            if is_paid:
                paid.remove((style, latest))
                spent = sorted(at for _, at in paid)
                earlier = range(latest - 1, level - 1, -1)
                full = (at for at in earlier if bisect_right(spent, at) >= self._spare[at])
                level = next(full, level - 1) + 1
                level = next(a for a in range(level, latest + 1) if self._room(paid, style, a))
                paid.append((style, level))
            elif is_gift and thing[0] == MANEUVER:
                if free_maneuvers and style == free_style:
                    free_maneuvers -= 1
                else:
                    level = max(level, later.pop(0))
            since[thing] = level
            teacher = style if thing[0] == MANEUVER else ""
            lessons.append(Lesson(*thing, level, teacher, free=is_gift))
        return sorted(lessons, key=lambda e: (e.level, self._rank[e.kind, e.subject]))
