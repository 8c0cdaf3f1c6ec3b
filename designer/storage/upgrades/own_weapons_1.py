"""A DM's own weapon from when only the style weapons were printed, such as a house katana."""

from dataclasses import replace
from typing import Any

from designer.rules import Character, Rulebook, Style
from designer.rules.book.entries import Entry
from designer.rules.book.house_rules import is_house_ruled
from designer.rules.characters.house_entries import rename_entries
from designer.rules.fighters.foe import Foe
from designer.rules.fights.record import Fight
from designer.rules.fights.renaming import refit_combatants
from designer.storage.upgrades.entries_1 import predates_its_namesake


def keep_own_weapons(book: Rulebook, thing: Any) -> Any:
    """Return a style, character, foe or fight whose own weapons no printed one can replace."""
    if isinstance(thing, Style | Character):
        return _set_own_weapons_apart(book, thing)
    if isinstance(thing, Fight):
        return refit_combatants(thing, lambda source: keep_own_weapons(book, source))
    if isinstance(thing, Foe):
        return replace(thing, style=keep_own_weapons(book, thing.style))
    return thing


def _set_own_weapons_apart(book: Rulebook, thing: Style | Character) -> Style | Character:
    """Each gets a new id and keeps its name, unless the house rules in force have it too."""
    parts: list[Style | Character] = [thing]
    if isinstance(thing, Character):
        parts += thing.styles.values()
    renames: dict[tuple[str, str], Entry] = {}
    for part in parts:
        for weapon in part.custom.weapons:
            if predates_its_namesake(weapon) and not is_house_ruled(book, "weapons", weapon.id):
                renames["weapons", weapon.id] = replace(weapon, id=f"own-{weapon.id}")
    return rename_entries(book, thing, renames) if renames else thing
