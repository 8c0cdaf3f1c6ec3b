"""Effects that only a reaction can have, since they act on the blow that it answers."""

from typing import ClassVar

from designer.rules.book.maneuver import TRIGGERS, WHEN_ATTACKED, WHEN_HIT, Effect
from designer.rules.combat.action import Blow
from designer.rules.combat.conditions import ON_GUARD
from designer.rules.combat.effects.kind import EffectKind
from designer.rules.combat.events import Happening
from designer.rules.combat.referee import Clash
from designer.rules.combat.state import Condition


class AnswerKind(EffectKind):
    moments: ClassVar[tuple[str, ...]] = TRIGGERS


class CancelBlow(AnswerKind):
    example = Effect("cancel-blow")
    moments = (WHEN_ATTACKED, WHEN_HIT)

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        if clash.answered:
            clash.answered.is_cancelled = True
            clash.referee.note(Happening.STOPS_BLOW, clash.actor)


class ReturnBlow(AnswerKind):
    """The attacker takes the damage that its own blow would do."""

    example = Effect("return-blow")

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        if clash.answered:
            for own_blow in clash.answered.action.blows_against(clash.target.named.size):
                clash.referee.strike(clash.target, own_blow)


class InviteBlow(AnswerKind):
    """The price of a failed reaction: the blow hits with no roll."""

    example = Effect("invite-blow")
    on_success = False
    on_failure = True
    moments = (WHEN_ATTACKED,)

    def apply(self, effect: Effect, blow: Blow | None, clash: Clash) -> None:
        if clash.answered:
            clash.answered.is_sure = True


class StayOnGuard(AnswerKind):
    """Once it is paid for, the reaction costs nothing for the rest of the round."""

    example = Effect("stay-on-guard")

    def take_off(self, clash: Clash) -> None:
        guard = Condition(ON_GUARD, clash.action.maneuver_id, rounds=0)
        clash.actor.state = clash.actor.state.with_condition(guard)
