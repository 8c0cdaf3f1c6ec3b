"""Effects on the actor's own footing and pace."""

from fractions import Fraction

from designer.rules.book.maneuver import ACTION_COSTS, Effect, Maneuver, Measure
from designer.rules.book.rulebook import Rulebook
from designer.rules.combat.action import Blow
from designer.rules.combat.combatant import Traits
from designer.rules.combat.conditions import BEHIND, PRONE, RESTING, SPEED
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects.kind import EffectKind, fixed_feet, measure
from designer.rules.combat.events import Happening
from designer.rules.combat.referee import Clash, Referee
from designer.rules.combat.state import ROUNDS_IN, Condition, ConditionKind
from designer.rules.dice import Dice

NEXT_ROLL = ConditionKind(
    "next-roll",
    "Next roll at {signed}",
    begins="{who}'s next roll to hit is at {signed}.",
    own_rolls=1,
    lasts_one_roll=True,
    by_hand=False,
)
LEVITATING = ConditionKind(
    "levitating",
    "Levitating, {amount} ft up",
    begins="{who} floats {amount} ft above the ground.",
    ends="{who} comes down gently.",
    stops=True,
    is_kept_up=True,
    is_fragile=True,
    is_aloft=True,
    then=RESTING,
    usual_amount=5,
)
CONCENTRATING = ConditionKind(
    "concentrating",
    "Concentrating",
    begins="{who} concentrates{time}.",
    stops=True,
    is_kept_up=True,
    is_fragile=True,
    then=LEVITATING,
    by_hand=False,
)


class NextRoll(EffectKind):
    example = Effect("next-roll", 2)
    on_failure = True

    def is_in_force(self, effect: Effect, actor: Contender, target: Contender) -> bool:
        waiting = actor.state.find(NEXT_ROLL)
        return waiting is not None and waiting.amount >= effect.amount

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        condition = Condition(NEXT_ROLL, amount=effect.amount, source=clash.action.maneuver_id)
        clash.referee.begin(clash.actor, condition)


class Stand(EffectKind):
    example = Effect("stand")
    stands_up = True

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.stands_up = traits.stands_up or maneuver

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        if prone := clash.actor.state.find(PRONE):
            clash.referee.end(clash.actor, prone)


class Leap(EffectKind):
    example = Effect("leap", 4, distance=Measure("foot", Dice(constant=3), Fraction(1)))
    needs_legs = True
    is_standing_ability = True

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.leaps = True

    def take_off(self, clash: Clash) -> None:
        state = clash.actor.state
        if any(hold.kind.is_contact and hold.victim == clash.actor.id for hold in state.holds):
            clash.actor.state = state.with_spent(state.spent._replace(has_leapt=True))


class RunningLeap(Leap):
    example = Effect("running-leap", 8, distance=Measure("foot", Dice(constant=10), Fraction(1)))


class Flip(EffectKind):
    """Its amount is the bonus for having landed behind the target."""

    example = Effect("flip", 2)

    def is_in_force(self, effect: Effect, actor: Contender, target: Contender) -> bool:
        return actor.state.has(BEHIND, target.id)

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        clash.referee.begin(clash.actor, Condition(BEHIND, clash.target.id, amount=effect.amount))


class Speed(EffectKind):
    """It is declared as a round starts, by `declare_speed`."""

    example = Effect("speed", duration=measure("5", "round"))
    costs = ("free",)
    is_standing_ability = True

    def grant(self, effect: Effect, maneuver: Maneuver, traits: Traits) -> None:
        traits.speed = traits.speed or maneuver


class Levitate(EffectKind):
    example = Effect("levitate", distance=measure("5", "foot"))
    leaves = (LEVITATING,)
    moments = ("",)
    is_standing_ability = True

    def why_unplayable(self, effect: Effect, maneuver: Maneuver) -> str:
        effects = (*maneuver.success, *maneuver.if_all_hit)
        if any(each.kind not in (effect.kind, Rest.example.kind) for each in effects):
            return "One who levitates can do nothing else, except rest afterwards."
        return ""

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        maneuver = clash.action.maneuver
        assert maneuver
        concentration = maneuver.requirement("concentration")
        rounds = max(1, ROUNDS_IN["turn"] * concentration.amount) if concentration else 1
        trance = Condition(
            kind=CONCENTRATING,
            rounds=rounds - 1,
            amount=fixed_feet(effect.distance, clash.actor.named.level),
            source=maneuver.id,
            then=_rest_after(maneuver),
        )
        clash.referee.begin(clash.actor, trance, rounds)
        clash.referee.end_turn(clash.actor)


class Rest(EffectKind):
    example = Effect("rest", duration=measure("1d3", "round"))
    costs = (*ACTION_COSTS, "free")
    goes_with = ("speed", "levitate", "boost")


def declare_speed(referee: Referee, who: Contender) -> None:
    """Start Speed. The round that is about to be fought is its first."""
    maneuver = who.combatant.traits.speed
    assert maneuver
    who.state = who.state.with_use_of(maneuver.id)
    effect = maneuver.effect(Speed.example.kind)
    assert effect
    referee.note(Happening.DECLARES, who, maneuver.title)
    rounds = referee.roll_rounds(who, SPEED, effect.duration, who.named.level) or 1
    speed = Condition(SPEED, rounds=rounds - 1, source=maneuver.id, then=_rest_after(maneuver))
    referee.begin(who, speed, rounds)


def feet_a_round(who: Contender, levitation: Condition) -> int:
    maneuver = who.named.book.find_maneuver(levitation.source)
    effect = maneuver.effect(Levitate.example.kind) if maneuver else None
    return fixed_feet((effect or Levitate.example).distance, who.named.level)


def usual_rest_after(book: Rulebook, kind: ConditionKind) -> Measure | None:
    """Return the rest that follows a condition which the DM gives, with no maneuver used."""
    cause = {SPEED: Speed.example.kind, LEVITATING: Levitate.example.kind}.get(kind)
    for maneuver in book.listed.maneuvers.values():
        if cause and maneuver.effect(cause):
            return _rest_after(maneuver)
    return None


def _rest_after(maneuver: Maneuver) -> Measure | None:
    rest = maneuver.effect(Rest.example.kind)
    return rest.duration if rest else None
