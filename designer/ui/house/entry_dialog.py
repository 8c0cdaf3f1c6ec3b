"""Adding or changing one entry of the rules."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from PySide6.QtWidgets import QWidget

from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.rules import InputError, Rulebook, with_entries
from designer.rules.book.classes import LEVELS, CharacterClass
from designer.rules.book.entries import TABLES, Entries, Entry
from designer.rules.book.gear import EDGES, Weapon
from designer.rules.book.house_rules import as_printed, new_entry_id
from designer.rules.book.maneuver import TRIGGERS, Maneuver, Measure, Requirement
from designer.rules.book.spelling import squash_text
from designer.rules.combat.action import BlowDice
from designer.rules.names import shorten
from designer.rules.styles.secret_labels import OPEN_FIELDS
from designer.rules.text.vocabulary import offer_parts, why_unplayable
from designer.ui.house import inputs
from designer.ui.house.entry_forms import HAS_OTHER_SAVE, ONE_BLOW, Values, fields_of, save_choice
from designer.ui.house.parts_editor import PartsEditor
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import LineField, form
from designer.ui.widgets.layouts import column, fit_screen, put_in_frame, put_in_scroll_area, row
from designer.ui.widgets.notes_fields import NotesField, SecretNotesField
from designer.ui.widgets.paper_view import POKER_CARD, PaperView
from designer.ui.widgets.small_dialog import SmallDialog

_TEXT_ONLY = "With no effects, its card shows your own rules, and the DM plays them."
# Those of the form that stand for no one attribute of the maneuver.
_COMPOSITE_FIELDS = ("trigger", "blows", "feet")
_SEQUEL = "if_all_hit"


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
