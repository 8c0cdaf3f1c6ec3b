"""Bringing a fight of format version 1 up to date.

The keys that version 2 lacks arrive in `extra`: `fresh`, and a turn's `armed` and `taken`.
"""

from dataclasses import replace

from designer.rules.frozen import Extra
from designer.storage.formats.codec import PLAIN
from designer.storage.formats.fight_records import (
    CombatantRecord,
    ConditionRecord,
    FightRecord,
    SceneRecord,
    SpentRecord,
    StandingRecord,
    TieRecord,
    TurnRecord,
)

_OLD_KEYS = ("fresh", "armed", "taken")
# Version 1 didn't say which maneuver gave a condition.
_MANEUVERS = {
    "choked": "choke-hold",
    "immobilized": "immobilizing",
    "trapped": "locking-block",
    "caught": "weapon-catch",
    "touched": "sticking-touch",
    "speed": "speed",
    "concentrating": "levitation",
    "levitating": "levitation",
}
_HOLDS = ("choked", "immobilized", "trapped", "caught", "touched")
_LEVITATION_FEET = 5
_FIRST_LATE_PHASE = 3


def upgrade_fight(old: FightRecord) -> FightRecord:
    combatants = tuple(_upgrade_combatant(each, old, set()) for each in old.combatants)
    turns = tuple(_upgrade_turn(turn, old) for turn in old.turns)
    turns = (*turns[:1], *sorted(turns[1:], key=lambda turn: turn.phase))
    return replace(old, combatants=combatants, turns=turns, tie=_upgrade_tie(old))


def _upgrade_turn(turn: TurnRecord, fight: FightRecord) -> TurnRecord:
    """Those who had lost initiative shared one phase. They now act in the order of the dice."""
    phase = turn.phase
    side = _sides(fight).get(turn.who, 0)
    has_lost = len(fight.initiative) == 2 and fight.initiative[side % 2] < max(fight.initiative)
    if phase == _FIRST_LATE_PHASE and has_lost:
        phase += 1
    return TurnRecord(turn.who, phase, turn.begun, extra=_unknown(turn.extra))


def _upgrade_tie(old: FightRecord) -> TieRecord | None:
    """What was `fresh` in a tie is seen only by the side that did it."""
    if len(set(old.initiative)) != 1 or not old.turns:
        return None

    def make_scene(unseen: set[int]) -> SceneRecord:
        standings = {}
        for combatant in old.combatants:
            standing = _upgrade_combatant(combatant, old, unseen).standing
            standings[combatant.id] = _not_yet_down(standing)
        return SceneRecord(standings)

    return TieRecord(old.turns[0].phase, make_scene({0, 1}), (make_scene({1}), make_scene({0})))


def _not_yet_down(standing: StandingRecord) -> StandingRecord:
    """The damage of a tie wasn't kept apart, so one whom it has put down counts as on 1 hp."""
    if standing.hit_points > 0 or any(each.kind == "down" for each in standing.conditions):
        return standing
    return replace(standing, hit_points=1)


def _upgrade_combatant(
    old: CombatantRecord, fight: FightRecord, unseen: set[int]
) -> CombatantRecord:
    """`unseen` has the sides whose fresh doings are left out."""
    sides = _sides(fight)

    def is_seen(condition: ConditionRecord) -> bool:
        return not (condition.extra.get("fresh") and sides.get(condition.by) in unseen)

    conditions = []
    used_today = old.used_today
    for condition in filter(is_seen, old.conditions):
        if condition.kind == "speed-used":
            used_today += ("speed",)
        elif condition.kind != "outflanked" and (
            condition.kind not in _HOLDS or condition.by in sides
        ):
            conditions.append(_upgrade_condition(condition, old))
    # Being outflanked has become the leaper's own condition.
    for foe in fight.combatants:
        for condition in filter(is_seen, foe.conditions):
            if condition.kind == "outflanked" and condition.by == old.id:
                behind = replace(_upgrade_condition(condition, old), kind="behind", subject=foe.id)
                conditions.append(behind)
    return replace(
        old, conditions=tuple(conditions), used_today=used_today, spent=_spent(old, fight)
    )


def _upgrade_condition(old: ConditionRecord, owner: CombatantRecord) -> ConditionRecord:
    weapon = ""
    if owner.foe:
        weapon = owner.foe.weapon
    elif owner.character:
        weapon = owner.character.weapon_in_hand
    subject = ""
    if old.kind.startswith("useless-"):
        subject = "right"
    elif old.kind == "disarmed":
        subject = weapon
    elif old.kind in ("trapped", "caught"):
        subject = "weapon" if weapon and not _is_disarmed(owner) else "arm"
    return replace(
        old,
        until=None if old.kind == "late" else old.until,
        by=old.by if old.kind in _HOLDS else "",
        amount=_LEVITATION_FEET if old.kind in ("concentrating", "levitating") else old.amount,
        subject=subject,
        maneuver=_MANEUVERS.get(old.kind, ""),
        extra=_unknown(old.extra),
    )


def _spent(who: CombatantRecord, fight: FightRecord) -> SpentRecord:
    turn = next((each for each in fight.turns if each.who == who.id and each.begun), None)
    if turn is None:
        return SpentRecord()
    taken = PLAIN.decode(turn.extra.get("taken", []), tuple[str, ...], "taken")
    armed = [each for each in taken if each.startswith("weapon")]
    return SpentRecord(
        attacks=len(taken),
        unarmed=len([each for each in taken if each and each not in armed]),
        armed=len(armed),
        once=tuple(sorted({each.partition(":")[0] for each in taken} - {"", "attack", "weapon"})),
        lost_weapon=bool(turn.extra.get("armed")) and _is_disarmed(who),
    )


def _is_disarmed(who: CombatantRecord) -> bool:
    return any(condition.kind == "disarmed" for condition in who.conditions)


def _sides(fight: FightRecord) -> dict[str, int]:
    return {combatant.id: combatant.side for combatant in fight.combatants}


def _unknown(keys: Extra) -> Extra:
    return {key: value for key, value in keys.items() if key not in _OLD_KEYS}
