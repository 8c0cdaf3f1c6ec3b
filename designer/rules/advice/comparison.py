"""Several styles weighed in one go, for the worker process."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from designer.rules.advice.remarks import find_outclassed
from designer.rules.advice.strength import Strength, damage_curves, measure_strength
from designer.rules.advice.win_chances import WinChances, find_win_chances
from designer.rules.advice.yardstick import Yardstick
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone

T = TypeVar("T")
# Damage per round by the foe's AC, and by the attacker's level.
Curves = tuple[dict[int, float], dict[int, float]]


@dataclass(frozen=True)
class Report:
    strength: Strength
    outclassed: dict[str, str]


def strip_to_numbers(style: Style) -> Style:
    """Return the style with only what bears on the odds, so that its figures can be remembered."""
    return Style(
        form=style.form,
        method=style.method,
        weapons=style.weapons,
        maneuvers=style.maneuvers,
        stats=style.stats,
    )


def make_reports(
    book: Rulebook,
    styles: Sequence[Style],
    yardstick: Yardstick,
    progress: Progress = ignore_progress,
) -> dict[Style, Report]:
    def make_report(style: Style, tick: Progress) -> Report:
        return Report(
            strength=measure_strength(book, style, yardstick, tick),
            outclassed=find_outclassed(book, style, yardstick, tick),
        )

    return _work_through(styles, make_report, progress)


def make_curves(
    book: Rulebook,
    styles: Sequence[Style],
    yardstick: Yardstick,
    progress: Progress = ignore_progress,
) -> dict[Style, Curves]:
    def make_curves_of(style: Style, tick: Progress) -> Curves:
        return damage_curves(book, style, yardstick, tick)

    return _work_through(styles, make_curves_of, progress)


def compare_win_chances(
    book: Rulebook,
    styles: Sequence[Style],
    class_id: str,
    rules: str,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[dict[Style, WinChances]]:
    """Yield all that is known so far, after each duel."""
    found: dict[Style, WinChances] = {}
    for style in styles:
        for chances in find_win_chances(book, style, class_id, rules, share, progress):
            found = {**found, style: chances}
            yield found


def _work_through(
    styles: Sequence[Style], work: Callable[[Style, Progress], T], progress: Progress
) -> dict[Style, T]:
    """Return the result of the work for each style. Progress is the share of the styles done."""
    results: dict[Style, T] = {}

    def tick(_share_of_one_style: float) -> None:
        progress(len(results) / len(styles))

    for style in styles:
        results[style] = work(style, tick)
    return results
