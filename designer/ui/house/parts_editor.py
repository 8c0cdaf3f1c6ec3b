"""A maneuver's requirements, or its effects, as rows that can be added and changed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QWidget

from designer.rules import Rulebook
from designer.rules.book.gear import MELEE
from designer.rules.book.maneuver import (
    AMOUNTS,
    MODIFIER_AMOUNTS,
    PACES,
    Effect,
    Measure,
    Modifiers,
)
from designer.rules.combat.effects import kind_of
from designer.rules.combat.state import ROUNDS_IN
from designer.rules.text.vocabulary import Part, describe_part, list_example_parts, name_part
from designer.ui.house import inputs
from designer.ui.house.inputs import Input
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, caption, label, make_tooltip
from designer.ui.widgets.layouts import column, row, with_role

_MODIFIER_LABELS = {
    "to_hit": "To hit",
    "damage": "Damage",
    "armor": "AC better by",
    "saves": "Saves",
    "attacks": "Attacks",
    "initiative": "Initiative",
}
_PACE_NAMES = dict(zip(PACES, ("Slowed", "As usual", "Hasted"), strict=True))
_MODIFIERS_A_LINE = 2
# A menu with more than this has a submenu for each heading.
_MOST_IN_ONE_MENU = 14


class _MeasureInputs:
    """A time in dice and a unit, or a distance in dice and so much a level."""

    def __init__(self, name: str, measure: Measure | None, if_blank: str = "") -> None:
        """With `if_blank`, it is a time that may be left out, and then lasts that long."""
        self._measure = measure
        self._is_optional = bool(if_blank)
        unit = measure.unit if measure else "round"
        dice = inputs.dice_or_blank(if_blank or "Dice or a number")(
            name, measure.dice if measure else None
        )
        if measure and unit not in ROUNDS_IN:
            per_level = inputs.fraction("For each level", measure.per_level)
            short_unit = "ft" if unit == "foot" else "in"
            self.inputs = {"dice": dice, "per_level": per_level}
            self.line = row(
                dice.widget, label("+"), per_level.widget, label(f"{short_unit} a level"), gap=0.3
            )
        else:
            units = inputs.one_of({each: f"{each}s" for each in ROUNDS_IN})("Unit", unit)
            self.inputs = {"dice": dice, "unit": units}
            self.line = row(label("For"), dice.widget, units.widget, gap=0.3)

    def read(self) -> Measure | None:
        values = inputs.read_all(self.inputs)
        has_more = self._measure and self._measure.per_level
        if self._is_optional and not values["dice"] and not has_more:
            return None
        return replace(self._measure, **values) if self._measure else Measure(**values)


class _ModifierInputs:
    def __init__(self, modifiers: Modifiers) -> None:
        self._modifiers = modifiers
        makers = dict.fromkeys(_MODIFIER_LABELS, inputs.number(MODIFIER_AMOUNTS))
        makers |= {"pace": inputs.one_of(_PACE_NAMES), "great_strength": inputs.tick}
        labels = {**_MODIFIER_LABELS, "pace": "Pace", "great_strength": "Strength 18/00"}
        self.inputs: dict[str, Input] = {}
        self.line = QGridLayout()
        self.line.setSpacing(em(0.3))
        for index, (field, make_input) in enumerate(makers.items()):
            self.inputs[field] = make_input(labels[field], getattr(modifiers, field))
            line, place = divmod(index, _MODIFIERS_A_LINE)
            self.line.addWidget(label(labels[field]), line, 2 * place)
            self.line.addWidget(self.inputs[field].widget, line, 2 * place + 1)

    def read(self) -> Modifiers:
        return replace(self._modifiers, **inputs.read_all(self.inputs))


class PartRow(QFrame):
    def __init__(self, book: Rulebook, part: Part, example: Part) -> None:
        """The example of its kind shows which fields it reads."""
        super().__init__()
        with_role(self, "panel")
        self._part = part
        self._groups = _make_groups(part, example) if isinstance(part, Effect) else {}
        self._simple_inputs = _make_simple_inputs(book, part, example)
        self.inputs = list(self._simple_inputs.values())
        for group in self._groups.values():
            self.inputs += group.inputs.values()

        name = name_part(book, part.kind)
        self.remove = button("Remove", role="small")
        self.remove.setAccessibleName(f"Remove {name}")
        lines = column(
            row((label(name, bold=True, wrap=True), 1), self.remove), gap=0.2, margin=0.4
        )
        for each in self._simple_inputs.values():
            lines.addLayout(row(label(each.widget.accessibleName()), each.widget, None, gap=0.3))
        for group in self._groups.values():
            lines.addLayout(group.line)
        self.setLayout(lines)

    @property
    def tab_stops(self) -> list[QWidget]:
        return [self.remove, *(each.widget for each in self.inputs)]

    def read(self) -> Part:
        changes = inputs.read_all(self._simple_inputs)
        for field, group in self._groups.items():
            changes[field] = group.read()
        return replace(self._part, **changes)


def _make_simple_inputs(book: Rulebook, part: Part, example: Part) -> dict[str, Input]:
    """Return an input for each field of the part that needs only one."""
    by_field = {}
    if example.amount or part.amount:
        name = book.vocabulary.amount_labels.get(part.kind, "Amount")
        by_field["amount"] = inputs.number(AMOUNTS)(name, part.amount)
    if dice := getattr(part, "dice", None):
        by_field["dice"] = inputs.dice("Damage", dice)
    if example.weapon:
        make_weapon = inputs.one_of(_name_melee_weapons(book))
        by_field["weapon"] = make_weapon("Weapon", part.weapon)
    return by_field


def _make_groups(effect: Effect, example: Part) -> dict[str, _MeasureInputs | _ModifierInputs]:
    """Return the inputs for each field of the effect that needs several."""
    groups: dict[str, _MeasureInputs | _ModifierInputs] = {}
    if getattr(example, "modifiers", None):
        groups["modifiers"] = _ModifierInputs(effect.modifiers or Modifiers())
    if_blank = kind_of(effect).lasts_if_untimed
    if effect.duration or if_blank:
        groups["duration"] = _MeasureInputs("Duration", effect.duration, if_blank)
    if effect.distance:
        groups["distance"] = _MeasureInputs("Distance", effect.distance)
    return groups


def _name_melee_weapons(book: Rulebook) -> dict[str, str]:
    """Return their names by their ids, with those that styles teach first."""
    weapons = (
        *book.style_weapons,
        *sorted(book.listed.weapons.values(), key=lambda each: each.name),
    )
    return {weapon.id: weapon.title for weapon in weapons if weapon.kind == MELEE}


class PartsEditor(QWidget):
    edited = Signal()

    def __init__(self, book: Rulebook, field: str, parts: tuple[Part, ...]) -> None:
        super().__init__()
        self._book = book
        self._examples = list_example_parts(field)
        self._offers: Mapping[str, Sequence[Part]] = {}
        self.rows: list[PartRow] = []
        self.menu = QMenu(self, toolTipsVisible=True)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.title = caption("")
        self.add_button = button("Add", role="menu")
        self.add_button.setMenu(self.menu)
        self._column = column(row(self.title, None, self.add_button), gap=0.2)
        self.setLayout(self._column)
        for part in parts:
            self.add(part)

    def offer(self, title: str, offers: Mapping[str, Sequence[Part]]) -> None:
        """Say what these parts are now, and which can be added, under their headings."""
        self.title.setText(title.upper())
        self.add_button.setAccessibleName(f"Add to {title}")
        self.add_button.setEnabled(bool(offers))
        self._offers = offers

    def read(self) -> tuple[Part, ...]:
        return tuple(part_row.read() for part_row in self.rows)

    def add(self, part: Part) -> None:
        last_stop = self.rows[-1].tab_stops[-1] if self.rows else self.add_button
        part_row = PartRow(self._book, part, self._examples.get(part.kind, part))
        part_row.remove.clicked.connect(lambda: self._remove(part_row))
        for each in part_row.inputs:
            each.edited.connect(self.edited)
        self.rows.append(part_row)
        self._column.addWidget(part_row)
        for first, second in pairwise([last_stop, *part_row.tab_stops]):
            QWidget.setTabOrder(first, second)
        self.edited.emit()

    def _fill_menu(self) -> None:
        self.menu.clear()
        is_long = sum(len(parts) for parts in self._offers.values()) > _MOST_IN_ONE_MENU
        for heading, parts in self._offers.items():
            menu = self.menu
            if is_long:
                menu = self.menu.addMenu(heading)
                menu.setToolTipsVisible(True)
            else:
                menu.addSeparator()
            for part in parts:
                action = menu.addAction(name_part(self._book, part.kind), partial(self.add, part))
                action.setToolTip(make_tooltip(describe_part(self._book, part)))

    def _remove(self, part_row: PartRow) -> None:
        self.rows.remove(part_row)
        self.add_button.setFocus()
        part_row.hide()
        part_row.deleteLater()
        self.edited.emit()
