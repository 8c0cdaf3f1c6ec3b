"""Changes to what a character has learned. Each gives a new character."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from designer.rules.book.classes import Abilities
from designer.rules.book.gear import without_throwing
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
    rewrite_history,
)
from designer.rules.characters.costs import character_class, price_lessons
from designer.rules.characters.gear import with_weapon_bonus
from designer.rules.characters.hit_dice import LevelGain, gain_at
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.planner import earliest_schedule, mend_plans
from designer.rules.errors import RuleError
from designer.rules.styles.numbers import free_weapons
from designer.rules.words import unused_name


def why_not(book: Rulebook, character: Character, lessons: Sequence[Lesson]) -> str:
    """Return what forbids learning these, or an empty string."""
    return Ledger(book, learn(book, character, lessons)).why_worse(Ledger(book, character))


def learn(book: Rulebook, character: Character, lessons: Iterable[Lesson]) -> Character:
    """Return the character with the lessons learned, legal or not.

    A Weapon style brings its first weapon, and a style just combined is put in use.
    """
    learned = _pin_gifts(book, character)
    for lesson in lessons:
        learned = [each for each in learned if each.key != lesson.key]
        learned.append(lesson)
        style = character.styles.get(lesson.subject) if lesson.kind == STYLE else None
        if style and character.is_yet_to_combine(style.id):
            character = replace(character, style_in_use=style.id)
        if style and not _has_weapon_of(style, learned):
            for weapon in free_weapons(book, style):
                learned.append(Lesson(WEAPON, weapon, lesson.level))
    return replace(character, lessons=tuple(learned))


def _pin_gifts(book: Rulebook, character: Character) -> list[Lesson]:
    """Return the lessons with the class's gifts marked, so that no new lesson takes them."""
    entries, _ = price_lessons(book, character)
    gifted = {entry.lesson.key for entry in entries if entry.is_class_gift}
    return [
        replace(lesson, free=True) if lesson.key in gifted else lesson
        for lesson in character.lessons
    ]


def _has_weapon_of(style: Style, lessons: Iterable[Lesson]) -> bool:
    return any(lesson.kind == WEAPON and lesson.subject in style.weapons for lesson in lessons)


def make_other_lesson(character: Character, subject: str, slots: int) -> Lesson:
    """Return a lesson in something else, under a name that the character doesn't use yet."""
    taken = {lesson.subject for lesson in character.lessons}
    for plan in character.plans:
        taken.update(lesson.subject for lesson in plan.lessons)
    name = unused_name(subject.strip() or "Something else", taken)
    return Lesson(OTHER, name, slots=slots)


def forget(character: Character, lesson: Lesson) -> Character:
    """Return the character without the lesson. A weapon takes its specialization with it."""
    forgotten = [lesson.key]
    if lesson.kind == WEAPON:
        forgotten.append(Lesson(SPECIALIZATION, lesson.subject).key)
        character = _put_away(character, lesson.subject)
    kept = tuple(each for each in character.lessons if each.key not in forgotten)
    return replace(character, lessons=kept)


def _put_away(character: Character, weapon_id: str) -> Character:
    """Return the character with the weapon not in hand, not chosen, and with no plus."""
    if without_throwing(character.weapon_in_hand) == weapon_id:
        character = replace(character, weapon_in_hand="")
    if character.chosen_weapon == weapon_id:
        character = replace(character, chosen_weapon="")
    return with_weapon_bonus(character, weapon_id, 0)


def grant(book: Rulebook, character: Character, lesson: Lesson) -> Character:
    level = min(lesson.level, character.level)
    return learn(book, character, [replace(lesson, granted=True, free=False, level=level)])


def learn_soonest(book: Rulebook, character: Character, lesson: Lesson) -> Character:
    """Learn the lesson, and all that it needs, at the earliest open levels. Raises `RuleError`."""
    after = learn_early(book, character, lesson)
    reason = Ledger(book, after).why_worse(Ledger(book, character))
    if not reason:
        return after
    if lesson.kind != MANEUVER:
        raise RuleError(reason)
    goal = Goal(lesson.style, lesson.subject)
    schedule = earliest_schedule(book, character, [goal], start=character.first_open_level)
    if schedule.level > character.level:
        name = book.maneuver_name(lesson.subject)
        raise RuleError(
            f"{name} can't be learned before level {schedule.level}. Aim for it to plan the way."
        )
    after = learn(book, character, schedule.lessons)
    # The schedule hastens only the goal, and may leave room at an earlier level.
    for each in schedule.lessons:
        after = learn_early(book, after, each, latest=each.level)
    return after


def learn_early(
    book: Rulebook,
    character: Character,
    lesson: Lesson,
    *,
    start: int | None = None,
    latest: int | None = None,
) -> Character:
    """Learn the lesson at the first level with room for it or, failing that, at the latest.

    The levels run from the character's first open one to its present one, unless they are given.
    """
    latest = latest or character.level
    for level in range(start or character.first_open_level, latest):
        earlier = replace(lesson, level=level)
        if not why_not(book, character, [earlier]):
            return learn(book, character, [earlier])
    return learn(book, character, [replace(lesson, level=latest)])


def level_gain(book: Rulebook, character: Character, level: int) -> LevelGain:
    """Return the dice that the character rolls for the hit points of that level."""
    constitution = character.abilities.constitution
    return gain_at(book, character.character_class, character.second_class, level, constitution)


def average_hit_points(
    book: Rulebook, class_id: str, level: int, second_class: str = "", constitution: int = 10
) -> int:
    """Return the mean of all the levels' hit points, rounded up."""
    levels = range(1, level + 1)
    gains = [gain_at(book, class_id, second_class, each, constitution) for each in levels]
    return math.ceil(sum(gain.mean for gain in gains))


def average_at_level(book: Rulebook, character: Character, level: int) -> int:
    """Return the average hit points for the character's class and Constitution at that level."""
    constitution = character.abilities.constitution
    return average_hit_points(
        book, character.character_class, level, character.second_class, constitution
    )


def usual_gain(book: Rulebook, character: Character) -> int:
    """Return what the next level adds to the average hit points."""
    now = average_at_level(book, character, character.level)
    return average_at_level(book, character, character.level + 1) - now


def with_usual_hit_points(book: Rulebook, character: Character) -> Character:
    usual = min(average_at_level(book, character, character.level), HIT_POINTS[-1])
    return replace(character, hit_points=usual)


def possible_hit_points(book: Rulebook, character: Character) -> range:
    """Return what the dice of its class and level can give, with its Constitution."""
    gains = [level_gain(book, character, level) for level in range(1, character.level + 1)]
    return range(sum(gain.least for gain in gains), sum(gain.most for gain in gains) + 1)


def carry_hit_points(book: Rulebook, before: Character, after: Character) -> Character:
    """Return `after`, with the hit points of `before` moved as far as the average has moved.

    Ruling: hit points that the dice could have given stay within what they can give.
    """
    gain = average_at_level(book, after, after.level) - average_at_level(book, before, before.level)
    hit_points = before.hit_points + gain
    if before.hit_points in possible_hit_points(book, before):
        possible = possible_hit_points(book, after)
        hit_points = min(max(possible[0], hit_points), possible[-1])
    if gain:
        hit_points = min(max(1, hit_points), HIT_POINTS[-1])
    return replace(after, hit_points=hit_points)


def with_level(book: Rulebook, character: Character, level: int) -> Character:
    return carry_hit_points(book, character, replace(character, level=level))


def with_abilities(book: Rulebook, character: Character, abilities: Abilities) -> Character:
    return carry_hit_points(book, character, replace(character, abilities=abilities))


def with_second_class(book: Rulebook, character: Character, class_id: str) -> Character:
    return _adjust_hit_points(book, character, replace(character, second_class=class_id))


def _adjust_hit_points(book: Rulebook, before: Character, after: Character) -> Character:
    """Return `after`, with average hit points if `before` had them. This is a ruling."""
    is_usual = before.hit_points == with_usual_hit_points(book, before).hit_points
    return with_usual_hit_points(book, after) if is_usual else after


def level_up(
    book: Rulebook, character: Character, lessons: Sequence[Lesson], gain: int
) -> Character:
    """Return the character one level up, with those lessons and `gain` more hit points.

    A plan that they have overtaken is redone.
    """
    hit_points = min(character.hit_points + gain, HIT_POINTS[-1])
    level = character.level + 1
    promoted = replace(character, level=level, risen_to=level, hit_points=hit_points)
    return mend_plans(book, learn(book, promoted, lessons))


def with_class(book: Rulebook, character: Character, class_id: str) -> Character:
    """Return the character in another class, with all its lessons. A ninja gets a second class."""
    second_class = character.second_class
    if not book.classes[class_id].goes_with(second_class):
        second_class = default_second_class(book, class_id)
    after = replace(character, character_class=class_id, second_class=second_class)
    return _adjust_hit_points(book, character, after)


def default_second_class(book: Rulebook, class_id: str) -> str:
    """Return the first class that a ninja can also be. For other classes it is an empty string."""
    companions = book.classes[class_id].companions
    return companions[0] if companions else ""


def with_teacher(book: Rulebook, character: Character, style: Style) -> Character:
    """Return the character with a style to learn from. An undecided kensai chooses it."""
    character = character.with_training(Training(style, style.master))
    undecided = not character.chosen_style and not character.chosen_weapon
    if character_class(book, character).chooses and undecided:
        return replace(character, chosen_style=style.id)
    return character


def without_style(character: Character, style_id: str) -> Character:
    """Return the character without the style.

    A maneuver that another of its known styles teaches passes to that style.
    """
    trainings = tuple(each for each in character.trainings if each.style.id != style_id)
    known_styles = [each.style for each in trainings if each.style.id in character.knows(STYLE)]

    def move_or_drop_lesson(lesson: Lesson) -> Lesson | None:
        if lesson.school != style_id:
            return lesson
        if lesson.kind == MANEUVER:
            for style in known_styles:
                if lesson.subject in style.maneuvers:
                    return replace(lesson, style=style.id)
        return None

    def keep_or_drop_goal(goal: Goal) -> Goal | None:
        return None if goal.style == style_id else goal

    after = rewrite_history(character, move_or_drop_lesson, keep_or_drop_goal)
    chosen = "" if character.chosen_style == style_id else character.chosen_style
    return replace(after, trainings=trainings, chosen_style=chosen)


def at_level(book: Rulebook, character: Character, level: int) -> Character:
    """Return the character as it was at a level or, following its plan, as it will be."""
    if level > character.level:
        character = learn(book, character, character.list_due(level))
    return replace(character, level=level)


def take_up_style(
    book: Rulebook, character: Character, style: Style, *, early: bool
) -> tuple[Character, str]:
    """Learn the style, now or as early as can be, and return the character and an empty string.

    If the rules forbid it, return the character with only a teacher, and the reason.
    """
    pupil = with_teacher(book, character, style)
    after = learn_early(book, pupil, Lesson(STYLE, style.id), start=1 if early else pupil.level)
    reason = Ledger(book, after).why_worse(Ledger(book, pupil))
    return pupil if reason else after, reason


def foresee(book: Rulebook, character: Character, level: int) -> Character:
    """Return the character at a level for a print, with a note that it is not as it stands."""
    how = f"as {character.plan.title} will make it" if level > character.level else "as it was"
    note = f"This is level {level}, {how}. The hit points are those of level {character.level}."
    shown = at_level(book, character, level)
    lessons = tuple(lesson for lesson in shown.lessons if lesson.level <= level)
    return replace(shown, lessons=lessons, notes=f"{note}\n{character.notes}".strip())
