"""A round as a row of slots, filled as far as the rules allow with what the player wishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from designer.rules.combat.bout import Bout
from designer.rules.combat.moves import Move
from designer.rules.combat.odds.plan import is_full, lay_out, unplanned, why_not_planned

# A half of the round, and an attack within it.
Place = tuple[int, int]


@dataclass(frozen=True)
class Slot:
    place: Place
    move: Move
    # Why the action wished for here can't be used, if it can't.
    refusal: str = ""


def filled(bout: Bout, wishes: Mapping[Place, str]) -> list[Slot]:
    slots: list[Slot] = []
    halves: list[list[Move]] = []
    for half in range(bout.halves):
        halves.append([])
        while not is_full(bout, halves[-1]):
            place = (half, len(halves[-1]))
            move = bout.moves.get(wishes.get(place, ""))
            reason = why_not_planned(bout, halves, move) if move else ""
            refusal = f"{move.name}: {reason}" if move and reason else ""
            move = move if move and not reason else unplanned(bout, halves[-1])[0]
            halves[-1].append(move)
            slots.append(Slot(place, move, refusal))
    return slots


def offers(bout: Bout, slots: Sequence[Slot], place: Place) -> dict[Move, str]:
    """Each move with what forbids it there, or nothing. A whole-round one is tried as the first."""

    def before(at: Place) -> list[list[Move]]:
        earlier = [slot for slot in slots if slot.place < at]
        return [[s.move for s in earlier if s.place[0] == half] for half in range(at[0] + 1)]

    return {
        move: why_not_planned(bout, before(place_for(move, place)), move)
        for move in bout.moves.values()
    }


def place_for(move: Move, place: Place) -> Place:
    return (place[0], 0) if move.takes_the_round else place


def wishes_for(bout: Bout, plan: Sequence[str]) -> dict[Place, str]:
    halves = enumerate(lay_out(bout, plan))
    return {(half, at): move.id for half, moves in halves for at, move in enumerate(moves)}
