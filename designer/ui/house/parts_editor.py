"""A maneuver's requirements, or its effects, as rows that can be added and changed."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Dice, Rulebook
from designer.rules.book.maneuver import AMOUNTS, Measure
from designer.rules.combat.state import ROUNDS_IN
from designer.rules.text.vocabulary import Part, examples, in_words, is_multiplier, part_name
from designer.rules.words import shorten
from designer.ui.house import inputs
from designer.ui.house.inputs import Input
from designer.ui.widgets.basics import button, caption, label
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.widgets.plain_text import escape_ampersands

_SOME_DICE = inputs.typed(
    lambda text: Dice.parse(text) if text.strip() else None, lambda dice: str(dice or "")
)


class MeasureInputs:
    """A time in dice and a unit, or a distance in dice and so much a level."""

    def __init__(self, name: str, measure: Measure) -> None:
        self._measure = measure
        self.inputs = {"dice": _SOME_DICE(name, measure.dice)}
        if measure.unit in ROUNDS_IN:
            self.inputs["unit"] = inputs.one_of({u: f"{u}s" for u in ROUNDS_IN})(
                "Unit", measure.unit
            )
            self.widgets = [label("for"), *(each.widget for each in self.inputs.values())]
        else:
            self.inputs["per_level"] = inputs.typed(inputs.read_fraction)(
                "For each level", measure.per_level
            )
            fixed, each = (e.widget for e in self.inputs.values())
            self.widgets = [
                fixed,
                label("+"),
                each,
                label(f"{'ft' if measure.unit == 'foot' else 'in'} a level"),
            ]

    def read(self) -> Measure:
        return replace(self._measure, **{field: each.read() for field, each in self.inputs.items()})


class _PartRow:
    def __init__(self, book: Rulebook, part: Part, example: Part) -> None:
        self._part = part
        self._simple: dict[str, Input] = {}
        if example.amount or part.amount:
            self._simple["amount"] = inputs.number(AMOUNTS)(f"{part.kind}: amount", part.amount)
        if dice := getattr(part, "dice", None):
            self._simple["dice"] = inputs.dice("Dice", dice)
        if example.weapon:
            self._simple["weapon"] = inputs.one_of({k: w.name for k, w in book.weapons.items()})(
                "Weapon", part.weapon
            )
        self._measures = {
            field: MeasureInputs(field.title(), measure)
            for field in ("duration", "distance")
            if (measure := getattr(part, field, None))
        }
        self.inputs = [
            *self._simple.values(),
            *(i for m in self._measures.values() for i in m.inputs.values()),
        ]
        self.widgets = [each.widget for each in self._simple.values()]
        if is_multiplier(part):
            self.widgets.insert(0, label("×"))
        self.widgets += [
            widget for measure in self._measures.values() for widget in measure.widgets
        ]

    def read(self) -> Part:
        changes: dict[str, Any] = {field: each.read() for field, each in self._simple.items()}
        changes |= {field: each.read() for field, each in self._measures.items()}
        return replace(self._part, **changes)


class PartsEditor(QWidget):
    edited = Signal()

    def __init__(self, book: Rulebook, field: str, title: str, parts: tuple[Part, ...]) -> None:
        super().__init__()
        self._book, self._examples = book, examples(field)
        self.rows: dict[QWidget, _PartRow] = {}
        self.menu = QMenu(self)
        self.menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for kind, example in self._examples.items():
            words = shorten(in_words(book, example))
            self.menu.addAction(
                escape_ampersands(f"{part_name(kind)}\t{words}"), partial(self.add, example)
            )
        add = button("Add", role="menu")
        add.setAccessibleName(f"Add to {title}")
        add.setMenu(self.menu)
        self._column = column(row(caption(title), None, add), gap=0.2)
        self.setLayout(self._column)
        for part in parts:
            self.add(part)

    def read(self) -> tuple[Part, ...]:
        return tuple(each.read() for each in self.rows.values())

    def add(self, part: Part) -> None:
        made = _PartRow(self._book, part, self._examples.get(part.kind, part))
        remove = button("Remove", role="small")
        line = put_in_frame(
            row(label(part_name(part.kind), bold=True), *made.widgets, None, remove, gap=0.3)
        )
        remove.clicked.connect(lambda: self._remove(line))
        for each in made.inputs:
            each.edited.connect(self.edited)
        self.rows[line] = made
        self._column.addWidget(line)
        self.edited.emit()

    def _remove(self, line: QWidget) -> None:
        del self.rows[line]
        line.hide()
        line.deleteLater()
        self.edited.emit()
