"""A character's lessons as an account of slots, with every rule that they break."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    MANEUVER,
    OTHER,
    SPECIALIZATION,
    STYLE,
    WEAPON,
    Character,
    Lesson,
)
from designer.rules.characters.costs import character_class, price_lessons, slots_at
from designer.rules.frozen import frozen
from designer.rules.names import write_name
from designer.rules.words import count_noun, join_words


@frozen
class Fault:
    code: str
    message: str
    # The lesson that goes too far.
    lesson: Lesson
    # What tells this fault from others of its code, and how bad it is.
    about: object
    size: int = 1


class Ledger:
    def __init__(self, book: Rulebook, character: Character, planned: Sequence[Lesson] = ()):
        self.book = book
        self.character = character
        self.own_class = character_class(book, character)
        self.entries, self.gifts = price_lessons(book, character, planned)
        # The level from which each thing is known.
        self._since = {
            (MANEUVER, maneuver): level for maneuver, level in self.own_class.innate_levels.items()
        }
        # Slots by style and level.
        self.spent_on: Counter[tuple[str, int]] = Counter()
        for entry in self.entries:
            lesson = entry.lesson
            topic = (lesson.kind, lesson.subject)
            self._since[topic] = min(lesson.level, self._since.get(topic, lesson.level))
            self.spent_on[lesson.school, lesson.level] += entry.slots

    def since(self, kind: str, subject: str) -> int | None:
        """Return the level from which the subject is known, if it ever is."""
        return self._since.get((kind, subject))

    def since_all(self, topics: Iterable[tuple[str, str]]) -> int | None:
        """Return the level from which all those kinds and subjects are known, if they ever are."""
        levels = [self._since.get(topic, 0) for topic in topics]
        return max(levels) if all(levels) else None

    def knows(self, kind: str, subject: str, level: int) -> bool:
        since = self._since.get((kind, subject))
        return since is not None and since <= level

    def slots(self, level: int) -> int:
        return slots_at(self.book, self.character, level).value if level else 0

    def spent(self, level: int) -> int:
        """Return the slots spent up to and including that level."""
        return sum(entry.slots for entry in self.entries if entry.lesson.level <= level)

    def saved(self, level: int) -> int:
        return self.slots(level) - self.spent(level)

    def waits_for(self, style_id: str, maneuver: str, level: int) -> list[str]:
        """Return the style's maneuvers of a lower rank that aren't known by that level."""
        taught = self.book.in_learning_order(self.character.styles[style_id].maneuvers)
        rank = next((each.rank for each in taught if each.id == maneuver), 0)
        lower = [each.id for each in taught if each.rank < rank]
        return [each for each in lower if not self.knows(MANEUVER, each, level)]

    def mastered_at(self, style: Style) -> int | None:
        """Return the level from which the style is known in full, if it ever is."""
        taught = self.book.in_learning_order(style.maneuvers)
        return self.since_all([(STYLE, style.id), *((MANEUVER, each.id) for each in taught)])

    def name(self, lesson: Lesson) -> str:
        return lesson_name(self.book, self.character, lesson)

    @cached_property
    def faults(self) -> list[Fault]:
        faults: list[Fault] = []
        for entry in self.entries:
            if not entry.lesson.granted:
                faults += self._check_lesson(entry.lesson)
        paid = [entry.lesson for entry in self.entries if entry.slots]
        faults += self._check_slots(paid)
        faults += self._check_cap(paid)
        return faults

    def worse_than(self, before: "Ledger") -> list[Fault]:
        """Return the faults that are new, or larger. An old one doesn't bar further learning."""
        old_sizes = {(fault.code, fault.about): fault.size for fault in before.faults}
        return [
            fault
            for fault in self.faults
            if fault.size > old_sizes.get((fault.code, fault.about), 0)
        ]

    def why_worse(self, before: "Ledger") -> str:
        """Return the message of the first such fault, or an empty string."""
        return next((fault.message for fault in self.worse_than(before)), "")

    def _check_lesson(self, lesson: Lesson) -> Iterator[Fault]:
        style = self.character.styles.get(lesson.school)
        if lesson.kind in (STYLE, MANEUVER) and style is None:
            message = f"{self.name(lesson)} comes from none of the character's styles."
            yield _lesson_fault("no-teacher", message, lesson)
        elif lesson.kind == MANEUVER and style:
            yield from self._check_maneuver(lesson, style)
        elif style and self.character.is_founder_of(style.id):
            yield from self._check_combined_style(lesson, style)
        elif lesson.kind == SPECIALIZATION:
            yield from self._check_specialization(lesson)

    def _check_maneuver(self, lesson: Lesson, style: Style) -> Iterator[Fault]:
        name = self.name(lesson)
        if lesson.subject not in style.maneuvers:
            yield _lesson_fault("not-taught", f"{style.title} doesn't teach {name}.", lesson)
        elif not self.knows(STYLE, style.id, lesson.level):
            yield _lesson_fault("style-first", f"{name} waits for {style.title} itself.", lesson)
        if missing := self.waits_for(style.id, lesson.subject, lesson.level):
            names = [self.book.maneuver_name(each) for each in missing]
            yield self._waiting_fault("out-of-order", lesson, names)

    def _check_combined_style(self, lesson: Lesson, style: Style) -> Iterator[Fault]:
        missing = [
            source.title
            for source in self.character.sources_of(style)
            if not self.knows(STYLE, source.id, lesson.level)
        ]
        for maneuver in style.maneuvers:
            if not self.knows(MANEUVER, maneuver, lesson.level):
                missing.append(self.book.maneuver_name(maneuver))
        if missing:
            yield self._waiting_fault("combined-early", lesson, missing)

    def _check_specialization(self, lesson: Lesson) -> Iterator[Fault]:
        if not self.own_class.specializes:
            message = f"A {self.own_class.title.lower()} can't specialize."
            yield _lesson_fault("no-specialist", message, lesson)
        elif not self.knows(WEAPON, lesson.subject, lesson.level):
            message = f"{self.name(lesson)} waits for the weapon itself."
            yield _lesson_fault("weapon-first", message, lesson)

    def _waiting_fault(self, code: str, lesson: Lesson, missing: Sequence[str]) -> Fault:
        message = f"{self.name(lesson)} waits for {join_words(missing)}."
        return _lesson_fault(code, message, lesson, size=len(missing))

    def _check_slots(self, paid: Sequence[Lesson]) -> Iterator[Fault]:
        """Yield a fault for each level by which more slots are spent than gained."""
        last_of_level = {lesson.level: lesson for lesson in paid}
        for level, lesson in last_of_level.items():
            slots = self.slots(level)
            spent = self.spent(level)
            if spent > slots:
                verb = "is" if slots == 1 else "are"
                message = (
                    f"By level {level} there {verb} {count_noun(slots, 'slot')}, "
                    f"and {spent} are needed."
                )
                yield Fault("overspent", message, lesson, about=level, size=spent - slots)

    def _check_cap(self, paid: Sequence[Lesson]) -> Iterator[Fault]:
        """Yield a fault for each style that takes too many slots at one level."""
        cap = self.book.options.slots_per_level
        if not cap:
            return
        last_paid = {(lesson.school, lesson.level): lesson for lesson in paid if lesson.school}
        for style_and_level, lesson in last_paid.items():
            spent = self.spent_on[style_and_level]
            if spent > cap:
                style_name = self.name(Lesson(STYLE, lesson.school))
                message = (
                    f"At most {count_noun(cap, 'slot')} a level can go to one style, "
                    f"and {style_name} takes {spent} at level {lesson.level}."
                )
                yield Fault("over-cap", message, lesson, about=style_and_level, size=spent - cap)


def _lesson_fault(code: str, message: str, lesson: Lesson, size: int = 1) -> Fault:
    return Fault(code, message, lesson, about=lesson.key, size=size)


def lesson_name(book: Rulebook, character: Character, lesson: Lesson) -> str:
    if lesson.kind == STYLE:
        style = character.styles.get(lesson.subject)
        return style.title if style else lesson.subject
    if lesson.kind == MANEUVER:
        return book.maneuver_name(lesson.subject)
    if lesson.kind == OTHER:
        return write_name(lesson.subject) or "Something else"
    weapon = book.weapon_name(lesson.subject)
    return weapon if lesson.kind == WEAPON else f"{weapon} specialization"


def rank_lesson(book: Rulebook, character: Character, lesson: Lesson) -> float:
    """Return its maneuver's rank, or else 0. A combined style comes after all its parts."""
    if lesson.kind == STYLE and character.is_founder_of(lesson.subject):
        return math.inf
    maneuver = book.find_maneuver(lesson.subject) if lesson.kind == MANEUVER else None
    return maneuver.rank if maneuver else 0
