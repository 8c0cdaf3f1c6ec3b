"""What can be changed of each kind of entry, as tables of field, label and input."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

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
from designer.rules.book.maneuver import (
    ACTION_COSTS,
    AMOUNTS,
    ATTACKS_BY_COST,
    RANKS,
    ROLLS,
    SAVE_FIELDS,
    SECRET,
    TARGETS,
    Maneuver,
)
from designer.rules.dice import Dice
from designer.rules.words import sentence_case, write_signed
from designer.ui.house import inputs
from designer.ui.house.inputs import Input, InputMaker, number, one_of, steps, text_line, tick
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
# The key of a value that no input holds: whether a save is asked for outside the form.
HAS_OTHER_SAVE = "has_other_save"
_SAVE_MODIFIERS = range(-6, 7)
_FEET_A_LEVEL = range(1, 100)
# A number of rolls, and of targets.
ONE_BLOW = (1, 1)
# What each input of the form holds, by its field's name. None is one that can't be read.
Values = Mapping[str, Any]


def _always(_values: Values) -> bool:
    return True


class Field(NamedTuple):
    # The name of the entry's attribute.
    name: str
    label: str
    make_input: InputMaker
    # While this is false the row is hidden, and the entry gets the attribute's default.
    applies: Callable[[Values], bool] = _always


NAME = Field("name", "Name", inputs.name_line)
SECRET_NOTES = Field("secret_notes", "Secret notes", inputs.secret_notes)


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
    if table == "armor":
        return Armor(id="", name=name, bonus=2)
    return CharacterClass(id="", name=name, slots=4, levels_per_slot=3, table="fighter")


def fields_of(book: Rulebook, entry: Entry) -> list[Field]:
    if isinstance(entry, Maneuver):
        return _list_maneuver_fields(book, entry)
    if isinstance(entry, Weapon):
        return _list_weapon_fields(book)
    if isinstance(entry, Armor):
        return _list_armor_fields(book)
    if isinstance(entry, Form):
        return _FORM_FIELDS
    if isinstance(entry, Method):
        return _list_method_fields(book, entry)
    return _list_class_fields(book)


def _is_principal(values: Values) -> bool:
    return bool(values.get("principal", True))


def _read_body_part(text: str) -> str:
    if not text.strip():
        raise InputError("Say what it fights with, such as Hand, or Hand & Foot.")
    return text.strip()


_ARMOR = Field("armor", "AC better by", number(MODIFIERS), _is_principal)
_ATTACKS = Field("attacks", "Adds to attacks", number(MODIFIERS), _is_principal)
_FORM_FIELDS = [_ARMOR, _ATTACKS, Field("damage", "Adds to damage", number(MODIFIERS[1:]))]
_METHOD_NUMBERS = [
    _ARMOR,
    _ATTACKS,
    Field("damage", "Adds to damage", number(MODIFIERS, none="By weapon"), _is_principal),
    Field("body_part", "Body part", text_line(_read_body_part), _is_principal),
]


def _list_method_fields(book: Rulebook, method: Method) -> list[Field]:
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


def _list_weapon_fields(book: Rulebook) -> list[Field]:
    in_use = [weapon.material for weapon in book.listed.weapons.values()]
    materials = {each: sentence_case(each) for each in (*book.tables.weapon_saves, *in_use)}
    is_wielded = _is_kind(MELEE, THROWN, LAUNCHER)
    return [
        NAME,
        Field("other_names", "Other names", inputs.names),
        Field("kind", "Kind", one_of(_WEAPON_KINDS)),
        Field("damage", "Damage", inputs.dice),
        Field("damage_large", "Against large foes", inputs.dice),
        Field("edge", "Edged or blunt", one_of({each: sentence_case(each) for each in EDGES})),
        Field("hands", "Takes", one_of({1: "One hand", 2: "Two hands"}), is_wielded),
        Field("ranges", "Ranges in feet, if any", inputs.ranges, is_wielded),
        Field("rate_of_fire", "Shots a round", inputs.fraction, _is_shot_or_thrown),
        Field("shoots_arrows", "Shoots arrows", tick, _is_kind(LAUNCHER)),
        Field("exclusive", "For martial arts only", tick, is_wielded),
        Field("ninja_weapon", "A ninja weapon", tick, is_wielded),
        Field("material", "Made of", one_of(materials)),
        Field("about", "Note", text_line()),
        SECRET_NOTES,
    ]


def _list_armor_fields(book: Rulebook) -> list[Field]:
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


def _is_kind(*kinds: str) -> Callable[[Values], bool]:
    return lambda values: values["kind"] in kinds


def _is_shot_or_thrown(values: Values) -> bool:
    if values["kind"] == MELEE:
        return bool(values["ranges"])
    return values["kind"] in (THROWN, LAUNCHER)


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


def _list_maneuver_fields(book: Rulebook, maneuver: Maneuver) -> list[Field]:
    words = book.vocabulary
    costs = {key: text for key, text in words.costs.items() if key != SECRET}
    dangers = {danger: danger.capitalize() for danger in SAVE_FIELDS}
    fields = [
        NAME,
        Field("method", "Method", one_of(_name_entries(book.listed.methods))),
        Field("rank", "Rank", number(RANKS)),
        Field("form", "Form", one_of(_name_entries(book.listed.forms))),
        Field("cost", "Cost", one_of(costs)),
        Field("trigger", "Used", one_of(words.moments), _can_be_a_reaction),
        Field("roll", "Roll", one_of(words.rolls), _is_done),
        Field("hit_bonus", "Bonus to hit", number(AMOUNTS), _is_rolled_action),
        Field("blows", "Blows", one_of(_name_blows()), _has_blows),
        Field("feet", "Range", number(_FEET_A_LEVEL, "Touch", " ft for each level"), _can_reach),
        Field("save", "Save", save_choice(), _is_done),
        Field("save_against", "Save against", one_of(dangers), _has_save),
        Field("summary", "Description", text_line(hint="A line for the card")),
        Field("note", "Own rules", inputs.paragraph),
        SECRET_NOTES,
        Field("outside_duels", "No use in a duel", tick, _has_own_rules),
    ]
    if maneuver.credit:
        fields.append(Field("credit", "Credit", text_line()))
    if maneuver.id not in as_printed(book).maneuvers:
        fields.append(Field("may_be_rolled", "In rolled styles", tick))
        fields.append(Field("secret", "Kept from the players", tick))
    return fields


def save_choice() -> InputMaker:
    saves = {None: "No save", 0: "A save negates it"}
    for modifier in _SAVE_MODIFIERS:
        if modifier != 0:
            saves[modifier] = f"A save at {write_signed(modifier)} negates it"
    return one_of(saves)


def _name_entries(table: Mapping[str, Entry]) -> dict[str, str]:
    return {entry_id: entry.title for entry_id, entry in table.items()}


def _name_blows() -> dict[tuple[int, int], str]:
    """Return the words for each number of rolls and of targets."""
    names = {ONE_BLOW: "One, on one foe"}
    for rolls in ROLLS[1:]:
        names[rolls, 1] = f"{rolls} on one foe"
    for targets in TARGETS[1:]:
        names[targets, targets] = f"{targets} foes, a roll for each"
        names[1, targets] = f"{targets} foes, one roll"
    return names


def _can_be_a_reaction(values: Values) -> bool:
    return values["cost"] in ATTACKS_BY_COST


def _is_reaction(values: Values) -> bool:
    return _can_be_a_reaction(values) and bool(values["trigger"])


def _is_done(values: Values) -> bool:
    """Return whether it is something that one does, and is not always at work."""
    return bool(values["cost"] != "constant")


def _is_action(values: Values) -> bool:
    return values["cost"] in ACTION_COSTS or _is_reaction(values)


def _is_rolled_action(values: Values) -> bool:
    return _is_action(values) and values["roll"] != "none"


def _has_blows(values: Values) -> bool:
    """One that has several keeps them in sight, even if it loses its roll."""
    return _is_action(values) and (values["roll"] == "hit" or values["blows"] != ONE_BLOW)


def _can_reach(values: Values) -> bool:
    return _is_done(values) and not _is_reaction(values)


def _has_own_rules(values: Values) -> bool:
    return bool(values["note"])


def _has_save(values: Values) -> bool:
    return _is_done(values) and (values["save"] is not None or values[HAS_OTHER_SAVE])
