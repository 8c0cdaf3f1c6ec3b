"""A style's real strength: how often its students beat those of Table 68."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from statistics import fmean
from typing import NamedTuple

from designer.rules.advice.duels.odds import DuelOdds
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.table_68 import meet_student, play_without
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, Character
from designer.rules.characters.students import make_student
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone

DUEL_LEVELS = (1, 3, 5, 8, 12)
# A chance from here to there is an even match.
_WEAK = 0.43
_STRONG = 0.57
# Beyond these, one side wins more than two duels for each that it loses.
_VERY_WEAK = 0.30
_VERY_STRONG = 0.70
# The least that a maneuver must add, to be said to do the work.
_TELLING_LOSS = 0.04


class KeyManeuver(NamedTuple):
    name: str
    # The chance to win without it, at the style's best level.
    without: float


@dataclass(frozen=True)
class WinChances:
    # By the id of the rival's style, and then by level.
    against: Mapping[str, Mapping[int, float]] = field(default_factory=dict)
    # The mean against all the rivals, at each level where all have been met.
    by_level: Mapping[int, float] = field(default_factory=dict)
    key_maneuver: KeyManeuver | None = None
    is_finished: bool = False

    @property
    def mean(self) -> float:
        return fmean(self.by_level.values())

    @property
    def best_level(self) -> int:
        return max(self.by_level, key=lambda level: self.by_level[level])

    @property
    def worst_level(self) -> int:
        return min(self.by_level, key=lambda level: self.by_level[level])


def name_strength(chance: float) -> str:
    """Return the word for a chance to win. It goes by the whole percent that is shown beside it."""
    shown = round(chance * 100) / 100
    if shown < _VERY_WEAK:
        return "Very weak"
    if shown < _WEAK:
        return "Weak"
    if shown <= _STRONG:
        return "Even"
    if shown <= _VERY_STRONG:
        return "Strong"
    return "Very strong"


def find_win_chances(
    book: Rulebook,
    style: Style,
    class_id: str,
    rules: str,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[WinChances]:
    """Yield the chances after each duel, and last with the maneuver that does the work."""
    students = {level: make_student(book, style, class_id, level) for level in DUEL_LEVELS}
    played: dict[tuple[int, str], DuelOdds] = {}
    meetings = product(DUEL_LEVELS, book.styles)
    for meeting, odds in share(partial(_meet, book, students, rules), meetings, progress):
        played[meeting] = odds
        chances = _sum_up(book, played)
        yield chances

    best = chances.best_level
    duels = [played[best, rival] for rival in book.styles]
    known = [each.id for each in book.in_learning_order(students[best].knows(MANEUVER))]
    without = dict(share(partial(play_without, book, duels), known, progress))
    losses = [KeyManeuver(book.maneuver_name(each), without[each]) for each in known]
    telling = [each for each in losses if chances.by_level[best] - each.without >= _TELLING_LOSS]
    key_maneuver = min(telling, key=lambda each: each.without, default=None)
    yield replace(chances, key_maneuver=key_maneuver, is_finished=True)


def _meet(
    book: Rulebook,
    students: Mapping[int, Character],
    rules: str,
    meeting: tuple[int, str],
    progress: Progress,
) -> DuelOdds:
    level, rival = meeting
    return meet_student(book, students[level], rules, rival, progress)


def _sum_up(book: Rulebook, played: Mapping[tuple[int, str], DuelOdds]) -> WinChances:
    against: dict[str, dict[int, float]] = {rival: {} for rival in book.styles}
    for level, rival in sorted(played):
        against[rival][level] = played[level, rival].wins[0]
    by_level = {}
    for level in DUEL_LEVELS:
        if all(level in chances for chances in against.values()):
            by_level[level] = fmean(chances[level] for chances in against.values())
    return WinChances(against, by_level)


def tell_what_stands_out(chances: WinChances) -> str:
    """Return one sentence. Its verdict and its maneuver come from the same duels, so they agree."""
    high = chances.by_level[chances.best_level]
    low = chances.by_level[chances.worst_level]
    best = f"level {chances.best_level} ({whole_percent(high)})"
    worst = f"level {chances.worst_level} ({whole_percent(low)})"
    if low > _STRONG:
        verdict = f"It is stronger than the game's styles at every level, and most of all at {best}"
    elif high < _WEAK:
        verdict = f"It is weaker than the game's styles at every level, and does best at {best}"
    elif high > _STRONG and low < _WEAK:
        verdict = f"It is weak at {worst} but strong at {best}"
    elif high > _STRONG:
        verdict = f"It stands out at {best}"
    elif low < _WEAK:
        verdict = f"It falls behind at {worst}, and does best at {best}"
    else:
        verdict = f"It is about even with the game's styles at every level, and does best at {best}"
    if not chances.is_finished:
        return f"{verdict}…"
    if chances.key_maneuver is None:
        return f"{verdict}. No single maneuver accounts for that."
    name, without = chances.key_maneuver
    return f"{verdict}. {name} accounts for that: without it, it wins {whole_percent(without)}."
