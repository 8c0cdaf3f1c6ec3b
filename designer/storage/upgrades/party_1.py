"""The party from when it was kept in the last fight that it joined, and not on its sheets."""

from dataclasses import replace

from designer.rules import Character
from designer.rules.fighters.sheet import with_state
from designer.rules.fights.party import settle
from designer.rules.fights.record import Fight
from designer.storage.campaign_details import CampaignDetails
from designer.storage.collection import Collection
from designer.storage.file_folder import new_id
from designer.storage.upgrades.settings_1 import PARTY_FIGHT


def move_party_to_sheets(
    details: CampaignDetails, fights: Collection[Fight], characters: Collection[Character]
) -> None:
    fights.finish_loading()
    characters.finish_loading()
    extra = dict(details.now.extra)
    fight = fights.things.get(str(extra.pop(PARTY_FIGHT)))
    if fight:
        _move(fight, fights, characters)
    is_out_of_reach = fight is None and fights.unreadable
    # Until the files are written, the key is the only record.
    if not (is_out_of_reach or fights.unsaved or characters.unsaved):
        details.save(replace(details.now, extra=extra))


def _move(fight: Fight, fights: Collection[Fight], characters: Collection[Character]) -> None:
    sheets: dict[str, Character] = {}
    members = []
    for member in fight.participants:
        copy = member.character
        if copy is None or not member.extra.get("in_party") or member.from_sheet:
            continue
        # One who has no sheet, such as a rolled henchman, gets one.
        if not copy.id or copy.id in sheets:
            copy = replace(copy, id=new_id(), name=member.name)
        sheet = characters.things.get(copy.id, copy)
        left = sheet.hit_points - (copy.hit_points - member.hit_points)
        sheets[copy.id] = replace(with_state(sheet, member.state, left), in_party=True)
        members.append(settle(replace(member, character=copy, from_sheet=True)))
    if not members:
        return
    for key, other in characters.things.items():
        if key not in sheets and other.is_in_party:
            sheets[key] = replace(other, in_party=False)
    characters.put(sheets)
    if not characters.unsaved:
        fights.put({fight.id: fight.with_participants(*members)})
