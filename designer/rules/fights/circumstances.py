"""Which circumstances can matter to the attack that is about to be made."""

from designer.rules.combat.contender import Contender
from designer.rules.combat.effects import kind_of
from designer.rules.combat.requirements import FOE_BEHIND, RUN_UP


def list_circumstances(actor: Contender, target: Contender) -> list[str]:
    """Return fields of `Situation`, beside `behind`, which matters to every attack."""
    found = ["darkness"]
    if actor.combatant.traits.unseen:
        found.append("silence")
    can_dodge = bool(target.combatant.traits.dodges) and _has_missile(actor)
    if can_dodge or target.combatant.traits.senses_behind:
        found.append("invisible")
    for action in actor.combatant.actions.values():
        if action.maneuver is None or action.why_idle:
            continue
        if FOE_BEHIND.of(action.maneuver):
            found.append("facing")
        if RUN_UP.of(action.maneuver):
            found.append("no_room")
        for effect in action.maneuver.success:
            found += kind_of(effect).circumstances
    return list(dict.fromkeys(found))


def _has_missile(actor: Contender) -> bool:
    return any(action.is_missile for action in actor.combatant.actions.values())
