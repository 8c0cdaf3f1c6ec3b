"""The file of a fight."""

import json
from collections.abc import Mapping
from dataclasses import astuple, fields
from typing import Any, TypeVar

from designer.rules import Character, InputError
from designer.rules.combat.effects import CONDITION_KINDS, HOLD_KINDS
from designer.rules.combat.state import Condition, Hold, Spent, State
from designer.rules.errors import quote_input
from designer.rules.fights.order import Turn
from designer.rules.fights.record import Fight, KeptScene, KeptTie, Participant
from designer.rules.frozen import Extra, cache_by_identity
from designer.storage.file_folder import Format
from designer.storage.formats.documents import Document, add_envelope, open_envelope, version_of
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
from designer.storage.formats.style_file import WITH_STYLES
from designer.storage.upgrades.fight_1 import upgrade_fight

VERSION = 2
T = TypeVar("T", Fight, FightRecord, Participant, CombatantRecord)


def fight_from_json(document: Document) -> Fight:
    record = WITH_STYLES.decode(open_envelope(document, "fight", VERSION), FightRecord)
    if version_of(document) == 1:
        record = upgrade_fight(record)
    standings = {each.id: each.standing for each in record.combatants}
    states = _read_states(standings, record.round)
    tie = None
    if record.tie:
        before = _read_scene(record.tie.before, standings, record.round)
        views = tuple(_read_scene(view, standings, record.round) for view in record.tie.views)
        tie = KeptTie(record.tie.phase, before, views)
    opening = None
    if record.opening is not None:
        opening = _read_scene(SceneRecord(), record.opening, round_number=1)
    return _convert(
        record,
        Fight,
        participants=tuple(
            _convert(each, Participant, state=states[each.id]) for each in record.combatants
        ),
        turns=tuple(map(_read_turn, record.turns)),
        tie=tie,
        targeting=record.targets,
        is_what_if=record.what_if,
        is_started=record.started,
        opening=opening,
    )


def fight_to_json(fight: Fight) -> Document:
    tie = None
    if fight.tie:
        views = tuple(_write_scene(view, fight) for view in fight.tie.views)
        tie = TieRecord(fight.tie.phase, _write_scene(fight.tie.before, fight), views)
    record = _convert(
        fight,
        FightRecord,
        turns=tuple(map(_write_turn, fight.turns)),
        tie=tie,
        targets=fight.targeting,
        what_if=fight.is_what_if,
        started=fight.is_started,
        opening=None,
    )
    keys = WITH_STYLES.encode_record(record, always=("name", "round", "combatants"))
    keys["combatants"] = [_write_participant(each, fight.round) for each in fight.participants]
    if fight.opening:
        keys["opening"] = _write_opening(fight.opening)
    return add_envelope("fight", VERSION, keys)


def _convert(source: Any, kind: type[T], **others: Any) -> T:
    """Return a `kind` with the source's fields that have the same names, and with `others`."""
    names = {field.name for field in fields(source)} & {field.name for field in fields(kind)}
    values = {name: getattr(source, name) for name in names}
    return kind(**(values | others))


def _read_turn(record: TurnRecord) -> Turn:
    return Turn(record.who, record.phase, record.begun, _as_text(record.extra))


def _write_turn(turn: Turn) -> TurnRecord:
    return TurnRecord(turn.who, turn.phase, turn.begun, extra=_as_keys(turn.unknown_keys))


# A fight is saved at each step, which changes few of its participants.
@cache_by_identity
def _write_participant(participant: Participant, round_number: int) -> Document:
    standing = _write_standing(
        participant.id, participant.state, participant.hit_points, round_number
    )
    record = _convert(
        participant,
        CombatantRecord,
        character=None,
        conditions=standing.conditions,
        used_today=standing.used_today,
        spent=standing.spent,
    )
    keys = WITH_STYLES.encode_record(record)
    if participant.character:
        keys["character"] = _write_character(participant.character)
    return keys


@cache_by_identity
def _write_character(character: Character) -> Document:
    return WITH_STYLES.encode_record(character)


@cache_by_identity
def _write_opening(opening: KeptScene) -> Document:
    keys = {}
    for who, state in opening.states.items():
        standing = _write_standing(who, state, opening.hit_points[who], round_number=1)
        keys[who] = WITH_STYLES.encode(standing)
    return keys


def _read_scene(
    record: SceneRecord, usual: Mapping[str, StandingRecord], round_number: int
) -> KeptScene:
    standings = {**usual, **record.combatants}
    hit_points = {key: standing.hit_points for key, standing in standings.items()}
    return KeptScene(_read_states(standings, round_number), hit_points, record.got_up, record.moved)


def _write_scene(scene: KeptScene, fight: Fight) -> SceneRecord:
    standings = {}
    for each in fight.participants:
        state = scene.states[each.id]
        hit_points = scene.hit_points[each.id]
        if (state, hit_points) != (each.state, each.hit_points):
            standings[each.id] = _write_standing(each.id, state, hit_points, fight.round)
    return SceneRecord(standings, scene.got_up, scene.moved)


def _read_states(standings: Mapping[str, StandingRecord], round_number: int) -> dict[str, State]:
    """A hold is written once, under its victim, and is read into the holder's state too."""
    states = {}
    for key, standing in standings.items():
        spent = Spent(*astuple(standing.spent))
        states[key] = State(spent=spent, used_today=tuple(sorted(standing.used_today)))
    for key, standing in standings.items():
        for record in standing.conditions:
            lasting = _read_condition(record, key, round_number)
            if isinstance(lasting, Condition):
                states[key] = states[key].with_condition(lasting)
            elif lasting.holder not in states or lasting.holder == key:
                raise InputError(
                    f"The holder {quote_input(record.by)} is not another of the combatants."
                )
            else:
                states[key] = states[key].with_hold(lasting)
                states[lasting.holder] = states[lasting.holder].with_hold(lasting)
    return states


def _read_condition(record: ConditionRecord, who: str, round_number: int) -> Condition | Hold:
    rounds = None if record.until is None else max(0, record.until - round_number)
    shared = (rounds, record.amount, record.maneuver, record.then, _as_text(record.extra))
    if record.kind in HOLD_KINDS:
        return Hold(HOLD_KINDS[record.kind], record.by, who, record.subject, *shared)
    if record.kind in CONDITION_KINDS:
        return Condition(CONDITION_KINDS[record.kind], record.subject, *shared, record.modifiers)
    raise InputError(f"{quote_input(record.kind)} is not a condition.")


def _write_standing(who: str, state: State, hit_points: int, round_number: int) -> StandingRecord:
    conditions = tuple(_write_condition(each, round_number) for each in state.troubles_of(who))
    return StandingRecord(hit_points, conditions, state.used_today, SpentRecord(*state.spent))


def _write_condition(lasting: Condition | Hold, round_number: int) -> ConditionRecord:
    return ConditionRecord(
        kind=lasting.kind.id,
        until=None if lasting.rounds is None else round_number + lasting.rounds,
        by=lasting.holder if isinstance(lasting, Hold) else "",
        amount=lasting.amount,
        then=lasting.then,
        subject=lasting.part if isinstance(lasting, Hold) else lasting.subject,
        maneuver=lasting.source,
        modifiers=None if isinstance(lasting, Hold) else lasting.modifiers,
        extra=_as_keys(lasting.unknown_keys),
    )


def _as_text(keys: Extra) -> str:
    """A state must be hashable, so it keeps unknown keys as text."""
    return json.dumps(keys) if keys else ""


def _as_keys(text: str) -> Extra:
    return json.loads(text) if text else {}


FIGHTS = Format("fight", fight_from_json, fight_to_json)
