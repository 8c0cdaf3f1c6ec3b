"""Adding or changing one entry of the rules. A maneuver shows its card as it is built."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from PySide6.QtWidgets import QFormLayout, QWidget

from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.rules import InputError, Maneuver, Rulebook, with_entries
from designer.rules.book.classes import LEVELS, CharacterClass, fill_in_class
from designer.rules.book.entries import TABLES, Entries, Entry
from designer.rules.book.gear import Weapon
from designer.rules.book.house_rules import as_printed, new_entry_id
from designer.rules.book.maneuver import Measure
from designer.rules.book.older_weapons import mark_as_current
from designer.rules.book.spelling import squash_text
from designer.rules.combat.figures import BlowDice
from designer.rules.text.vocabulary import why_unplayable
from designer.rules.words import shorten
from designer.ui.house import inputs
from designer.ui.house.entry_forms import fields_of
from designer.ui.house.field import Values
from designer.ui.house.parts_editor import PartsEditor
from designer.ui.text_size import em
from designer.ui.widgets import dialogs
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import form
from designer.ui.widgets.layouts import column, fit_screen, put_in_scroll_area, row
from designer.ui.widgets.paper_view import POKER_CARD, PaperView
from designer.ui.widgets.small_dialog import SmallDialog

_PARTS = {"requires": "Needs", "success": "On success", "failure": "On failure"}
_TEXT_ONLY = "Effects are optional. A maneuver can be just the text of its own rules."
_MOST_FIELDS_UNSCROLLED = 14
# The range goes under the maneuver's save.
_REACH_ROW = 7
_FEET_A_LEVEL = range(1, 100)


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
            entry = fill_in_class(entry, as_printed(book).classes)
            entry = replace(entry, last_hit_die=entry.last_hit_die or LEVELS[-1])
        self._entry = entry
        self._fields = fields_of(book, entry)
        self._done = done
        self.inputs: dict[str, inputs.Input] = {}
        self.parts: dict[str, PartsEditor] = {}
        self.card: PaperView | None = None
        fields_form = self._make_form()
        self._form = fields_form
        if isinstance(entry, Maneuver):
            self._lay_out_maneuver(entry, fields_form)
        elif len(self.inputs) > _MOST_FIELDS_UNSCROLLED:
            self.lay_out((put_in_scroll_area(fields_form), 1))
            fit_screen(self, 48, 42)
        else:
            self.lay_out(fields_form)

        self._is_touched = False
        self._as_opened = self._read_entry_if_valid()
        for field_input in self.inputs.values():
            field_input.edited.connect(self._follow_edit)
        for editor in self.parts.values():
            editor.edited.connect(self._follow_edit)
        first_input = next(iter(self.inputs.values()))
        first_input.widget.setFocus()
        self._check()

    def accept(self) -> None:
        if self.ok.isEnabled() and self._done(self._read_entry()):
            super().accept()

    def reject(self) -> None:
        """Escape, Cancel and the window's close button all come here."""
        if not self._has_changes() or self._confirm_discarding():
            super().reject()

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
            field_input = field.make_input(field.label, getattr(self._entry, field.name))
            self.inputs[field.name] = field_input
            rows.append((field.label, field_input.widget))
        return form(*rows)

    def _lay_out_maneuver(self, maneuver: Maneuver, fields_form: QFormLayout) -> None:
        for field, title in _PARTS.items():
            self.parts[field] = PartsEditor(self._book, field, title, getattr(maneuver, field))
        make_reach = inputs.number(_FEET_A_LEVEL, none="Touch")
        self._reach = make_reach("Range", _feet_a_level_of(maneuver))
        self._reach.edited.connect(self._follow_edit)
        fields_form.insertRow(_REACH_ROW, "Feet a level", self._reach.widget)
        self.card = PaperView("The maneuver's card")
        self.card.setMinimumWidth(em(14))
        hint = label(_TEXT_ONLY, "muted", wrap=True)
        parts = put_in_scroll_area(column(*self.parts.values(), hint, None))
        self.lay_out((row((fields_form, 4), (parts, 6), (self.card, 4), gap=1), 1))
        fit_screen(self, 84, 36)

    def _read_entry(self) -> Entry:
        """Return the entry as the inputs have it. Raises `InputError`."""
        old = self._entry
        changes = {}
        values = self._read_valid_inputs()
        for each in self._fields:
            if each.applies(values):
                changes[each.name] = self.inputs[each.name].read()
            else:
                # A dataclass keeps each default as an attribute of the class.
                changes[each.name] = getattr(type(old), each.name, False)
        if isinstance(old, Maneuver):
            for field, editor in self.parts.items():
                changes[field] = editor.read()
            feet = self._reach.read()
            if feet != _feet_a_level_of(old):
                changes["reach"] = Measure("foot", per_level=Fraction(feet)) if feet else None
        name = changes.get("name", old.name)
        entry = replace(old, **changes, id=old.id or new_entry_id(self._book, self._table, name))
        if isinstance(entry, Weapon):
            return mark_as_current(entry, as_printed(self._book).weapons)
        return entry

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
        if isinstance(entry, Maneuver):
            self._show_card(entry)
        self.object_to(self._why_not_apply(entry))

    def _show_card(self, maneuver: Maneuver) -> None:
        assert self.card
        named = replace(maneuver, name=maneuver.name or "New maneuver")
        book = with_entries(self._book, Entries(maneuvers=(named,)))
        self.card.show_faces(
            lay_out_maneuver_card(book, named, BlowDice(), "Any style", POKER_CARD)
        )

    def _why_not_apply(self, entry: Entry) -> str:
        # An older house weapon may have the name of one that has been printed since.
        keeps_its_name = bool(self._entry.id) and entry.name == self._entry.name
        for other in getattr(self._book, self._table).values():
            is_namesake = squash_text(other.name) == squash_text(entry.name)
            if other.id != entry.id and is_namesake and not keeps_its_name:
                return f"There is a {TABLES[self._table]} called {entry.title} already."
        if not entry.name:
            return "Give it a name."
        if isinstance(entry, Maneuver):
            return why_unplayable(self._book, entry)
        return ""


def _feet_a_level_of(maneuver: Maneuver) -> int | None:
    return int(maneuver.reach.per_level) if maneuver.reach else None
