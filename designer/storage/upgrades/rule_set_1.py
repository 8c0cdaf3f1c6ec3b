"""The rule set, from when it was one of the app's settings and not a house rule."""

from collections.abc import Mapping
from dataclasses import replace

from designer.rules import HouseRules
from designer.rules.book.rulebook import BOOK, RULE_SETS
from designer.rules.words import unused_name
from designer.storage.file_folder import new_id
from designer.storage.settings import Settings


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
