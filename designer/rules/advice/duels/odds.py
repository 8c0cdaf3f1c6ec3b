"""Each side's chance to win a duel, and what else comes of it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import repeat
from math import sqrt
from operator import itemgetter
from random import Random, getrandbits

from designer.rules.advice.duels.duel import (
    RUNS,
    Duel,
    arm_duelist,
    list_ids,
    read_arms,
    read_tactics,
    start_battle,
)
from designer.rules.advice.duels.search import STANDARD, Effort, Seeker, TacticsSearch
from designer.rules.advice.sampler.arena import CLOCK, Arena
from designer.rules.advice.sampler.bouts import Bouts, Ending, Sampler, make_luck
from designer.rules.book.rulebook import Rulebook
from designer.rules.errors import require_within
from designer.rules.fights.playing import MOST_ROUNDS
from designer.rules.frozen import frozen
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone

USUAL_RUNS = 20_000
# For figures on screen, which should not change when nothing else has.
STEADY_SEED = 68
# How many standard deviations hold 95% of a normal distribution.
_Z = 1.96
# Runs times combatants. Each batch has a seed of its own, so it is the same wherever it is played.
_BATCH = 1_000
_BATCHES_IN_A_PART = 8
_RUNS_IN_A_MIRROR = 4_000


@frozen
class Fate:
    """What becomes of each combatant of one entry, on average."""

    # Its chance to be put out, by the condition that does it, such as "down" or "unconscious".
    out_by: Mapping[str, float]
    # Its mean hit points at the end of the bouts that leave it in. None if none does.
    hit_points: float | None

    @property
    def out(self) -> float:
        return sum(self.out_by.values())


@frozen
class DuelOdds:
    # The duel as it was played, with everyone's tactics, style and weapon.
    duel: Duel
    runs: int
    # A chance for each side.
    wins: tuple[float, ...]
    draws: float
    # Half the 95% interval of a side's chance, for the side where that is wider.
    margin: float
    # The chance that it lasts each number of rounds.
    lengths: Mapping[int, float]
    # By side and entry.
    fates: tuple[tuple[Fate, ...], ...]

    @property
    def rounds(self) -> float:
        return sum(length * chance for length, chance in self.lengths.items())

    @property
    def tactics(self) -> tuple[tuple[tuple[str, ...], ...], ...]:
        """The lists that were used, by side and entry."""
        by_side = []
        for side in self.duel.sides:
            by_side.append(tuple(duelist.tactics or () for duelist in side))
        return tuple(by_side)


@dataclass(slots=True)
class Tally:
    """The count of what came of many bouts."""

    # By the side that won, with None for a draw.
    wins: Counter[int | None] = field(default_factory=Counter)
    # How many bouts lasted each number of rounds.
    lengths: Counter[int] = field(default_factory=Counter)
    # By a combatant's id: its hit points at the end, summed over the bouts that left it in.
    hit_points: Counter[str] = field(default_factory=Counter)
    # By a combatant's id and the id of a condition: how often that put it out.
    outs: Counter[tuple[str, str]] = field(default_factory=Counter)

    def count(self, endings: Sequence[Ending]) -> None:
        by_arena: defaultdict[Arena, list[dict[str, int]]] = defaultdict(list)
        for arena, left in endings:
            by_arena[arena].append(left)
        for arena, lefts in by_arena.items():
            self.wins[arena.winner] += len(lefts)
            for who, stance in arena.stances.items():
                if stance.out_by:
                    self.outs[who, stance.out_by] += len(lefts)
                else:
                    self.hit_points[who] += sum(map(itemgetter(who), lefts))
        for clock, times in Counter([left[CLOCK] for _, left in endings]).items():
            self.lengths[min(MOST_ROUNDS, MOST_ROUNDS + 1 - clock)] += times

    def add(self, other: "Tally") -> None:
        self.wins.update(other.wins)
        self.lengths.update(other.lengths)
        self.hit_points.update(other.hit_points)
        self.outs.update(other.outs)


def duel_odds(
    book: Rulebook,
    duel: Duel,
    runs: int = USUAL_RUNS,
    seed: int | None = None,
    progress: Progress = ignore_progress,
    share: Sharing = work_alone,
) -> DuelOdds:
    """Play the duel so many times. A seed repeats the result exactly.

    Raises `InputError` for a word that the rules don't know, and `RuleError` for Multiverser.
    """
    require_within("The number of runs", runs, RUNS)
    player = DuelPlayer(book, duel, getrandbits(64) if seed is None else seed)
    return player.play(player.settle(progress), runs, progress, share)


class DuelPlayer:
    """It plays one duel with any tactics, and keeps what it finds of the combatants."""

    def __init__(self, book: Rulebook, duel: Duel, seed: int = STEADY_SEED) -> None:
        """Raises as `duel_odds` does."""
        self._book = book
        self._duel = duel
        self._seed = seed
        self.sampler = Sampler(start_battle(book, duel))
        self._latest: tuple[Duel, Bouts] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """Another process finds all again for itself."""
        return DuelPlayer, (self._book, self._duel, self._seed)

    def settle(
        self,
        progress: Progress = ignore_progress,
        *,
        may_rearm: bool = True,
        effort: Effort = STANDARD,
    ) -> Duel:
        """Return the duel with tactics, a style and a weapon for each who had no list."""
        duel = self._duel
        contenders = self.sampler.battle.scene.contenders
        seekers = {}
        for place in duel.places():
            if duel.at(place).tactics is None:
                side, _ = place
                members = [contenders[who].named for who in list_ids(duel, place)]
                seekers[place] = Seeker(
                    members, side, may_rearm=may_rearm, saves_daily_powers=duel.saves_daily_powers
                )
        search = TacticsSearch(
            self.sampler, read_tactics(duel), list(seekers.values()), progress, effort
        )
        lineup = search.settle()
        for place, seeker in seekers.items():
            found = lineup[seeker]
            armed = arm_duelist(self._book, duel.at(place), found.arms, found.actions)
            duel = duel.with_duelist(place, armed)
        if self._duel.is_mirror and duel.sides[0] != duel.sides[1]:
            # Two who are alike would not settle for different lists.
            first, second = self.play(duel, _RUNS_IN_A_MIRROR // duel.size, progress).wins
            duel = replace(duel, sides=(duel.sides[first < second],) * 2)
        return duel

    def play(
        self,
        duel: Duel,
        runs: int,
        progress: Progress = ignore_progress,
        share: Sharing = work_alone,
    ) -> DuelOdds:
        """Play this duel as it has been settled, or with other tactics."""
        size = _BATCH // duel.size * _BATCHES_IN_A_PART
        parts = [range(first, min(runs, first + size)) for first in range(0, runs, size)]
        total = Tally()

        def report(_share_of_a_part: float) -> None:
            progress(total.wins.total() / runs)

        for _, tally in share(partial(self._count_part, duel), parts, report):
            total.add(tally)
        return _odds_of(duel, total)

    def _count_part(self, duel: Duel, part: range, progress: Progress) -> Tally:
        bouts = self._prepare(duel)
        tally = Tally()
        size = _BATCH // duel.size
        for first in part[::size]:
            progress(0)
            luck = make_luck(Random(f"{self._seed}/{first}"))
            tally.count(bouts.play(repeat(luck, min(size, part.stop - first))))
        return tally

    def _prepare(self, duel: Duel) -> Bouts:
        if self._latest and self._latest[0] is duel:
            return self._latest[1]
        armed = {}
        for place in duel.places():
            arms = read_arms(self._book, duel.at(place))
            for who in list_ids(duel, place):
                named = self.sampler.battle.scene.contenders[who].named
                if named.arms != arms:
                    armed[who] = next(each for each in named.list_other_arms() if each.arms == arms)
        bouts = Bouts(self.sampler, read_tactics(duel), armed)
        self._latest = (duel, bouts)
        return bouts


def margin_of(chance: float, runs: int) -> float:
    """Return half of Wilson's interval, which is not 0 even when one side has won every bout."""
    spread = chance * (1 - chance) / runs + (_Z / (2 * runs)) ** 2
    return _Z * sqrt(spread) / (1 + _Z**2 / runs)


def _odds_of(duel: Duel, tally: Tally) -> DuelOdds:
    runs = tally.wins.total()
    wins = (tally.wins[0] / runs, tally.wins[1] / runs)
    fates = []
    for side, duelists in enumerate(duel.sides):
        places = [(side, index) for index in range(len(duelists))]
        fates.append(tuple(_fate_of(list_ids(duel, place), tally) for place in places))
    return DuelOdds(
        duel=duel,
        runs=runs,
        wins=wins,
        draws=tally.wins[None] / runs,
        margin=max(margin_of(chance, runs) for chance in wins),
        lengths={length: tally.lengths[length] / runs for length in sorted(tally.lengths)},
        fates=tuple(fates),
    )


def _fate_of(ids: Sequence[str], tally: Tally) -> Fate:
    outs: Counter[str] = Counter()
    for (who, cause), times in sorted(tally.outs.items()):
        if who in ids:
            outs[cause] += times
    entries = tally.wins.total() * len(ids)
    times_in = entries - outs.total()
    left = sum(tally.hit_points[who] for who in ids)
    return Fate(
        out_by={cause: times / entries for cause, times in outs.most_common()},
        hit_points=left / times_in if times_in else None,
    )
