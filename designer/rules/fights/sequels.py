"""The fights that follow from one: the party's next, and the same one over again."""

from collections.abc import Sequence
from dataclasses import replace

from designer.rules.characters.character import Character
from designer.rules.combat.state import State
from designer.rules.fights.party import PARTY_SIDE, make_participant
from designer.rules.fights.record import Fight, Participant
from designer.rules.names import drop_isolates
from designer.rules.words import unused_name


def bring_party(new: Fight, party: Sequence[Character], last: Fight) -> Fight:
    """Return the new fight with the party in it, each played as it was in the last one."""
    earlier = {each.source.id: each for each in last.participants if each.from_sheet}
    members: list[Participant] = []
    for number, sheet in enumerate(party, 1):
        name = unused_name(drop_isolates(sheet.title), [each.name for each in members])
        member = make_participant(sheet, f"c{number}", name, PARTY_SIDE)
        if old := earlier.get(sheet.id):
            member = replace(member, control=old.control, tactics=old.tactics)
        members.append(member)
    if members:
        new = replace(new, saves_daily_powers=last.saves_daily_powers)
    return new.with_participants(*members)


def fight_again(last: Fight, new: Fight) -> Fight:
    """Return the new fight with everyone as they were at the last one's first initiative."""
    participants = []
    for each in last.participants:
        if last.opening is None:
            state = each.state if last.is_unbegun else State()
            hit_points = each.hit_points if last.is_unbegun else each.full_hit_points
        elif each.id in last.opening.states:
            state = last.opening.states[each.id]
            hit_points = last.opening.hit_points[each.id]
        else:
            continue
        rearmed = _with_first_arms(each)
        participants.append(replace(rearmed, state=state, hit_points=hit_points, target=""))
    return replace(
        new,
        participants=tuple(participants),
        controls=last.controls,
        is_what_if=True,
        rules=last.rules,
        targeting=last.targeting,
        saves_daily_powers=last.saves_daily_powers,
    )


def _with_first_arms(participant: Participant) -> Participant:
    if not participant.first_arms or participant.character is None:
        return participant
    style, weapon = participant.first_arms
    character = replace(participant.character, style_in_use=style, weapon_in_hand=weapon)
    return replace(participant, character=character, first_arms=())
