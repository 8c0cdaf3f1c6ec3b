"""How many weapons and maneuvers a style may have, and the rule that its ranks have no gap."""

from collections.abc import Iterable
from itertools import count, product
from typing import NamedTuple

from designer.rules.book.entries import Method
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style

# The d8 gives the pool of the style's own method, and the d3 that of the other methods.
OWN = "own"
OTHER = "other"
EITHER = "either"


def pool_of(book: Rulebook, method: Method, maneuver: Maneuver) -> str:
    if family := book.methods.get(maneuver.method):
        return method_pool(method, family)
    return EITHER if maneuver.is_secret else OTHER


def method_pool(own: Method, family: Method) -> str:
    """Return the pool that maneuvers of `family` fill in a style of `own`. Mental fills either."""
    if family.id == own.id:
        return OWN
    return OTHER if family.principal else EITHER


class Picks(NamedTuple):
    """A count of maneuvers by pool."""

    own: int
    other: int
    either: int

    @property
    def total(self) -> int:
        return self.own + self.other + self.either

    def fitting_faces(self, rolls: Rolls) -> list[tuple[int, int]]:
        faces = [(d8, d3) for d8, d3 in maneuver_faces(rolls) if d8 + d3 == self.total]
        return [(d8, d3) for d8, d3 in faces if self.own <= d8 and self.other <= d3]

    def split_between_pools(self, rolls: Rolls) -> tuple[int, int]:
        """Return the counts for the d8 and the d3, with Mental picks put where they fit best."""
        if fitting := self.fitting_faces(rolls):
            return max(fitting)
        own_room = max(0, rolls.faces("principal")[-1] - self.own)
        other_room = max(0, rolls.faces("other")[-1] - self.other)
        left_over = max(0, self.either - own_room)
        as_other = min(left_over, other_room)
        # Those that fit in neither pool count against the d8.
        as_own = self.either - as_other
        return self.own + as_own, self.other + as_other


def count_picks(book: Rulebook, method: Method, maneuvers: Iterable[Maneuver]) -> Picks:
    pools = [pool_of(book, method, maneuver) for maneuver in maneuvers]
    return Picks(own=pools.count(OWN), other=pools.count(OTHER), either=pools.count(EITHER))


def style_picks(book: Rulebook, style: Style) -> Picks | None:
    """Return the style's picks, or None if it has no method, as they are then not counted."""
    method = book.method_of(style)
    if method is None:
        return None
    return count_picks(book, method, book.in_learning_order(style.maneuvers))


def maneuver_faces(rolls: Rolls) -> list[tuple[int, int]]:
    """Return each pair of faces that the d8 and the d3 could show."""
    return list(product(rolls.faces("principal"), rolls.faces("other")))


def weapons_taught(method: Method | None, d4: int) -> int:
    least = method.least_weapons if method else 0
    return max(least, d4 - 2)


def weapon_counts(book: Rulebook, style: Style) -> list[int]:
    """Return the numbers of weapons that the style may teach, in order."""
    method = book.method_of(style)
    return sorted({weapons_taught(method, d4) for d4 in style.rolls.faces("weapons")})


class Rung(NamedTuple):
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
    ranks = {maneuver.rank for maneuver in book.in_learning_order(style.maneuvers)}
    return [rank for rank in range(1, max(ranks, default=0)) if rank not in ranks]


def lowest_empty_rank(taught: Iterable[Maneuver]) -> int:
    ranks = {maneuver.rank for maneuver in taught}
    return next(rank for rank in count(1) if rank not in ranks)


def highest_rank(taught: Iterable[Maneuver]) -> int:
    return max((maneuver.rank for maneuver in taught), default=0)
