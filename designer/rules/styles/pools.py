"""How many weapons and maneuvers the dice allow, and how the picks fill them."""

from collections.abc import Iterable
from dataclasses import dataclass

from designer.rules.book.entries import Method
from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Rolls, Style

OWN, OTHER, EITHER = "own", "other", "either"


def pool_of(book: Rulebook, method: Method, maneuver: Maneuver) -> str:
    if family := book.methods.get(maneuver.method):
        return method_pool(method, family)
    return EITHER if maneuver.is_secret else OTHER


def method_pool(own: Method, family: Method) -> str:
    """Which pool the maneuvers of `family` fill in a style of `own`. Mental ones fill either."""
    return OWN if family.id == own.id else OTHER if family.principal else EITHER


@dataclass(frozen=True)
class Picks:
    """A count of maneuvers by pool."""

    own: int
    other: int
    either: int

    @property
    def total(self) -> int:
        return self.own + self.other + self.either

    def fit(self, d8: int, d3: int) -> bool:
        return self.own <= d8 and self.other <= d3 and self.total == d8 + d3

    def fitting_faces(self, rolls: Rolls) -> list[tuple[int, int]]:
        return [faces for faces in maneuver_faces(rolls) if self.fit(*faces)]

    def shown(self, rolls: Rolls) -> tuple[int, int]:
        """The two counters, with Mental picks put where they fit best."""
        if fitting := self.fitting_faces(rolls):
            return max(fitting)
        first = min(self.either, max(0, rolls.faces("principal")[-1] - self.own))
        second = min(self.either - first, max(0, rolls.faces("other")[-1] - self.other))
        return self.own + self.either - second, self.other + second


def count_picks(book: Rulebook, method: Method, maneuvers: Iterable[Maneuver]) -> Picks:
    pools = [pool_of(book, method, maneuver) for maneuver in maneuvers]
    return Picks(pools.count(OWN), pools.count(OTHER), pools.count(EITHER))


def style_picks(book: Rulebook, style: Style) -> Picks | None:
    """None for a style with no method, whose maneuvers aren't counted."""
    method = book.method_of(style)
    return count_picks(book, method, book.in_learning_order(style.maneuvers)) if method else None


def maneuver_faces(rolls: Rolls) -> list[tuple[int, int]]:
    return [(d8, d3) for d8 in rolls.faces("principal") for d3 in rolls.faces("other")]


def weapons_taught(method: Method | None, d4: int) -> int:
    return max(method.least_weapons if method else 0, d4 - 2)


def weapon_counts(book: Rulebook, style: Style) -> list[int]:
    """The numbers of weapons that the style may teach, in order."""
    method = book.method_of(style)
    return sorted({weapons_taught(method, d4) for d4 in style.rolls.faces("weapons")})
