"""Keeping a fight true when its combatants' house weapons and maneuvers are given new ids."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from designer.rules.characters.character import Character
from designer.rules.characters.house_entries import list_ids
from designer.rules.combat.conditions import FRESH_HARM, ON_GUARD, WEAPON_LOSSES
from designer.rules.combat.state import Condition, State
from designer.rules.fighters.foe import Foe
from designer.rules.fights.record import Fight, KeptScene, Participant


@dataclass
class _NewIds:
    """Each mapping is from an old id to a new one."""

    weapons: dict[str, str] = field(default_factory=dict)
    maneuvers: dict[str, str] = field(default_factory=dict)

    @property
    def arms(self) -> dict[str, str]:
        """A maneuver such as Steel Cloth gives its id to the weapon that it makes."""
        return self.maneuvers | self.weapons

    def learn(self, old: Character | Foe, new: Character | Foe) -> None:
        for (table, old_id), (_, new_id) in zip(_list_ids(old), _list_ids(new), strict=True):
            if old_id != new_id and table in ("weapons", "maneuvers"):
                getattr(self, table)[old_id] = new_id


def refit_combatants(fight: Fight, fit: Callable[[Any], Any]) -> Fight:
    """Return the fight with each character and foe as `fit` makes it.

    What was lost, spent or planned under an old id is then so under the new one.
    """
    new_ids = _NewIds()
    fitted = []
    for participant in fight.participants:
        source = fit(participant.source)
        new_ids.learn(participant.source, source)
        fitted.append(participant.with_source(source))
    if new_ids == _NewIds():
        return fight.with_participants(*fitted)

    fight = fight.with_participants(*(_rename_in_participant(each, new_ids) for each in fitted))
    if fight.opening:
        fight = replace(fight, opening=_rename_in_scene(fight.opening, new_ids))
    if fight.tie:
        before = _rename_in_scene(fight.tie.before, new_ids)
        views = tuple(_rename_in_scene(view, new_ids) for view in fight.tie.views)
        fight = replace(fight, tie=replace(fight.tie, before=before, views=views))
    return fight


def _list_ids(source: Character | Foe) -> list[tuple[str, str]]:
    if isinstance(source, Foe):
        return [("maneuvers", each) for each in source.known]
    in_styles = [each for style in source.styles.values() for each in list_ids(style)]
    return [*list_ids(source), *in_styles]


def _rename(name: str, new_ids: Mapping[str, str]) -> str:
    # What follows the id is how it is used, as in "dagger:thrown" or "incapacitator@leg".
    old_id, *use = re.split("([:@])", name)
    return new_ids.get(old_id, old_id) + "".join(use)


def _rename_each(names: Iterable[str], new_ids: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(_rename(name, new_ids) for name in names)


def _rename_in_participant(participant: Participant, new_ids: _NewIds) -> Participant:
    participant = replace(participant, state=_rename_in_state(participant.state, new_ids))
    if participant.tactics:
        tactics = _rename_each(participant.tactics, new_ids.maneuvers)
        participant = replace(participant, tactics=tactics)
    if participant.first_arms:
        style, weapon = participant.first_arms
        participant = replace(participant, first_arms=(style, _rename(weapon, new_ids.arms)))
    return participant


def _rename_in_scene(scene: KeptScene, new_ids: _NewIds) -> KeptScene:
    states = {who: _rename_in_state(state, new_ids) for who, state in scene.states.items()}
    return replace(scene, states=states)


def _rename_in_state(state: State, new_ids: _NewIds) -> State:
    maneuvers = new_ids.maneuvers
    conditions = [_rename_in_condition(each, new_ids) for each in state.conditions]
    holds = [hold._replace(source=_rename(hold.source, maneuvers)) for hold in state.holds]
    once = sorted(_rename_each(state.spent.once, maneuvers))
    return state.with_conditions(conditions)._replace(
        holds=tuple(holds),
        spent=state.spent._replace(once=tuple(once)),
        used_today=tuple(sorted(_rename_each(state.used_today, maneuvers))),
    )


def _rename_in_condition(condition: Condition, new_ids: _NewIds) -> Condition:
    if condition.kind in WEAPON_LOSSES:
        condition = condition._replace(subject=_rename(condition.subject, new_ids.arms))
    elif condition.kind.hurts_each_round or condition.kind in (FRESH_HARM, ON_GUARD):
        condition = condition._replace(subject=_rename(condition.subject, new_ids.maneuvers))
    return condition._replace(source=_rename(condition.source, new_ids.maneuvers))
