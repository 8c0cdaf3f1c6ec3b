"""What every kind of effect can be asked. A kind overrides only what is true of it."""

from collections.abc import Sequence
from typing import ClassVar

from designer.rules.book.maneuver import ACTION_COSTS, TRIGGERS, Effect, Maneuver, Measure
from designer.rules.book.rulebook import Options
from designer.rules.combat.action import Blow, BlowDice
from designer.rules.combat.combatant import SpecialSave, Traits
from designer.rules.combat.contender import Contender
from designer.rules.combat.referee import Clash, Referee
from designer.rules.combat.state import Condition, ConditionKind, HoldKind
from designer.rules.dice import Dice
from designer.rules.frozen import frozen


@frozen
class Call:
    """A power being called on. It has no target, and no roll to hit."""

    referee: Referee
    who: Contender
    # Those who are still in the fight.
    foes: Sequence[Contender]
    name: str

    def begin_from_now(self, who: Contender, condition: Condition, time: Measure | None) -> None:
        """Begin a condition for a time, of which the present round is the first."""
        rounds = self.referee.roll_rounds(who, condition.kind, time, self.who.named.level) or 1
        self.referee.begin(who, condition._replace(rounds=rounds - 1), rounds)


class EffectKind:
    # The example has the kind's id and the fields that it reads. A class with none is only a base.
    example = Effect("")
    # Whether the editor offers it for a success, and for a failure.
    on_success = True
    on_failure = False
    costs: ClassVar[tuple[str, ...]] = ACTION_COSTS
    # It only qualifies one of these kinds, in the same maneuver.
    goes_with: ClassVar[tuple[str, ...]] = ()
    # How long it lasts if it is given no time. It is empty where a time is needed, or is not read.
    lasts_if_untimed = ""
    # Its amount is added to the damage for each level.
    adds_per_level = False

    # The hold that it takes, or the condition in which it floats.
    leaves: tuple[ConditionKind | HoldKind, ...] = ()

    # What it asks of the action that has it.
    holding_hands = 0
    needs_legs = False
    why_once = ""
    stands_up = False
    may_fall = False
    moves_target = False
    breaks_objects = False
    # In a Hand style it is part of every basic attack, and no action of its own.
    joins_basic_attacks = False
    # The moments at which a maneuver can have it. A trigger is one, and "" is one's own turn.
    moments: ClassVar[tuple[str, ...]] = ("", *TRIGGERS)
    # A second one in the same outcome of a maneuver adds to the first.
    can_repeat = False
    # A hold is taken after a throw, which would break it. Lasting harm then looks for the hold.
    order = 0
    # The fields of `Situation` that it reads, beyond those that every attack does.
    circumstances: ClassVar[tuple[str, ...]] = ()
    # For one that is called on.
    reaches_all_foes = False
    # It is asked about when its moment comes, and is never called on beforehand.
    is_offered = False

    # Its own sentence has a figure that is wanted outside a round of blows.
    is_standing_ability = False

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        """Return what is wrong with its own fields, or with the rest of the maneuver."""
        return ""

    def blow(self, effect: Effect, figures: BlowDice, options: Options) -> Blow | None:
        """Return its damage, if it does any and the figures are enough to say what."""
        return None

    def bonus_to_hit(self, effect: Effect, weapon_id: str) -> int:
        """Return what it adds to the maneuver's own roll, with that weapon in hand."""
        return 0

    def weapon_made(self, effect: Effect) -> str:
        """Return the id of the weapon that it puts in the hand, or nothing."""
        return ""

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        """Give whoever can use the maneuver what it has at all times."""

    def special_save(self, effect: Effect, maneuver: Maneuver) -> SpecialSave | None:
        return None

    def describe_standing_ability(self, effect: Effect, save: str) -> str:
        """Return what it does outside a round. `save` is like "on 11 or more (50%)"."""
        return ""

    def limbs_to_choose(self, actor: Contender, target: Contender) -> tuple[str, ...]:
        """Return the limbs that the actor may go for. A plan takes the first."""
        return ()

    def why_futile(self, actor: Contender, target: Contender) -> str:
        """Return why it can't work between the two as they stand, or nothing."""
        return ""

    def is_in_force(self, effect: Effect, actor: Contender, target: Contender) -> bool:
        """Return whether what it would bring about is so already. Tactics then pass it over."""
        return False

    def take_off(self, clash: Clash) -> None:
        """Do what comes of the attempt itself, before the roll and whatever it shows."""

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        """Do it. `blow` is its damage against this target."""
        if blow:
            clash.referee.strike(clash.target, blow)

    def why_needless(self, effect: Effect, who: Contender) -> str:
        """Return why calling on it now would gain nothing, or nothing."""
        return ""

    def declare(self, effect: Effect, call: Call) -> None:
        """Do it, where it is called on and is no attack."""


class ConstantKind(EffectKind):
    costs = ("constant",)


class Mishap(EffectKind):
    """What a miss costs."""

    on_success = False
    on_failure = True


def measure(dice: str, unit: str) -> Measure:
    return Measure(unit, Dice.parse(dice))


def fixed_feet(distance: Measure | None, level: int) -> int:
    """Return the distance without any dice that it has."""
    if distance is None:
        return 0
    feet = int(distance.per_level * level)
    if distance.dice:
        feet += distance.dice.constant
    return feet
