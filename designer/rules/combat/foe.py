"""A plain foe, and what the resolver needs to know of any target."""

import re
from dataclasses import dataclass

from designer.rules.book.classes import step_at
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.style import ARMOR_CLASSES, STYLE_ATTACKS
from designer.rules.combat.fighter import Profile
from designer.rules.dice import Dice
from designer.rules.errors import InputError, require_within
from designer.rules.extra import Extra, extra_keys
from designer.rules.terms import Term, Total
from designer.rules.words import one_line

SIZES = {"S": "Small", "M": "Man-sized", "L": "Large"}
SWORD = "sword"
FOE_HIT_POINTS = range(1, 1000)
SAVES = range(1, 31)
_METAL = "hard metal"
_PLUS_PER_DIE = 4


@dataclass(frozen=True)
class HitDice:
    dice: int
    plus: int = 0

    @staticmethod
    def parse(text: str) -> "HitDice":
        compact = re.sub(r"\s", "", text).replace("−", "-")
        if compact in ("1/2", "½", "1/4", "¼"):
            return HitDice(0)
        if not (match := re.fullmatch(r"([0-9]{1,2})([+-][0-9]{1,2})?", compact)):
            raise InputError(
                f'"{text[:40]}" is not a number of hit dice. Write it like 0, 3 or 2+1.'
            )
        return HitDice(int(match[1]), int(match[2] or 0))

    @property
    def is_level_0(self) -> bool:
        """Ruling: anything under one hit die is, 1-1 included."""
        return (self.dice, self.plus) < (1, 0)

    @property
    def against_stunning(self) -> int:
        return self.dice + (self.plus >= _PLUS_PER_DIE)

    @property
    def save_level(self) -> int:
        if (self.dice, self.plus) < (1, -1):
            return 0
        return self.dice + (max(0, self.plus) + _PLUS_PER_DIE - 1) // _PLUS_PER_DIE

    @property
    def usual_hit_points(self) -> int:
        """The average of a d8 for each die."""
        return max(1, (self.dice * 9 + 1) // 2 + self.plus) if self.dice else 3

    def to_hit_zero(self, book: Rulebook) -> int:
        small = book.tables.small_monster_to_hit
        if self.dice > 1:
            return step_at(book.tables.monster_to_hit, self.dice, small["1+"])
        if (self.dice, self.plus) < (1, -1):
            return small["under 1-1"]
        return small["1-1" if self.plus < 0 else "1+" if self.plus else "1"]


@dataclass(frozen=True)
class Foe:
    armor_class: int = 7
    hit_dice: str = "1"
    size: str = "M"
    humanoid: bool = True
    # Against paralyzation. None follows from the hit dice.
    save: int | None = None
    # "sword", another weapon by its material, or nothing.
    weapon: str = ""
    # Constant maneuvers, such as Immovability.
    known: tuple[str, ...] = ()
    # A hard thing to break, whose AC is the DM's call.
    is_object: bool = False
    name: str = ""
    # None is the average for the hit dice.
    hit_points: int | None = None
    attacks: int = 1
    damage: str = "1d6"
    id: str = ""
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        require_within("Armor class", self.armor_class, ARMOR_CLASSES)
        require_within("The save", self.save, SAVES)
        require_within("Hit points", self.hit_points, FOE_HIT_POINTS)
        require_within("Attacks", self.attacks, STYLE_ATTACKS)
        object.__setattr__(self, "size", self.size.strip().upper())
        if self.size not in SIZES:
            raise InputError(f'The size must be S, M or L, not "{self.size[:40]}".')
        HitDice.parse(self.hit_dice)
        Dice.parse(self.damage)

    @property
    def title(self) -> str:
        return one_line(self.name) or "Foe"

    @property
    def full_hit_points(self) -> int:
        return self.hit_points or HitDice.parse(self.hit_dice).usual_hit_points


@dataclass(frozen=True)
class Target:
    armor_class: Total
    hit_dice: HitDice
    save: int
    size: str = "M"
    humanoid: bool = True
    is_object: bool = False
    # The kinds of effect that its maneuvers give it.
    effects: frozenset[str] = frozenset()
    weapon: str = ""
    weapon_save: int = 0
    weapon_damage: Dice = Dice()


def foe_weapons(book: Rulebook) -> dict[str, str]:
    materials = {each: f"Weapon of {each}" for each in book.tables.weapon_saves}
    return {"": "Unarmed", SWORD: "Sword", **materials}


def defences(book: Rulebook) -> list[str]:
    """The maneuvers that matter when a plain foe has them."""
    kinds = ("stand-firm", "no-back", "soft-fall", "armor")
    return [m.id for m in book.maneuvers.values() if m.is_constant and any(map(m.effect, kinds))]


def foe_as_target(book: Rulebook, foe: Foe) -> Target:
    if foe.weapon not in foe_weapons(book):
        choices = ", ".join(filter(None, foe_weapons(book)))
        raise InputError(f'The foe\'s weapon must be one of {choices}, not "{foe.weapon[:40]}".')
    hit_dice = HitDice.parse(foe.hit_dice)
    known = [maneuver for maneuver in book.in_learning_order(foe.known) if maneuver.is_constant]
    hardened = (Term(-e.amount, m.name) for m in known if (e := m.effect("armor")))
    return Target(
        Total((Term(foe.armor_class),)).plus(*hardened),
        hit_dice,
        foe.save or step_at(book.tables.saves["fighter"], hit_dice.save_level, SAVES[-1]),
        foe.size,
        foe.humanoid and not foe.is_object,
        foe.is_object,
        frozenset(effect.kind for maneuver in known for effect in maneuver.success),
        foe.weapon,
        book.tables.weapon_saves.get(_METAL if foe.weapon == SWORD else foe.weapon, 0),
        Dice.parse(foe.damage),
    )


def fighter_as_target(profile: Profile) -> Target:
    weapon, constant = profile.weapon, [m for m in profile.usable if m.is_constant]
    return Target(
        profile.armor_class,
        HitDice(profile.level),
        profile.save.value,
        effects=frozenset(effect.kind for maneuver in constant for effect in maneuver.success),
        weapon=weapon.material if weapon else "",
        weapon_save=profile.book.tables.weapon_saves.get(weapon.material, 0) if weapon else 0,
        weapon_damage=weapon.damage if weapon else Dice(),
    )
