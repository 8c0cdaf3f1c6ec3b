"""An encounter, which is a fight that has not begun, and the changes that prepare one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from statistics import mean
from typing import NamedTuple

from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import Character
from designer.rules.characters.students import (
    make_student,
    train_to_level,
)
from designer.rules.combat.combatant import Arms
from designer.rules.combat.conditions import DOWN, SURPRISED
from designer.rules.combat.state import Condition
from designer.rules.fighters.arming import with_arms
from designer.rules.fighters.foe import Foe
from designer.rules.fights.dm import name_newcomer
from designer.rules.fights.policy import Tactics
from designer.rules.fights.record import Fight, Participant


class Group(NamedTuple):
    """Those of one side who differ only in name and hit points. Most groups are of one."""

    members: tuple[Participant, ...]

    @property
    def first(self) -> Participant:
        return self.members[0]

    @property
    def title(self) -> str:
        if len(self.members) == 1:
            return self.first.title
        return f"{len(self.members)} × {self.first.source.title}"

    @property
    def is_of_the_party(self) -> bool:
        return self.first.is_of_the_party


def list_groups(fight: Fight, side: int) -> list[Group]:
    groups: list[tuple[object, list[Participant]]] = []
    for each in fight.participants:
        if each.side != side:
            continue
        source = replace(each.foe, hit_points=None) if each.foe else each.character
        kind = (each.source.name, each.tactics, source)
        members = next((members for known, members in groups if known == kind), None)
        if members is None:
            groups.append((kind, [each]))
        else:
            members.append(each)
    return [Group(tuple(members)) for _, members in groups]


def find_surprised_side(fight: Fight) -> int | None:
    return next((each.side for each in fight.participants if each.state.has(SURPRISED)), None)


def with_surprise(fight: Fight, side: int | None) -> Fight:
    """Return it with that side, and no other, unable to act in the first round."""

    def change(who: Participant) -> Participant:
        state = who.state.without(SURPRISED)
        if who.side == side:
            state = state.with_condition(Condition(SURPRISED, rounds=0))
        return replace(who, state=state)

    return _change_each(fight, fight.participants, change)


def with_count(fight: Fight, group: Group, number: int) -> Fight:
    """Return it with so many in the group. Newcomers have the mean of its hit points."""
    others = [each for each in fight.participants if each not in group.members]
    members = list(group.members[:number])
    hit_points = max(1, round(mean(each.full_hit_points for each in group.members)))
    model = _with_full_hit_points(group.first, hit_points)
    used_ids = fight.names
    new_ids = (key for number in count(1) if (key := f"c{number}") not in used_ids)
    members += [replace(model, id=next(new_ids)) for _ in range(number - len(members))]
    place = fight.participants.index(group.first)
    everyone = [*others[:place], *_name_members(members, others), *others[place:]]
    return replace(fight, participants=tuple(everyone))


def with_hit_points(fight: Fight, group: Group, hit_points: int) -> Fight:
    """For one of the party, those are what it has left. Anyone else has them as its most."""

    def change(who: Participant) -> Participant:
        if group.is_of_the_party and hit_points <= who.full_hit_points:
            return _stand_up(who, hit_points)
        return replace(_with_full_hit_points(who, hit_points), has_own_numbers=who.from_sheet)

    return _change_each(fight, group.members, change)


def with_level(book: Rulebook, fight: Fight, group: Group, level: int, class_id: str = "") -> Fight:
    """Return it with those characters at that level. They learn what the new slots allow.

    Only a student can be given another class.
    """
    old = group.first.character
    assert old
    class_id = class_id or old.character_class
    if (level, class_id) == (old.level, old.character_class):
        return fight
    if group.first.is_student:
        (style,) = old.styles.values()
        new = make_student(book, style, class_id, level, is_told_secrets=False)
    else:
        new = train_to_level(book, old, level)
    if group.first.tactics is None or level < old.level:
        # It may not have learned yet what it was told to use.
        group = Group(tuple(replace(each, tactics=None) for each in group.members))
    return with_source(fight, group, new)


def with_source(fight: Fight, group: Group, source: Character | Foe) -> Fight:
    """Return it with the group unhurt, and with those numbers and that name."""
    members = []
    for each in group.members:
        changed = replace(each.with_source(source), has_own_numbers=each.from_sheet)
        members.append(_stand_up(changed, changed.full_hit_points))
    if source.name != group.first.source.name:
        ids = {each.id for each in members}
        members = _name_members(
            members, [each for each in fight.participants if each.id not in ids]
        )
    return fight.with_participants(*members)


def with_tactics(
    fight: Fight, group: Group, tactics: tuple[str, ...] | None, arms: Arms | None = None
) -> Fight:
    """With None for tactics, the app chooses them, and the style and the weapon too."""
    fight = _change_each(fight, group.members, lambda who: replace(who, tactics=tactics))
    return with_everyones_arms(fight, {who.id: arms for who in group.members if arms})


def with_everyones_arms(fight: Fight, arms: Mapping[str, Arms]) -> Fight:
    """`arms` has a style and a weapon for some of the participants, by id."""
    chosen = [each for each in fight.participants if each.id in arms]
    armed = [each.with_source(with_arms(each.source, arms[each.id])) for each in chosen]
    return fight.with_participants(*armed)


def with_everyones_tactics(fight: Fight, lists: Mapping[str, Tactics]) -> Fight:
    listed = [replace(each, tactics=lists[each.id].actions) for each in fight.participants]
    return fight.with_participants(*listed)


def _change_each(
    fight: Fight, members: Iterable[Participant], change: Callable[[Participant], Participant]
) -> Fight:
    return fight.with_participants(*map(change, members))


def _name_members(members: list[Participant], others: list[Participant]) -> list[Participant]:
    taken = [each.title for each in others]
    named = []
    for each in members:
        taken.append(name_newcomer(each.source, taken, is_one_of_many=len(members) > 1))
        named.append(replace(each, name=taken[-1]))
    return named


def _with_full_hit_points(who: Participant, hit_points: int) -> Participant:
    if hit_points != who.full_hit_points:
        who = who.with_source(replace(who.source, hit_points=hit_points))
    return _stand_up(who, hit_points)


def _stand_up(who: Participant, hit_points: int) -> Participant:
    return replace(who, hit_points=hit_points, state=who.state.without(DOWN))


def tell_hit_points(group: Group) -> str:
    left = sorted(who.hit_points for who in group.members)
    if left[0] < left[-1]:
        return f"{left[0]} to {left[-1]} hp"
    full = group.first.full_hit_points
    return f"{full} hp" if left[0] == full else f"{left[0]} of {full} hp"
