"""Adding or changing one entry of the rules. A maneuver shows its card as it is built."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QWidget

from designer.printing.maneuver_card import maneuver_card
from designer.rules import InputError, Maneuver, Rulebook, with_entries
from designer.rules.book.entries import TABLES, Entries, Entry
from designer.rules.book.house_rules import new_entry_id
from designer.rules.book.maneuver import Measure
from designer.rules.book.spelling import squash_text
from designer.rules.combat.figures import BlowDice
from designer.rules.text.vocabulary import why_unplayable
from designer.rules.words import shorten
from designer.ui.house import inputs
from designer.ui.house.entry_forms import fields_of
from designer.ui.house.parts_editor import PartsEditor
from designer.ui.text_size import em
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import form
from designer.ui.widgets.layouts import column, fit_screen, put_in_scroll_area, row
from designer.ui.widgets.paper_view import POKER_CARD, PaperView
from designer.ui.widgets.small_dialog import SmallDialog

_PARTS = {"requires": "Needs", "success": "On success", "failure": "On failure"}
_TEXT_ONLY = "Effects are optional. A maneuver can be just the text of its own rules."
_MOST_UNSCROLLED = 10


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
        super().__init__(
            parent,
            f"Change {shorten(entry.name)}" if entry.id else f"A new {TABLES[table]}",
            "Apply",
        )
        self._book, self._table, self._entry, self._done = book, table, entry, done
        fields = fields_of(book, entry)
        self.inputs = {field: make(name, getattr(entry, field)) for field, name, make in fields}
        main = form(*((name, self.inputs[field].widget) for field, name, _ in fields))
        self.parts: dict[str, PartsEditor] = {}
        self.card: PaperView | None = None
        if isinstance(entry, Maneuver):
            self.parts = {
                f: PartsEditor(book, f, title, getattr(entry, f)) for f, title in _PARTS.items()
            }
            self._reach = inputs.number(range(1, 100), "Touch")(
                "Range", int(entry.reach.per_level) if entry.reach else None
            )
            self._reach.edited.connect(self._check)
            main.insertRow(7, "Feet a level", self._reach.widget)
            self.card = PaperView("The maneuver's card")
            self.card.setMinimumWidth(em(14))
            parts = put_in_scroll_area(
                column(*self.parts.values(), label(_TEXT_ONLY, "muted", wrap=True), None)
            )
            self.lay_out((row((main, 4), (parts, 6), (self.card, 4), gap=1), 1))
            fit_screen(self, 84, 36)
        elif len(fields) > _MOST_UNSCROLLED:
            self.lay_out((put_in_scroll_area(main), 1))
            fit_screen(self, 48, 42)
        else:
            self.lay_out(main)
        for edited in (
            *(e.edited for e in self.inputs.values()),
            *(e.edited for e in self.parts.values()),
        ):
            edited.connect(self._check)
        next(iter(self.inputs.values())).widget.setFocus()
        self._check()

    def accept(self) -> None:
        if self.ok.isEnabled() and self._done(self._read()):
            super().accept()

    def _read(self) -> Entry:
        changes: dict[str, Any] = {field: each.read() for field, each in self.inputs.items()}
        if isinstance(old := self._entry, Maneuver):
            changes |= {field: editor.read() for field, editor in self.parts.items()}
            if (feet := self._reach.read()) != (int(old.reach.per_level) if old.reach else None):
                changes["reach"] = Measure("foot", per_level=Fraction(feet)) if feet else None
        name = changes.get("name", old.name)
        return replace(old, **changes, id=old.id or new_entry_id(self._book, self._table, name))

    def _check(self) -> None:
        try:
            entry = self._read()
        except InputError as error:
            self.object_to(str(error))
            return
        if self.card and isinstance(entry, Maneuver):
            named = replace(entry, name=entry.name or "New maneuver")
            book = with_entries(self._book, Entries((named,)))
            self.card.show_faces(maneuver_card(book, named, BlowDice(), "Any style", POKER_CARD))
        others = (e for e in getattr(self._book, self._table).values() if e.id != entry.id)
        if any(squash_text(each.name) == squash_text(entry.name) for each in others):
            self.object_to(f"There is a {TABLES[self._table]} called {entry.name} already.")
        elif not entry.name:
            self.object_to("Give it a name.")
        else:
            self.object_to(why_unplayable(self._book, entry) if isinstance(entry, Maneuver) else "")
