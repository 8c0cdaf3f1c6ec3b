"""Whether a part-made style can still be finished legally, by adding to it alone.

Nothing is searched. Once the top rank is chosen, the picks and the cheapest filling of the gaps
give a least count for each pool, and the maneuvers up to that rank give a greatest. Any dice
between the two can be met.
"""

from dataclasses import dataclass
from functools import lru_cache

from designer.rules.book.entries import Method
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style
from designer.rules.styles.pools import (
    OTHER,
    OWN,
    Picks,
    count_picks,
    maneuver_faces,
    pool_of,
    weapons_taught,
)


@dataclass(frozen=True)
class _Rank:
    pools: frozenset[str]
    # All the book's maneuvers of this rank or lower.
    supply: Picks


def can_finish(book: Rulebook, style: Style) -> bool:
    """Whether some legal style keeps every choice of this one, recorded rolls included."""
    if (
        (style.form is not None and not book.form_of(style))
        or (style.method is not None and not book.method_of(style))
        or any(weapon not in book.weapons for weapon in style.weapons)
        or not all(map(book.find_maneuver, style.maneuvers))
    ):
        return False
    taken = book.in_learning_order(style.maneuvers)
    return any(
        len(style.weapons) <= weapons_taught(method, style.rolls.faces("weapons")[-1])
        and has_room(book, style, method, taken)
        for method in possible_methods(book, style)
    )


def look_ahead(book: Rulebook, style: Style) -> dict[str, bool]:
    """For each maneuver: could the style be finished after taking it or, if taken, dropping it?

    Weapons are left out of account, so that one too many doesn't make every pick a dead end.
    """
    taken = book.in_learning_order(style.maneuvers)
    outlook = dict.fromkeys(book.maneuvers, False)
    for method in possible_methods(book, style):
        # Untaken maneuvers of one pool and rank all have the same answer.
        answers: dict[object, bool] = {}
        for m in book.maneuvers.values():
            kind = (
                m.id if m.id in style.maneuvers else (method and pool_of(book, method, m), m.rank)
            )
            if kind not in answers:
                answers[kind] = has_room(book, style, method, _toggled(taken, m))
            outlook[m.id] |= answers[kind]
    return outlook


def possible_methods(book: Rulebook, style: Style) -> list[Method | None]:
    """The methods that the finished style could have. Stated numbers need none."""
    if method := book.method_of(style):
        return [method]
    return [None] if style.is_stated else list(book.principal_methods)


def has_room(book: Rulebook, style: Style, method: Method | None, taken: list[Maneuver]) -> bool:
    """Whether, with this method, the maneuvers `taken` can grow to fit the style's dice."""
    if method is None:
        top = max((maneuver.rank for maneuver in taken), default=0)
        return set(range(1, top + 1)) <= {maneuver.rank for maneuver in book.maneuvers.values()}
    ranks = frozenset(maneuver.rank for maneuver in taken)
    return _has_room(book, method.id, style.rolls, count_picks(book, method, taken), ranks)


def _toggled(taken: list[Maneuver], maneuver: Maneuver) -> list[Maneuver]:
    rest = [each for each in taken if each.id != maneuver.id]
    return rest if len(rest) < len(taken) else [*taken, maneuver]


@lru_cache(maxsize=4096)
def _has_room(
    book: Rulebook, method_id: str, rolls: Rolls, picks: Picks, filled: frozenset[int]
) -> bool:
    own, other, total, faces = picks.own, picks.other, picks.total, maneuver_faces(rolls)
    highest = max(filled, default=1)
    for top, rank in enumerate(_ranks(book, method_id), start=1):
        if top not in filled:
            if not rank.pools:
                return False
            own += rank.pools == {OWN}
            other += rank.pools == {OTHER}
            total += 1
        if top >= highest:
            supply = rank.supply
            for d8, d3 in faces:
                most = min(d8, supply.own) + min(d3, supply.other) + supply.either
                if own <= d8 and other <= d3 and total <= d8 + d3 <= most:
                    return True
    return False


@lru_cache(maxsize=64)
def _ranks(book: Rulebook, method_id: str) -> tuple[_Rank, ...]:
    method, every = book.methods[method_id], book.maneuvers.values()
    return tuple(
        _Rank(
            frozenset(pool_of(book, method, m) for m in every if m.rank == rank),
            count_picks(book, method, (m for m in every if m.rank <= rank)),
        )
        for rank in range(1, book.top_rank + 1)
    )
