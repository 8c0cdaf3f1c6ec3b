"""What a character has left to do, and every rule that it breaks."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character, Lesson
from designer.rules.characters.copies import list_differences, update_copy
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import average_at_level, forget, grant, learn, why_not
from designer.rules.characters.plans import aim_at, plan_ledger
from designer.rules.characters.steps import list_steps
from designer.rules.errors import RuleError
from designer.rules.styles.problems import Severity
from designer.rules.words import count_noun, join_words


@dataclass(frozen=True)
class Task:
    code: str
    severity: Severity
    message: str
    # A label, and the character as it is afterwards.
    remedies: tuple[tuple[str, Character], ...] = ()
    # The id of the style that it is about, if one.
    style: str = ""


def check_character(book: Rulebook, character: Character) -> list[Task]:
    """Every rule that the character breaks."""
    return [*_class_errors(book, character), *_lesson_errors(Ledger(book, character))]


def breaks_rules(book: Rulebook, character: Character) -> bool:
    """As `check_character`, without the work of finding remedies."""
    too_high = any(lesson.level > character.level for lesson in character.lessons)
    return too_high or any(_class_errors(book, character)) or bool(Ledger(book, character).faults)


def list_tasks(book: Rulebook, character: Character, library: Mapping[str, Style]) -> list[Task]:
    ledger = Ledger(book, character)
    return [
        *check_character(book, character),
        *_stale_styles(book, character, library),
        *_plan_tasks(ledger),
        *_openings(ledger),
    ]


def ready_lessons(book: Rulebook, character: Character) -> list[Lesson]:
    every = (step for style in character.styles for step in list_steps(book, character, style))
    ready = [step.lesson for step in every if step.state == "ready"]
    return list({lesson.key: lesson for lesson in reversed(ready)}.values())[::-1]


def due_lessons(character: Character) -> list[Lesson]:
    """What the plan in use has for this level, or had for an earlier one."""
    return [e for e in character.pending(character.plan) if e.level <= character.level]


def _class_errors(book: Rulebook, character: Character) -> Iterator[Task]:
    own = book.classes.get(character.character_class)
    if own is None:
        message = f'The rules have no class called "{character.character_class}".'
        yield Task("unknown-class", "error", message)
    elif own.companions and not own.goes_with(character.second_class):
        names = (book.classes[c].name.lower() for c in own.companions if c in book.classes)
        message = f"A {own.name.lower()} is always also a {join_words(names, 'or')}."
        yield Task("second-class", "error", message)


def _lesson_errors(ledger: Ledger) -> Iterator[Task]:
    book, character = ledger.book, ledger.character
    if ahead := [lesson for lesson in character.lessons if lesson.level > character.level]:
        top = max(lesson.level for lesson in ahead)
        kept = replace(character, lessons=tuple(e for e in character.lessons if e not in ahead))
        planned = (*kept.pending(kept.plan), *(replace(e, granted=False) for e in ahead))
        yield Task(
            "above-level",
            "error",
            f"Learned above level {character.level}, so kept but not in use: "
            f"{join_words(map(ledger.name, ahead))}.",
            (
                (f"Back to level {top}", replace(character, level=top)),
                ("Move to the plan", kept.with_plan(replace(kept.plan, lessons=planned))),
            ),
        )
    # One lack of slots shows at every later level too.
    overspent = [fault for fault in ledger.faults if fault.code == "overspent"]
    for fault in (each for each in ledger.faults if each not in overspent[1:]):
        name = ledger.name(fault.lesson)[:30]
        remedies = (
            (f"Grant {name}", grant(book, character, fault.lesson)),
            ("Forget it", forget(character, fault.lesson)),
        )
        yield Task(fault.code, "error", fault.message, remedies)


def _stale_styles(
    book: Rulebook, character: Character, library: Mapping[str, Style]
) -> Iterator[Task]:
    for style in character.styles.values():
        newer = library.get(style.id)
        if newer is None:
            message = f"{style.title} is not in your library. The character keeps its own copy."
            yield Task("style-missing", "note", message, style=style.id)
        elif newer != style and (changes := list_differences(book, character, newer)):
            message = f"The library's {style.title} differs. {'. '.join(changes)}."
            remedy = ("Update the style", update_copy(book, character, newer))
            yield Task("style-changed", "warning", message, (remedy,), style.id)


def _plan_tasks(ledger: Ledger) -> Iterator[Task]:
    book, character = ledger.book, ledger.character
    if faults := plan_ledger(book, character).worse_than(ledger):
        remedies = []
        with suppress(RuleError):
            remedies.append(("Plan again", aim_at(book, character, character.plan.goals)))
        message = f"{character.plan.name} no longer works. {faults[0].message}"
        yield Task("plan-broken", "warning", message, tuple(remedies))
    elif (due := due_lessons(character)) and not why_not(book, character, due):
        message = f"Due in {character.plan.name}: {join_words(map(ledger.name, due))}."
        remedy = ("Learn it" if len(due) == 1 else "Learn them", learn(book, character, due))
        yield Task("plan-due", "note", message, (remedy,))


def _openings(ledger: Ledger) -> Iterator[Task]:
    book, character, own = ledger.book, ledger.character, ledger.own_class
    if not character.trainings:
        yield Task("no-style", "note", "The character has no martial arts style yet.")
    usual = average_at_level(book, character, character.level)
    if character.hit_points < usual / 2:
        message = f"{character.hit_points} hit points is few for level {character.level}."
        remedy = (f"Take the average, {usual}", replace(character, hit_points=usual))
        yield Task("few-hit-points", "note", message, (remedy,))
    if own.chooses and not character.chosen_style and not character.chosen_weapon:
        yield Task("no-choice", "note", f"A {own.name.lower()} has a chosen weapon or style.")
    if (saved := ledger.saved(character.level)) > 0:
        yield Task("unspent", "note", f"{count_noun(saved, 'slot')} to spend, or to save.")
    if ready := ready_lessons(book, character):
        message = f"Ready to learn: {join_words(map(ledger.name, ready))}."
        offers = [(f"Learn {ledger.name(e)[:30]}", learn(book, character, [e])) for e in ready[:2]]
        yield Task("ready", "note", message, tuple(offers))
