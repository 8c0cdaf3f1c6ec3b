"""Effects that are always at work, or that work outside a fight."""

from designer.rules.book.maneuver import SECRET, Effect, Maneuver
from designer.rules.combat.combatant import Dodge, SpecialSave, Traits
from designer.rules.combat.effects.kind import ConstantKind, EffectKind
from designer.rules.terms import Term


class BetterArmor(ConstantKind):
    example = Effect("armor", 2)
    can_repeat = True

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.armor.append(Term(-effect.amount, maneuver.title))


class Initiative(ConstantKind):
    example = Effect("initiative", 1)

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.initiative += effect.amount


class FightProne(ConstantKind):
    example = Effect("fight-prone")

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.fights_prone = True


class NoBack(ConstantKind):
    example = Effect("no-back")

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.senses_behind = True


class BlindFighting(ConstantKind):
    example = Effect("blind-fighting", -1)

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.unseen = traits.unseen or Term(effect.amount, maneuver.title)


class SoftFall(ConstantKind):
    example = Effect("soft-fall")

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.softens_falls = True


class DodgeMissiles(ConstantKind):
    example = Effect("dodge-missiles")

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.dodges.append(Dodge(maneuver.title))

    def special_save(self, effect: Effect, maneuver: Maneuver) -> SpecialSave:
        return SpecialSave(maneuver.title, needs_to_act=True)

    def describe_standing_ability(self, effect: Effect, save: str) -> str:
        return f"Dodges each missile that is seen coming {save}."


class MentalSave(ConstantKind):
    example = Effect("mental-save", 2)

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.mental_save = traits.mental_save or effect.amount

    def special_save(self, effect: Effect, maneuver: Maneuver) -> SpecialSave:
        return SpecialSave(maneuver.title, effect.amount)

    def describe_standing_ability(self, effect: Effect, save: str) -> str:
        bonus = f"{effect.amount:+} on saves against mental attacks."
        return f"{bonus} Resists one that paralyzes {save}."


class SlowImmunity(ConstantKind):
    example = Effect("slow-immunity")
    is_standing_ability = True

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.resists_slow = True


class Meditate(EffectKind):
    """Its amount is the hours of sleep that one hour is worth."""

    example = Effect("meditate", 2)
    costs = ("rest",)


class Secret(EffectKind):
    """What a player's copy has in place of a secret maneuver's effects."""

    example = Effect(SECRET)
    on_success = False
    costs = (SECRET,)
