"""What a miss can cost the actor."""

from designer.rules.book.creatures import LARGE
from designer.rules.book.maneuver import Effect
from designer.rules.book.rulebook import Options
from designer.rules.combat.action import Blow, BlowDice
from designer.rules.combat.conditions import DISARMED, LATE, OFF_BALANCE, USELESS_HAND
from designer.rules.combat.effects.afflictions import ruin_limb
from designer.rules.combat.effects.kind import Mishap, measure
from designer.rules.combat.events import Happening
from designer.rules.combat.referee import Clash
from designer.rules.combat.state import Condition, ConditionKind

EXPOSED = ConditionKind(
    "exposed",
    "Open to attack at {signed}",
    begins="{who} is left open: attacks are at {signed} until the round ends.",
    foes_rolls=1,
    reason="left open",
    usual_amount=2,
    usual_rounds=0,
)
RECOVERING = ConditionKind(
    "recovering",
    "Recovering",
    begins="{who} can do nothing until the next round ends.",
    stops=True,
    by_hand=False,
)
GUARD_DOWN = ConditionKind(
    "guard-down",
    "Off guard",
    begins="{who} is off guard until the next round ends.",
    off_guard=True,
    by_hand=False,
)


class LoseAttack(Mishap):
    example = Effect("lose-attack")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        owed = clash.actor.state.find(OFF_BALANCE)
        clash.referee.begin(clash.actor, owed or Condition(OFF_BALANCE))


class LoseTwoAttacks(Mishap):
    example = Effect("lose-two-attacks")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.begin(clash.actor, Condition(OFF_BALANCE, amount=2))


class LoseRound(Mishap):
    example = Effect("lose-round")
    moments = ("",)

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.note(Happening.ROUND_LOST, clash.actor)
        clash.referee.end_turn(clash.actor)


class LoseNextRound(Mishap):
    example = Effect("lose-next-round")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.begin(clash.actor, Condition(RECOVERING, rounds=1))


class LoseInitiative(Mishap):
    example = Effect("lose-initiative")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.begin(clash.actor, Condition(LATE))


class Exposed(Mishap):
    example = Effect("exposed", 2)

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.begin(clash.actor, Condition(EXPOSED, rounds=0, amount=effect.amount))


class DropGuard(Mishap):
    example = Effect("drop-guard")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.begin(clash.actor, Condition(GUARD_DOWN, rounds=1))


class Fall(Mishap):
    example = Effect("fall")
    may_fall = True

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.knock_down(clash.actor)
        if clash.actor.is_grounded:
            clash.referee.end_turn(clash.actor)


class KnockedDown(Fall):
    """The foe's doing, and so Immovability can resist it."""

    example = Effect("knocked-down")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        if not clash.referee.stands_firm(clash.actor):
            super().apply(effect, blow, clash)


class Struck(Mishap):
    """The target's weapon hits the actor, if the target is free to use it."""

    example = Effect("struck")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        foe = clash.target
        weapon = foe.weapon
        if weapon is None or weapon.is_missile:
            return
        if not foe.can_act or foe.weapon_hold or foe.busy_with:
            return
        clash.referee.note(Happening.STRUCK_BY_WEAPON, clash.actor, weapon.name, foe.id)
        is_large = clash.actor.named.size == LARGE
        clash.referee.strike(clash.actor, weapon.large_blow if is_large else weapon.blow)


class Disarmed(Mishap):
    example = Effect("disarmed")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        actor = clash.actor
        if weapon := actor.weapon:
            clash.referee.begin(actor, Condition(DISARMED, weapon.id))
            actor.state = actor.state.with_spent(actor.state.spent._replace(lost_weapon=True))


class HurtHand(Mishap):
    """Against a hard object, the actor takes its own basic damage and loses the hand."""

    example = Effect("hurt-hand", duration=measure("24", "hour"))
    goes_with = ("break-wood", "break-stone", "crush-objects")

    def blow(self, effect: Effect, figures: BlowDice, options: Options) -> Blow | None:
        return Blow(figures.blow, added=figures.added) if figures.blow else None

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        if clash.target.named.is_object and blow:
            clash.referee.note(Happening.HURTS_HAND, clash.actor)
            clash.referee.damage(clash.actor, blow)
            ruin_limb(clash, clash.actor, USELESS_HAND, effect)
