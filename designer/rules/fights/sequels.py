"""The fights that follow from one: the party's next, and the same one over again."""

from collections.abc import Mapping
from dataclasses import replace

from designer.rules.characters.character import Character
from designer.rules.combat.conditions import DOWN, USELESS_LIMBS
from designer.rules.combat.state import Condition, State
from designer.rules.fights.battle import CURRENT_HIT_POINTS
from designer.rules.fights.record import Fight, Participant

PARTY_SIDE = 0


def can_be_party(fight: Fight) -> bool:
    return any(_is_party_material(each) for each in fight.participants)


def list_party(fight: Fight) -> list[Participant]:
    return [each for each in fight.participants if each.in_party]


def needs_rest(fight: Fight) -> bool:
    party = list_party(fight)
    return any(each.hit_points < each.full_hit_points or each.state.used_today for each in party)


def keep_party(fight: Fight) -> Fight:
    """Return the fight with the characters of Side A as its party."""
    members = [replace(each, in_party=_is_party_material(each)) for each in fight.participants]
    return fight.with_participants(*members)


def bring_party(last: Fight, new: Fight, sheets: Mapping[str, Character]) -> Fight:
    """Return the new fight with the last one's party in it, wounds and spent uses included.

    One who has a sheet in `sheets` comes as that now is, so that a new level counts.
    """
    members = []
    for old in list_party(last):
        member = _with_present_sheet(old, sheets)
        wounds = old.full_hit_points - old.hit_points
        hit_points = max(CURRENT_HIT_POINTS[0], member.full_hit_points - wounds)
        lasting = tuple(each for each in old.state.conditions if each.kind in USELESS_LIMBS)
        state = State(lasting, used_today=old.state.used_today)
        if hit_points <= 0:
            state = state.with_condition(Condition(DOWN))
        members.append(
            replace(
                member,
                side=PARTY_SIDE,
                hit_points=hit_points,
                state=state,
                target="",
                first_arms=(),
            )
        )
    new = replace(new, controls=last.controls, saves_daily_powers=last.saves_daily_powers)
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


def _is_party_material(participant: Participant) -> bool:
    return participant.side == PARTY_SIDE and participant.character is not None


def _with_present_sheet(member: Participant, sheets: Mapping[str, Character]) -> Participant:
    old = member.character
    if old is None or old.id not in sheets:
        return member
    character = replace(
        sheets[old.id],
        plans=(),
        plan_in_use=0,
        style_in_use=old.style_in_use,
        weapon_in_hand=old.weapon_in_hand,
    )
    return replace(member, character=character)
