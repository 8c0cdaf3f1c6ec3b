"""Each side's chance to win a duel, and what else comes of it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt
from random import Random

from designer.rules.advice.duels.bouts import Bouts
from designer.rules.advice.duels.duel import RUNS, Duel, Place
from designer.rules.advice.duels.lineup import Lineup, Recruiter, require_playable
from designer.rules.advice.duels.search import THOROUGH, TacticsSearch
from designer.rules.advice.duels.steps import Steps
from designer.rules.advice.duels.tally import Tally
from designer.rules.book.rulebook import Rulebook
from designer.rules.errors import require_within
from designer.rules.progress import Progress, ignore_progress

USUAL_RUNS = 20_000
# For figures on screen, which should not change when nothing else has.
STEADY_SEED = 68
# How many standard deviations hold 95% of a normal distribution.
_Z = 1.96
# One-on-one bouts between two reports of progress.
_BATCH = 1_000


@dataclass(frozen=True)
class Fate:
    """What becomes of each combatant of one entry, on average."""

    # Its chance to be put out, by the condition that does it, such as "down" or "unconscious".
    out_by: Mapping[str, float]
    # Its mean hit points at the end of the bouts that leave it in. None if none does.
    hit_points: float | None

    @property
    def out(self) -> float:
        return sum(self.out_by.values())


@dataclass(frozen=True)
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


def duel_odds(
    book: Rulebook,
    duel: Duel,
    runs: int = USUAL_RUNS,
    seed: int | None = None,
    progress: Progress = ignore_progress,
) -> DuelOdds:
    """Play the duel so many times. A seed repeats the result exactly.

    Raises `InputError` for a word that the rules don't know, and `RuleError` for Multiverser.
    """
    require_within("The number of runs", runs, RUNS)
    player = DuelPlayer(book, seed, progress)
    return player.play(player.settle(duel), runs)


class DuelPlayer:
    """It plays duels that have combatants in common, and keeps what it finds of them."""

    def __init__(
        self, book: Rulebook, seed: int | None = None, progress: Progress = ignore_progress
    ) -> None:
        self._book = book
        self._rng = Random(seed)
        self._progress = progress
        self._recruiter = Recruiter(book)
        self._steps = Steps()

    def settle(self, duel: Duel, effort: int = THOROUGH) -> Duel:
        """Return the duel with tactics for all who had none. It checks the duel first."""
        require_playable(self._book, duel)
        return TacticsSearch(self._recruiter, self._steps, effort, self._progress).settle(duel)

    def line_up(self, duel: Duel) -> Lineup:
        return self._recruiter.line_up(duel)

    def play(self, duel: Duel, runs: int, lineup: Lineup | None = None) -> DuelOdds:
        """Play a settled duel, or else a lineup that was made from it."""
        lineup = lineup or self.line_up(duel)
        bouts = Bouts(self._steps, lineup, self._rng)
        self._play_up_to(bouts, runs)
        return _odds_of(duel, lineup, bouts.tally)

    def sharpen(self, duel: Duel, totals: list[int]) -> Iterator[DuelOdds]:
        """Yield the odds of a settled duel as it reaches each of those numbers of runs."""
        lineup = self.line_up(duel)
        bouts = Bouts(self._steps, lineup, self._rng)
        for runs in totals:
            self._play_up_to(bouts, runs)
            yield _odds_of(duel, lineup, bouts.tally)

    def _play_up_to(self, bouts: Bouts, runs: int) -> None:
        batch = max(1, _BATCH * 2 // len(bouts.players))
        while bouts.tally.runs < runs:
            self._progress(bouts.tally.runs / runs)
            bouts.play(min(batch, runs - bouts.tally.runs))


def margin_of(chance: float, runs: int) -> float:
    """Return half of Wilson's interval, which is not 0 even when one side has won every bout."""
    spread = chance * (1 - chance) / runs + (_Z / (2 * runs)) ** 2
    return _Z * sqrt(spread) / (1 + _Z**2 / runs)


def _odds_of(duel: Duel, lineup: Lineup, tally: Tally) -> DuelOdds:
    runs = tally.runs
    wins = tuple(won / runs for won in tally.wins)
    fates = []
    for side, duelists in enumerate(duel.sides):
        places = [(side, index) for index in range(len(duelists))]
        fates.append(tuple(_fate_of(place, lineup, tally) for place in places))
    return DuelOdds(
        duel=duel,
        runs=runs,
        wins=wins,
        draws=(runs - sum(tally.wins)) / runs,
        margin=max(margin_of(chance, runs) for chance in wins),
        lengths={length: tally.lengths[length] / runs for length in sorted(tally.lengths)},
        fates=tuple(fates),
    )


def _fate_of(place: Place, lineup: Lineup, tally: Tally) -> Fate:
    ids = {entrant.combatant.id for entrant in lineup.entrants if entrant.place == place}
    outs: Counter[str] = Counter()
    for (who, cause), times in tally.outs.items():
        if who in ids:
            outs[cause] += times
    entries = tally.runs * len(ids)
    times_in = entries - outs.total()
    left = sum(tally.hit_points[who] for who in ids)
    return Fate(
        out_by={cause: times / entries for cause, times in outs.most_common()},
        hit_points=left / times_in if times_in else None,
    )
