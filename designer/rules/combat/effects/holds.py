"""Effects that take hold of the target. `upkeep.py` has the ways in which any hold ends."""

from designer.rules.book.maneuver import Effect, Maneuver, Measure
from designer.rules.combat.action import Blow
from designer.rules.combat.conditions import CHOKING, SPEED
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.kind import EffectKind, measure
from designer.rules.combat.events import Happening
from designer.rules.combat.limbs import HANDS, has_free_legs
from designer.rules.combat.referee import Clash
from designer.rules.combat.requirements import is_made_with_weapon
from designer.rules.combat.state import ARM, LEG, WEAPON, Condition, ConditionKind, Hold, HoldKind
from designer.rules.dice import Dice

UNCONSCIOUS = ConditionKind(
    "unconscious",
    "Unconscious",
    begins="{who} passes out{time}.",
    ends="{who} comes round.",
    stops=True,
    helpless=True,
    cause="a choke",
)
CHOKED = HoldKind(
    id="choked",
    noun="choke",
    label="Choked by {holder}",
    begins="{holder} has {victim} in a choke, and must keep it up until the next round ends.",
    hands=2,
    is_tight=True,
    occupies_holder=True,
    then=UNCONSCIOUS,
)
IMMOBILIZED = HoldKind(
    id="immobilized",
    noun="hold",
    label="Immobilized by {holder}",
    begins="{holder} has {victim} immobilized.",
    hands=1,
    is_tight=True,
)
TRAPPED = HoldKind(
    id="trapped",
    noun="block",
    label="{part} trapped by {holder}",
    begins="{holder} has {victim}'s {part} trapped.",
    hands=2,
    takes_limb=True,
    leaves_only_kicks=True,
)
CAUGHT = HoldKind(
    id="caught",
    noun="catch",
    label="{part} caught by {holder}",
    begins="{holder} has {victim}'s {part} caught.",
    uses_weapon=True,
    takes_limb=True,
)
TOUCHED = HoldKind(
    id="touched",
    noun="touch",
    label="Touched by {holder}",
    begins="{holder} keeps a hand on {victim}, and feels each move coming.",
    hands=1,
    is_contact=True,
)


class HoldEffect(EffectKind):
    hold: HoldKind
    order = 1

    def __init__(self) -> None:
        self.leaves = (self.hold,)
        self.holding_hands = self.hold.hands

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        if self.hold.uses_weapon and not is_made_with_weapon(maneuver):
            return "A catch is made with a weapon, so it must need one."
        if self.hold.uses_weapon and maneuver.targets > 1:
            return "A weapon catches only one weapon at a time."
        is_moved = any(each.kind in ("throw", "push") for each in maneuver.if_all_hit)
        if is_moved and not self.hold.is_contact:
            return (
                "A throw or a push that follows a hold would break it. Put both under one heading."
            )
        catches = 1 if maneuver.effect(Catch.example.kind) else 0
        if self.hold.hands * maneuver.targets + catches > HANDS:
            return "Its holds would take more than two hands."
        return ""

    def limbs_to_choose(self, actor: Contender, target: Contender) -> tuple[str, ...]:
        if not self.hold.takes_limb or self._takes_weapon(actor, target):
            return ()
        return (ARM, LEG)

    def is_in_force(self, effect: Effect, actor: Contender, target: Contender) -> bool:
        for hold in target.state.holds:
            is_alike = hold.kind is self.hold and hold.victim == target.id
            if is_alike and (hold.kind.is_tight or hold.holder == actor.id):
                return True
        return False

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        actor = clash.actor
        target = clash.target
        hold = Hold(
            kind=self.hold,
            holder=actor.id,
            victim=target.id,
            part=self._part_taken(clash),
            # One with a sequel must be kept up until the next round ends.
            rounds=1 if self.hold.then else None,
            amount=effect.amount,
            source=clash.action.maneuver_id,
            then=_time_at_level(effect, actor.named.level),
        )
        part_name = target.weapon.name if hold.part == WEAPON and target.weapon else hold.part
        clash.referee.take_hold(actor, target, hold, part_name)
        if self.hold.occupies_holder:
            actor.state = actor.state.with_condition(Condition(CHOKING, rounds=1))
            clash.referee.end_turn(actor)

    def _part_taken(self, clash: Clash) -> str:
        if not self.hold.takes_limb:
            return ""
        if self._takes_weapon(clash.actor, clash.target):
            return WEAPON
        return LEG if clash.limb == LEG else ARM

    def _takes_weapon(self, actor: Contender, target: Contender) -> bool:
        """It takes the target's weapon, unless another hold has that already."""
        if target.weapon is None:
            return False
        other = target.weapon_hold
        return other is None or (other.kind, other.holder) == (self.hold, actor.id)


class Choke(HoldEffect):
    example = Effect("choke", -2, duration=measure("1d3", "round"))
    hold = CHOKED


class Immobilize(HoldEffect):
    example = Effect("immobilize", -6)
    hold = IMMOBILIZED


class Trap(HoldEffect):
    example = Effect("trap", 4)
    hold = TRAPPED

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        super().apply(effect, blow, clash)
        if not has_free_legs(clash.actor.combatant, clash.actor.state):
            clash.referee.note(Happening.NO_KICKS, clash.actor)


class Catch(HoldEffect):
    example = Effect("catch", 2)
    hold = CAUGHT

    def why_futile(self, actor: Contender, target: Contender) -> str:
        if any(hold.kind is CAUGHT and hold.victim != target.id for hold in actor.grips):
            return "A weapon catches only one weapon at a time."
        return ""


class Stick(HoldEffect):
    example = Effect("stick", 2)
    hold = TOUCHED

    def why_futile(self, actor: Contender, target: Contender) -> str:
        if target.state.has(SPEED) and not actor.state.has(SPEED):
            return "The target is too fast to keep touch with."
        return ""


def _time_at_level(effect: Effect, level: int) -> Measure | None:
    """Return the effect's time with the holder's level worked in, to be rolled much later."""
    time = effect.duration
    if time is None or not time.per_level:
        return time
    for_level = Dice(constant=int(time.per_level * level))
    return Measure(time.unit, (time.dice or Dice()) + for_level)
