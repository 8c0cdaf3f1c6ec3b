"""A duel's odds for the screen: a first figure at once, and then better and better ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from designer.rules.advice.duels.duel import Duel, Place
from designer.rules.advice.duels.odds import USUAL_RUNS, DuelOdds, DuelPlayer
from designer.rules.book.rulebook import Rulebook
from designer.rules.progress import Progress, Sharing, ignore_progress, work_alone

# Runs times combatants. A large encounter gets fewer runs, so that it takes no longer.
_WORK = 200_000
_FIRST_SHARE = 0.02
_SHARE_FOR_PLAIN_ATTACKS = 0.4


@dataclass(frozen=True)
class Forecast:
    odds: DuelOdds
    # False while the app may still find better tactics.
    has_its_tactics: bool
    # For each entry with a list: its side's chance to win if that entry made plain attacks.
    with_plain_attacks: Mapping[Place, float] = field(default_factory=dict)

    def gain_of(self, place: Place) -> float | None:
        """Return what the entry's tactics add to its side's chance, once that is known."""
        if place not in self.with_plain_attacks:
            return None
        side, _ = place
        return self.odds.wins[side] - self.with_plain_attacks[place]


def forecast_duel(
    book: Rulebook, duel: Duel, share: Sharing = work_alone, progress: Progress = ignore_progress
) -> Iterator[Forecast]:
    player = DuelPlayer(book, duel)
    runs = min(USUAL_RUNS, _WORK // duel.size)
    is_seeking = any(duel.at(place).tactics is None for place in duel.places())
    first = player.play(duel, int(runs * _FIRST_SHARE), progress)
    yield Forecast(first, has_its_tactics=not is_seeking)
    settled = player.settle(progress)
    for odds in player.sharpen(settled, runs, progress, share):
        yield Forecast(odds, has_its_tactics=True)

    chances: dict[Place, float] = {}
    listed = [place for place in settled.places() if settled.at(place).tactics]
    play_plainly = partial(_play_plainly, player, settled, int(runs * _SHARE_FOR_PLAIN_ATTACKS))
    for place, chance in share(play_plainly, listed, progress):
        chances[place] = chance
        yield Forecast(odds, has_its_tactics=True, with_plain_attacks=dict(chances))


def _play_plainly(
    player: DuelPlayer, duel: Duel, runs: int, place: Place, progress: Progress
) -> float:
    side, _ = place
    plain = duel.with_duelist(place, replace(duel.at(place), tactics=()))
    return player.play(plain, runs, progress).wins[side]
