"""Weapons and armor, as the rulebook lists them."""

from fractions import Fraction

from designer.rules.dice import Dice
from designer.rules.errors import InputError, require_among, require_within
from designer.rules.frozen import Extra, extra_keys, frozen
from designer.rules.names import HasTitle

MELEE = "melee"
THROWN = "thrown"
LAUNCHER = "launcher"
# An arrowhead, which takes the place of a bow's damage.
AMMUNITION = "ammunition"
WEAPON_KINDS = (MELEE, THROWN, LAUNCHER, AMMUNITION)
# An edged weapon cuts or pierces, and a blunt one does neither.
EDGED = "edged"
BLUNT = "blunt"
EDGES = (EDGED, BLUNT, "either")
# What each band adds to a roll to hit.
RANGE_MODIFIERS = {"short": 0, "medium": -2, "long": -5}
RANGE_BANDS = tuple(RANGE_MODIFIERS)
RANGES = range(10_000)
_MOST_SHOTS = 20
_MOST_ROUNDS_A_SHOT = 4

SUIT = "suit"
PIECE = "piece"
SHIELD = "shield"
ARMOR_KINDS = (SUIT, PIECE, SHIELD)
ARMOR_BONUSES = range(21)


@frozen
class Weapon(HasTitle):
    id: str
    name: str
    damage: Dice
    damage_large: Dice
    # On the martial-arts-only list.
    exclusive: bool
    about: str = ""
    # For its save against crushing blow.
    material: str = "hard metal"
    # None is one.
    hands: int | None = None
    extra: Extra = extra_keys()

    other_names: tuple[str, ...] = ()
    # On the second list: anyone can use it, and styles are known to teach it.
    suits_styles: bool = False
    kind: str = MELEE
    # Shots a round.
    rate_of_fire: Fraction = Fraction(1)
    # In feet, for each of `RANGE_BANDS`, with 0 for a band that it lacks.
    # A melee weapon that has ranges can be thrown.
    ranges: tuple[int, ...] = ()
    shoots_arrows: bool = False
    ninja_weapon: bool = False
    # One of `EDGES`. With none given, it serves as either.
    edge: str = ""
    # What a player's copy leaves out.
    secret_notes: str = ""

    def __post_init__(self) -> None:
        require_within("A weapon's hands", self.hands, range(1, 3))
        require_among("A weapon must be of the kind", self.kind, WEAPON_KINDS)
        if self.edge:
            require_among("A weapon is", self.edge, EDGES)
        rate = self.rate_of_fire
        if not 0 < rate <= _MOST_SHOTS or rate.denominator > _MOST_ROUNDS_A_SHOT:
            raise InputError(f"{rate} is not a rate of fire. Write it like 2, 3/2 or 1/2.")
        if len(self.ranges) not in (0, len(RANGE_BANDS)):
            raise InputError("A weapon has three ranges: short, medium and long.")
        for feet in self.ranges:
            require_within("A range", feet, RANGES)
        reaches = [feet for feet in self.ranges if feet]
        if reaches != sorted(reaches):
            raise InputError("A weapon's ranges go from the shortest to the longest.")

    def serves_as(self, edge: str) -> bool:
        return self.edge == edge or self.edge not in (EDGED, BLUNT)

    @property
    def hands_needed(self) -> int:
        return self.hands or 1

    @property
    def is_missile(self) -> bool:
        return self.kind in (THROWN, LAUNCHER)

    @property
    def can_be_thrown(self) -> bool:
        """Whether it is a melee weapon that can be thrown as well."""
        return self.kind == MELEE and any(self.ranges)

    @property
    def can_be_learned(self) -> bool:
        return self.kind != AMMUNITION

    @property
    def does_damage(self) -> bool:
        return self.damage.most > 0 or self.damage_large.most > 0

    @property
    def damage_text(self) -> str:
        """Its damage against small or medium foes and against large ones, as "1d6/1d4"."""
        return f"{self.damage}/{self.damage_large}" if self.does_damage else "no damage"

    @property
    def feet_by_band(self) -> dict[str, int]:
        """How far each of its range bands reaches."""
        bands = zip(RANGE_BANDS, self.ranges, strict=False)
        return {band: feet for band, feet in bands if feet}


@frozen
class Armor(HasTitle):
    id: str
    name: str
    kind: str = SUIT
    # How much better than AC 10 it makes its wearer.
    bonus: int = 0
    about: str = ""
    # Of two pieces on one area of the body, only the better counts.
    area: str = ""
    # A piece that counts only when there is a piece on this area.
    hangs_from: str = ""
    # It does nothing against an attack from behind.
    front_only: bool = False
    takes_a_hand: bool = False
    extra: Extra = extra_keys()
    # What a player's copy leaves out.
    secret_notes: str = ""

    def __post_init__(self) -> None:
        require_among("Armor must be of the kind", self.kind, ARMOR_KINDS)
        require_within("What armor takes off AC", self.bonus, ARMOR_BONUSES)


def as_thrown(weapon_id: str) -> str:
    """Return what stands for a melee weapon in hand when it is to be thrown."""
    return f"{weapon_id}:{THROWN}"


def without_throwing(in_hand: str) -> str:
    """Return "dagger" for "dagger:thrown". Any other id stays as it is."""
    return in_hand.removesuffix(f":{THROWN}")
