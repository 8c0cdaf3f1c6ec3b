"""A martial arts style: the DM's choices, legal or not."""

from dataclasses import field, replace
from typing import Any

from designer.rules.book.entries import Entries
from designer.rules.dice import Dice
from designer.rules.errors import InputError, require_within
from designer.rules.frozen import Extra, extra_keys, frozen
from designer.rules.names import HasTitle, whole_title
from designer.rules.words import as_id

BY_WEAPON = "by weapon"
# The dice of style creation, by their field in `Rolls`.
ROLL_SIDES = {"weapons": 4, "principal": 8, "other": 3}
ARMOR_CLASSES = range(-20, 21)
STYLE_ATTACKS = range(1, 21)


@frozen
class Rolls:
    """The faces of the d4, d8 and d3. None is a free die."""

    weapons: int | None = None
    principal: int | None = None
    other: int | None = None
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        for die, sides in ROLL_SIDES.items():
            require_within(f"The {die} roll (a d{sides})", self.face(die), range(1, sides + 1))

    def face(self, die: str) -> int | None:
        face: int | None = getattr(self, die)
        return face

    def faces(self, die: str) -> range:
        """Return what the die shows or, if it is free, all that it could show."""
        face = self.face(die)
        if face is None:
            return range(1, ROLL_SIDES[die] + 1)
        return range(face, face + 1)


@frozen
class Stats:
    """Stated numbers. Each one that is given overrides the derived one."""

    armor_class: int | None = None
    attacks: int | None = None
    damage: str | None = None
    body_part: str | None = None
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("Armor class", self.armor_class, ARMOR_CLASSES)
        require_within("Attacks", self.attacks, STYLE_ATTACKS)
        if self.damage is not None and not self.by_weapon:
            Dice.parse(self.damage)
        if self.body_part is not None and not self.body_part.strip():
            raise InputError("The body part is empty. Name one, such as Hand.")

    @property
    def by_weapon(self) -> bool:
        return (self.damage or "").strip().lower() == BY_WEAPON

    @property
    def is_complete(self) -> bool:
        return None not in (self.armor_class, self.attacks, self.damage, self.body_part)


@frozen
class Style(HasTitle):
    UNTITLED = "Unnamed style"

    name: str = ""
    form: str | None = None
    method: str | None = None
    weapons: tuple[str, ...] = ()
    maneuvers: tuple[str, ...] = ()
    rolls: Rolls = Rolls()
    stats: Stats | None = None
    id: str = ""
    master: str = ""
    origin: str = ""
    notes: str = ""
    colour: str = ""
    allow_rule_breaks: bool = False
    # The maneuvers and notes that a player's copy leaves out.
    secrets: tuple[str, ...] = ()
    secret_notes: str = ""
    # The names of the styles that a character made this one from.
    combined_from: tuple[str, ...] = ()
    # The house-ruled entries that it uses, as its file had them. See `with_entries`.
    custom: Entries = field(default=Entries(), compare=False, repr=False)
    extra: Extra = extra_keys()
    # The id of the master's sheet. `master` has its name, so that the style is whole without it.
    master_id: str = ""

    def __post_init__(self) -> None:
        # Nothing is taught twice.
        object.__setattr__(self, "weapons", tuple(dict.fromkeys(self.weapons)))
        object.__setattr__(self, "maneuvers", tuple(dict.fromkeys(self.maneuvers)))

    @property
    def has_secrets(self) -> bool:
        if self.secret_notes.strip():
            return True
        return any(maneuver in self.secrets for maneuver in self.maneuvers)

    @property
    def is_stated(self) -> bool:
        """Whether stated numbers make a form and a method unnecessary."""
        return self.stats is not None and self.stats.is_complete

    def with_an_id(self) -> "Style":
        """Return the style with an id, by which lessons name it. A rolled or typed one has none."""
        return self if self.id else replace(self, id=as_id(whole_title(self)))

    def adding(self, *maneuvers: str) -> "Style":
        return replace(self, maneuvers=self.maneuvers + maneuvers)

    def dropping(self, *maneuvers: str) -> "Style":
        kept = tuple(maneuver for maneuver in self.maneuvers if maneuver not in maneuvers)
        return replace(self, maneuvers=kept)

    def toggling(self, maneuver: str) -> "Style":
        return self.dropping(maneuver) if maneuver in self.maneuvers else self.adding(maneuver)

    def with_roll(self, die: str, face: int | None) -> "Style":
        faces: dict[str, Any] = {die: face}
        return replace(self, rolls=replace(self.rolls, **faces))
