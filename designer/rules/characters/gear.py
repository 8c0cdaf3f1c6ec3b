"""The weapons and armor that a character can take, and the changes that taking them makes."""

from collections.abc import Collection
from dataclasses import replace

from designer.rules.book.gear import SHIELD, Armor, Weapon
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.armor import wear
from designer.rules.characters.character import WEAPON, Character


def order_weapons(book: Rulebook, taught: Collection[str]) -> list[Weapon]:
    """Return all but the arrowheads by name, with the taught ones first."""
    weapons = [weapon for weapon in book.listed.weapons.values() if weapon.can_be_learned]
    return sorted(weapons, key=lambda weapon: (weapon.id not in taught, weapon.title))


def list_weapons_to_learn(book: Rulebook, character: Character) -> list[Weapon]:
    """Return the weapons not yet known, those of the character's styles first."""
    taught: set[str] = set()
    for style in character.styles.values():
        taught.update(style.weapons)
    known = {lesson.subject for lesson in character.lessons if lesson.kind == WEAPON}
    return [weapon for weapon in order_weapons(book, taught) if weapon.id not in known]


def list_arrowheads(book: Rulebook, character: Character) -> list[Weapon]:
    """Return the arrowheads, or none for a character with no bow."""
    weapons = [book.weapons.get(weapon_id) for weapon_id in character.knows(WEAPON)]
    if not any(weapon and weapon.shoots_arrows for weapon in weapons):
        return []
    return [weapon for weapon in book.listed.weapons.values() if not weapon.can_be_learned]


def with_weapon_bonus(character: Character, weapon_id: str, bonus: int) -> Character:
    bonuses = {**character.weapon_bonuses, weapon_id: bonus}
    if not bonus:
        del bonuses[weapon_id]
    return replace(character, weapon_bonuses=bonuses)


def put_on(book: Rulebook, character: Character, armor: Armor) -> Character:
    """Return the character in the armor. A suit or a piece takes the place of a typed AC."""
    typed = None if _gives_armor_class(armor) else character.armor
    return replace(character, armor=typed, worn=wear(book, character.worn, armor))


def take_off(character: Character, armor_id: str) -> Character:
    return replace(character, worn=tuple(each for each in character.worn if each != armor_id))


def with_typed_armor(book: Rulebook, character: Character, armor_class: int | None) -> Character:
    """Return the character with that AC in place of its suit or pieces."""
    for armor_id in character.worn:
        armor = book.armor.get(armor_id)
        if armor and _gives_armor_class(armor):
            character = take_off(character, armor_id)
    return replace(character, armor=armor_class)


def _gives_armor_class(armor: Armor) -> bool:
    return armor.kind != SHIELD and armor.bonus > 0
