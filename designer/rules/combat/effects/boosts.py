"""Effects that change someone's numbers for a time, and the others that ki has."""

from designer.rules.book.maneuver import Effect, Maneuver, Modifiers
from designer.rules.book.rulebook import Options
from designer.rules.combat.action import Blow, BlowDice
from designer.rules.combat.conditions import (
    BRACED,
    EXTRA_HIT_POINTS,
    HAS_BRACED,
    MODIFIED,
    NEXT_SAVE,
    RESTING,
    STUNNED,
    WAS_READY,
    WHIRLWIND,
)
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.kind import Call, EffectKind, measure
from designer.rules.combat.referee import Clash
from designer.rules.combat.state import Condition, ConditionKind
from designer.rules.dice import Dice

# It runs beside a boost that must be followed by a rest.
STRAINING = ConditionKind("straining", "Straining", is_hidden=True, then=RESTING, by_hand=False)


class CalledKind(EffectKind):
    on_success = False
    costs = ("free",)


class Boost(EffectKind):
    """It changes the actor's own numbers for a time. As a ki power, it is called on."""

    example = Effect("boost", duration=measure("1", "round"), modifiers=Modifiers(to_hit=1))
    on_failure = True
    lasts_if_untimed = "the whole fight"

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        if effect.modifiers in (None, Modifiers()):
            return "Give it at least one modifier."
        if self._find_rest(effect, maneuver) and not effect.duration:
            return "With a rest afterwards, it needs a time."
        return ""

    def is_in_force(self, effect: Effect, actor: Contender, target: Contender) -> bool:
        return bool(self.why_needless(effect, self._choose_bearer(actor, target)))

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        bearer = self._choose_bearer(clash.actor, clash.target)
        rounds = clash.roll_rounds(bearer, MODIFIED, effect.duration)
        modifiers = effect.modifiers or Modifiers()
        clash.referee.begin(
            bearer, Condition(MODIFIED, clash.action.name, rounds, modifiers=modifiers)
        )
        if rest := self._find_rest(effect, clash.action.maneuver):
            strain = Condition(STRAINING, clash.action.name, rounds, then=rest.duration)
            bearer.state = bearer.state.with_condition(strain)

    def _find_rest(self, effect: Effect, maneuver: Maneuver | None) -> Effect | None:
        return maneuver.effect("rest") if maneuver and effect is maneuver.effect("boost") else None

    def why_needless(self, effect: Effect, who: Contender) -> str:
        for condition in who.state.conditions:
            if condition.kind is MODIFIED and condition.modifiers == effect.modifiers:
                return f"{condition.subject} is at work already."
        return ""

    def declare(self, effect: Effect, call: Call) -> None:
        boost = Condition(MODIFIED, call.name, modifiers=effect.modifiers or Modifiers())
        call.begin_from_now(call.who, boost, effect.duration)

    def _choose_bearer(self, actor: Contender, target: Contender) -> Contender:
        return actor


class Hinder(Boost):
    """It changes the target's numbers for a time."""

    example = Effect("hinder", duration=measure("1d4", "round"), modifiers=Modifiers(to_hit=-2))
    on_failure = False

    def _choose_bearer(self, actor: Contender, target: Contender) -> Contender:
        return target


class WeaponBonus(EffectKind):
    example = Effect("weapon-bonus", 2, weapon="sai")
    can_repeat = True

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        return "With no roll, a weapon has nothing to add to." if maneuver.roll == "none" else ""

    def bonus_to_hit(self, effect: Effect, weapon_id: str) -> int:
        return effect.amount if weapon_id == effect.weapon else 0


class ExtraHitPoints(CalledKind):
    example = Effect("extra-hit-points", dice=Dice.parse("2d10"), duration=measure("1", "turn"))

    def declare(self, effect: Effect, call: Call) -> None:
        dice = effect.dice or Dice()
        amount = call.referee.dice.roll_time(call.who.id, EXTRA_HIT_POINTS, dice, "hit point")
        call.begin_from_now(call.who, Condition(EXTRA_HIT_POINTS, amount=amount), effect.duration)


class Readiness(CalledKind):
    """It gives a condition that waits until it is needed."""

    condition: ConditionKind

    def why_needless(self, effect: Effect, who: Contender) -> str:
        return "It has been called on, and not yet used." if who.state.has(self.condition) else ""

    def declare(self, effect: Effect, call: Call) -> None:
        call.referee.begin(call.who, Condition(self.condition, amount=effect.amount))


class NextSave(Readiness):
    example = Effect("next-save", 3)
    condition = NEXT_SAVE


class HalveBlow(Readiness):
    example = Effect("halve-blow")
    condition = BRACED

    def why_needless(self, effect: Effect, who: Contender) -> str:
        if who.state.has(HAS_BRACED):
            return "It works once a round."
        return super().why_needless(effect, who)


class ResistMagic(CalledKind):
    """It is offered after a save against magic. Its amount is the level that softens a failure."""

    example = Effect("resist-magic", 9)
    is_offered = True


class StunAll(CalledKind):
    example = Effect("stun-all", duration=measure("1", "round"))
    reaches_all_foes = True

    def declare(self, effect: Effect, call: Call) -> None:
        for foe in call.foes:
            if not call.referee.saves(foe, f"against {call.name}"):
                if foe.can_act:
                    foe.state = foe.state.with_condition(Condition(WAS_READY, rounds=0))
                call.begin_from_now(foe, Condition(STUNNED), effect.duration)


class Whirlwind(CalledKind):
    example = Effect("whirlwind")
    reaches_all_foes = True

    def declare(self, effect: Effect, call: Call) -> None:
        call.referee.begin(call.who, Condition(WHIRLWIND, rounds=0, amount=len(call.foes)))


class TopDamage(EffectKind):
    """The dice of a plain attack, at their highest."""

    example = Effect("top-damage")
    on_success = False

    def blow(self, effect: Effect, figures: BlowDice, options: Options) -> Blow | None:
        if figures.blow is None:
            return None
        return Blow(Dice(constant=figures.blow.most), added=figures.added)
