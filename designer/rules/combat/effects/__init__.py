"""Every kind of effect that a maneuver can have. Each is a class in one of these modules.

Cards, the house-rule editor, odds, fights and advice all ask that class what it does.
"""

import copyreg
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from designer.rules.book.maneuver import Effect, Maneuver
from designer.rules.combat import conditions
from designer.rules.combat.action import Action
from designer.rules.combat.combatant import Traits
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

# Their order is that of the menus.
_MODULES = (damage, afflictions, holds, throws, movement, mishaps, constant, boosts, answers)
# A file may name a kind that this version lacks. It does nothing.
_UNKNOWN = EffectKind()
_ONE_BLOW = ("attack", "hit", 1, 1)

EFFECT_KINDS: dict[str, EffectKind] = {}
CONDITION_KINDS: dict[str, ConditionKind] = {}
HOLD_KINDS: dict[str, HoldKind] = {}


def _gather_kinds(module: ModuleType) -> None:
    """Note each kind of effect, condition and hold that the module has."""
    for each in vars(module).values():
        if isinstance(each, ConditionKind):
            CONDITION_KINDS[each.id] = each
        elif isinstance(each, HoldKind):
            HOLD_KINDS[each.id] = each
        elif isinstance(each, type) and issubclass(each, EffectKind) and each.example.kind:
            EFFECT_KINDS[each.example.kind] = each()


for _module in (conditions, *_MODULES):
    _gather_kinds(_module)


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
