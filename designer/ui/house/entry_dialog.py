"""Adding or changing one entry of the rules, with a maneuver's requirements and effects as rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QMenu, QWidget

from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.rules import InputError, Rulebook, with_entries
from designer.rules.book.classes import LEVELS, CharacterClass
from designer.rules.book.entries import TABLES, Entries, Entry
from designer.rules.book.gear import EDGES, MELEE, Weapon
from designer.rules.book.house_rules import as_printed, new_entry_id
from designer.rules.book.maneuver import (
    AMOUNTS,
    MODIFIER_AMOUNTS,
    PACES,
    TRIGGERS,
    Effect,
    Maneuver,
    Measure,
    Modifiers,
    Requirement,
)
from designer.rules.book.spelling import squash_text
from designer.rules.combat.action import BlowDice
from designer.rules.combat.effects import kind_of
from designer.rules.combat.state import ROUNDS_IN
from designer.rules.names import shorten
from designer.rules.styles.secret_labels import OPEN_FIELDS
from designer.rules.text.vocabulary import (
    Part,
    describe_part,
    list_example_parts,
    name_part,
    offer_parts,
    why_unplayable,
)
from designer.ui.house import inputs
from designer.ui.house.entry_forms import HAS_OTHER_SAVE, ONE_BLOW, Values, fields_of, save_choice
from designer.ui.house.inputs import Input, InputMaker
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import button, caption, label, make_tooltip
from designer.ui.widgets.fields import LineField, form
from designer.ui.widgets.layouts import (
    column,
    fit_screen,
    put_in_frame,
    put_in_scroll_area,
    row,
    with_role,
)
from designer.ui.widgets.notes_fields import NotesField, SecretNotesField
from designer.ui.widgets.paper_view import POKER_CARD, PaperView
from designer.ui.widgets.small_dialog import SmallDialog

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
_TEXT_ONLY = "With no effects, its card shows your own rules, and the DM plays them."
# Those of the form that stand for no one attribute of the maneuver.
_COMPOSITE_FIELDS = ("trigger", "blows", "feet")
_SEQUEL = "if_all_hit"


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


class EntryDialog(SmallDialog):
    def __init__(
        self,
        parent: QWidget,
        book: Rulebook,
        table: str,
        entry: Entry,
        done: Callable[[Entry], bool],
    ) -> None:
        """An entry with no id is a new one. The dialog stays open unless `done` is true."""
        title = f"Change {shorten(entry.name)}" if entry.id else f"A new {TABLES[table]}"
        super().__init__(parent, title, "Apply")
        self._book = book
        self._table = table
        if isinstance(entry, CharacterClass):
            entry = replace(entry, last_hit_die=entry.last_hit_die or LEVELS[-1])
        elif isinstance(entry, Weapon):
            entry = replace(entry, edge=entry.edge or EDGES[-1], hands=entry.hands or 1)
        self._entry = entry
        self._fields = fields_of(book, entry)
        self._done = done
        self.inputs: dict[str, inputs.Input] = {}
        self._form = form()
        for each in self._fields:
            self.inputs[each.name] = each.make_input(each.label, self._get_value(each.name))
            self._form.addRow(each.label, self.inputs[each.name].widget)
        self._lay_out_form()

        self._is_touched = False
        self._as_opened = self._read_entry_if_valid()
        for field_input in self.inputs.values():
            field_input.edited.connect(self._follow_edit)
        for field in self._list_open_fields():
            field.editingFinished.connect(self._move_secret_text)
        first_input = next(iter(self.inputs.values()))
        first_input.widget.setFocus()
        self._check()

    def accept(self) -> None:
        self._move_secret_text()
        if self.ok.isEnabled() and self._done(self._read_entry()):
            super().accept()

    def reject(self) -> None:
        """Escape, Cancel and the window's close button all come here."""
        question = f"Discard this {TABLES[self._table]}?"
        if self._entry.id:
            question = f"Discard your changes to {shorten(self._entry.name)}?"
        detail = "What you have written here is not saved."
        if not self._has_changes() or dialogs.ask(
            self, question, detail, "Discard", "Keep editing"
        ):
            super().reject()

    def _list_open_fields(self) -> list[NotesField | LineField]:
        widgets = [self.inputs[name].widget for name in OPEN_FIELDS if name in self.inputs]
        return cast(list[NotesField | LineField], widgets)

    def _move_secret_text(self) -> None:
        for field in self._list_open_fields():
            cast(SecretNotesField, self.inputs["secret_notes"].widget).take_from(field)

    def _has_changes(self) -> bool:
        entry = self._read_entry_if_valid()
        if entry is None:
            return self._is_touched
        return entry != self._as_opened

    def _get_value(self, name: str) -> Any:
        """Return what that field shows at first."""
        return getattr(self._entry, name)

    def _lay_out_form(self) -> None:
        self.lay_out(self._form)

    def _read_entry(self) -> Entry:
        """Return the entry as the inputs have it. Raises `InputError`."""
        entry = self._fill_in(self._read_fields())
        if not entry.id:
            entry = replace(entry, id=new_entry_id(self._book, self._table, entry.name))
        if isinstance(entry, Weapon):
            # A house weapon always says its hands, unless it is back as printed.
            entry = replace(entry, hands=entry.hands or 1)
            printed = as_printed(self._book).weapons.get(entry.id)
            if printed and entry == replace(printed, hands=printed.hands or 1):
                return printed
        return entry

    def _fill_in(self, values: Values) -> Entry:
        return replace(self._entry, **values)

    def _read_fields(self) -> Values:
        """Return the value of each field, or its default if it is hidden. Raises `InputError`."""
        typed = self._read_valid_inputs()
        values = {}
        for each in self._fields:
            if each.applies(typed):
                values[each.name] = self.inputs[each.name].read()
            else:
                values[each.name] = self._get_default(each.name)
        return values

    def _get_default(self, name: str) -> Any:
        # A dataclass keeps each default as an attribute of the class.
        return getattr(type(self._entry), name, False)

    def _read_valid_inputs(self) -> Values:
        """Return the value of each input, which is None while it can't be read."""
        values = dict.fromkeys(self.inputs)
        for name, field_input in self.inputs.items():
            with suppress(InputError):
                values[name] = field_input.read()
        return values

    def _read_entry_if_valid(self) -> Entry | None:
        try:
            return self._read_entry()
        except InputError:
            return None

    def _follow_edit(self) -> None:
        self._is_touched = True
        self._check()

    def _check(self) -> None:
        values = self._read_valid_inputs()
        for field in self._fields:
            self._form.setRowVisible(self.inputs[field.name].widget, field.applies(values))
        try:
            entry = self._read_entry()
        except InputError as error:
            self.object_to(str(error))
            return
        self._show_entry(entry)
        self.object_to(self._why_not_apply(entry))

    def _show_entry(self, entry: Entry) -> None:
        """Follow a change that can be read. A plain form has nothing more to show."""

    def _why_not_apply(self, entry: Entry) -> str:
        # One that came from another table may share its name with a printed one.
        keeps_its_name = bool(self._entry.id) and entry.name == self._entry.name
        for other in getattr(self._book.listed, self._table).values():
            is_namesake = squash_text(other.name) == squash_text(entry.name)
            if other.id != entry.id and is_namesake and not keeps_its_name:
                return f"There is a {TABLES[self._table]} called {entry.title} already."
        if not entry.name:
            return "Give it a name."
        return ""


class ManeuverDialog(EntryDialog):
    @property
    def _maneuver(self) -> Maneuver:
        """The maneuver as it was opened."""
        return cast(Maneuver, self._entry)

    def _get_value(self, name: str) -> Any:
        maneuver = self._maneuver
        if name == "blows":
            return maneuver.rolls, maneuver.targets
        if name == "feet":
            return int(maneuver.reach.per_level) if maneuver.reach else None
        return getattr(maneuver, name)

    def _get_default(self, name: str) -> Any:
        return None if name in _COMPOSITE_FIELDS else super()._get_default(name)

    def _lay_out_form(self) -> None:
        maneuver = self._maneuver
        needs = tuple(need for need in maneuver.requires if need.kind not in TRIGGERS)
        self.parts = {"requires": PartsEditor(self._book, "requires", needs)}
        for field in ("success", _SEQUEL, "failure"):
            self.parts[field] = PartsEditor(self._book, field, getattr(maneuver, field))
        first_save = maneuver.save_if_all_hit if maneuver.if_all_hit else 0
        self.sequel_save = save_choice()("Save against this part", first_save)
        self._sequel_save_row = put_in_frame(form(("For this part", self.sequel_save.widget)))
        self._hint = label(_TEXT_ONLY, "muted", wrap=True)
        self.card = PaperView("The maneuver's card")
        self.card.setMinimumWidth(em(14))

        effects = column(
            self.parts["requires"],
            self.parts["success"],
            self._hint,
            self.parts[_SEQUEL],
            self._sequel_save_row,
            self.parts["failure"],
            None,
        )
        self._form.setVerticalSpacing(em(0.2))
        left = put_in_scroll_area(column(self._form, None))
        middle = put_in_scroll_area(effects)
        self.lay_out((row((left, 9), (middle, 12), (self.card, 8), gap=0.8), 1))
        fit_screen(self, 88, 46)

        self.sequel_save.edited.connect(self._follow_edit)
        for editor in self.parts.values():
            editor.edited.connect(self._follow_edit)

    def _read_valid_inputs(self) -> Values:
        has_sequel_save = self.parts[_SEQUEL].rows and self.sequel_save.read() is not None
        has_other_save = bool(has_sequel_save or self._maneuver.choices)
        return {**super()._read_valid_inputs(), HAS_OTHER_SAVE: has_other_save}

    def _fill_in(self, values: Values) -> Entry:
        parts = {field: editor.read() for field, editor in self.parts.items()}
        changes: dict[str, Any] = {**values, **parts}
        changes["save_if_all_hit"] = self.sequel_save.read() if changes[_SEQUEL] else None
        if trigger := changes.pop("trigger"):
            moment = self._maneuver.requirement(trigger) or Requirement(trigger)
            changes["requires"] = (moment, *changes["requires"])
        changes["rolls"], changes["targets"] = changes.pop("blows") or ONE_BLOW
        feet = changes.pop("feet")
        if feet != self._get_value("feet"):
            changes["reach"] = Measure("foot", per_level=Fraction(feet)) if feet else None
        return replace(self._maneuver, **changes)

    def _show_entry(self, entry: Entry) -> None:
        maneuver = cast(Maneuver, entry)
        titles = _name_sections(maneuver)
        for field, editor in self.parts.items():
            editor.offer(titles[field], offer_parts(self._book, maneuver, field))
            editor.setVisible(bool(editor.rows) or _can_have(maneuver, field))
        self._sequel_save_row.setVisible(bool(maneuver.if_all_hit))
        self._hint.setVisible(maneuver.is_text_only)

        named = replace(maneuver, name=maneuver.name or "New maneuver")
        book = with_entries(self._book, Entries(maneuvers=(named,)))
        faces = lay_out_maneuver_card(book, named, BlowDice(), "Any style", POKER_CARD)
        self.card.show_faces(faces)

    def _why_not_apply(self, entry: Entry) -> str:
        return super()._why_not_apply(entry) or why_unplayable(self._book, cast(Maneuver, entry))


def _name_sections(maneuver: Maneuver) -> dict[str, str]:
    titles = {
        "requires": "Needs",
        "success": "On a hit",
        _SEQUEL: "Also, with a save of its own",
        "failure": "On a miss",
    }
    if maneuver.roll != "hit":
        titles |= {"success": "What it does", "failure": "On a failure"}
    if maneuver.rolls > 1:
        titles |= {_SEQUEL: "Also, if every blow hits", "failure": "If every roll misses"}
    return titles


def _can_have(maneuver: Maneuver, field: str) -> bool:
    if field == "failure":
        return maneuver.roll != "none"
    if field == _SEQUEL:
        return maneuver.roll == "hit" and maneuver.targets == 1 and bool(maneuver.success)
    return True
