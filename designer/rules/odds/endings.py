"""What may be true when a round ends, by the names that `Odds.chance` takes."""

from designer.rules.combat.conditions import (
    LATE,
    OFF_BALANCE,
    PRONE,
    STUNNED,
    USELESS_LIMBS,
    WEAPON_LOSSES,
)
from designer.rules.combat.effects.afflictions import BLEEDING, CRUSHED, PAIN
from designer.rules.combat.effects.mishaps import EXPOSED, GUARD_DOWN
from designer.rules.combat.state import Hold
from designer.rules.odds.matchup import TARGET, Position

EVENTS = (
    "stunned",
    "helpless",
    "held",
    "disarmed",
    "target_prone",
    "in_pain",
    "maimed",
    "attacker_prone",
    "attacker_falls",
    "attacker_loses_attack",
    "attacker_loses_initiative",
    "attacker_exposed",
    "attacker_disarmed",
    "attacker_hurt",
    "bleeding",
    "hindered",
    "attacker_stopped",
)
RISKS = tuple(event for event in EVENTS if event.startswith("attacker_"))
_OF_THE_TARGET = {
    STUNNED: "stunned",
    PRONE: "target_prone",
    PAIN: "in_pain",
    BLEEDING: "bleeding",
    CRUSHED: "bleeding",
    **dict.fromkeys(WEAPON_LOSSES, "disarmed"),
    **dict.fromkeys(USELESS_LIMBS, "maimed"),
}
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
