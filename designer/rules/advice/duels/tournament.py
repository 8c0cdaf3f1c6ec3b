"""Each of several combatants against each of the others."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from statistics import fmean

from designer.rules.advice.duels.duel import Duel, Duelist
from designer.rules.advice.duels.odds import STEADY_SEED, duel_odds, margin_of
from designer.rules.book.rulebook import Rulebook
from designer.rules.errors import require_within
from designer.rules.frozen import frozen
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone

PLAYERS = range(2, 9)
RUNS_FOR_A_PAIR = 1_500
WIDEST_MARGIN = margin_of(0.5, RUNS_FOR_A_PAIR)


@frozen
class Standings:
    """Players are known by their places in the list that was given."""

    players: int
    # The chance that the first of a pair beats the second, for the pairs that have met.
    wins: Mapping[tuple[int, int], float]

    @property
    def share_played(self) -> float:
        return len(self.wins) / (self.players * (self.players - 1))

    def mean_of(self, player: int) -> float:
        return fmean(chance for (winner, _), chance in self.wins.items() if winner == player)

    def rank(self) -> list[int]:
        """Return the players, the best first. Every pair must have met."""
        return sorted(range(self.players), key=self.mean_of, reverse=True)


def play_tournament(
    book: Rulebook,
    duelists: Sequence[Duelist],
    rules: str,
    share: Sharing = work_alone,
    progress: Progress = ignore_progress,
) -> Iterator[Standings]:
    """Yield the standings after each pair has met."""
    require_within("The number of players", len(duelists), PLAYERS)
    wins: dict[tuple[int, int], float] = {}
    pairs = combinations(range(len(duelists)), 2)
    for (first, second), chances in share(partial(_meet, book, duelists, rules), pairs, progress):
        wins[first, second], wins[second, first] = chances
        yield Standings(len(duelists), dict(sorted(wins.items())))


def _meet(
    book: Rulebook,
    duelists: Sequence[Duelist],
    rules: str,
    pair: tuple[int, int],
    progress: Progress,
) -> tuple[float, ...]:
    duel = Duel(tuple((duelists[player],) for player in pair), rules)
    return duel_odds(book, duel, RUNS_FOR_A_PAIR, STEADY_SEED, progress).wins
