"""Changing or dropping all that a character has learned, or plans to, in one pass."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from designer.rules.characters.character import Character, Goal, Lesson

T = TypeVar("T")


def rewrite_history(
    character: Character,
    rewrite_lesson: Callable[[Lesson], Lesson | None],
    rewrite_goal: Callable[[Goal], Goal | None],
) -> Character:
    """Put every lesson and goal, planned or learned, through a function. None drops it."""
    plans = []
    for plan in character.plans:
        lessons = _rewrite_each(plan.lessons, rewrite_lesson)
        goals = _rewrite_each(plan.goals, rewrite_goal)
        plans.append(replace(plan, lessons=lessons, goals=goals))
    learned = _rewrite_each(character.lessons, rewrite_lesson)
    return replace(character, lessons=learned, plans=tuple(plans))


def rename_in_combinations(
    character: Character, renames: Mapping[str, str], secrets: Collection[str] = ()
) -> Character:
    """Give maneuvers new ids in the styles that are yet to be combined, as in their sources.

    Those of the new ids that are among `secrets` are marked so.
    """
    for training in character.trainings:
        style = training.style
        if character.is_yet_to_combine(style.id):
            maneuvers = dict.fromkeys(renames.get(each, each) for each in style.maneuvers)
            marked = [each for each in maneuvers if each in secrets or each in style.secrets]
            renamed = replace(style, maneuvers=tuple(maneuvers), secrets=tuple(marked))
            character = character.with_training(training.with_style(renamed))
    return character


def _rewrite_each(items: Iterable[T], rewrite: Callable[[T], T | None]) -> tuple[T, ...]:
    rewritten = [rewrite(item) for item in items]
    return tuple(item for item in rewritten if item is not None)
