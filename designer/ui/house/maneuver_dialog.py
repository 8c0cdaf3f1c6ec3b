"""Building a maneuver: its form, its needs and effects, and its card as it stands."""

from dataclasses import replace
from typing import Any, cast

from designer.printing.maneuver_card import lay_out_maneuver_card
from designer.rules import with_entries
from designer.rules.book.entries import Entries, Entry
from designer.rules.book.maneuver import TRIGGERS, Maneuver
from designer.rules.combat.figures import BlowDice
from designer.rules.text.vocabulary import offer_parts, why_unplayable
from designer.ui.house.entry_dialog import EntryDialog
from designer.ui.house.field import Values
from designer.ui.house.maneuver_form import (
    HAS_OTHER_SAVE,
    fill_in_maneuver,
    read_field,
    save_choice,
)
from designer.ui.house.parts_editor import PartsEditor
from designer.ui.text_size import em
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import form
from designer.ui.widgets.layouts import column, fit_screen, put_in_frame, put_in_scroll_area, row
from designer.ui.widgets.paper_view import POKER_CARD, PaperView

_TEXT_ONLY = "With no effects, its card shows your own rules, and the DM plays them."
# Those of the form that stand for no one attribute of the maneuver.
_COMPOSITE_FIELDS = ("trigger", "blows", "feet")
_SEQUEL = "if_all_hit"


class ManeuverDialog(EntryDialog):
    @property
    def _maneuver(self) -> Maneuver:
        """The maneuver as it was opened."""
        return cast(Maneuver, self._entry)

    def _get_value(self, name: str) -> Any:
        return read_field(self._maneuver, name)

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
        for layout in (self._form, effects):
            layout.setContentsMargins(0, 0, em(0.3), 0)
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
        save = self.sequel_save.read() if parts[_SEQUEL] else None
        return fill_in_maneuver(self._maneuver, {**values, **parts, "save_if_all_hit": save})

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
