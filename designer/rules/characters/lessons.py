"""Changes to what a character has learned. Each gives a new character."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from designer.rules.book.classes import class_of
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import (
    HIT_POINTS,
    MANEUVER,
    OTHER,
    SPECIALIZATION,
    STYLE,
    WEAPON,
    Character,
    Goal,
    Lesson,
    Training,
)
from designer.rules.characters.costs import character_class, price_lessons
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.planner import earliest_schedule
from designer.rules.dice import Dice
from designer.rules.errors import RuleError
from designer.rules.styles.numbers import free_weapons
from designer.rules.words import unused_name


def why_not(book: Rulebook, character: Character, lessons: Sequence[Lesson]) -> str:
    """What forbids learning these, or nothing."""
    after = Ledger(book, learn(book, character, lessons))
    return next((fault.message for fault in after.worse_than(Ledger(book, character))), "")


def learn(book: Rulebook, character: Character, lessons: Iterable[Lesson]) -> Character:
    """With the lessons learned, legal or not. A Weapon style brings its first weapon."""
    # The class's gifts stay where they fell, whatever is added at an earlier level.
    gifted = {e.lesson.key for e in price_lessons(book, character)[0] if e.is_class_gift}
    kept = [replace(e, free=True) if e.key in gifted else e for e in character.lessons]
    for lesson in lessons:
        kept = [*(each for each in kept if each.key != lesson.key), lesson]
        style = character.styles.get(lesson.subject) if lesson.kind == STYLE else None
        has_one = style and any(e.kind == WEAPON and e.subject in style.weapons for e in kept)
        if style and not has_one:
            kept += [Lesson(WEAPON, weapon, lesson.level) for weapon in free_weapons(book, style)]
    return replace(character, lessons=tuple(kept))


def other_lesson(character: Character, subject: str, slots: int) -> Lesson:
    """Slots spent on something else, under a name that the character doesn't use yet."""
    every = (*character.lessons, *(lesson for plan in character.plans for lesson in plan.lessons))
    name = unused_name(subject.strip() or "Something else", {each.subject for each in every})
    return Lesson(OTHER, name, slots=slots)


def forget(character: Character, lesson: Lesson) -> Character:
    """A weapon takes its specialization with it."""
    gone = [lesson.key, *[Lesson(SPECIALIZATION, lesson.subject).key] * (lesson.kind == WEAPON)]
    return replace(character, lessons=tuple(e for e in character.lessons if e.key not in gone))


def grant(book: Rulebook, character: Character, lesson: Lesson) -> Character:
    level = min(lesson.level, character.level)
    return learn(book, character, [replace(lesson, granted=True, free=False, level=level)])


def fill_in_known(book: Rulebook, character: Character, lesson: Lesson) -> Character:
    """With the lesson, and all that it needs, learned as early as can be. Raises `RuleError`."""
    if lesson.kind != MANEUVER:
        after = learn_early(book, character, lesson)
        if faults := Ledger(book, after).worse_than(Ledger(book, character)):
            raise RuleError(faults[0].message)
        return after
    schedule = earliest_schedule(book, character, [Goal(lesson.style, lesson.subject)], start=1)
    if schedule.level > character.level:
        raise RuleError(f"The earliest that it can be learned is level {schedule.level}.")
    return learn(book, character, schedule.lessons)


def learn_early(book: Rulebook, character: Character, lesson: Lesson) -> Character:
    """At the first level with room for it or, failing that, at the present one."""
    tried = (replace(lesson, level=level) for level in range(1, character.level + 1))
    legal = (each for each in tried if not why_not(book, character, [each]))
    return learn(book, character, [next(legal, replace(lesson, level=character.level))])


def hit_die(book: Rulebook, character: Character) -> Dice:
    return Dice.die(character_class(book, character).hit_die)


def average_hit_points(book: Rulebook, class_id: str, level: int, second_class: str = "") -> int:
    """Return the level times the mean of the hit die, rounded up."""
    die = Dice.die(class_of(book.classes, class_id, second_class).hit_die)
    return math.ceil(level * die.mean)


def average_at_level(book: Rulebook, character: Character, level: int) -> int:
    """Return the average hit points of the character's class at that level."""
    return average_hit_points(book, character.character_class, level, character.second_class)


def usual_gain(book: Rulebook, character: Character) -> int:
    """Return what the next level adds to the average hit points."""
    now = average_at_level(book, character, character.level)
    return average_at_level(book, character, character.level + 1) - now


def with_usual_hit_points(book: Rulebook, character: Character) -> Character:
    usual = min(average_at_level(book, character, character.level), HIT_POINTS[-1])
    return replace(character, hit_points=usual)


def with_level(book: Rulebook, character: Character, level: int) -> Character:
    return _hit_points_following(book, character, replace(character, level=level))


def _hit_points_following(book: Rulebook, before: Character, after: Character) -> Character:
    """Ruling: hit points that are still the usual ones stay so."""
    is_usual = before.hit_points == with_usual_hit_points(book, before).hit_points
    return with_usual_hit_points(book, after) if is_usual else after


def level_up(
    book: Rulebook, character: Character, lessons: Sequence[Lesson], gain: int
) -> Character:
    """One level up, with those lessons and `gain` more hit points."""
    hit_points = min(character.hit_points + gain, HIT_POINTS[-1])
    return learn(
        book, replace(character, level=character.level + 1, hit_points=hit_points), lessons
    )


def with_class(book: Rulebook, character: Character, class_id: str) -> Character:
    """What was learned stays. A ninja gets a second class."""
    companions = book.classes[class_id].companions
    kept = character.second_class if character.second_class in companions else ""
    second = kept or next(iter(companions), "")
    after = replace(character, character_class=class_id, second_class=second)
    return _hit_points_following(book, character, after)


def with_teacher(book: Rulebook, character: Character, style: Style) -> Character:
    """With a style to learn from. A kensai who has chosen nothing chooses it."""
    character = character.with_training(Training(style, style.master))
    undecided = not character.chosen_style and not character.chosen_weapon
    if character_class(book, character).chooses and undecided:
        return replace(character, chosen_style=style.id)
    return character


def without_style(character: Character, style_id: str) -> Character:
    """A maneuver that another of the character's styles teaches passes to that style."""
    trainings = tuple(each for each in character.trainings if each.style.id != style_id)

    def moved(lesson: Lesson) -> Lesson | None:
        if lesson.school != style_id:
            return lesson
        heirs = (t.style.id for t in trainings if lesson.subject in t.style.maneuvers)
        heir = next((h for h in heirs if h in character.knows(STYLE)), None)
        return replace(lesson, style=heir) if heir and lesson.kind == MANEUVER else None

    after = rewrite_history(character, moved, lambda goal: None if goal.style == style_id else goal)
    chosen = "" if character.chosen_style == style_id else character.chosen_style
    return replace(after, trainings=trainings, chosen_style=chosen)


def rewrite_history(
    character: Character,
    lesson: Callable[[Lesson], Lesson | None],
    goal: Callable[[Goal], Goal | None],
) -> Character:
    """With every lesson and goal, planned or learned, put through a function. None drops it."""
    plans = tuple(
        replace(
            plan,
            lessons=tuple(filter(None, map(lesson, plan.lessons))),
            goals=tuple(filter(None, map(goal, plan.goals))),
        )
        for plan in character.plans
    )
    learned = tuple(filter(None, map(lesson, character.lessons)))
    return replace(character, lessons=learned, plans=plans)


def at_level(book: Rulebook, character: Character, level: int) -> Character:
    """The character as it was at a level or, following its plan, as it will be."""
    due = [e for e in character.pending(character.plan) if e.level <= level]
    coming = learn(book, character, due) if level > character.level else character
    return replace(coming, level=level)


def take_up_style(
    book: Rulebook, character: Character, style: Style, *, early: bool
) -> tuple[Character, str]:
    """With the style learned, now or as early as can be. If it can't be, only taught, and why."""
    pupil = with_teacher(book, character, style)
    lesson = Lesson(STYLE, style.id, pupil.level)
    if early:
        lesson = next(e for e in learn_early(book, pupil, lesson).lessons if e.key == lesson.key)
    reason = why_not(book, pupil, [lesson])
    return pupil if reason else learn(book, pupil, [lesson]), reason


def foresee(book: Rulebook, character: Character, level: int) -> Character:
    """`at_level`, for a print, which must say that it is not the character as it stands."""
    how = f"as {character.plan.name} will make it" if level > character.level else "as it was"
    note = f"This is level {level}, {how}. The hit points are those of level {character.level}."
    shown = at_level(book, character, level)
    lessons = tuple(lesson for lesson in shown.lessons if lesson.level <= level)
    return replace(shown, lessons=lessons, notes=f"{note}\n{character.notes}".strip())
