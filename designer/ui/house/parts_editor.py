"""A maneuver's requirements, or its effects, as rows that can be added and changed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QMenu, QWidget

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
from designer.ui.house.inputs import Input, InputMaker
from designer.ui.text_size import em
from designer.ui.widgets.basics import button, caption, label, make_tooltip
from designer.ui.widgets.layouts import column, row, with_role

_PACE_NAMES = dict(zip(PACES, ("Slowed", "As usual", "Hasted"), strict=True))
_AMOUNT = inputs.number(MODIFIER_AMOUNTS)
_MODIFIER_FIELDS: dict[str, tuple[str, InputMaker]] = {
    "to_hit": ("To hit", _AMOUNT),
    "damage": ("Damage", _AMOUNT),
    "armor": ("AC better by", _AMOUNT),
    "saves": ("Saves", _AMOUNT),
    "attacks": ("Attacks", _AMOUNT),
    "initiative": ("Initiative", _AMOUNT),
    "pace": ("Pace", inputs.one_of(_PACE_NAMES)),
    "great_strength": ("Strength 18/00", inputs.tick),
}
_MODIFIERS_A_LINE = 2
# A menu with more than this has a submenu for each heading.
_MOST_IN_ONE_MENU = 14


class _Line(NamedTuple):
    """What edits one field of a part."""

    layout: QLayout
    inputs: Iterable[Input]
    read: Callable[[], Any]


def _make_simple_line(make_input: InputMaker, name: str, value: object) -> _Line:
    only = make_input(name, value)
    return _Line(row(label(name), only.widget, None, gap=0.3), [only], only.read)


def _make_measure_line(name: str, measure: Measure | None, if_blank: str = "") -> _Line:
    """It is a time in dice and a unit, or a distance in dice and so much a level.

    With `if_blank`, it is a time that may be left out, and then lasts that long.
    """
    unit = measure.unit if measure else "round"
    make_dice = inputs.dice_or_blank(if_blank or "Dice or a number")
    dice = make_dice(name, measure.dice if measure else None)
    if measure and unit not in ROUNDS_IN:
        per_level = inputs.fraction("For each level", measure.per_level)
        ending = label("ft a level" if unit == "foot" else "in a level")
        by_field = {"dice": dice, "per_level": per_level}
        layout = row(dice.widget, label("+"), per_level.widget, ending, gap=0.3)
    else:
        units = inputs.one_of({each: f"{each}s" for each in ROUNDS_IN})("Unit", unit)
        by_field = {"dice": dice, "unit": units}
        layout = row(label("For"), dice.widget, units.widget, gap=0.3)

    def read() -> Measure | None:
        values = inputs.read_all(by_field)
        has_more = measure and measure.per_level
        if if_blank and not values["dice"] and not has_more:
            return None
        return replace(measure, **values) if measure else Measure(**values)

    return _Line(layout, by_field.values(), read)


def _make_modifiers_line(modifiers: Modifiers) -> _Line:
    by_field = {}
    grid = QGridLayout()
    grid.setSpacing(em(0.3))
    for index, (field, (name, make_input)) in enumerate(_MODIFIER_FIELDS.items()):
        by_field[field] = make_input(name, getattr(modifiers, field))
        line, place = divmod(index, _MODIFIERS_A_LINE)
        grid.addWidget(label(name), line, 2 * place)
        grid.addWidget(by_field[field].widget, line, 2 * place + 1)
    return _Line(grid, by_field.values(), lambda: replace(modifiers, **inputs.read_all(by_field)))


def _make_lines(book: Rulebook, part: Part, example: Part) -> dict[str, _Line]:
    """Return a line for each field of the part. The example of its kind shows which it reads."""
    lines = {}
    if example.amount or part.amount:
        name = book.vocabulary.amount_labels.get(part.kind, "Amount")
        lines["amount"] = _make_simple_line(inputs.number(AMOUNTS), name, part.amount)
    if dice := getattr(part, "dice", None):
        lines["dice"] = _make_simple_line(inputs.dice, "Damage", dice)
    if example.weapon:
        make_weapon = inputs.one_of(_name_melee_weapons(book))
        lines["weapon"] = _make_simple_line(make_weapon, "Weapon", part.weapon)
    if isinstance(part, Effect):
        if getattr(example, "modifiers", None):
            lines["modifiers"] = _make_modifiers_line(part.modifiers or Modifiers())
        if_blank = kind_of(part).lasts_if_untimed
        if part.duration or if_blank:
            lines["duration"] = _make_measure_line("Duration", part.duration, if_blank)
        if part.distance:
            lines["distance"] = _make_measure_line("Distance", part.distance)
    return lines


def _name_melee_weapons(book: Rulebook) -> dict[str, str]:
    """Return their names by their ids, with those that styles teach first."""
    weapons = (
        *book.style_weapons,
        *sorted(book.listed.weapons.values(), key=lambda each: each.name),
    )
    return {weapon.id: weapon.title for weapon in weapons if weapon.kind == MELEE}


class PartRow(QFrame):
    def __init__(self, book: Rulebook, part: Part, example: Part) -> None:
        super().__init__()
        with_role(self, "panel")
        self._part = part
        self._lines = _make_lines(book, part, example)
        self.inputs: list[Input] = []
        name = name_part(book, part.kind)
        self.remove = button("Remove", role="small")
        self.remove.setAccessibleName(f"Remove {name}")
        top = row((label(name, bold=True, wrap=True), 1), self.remove)
        layout = column(top, gap=0.2, margin=0.4)
        for line in self._lines.values():
            layout.addLayout(line.layout)
            self.inputs += line.inputs
        self.setLayout(layout)

    @property
    def tab_stops(self) -> list[QWidget]:
        return [self.remove, *(each.widget for each in self.inputs)]

    def read(self) -> Part:
        return replace(self._part, **{field: line.read() for field, line in self._lines.items()})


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
