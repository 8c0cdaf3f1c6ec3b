"""How many weapons and maneuvers a style may have, its ranks, and whether it can still be finished.

A part-made style is finished by adding to it alone, and nothing is searched. Once the top rank is
chosen, the picks and the cheapest filling of the gaps give a least count for each pool, and the
maneuvers up to that rank give a greatest. Any dice between the two can be met.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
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


class _Rank(NamedTuple):
    # The pools that the book's maneuvers of this rank fill.
    pools: frozenset[str]
    # All the book's maneuvers of this rank or lower.
    supply: Picks


def can_finish(book: Rulebook, style: Style) -> bool:
    """Return whether some legal style keeps every choice of this one, recorded rolls included."""
    if drop_unknown_ids(book, style) != style:
        return False
    taken = book.in_learning_order(style.maneuvers)
    highest_d4 = style.rolls.faces("weapons")[-1]
    for method in possible_methods(book, style):
        most_weapons = weapons_taught(method, highest_d4)
        if len(style.weapons) <= most_weapons and has_room(book, style, method, taken):
            return True
    return False


def look_ahead(book: Rulebook, style: Style) -> dict[str, bool]:
    """Return, for each maneuver, whether the style could be finished after taking or dropping it.

    Weapons are left out of account, so that one too many doesn't make every pick a dead end.
    """
    taken = book.in_learning_order(style.maneuvers)
    outlook = dict.fromkeys(book.listed.maneuvers, False)
    for group in group_alike(book, book.method_of(style)):
        untaken = [each.id for each in group if each.id not in style.maneuvers]
        if untaken and can_hold(book, style, [*taken, book.maneuvers[untaken[0]]]):
            outlook |= dict.fromkeys(untaken, True)
    for dropped in outlook.keys() & style.maneuvers:
        outlook[dropped] = can_hold(book, style, [each for each in taken if each.id != dropped])
    return outlook


@lru_cache(maxsize=64)
def group_alike(book: Rulebook, method: Method | None) -> list[list[Maneuver]]:
    """Return the maneuvers by pool and rank. Where one of a group has room, so has any other."""
    groups = defaultdict(list)
    for maneuver in book.listed.maneuvers.values():
        pool = pool_of(book, method, maneuver) if method else maneuver.method
        groups[pool, maneuver.rank].append(maneuver)
    return list(groups.values())


def can_hold(book: Rulebook, style: Style, maneuvers: list[Maneuver]) -> bool:
    """Return whether some method that the style could have leaves room for these maneuvers."""
    methods = possible_methods(book, style)
    return any(has_room(book, style, method, maneuvers) for method in methods)


def possible_methods(book: Rulebook, style: Style) -> list[Method | None]:
    """Return the methods that the finished style could have. Stated numbers need none."""
    if method := book.method_of(style):
        return [method]
    return [None] if style.is_stated else list(book.principal_methods)


def has_room(book: Rulebook, style: Style, method: Method | None, taken: list[Maneuver]) -> bool:
    """Return whether, with this method, the maneuvers `taken` can grow to fit the style's dice."""
    if method is None:
        ranks_in_book = {maneuver.rank for maneuver in book.listed.maneuvers.values()}
        return ranks_in_book.issuperset(range(1, highest_rank(taken) + 1))
    picks = count_picks(book, method, taken)
    filled_ranks = frozenset(maneuver.rank for maneuver in taken)
    return _can_meet_dice(book, method.id, style.rolls, picks, filled_ranks)


def drop_unknown_ids(book: Rulebook, style: Style) -> Style:
    return replace(
        style,
        form=style.form if book.form_of(style) else None,
        method=style.method if book.method_of(style) else None,
        weapons=tuple(weapon for weapon in style.weapons if weapon in book.weapons),
        maneuvers=tuple(maneuver for maneuver in style.maneuvers if book.find_maneuver(maneuver)),
    )


@lru_cache(maxsize=4096)
def _can_meet_dice(
    book: Rulebook, method_id: str, rolls: Rolls, picks: Picks, filled_ranks: frozenset[int]
) -> bool:
    """Try each rank as the style's top one, counting a pick for each empty rank on the way up."""
    least_own = picks.own
    least_other = picks.other
    least_total = picks.total
    faces = maneuver_faces(rolls)
    highest_filled = max(filled_ranks, default=1)
    for top, rank in enumerate(_survey_ranks(book, method_id), start=1):
        if top not in filled_ranks:
            if not rank.pools:
                return False
            least_total += 1
            if rank.pools == {OWN}:
                least_own += 1
            elif rank.pools == {OTHER}:
                least_other += 1
        if top < highest_filled:
            continue
        supply = rank.supply
        for d8, d3 in faces:
            most_total = min(d8, supply.own) + min(d3, supply.other) + supply.either
            if least_own <= d8 and least_other <= d3 and least_total <= d8 + d3 <= most_total:
                return True
    return False


@lru_cache(maxsize=64)
def _survey_ranks(book: Rulebook, method_id: str) -> tuple[_Rank, ...]:
    """Return what the book offers a style of this method at each rank, from 1 up."""
    method = book.methods[method_id]
    ranks = []
    so_far: list[Maneuver] = []
    for rank in range(1, book.top_rank + 1):
        at_rank = [maneuver for maneuver in book.listed.maneuvers.values() if maneuver.rank == rank]
        so_far += at_rank
        pools = frozenset(pool_of(book, method, maneuver) for maneuver in at_rank)
        ranks.append(_Rank(pools, supply=count_picks(book, method, so_far)))
    return tuple(ranks)
