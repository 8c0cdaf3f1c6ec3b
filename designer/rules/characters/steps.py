"""Where a character stands on each style's ladder."""

from dataclasses import dataclass
from typing import Literal

from designer.rules.book.classes import LEVELS
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import MANEUVER, STYLE, Character, Goal, Lesson
from designer.rules.characters.costs import PricedLesson
from designer.rules.characters.ledger import Ledger
from designer.rules.words import join_words

State = Literal["learned", "ready", "locked"]


@dataclass(frozen=True)
class LearningStep:
    """A style itself, or one of its maneuvers."""

    style: str
    maneuver: Maneuver | None
    name: str
    # As it was learned or, if it wasn't, as it would be now.
    lesson: Lesson
    state: State
    # How it was learned, or what it waits for.
    note: str

    @property
    def goal(self) -> Goal:
        return Goal(self.style, self.maneuver.id if self.maneuver else "")


def how_learned(entry: PricedLesson) -> str:
    return f"Level {entry.lesson.level}" + f", {entry.why_free}" * bool(entry.why_free)


def list_steps(book: Rulebook, character: Character, style_id: str) -> list[LearningStep]:
    ledger, style, level = Ledger(book, character), character.styles[style_id], character.level
    entries = {entry.lesson.key: entry for entry in reversed(ledger.entries)}
    found = []
    for maneuver in (None, *book.in_learning_order(style.maneuvers)):
        lesson = (
            Lesson(MANEUVER, maneuver.id, level, style_id)
            if maneuver
            else Lesson(STYLE, style_id, level)
        )
        state: State = "learned"
        if maneuver and maneuver.id in ledger.own_class.innate:
            note = f"Every {ledger.own_class.name.lower()} knows it"
        elif entry := entries.get(lesson.key):
            lesson, note = entry.lesson, how_learned(entry)
            if lesson.level > level:
                state, note = "locked", f"Waits for level {lesson.level}, when it was learned"
            elif lesson.school not in (style_id, ""):
                note += f", through {ledger.name(Lesson(STYLE, lesson.school))}"
        else:
            waiting = _waits_for(ledger, lesson)
            state, note = ("locked", f"Waits for {waiting}") if waiting else ("ready", "Ready")
        found.append(LearningStep(style_id, maneuver, ledger.name(lesson), lesson, state, note))
    return found


def still_to_learn(ledger: Ledger, style_id: str) -> list[str]:
    """The names of what stands between the character and knowing the style in full."""
    style, level = ledger.character.styles[style_id], ledger.character.level
    itself = [] if ledger.knows(STYLE, style_id, level) else ["the style itself"]
    taught = ledger.book.in_learning_order(style.maneuvers)
    return itself + [m.name for m in taught if not ledger.knows(MANEUVER, m.id, level)]


def _waits_for(ledger: Ledger, lesson: Lesson) -> str:
    book, character, level = ledger.book, ledger.character, lesson.level
    if lesson.kind == MANEUVER:
        if missing := ledger.waits_for(lesson.style, lesson.subject, level):
            return join_words(map(book.maneuver_name, missing))
        if not ledger.knows(STYLE, lesson.style, level):
            return "the style itself"
    codes = {fault.code for fault in Ledger(book, character, [lesson]).worse_than(ledger)}
    if "combined-early" in codes:
        return "the styles that it is combined from"
    if "overspent" in codes:
        later = (at for at in range(level + 1, LEVELS.stop) if ledger.saved(at) > 0)
        return f"a slot, at level {at}" if (at := next(later, 0)) else "a free slot"
    if codes:
        return f"level {level + 1}: {book.options.slots_per_level} slots a level on one style"
    return ""
