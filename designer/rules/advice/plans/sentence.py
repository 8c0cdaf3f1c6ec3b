"""A plan that was found, said in a sentence."""

from itertools import groupby
from math import inf

from designer.rules.advice.duels.telling import NOTICEABLE_POINTS, whole_percent
from designer.rules.advice.plans.strongest import StrongestPlan
from designer.rules.book.rulebook import Rulebook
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
from designer.rules.fighters.fighter import Fighter, Profile
from designer.rules.fighters.foe import weapon_word
from designer.rules.styles.secrets import list_hidden
from designer.rules.words import join_words

# Fewer lessons than this are named, though they are only on the way to others.
_FEWEST_LEFT_OUT = 2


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
    if character.plan.goals:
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
