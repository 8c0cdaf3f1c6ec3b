"""The strength of a style that is still being designed, in which little changes at a time."""

from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from statistics import fmean
from typing import NamedTuple

from designer.rules.advice.duels.telling import NOTICEABLE_POINTS, whole_percent
from designer.rules.advice.table_68 import meet_student
from designer.rules.advice.win_chances import DUEL_LEVELS
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, WEAPON, Character
from designer.rules.characters.students import make_student
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone

# The chance of each student who has been weighed, by all that it knows.
Weighed = Mapping[Hashable, float]


class Reading(NamedTuple):
    # The mean over the levels so far. With them all, it is the figure that Strength gives.
    chance: float
    is_final: bool
    weighed: Weighed


def weigh_draft(
    book: Rulebook,
    style: Style,
    class_id: str,
    rules: str,
    weighed: Weighed,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[Reading]:
    """Yield a reading after each level. A pick seldom changes what a beginner knows."""
    chances = []
    middle = DUEL_LEVELS[len(DUEL_LEVELS) // 2]
    for level in sorted(DUEL_LEVELS, key=lambda each: abs(each - middle)):
        student = make_student(book, style, class_id, level)
        key = _identify(style, student)
        if key not in weighed:
            duels = share(partial(meet_student, book, student, rules), book.styles, progress)
            weighed = {**weighed, key: fmean(odds.wins[0] for _, odds in duels)}
        chances.append(weighed[key])
        yield Reading(fmean(chances), len(chances) == len(DUEL_LEVELS), weighed)


def tell_difference(before: float, after: float, *, is_taken: bool) -> str:
    """Say what a maneuver is worth. `after` is the chance once it has been clicked."""
    points = round(100 * after) - round(100 * before)
    if abs(points) < NOTICEABLE_POINTS:
        return f"{'Without' if is_taken else 'With'} it, the style is about as strong."
    change = f"{abs(points)} points {'more' if points > 0 else 'fewer'}"
    return (
        f"{'Without' if is_taken else 'With'} it, the style wins {whole_percent(after)}: {change}."
    )


def _identify(style: Style, student: Character) -> Hashable:
    known = (frozenset(student.knows(MANEUVER)), tuple(student.knows(WEAPON)))
    return style.form, style.method, repr(style.stats), style.weapons, student.level, known
