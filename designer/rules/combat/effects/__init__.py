"""Every kind of effect that a maneuver can have. Each is a class in one of these modules.

Cards, the house-rule editor, odds, fights and advice all ask that class what it does.
"""

import copyreg
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.combat.action import Action
from designer.rules.combat.combatant import Traits
from designer.rules.combat.conditions import ENGINE_CONDITIONS
from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import (
    afflictions,
    answers,
    boosts,
    constant,
    damage,
    holds,
    mishaps,
    movement,
    throws,
)
from designer.rules.combat.effects.kind import EffectKind
from designer.rules.combat.state import ConditionKind, HoldKind

_EVERY_KIND: tuple[EffectKind, ...] = (
    *damage.KINDS,
    *afflictions.KINDS,
    *holds.KINDS,
    *throws.KINDS,
    *movement.KINDS,
    *mishaps.KINDS,
    *constant.KINDS,
    *boosts.KINDS,
    *answers.KINDS,
)
_LEFT_BEHIND = list(chain.from_iterable(kind.leaves for kind in _EVERY_KIND))
# A file may name a kind that this version lacks. It does nothing.
_UNKNOWN = EffectKind()
_ONE_BLOW = ("attack", "hit", 1, 1)

EFFECT_KINDS = {kind.example.kind: kind for kind in _EVERY_KIND}
CONDITION_KINDS = {
    kind.id: kind for kind in (*ENGINE_CONDITIONS, *_LEFT_BEHIND) if isinstance(kind, ConditionKind)
}
HOLD_KINDS = {kind.id: kind for kind in _LEFT_BEHIND if isinstance(kind, HoldKind)}


def _find_kind(kind_id: str) -> ConditionKind | HoldKind:
    return CONDITION_KINDS.get(kind_id) or HOLD_KINDS[kind_id]


def _reduce_to_id(kind: ConditionKind | HoldKind) -> tuple[Callable[..., Any], tuple[str]]:
    return _find_kind, (kind.id,)


# Kinds are compared by identity, so a state that is sent to the worker must find its own there.
copyreg.pickle(ConditionKind, _reduce_to_id)
copyreg.pickle(HoldKind, _reduce_to_id)


def kind_of(effect: Effect) -> EffectKind:
    return EFFECT_KINDS.get(effect.kind, _UNKNOWN)


def joins_basic_attacks(maneuver: Maneuver) -> bool:
    """Return whether, in a Hand style, a basic attack is all that the maneuver comes to."""
    if len(maneuver.success) != 1 or not kind_of(maneuver.success[0]).joins_basic_attacks:
        return False
    is_one_blow = (maneuver.cost, maneuver.roll, maneuver.rolls, maneuver.targets) == _ONE_BLOW
    does_more = maneuver.failure or maneuver.if_all_hit or maneuver.choices or maneuver.hit_bonus
    asks_more = maneuver.requires or maneuver.reach or maneuver.save is not None
    return is_one_blow and not does_more and not asks_more


def limbs_to_choose(action: Action, actor: Contender, target: Contender) -> tuple[str, ...]:
    """Return the limbs that the action may go for. Most actions give no choice."""
    for result in action.results_of_a_hit:
        if limbs := kind_of(result.effect).limbs_to_choose(actor, target):
            return limbs
    return ()


def traits_of(maneuvers: Iterable[Maneuver]) -> Traits:
    traits = Traits()
    for maneuver in maneuvers:
        for effect in maneuver.success:
            kind = kind_of(effect)
            if maneuver.cost not in kind.costs or maneuver.trigger:
                continue
            kind.grant(effect, maneuver, traits)
            if save := kind.special_save(effect, maneuver):
                traits.saves.append(save)
    return traits
