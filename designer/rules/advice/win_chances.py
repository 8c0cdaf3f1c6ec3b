"""How often a style's students beat those of Table 68, for Strength and the wizard's meter."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import partial
from itertools import product
from statistics import fmean
from typing import NamedTuple

from designer.rules.advice.duels.odds import DuelOdds
from designer.rules.advice.duels.telling import NOTICEABLE_POINTS, whole_percent
from designer.rules.advice.table_68 import meet_student, meet_students, play_without
from designer.rules.book.rulebook import BOOK, Rulebook, rules_for_odds
from designer.rules.book.style import Style
from designer.rules.characters.character import MANEUVER, WEAPON, Character
from designer.rules.characters.npc import mastery_level
from designer.rules.characters.students import make_student
from designer.rules.frozen import frozen
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone
from designer.rules.words import join_words

DUEL_LEVELS = (1, 3, 5, 8, 12)
# A chance from here to there is an even match.
_WEAK = 0.43
_STRONG = 0.57
# Beyond these, one side wins more than two duels for each that it loses.
_VERY_WEAK = 0.30
_VERY_STRONG = 0.70
# The least difference, between two levels or without a maneuver, that is worth telling.
_TELLING_GAP = 0.04
# The chance of each student who has been weighed, by all that it knows.
Weighed = Mapping[Hashable, float]


@frozen
class Yardstick:
    """Who is taken to use a style that is weighed."""

    character_class: str = "fighter"
    # For where one student is wanted. The verdict comes from all the `DUEL_LEVELS`.
    level: int = 5
    rules: str = BOOK

    @property
    def counted_by(self) -> str:
        """The rule set that the odds are worked out by."""
        return rules_for_odds(self.rules)


class KeyManeuver(NamedTuple):
    name: str
    # The chance to win without it, at the style's best level.
    without: float


@frozen
class WinChances:
    # By the id of the rival's style, and then by level.
    against: Mapping[str, Mapping[int, float]] = field(default_factory=dict)
    # The mean against all the rivals, at each level where all have been met.
    by_level: Mapping[int, float] = field(default_factory=dict)
    key_maneuver: KeyManeuver | None = None
    is_finished: bool = False

    @property
    def has_every_level(self) -> bool:
        return len(self.by_level) == len(DUEL_LEVELS)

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
    telling = [each for each in losses if chances.by_level[best] - each.without >= _TELLING_GAP]
    key_maneuver = min(telling, key=lambda each: each.without, default=None)
    yield replace(chances, key_maneuver=key_maneuver, is_finished=True)


def compare_win_chances(
    book: Rulebook,
    styles: Sequence[Style],
    yardstick: Yardstick,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[dict[Style, WinChances]]:
    """Yield all that is known so far, after each duel."""
    class_id = yardstick.character_class
    rules = yardstick.counted_by
    found: dict[Style, WinChances] = {}
    for style in styles:
        for chances in find_win_chances(book, style, class_id, rules, share, progress):
            found = {**found, style: chances}
            yield found


def strip_to_numbers(style: Style) -> Style:
    """Return the style with only what bears on the odds, so that its figures can be remembered."""
    return Style(
        form=style.form,
        method=style.method,
        weapons=style.weapons,
        maneuvers=style.maneuvers,
        stats=style.stats,
    )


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
    """Return where the style does best and worst, and why. It gives no second verdict."""
    if not chances.by_level:
        return "Each student knows only what can have been learned by that level."
    if not chances.has_every_level:
        so_far = [
            f"{whole_percent(chance)} at level {level}"
            for level, chance in chances.by_level.items()
        ]
        return f"So far it wins {join_words(so_far)}."
    best = chances.best_level
    worst = chances.worst_level
    high = chances.by_level[best]
    low = chances.by_level[worst]
    spread = "It does about as well at every level."
    if high - low >= _TELLING_GAP:
        spread = (
            f"It does best at level {best} ({whole_percent(high)}), "
            f"and worst at level {worst} ({whole_percent(low)})."
        )
    if chances.key_maneuver is None:
        return spread
    name, without = chances.key_maneuver
    return (
        f"{spread} It leans most on {name}, without which it wins "
        f"{whole_percent(without)} at level {best}."
    )


def tell_mastery(book: Rulebook, style: Style, class_id: str) -> str:
    name = book.classes[class_id].title.lower()
    who = f"An {name}" if name.startswith(tuple("aeiou")) else f"A {name}"
    if level := mastery_level(book, style, class_id):
        return f"{who} can master it by level {level}."
    return f"{who} can't master it by level 20."


class DraftStrength(NamedTuple):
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
) -> Iterator[DraftStrength]:
    """Yield a reading after each level. A pick seldom changes what a beginner knows."""
    chances = []
    middle = DUEL_LEVELS[len(DUEL_LEVELS) // 2]
    for level in sorted(DUEL_LEVELS, key=lambda each: abs(each - middle)):
        student = make_student(book, style, class_id, level)
        key = _identify(style, student)
        if key not in weighed:
            duels = meet_students(book, student, rules, share, progress)
            weighed = {**weighed, key: fmean(odds.wins[0] for odds in duels)}
        chances.append(weighed[key])
        yield DraftStrength(fmean(chances), len(chances) == len(DUEL_LEVELS), weighed)


def tell_difference(before: float, after: float, *, is_taken: bool) -> str:
    """Say what a maneuver is worth. `after` is the chance once it has been clicked."""
    points = round(100 * after) - round(100 * before)
    opening = "Without it" if is_taken else "With it"
    if abs(points) < NOTICEABLE_POINTS:
        return f"{opening}, the style is about as strong."
    change = f"{abs(points)} points {'more' if points > 0 else 'fewer'}"
    return f"{opening}, the style wins {whole_percent(after)}: {change}."


def _identify(style: Style, student: Character) -> Hashable:
    known = (frozenset(student.knows(MANEUVER)), tuple(student.knows(WEAPON)))
    return style.form, style.method, repr(style.stats), style.weapons, student.level, known
