"""Every kind of requirement that a maneuver can have, and what it takes to meet it."""

from collections.abc import Callable
from dataclasses import dataclass

from designer.rules.book.creatures import SWORD
from designer.rules.book.maneuver import (
    ACTION_COSTS,
    ATTACKS_BY_COST,
    TRIGGERS,
    Maneuver,
    Requirement,
)
from designer.rules.combat.conditions import BEHIND
from designer.rules.combat.contender import Contender
from designer.rules.combat.situation import Situation

# Given the actor and the target, it returns why the requirement is not met, or nothing.
Test = Callable[[Requirement, Contender, Contender, Situation], str]


@dataclass(frozen=True)
class RequirementKind:
    # It has the kind's id, and the fields that it reads.
    example: Requirement
    # None where the requirement shapes the action, or is only for the DM to read.
    why_unmet: Test | None = None
    # None is any cost.
    costs: tuple[str, ...] | None = ACTION_COSTS
    # It only qualifies one of these kinds of effect, in the same maneuver.
    goes_with: tuple[str, ...] = ()

    def of(self, maneuver: Maneuver) -> Requirement | None:
        return maneuver.requirement(self.example.kind)


def _why_no_room(need: Requirement, actor: Contender, foe: Contender, place: Situation) -> str:
    return "There is no room to run." if place.no_room else ""


def _why_not_behind(need: Requirement, actor: Contender, foe: Contender, place: Situation) -> str:
    if place.facing and not foe.state.has(BEHIND, actor.id):
        return "It needs the foe to be at the attacker's back."
    return ""


def _why_not_humanoid(need: Requirement, actor: Contender, foe: Contender, place: Situation) -> str:
    return "" if foe.named.humanoid else "It works only on humans and humanoids."


def _why_foe_unarmed(need: Requirement, actor: Contender, foe: Contender, place: Situation) -> str:
    if foe.weapon is None:
        return "The target has no weapon."
    return "The target has no melee weapon." if foe.weapon.is_missile else ""


def _why_wrong_weapon(need: Requirement, actor: Contender, foe: Contender, place: Situation) -> str:
    weapon = actor.weapon
    if weapon is None:
        return actor.why_no_weapon() or "It needs a martial arts weapon in hand."
    if weapon.is_martial:
        return ""
    if weapon.entry != need.weapon:
        return f"The {weapon.name} is not on the martial-arts-only list."
    against = need.against or SWORD
    if not foe.weapon or foe.weapon.id != against:
        return f"With a {weapon.name} it works only against a {against}."
    return ""


def _why_unarmed(need: Requirement, actor: Contender, foe: Contender, place: Situation) -> str:
    if actor.weapon:
        return ""
    return actor.why_no_weapon() or "It needs a weapon in hand."


RUN_UP = RequirementKind(Requirement("run-up", 5), _why_no_room)
FOE_BEHIND = RequirementKind(Requirement("foe-behind"), _why_not_behind)
HUMANOID = RequirementKind(Requirement("humanoid"), _why_not_humanoid)
ARMED_FOE = RequirementKind(Requirement("armed-foe"), _why_foe_unarmed)
MARTIAL_WEAPON = RequirementKind(Requirement("martial-weapon"), _why_wrong_weapon)
ANY_WEAPON = RequirementKind(Requirement("weapon"), _why_unarmed)
REACTIONS = [RequirementKind(Requirement(each), costs=tuple(ATTACKS_BY_COST)) for each in TRIGGERS]
WHILE_PRONE = RequirementKind(Requirement("prone"), goes_with=("stand",))
NO_ARMOR = RequirementKind(Requirement("no-armor"), costs=None)
DAILY = RequirementKind(Requirement("daily", 1), costs=(*ACTION_COSTS, "free"))
CLOTH = RequirementKind(Requirement("cloth", 10), costs=("free",), goes_with=("wield",))
CONCENTRATION = RequirementKind(Requirement("concentration", 1), goes_with=("levitate",))

REQUIREMENT_KINDS = {
    kind.example.kind: kind
    for kind in (
        RUN_UP,
        FOE_BEHIND,
        HUMANOID,
        ARMED_FOE,
        MARTIAL_WEAPON,
        ANY_WEAPON,
        *REACTIONS,
        WHILE_PRONE,
        NO_ARMOR,
        DAILY,
        CLOTH,
        CONCENTRATION,
    )
}


def why_unmet(maneuver: Maneuver, actor: Contender, target: Contender, situation: Situation) -> str:
    for need in maneuver.requires:
        kind = REQUIREMENT_KINDS.get(need.kind)
        if kind is None or kind.why_unmet is None:
            continue
        if reason := kind.why_unmet(need, actor, target, situation):
            return reason
    return ""


def is_made_with_weapon(maneuver: Maneuver) -> bool:
    return bool(MARTIAL_WEAPON.of(maneuver) or ANY_WEAPON.of(maneuver))


def daily_uses(maneuver: Maneuver) -> int | None:
    """Return how often a day it can be used. None is no limit."""
    daily = DAILY.of(maneuver)
    return daily.amount if daily else None
