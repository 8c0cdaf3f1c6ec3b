"""Effects that leave the target the worse for a time."""

from designer.rules.book.maneuver import Effect, Maneuver, Measure, Modifiers
from designer.rules.combat import limbs
from designer.rules.combat.action import Blow
from designer.rules.combat.conditions import (
    FRESH_HARM,
    LEFT,
    MODIFIED,
    RIGHT,
    STUNNED,
    USELESS_ARM,
    USELESS_FINGER,
    USELESS_LEG,
)
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.kind import EffectKind, measure
from designer.rules.combat.events import Happening
from designer.rules.combat.natural_20 import can_be_stunned, stun_or_incapacitate
from designer.rules.combat.referee import Clash
from designer.rules.combat.rolls import D20, Check
from designer.rules.combat.state import ARM, FINGER, LEG, Condition, ConditionKind
from designer.rules.dice import Dice

PAIN = ConditionKind(
    "pain",
    "In pain",
    begins="{who} is in pain{time}: −{amount} to hit, and {amount} easier to be hit.",
    ends="{who}'s pain passes.",
    own_rolls=-1,
    foes_rolls=1,
    reason="pain",
    usual_amount=2,
)
PARALYZED = ConditionKind(
    "paralyzed",
    "Paralyzed",
    begins="{who} is paralyzed{time}.",
    ends="{who} can move again.",
    stops=True,
    helpless=True,
    cause="paralysis",
)
KNOCKED_OUT = ConditionKind(
    "knocked-out",
    "Knocked out",
    begins="{who} is knocked out{time}.",
    ends="{who} comes round.",
    stops=True,
    helpless=True,
    cause="a knockout",
    by_hand=False,
)
# Their subject is the maneuver.
BLEEDING = ConditionKind(
    "bleeding",
    "Loses {harm} hp a round",
    begins="From the next round on, {who} loses {harm} hp a round{time}.",
    ends="{who} stops losing hit points.",
    hurts_each_round=True,
    by_hand=False,
)
CRUSHED = ConditionKind(
    "crushed",
    "Loses {harm} hp a round",
    begins="From the next round on, {who} loses {harm} hp a round while held.",
    hurts_each_round=True,
    needs_hold=True,
    by_hand=False,
)
_EYES = (f"A blind {RIGHT} eye", f"A blind {LEFT} eye")
_PERCENT_A_FACE = 5
_USELESS = {ARM: USELESS_ARM, LEG: USELESS_LEG, FINGER: USELESS_FINGER}


class Affliction(EffectKind):
    """It gives the target a condition, for the effect's time and with its amount."""

    condition: ConditionKind

    def is_in_force(self, effect: Effect, actor: Contender, target: Contender) -> bool:
        return target.state.has(self.condition)

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        rounds = clash.roll_rounds(clash.target, self.condition, effect.duration)
        condition = Condition(self.condition, rounds=rounds, amount=effect.amount)
        clash.referee.begin(clash.target, condition)


class Pain(Affliction):
    example = Effect("pain", 2, duration=measure("1d3", "round"))
    condition = PAIN


class Stun(Affliction):
    example = Effect("stun", duration=measure("1d4", "round"))
    condition = STUNNED
    can_repeat = True


class Paralyze(Affliction):
    example = Effect("paralyze", duration=measure("1d6", "turn"))
    condition = PARALYZED


class KnockOut(Affliction):
    example = Effect("knock-out", duration=measure("2d4", "round"))
    condition = KNOCKED_OUT


class AsNatural20(EffectKind):
    """Its amount modifies the save, and its time is that of the stun."""

    example = Effect("as-natural-20", -4, duration=measure("2d6", "round"))

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        return "" if maneuver.roll == "hit" else "Only a roll to hit can stun as a natural 20 does."

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        if can_be_stunned(clash):
            stun_or_incapacitate(clash, effect.amount, effect.duration)


class BlindEye(EffectKind):
    """Its amount is the chance in 100, which the target rolls as a save with no modifiers."""

    example = Effect("blind-eye", 25, modifiers=Modifiers(to_hit=-2, armor=-2))
    can_repeat = True

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        if effect.amount < 1 or effect.amount % _PERCENT_A_FACE:
            return "The chance to blind is rolled on a d20, so it goes in steps of 5%."
        if effect.modifiers in (None, Modifiers()):
            return "Give a blind eye at least one modifier."
        return ""

    def is_in_force(self, effect: Effect, actor: Contender, target: Contender) -> bool:
        return all(target.state.has(MODIFIED, eye) for eye in _EYES)

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        target = clash.target
        eyes = [eye for eye in _EYES if not target.state.has(MODIFIED, eye)]
        if not eyes or clash.referee.is_felled(target):
            return
        needed = D20.start + effect.amount // _PERCENT_A_FACE
        check = Check("against losing an eye", needed, is_save=True)
        if not clash.referee.roll_save(target, check).succeeds:
            modifiers = effect.modifiers or Modifiers()
            clash.referee.begin(target, Condition(MODIFIED, eyes[0], modifiers=modifiers))


class DamageEachRound(EffectKind):
    """A second one adds to the first. With a hold in the same maneuver, it ends with the hold."""

    example = Effect("damage-each-round", dice=Dice(constant=1))
    lasts_if_untimed = "until stopped"
    order = 2

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        return "" if effect.dice else "Damage each round needs dice or a number."

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        target = clash.target
        source = clash.action.maneuver_id
        is_hold = any(hold.source == source for hold in target.held_by)
        kind = CRUSHED if is_hold else BLEEDING
        old = target.state.find(kind, source)
        if old and is_hold:
            return
        fresh = target.state.amount_of(FRESH_HARM, source)
        newly = Condition(FRESH_HARM, source, rounds=0, amount=fresh + 1)
        target.state = target.state.with_condition(newly)
        harm = Condition(
            kind=kind,
            subject=source,
            rounds=clash.roll_rounds(target, kind, effect.duration),
            amount=old.amount + 1 if old else 1,
            source=source,
            then=Measure("hit point", effect.dice or Dice(constant=1)),
        )
        clash.referee.begin(target, harm)


class Maim(EffectKind):
    example = Effect("maim", duration=measure("24", "hour"))
    holding_hands = 1
    can_repeat = True

    def limbs_to_choose(self, actor: Contender, target: Contender) -> tuple[str, ...]:
        return tuple(_USELESS)

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        ruin_limb(clash, clash.target, _USELESS.get(clash.limb, USELESS_ARM), effect)


def ruin_limb(clash: Clash, who: Contender, kind: ConditionKind, effect: Effect) -> None:
    """Make a limb useless, and tell what becomes of a weapon that was in that hand."""
    weapon = who.weapon
    was_in_right_hand = limbs.can_hold_with(who.state, RIGHT)
    rounds = clash.roll_rounds(who, kind, effect.duration)
    clash.referee.begin(who, Condition(kind, limbs.side_to_ruin(who.state, kind), rounds))
    if weapon and not who.weapon:
        clash.referee.note(Happening.CANNOT_WIELD, who, weapon.name)
    elif weapon and was_in_right_hand and not limbs.can_hold_with(who.state, RIGHT):
        clash.referee.note(Happening.CHANGES_HANDS, who, weapon.name)
