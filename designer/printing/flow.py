"""Pouring strips into faces: shrink the type first, then go on to another face."""

from collections.abc import Callable, Iterator, Sequence

from designer.printing.face import Strip

Placed = list[tuple[float, Strip]]


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.space + strip.height for strip in strips)


def keep_together(strips: Sequence[Strip], space: float = 0) -> list[Strip]:
    """The strips as one block, split between faces only if it is too tall for one."""
    last = len(strips) - 1
    return [
        Strip(
            strip.height,
            strip.marks,
            strip.space if at else space,
            strip.keep or at < last,
            strip.lead,
        )
        for at, strip in enumerate(strips)
    ]


def stack_strips(strips: Sequence[Strip], top: float) -> Placed:
    placed = []
    for strip in strips:
        top += strip.space
        placed.append((top, strip))
        top += strip.height
    return placed


def pour(strips: Sequence[Strip], first_top: float, top: float, bottom: float) -> list[Placed]:
    """The strips by face. The first face has room from `first_top`, and the rest from `top`."""
    faces: list[Placed] = [[]]
    y = first_top
    for block in _blocks(strips):
        needed = height_of(block)
        if y + needed <= bottom:
            faces[-1] += stack_strips(block, y)
            y += needed
            continue
        # A block that would leave much of a face empty is split after all.
        whole = needed <= (bottom - top) * 0.4
        for at, strip in enumerate(block):
            ahead = needed if whole and not at else height_of(block[at : at + (1 if at else 3)])
            if y + ahead > bottom and (faces[-1] or y > top):
                faces.append(stack_strips(strip.lead, top))
                y = top + height_of(strip.lead)
            elif faces[-1] or len(faces) == 1:
                y += strip.space
            faces[-1].append((y, strip))
            y += strip.height
    return faces


def best_fit(
    sizes: Sequence[int], at_size: Callable[[int], list[Placed]], top: float, bottom: float
) -> list[Placed]:
    """The fewest faces that the smallest type allows, in the largest type that needs no more."""
    best = at_size(sizes[-1])
    spare = bottom - max((y + strip.height for y, strip in best[-1]), default=top)
    fill = 1 - spare / (len(best) * (bottom - top))
    # Text grows taller at least as fast as its type, so larger sizes than this aren't worth trying.
    for size in sizes[:-1]:
        if size * fill <= sizes[-1] and len(tried := at_size(size)) <= len(best):
            return tried
    return best


def _blocks(strips: Sequence[Strip]) -> Iterator[list[Strip]]:
    block: list[Strip] = []
    for strip in strips:
        block.append(strip)
        if not strip.keep:
            yield block
            block = []
    if block:
        yield block
