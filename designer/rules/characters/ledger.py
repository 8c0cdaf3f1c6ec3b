"""A character's lessons as an account of slots, with every rule that they break."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from designer.rules.book.rulebook import Rulebook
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
from designer.rules.words import count_noun, join_words


@dataclass(frozen=True)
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
        self.book, self.character = book, character
        self.own_class = character_class(book, character)
        self.entries, self.gifts = price_lessons(book, character, planned)
        # The level from which each thing is known.
        self._since = {(MANEUVER, maneuver): 1 for maneuver in self.own_class.innate}
        # Slots by style and level.
        self.spent_on: Counter[tuple[str, int]] = Counter()
        for entry in self.entries:
            lesson = entry.lesson
            self._since.setdefault((lesson.kind, lesson.subject), lesson.level)
            self.spent_on[lesson.school, lesson.level] += entry.slots

    def since(self, kind: str, subject: str) -> int | None:
        return self._since.get((kind, subject))

    def knows(self, kind: str, subject: str, level: int) -> bool:
        return self._since.get((kind, subject), level + 1) <= level

    def slots(self, level: int) -> int:
        return slots_at(self.book, self.character, level).value if level else 0

    def spent(self, level: int) -> int:
        """Up to and including that level."""
        return sum(entry.slots for entry in self.entries if entry.lesson.level <= level)

    def saved(self, level: int) -> int:
        return self.slots(level) - self.spent(level)

    def waits_for(self, style_id: str, maneuver: str, level: int) -> list[str]:
        """The style's maneuvers of a lower rank that aren't known by that level."""
        taught = self.book.in_learning_order(self.character.styles[style_id].maneuvers)
        rank = next((each.rank for each in taught if each.id == maneuver), 0)
        return [m.id for m in taught if m.rank < rank and not self.knows(MANEUVER, m.id, level)]

    def name(self, lesson: Lesson) -> str:
        return lesson_name(self.book, self.character, lesson)

    @cached_property
    def faults(self) -> list[Fault]:
        checked = (entry.lesson for entry in self.entries if not entry.lesson.granted)
        alone = [fault for lesson in checked for fault in self._faults_of(lesson)]
        return [*alone, *self._overspending()]

    def worse_than(self, before: "Ledger") -> list[Fault]:
        """The faults that are new, or larger. An old one doesn't bar all further learning."""
        sizes = {(fault.code, fault.about): fault.size for fault in before.faults}
        return [f for f in self.faults if f.size > sizes.get((f.code, f.about), 0)]

    def _faults_of(self, lesson: Lesson) -> Iterator[Fault]:
        name, level = self.name(lesson), lesson.level

        def fault(code: str, message: str, size: int = 1) -> Fault:
            return Fault(code, message, lesson, lesson.key, size)

        style = self.character.styles.get(lesson.school)
        if lesson.kind in (STYLE, MANEUVER) and style is None:
            yield fault("no-teacher", f"{name} comes from none of the character's styles.")
        elif lesson.kind == MANEUVER and style:
            if lesson.subject not in style.maneuvers:
                yield fault("not-taught", f"{style.title} doesn't teach {name}.")
            elif not self.knows(STYLE, style.id, level):
                yield fault("style-first", f"{name} waits for {style.title} itself.")
            if missing := self.waits_for(style.id, lesson.subject, level):
                names = join_words(map(self.book.maneuver_name, missing))
                yield fault("out-of-order", f"{name} waits for {names}.", len(missing))
        elif style and self.character.training(style.id).founder:
            if missing := [m for m in style.maneuvers if not self.knows(MANEUVER, m, level)]:
                names = join_words(map(self.book.maneuver_name, missing))
                yield fault("combined-early", f"{name} waits for {names}.", len(missing))
        elif lesson.kind == SPECIALIZATION:
            if not self.own_class.specializes:
                yield fault("no-specialist", f"A {self.own_class.name.lower()} can't specialize.")
            elif not self.knows(WEAPON, lesson.subject, level):
                yield fault("weapon-first", f"{name} waits for the weapon itself.")

    def _overspending(self) -> Iterator[Fault]:
        paid = [entry.lesson for entry in self.entries if entry.slots]
        for level, lesson in {lesson.level: lesson for lesson in paid}.items():
            if (short := -self.saved(level)) > 0:
                message = (
                    f"By level {level} there {'is' if self.slots(level) == 1 else 'are'} "
                    f"{count_noun(self.slots(level), 'slot')}, and {self.spent(level)} are spent."
                )
                yield Fault("overspent", message, lesson, level, short)
        cap = self.book.options.slots_per_level
        for about, lesson in {(e.school, e.level): e for e in paid if e.school}.items():
            if cap and (spent := self.spent_on[about]) > cap:
                style = self.name(Lesson(STYLE, lesson.school))
                message = (
                    f"At most {count_noun(cap, 'slot')} a level can go to one style, "
                    f"and {style} takes {spent} at level {lesson.level}."
                )
                yield Fault("over-cap", message, lesson, about, spent - cap)


def lesson_name(book: Rulebook, character: Character, lesson: Lesson) -> str:
    if lesson.kind == STYLE:
        style = character.styles.get(lesson.subject)
        return style.title if style else lesson.subject
    if lesson.kind == MANEUVER:
        return book.maneuver_name(lesson.subject)
    if lesson.kind == OTHER:
        return " ".join(lesson.subject.split()) or "Something else"
    weapon = book.weapon_name(lesson.subject)
    return weapon if lesson.kind == WEAPON else f"{weapon} specialization"
