"""Reading a file of the library that carries a house weapon from before it was printed."""

from dataclasses import replace
from typing import Any

from designer.rules import Rulebook
from designer.rules.characters.house_clashes import set_own_weapons_apart


def keep_own_weapons(book: Rulebook, thing: Any) -> Any:
    """Return a style, character, foe or fight whose own weapons no printed one can replace."""
    # A foe and a fight are known by their fields, so that the start needn't import them.
    if hasattr(thing, "participants"):
        from designer.rules.combat.fight.renaming import refit_combatants

        return refit_combatants(thing, lambda source: keep_own_weapons(book, source))
    if hasattr(thing, "known"):
        return replace(thing, style=set_own_weapons_apart(book, thing.style))
    return set_own_weapons_apart(book, thing)
