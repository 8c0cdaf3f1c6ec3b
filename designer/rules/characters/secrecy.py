"""The one gate for secrets. Whatever is made for a player is made from what comes out of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from designer.rules.book.house_rules import HouseRules
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.characters.copies import players_character
from designer.rules.styles.secrets import players_copy

Shared = TypeVar("Shared", Style, Character, HouseRules)


@dataclass(frozen=True)
class Secrets:
    """All that the DM keeps from the players."""

    book: Rulebook
    # The DM's own, by their ids.
    styles: Mapping[str, Style]
    characters: Mapping[str, Character]

    def hide_from(self, thing: Shared) -> Shared:
        """Return the player's copy. It equals the thing if there is nothing to hide."""
        if isinstance(thing, Character):
            return players_character(self.book, thing, self.styles)
        if isinstance(thing, Style) and (thing.secrets or thing.secret_notes):
            return players_copy(self.book, thing)
        return thing
