"""Pouring strips into faces: shrink the type first, then go on to another face."""

from collections.abc import Callable, Iterator, Sequence

from designer.printing.face import PlacedStrip, Strip

# What one face holds between its head and its foot.
Body = list[PlacedStrip]

# A taller block than this share of a face is split after all, or it would leave much of one empty.
_MOST_KEPT_WHOLE = 0.4
# A block that is split leaves at least this many strips on the face where it starts.
_FEWEST_OPENING_STRIPS = 3


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.space + strip.height for strip in strips)


def bottom_of(body: Body, default: float) -> float:
    """Return where the lowest strip ends, or `default` if there is none."""
    return max((top + strip.height for top, strip in body), default=default)


def keep_together(strips: Sequence[Strip], space: float = 0) -> list[Strip]:
    """Return the strips as one block, split between faces only if it is too tall for one."""
    last = len(strips) - 1
    block = []
    for index, strip in enumerate(strips):
        space_above = space if index == 0 else strip.space
        keep_with_next = strip.keep_with_next or index < last
        block.append(Strip(strip.height, strip.marks, space_above, keep_with_next, strip.lead))
    return block


def stack_strips(strips: Sequence[Strip], top: float) -> Body:
    placed = []
    for strip in strips:
        top += strip.space
        placed.append((top, strip))
        top += strip.height
    return placed


def pour(strips: Sequence[Strip], first_top: float, top: float, bottom: float) -> list[Body]:
    """Share the strips among faces. The first has room from `first_top`, the rest from `top`."""
    bodies: list[Body] = [[]]
    y = first_top
    for block in _split_into_blocks(strips):
        block_height = height_of(block)
        if y + block_height <= bottom:
            bodies[-1] += stack_strips(block, y)
            y += block_height
            continue
        for index, strip in enumerate(block):
            needed = _room_needed(block, index, bottom - top)
            new_face_helps = bool(bodies[-1]) or y > top
            if y + needed > bottom and new_face_helps:
                bodies.append(stack_strips(strip.lead, top))
                y = top + height_of(strip.lead)
            elif bodies[-1] or len(bodies) == 1:
                y += strip.space
            bodies[-1].append((y, strip))
            y += strip.height
    return bodies


def find_best_fit(
    sizes: Sequence[int], pour_at: Callable[[int], list[Body]], top: float, bottom: float
) -> list[Body]:
    """Return as few faces as the smallest type needs, in the largest type that needs no more."""
    smallest = sizes[-1]
    tightest = pour_at(smallest)
    spare = bottom - bottom_of(tightest[-1], default=top)
    share_filled = 1 - spare / (len(tightest) * (bottom - top))
    for size in sizes[:-1]:
        # Text grows taller at least as fast as its type, so such a size isn't worth trying.
        if size * share_filled > smallest:
            continue
        bodies = pour_at(size)
        if len(bodies) <= len(tightest):
            return bodies
    return tightest


def _room_needed(block: Sequence[Strip], index: int, face_height: float) -> float:
    """Return the room that must be left on a face for this strip of the block to go there."""
    if index > 0:
        return height_of([block[index]])
    if height_of(block) <= face_height * _MOST_KEPT_WHOLE:
        return height_of(block)
    return height_of(block[:_FEWEST_OPENING_STRIPS])


def _split_into_blocks(strips: Sequence[Strip]) -> Iterator[list[Strip]]:
    block: list[Strip] = []
    for strip in strips:
        block.append(strip)
        if not strip.keep_with_next:
            yield block
            block = []
    if block:
        yield block
