"""What a campaign kept in `settings.json`, before it had a file of its own for such things.

The window's frame reads a campaign's name through this module, so it imports no rulebook.
"""

from collections.abc import Mapping
from dataclasses import replace

from designer.rules import HouseRules
from designer.rules.book.rule_sets import BOOK, RULE_SETS
from designer.rules.words import unused_name
from designer.storage.campaign_details import Details
from designer.storage.file_folder import new_id
from designer.storage.settings import Settings

# The key of the details that `party_1` takes up.
PARTY_FIGHT = "party_fight"
_DETAIL_KEYS = ("campaign-name", "house-rules", "party-fight", "secret-maneuvers")


def find_old_details(settings: Settings) -> Details | None:
    if not any(key in settings for key in _DETAIL_KEYS):
        return None
    secret_maneuvers: list[object] = settings.get("secret-maneuvers", [])
    party_fight = settings.get("party-fight", "")
    return Details(
        name=settings.get("campaign-name", ""),
        house_rules_in_use=settings.get("house-rules", ""),
        secret_maneuvers=tuple(map(str, secret_maneuvers)),
        extra={PARTY_FIGHT: party_fight} if party_fight else {},
    )


def forget_old_settings(settings: Settings) -> None:
    """Call this once the campaign's own files have them."""
    if settings.get("real-dice", False):
        # There was one choice for both sides.
        for key in ("side-a-dice", "side-b-dice"):
            settings.set(key, settings.get(key, "typed"))
    settings.forget([*_DETAIL_KEYS, "rule-set", "real-dice"])


def add_old_rule_set(
    settings: Settings, houses: Mapping[str, HouseRules], in_force: str
) -> list[HouseRules]:
    """Return the sets that have to be saved, with the one that is to be in force first.

    It held whichever set was in force, so each set gets it. With none in force, one is begun.
    """
    rule_set = settings.get("rule-set", BOOK)
    if rule_set == BOOK or rule_set not in RULE_SETS:
        return []
    taken = {house.name for house in houses.values()}
    first = houses.get(in_force) or HouseRules(unused_name("House rules", taken), id=new_id())
    sets = [first, *(house for house in houses.values() if house is not first)]
    return [replace(each, options=replace(each.options, rule_set=rule_set)) for each in sets]
