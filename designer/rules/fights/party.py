"""The party's sheets and a fight: what it takes from them, what it gives back, and the next fight.

A member's copy in the fight has the wounds that the two last agreed on. Only what has changed since
is given back, so nothing is given twice, and nothing that was done on the sheet is wiped.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import PLAYER, Character
from designer.rules.characters.copies import list_differences
from designer.rules.characters.students import make_student, train_to_level
from designer.rules.combat.combatant import Arms
from designer.rules.combat.state import State
from designer.rules.fighters.arming import arms_in_use, with_arms
from designer.rules.fighters.sheet import make_fresh, refresh_state, rest, state_of, with_state
from designer.rules.fights.record import CURRENT_HIT_POINTS, Fight, Participant
from designer.rules.names import drop_isolates
from designer.rules.words import unused_name

PARTY_SIDE = 0
FOES_SIDE = 1
# The campaign's characters, by their ids.
Sheets = Mapping[str, Character]


def list_party(sheets: Sheets) -> list[Character]:
    members = [each for each in sheets.values() if each.is_in_party]
    return sorted(members, key=lambda each: (each.name.casefold(), each.id))


def list_members(fight: Fight, sheets: Sheets) -> list[tuple[Participant, Character]]:
    """Return those of the party who are in the fight, each with its sheet."""
    members: dict[str, tuple[Participant, Character]] = {}
    for each in fight.participants:
        sheet = sheets.get(each.source.id) if each.from_sheet else None
        if sheet and sheet.is_in_party:
            # If it was added twice, the second is a double.
            members.setdefault(sheet.id, (each, sheet))
    return list(members.values())


def make_participant(character: Character, who: str, name: str, side: int) -> Participant:
    """Return the character as its sheet has it, wounds included."""
    return Participant(
        id=who,
        name=name,
        side=side,
        hit_points=max(CURRENT_HIT_POINTS[0], character.hit_points_left),
        character=replace(character, plans=(), plan_in_use=0),
        state=state_of(character),
        from_sheet=bool(character.id),
    )


def follow_library(
    book: Rulebook, fight: Fight, sheets: Sheets, styles: Mapping[str, Style]
) -> Fight:
    """Until it begins, a fight has its characters and its students' styles as they now are."""
    if fight.is_what_if or not fight.is_unbegun:
        return fight
    followed = []
    for each in fight.participants:
        if each.from_sheet and each.source.id in sheets:
            followed.append(_follow_sheet(book, each, sheets[each.source.id]))
        elif each.is_student:
            followed.append(_follow_style(book, each, styles))
    after = fight.with_participants(*followed)
    return fight if after == fight else after


def give_back(fight: Fight, sheets: Sheets) -> tuple[Fight, list[Character]]:
    """Return the fight, now agreeing with the sheets, and each sheet that changes."""
    settled = []
    changed = []
    for member, sheet in list_members(fight, sheets):
        settled.append(settle(member))
        after = _add_changes(member, sheet)
        if after != sheet:
            changed.append(after)
    return replace(fight.with_participants(*settled), is_what_if=False), changed


def give_back_what_is_due(
    before: Fight, after: Fight, sheets: Sheets
) -> tuple[Fight, list[Character]]:
    """As `give_back`, for one step: everyone's if the fight is over, and a leaver's at any time."""
    if after.is_what_if or after.is_unbegun:
        return after, []
    staying = after.names
    leavers = [pair for pair in list_members(before, sheets) if pair[0].id not in staying]
    changed = [_add_changes(member, sheet) for member, sheet in leavers]
    changed = [each for each in changed if each != sheets[each.id]]
    if not after.is_over:
        return after, changed
    after, of_stayers = give_back(after, sheets)
    return after, changed + of_stayers


def owes_sheets(fight: Fight, sheets: Sheets) -> bool:
    """Return whether the fight has done anything to the party that the sheets lack."""
    return not fight.is_unbegun and bool(give_back(fight, sheets)[1])


def can_rest(fight: Fight, sheets: Sheets) -> bool:
    if fight.is_what_if or not fight.is_unbegun:
        return False
    members = [_add_changes(*pair) for pair in list_members(fight, sheets)]
    return any(each != make_fresh(each) for each in members)


def settle(member: Participant) -> Participant:
    """Return the member with nothing left to give back."""
    assert member.character
    character = with_state(member.character, member.state, member.hit_points)
    return member if character == member.character else replace(member, character=character)


def tell_hit_points(characters: Iterable[Character]) -> list[str]:
    return [f"{each.title} at {each.hit_points_left} of {each.hit_points}" for each in characters]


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
        if each.first_arms:
            each = each.with_source(with_arms(each.source, Arms(*each.first_arms)))
        participants.append(
            replace(each, state=state, hit_points=hit_points, target="", first_arms=())
        )
    return replace(
        new,
        participants=tuple(participants),
        controls=last.controls,
        is_what_if=True,
        rules=last.rules,
        targeting=last.targeting,
        saves_daily_powers=last.saves_daily_powers,
    )


def _add_changes(member: Participant, sheet: Character) -> Character:
    """Return the sheet with what the fight has done to the member since they last agreed."""
    then = member.character
    now = settle(member).character
    assert then
    assert now
    if now is then:
        return sheet
    used = Counter(sheet.used_today)
    used.update(now.used_today)
    used.subtract(then.used_today)
    limbs_then = {each.key: each for each in state_of(then).conditions}
    limbs_now = {each.key: each for each in state_of(now).conditions}
    limbs = {each.key: each for each in state_of(sheet).conditions}
    for key in limbs_then.keys() - limbs_now.keys():
        limbs.pop(key, None)
    for key, limb in limbs_now.items():
        # One that was mended on the sheet meanwhile stays mended.
        if key not in limbs_then or (key in limbs and limb != limbs_then[key]):
            limbs[key] = limb
    state = State(used_today=tuple(sorted(used.elements()))).with_conditions(limbs.values())
    return with_state(sheet, state, sheet.hit_points_left - (now.wounds - then.wounds))


def _follow_sheet(book: Rulebook, member: Participant, sheet: Character) -> Participant:
    """What the DM has done to it in this fight stays, and so do the arms that were named."""
    old = member.character
    assert old
    if member.has_own_numbers:
        copy = replace(
            _follow_training(book, old, sheet),
            name=sheet.name,
            wounds=sheet.wounds,
            used_today=sheet.used_today,
            conditions=sheet.conditions,
        )
    else:
        copy = with_arms(replace(sheet, plans=(), plan_in_use=0), arms_in_use(old))
    if copy == old:
        return member
    now = _add_changes(member, copy)
    return replace(
        member,
        name=copy.name if member.name == old.name and copy.name else member.name,
        character=copy,
        hit_points=max(CURRENT_HIT_POINTS[0], now.hit_points_left),
        state=refresh_state(member.state, now),
    )


def _follow_training(book: Rulebook, own: Character, sheet: Character) -> Character:
    """If the sheet's styles have changed, its level and its other numbers are all that stay."""
    if own.styles == sheet.styles:
        return own
    trained = train_to_level(book, sheet, own.level)
    return replace(own, trainings=trained.trainings, lessons=trained.lessons)


def _follow_style(book: Rulebook, member: Participant, styles: Mapping[str, Style]) -> Participant:
    old = member.character
    assert old
    (style,) = old.styles.values()
    newer = styles.get(style.id, style)
    if newer == style or not list_differences(book, old, newer):
        return member
    new = make_student(book, newer, old.character_class, old.level, is_told_secrets=False)
    name = member.name.replace(old.name, new.name)
    return replace(member, name=name, character=replace(new, hit_points=old.hit_points))


def choose_side(character: Character) -> int:
    """A player's character is on the party's side, even if it is not ticked as in the party."""
    return PARTY_SIDE if character.is_in_party or character.played_by == PLAYER else FOES_SIDE


def rest_party(fight: Fight, sheets: Sheets, hit_points: int) -> tuple[Fight, list[Character]]:
    """What was done to them while the fight was set up is rested off too."""
    fight, changed = give_back(fight, sheets)
    hurt = {each.id: each for each in changed}
    members = [hurt.get(sheet.id, sheet) for _, sheet in list_members(fight, sheets)]
    return fight, [rest(each, hit_points) for each in members]
