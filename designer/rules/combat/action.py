"""What an attack can be spent on, with the combatant's own dice and bonuses worked in."""

from dataclasses import dataclass
from typing import NamedTuple

from designer.rules.book.creatures import LARGE
from designer.rules.book.ki import KI
from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.book.saves import PARALYZATION
from designer.rules.combat.blow import Blow
from designer.rules.terms import Total

# The ids of the two plain actions.
BASIC_ATTACK = "attack"
WEAPON_ATTACK = "weapon"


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
