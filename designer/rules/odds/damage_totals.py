"""The weight of each total of damage over a round, in whole numbers."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from designer.rules.errors import InputError
from designer.rules.odds.outcomes import Outcomes, Spread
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
    slot_bytes = whole.bit_length() // 8 + 1
    slot_bits = 8 * slot_bytes
    grouped = _group_positions(steps, stopped)
    costs = _estimate_work(grouped, slot_bits)
    work = sum(costs)
    if work > _MOST_WORK:
        raise InputError("This round is too large to work out. Use fewer attacks or smaller dice.")
    packed = {0: 1}
    done = 0
    for step, cost in zip(grouped, costs, strict=True):
        after: dict[int, int] = {}
        for group, before in packed.items():
            for next_group, spread, factor in step[group]:
                by_weight: dict[int, int] = {}
                for damage, weight in spread:
                    by_weight[weight] = by_weight.get(weight, 0) + (before << slot_bits * damage)
                moved = sum([shifted * (weight * factor) for weight, shifted in by_weight.items()])
                after[next_group] = after.get(next_group, 0) + moved
        packed = after
        done += cost
        progress(done / work)
    return _unpack(packed.get(_FREE, 0), slot_bytes), _unpack(packed.get(_STOPPED, 0), slot_bytes)


def _group_positions(
    steps: Sequence[DamageStep], stopped: Mapping[int, bool]
) -> list[list[_Links]]:
    """Return the steps again, with positions merged that have the same future."""
    groups = {end: _STOPPED if is_stopped else _FREE for end, is_stopped in stopped.items()}
    found = []
    for step in reversed(steps):
        known: dict[_Links, int] = {}
        earlier = {}
        for position, (branches, own_whole, _) in step.outcomes.items():
            factor = step.whole // own_whole
            links = tuple([(groups[branch.to], branch.spread, factor) for branch in branches])
            earlier[position] = known.setdefault(links, len(known))
        found.append(list(known))
        groups = earlier
    return found[::-1]


def _estimate_work(grouped: Sequence[Sequence[_Links]], slot_bits: int) -> list[int]:
    """Return about how many bits each step has to add."""
    costs = []
    # How many totals of damage there can be so far.
    reach = 1
    for step in grouped:
        spreads = [spread for _, spread, _ in chain.from_iterable(step)]
        costs.append(slot_bits * reach * sum(map(len, spreads)))
        most_damage, _ = max(map(max, spreads))
        reach += most_damage
    return costs


def _unpack(number: int, slot_bytes: int) -> dict[int, int]:
    raw = number.to_bytes(number.bit_length() // 8 + 1, "little")
    weights = {}
    for total, start in enumerate(range(0, len(raw), slot_bytes)):
        weight = int.from_bytes(raw[start : start + slot_bytes], "little")
        if weight:
            weights[total] = weight
    return weights
