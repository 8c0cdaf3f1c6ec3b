"""What an attack can be spent on, and the dice of its blows."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from designer.rules.book.classes import KI
from designer.rules.book.creatures import LARGE
from designer.rules.book.maneuver import PARALYZATION, Effect, Maneuver
from designer.rules.dice import Dice
from designer.rules.frozen import frozen
from designer.rules.terms import Total

_FEET_PER_DIE = 10
_HARMLESS_FEET = 5
_MOST_FALL_DICE = 20
# The ids of the two plain actions.
BASIC_ATTACK = "attack"
WEAPON_ATTACK = "weapon"


class Blow(NamedTuple):
    """`dice` are rolled once and multiplied. `added` comes afterwards."""

    dice: Dice
    times: int = 1
    added: Dice = Dice()
    halved: bool = False
    # It is halved once more, rounding up.
    softened: bool = False

    def total(self, rolled: int, added: int) -> int:
        """A hit does at least 1."""
        damage = rolled * self.times + added
        if self.halved:
            damage //= 2
        if self.softened:
            damage = math.ceil(damage / 2)
        return max(1, damage)

    @property
    def most(self) -> int:
        return self.total(self.dice.most, self.added.most)

    @property
    def span(self) -> int:
        """How many different totals its dice can show, near enough."""
        return self.dice.span + self.added.span

    def __str__(self) -> str:
        """Return "1d6+2", or "1d8 × 2 + 1"."""
        if self.times == 1:
            return str(self.dice + self.added)
        dice = str(self.dice) if self.dice.is_simple else f"({self.dice})"
        text = f"{dice} × {self.times}"
        if self.added != Dice():
            text += f" + {self.added}".replace("+ -", "− ")
        return text


def damage_of_fall(feet: int, *, softened: bool = False) -> Blow | None:
    """Ruling: under 5 feet does nothing, and 5 to 10 feet does a die."""
    if feet < _HARMLESS_FEET:
        return None
    dice = min(max(1, feet // _FEET_PER_DIE), _MOST_FALL_DICE)
    return Blow(Dice(((dice, 6),)), halved=softened)


@lru_cache(maxsize=512)
def count_ways(blows: tuple[Blow, ...]) -> Mapping[int, int]:
    """Return in how many ways the dice of these blows give each total."""
    found: Mapping[int, int] = {0: 1}
    for blow in blows:
        own: Counter[int] = Counter()
        for rolled, rolled_ways in count_dice_ways(blow.dice).items():
            for added, added_ways in count_dice_ways(blow.added).items():
                own[blow.total(rolled, added)] += rolled_ways * added_ways
        found = add_rolls(found, own)
    return found


@lru_cache(maxsize=512)
def count_dice_ways(dice: Dice) -> Mapping[int, int]:
    found: Mapping[int, int] = {dice.constant: 1}
    for count, sides in dice.groups:
        die = {face if count > 0 else -face: 1 for face in range(1, sides + 1)}
        for _ in range(abs(count)):
            found = add_rolls(found, die)
    return found


def add_rolls(one: Mapping[int, int], other: Mapping[int, int]) -> Mapping[int, int]:
    """Return the ways to each sum of two rolls, given the ways to each total of either."""
    found: dict[int, int] = {}
    for first, first_ways in one.items():
        for second, second_ways in other.items():
            found[first + second] = found.get(first + second, 0) + first_ways * second_ways
    return found


@frozen
class BlowDice:
    """What is known of whoever uses a maneuver. What isn't known is put in general terms."""

    damage: Dice | None = None
    # The die of a basic attack, which Iron Fist may raise above `damage`.
    blow: Dice | None = None
    hand_style: bool | None = None
    level: int | None = None
    # Added to all damage.
    bonus: int = 0
    # A monk's, added to every blow but those of fixed damage.
    extra: Dice = Dice()

    @property
    def added(self) -> Dice:
        """All that is added to a blow after any doubling."""
        return Dice(self.extra.groups, self.extra.constant + self.bonus)


class Result(NamedTuple):
    """An effect of an action, with its damage if it does any."""

    effect: Effect
    blow: Blow | None = None
    large_blow: Blow | None = None

    def blow_against(self, size: str) -> Blow | None:
        return self.large_blow if size == LARGE else self.blow


@dataclass(frozen=True, eq=False)
class Action:
    # "attack", "weapon", a maneuver's id, or that with ":" and a choice.
    id: str
    name: str
    success: tuple[Result, ...]
    failure: tuple[Result, ...] = ()
    maneuver: Maneuver | None = None
    # The combatant's own modifiers.
    to_hit: Total = Total()
    roll: str = "hit"
    save: int | None = None
    save_against: str = PARALYZATION
    # How many of the round's attacks it costs, unless it takes the whole round.
    attacks: int = 1
    rolls: int = 1
    targets: int = 1
    if_all_hit: "Action | None" = None

    # What it is done with.
    armed: bool = False
    is_kick: bool = False
    needs_legs: bool = False
    striking_hands: int = 0
    holding_hands: int = 0
    # It can be done without letting go of a Locking Block.
    keeps_block: bool = False
    is_missile: bool = False
    range_bands: tuple[str, ...] = ()

    # When it can be used. Each reason is empty where there is none.
    why_idle: str = ""
    why_once: str = ""
    takes_the_round: bool = False
    # With Speed it leaves no other half of the round, as the Book has it.
    takes_both_halves: bool = False
    has_run_up: bool = False
    only_prone: bool = False
    daily_uses: int | None = None

    # What its effects come to, for the rules that look ahead.
    stands_up: bool = False
    may_fall: bool = False
    moves_target: bool = False
    breaks_objects: bool = False

    @property
    def is_basic(self) -> bool:
        return self.id == BASIC_ATTACK

    @property
    def only_opens(self) -> bool:
        return self.takes_the_round or self.has_run_up

    @property
    def is_ki(self) -> bool:
        return self.method == KI

    @property
    def trigger(self) -> str:
        return self.maneuver.trigger if self.maneuver else ""

    @property
    def is_melee_attack(self) -> bool:
        """Whether it is rolled to hit at arm's length, and so can be answered by a reaction."""
        is_from_afar = self.is_missile or (self.maneuver is not None and self.maneuver.reach)
        return self.roll == "hit" and not is_from_afar

    @property
    def maneuver_id(self) -> str:
        return self.maneuver.id if self.maneuver else ""

    @property
    def method(self) -> str:
        return self.maneuver.method if self.maneuver else ""

    @property
    def results_of_a_hit(self) -> tuple[Result, ...]:
        """All that a hit can do, with what follows as well if every roll hits."""
        return self.success + self.if_all_hit.success if self.if_all_hit else self.success

    @property
    def does_damage(self) -> bool:
        return any(result.blow for result in self.success)

    @property
    def is_aimed(self) -> bool:
        """Whether it is done to the target, as a leap or getting up is not."""
        return self.roll == "hit" or self.save is not None or self.does_damage or self.moves_target

    def blows_against(self, size: str) -> list[Blow]:
        blows = (result.blow_against(size) for result in self.success)
        return [blow for blow in blows if blow]


def without_choice(action_id: str) -> str:
    """Return "distance-death" for "distance-death:stun". Any other id stays as it is."""
    maneuver_id, _, _ = action_id.partition(":")
    return maneuver_id
