"""What may be true when a round ends, by the names that `Odds.chance` takes."""

from designer.rules.combat.conditions import (
    LATE,
    OFF_BALANCE,
    PRONE,
    STUNNED,
    USELESS_LIMBS,
    WEAPON_LOSSES,
)
from designer.rules.combat.effects import EFFECT_KINDS
from designer.rules.combat.effects.afflictions import BLEEDING, CRUSHED, PAIN, Affliction
from designer.rules.combat.effects.mishaps import EXPOSED, GUARD_DOWN
from designer.rules.combat.state import Hold
from designer.rules.odds.matchup import TARGET, Position

_NAMED_CONDITIONS = {
    STUNNED: "stunned",
    PRONE: "target_prone",
    PAIN: "in_pain",
    BLEEDING: "bleeding",
    CRUSHED: "bleeding",
    **dict.fromkeys(WEAPON_LOSSES, "disarmed"),
    **dict.fromkeys(USELESS_LIMBS, "maimed"),
}
# Any other that an affliction leaves is an event of its own, unless it counts as helpless.
_OTHER_AFFLICTIONS = [
    kind.condition
    for kind in EFFECT_KINDS.values()
    if isinstance(kind, Affliction)
    and not (kind.condition in _NAMED_CONDITIONS or kind.condition.helpless)
]
_OF_THE_TARGET = _NAMED_CONDITIONS | {kind: kind.id for kind in _OTHER_AFFLICTIONS}

# Each event, with its words.
HARMS = {
    "stunned": "Stunned",
    "helpless": "Incapacitated or paralyzed",
    "held": "Held",
    "disarmed": "Disarmed or trapped",
    "target_prone": "Knocked down",
    "in_pain": "In pain",
    "maimed": "A limb useless",
    "bleeding": "Losing hit points each round",
    "hindered": "Hindered for a time",
    **{kind.id: kind.label for kind in _OTHER_AFFLICTIONS},
}
RISKS = {
    "attacker_falls": "Falls",
    "attacker_prone": "Ends prone",
    "attacker_loses_attack": "Loses its next attack",
    "attacker_loses_initiative": "Loses initiative",
    "attacker_exposed": "Was open to attack",
    "attacker_disarmed": "Disarmed",
    "attacker_hurt": "Hurt",
    "attacker_stopped": "Stunned, held or out of action",
}
EVENTS = (*HARMS, *RISKS)

_OF_THE_ATTACKER = {
    PRONE: "attacker_prone",
    OFF_BALANCE: "attacker_loses_attack",
    LATE: "attacker_loses_initiative",
    EXPOSED: "attacker_exposed",
    GUARD_DOWN: "attacker_exposed",
    **dict.fromkeys(WEAPON_LOSSES, "attacker_disarmed"),
}


def events_at(end: Position) -> frozenset[str]:
    found = {_OF_THE_TARGET.get(condition.kind, "") for condition in end.target.conditions}
    found |= {_OF_THE_ATTACKER.get(condition.kind, "") for condition in end.attacker.conditions}
    for hold in _list_holds_on_target(end):
        if hold.kind.is_tight:
            found.add("held")
        elif hold.kind.takes_limb:
            found.add("disarmed")
    if end.target.is_helpless:
        found.add("helpless")
        found.discard("stunned")
    if any(each.modifiers and each.modifiers.is_a_hindrance for each in end.target.conditions):
        found.add("hindered")
    is_held = any(hold.holder == TARGET and not hold.kind.is_contact for hold in end.attacker.holds)
    if is_held or any(
        each.kind.stops and not each.kind.is_fragile for each in end.attacker.conditions
    ):
        found.add("attacker_stopped")
    if end.fell:
        found.add("attacker_falls")
    if end.was_hurt:
        found.add("attacker_hurt")
    return frozenset(found - {""})


def is_stopped(end: Position) -> bool:
    """Return whether the target is helpless, stunned or held."""
    target = end.target
    if any(condition.kind.stops for condition in target.conditions):
        return True
    return any(hold.kind.is_tight for hold in _list_holds_on_target(end))


def _list_holds_on_target(end: Position) -> list[Hold]:
    """In a fight, the target may have holds of its own too."""
    return [hold for hold in end.target.holds if hold.victim == TARGET]
