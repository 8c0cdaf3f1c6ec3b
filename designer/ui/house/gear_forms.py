"""The forms of weapons and armor, and their lines in the lists."""

from collections.abc import Callable

from designer.rules import Rulebook
from designer.rules.book.gear import (
    AMMUNITION,
    ARMOR_BONUSES,
    EDGES,
    LAUNCHER,
    MELEE,
    PIECE,
    SHIELD,
    SUIT,
    THROWN,
    Armor,
    Weapon,
)
from designer.rules.styles.numbers import UNARMORED
from designer.rules.words import sentence_case
from designer.ui.house import inputs
from designer.ui.house.field import NAME, SECRET_NOTES, Field, Values
from designer.ui.house.inputs import Input, number, one_of, text_line, tick

_WEAPON_KINDS = {
    MELEE: "A hand weapon",
    THROWN: "Only thrown",
    LAUNCHER: "A bow, sling or the like",
    AMMUNITION: "An arrowhead",
}
_ARMOR_KINDS = {SUIT: "A whole suit", PIECE: "One piece", SHIELD: "A shield"}


def list_weapon_fields(book: Rulebook) -> list[Field]:
    in_use = [weapon.material for weapon in book.listed.weapons.values()]
    materials = {each: sentence_case(each) for each in (*book.tables.weapon_saves, *in_use)}
    is_wielded = _is_kind(MELEE, THROWN, LAUNCHER)
    return [
        NAME,
        Field("other_names", "Other names", inputs.names),
        Field("kind", "Kind", one_of(_WEAPON_KINDS)),
        Field("damage", "Damage", inputs.dice),
        Field("damage_large", "Against large foes", inputs.dice),
        Field("edge", "Edged or blunt", _make_edge_input),
        Field("hands", "Takes", _make_hands_input, is_wielded),
        Field("ranges", "Ranges in feet, if any", inputs.ranges, is_wielded),
        Field("rate_of_fire", "Shots a round", inputs.fraction, _is_shot_or_thrown),
        Field("shoots_arrows", "Shoots arrows", tick, _is_kind(LAUNCHER)),
        Field("exclusive", "For martial arts only", tick, is_wielded),
        Field("ninja_weapon", "A ninja weapon", tick, is_wielded),
        Field("material", "Made of", one_of(materials)),
        Field("about", "Note", text_line()),
        SECRET_NOTES,
    ]


def list_armor_fields(book: Rulebook) -> list[Field]:
    areas = {
        armor.area: sentence_case(armor.area) for armor in book.listed.armor.values() if armor.area
    }
    is_piece = _is_kind(PIECE)
    return [
        NAME,
        Field("kind", "Kind", one_of(_ARMOR_KINDS)),
        Field("bonus", "AC better by", number(ARMOR_BONUSES)),
        Field("area", "Worn on", one_of({"": "A place of its own", **areas}), is_piece),
        Field("hangs_from", "Needs a piece on", one_of({"": "Nothing", **areas}), is_piece),
        Field("front_only", "Covers the front only", tick),
        Field("takes_a_hand", "Takes a hand", tick, _is_kind(SHIELD)),
        Field("about", "Note", text_line()),
        SECRET_NOTES,
    ]


def describe_weapon(weapon: Weapon) -> str:
    parts = [weapon.damage_text]
    if weapon.exclusive:
        parts.append("martial arts only")
    if weapon.hands == 2:
        parts.append("two hands")
    if reaches := weapon.feet_by_band.values():
        verb = "shot" if weapon.kind == LAUNCHER else "thrown"
        parts.append(f"{verb} up to {max(reaches)} feet")
    if weapon.other_names:
        parts.append(f"also called {', '.join(weapon.other_names)}")
    return " · ".join(parts)


def describe_armor(armor: Armor) -> str:
    if armor.kind == SUIT:
        return f"Suit · AC {UNARMORED - armor.bonus}"
    parts = [sentence_case(armor.kind), armor.area]
    if armor.bonus:
        parts.append(f"AC better by {armor.bonus}")
    return " · ".join(part for part in parts if part)


def _make_edge_input(name: str, edge: str) -> Input:
    return one_of({each: sentence_case(each) for each in EDGES})(name, edge or EDGES[-1])


def _make_hands_input(name: str, hands: int | None) -> Input:
    return one_of({1: "One hand", 2: "Two hands"})(name, hands or 1)


def _is_kind(*kinds: str) -> Callable[[Values], bool]:
    return lambda values: values["kind"] in kinds


def _is_shot_or_thrown(values: Values) -> bool:
    if values["kind"] == MELEE:
        return bool(values["ranges"])
    return values["kind"] in (THROWN, LAUNCHER)
