"""Whether a part-made style can still be finished legally, by adding to it alone.

Nothing is searched. Once the top rank is chosen, the picks and the cheapest filling of the gaps
give a least count for each pool, and the maneuvers up to that rank give a greatest. Any dice
between the two can be met.
"""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from designer.rules.book.entries import Method
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.styles.pools import (
    OTHER,
    OWN,
    Picks,
    count_picks,
    highest_rank,
    maneuver_faces,
    pool_of,
    weapons_taught,
)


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
