"""Every kind of requirement that a maneuver can have, and what it takes to meet it."""

import re
from collections.abc import Callable

from designer.rules.book.creatures import SWORD
from designer.rules.book.gear import BLUNT
from designer.rules.book.maneuver import (
    ACTION_COSTS,
    ATTACKS_BY_COST,
    EDGES_NEEDED,
    TRIGGERS,
    WEAPON_NEEDS,
    Maneuver,
    Requirement,
)
from designer.rules.combat.conditions import BEHIND, HAS_ANSWERED
from designer.rules.combat.contender import Contender
from designer.rules.combat.referee import Clash
from designer.rules.combat.to_hit import Situation, sees_it_coming
from designer.rules.frozen import frozen

# Given the actor and the target, it returns why the requirement is not met, or nothing.
Test = Callable[[Requirement, Contender, Contender, Situation], str]
# A plain foe's weapons that are taken to be edged.
_BLADES = (SWORD, "hard metal")


@frozen
class RequirementKind:
    # It has the kind's id, and the fields that it reads.
    example: Requirement
    # None where the requirement shapes the action, or is only for the DM to read.
    why_unmet: Test | None = None
    # None is any cost.
    costs: tuple[str, ...] | None = ACTION_COSTS
    # It only qualifies one of these kinds of effect, in the same maneuver.
    goes_with: tuple[str, ...] = ()
    # Only a reaction can have one with this. It says whether the attack can be answered.
    admits: Callable[[Clash], bool] | None = None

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


def _why_wrong_edge(need: Requirement, actor: Contender, foe: Contender, place: Situation) -> str:
    if actor.weapon is None:
        return _why_unarmed(need, actor, foe, place)
    edge = EDGES_NEEDED[need.kind]
    if actor.named.book.weapons[actor.weapon.entry].serves_as(edge):
        return ""
    return f"The {actor.weapon.name} is not {edge}."


def _is_blunt_blow(clash: Clash) -> bool:
    """Ruling: a plain foe's attack goes by its name if that tells, and else by its weapon."""
    action = clash.action
    book = clash.actor.named.book
    if not action.does_damage or action.holding_hands:
        return False
    weapon = clash.actor.weapon if action.armed else None
    if weapon and (entry := book.weapons.get(weapon.entry or weapon.id)):
        return entry.serves_as(BLUNT)
    if action.is_basic:
        words = re.findall(r"\w+", action.name.lower())
        if entry := book.weapons.get("-".join(words)):
            return entry.serves_as(BLUNT)
        if any(word.removesuffix("s") in book.vocabulary.edged_attacks for word in words):
            return False
    return weapon is None or weapon.id not in _BLADES


def _is_seen(clash: Clash) -> bool:
    return sees_it_coming(clash.actor, clash.target, clash.situation)


def _is_first_answer(clash: Clash) -> bool:
    return not clash.target.state.has(HAS_ANSWERED, clash.actor.id)


RUN_UP = RequirementKind(Requirement("run-up", 5), _why_no_room)
FOE_BEHIND = RequirementKind(Requirement("foe-behind"), _why_not_behind)
MARTIAL_WEAPON = RequirementKind(Requirement("martial-weapon"), _why_wrong_weapon)
ONCE_A_FOE = RequirementKind(Requirement("once-a-foe"), admits=_is_first_answer)
REACTIONS = [RequirementKind(Requirement(each), costs=tuple(ATTACKS_BY_COST)) for each in TRIGGERS]
WHILE_PRONE = RequirementKind(Requirement("prone"), goes_with=("stand",))
NO_ARMOR = RequirementKind(Requirement("no-armor"), costs=None)
STRENGTH = RequirementKind(Requirement("strength", 16), costs=None)
NO_CLASS_INITIATIVE = RequirementKind(Requirement("no-class-initiative"), costs=("constant",))
DAILY = RequirementKind(Requirement("daily", 1), costs=(*ACTION_COSTS, "free"))

REQUIREMENT_KINDS = {
    kind.example.kind: kind
    for kind in (
        RUN_UP,
        FOE_BEHIND,
        RequirementKind(Requirement("humanoid"), _why_not_humanoid),
        RequirementKind(Requirement("armed-foe"), _why_foe_unarmed),
        MARTIAL_WEAPON,
        RequirementKind(Requirement("weapon"), _why_unarmed),
        RequirementKind(Requirement("edged-weapon"), _why_wrong_edge),
        RequirementKind(Requirement("blunt-weapon"), _why_wrong_edge),
        RequirementKind(Requirement("blunt-blow"), admits=_is_blunt_blow),
        RequirementKind(Requirement("seen-blow"), admits=_is_seen),
        ONCE_A_FOE,
        STRENGTH,
        NO_CLASS_INITIATIVE,
        *REACTIONS,
        WHILE_PRONE,
        NO_ARMOR,
        DAILY,
        RequirementKind(Requirement("cloth", 10), costs=("free",), goes_with=("wield",)),
        RequirementKind(Requirement("concentration", 1), goes_with=("levitate",)),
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


def can_answer(maneuver: Maneuver, clash: Clash) -> bool:
    """Return whether the attack is of a kind that the reaction answers."""
    kinds = (REQUIREMENT_KINDS.get(need.kind) for need in maneuver.requires)
    return all(kind.admits(clash) for kind in kinds if kind and kind.admits)


def is_made_with_weapon(maneuver: Maneuver) -> bool:
    return any(need.kind in WEAPON_NEEDS for need in maneuver.requires)


def daily_uses(maneuver: Maneuver) -> int | None:
    """Return how often a day it can be used. None is no limit."""
    daily = DAILY.of(maneuver)
    return daily.amount if daily else None
