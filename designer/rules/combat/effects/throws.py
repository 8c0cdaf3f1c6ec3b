"""Effects that move the target, and the one that resists them."""

from fractions import Fraction

from designer.rules.book.maneuver import Effect, Maneuver, Measure
from designer.rules.combat.action import Blow, damage_of_fall
from designer.rules.combat.combatant import SpecialSave, Traits
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.kind import ConstantKind, EffectKind, fixed_feet, measure
from designer.rules.combat.events import Moved
from designer.rules.combat.referee import Clash
from designer.rules.dice import Dice


class Toppling(EffectKind):
    moves_target = True

    def is_in_force(self, effect: Effect, actor: Contender, target: Contender) -> bool:
        return target.is_prone


class Push(Toppling):
    """Its amount is the most feet that a target can be pushed without having to save."""

    example = Effect("push", 3, distance=Measure("foot", per_level=Fraction(1)))
    circumstances = ("wall",)

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        if effect.distance and effect.distance.dice and effect.distance.dice.groups:
            return "A push goes a fixed number of feet, and so much a level. It can't be rolled."
        return ""

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        referee = clash.referee
        target = clash.target
        feet = fixed_feet(effect.distance, clash.actor.named.level)
        _move_target(clash, Moved(target.id, "pushed", str(feet), clash.situation.wall))
        impact = damage_of_fall(feet, softened=target.combatant.traits.softens_falls)
        if clash.situation.wall and impact:
            referee.damage(target, impact)
        if feet > effect.amount and not target.is_prone and not referee.saves(target, "to stay up"):
            referee.knock_down(target)


class Throw(Toppling):
    example = Effect("throw", distance=measure("1d4", "foot"))
    holding_hands = 2

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        feet = fixed_feet(effect.distance, clash.actor.named.level)
        if clash.situation.charging:
            for result in clash.action.success:
                if result.effect.kind == ThrowCharger.example.kind:
                    feet += result.effect.amount
        # How far it flies changes nothing, so the dice are told and not rolled.
        groups = effect.distance.dice.groups if effect.distance and effect.distance.dice else ()
        _move_target(clash, Moved(clash.target.id, "thrown", str(Dice(groups, feet))))
        clash.referee.knock_down(clash.target)


class ThrowCharger(EffectKind):
    """Its amount is how much farther a charging target flies."""

    example = Effect("throw-charger", 6)
    circumstances = ("charging",)
    goes_with = ("throw",)
    moments = ("",)


class KnockDown(Toppling):
    """The target falls where it stands, so no hand is needed and no hold is broken."""

    example = Effect("knock-down")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.knock_down(clash.target)


class StandFirm(ConstantKind):
    example = Effect("stand-firm")

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.stands_firm = traits.stands_firm or maneuver

    def special_save(self, effect: Effect, maneuver: Maneuver) -> SpecialSave:
        return SpecialSave(maneuver.title)

    def describe_standing_ability(self, effect: Effect, save: str) -> str:
        return f"Stays in place, when pushed, lifted or thrown, {save}."


def _move_target(clash: Clash, move: Moved) -> None:
    """Being moved ends every hold on the target, and its own. The actor's own touch follows it."""
    clash.referee.events.append(move)
    for hold in clash.target.state.holds:
        if not (hold.kind.is_contact and hold.holder == clash.actor.id):
            clash.referee.end_hold(hold, clash.target)
