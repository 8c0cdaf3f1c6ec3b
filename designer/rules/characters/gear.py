"""The weapons and the armor that a character can have, and what it wears."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from designer.rules.book.gear import PIECE, SHIELD, SUIT, Armor, Weapon
from designer.rules.book.rulebook import Rulebook
from designer.rules.characters.character import WEAPON, Character
from designer.rules.frozen import frozen
from designer.rules.styles.numbers import UNARMORED
from designer.rules.terms import Term, Total


@frozen
class Outfit:
    # An AC that was typed, in place of a suit or pieces.
    typed: int | None = None
    # The suit, or the pieces, that count.
    body: tuple[Armor, ...] = ()
    shield: Armor | None = None
    # A sentence for each thing that is worn and doesn't count.
    why_idle: tuple[str, ...] = ()

    @property
    def is_armored(self) -> bool:
        """Ruling: a shield is not armor that is worn, and nor is a hat that leaves AC as it is."""
        return self.typed is not None or any(each.bonus for each in self.body)

    def armor_class(self, *, from_behind: bool = False) -> Total:
        """Return the AC without the shield."""
        if self.typed is not None:
            return Total.of(self.typed, "armor")
        total = Total.of(UNARMORED, "unarmored")
        for armor in self.body:
            if from_behind and armor.front_only:
                continue
            if armor.kind == SUIT:
                return Total.of(UNARMORED - armor.bonus, armor.title.lower())
            total = total.plus(Term(-armor.bonus, armor.title.lower()))
        return total


def make_outfit(book: Rulebook, worn_ids: Iterable[str], typed: int | None = None) -> Outfit:
    """Ids that the rules lack are passed over here. To do tells of them."""
    worn = [book.armor[each] for each in dict.fromkeys(worn_ids) if each in book.armor]
    worn.sort(key=lambda armor: -armor.bonus)
    shields = [armor for armor in worn if armor.kind == SHIELD]
    suits = [armor for armor in worn if armor.kind == SUIT]
    pieces = [armor for armor in worn if armor.kind == PIECE]

    body = []
    why_idle = [f"{_name(each)} adds nothing to another shield." for each in shields[1:]]
    for armor in (*suits, *pieces):
        if not armor.bonus:
            body.append(armor)
        elif typed is not None:
            why_idle.append(f"{_name(armor)} doesn't count, as an AC is typed in its place.")
        elif reason := _why_idle(armor, body, pieces):
            why_idle.append(reason)
        else:
            body.append(armor)
    return Outfit(typed, tuple(body), next(iter(shields), None), tuple(why_idle))


def wear(book: Rulebook, worn_ids: Iterable[str], armor: Armor) -> tuple[str, ...]:
    """Return what is worn once the armor is put on, and what it can't go with is taken off."""
    kept = []
    for worn_id in worn_ids:
        worn = book.armor.get(worn_id)
        if worn is None or not _takes_place_of(armor, worn):
            kept.append(worn_id)
    return (*kept, armor.id)


def _takes_place_of(new: Armor, old: Armor) -> bool:
    if SHIELD in (new.kind, old.kind):
        return new.kind == old.kind
    if SUIT in (new.kind, old.kind):
        return new.id == old.id or bool(new.bonus and old.bonus)
    return new.id == old.id or (new.area != "" and new.area == old.area)


def _why_idle(armor: Armor, counted: list[Armor], pieces: list[Armor]) -> str:
    for other in counted:
        if other.bonus and _takes_place_of(armor, other):
            return f"{_name(armor)} adds nothing to the {other.title.lower()}."
    if armor.hangs_from and not any(piece.area == armor.hangs_from for piece in pieces):
        return f"{_name(armor)} can't be worn without a piece on the {armor.hangs_from}."
    return ""


def _name(armor: Armor) -> str:
    return f"The {armor.title.lower()}"


def order_weapons(book: Rulebook, taught: Collection[str]) -> list[Weapon]:
    """Return all but the arrowheads by name, with the taught ones first."""
    return sorted(
        book.learnable_weapons, key=lambda weapon: (weapon.id not in taught, weapon.title)
    )


def list_weapons_to_learn(book: Rulebook, character: Character) -> list[Weapon]:
    """Return the weapons not yet known, those of the character's styles first."""
    taught = {weapon for style in character.styles.values() for weapon in style.weapons}
    known = character.list_subjects(WEAPON)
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
