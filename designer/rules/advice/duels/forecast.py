"""A duel's odds for the screen: a first figure at once, and then better and better ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from designer.rules.advice.duels.duel import Duel, Place
from designer.rules.advice.duels.odds import STEADY_SEED, USUAL_RUNS, DuelOdds, DuelPlayer
from designer.rules.advice.duels.search import ROUGH
from designer.rules.book.rulebook import Rulebook
from designer.rules.progress import Progress, ignore_progress

# Runs times combatants. A large encounter gets fewer runs, so that it takes no longer.
_WORK = 200_000
_FIRST_SHARE = 0.02
_SHARES = (0.05, 0.15, 0.4, 1)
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
    book: Rulebook, duel: Duel, progress: Progress = ignore_progress
) -> Iterator[Forecast]:
    player = DuelPlayer(book, STEADY_SEED, progress)
    runs = min(USUAL_RUNS, _WORK // duel.size)
    is_seeking = any(duel.at(place).tactics is None for place in duel.places())
    rough = player.settle(duel, ROUGH)
    yield Forecast(player.play(rough, int(runs * _FIRST_SHARE)), has_its_tactics=not is_seeking)

    settled = player.settle(duel)
    for odds in player.sharpen(settled, [int(runs * share) for share in _SHARES]):
        yield Forecast(odds, has_its_tactics=True)

    chances: dict[Place, float] = {}
    for place in settled.places():
        if settled.at(place).tactics:
            side, _ = place
            plain = settled.with_duelist(place, replace(settled.at(place), tactics=()))
            chances[place] = player.play(plain, int(runs * _SHARE_FOR_PLAIN_ATTACKS)).wins[side]
            yield Forecast(odds, has_its_tactics=True, with_plain_attacks=dict(chances))
