"""The count of what came of many bouts."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(slots=True)
class Tally:
    runs: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    # How many bouts lasted each number of rounds.
    lengths: Counter[int] = field(default_factory=Counter)
    # By a combatant's id: its hit points at the end, summed over the bouts that left it in.
    hit_points: Counter[str] = field(default_factory=Counter)
    # By a combatant's id and the id of a condition: how often that put it out.
    outs: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def rounds(self) -> int:
        return sum(length * bouts for length, bouts in self.lengths.items())
