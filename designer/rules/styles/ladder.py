"""The progression rule: a style's ranks run from 1 to its highest with no gap."""

from collections.abc import Iterable
from dataclasses import dataclass

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style


@dataclass(frozen=True)
class Rung:
    rank: int
    maneuvers: tuple[Maneuver, ...]

    @property
    def is_gap(self) -> bool:
        return not self.maneuvers


def build_ladder(book: Rulebook, style: Style) -> list[Rung]:
    """Return a rung for each rank from 1 to the style's highest."""
    taught = book.in_learning_order(style.maneuvers)
    top = highest_rank(taught)
    ladder = []
    for rank in range(1, top + 1):
        maneuvers = tuple(maneuver for maneuver in taught if maneuver.rank == rank)
        ladder.append(Rung(rank, maneuvers))
    return ladder


def rank_gaps(book: Rulebook, style: Style) -> list[int]:
    return [rung.rank for rung in build_ladder(book, style) if rung.is_gap]


def lowest_empty_rank(taught: Iterable[Maneuver]) -> int:
    ranks = {maneuver.rank for maneuver in taught}
    rank = 1
    while rank in ranks:
        rank += 1
    return rank


def highest_rank(taught: Iterable[Maneuver]) -> int:
    return max((maneuver.rank for maneuver in taught), default=0)
