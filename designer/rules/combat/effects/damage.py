"""Effects that do damage, to foes or to things."""

from fractions import Fraction

from designer.rules.book.maneuver import Effect, Maneuver, Measure
from designer.rules.book.rulebook import Options
from designer.rules.combat.action import Blow, BlowDice
from designer.rules.combat.combatant import HandDice, Traits
from designer.rules.combat.conditions import WEAPON_BROKEN
from designer.rules.combat.effects.kind import EffectKind
from designer.rules.combat.referee import Clash
from designer.rules.combat.rolls import Check
from designer.rules.combat.state import Condition
from designer.rules.dice import Dice


class StyleDamage(EffectKind):
    """So many times the normal die."""

    example = Effect("damage", 2)
    can_repeat = True

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        return "" if effect.amount > 0 else "Normal damage must be done at least once."

    def blow(self, effect: Effect, figures: BlowDice, options: Options) -> Blow | None:
        if figures.damage is None or effect.amount < 1:
            return None
        if options.multiply_bonuses:
            return Blow(figures.damage + figures.added, effect.amount)
        return Blow(figures.damage, effect.amount, figures.added)


class FixedDamage(EffectKind):
    """Dice of its own, which a monk's extra damage doesn't raise."""

    example = Effect("fixed-damage", dice=Dice.parse("3d10"))
    can_repeat = True

    def blow(self, effect: Effect, figures: BlowDice, options: Options) -> Blow | None:
        dice = effect.dice or figures.damage
        return Blow(dice, added=Dice(constant=figures.bonus)) if dice else None


class HeavyBlow(EffectKind):
    """A basic attack's damage, and so much more for each level."""

    example = Effect("heavy-blow", 1)
    adds_per_level = True

    def blow(self, effect: Effect, figures: BlowDice, options: Options) -> Blow | None:
        if figures.blow is None:
            return None
        by_level = Dice(constant=effect.amount * (figures.level or 0))
        return Blow(figures.blow, added=figures.added + by_level)


class HardHands(EffectKind):
    example = Effect("hard-hands", dice=Dice.die(10))
    why_once = "Outside a Hand style it works once a round."
    joins_basic_attacks = True
    moments = ("",)

    def blow(self, effect: Effect, figures: BlowDice, options: Options) -> Blow | None:
        dice = effect.dice or figures.damage
        return Blow(dice, added=figures.added) if dice else None

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        best = traits.hard_hands
        if effect.dice and (best is None or effect.dice.mean > best.dice.mean):
            traits.hard_hands = HandDice(effect.dice, maneuver.title)


class BreakObject(EffectKind):
    moments = ("",)
    breaks_objects = True
    is_standing_ability = True


class BreakWood(BreakObject):
    example = Effect("break-wood", distance=Measure("inch", per_level=Fraction(1, 2)))


class BreakStone(BreakObject):
    example = Effect("break-stone", distance=Measure("inch", per_level=Fraction(1, 4)))


class CrushObjects(BreakObject):
    example = Effect("crush-objects")


class BreakWeapon(EffectKind):
    example = Effect("break-weapon")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        weapon = clash.target.weapon
        if weapon is None:
            return
        check = Check(f"for the {weapon.name} against crushing blow", weapon.save, is_save=True)
        if not clash.referee.roll_save(clash.target, check).succeeds:
            clash.referee.begin(clash.target, Condition(WEAPON_BROKEN, weapon.id))


class Wield(EffectKind):
    """Something that counts as a weapon, which is named at the start of a round."""

    example = Effect("wield", weapon="spear")
    costs = ("free",)
    is_standing_ability = True

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        if any(need.kind != "cloth" for need in maneuver.requires):
            return "A cloth that counts as a weapon can need nothing but the cloth."
        return ""

    def weapon_made(self, effect: Effect) -> str:
        return effect.weapon
