"""The entries of the rulebook that house rules can add or change."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from designer.rules.book.classes import CharacterClass
from designer.rules.book.gear import Armor, Weapon
from designer.rules.book.maneuver import Maneuver
from designer.rules.errors import InputError, quote_input, require_within
from designer.rules.frozen import Extra, extra_keys, frozen
from designer.rules.names import HasTitle

MODIFIERS = range(11)
# The pictures in `resources/icons/emblems/` that a method may bear, each with what it shows.
METHOD_EMBLEMS = {
    "block": "A shield",
    "slash": "A sword",
    "blunt": "A club",
    "breath": "Meditation",
    "claw": "Claw marks",
    "flame": "A flame",
    "mountain": "A mountain",
    "kick": "A kick",
    "lock": "Linked rings",
    "movement": "The wind",
    "push": "An open hand",
    "strike": "A fist",
    "throw": "A throw",
    "vital-area": "A vital point",
    "weapon": "A sai",
    "mental": "A lotus",
}


def require_colour(colour: str) -> None:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise InputError(f'{quote_input(colour)} is not a colour like "#A82730".')


@frozen
class Form(HasTitle):
    id: str
    name: str
    armor: int
    attacks: int
    damage: int
    about: str = ""
    # Maneuvers of this form are out of place in the style.
    opposes: str = ""
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("The AC modifier", self.armor, MODIFIERS)
        require_within("The attacks modifier", self.attacks, MODIFIERS)
        require_within("The damage modifier", self.damage, MODIFIERS[1:])


@frozen
class Method(HasTitle):
    id: str
    name: str
    colour: str
    about: str = ""
    # Mental training is a family of maneuvers, but no style's principal method.
    principal: bool = True
    armor: int = 0
    attacks: int = 0
    # None does the weapon's damage.
    damage: int | None = 0
    body_part: str = ""
    least_weapons: int = 0
    # What its maneuvers use, where that is not `body_part`.
    maneuver_parts: tuple[str, ...] = ()
    extra: Extra = extra_keys()

    # One of `METHOD_EMBLEMS`. A printed method has none here, and bears that of its id.
    emblem: str = ""
    # A house method that players are not told of. All its maneuvers are secrets.
    secret: bool = False
    # What a player's copy leaves out.
    secret_notes: str = ""

    def __post_init__(self) -> None:
        require_colour(self.colour)
        require_within("The AC modifier", self.armor, MODIFIERS)
        require_within("The attacks modifier", self.attacks, MODIFIERS)
        require_within("The damage modifier", self.damage, MODIFIERS)
        require_within("The least number of weapons", self.least_weapons, range(3))


Entry = Maneuver | Weapon | CharacterClass | Form | Method | Armor
# The fields that `Entries` and `Rulebook` share, each with the word for one of its entries.
TABLES = {
    "maneuvers": "maneuver",
    "weapons": "weapon",
    "classes": "class",
    "forms": "form",
    "methods": "method",
    "armor": "piece of armor",
}


@frozen
class Entries:
    maneuvers: tuple[Maneuver, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    classes: tuple[CharacterClass, ...] = ()
    forms: tuple[Form, ...] = ()
    methods: tuple[Method, ...] = ()
    extra: Extra = extra_keys()

    armor: tuple[Armor, ...] = ()

    def __post_init__(self) -> None:
        seen = set()
        for table, entry in self.items():
            if not entry.id or not entry.name.strip() or (table, entry.id) in seen:
                raise InputError(f'Each {TABLES[table]} needs a "name", and an "id" of its own.')
            seen.add((table, entry.id))

    def items(self) -> Iterator[tuple[str, Entry]]:
        """Yield each entry, with the name of its table."""
        for table in TABLES:
            for entry in getattr(self, table):
                yield table, entry

    @staticmethod
    def of(items: Iterable[tuple[str, Entry]]) -> "Entries":
        """Sort entries into their tables. Of two with one id, the later is kept."""
        by_table: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        for table, entry in items:
            by_table[table][entry.id] = entry
        tables: dict[str, Any] = {table: tuple(by_table[table].values()) for table in TABLES}
        return Entries(**tables)
