"""The first release kept the rule set in the app's settings. It is now a house rule."""

from dataclasses import replace

from designer.rules import HouseRules
from designer.rules.book.rule_sets import BOOK, RULE_SETS
from designer.rules.words import unused_name
from designer.storage.file_folder import new_id
from designer.storage.library import Library
from designer.storage.settings import Settings

_OLD_KEY = "rule-set"


def move_rule_set_to_house_rules(library: Library, settings: Settings) -> None:
    """It held whichever set was in force, so each set gets it. With none in force, one is begun."""
    chosen = settings.get(_OLD_KEY, BOOK)
    if chosen == BOOK or chosen not in RULE_SETS:
        return
    houses = dict(library.houses.things)
    in_force = library.house
    if in_force is None:
        taken = {house.name for house in houses.values()}
        in_force = HouseRules(unused_name("House rules", taken), id=new_id())
        houses[in_force.id] = in_force
    for house_id, house in houses.items():
        houses[house_id] = replace(house, options=replace(house.options, rule_set=chosen))
    library.houses.put(houses)
    library.put_in_force(in_force.id)
    # Until the files are written, the setting is the only record of the choice.
    if not library.houses.unsaved:
        settings.set(_OLD_KEY, BOOK)
