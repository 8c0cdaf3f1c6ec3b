"""What can be changed of each kind of entry, as tables of field, label and input."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QPushButton

from designer.rules import InputError, Rulebook
from designer.rules.book.classes import LEVELS, CharacterClass
from designer.rules.book.entries import METHOD_EMBLEMS, MODIFIERS, Entry, Form, Method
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
from designer.rules.book.house_rules import as_printed
from designer.rules.book.maneuver import Maneuver
from designer.rules.dice import Dice
from designer.rules.styles.guidance import describe_modifiers
from designer.rules.styles.numbers import UNARMORED
from designer.rules.text.describe import tag_reaction
from designer.rules.words import count_noun, sentence_case
from designer.ui.house import inputs, maneuver_form
from designer.ui.house.inputs import (
    NAME,
    SECRET_NOTES,
    Field,
    Input,
    Values,
    number,
    one_of,
    steps,
    text_line,
    tick,
)
from designer.ui.theme import theme
from designer.ui.widgets.emblem import emblem_icon
from designer.ui.widgets.fields import DropDown

# Unlike the colour of any printed method.
_FIRST_COLOUR = "#7A5230"
_WEAPON_KINDS = {
    MELEE: "A hand weapon",
    THROWN: "Only thrown",
    LAUNCHER: "A bow, sling or the like",
    AMMUNITION: "An arrowhead",
}
_ARMOR_KINDS = {SUIT: "A whole suit", PIECE: "One piece", SHIELD: "A shield"}


def _is_principal(values: Values) -> bool:
    return bool(values.get("principal", True))


def _read_body_part(text: str) -> str:
    if not text.strip():
        raise InputError("Say what it fights with, such as Hand, or Hand & Foot.")
    return text.strip()


_ARMOR = Field("armor", "AC better by", number(MODIFIERS), _is_principal)
_ATTACKS = Field("attacks", "Adds to attacks", number(MODIFIERS), _is_principal)
FORM_FIELDS = [_ARMOR, _ATTACKS, Field("damage", "Adds to damage", number(MODIFIERS[1:]))]
_METHOD_NUMBERS = [
    _ARMOR,
    _ATTACKS,
    Field("damage", "Adds to damage", number(MODIFIERS, none="By weapon"), _is_principal),
    Field("body_part", "Body part", text_line(_read_body_part), _is_principal),
]


def make_blank_method(name: str) -> Method:
    return Method(
        id="",
        name=name,
        colour=_FIRST_COLOUR,
        armor=1,
        attacks=1,
        damage=2,
        body_part="Hand",
        emblem="mountain",
    )


def list_method_fields(book: Rulebook, method: Method) -> list[Field]:
    """Return the form's rows. Of a printed method, only the numbers can be changed."""
    if method.id in as_printed(book).methods:
        return _METHOD_NUMBERS
    return [
        NAME,
        Field("about", "How it fights", text_line(hint="A line for the wizard")),
        SECRET_NOTES,
        Field("emblem", "Emblem", _make_emblem_input),
        Field("colour", "Colour", _make_colour_input),
        Field("principal", "A style can be built on it", tick),
        Field("secret", "Kept from the players", tick),
        *_METHOD_NUMBERS,
    ]


class _ColourButton(QPushButton):
    picked = Signal()

    def __init__(self, name: str, colour: str) -> None:
        super().__init__("Choose…", autoDefault=False)
        self.setAccessibleName(name)
        self.colour = colour
        self._show_colour()
        self.clicked.connect(self._ask_for_colour)

    def _ask_for_colour(self) -> None:
        chosen = QColorDialog.getColor(QColor(self.colour), self, "The method's colour")
        if chosen.isValid():
            self.colour = chosen.name()
            self._show_colour()
            self.picked.emit()

    def _show_colour(self) -> None:
        swatch = QPixmap(self.iconSize())
        swatch.fill(QColor(self.colour))
        self.setIcon(QIcon(swatch))


def _make_colour_input(name: str, colour: str) -> Input:
    colour_button = _ColourButton(name, colour)
    return Input(colour_button, lambda: colour_button.colour, colour_button.picked)


def _make_emblem_input(name: str, emblem: str) -> Input:
    choice = DropDown(name)
    choice.show_choices(METHOD_EMBLEMS if emblem else {"": "Plain", **METHOD_EMBLEMS}, emblem)
    for key, description in METHOD_EMBLEMS.items():
        choice.setItemIcon(choice.findText(description), emblem_icon(key, theme().text))
    return Input(choice, lambda: choice.chosen, choice.activated)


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


def make_blank_entry(table: str, name: str = "") -> Entry:
    """Return a new entry of that table for the DM to start from. It has no id yet."""
    if table == "maneuvers":
        return Maneuver(
            id="", name=name, method="strike", rank=1, form="hard-soft", cost="attack", roll="hit"
        )
    if table == "weapons":
        return Weapon(
            id="", name=name, damage=Dice.die(6), damage_large=Dice.die(6), exclusive=False
        )
    if table == "methods":
        return make_blank_method(name)
    if table == "armor":
        return Armor(id="", name=name, bonus=2)
    return CharacterClass(id="", name=name, slots=4, levels_per_slot=3, table="fighter")


def copy_entry(entry: Entry) -> Entry:
    """Return a new entry that is like it. It has no id yet."""
    return replace(entry, id="", name=f"{entry.name} (house)")


def fields_of(book: Rulebook, entry: Entry) -> list[Field]:
    if isinstance(entry, Maneuver):
        return maneuver_form.list_maneuver_fields(book, entry)
    if isinstance(entry, Weapon):
        return list_weapon_fields(book)
    if isinstance(entry, Armor):
        return list_armor_fields(book)
    if isinstance(entry, Form):
        return FORM_FIELDS
    if isinstance(entry, Method):
        return list_method_fields(book, entry)
    return _list_class_fields(book)


def describe_entry(book: Rulebook, entry: Entry) -> str:
    """Return a line for the list of entries."""
    if isinstance(entry, Maneuver):
        method = book.methods.get(entry.method)
        method_name = method.title if method else entry.method
        cost = book.vocabulary.costs.get(entry.cost, entry.cost)
        if entry.trigger:
            cost = tag_reaction(cost)
        return f"{method_name} {entry.rank} · {cost}"
    if isinstance(entry, Weapon):
        return describe_weapon(entry)
    if isinstance(entry, Armor):
        return describe_armor(entry)
    if isinstance(entry, Method) and not entry.principal:
        return "Its maneuvers are open to every style"
    if isinstance(entry, Form | Method):
        return describe_modifiers(entry)
    slots = count_noun(entry.slots, "slot")
    gain = "each level" if entry.levels_per_slot == 1 else f"every {entry.levels_per_slot} levels"
    return f"{slots}, and one more {gain} · fights as a {entry.table}"


def _wears_armor(values: Values) -> bool:
    return not values["wears_no_armor"]


def _list_class_fields(book: Rulebook) -> list[Field]:
    tables = {table: table.capitalize() for table in book.tables.to_hit}
    constitution_rows = {"": "The usual"}
    for kind in book.tables.constitution_hit_points:
        constitution_rows[kind] = kind.capitalize()
    return [
        NAME,
        Field("slots", "Starting slots", number(range(51))),
        Field("levels_per_slot", "Levels for each new slot", number(range(1, 100))),
        Field("table", "Attacks as", one_of(tables)),
        Field("save_table", "Saves as", one_of({"": "The same", **tables})),
        Field("hit_die", "Hit die", number(range(1, 21))),
        Field("hit_die_bonus", "Added to each hit die", number(range(11))),
        Field("first_hit_dice", "Hit dice at level 1", number(range(1, 5))),
        Field("first_hit_points", "Extra hit points at level 1", number(range(21))),
        Field("last_hit_die", "Last level with a hit die", number(LEVELS)),
        Field("later_hit_points", "Hit points for each later level", number(range(21))),
        Field("constitution_table", "Constitution counts as", one_of(constitution_rows)),
        Field("level_limit", "Highest level", number(LEVELS, none="No limit")),
        Field("least_scores", "Least scores", inputs.least_scores),
        Field("movement", "Movement from level", steps()),
        Field("wears_no_armor", "Wears no armor", tick),
        Field("permitted_armor", "May wear", inputs.armor_names(book), _wears_armor),
        Field("carries_no_shield", "Carries no shield", tick),
        Field("faster_at", "Levels for 3/2, 2 and 5/2 attacks", inputs.numbers),
        Field("fighter_type", "Is a fighter type", tick),
        Field("specializes", "May specialize", tick),
        Field("save_bonus", "Bonus to saves", number(range(11))),
        Field("spell_save_bonus", "Bonus against spells, from level", steps()),
        Field("armor_bonus", "AC bonus from level", steps()),
        Field("damage_bonus", "Damage bonus from level", steps()),
        Field("weapon_damage", "Weapon damage bonus, from level", steps()),
        Field("free_style", "Starts with a free style", tick),
        Field("free_maneuvers", "Free maneuvers of that style", number(range(5))),
        Field("later_maneuvers", "Another free one at levels", inputs.numbers),
        Field("free_from", "Maneuvers that come with a level", inputs.maneuver_levels(book)),
        Field("ignores_abilities", "Ignores Strength and Dexterity", tick),
        Field("armor_class", "Own AC from level", steps()),
        Field("extra_attacks", "Extra attacks from level", steps(read_value=inputs.read_fraction)),
        Field("extra_dice", "Extra style dice from level", steps()),
        Field("extra_damage", "Extra unarmed damage", steps()),
        Field("chooses", "Has a chosen weapon", tick),
        Field("chosen_hit", "Hit bonus with it, from level", steps()),
        Field("chosen_damage", "Damage bonus with it, from level", steps()),
        Field("natural_armor", "Natural AC, plus Dexterity", number(range(10, 41), none="None")),
        Field("natural_armor_bonus", "Natural AC better by, from level", steps()),
    ]
