"""Adding or changing one entry of the rules."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from PySide6.QtWidgets import QFormLayout, QWidget

from designer.rules import InputError, Rulebook
from designer.rules.book.classes import LEVELS, CharacterClass
from designer.rules.book.entries import TABLES, Entry
from designer.rules.book.gear import Weapon
from designer.rules.book.house_rules import as_printed, new_entry_id
from designer.rules.book.spelling import squash_text
from designer.rules.styles.secret_labels import OPEN_FIELDS
from designer.rules.words import shorten
from designer.ui.house import inputs
from designer.ui.house.entry_forms import fields_of
from designer.ui.house.field import Values
from designer.ui.widgets import dialogs
from designer.ui.widgets.fields import LineField, form
from designer.ui.widgets.layouts import fit_screen, put_in_scroll_area
from designer.ui.widgets.notes_fields import NotesField, SecretNotesField
from designer.ui.widgets.small_dialog import SmallDialog

_MOST_FIELDS_UNSCROLLED = 15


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
        self._entry = entry
        self._fields = fields_of(book, entry)
        self._done = done
        self.inputs: dict[str, inputs.Input] = {}
        self._form = self._make_form()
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
        if not self._has_changes() or self._confirm_discarding():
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

    def _confirm_discarding(self) -> bool:
        question = f"Discard this {TABLES[self._table]}?"
        if self._entry.id:
            question = f"Discard your changes to {shorten(self._entry.name)}?"
        detail = "What you have written here is not saved."
        return dialogs.ask(self, question, detail, "Discard", "Keep editing")

    def _make_form(self) -> QFormLayout:
        rows = []
        for field in self._fields:
            field_input = field.make_input(field.label, self._get_value(field.name))
            self.inputs[field.name] = field_input
            rows.append((field.label, field_input.widget))
        return form(*rows)

    def _get_value(self, name: str) -> Any:
        """Return what that field shows at first."""
        return getattr(self._entry, name)

    def _lay_out_form(self) -> None:
        if len(self.inputs) > _MOST_FIELDS_UNSCROLLED:
            self.lay_out((put_in_scroll_area(self._form), 1))
            fit_screen(self, 48, 42)
        else:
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

    def _show_fields_that_apply(self) -> None:
        values = self._read_valid_inputs()
        for field in self._fields:
            self._form.setRowVisible(self.inputs[field.name].widget, field.applies(values))

    def _read_entry_if_valid(self) -> Entry | None:
        try:
            return self._read_entry()
        except InputError:
            return None

    def _follow_edit(self) -> None:
        self._is_touched = True
        self._check()

    def _check(self) -> None:
        self._show_fields_that_apply()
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
