"""What can be changed of each kind of entry, as tables of field, label and input."""

from dataclasses import replace

from designer.rules import Rulebook
from designer.rules.book.classes import LEVELS, CharacterClass
from designer.rules.book.entries import Entry, Form, Method
from designer.rules.book.gear import Armor, Weapon
from designer.rules.book.maneuver import Maneuver
from designer.rules.dice import Dice
from designer.rules.styles.guidance import describe_modifiers
from designer.rules.text.describe import tag_reaction
from designer.rules.words import count_noun
from designer.ui.house import gear_forms, inputs, maneuver_form, method_form
from designer.ui.house.field import NAME, Field, Values
from designer.ui.house.inputs import number, one_of, steps, tick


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
        return method_form.make_blank_method(name)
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
        return gear_forms.list_weapon_fields(book)
    if isinstance(entry, Armor):
        return gear_forms.list_armor_fields(book)
    if isinstance(entry, Form):
        return method_form.FORM_FIELDS
    if isinstance(entry, Method):
        return method_form.list_method_fields(book, entry)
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
        return gear_forms.describe_weapon(entry)
    if isinstance(entry, Armor):
        return gear_forms.describe_armor(entry)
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
