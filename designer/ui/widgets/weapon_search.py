"""A line that finds a weapon by any of its names."""

from collections.abc import Iterable

from PySide6.QtCore import Signal

from designer.rules.book.gear import Weapon
from designer.rules.book.weapon_names import WeaponMatch, search_weapons
from designer.rules.words import shorten
from designer.ui.widgets.search_line import SearchLine


class WeaponSearch(SearchLine):
    # The weapon's id.
    chosen = Signal(str)

    no_match = "No weapon on offer has that name."

    def __init__(
        self,
        weapons: Iterable[Weapon] = (),
        name: str = "Find a weapon",
        hint: str = "Type any name of a weapon",
    ) -> None:
        super().__init__(name, hint)
        self._weapons = list(weapons)
        self.matches: list[WeaponMatch] = []

    def set_weapons(self, weapons: Iterable[Weapon]) -> None:
        """Offer these weapons, in this order."""
        self._weapons = list(weapons)

    def find_matches(self) -> list[tuple[str, str]]:
        self.matches = search_weapons(self._weapons, self.text())
        return [(_name_match(match), match.weapon.damage_text) for match in self.matches]

    def take_match(self, at: int) -> None:
        self.chosen.emit(self.matches[at].weapon.id)


def _name_match(match: WeaponMatch) -> str:
    name = shorten(match.weapon.name, 40)
    return f"{name} ({shorten(match.other_name, 40)})" if match.other_name else name
