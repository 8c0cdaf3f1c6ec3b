"""What the resolver asks of the dice. Exact odds try every answer, and a fight rolls one."""

from typing import NamedTuple, Protocol

from designer.rules.book.maneuver import Effect
from designer.rules.combat.blow import Blow
from designer.rules.terms import Term, Total

D20 = range(1, 21)


class Check(NamedTuple):
    """A d20 that, with its modifiers, must reach a number."""

    what: str
    number: int
    modifiers: Total = Total()
    # A 1 always fails a save. No roll hits or misses by itself.
    is_save: bool = False
    # The AC that gives the number, for a roll to hit.
    armor_class: int | None = None
    # A save that the attacker makes, and not the target.
    is_own: bool = False

    @property
    def needed(self) -> int:
        """The least face that succeeds. It may be off the die."""
        needed = self.number - self.modifiers.value
        return max(2, needed) if self.is_save else needed

    @property
    def chance(self) -> float:
        return min(len(D20), max(0, D20.stop - self.needed)) / len(D20)

    @property
    def working(self) -> str:
        """ "9 = 11 for AC 5 - 2 Feint"."""
        base = Term(self.number, "" if self.armor_class is None else f"for AC {self.armor_class}")
        return str(Total((base, *(Term(-t.amount, t.reason) for t in self.modifiers.terms))))


class Luck(Protocol):
    def d20(self, check: Check, *turning_points: int) -> int:
        """The face. Beside `check.needed`, only the `turning_points` may change what follows."""

    def damage(self, blow: Blow, *, to_attacker: bool = False) -> None: ...

    def afflict(self, effect: Effect) -> None:
        """An effect has begun that has a time to it, or that touches others in a fight."""

    def note(self, words: str) -> None: ...
