"""Making an encounter easy, hard or even, by the number or the level of some of its foes."""

from typing import NamedTuple

from designer.rules.advice.duels.duel import MOST_COMBATANTS
from designer.rules.advice.duels.telling import whole_percent
from designer.rules.advice.forecast import Approaches, Forecast, Rehearsal, find_approaches
from designer.rules.advice.outlook import FightTactics
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.planner import last_level
from designer.rules.fights.encounter import (
    Group,
    list_groups,
    with_count,
    with_level,
)
from designer.rules.fights.party import FOES_SIDE, PARTY_SIDE
from designer.rules.fights.record import Fight
from designer.rules.names import shorten
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone
from designer.rules.words import join_words, sentence_case

# The party's chance to win.
DIFFICULTIES = {"Easy": 0.95, "Hard": 0.75, "Even": 0.5}
# A chance that is this close to the one wanted will do.
_NEAR = 0.08
# A value gets more runs only while it is this close.
_MAY_BE_THE_ONE = 0.12
# More changes than this would not fit the status bar.
_MOST_TOLD = 3


class _Care(NamedTuple):
    runs: tuple[int, ...]
    # This close, the search is over.
    near_enough: float


_ROUGH = _Care(runs=(60,), near_enough=0.1)
_CLOSE = _Care(runs=(100, 500), near_enough=0.04)


class Dial(NamedTuple):
    """What can be changed about the foes. At 0 they are as they are, and each step is harder."""

    # The id of the first of each group that it changes.
    firsts: tuple[str, ...]
    is_level: bool


class Adjustment(NamedTuple):
    # None if no value gets near.
    fight: Fight | None
    sentence: str


def list_dials(fight: Fight) -> dict[Dial, str]:
    """Return each with its name, the likeliest first."""
    groups = [group for group in list_groups(fight, FOES_SIDE) if not group.is_of_the_party]
    characters = tuple(group.first.id for group in groups if group.first.character)
    counts = {}
    levels = {Dial(characters, is_level=True): "their levels"} if len(characters) > 1 else {}
    for group in sorted(groups, key=lambda each: -len(each.members)):
        name = shorten(group.first.source.title, 40)
        if group.first.foe or group.first.is_student or len(group.members) > 1:
            counts[Dial((group.first.id,), is_level=False)] = f"the number of “{name}”"
        if group.first.character:
            levels[Dial((group.first.id,), is_level=True)] = f"the level of {name}"
    is_a_band = any(len(group.members) > 1 for group in groups)
    return counts | levels if is_a_band else levels | counts


def adjust_encounter(
    book: Rulebook,
    rules: str,
    fight: Fight,
    dial: Dial,
    wanted: float,
    forecast: Forecast | None = None,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Adjustment:
    """Turn the dial until the first side's chance is as near as it gets to the one wanted.

    The forecast of the encounter as it stands, if there is one, saves some of the work.
    """
    return _Adjuster(book, rules, fight, dial, share, progress).adjust(wanted, forecast)


class _Adjuster:
    def __init__(
        self,
        book: Rulebook,
        rules: str,
        fight: Fight,
        dial: Dial,
        share: Sharing,
        progress: Progress,
    ) -> None:
        self._book = book
        self._rules = rules
        self._fight = fight
        self._dial = dial
        self._progress = progress
        by_first = {group.first.id: group for group in list_groups(fight, FOES_SIDE)}
        self._groups = [by_first[first] for first in dial.firsts]
        self._old_values = [self._read_value(group) for group in self._groups]
        # The level or the number of each group at step 0, and the places of those that change.
        self._values: list[int] = []
        self._moving: list[int] = []
        # The place of the one who is kept above the rest.
        self._master: int | None = None
        self._lists = FightTactics(share)
        self._approaches = Approaches({}, {})
        # By the step: the first side's chance.
        self._chances: dict[int, float] = {}

    def adjust(self, wanted: float, forecast: Forecast | None) -> Adjustment:
        """One who is above all the rest stays so, unless the chance can't be had that way."""
        highest = max(self._old_values)
        if len(self._groups) > 1 and self._old_values.count(highest) == 1:
            self._master = self._old_values.index(highest)
            if (adjustment := self._find_adjustment(wanted, forecast)).fight:
                return adjustment
            self._master = None
        return self._find_adjustment(wanted, forecast)

    def _find_adjustment(self, wanted: float, forecast: Forecast | None) -> Adjustment:
        self._values = self._old_values
        self._moving = list(range(len(self._groups)))
        self._chances = {}
        if forecast:
            self._approaches = Approaches(forecast.arms, forecast.tactics)
            self._chances[0] = forecast.wins[0]
        else:
            self._find_approaches(self._fight)
        if self._dial.is_level:
            # Finding tactics is the slow part, so it waits until the levels are about right.
            best = self._search(wanted, 0, 2 * len(self._groups), _ROUGH)
            self._chances = {0: forecast.wins[0]} if forecast else {}
            best = self._search(wanted, best, max(1, len(self._groups) // 3), _CLOSE)
        else:
            best = self._search(wanted, 0, 1, _CLOSE)
        failure = self._tell_failure(wanted)
        if abs(self._chances[best] - wanted) > _NEAR and self._leave_one_out(wanted):
            best = self._search(wanted, 0, len(self._moving), _CLOSE)
        if abs(self._chances[best] - wanted) > _NEAR:
            return Adjustment(None, failure)
        if (turned := self._turn(best)) == self._fight:
            return Adjustment(self._fight, "It is as near to that as it gets already.")
        return Adjustment(turned, self._tell_change(best))

    def _leave_one_out(self, wanted: float) -> bool:
        """Where one foe's next level is too much, go on with the others. Return whether it can."""
        too_easy, too_hard = self._find_nearest(wanted)
        if too_easy is None or too_hard is None or len(self._groups) == 1:
            return False
        easier = self._find_values(too_easy)
        harder = self._find_values(too_hard)
        self._moving = [at for at in self._moving if easier[at] == harder[at]]
        self._values = easier
        self._chances = {0: self._chances[too_easy]}
        return bool(self._moving)

    def _search(self, wanted: float, step: int, stride: int, care: _Care) -> int:
        """Take ever longer strides until one goes too far, and then close the gap."""
        steps = self._list_steps()
        while True:
            if step not in self._chances:
                self._chances[step] = self._try(step, wanted, care)
            if abs(self._chances[step] - wanted) <= care.near_enough:
                return step
            too_easy, too_hard = self._find_nearest(wanted)
            if too_easy is None or too_hard is None:
                step = min(
                    max(step + (-stride if too_easy is None else stride), steps[0]), steps[-1]
                )
                stride *= 2
            else:
                step = self._guess_between(too_easy, too_hard, wanted)
            if step in self._chances:
                return min(self._chances, key=lambda each: abs(self._chances[each] - wanted))

    def _guess_between(self, too_easy: int, too_hard: int, wanted: float) -> int:
        """Go by a straight line, but keep off the ends, since one level can make a cliff."""
        share = (self._chances[too_easy] - wanted) / (
            self._chances[too_easy] - self._chances[too_hard]
        )
        step = too_easy + round((too_hard - too_easy) * min(max(share, 0.3), 0.7))
        return min(max(step, too_easy + 1), too_hard)

    def _try(self, step: int, wanted: float, care: _Care) -> float:
        fight = self._turn(step)
        if care is _CLOSE:
            # One level can bring a maneuver that turns the fight.
            self._find_approaches(fight)
        rehearsal = Rehearsal(self._book, self._rules, fight, self._approaches, self._report)
        for runs in care.runs:
            chance = rehearsal.play_up_to(runs).wins[0]
            if abs(chance - wanted) > _MAY_BE_THE_ONE:
                break
        return chance

    def _find_approaches(self, fight: Fight) -> None:
        self._approaches = find_approaches(
            self._book, self._rules, fight, self._lists, self._report
        )

    def _report(self, _share_of_a_trial: float) -> None:
        self._progress(1 - 0.75 ** len(self._chances))

    def _list_steps(self) -> range:
        if not self._dial.is_level:
            room = MOST_COMBATANTS - len(self._fight.participants)
            return range(1 - self._values[0], max(0, room) + 1)
        down = max(self._values[at] - 1 for at in self._moving)
        up = max(self._find_last_level(at) - self._values[at] for at in self._moving)
        return range(-down * len(self._moving), up * len(self._moving) + 1)

    def _read_value(self, group: Group) -> int:
        character = group.first.character
        return character.level if character and self._dial.is_level else len(group.members)

    def _find_last_level(self, at: int) -> int:
        character = self._groups[at].first.character
        assert character
        return last_level(self._book, character)

    def _find_values(self, step: int) -> list[int]:
        """Several foes gain a level one after another, so that there are many values to try."""
        values = list(self._values)
        if not self._dial.is_level:
            return [values[0] + step]
        for turn, at in enumerate(reversed(self._moving)):
            level = values[at] + (step + turn) // len(self._moving)
            values[at] = min(max(level, 1), self._find_last_level(at))
        if self._master is not None:
            top = max(2, values[self._master])
            values = [min(level, top - 1) for level in values]
            values[self._master] = top
        return values

    def _turn(self, step: int) -> Fight:
        fight = self._fight
        for group, value in zip(self._groups, self._find_values(step), strict=True):
            if self._dial.is_level:
                fight = with_level(self._book, fight, group, value)
            elif step:
                fight = with_count(fight, group, value)
        return fight

    def _tell_change(self, step: int) -> str:
        if not self._dial.is_level:
            return f"It now has {self._tell_value(step)}."
        changes: list[str] = []
        for group, new in zip(self._groups, self._find_values(step), strict=True):
            if (old := self._read_value(group)) != new:
                way = "from" if changes else "goes from level"
                changes.append(f"{shorten(group.title, 40)} {way} {old} to {new}")
        if len(changes) > _MOST_TOLD:
            changes[1:] = [f"{len(changes) - 1} more change level too"]
        return f"{join_words(changes)}."

    def _tell_value(self, step: int) -> str:
        values = self._find_values(step)
        if len(values) > 1:
            return f"them at levels {join_words(values)}"
        group = self._groups[0]
        name = shorten(group.first.source.title, 40)
        if not self._dial.is_level:
            return f"{values[0]} × {name}"
        return f"{'the student' if group.first.is_student else name} at level {values[0]}"

    def _find_nearest(self, wanted: float) -> tuple[int | None, int | None]:
        """Return the hardest step that was too easy, and the easiest that was too hard."""
        too_easy = [step for step, chance in self._chances.items() if chance > wanted]
        too_hard = [step for step, chance in self._chances.items() if chance < wanted]
        return max(too_easy, default=None), min(too_hard, default=None)

    def _tell_failure(self, wanted: float) -> str:
        found = [
            f"{whole_percent(self._chances[step])} with {self._tell_value(step)}"
            for step in self._find_nearest(wanted)
            if step is not None
        ]
        what = "level" if self._dial.is_level else "number"
        side = sentence_case(self._fight.side_names[PARTY_SIDE])
        failure = f"No {what} gets near {whole_percent(wanted)}, so nothing has changed."
        return f"{failure} {side} would win {', or '.join(found)}."
