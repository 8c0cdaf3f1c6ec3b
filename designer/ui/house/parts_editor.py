"""A maneuver's requirements, or its effects, as rows that can be added and changed."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Rulebook
from designer.rules.book.gear import MELEE
from designer.rules.book.maneuver import AMOUNTS, Measure
from designer.rules.combat.state import ROUNDS_IN
from designer.rules.text.vocabulary import (
    Part,
    describe_part,
    is_multiplier,
    list_example_parts,
    part_name,
)
from designer.rules.words import shorten
from designer.ui.house import inputs
from designer.ui.house.inputs import Input
from designer.ui.widgets.basics import button, caption, label
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.widgets.plain_text import escape_ampersands


class _MeasureInputs:
    """A time in dice and a unit, or a distance in dice and so much a level."""

    def __init__(self, name: str, measure: Measure) -> None:
        self._measure = measure
        dice = inputs.optional_dice(name, measure.dice)
        if measure.unit in ROUNDS_IN:
            make_unit = inputs.one_of({unit: f"{unit}s" for unit in ROUNDS_IN})
            unit = make_unit("Unit", measure.unit)
            self.inputs = {"dice": dice, "unit": unit}
            self.widgets = [label("for"), dice.widget, unit.widget]
        else:
            per_level = inputs.fraction("For each level", measure.per_level)
            short_unit = "ft" if measure.unit == "foot" else "in"
            self.inputs = {"dice": dice, "per_level": per_level}
            self.widgets = [
                dice.widget,
                label("+"),
                per_level.widget,
                label(f"{short_unit} a level"),
            ]

    def read(self) -> Measure:
        return replace(self._measure, **inputs.read_all(self.inputs))


class _PartRow:
    """The inputs of one requirement or effect. Its kind's example shows which fields it reads."""

    def __init__(self, book: Rulebook, part: Part, example: Part) -> None:
        self._part = part
        self._simple_inputs = _make_simple_inputs(book, part, example)
        self._measures: dict[str, _MeasureInputs] = {}
        for field in ("duration", "distance"):
            if measure := getattr(part, field, None):
                self._measures[field] = _MeasureInputs(field.title(), measure)

        self.inputs = list(self._simple_inputs.values())
        self.widgets = [each.widget for each in self.inputs]
        if is_multiplier(part):
            self.widgets.insert(0, label("×"))
        for measure_inputs in self._measures.values():
            self.inputs += measure_inputs.inputs.values()
            self.widgets += measure_inputs.widgets

    def read(self) -> Part:
        changes = inputs.read_all(self._simple_inputs)
        for field, measure_inputs in self._measures.items():
            changes[field] = measure_inputs.read()
        return replace(self._part, **changes)


def _make_simple_inputs(book: Rulebook, part: Part, example: Part) -> dict[str, Input]:
    """Return an input for each field of the part that needs only one."""
    by_field = {}
    if example.amount or part.amount:
        make_amount = inputs.number(AMOUNTS)
        by_field["amount"] = make_amount(f"{part.kind}: amount", part.amount)
    if dice := getattr(part, "dice", None):
        by_field["dice"] = inputs.dice("Dice", dice)
    if example.weapon:
        make_weapon = inputs.one_of(_name_melee_weapons(book))
        by_field["weapon"] = make_weapon("Weapon", part.weapon)
    return by_field


def _name_melee_weapons(book: Rulebook) -> dict[str, str]:
    """Return their names by their ids, with those that styles teach first."""
    weapons = (*book.style_weapons, *sorted(book.weapons.values(), key=lambda each: each.name))
    return {weapon.id: weapon.title for weapon in weapons if weapon.kind == MELEE}


class PartsEditor(QWidget):
    edited = Signal()

    def __init__(self, book: Rulebook, field: str, title: str, parts: tuple[Part, ...]) -> None:
        super().__init__()
        self._book = book
        self._examples = list_example_parts(field)
        self.rows: dict[QWidget, _PartRow] = {}
        self.menu = QMenu(self)
        self.menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for kind, example in self._examples.items():
            words = shorten(describe_part(book, example))
            text = escape_ampersands(f"{part_name(kind)}\t{words}")
            self.menu.addAction(text, partial(self.add, example))
        add = button("Add", role="menu")
        add.setAccessibleName(f"Add to {title}")
        add.setMenu(self.menu)
        self._column = column(row(caption(title), None, add), gap=0.2)
        self.setLayout(self._column)
        for part in parts:
            self.add(part)

    def read(self) -> tuple[Part, ...]:
        return tuple(part_row.read() for part_row in self.rows.values())

    def add(self, part: Part) -> None:
        part_row = _PartRow(self._book, part, self._examples.get(part.kind, part))
        remove = button("Remove", role="small")
        name = label(part_name(part.kind), bold=True)
        line = put_in_frame(row(name, *part_row.widgets, None, remove, gap=0.3))
        remove.clicked.connect(lambda: self._remove(line))
        for each in part_row.inputs:
            each.edited.connect(self.edited)
        self.rows[line] = part_row
        self._column.addWidget(line)
        self.edited.emit()

    def _remove(self, line: QWidget) -> None:
        del self.rows[line]
        line.hide()
        line.deleteLater()
        self.edited.emit()
