"""What can be changed of each kind of entry, as tables of field, label and input."""

from typing import Any

from designer.rules import Dice, Maneuver, Rulebook
from designer.rules.book.classes import CharacterClass
from designer.rules.book.entries import MODIFIERS, Entry, Form, Method, Weapon
from designer.rules.book.maneuver import RANKS
from designer.rules.styles.guidance import describe_modifiers
from designer.rules.words import count_noun
from designer.ui.house import inputs
from designer.ui.house.inputs import Maker, number, one_of, steps, tick, typed

Fields = list[tuple[str, str, Maker]]
_NAME: tuple[str, str, Maker] = ("name", "Name", typed())
_MODIFIERS: Fields = [
    ("armor", "AC better by", number(MODIFIERS)),
    ("attacks", "Attacks", number(MODIFIERS)),
]


def blank(table: str, name: str = "") -> Entry:
    if table == "maneuvers":
        return Maneuver("", name, "strike", 1, "hard-soft", "attack", roll="hit")
    if table == "weapons":
        return Weapon("", name, Dice.die(6), Dice.die(6), exclusive=False)
    return CharacterClass("", name, 4, 3, "fighter")


def fields_of(book: Rulebook, entry: Entry) -> Fields:
    def names(table: Any) -> Maker:
        return one_of({key: each.name for key, each in table.items()})

    if isinstance(entry, Maneuver):
        costs = {key: text for key, text in book.vocabulary.costs.items() if key != "secret"}
        saves = {None: "No save", 0: "A save negates it"} | {
            n: f"A save at {n:+} negates it" for n in range(-6, 7) if n
        }
        return [
            _NAME,
            ("method", "Method", names(book.methods)),
            ("rank", "Rank", number(RANKS)),
            ("form", "Form", names(book.forms)),
            ("cost", "Cost", one_of(costs)),
            ("roll", "Roll", one_of(book.vocabulary.rolls)),
            ("save", "Save", one_of(saves)),
            ("summary", "Flavour", typed(hint="A line for the card")),
            ("note", "Own rules", inputs.paragraph),
        ]
    if isinstance(entry, Weapon):
        return [
            _NAME,
            ("damage", "Damage", inputs.dice),
            ("damage_large", "Against large foes", inputs.dice),
            ("exclusive", "For martial arts only", tick),
            ("hands", "Takes", one_of({None: "The usual", 1: "One hand", 2: "Two hands"})),
            ("material", "Made of", one_of({each: each for each in book.tables.weapon_saves})),
            ("about", "Looks like", typed()),
        ]
    if isinstance(entry, Form):
        return [*_MODIFIERS, ("damage", "Damage", number(MODIFIERS[1:]))]
    if isinstance(entry, Method):
        return [
            *_MODIFIERS,
            ("damage", "Damage", number(MODIFIERS, "By weapon")),
            ("body_part", "Body part", typed()),
        ]
    tables = {each: each.capitalize() for each in book.tables.to_hit}
    return [
        _NAME,
        ("slots", "Starting slots", number(range(51))),
        ("levels_per_slot", "Levels for each new slot", number(range(1, 100))),
        ("table", "Attacks as", one_of(tables)),
        ("save_table", "Saves as", one_of({"": "The same", **tables})),
        ("hit_die", "Hit die", number(range(1, 21))),
        ("faster_at", "Levels for 3/2, 2/1, 5/2", inputs.numbers),
        ("fighter_type", "Is a fighter type", tick),
        ("specializes", "May specialize", tick),
        ("save_bonus", "Bonus to saves", number(range(11))),
        ("armor_bonus", "AC bonus from level", steps()),
        ("damage_bonus", "Damage bonus from level", steps()),
        ("free_style", "One style free", tick),
        ("free_maneuvers", "Its maneuvers free", number(range(5))),
        ("later_maneuvers", "One more free at levels", inputs.numbers),
        ("ignores_abilities", "No Strength or Dexterity", tick),
        ("armor_class", "Own AC from level", steps()),
        ("extra_attacks", "Extra attacks from level", steps(value=inputs.read_fraction)),
        ("extra_dice", "Extra style dice from level", steps()),
        ("extra_damage", "Extra unarmed damage", steps()),
        ("chooses", "Has a chosen weapon", tick),
        ("chosen_hit", "Its hit bonus from level", steps()),
        ("chosen_damage", "Its damage from level", steps()),
        ("natural_armor", "Natural AC, plus Dexterity", number(range(10, 41), "None")),
        ("natural_armor_bonus", "Better by, from level", steps()),
    ]


def about(book: Rulebook, entry: Entry) -> str:
    """A line for the list."""
    if isinstance(entry, Maneuver):
        method = book.methods.get(entry.method)
        return (
            f"{method.name if method else entry.method} {entry.rank} · "
            f"{book.vocabulary.costs.get(entry.cost, entry.cost)}"
        )
    if isinstance(entry, Weapon):
        return f"{entry.damage}/{entry.damage_large}" + " · martial arts only" * entry.exclusive
    if isinstance(entry, Form | Method):
        return describe_modifiers(entry)
    return (
        f"{count_noun(entry.slots, 'slot')}, and one every "
        f"{entry.levels_per_slot} · fights as a {entry.table}"
    )
