"""A plain foe: its numbers, its attacks as they are written, and those that ship with the app."""

import re
from collections.abc import Iterable
from dataclasses import field, replace
from functools import cache

from designer.rules.book.classes import BONUSES, MOVEMENTS, step_at
from designer.rules.book.creatures import FOE_HIT_POINTS, MAN_SIZED, SIZES, SWORD, HitDice
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import PARALYZATION, SAVE_FIELDS
from designer.rules.book.rulebook import Rulebook
from designer.rules.book.spelling import read_range, squash_text
from designer.rules.book.standard import read_shipped
from designer.rules.book.style import ARMOR_CLASSES, STYLE_ATTACKS, Style
from designer.rules.dice import Dice
from designer.rules.errors import InputError, quote_input, require_within
from designer.rules.frozen import Extra, extra_keys, frozen
from designer.rules.names import HasTitle
from designer.rules.words import count_noun

SAVES = range(1, 31)
REGENERATION = range(100)
_METAL = "hard metal"
_SUM_OF_NUMBERS = re.compile(r"[0-9]\s*[-+−]")


@frozen
class RoutineAttack:
    """One of a monster's attacks, where they differ."""

    damage: str
    name: str = ""
    extra: Extra = extra_keys()

    def __post_init__(self) -> None:
        Dice.parse(self.damage)


@frozen
class Foe(HasTitle):
    UNTITLED = "Foe"

    armor_class: int = 7
    hit_dice: str = "1"
    size: str = MAN_SIZED
    humanoid: bool = True
    # Against paralyzation. None follows from the hit dice.
    save: int | None = None
    # "sword", another weapon by its material, or nothing.
    weapon: str = ""
    # Constant maneuvers, such as Immovability, and any of its style.
    known: tuple[str, ...] = ()
    # A hard thing to break, whose AC is the DM's call.
    is_object: bool = False
    name: str = ""
    # None is the average for the hit dice.
    hit_points: int | None = None
    attacks: int = 1
    damage: str = "1d6"
    id: str = ""
    # Its attacks in their order. It takes the place of `attacks` and `damage`.
    routine: tuple[RoutineAttack, ...] = ()
    extra: Extra = extra_keys()
    # The house maneuvers among those that it knows, as its file had them.
    custom: Entries = field(default=Entries(), compare=False, repr=False)
    hit_bonus: int = 0
    # The hit points that it regains as each round ends.
    regeneration: int = 0
    notes: str = ""
    # Its own copy. Of the style's maneuvers it has those in `known`.
    style: Style | None = None
    # Its attacks are missiles, such as arrows.
    shoots: bool = False
    # What a player's copy leaves out.
    secret_notes: str = ""
    # In inches. None is not known.
    movement: int | None = None

    def __post_init__(self) -> None:
        require_within("Armor class", self.armor_class, ARMOR_CLASSES)
        require_within("The save", self.save, SAVES)
        require_within("Hit points", self.hit_points, FOE_HIT_POINTS)
        require_within("The hit bonus", self.hit_bonus, BONUSES)
        require_within("Regeneration", self.regeneration, REGENERATION)
        require_within("Movement", self.movement, MOVEMENTS)
        require_within("Attacks", self.attacks, STYLE_ATTACKS)
        require_within("The attacks of a routine", len(self.routine), range(STYLE_ATTACKS.stop))
        object.__setattr__(self, "size", self.size.strip().upper())
        if self.size not in SIZES:
            raise InputError(f"The size must be S, M or L, not {quote_input(self.size)}.")
        HitDice.parse(self.hit_dice)
        Dice.parse(self.damage)

    @property
    def every_attack(self) -> tuple[RoutineAttack, ...]:
        return self.routine or (RoutineAttack(self.damage),) * self.attacks

    @property
    def full_hit_points(self) -> int:
        return self.hit_points or HitDice.parse(self.hit_dice).usual_hit_points


def foe_weapons(book: Rulebook) -> dict[str, str]:
    materials = {material: f"Weapon of {material}" for material in book.tables.weapon_saves}
    return {"": "No weapon", SWORD: "Sword", **materials}


def constant_maneuvers(book: Rulebook) -> list[str]:
    """Return the ids of the maneuvers that work for a plain foe."""
    return [maneuver.id for maneuver in book.listed.maneuvers.values() if maneuver.is_constant]


def foe_save(book: Rulebook, foe: Foe) -> int:
    return foe_saves(book, foe)[PARALYZATION]


def foe_saves(book: Rulebook, foe: Foe) -> dict[str, int]:
    """Return all five. A save that is typed is the one against paralyzation."""
    level = HitDice.parse(foe.hit_dice).save_level
    saves = {}
    for danger, table in SAVE_FIELDS.items():
        saves[danger] = step_at(getattr(book.tables, table).get("fighter", {}), level, SAVES[-1])
    saves[PARALYZATION] = foe.save or saves[PARALYZATION]
    return saves


def foe_weapon_save(book: Rulebook, foe: Foe) -> int:
    material = _METAL if foe.weapon == SWORD else foe.weapon
    return book.tables.weapon_saves.get(material, 0)


def weapon_word(book: Rulebook, weapon_id: str) -> str:
    """Return what a sentence calls anyone's weapon, such as "sai", "steel cloth" or "sword"."""
    entry = book.weapon_in_hand(weapon_id) or book.find_maneuver(weapon_id)
    if entry:
        return entry.title.lower()
    return SWORD if weapon_id == SWORD else "weapon"


@cache
def list_stock_foes() -> tuple[Foe, ...]:
    """Return them by name. They have no ids, so that none is taken for a saved foe."""
    foes: tuple[Foe, ...] = read_shipped("stock/foes.json", tuple[Foe, ...])
    return tuple(sorted(foes, key=lambda foe: foe.name))


def correct_stock_foes(saved: Iterable[Foe]) -> list[Foe]:
    """Return the stock foes, with a saved foe in place of each that has its name."""
    by_name = {squash_text(foe.name): foe for foe in saved}
    return [by_name.get(squash_text(foe.name), foe) for foe in list_stock_foes()]


def read_attack_damage(text: str) -> str:
    """Return one attack's damage as dice. Raises `InputError`."""
    text = text.strip()
    if dice := read_range(text):
        return str(dice)
    # As dice, a slip such as "8-2" would be a sum.
    if "d" not in text.lower() and _SUM_OF_NUMBERS.search(text):
        raise InputError(f"{quote_input(text)} is not damage. Write it like 1d6+1 or 2-7.")
    Dice.parse(text)
    return text


def write_damage(foe: Foe) -> str:
    """Return "1d6", or "1d4+1/1d4+1/1d10" for a routine."""
    return "/".join(attack.damage for attack in foe.routine) or foe.damage


def write_attack_names(foe: Foe) -> str:
    return "/".join(attack.name for attack in foe.routine).rstrip("/")


def with_written_attacks(foe: Foe, damage: str, names: str = "", attacks: int = 1) -> Foe:
    """Return the foe with those attacks. Raises `InputError`.

    A single damage is that of each of `attacks`.
    """
    damages = [read_attack_damage(part) for part in damage.split("/")]
    if len(damages) == 1:
        if not names.strip("/ "):
            return replace(foe, attacks=attacks, damage=damages[0], routine=())
        damages *= attacks
    routine = []
    for index, name in enumerate(_read_names(foe, names, len(damages))):
        if index < len(foe.routine):
            routine.append(replace(foe.routine[index], damage=damages[index], name=name))
        else:
            routine.append(RoutineAttack(damages[index], name))
    return replace(foe, routine=tuple(routine))


def _read_names(foe: Foe, text: str, attacks: int) -> list[str]:
    """Return a name for each attack, which is empty where none is given."""
    if text == write_attack_names(foe) and attacks == len(foe.routine):
        # A name from a file may have a slash of its own.
        return [attack.name for attack in foe.routine]
    names = [name.strip() for name in text.rstrip("/ ").split("/")]
    if len(names) > attacks:
        raise InputError(f"There are {len(names)} names for {count_noun(attacks, 'attack')}.")
    return names + [""] * (attacks - len(names))


def tell_dice_taken(damage: str) -> str:
    """Return a sentence with the dice for the typed damage, or nothing if it has no range."""
    parts = damage.split("/")
    if not any(read_range(part) for part in parts):
        return ""
    return f"That is rolled as {' / '.join(map(read_attack_damage, parts))}."
