"""The weight of each total of damage over a round, in whole numbers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from designer.rules.combat.odds.outcomes import Outcomes, Spread
from designer.rules.errors import InputError
from designer.rules.progress import Progress

# Bits to be added in all, which is about half a minute's work.
_MOST_WORK = 4e11
_FREE = 0
_STOPPED = 1


class DamageStep(NamedTuple):
    """One attack, from each position that can lead to it."""

    outcomes: Mapping[int, Outcomes]
    whole: int


# From one group of positions: the next group, the damage on the way there, and a factor for it.
_Links = tuple[tuple[int, Spread, int], ...]


def sum_damage(
    steps: Sequence[DamageStep], stopped: Mapping[int, bool], whole: int, progress: Progress
) -> tuple[dict[int, int], dict[int, int]]:
    """Return the weights by damage where the target ends free, and where it ends `stopped`.

    All the totals' weights lie side by side in one integer, so that adding damage is a shift.
    """
    size = whole.bit_length() // 8 + 1
    width = 8 * size
    grouped = _group_positions(steps, stopped)
    costs = _estimate_work(grouped, width)
    work = sum(costs)
    if work > _MOST_WORK:
        raise InputError("This round is too large to work out. Use fewer attacks or smaller dice.")
    packed = {0: 1}
    done = 0
    for step, cost in zip(grouped, costs, strict=True):
        after: dict[int, int] = {}
        for group, before in packed.items():
            for then, spread, factor in step[group]:
                by_weight: dict[int, int] = {}
                for damage, weight in spread:
                    by_weight[weight] = by_weight.get(weight, 0) + (before << width * damage)
                moved = sum([shifted * (weight * factor) for weight, shifted in by_weight.items()])
                after[then] = after.get(then, 0) + moved
        packed = after
        done += cost
        progress(done / work)
    return _unpack(packed.get(_FREE, 0), size), _unpack(packed.get(_STOPPED, 0), size)


def _group_positions(
    steps: Sequence[DamageStep], stopped: Mapping[int, bool]
) -> list[list[_Links]]:
    """Return the steps again, with positions merged that have the same future."""
    groups = {end: _STOPPED if is_so else _FREE for end, is_so in stopped.items()}
    found = []
    for step in reversed(steps):
        known: dict[_Links, int] = {}
        earlier = {}
        for position, (branches, part, _) in step.outcomes.items():
            links = tuple([(groups[b.to], b.spread, step.whole // part) for b in branches])
            earlier[position] = known.setdefault(links, len(known))
        found.append(list(known))
        groups = earlier
    return found[::-1]


def _estimate_work(grouped: Sequence[Sequence[_Links]], width: int) -> list[int]:
    costs = []
    reach = 1
    for step in grouped:
        spreads = [spread for links in step for _, spread, _ in links]
        costs.append(width * reach * sum(map(len, spreads)))
        reach += max(max(spread)[0] for spread in spreads)
    return costs


def _unpack(number: int, size: int) -> dict[int, int]:
    raw = number.to_bytes(number.bit_length() // 8 + 1, "little")
    parts = (int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size))
    return {total: weight for total, weight in enumerate(parts) if weight}
