"""What the player types in: name, class, scores, armor and notes."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from designer.rules.book.classes import ABILITIES, BONUSES, LEVELS, PERCENTILES, SCORES
from designer.rules.characters.character import HIT_POINTS, WEAPON
from designer.rules.characters.costs import character_class
from designer.rules.characters.lessons import with_class, with_level
from designer.rules.styles.numbers import UNARMORED
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.characters.other_slots import OtherSlots
from designer.ui.text_size import em
from designer.ui.widgets.basics import caption, label
from designer.ui.widgets.fields import DropDown, LineField, NumberField, TextField, form
from designer.ui.widgets.layouts import column, row

_ARMORS = range(UNARMORED - 1, -6, -1)
_BONUSES = {"hit_bonus": "Hit", "damage_bonus": "Dmg", "armor_bonus": "AC"}


class DetailsForm(QWidget):
    def __init__(self, desk: OpenCharacter) -> None:
        super().__init__()
        self._desk = desk
        self.name = LineField("Name")
        self.first, self.second = DropDown("Class"), DropDown("Second class")
        self.chosen, self.armor = DropDown("Chosen weapon or style"), DropDown("Armor")
        self.numbers = {
            "level": NumberField("Level", LEVELS),
            "hit_points": NumberField("Hit points", HIT_POINTS),
            **{field: NumberField(f"{name} bonus", BONUSES) for field, name in _BONUSES.items()},
        }
        self.scores = {ability: NumberField(ability.title(), SCORES) for ability in ABILITIES}
        self.scores["exceptional"] = NumberField("Exceptional Strength", PERCENTILES)
        self.scores["exceptional"].setPrefix("18/")
        self.scores["exceptional"].setSpecialValueText("Plain 18")
        self.other_slots = OtherSlots(desk)
        self.notes = TextField("Notes", "Notes")
        self.notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._lay_out()

        self.name.textEdited.connect(lambda text: desk.set("Type the name", typing=True, name=text))
        self.notes.textChanged.connect(
            lambda: desk.set("Type the notes", typing=True, notes=self.notes.toPlainText())
        )
        self.first.activated.connect(self._change_class)
        self.second.activated.connect(
            lambda: desk.set("Change the class", second_class=self.second.chosen)
        )
        self.armor.activated.connect(lambda: desk.set("Change the armor", armor=self.armor.chosen))
        self.chosen.activated.connect(self._choose)
        for field, number in self.numbers.items():
            number.valueChanged.connect(partial(self._set_number, field))
        for ability, number in self.scores.items():
            number.valueChanged.connect(partial(self._set_score, ability))

    def refresh(self) -> None:
        book, character = self._desk.book, self._desk.character
        self.name.show_text(character.name)
        self.notes.show_text(character.notes)
        names = {each.id: each.name for each in sorted(book.classes.values(), key=lambda c: c.name)}
        first = book.classes.get(character.character_class)
        self.first.show_choices(
            names | ({first.id: first.name} if first else {}), character.character_class
        )
        companions = first.companions if first else ()
        self.second.show_choices({c: names.get(c, c) for c in companions}, character.second_class)
        armors = {each: "None" if each is None else f"AC {each}" for each in (None, *_ARMORS)}
        self.armor.show_choices(armors, character.armor)
        chosen = {("", ""): "Nothing yet"}
        chosen |= {(key, ""): style.title for key, style in character.styles.items()}
        chosen |= {("", weapon): book.weapon_name(weapon) for weapon in character.knows(WEAPON)}
        self.chosen.set_choices(chosen)
        self.chosen.choose((character.chosen_style, character.chosen_weapon))
        for field, number in self.numbers.items():
            number.show_value(getattr(character, field))
        for ability, number in self.scores.items():
            number.show_value(getattr(character.abilities, ability))
        self._form.setRowVisible(self.second, bool(companions))
        self._form.setRowVisible(self.chosen, character_class(book, character).chooses)
        self._percentile.setRowVisible(0, character.abilities.strength == SCORES[-1])
        self.other_slots.refresh()

    def _lay_out(self) -> None:
        numbers = self.numbers
        self._form = form(
            ("Name", self.name),
            ("Class", self.first),
            ("Also", self.second),
            ("Chosen", self.chosen),
            ("Level", row((numbers["level"], 1), label("HP"), (numbers["hit_points"], 1))),
            ("Armor", self.armor),
        )
        self._percentile = form(("Exceptional Strength", self.scores["exceptional"]))
        scores = {ability[:3].title(): self.scores[ability] for ability in ABILITIES}
        bonuses = {name: numbers[field] for field, name in _BONUSES.items()}
        self.setLayout(
            column(
                self._form,
                caption("Ability scores"),
                _three_across(scores),
                self._percentile,
                caption("Weapons and other slots"),
                self.other_slots,
                caption("Magic and other bonuses"),
                _three_across(bonuses),
                (self.notes, 1),
                gap=0.4,
            )
        )

    def _change_class(self) -> None:
        desk = self._desk
        if self.first.chosen in desk.book.classes:
            desk.change(
                "Change the class", with_class(desk.book, desk.character, self.first.chosen)
            )

    def _choose(self) -> None:
        style, weapon = self.chosen.chosen
        self._desk.set("Change the chosen weapon", chosen_style=style, chosen_weapon=weapon)

    def _set_number(self, field: str, value: int) -> None:
        desk, text = self._desk, f"Change the {field.replace('_', ' ')}"
        if field == "level":
            desk.change(text, with_level(desk.book, desk.character, value), typing=True)
        else:
            desk.set(text, typing=True, **{field: value})

    def _set_score(self, ability: str, value: int) -> None:
        changes: dict[str, Any] = {ability: value}
        scores = replace(self._desk.character.abilities, **changes)
        self._desk.set(
            f"Change {self.scores[ability].accessibleName()}", typing=True, abilities=scores
        )


def _three_across(fields: dict[str, NumberField]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(em(0.3))
    for at, (name, field) in enumerate(fields.items()):
        line, place = divmod(at, 3)
        title = label(name)
        title.setMinimumWidth(em(1.9))
        field.setMinimumWidth(em(3.6))
        grid.addWidget(title, line, 2 * place)
        grid.addWidget(field, line, 2 * place + 1)
        grid.setColumnStretch(2 * place + 1, 1)
    return grid
