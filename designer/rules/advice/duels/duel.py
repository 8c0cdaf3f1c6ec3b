"""Who fights in a duel, and with what."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from designer.rules.book.creatures import FOE_HIT_POINTS
from designer.rules.book.rule_sets import BOOK, require_rule_set
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.characters.lessons import average_hit_points
from designer.rules.characters.students import student_title
from designer.rules.errors import InputError, require_within
from designer.rules.fighters.fighter import Fighter
from designer.rules.fighters.foe import Foe
from designer.rules.fights.record import SIDES, SPREAD, require_targeting

MOST_COMBATANTS = 100
RUNS = range(1, 10_000_001)
NO_NUMBERS = (
    "Multiverser's source gives no numbers to fight with. Use the Book or the MyWorld rules."
)

# A duelist's side, and its place in that side's list.
Place = tuple[int, int]


@dataclass(frozen=True)
class Duelist:
    """One entry of a side. It stands for `count` combatants who are alike."""

    who: Fighter | Foe | Character
    # None is a character's own, and the average for anyone else.
    hit_points: int | None = None
    # The ids of actions, the most wanted first. None leaves the choice to the app.
    tactics: tuple[str, ...] | None = None
    count: int = 1

    def __post_init__(self) -> None:
        require_within("Hit points", self.hit_points, FOE_HIT_POINTS)
        require_within("The count of combatants", self.count, range(1, MOST_COMBATANTS + 1))


@dataclass(frozen=True)
class Duel:
    sides: tuple[tuple[Duelist, ...], ...]
    rules: str = BOOK
    # How each side chooses its foes: "spread" or "gang-up".
    targets: tuple[str, ...] = (SPREAD, SPREAD)
    # The index of the side that does nothing in the first round.
    surprised: int | None = None
    # The app puts no ki, and nothing with a daily limit, in the tactics that it chooses.
    saves_daily_powers: bool = False

    def __post_init__(self) -> None:
        if len(self.sides) != len(SIDES):
            raise InputError(f"A duel has two sides, not {len(self.sides)}.")
        for name, side in zip(SIDES, self.sides, strict=True):
            if not side:
                raise InputError(f"{name} has no one on it.")
        if self.size > MOST_COMBATANTS:
            raise InputError(
                f"A duel can have at most {MOST_COMBATANTS} combatants, not {self.size}."
            )
        require_rule_set(self.rules)
        require_targeting(self.targets)
        require_within("The surprised side", self.surprised, range(len(SIDES)))

    @property
    def size(self) -> int:
        return sum(duelist.count for duelist in chain.from_iterable(self.sides))

    @property
    def is_mirror(self) -> bool:
        is_alike = self.sides[0] == self.sides[1] and self.targets[0] == self.targets[1]
        return is_alike and self.surprised is None

    def places(self) -> Iterator[Place]:
        for side, duelists in enumerate(self.sides):
            for index in range(len(duelists)):
                yield side, index

    def at(self, place: Place) -> Duelist:
        side, index = place
        return self.sides[side][index]

    def with_duelist(self, place: Place, duelist: Duelist) -> "Duel":
        side, index = place
        sides = [list(each) for each in self.sides]
        sides[side][index] = duelist
        return replace(self, sides=tuple(map(tuple, sides)))


def hit_points_of(book: Rulebook, duelist: Duelist) -> int:
    who = duelist.who
    if duelist.hit_points is not None:
        return duelist.hit_points
    if isinstance(who, Foe):
        return who.full_hit_points
    if isinstance(who, Character):
        return who.hit_points
    constitution = who.abilities.constitution
    return average_hit_points(book, who.character_class, who.level, who.second_class, constitution)


def title_of(book: Rulebook, who: Fighter | Foe | Character) -> str:
    """Return its name or, for a bare fighter, "Level 5 fighter of Karate"."""
    if not isinstance(who, Fighter):
        return who.title
    return student_title(book, who.style, who.character_class, who.level, who.second_class)
