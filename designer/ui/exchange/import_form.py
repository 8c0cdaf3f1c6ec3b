"""The fields in which a style that was read is put right, before it is imported."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.exchange.notes.values import read_value
from designer.exchange.notes.vocabulary import STATED
from designer.rules import InputError, Rulebook, Style, style_numbers, with_entries
from designer.rules.book.style import Stats
from designer.rules.styles.numbers import as_stated
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, LineField, NameField, TickMenu, form
from designer.ui.widgets.layouts import row

_NUMBERS = {"armor_class": "AC", "attacks": "Attacks", "damage": "Damage", "body_part": "Body part"}


class ImportForm(QWidget):
    # With the style as it now is.
    corrected = Signal(object)
    # The numbers were typed. It comes with their fault, if they have one.
    checked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._style = Style()
        # Why the numbers as they are typed can't be used.
        self.fault = ""
        self.name = NameField()
        self.form = DropDown("Form")
        self.method = DropDown("Method")
        self.maneuvers = TickMenu("Maneuvers")
        self.weapons = TickMenu("Weapons")
        self.numbers = {key: LineField(name) for key, name in _NUMBERS.items()}
        self.name.textEdited.connect(lambda name: self._change(name=name))
        self.form.activated.connect(lambda: self._change(form=self.form.chosen))
        self.method.activated.connect(lambda: self._change(method=self.method.chosen))
        self.maneuvers.changed.connect(lambda: self._change_list("maneuvers", self.maneuvers))
        self.weapons.changed.connect(lambda: self._change_list("weapons", self.weapons))
        numbers = row()
        for key, field in self.numbers.items():
            field.editingFinished.connect(self._change_numbers)
            if numbers.count():
                numbers.addWidget(label(_NUMBERS[key]))
            numbers.addWidget(field, 1)
        self.setLayout(
            form(
                ("Name", row((self.name, 3), (self.form, 2), (self.method, 2))),
                ("AC", numbers),
                ("Maneuvers", row((self.maneuvers, 2), label("Weapons"), (self.weapons, 1))),
            )
        )

    def show_style(self, book: Rulebook, style: Style) -> None:
        """A number that the form and method give is only a hint in its empty field."""
        self._style = style
        self.fault = ""
        book = with_entries(book, style.custom)
        self.name.show_text(style.name)
        forms = {each.id: each.name for each in book.listed.forms.values()}
        methods = {each.id: each.name for each in book.principal_methods}
        self.form.show_choices({None: "No form", **forms}, style.form)
        self.method.show_choices({None: "No method", **methods}, style.method)
        maneuvers = {
            each: book.maneuver_name(each) for each in (*book.listed.maneuvers, *style.maneuvers)
        }
        weapon_ids = (*(each.id for each in book.style_weapons), *style.weapons)
        weapons = {each: book.weapon_name(each) for each in weapon_ids}
        self.maneuvers.show_ticks(_sort_by_name(maneuvers), style.maneuvers)
        self.weapons.show_ticks(_sort_by_name(weapons), style.weapons)
        derived = as_stated(style_numbers(book, replace(style, stats=None)))
        for key, field in self.numbers.items():
            stated = getattr(style.stats, key, None)
            field.show_text("" if stated is None else str(stated))
            field.setPlaceholderText(str(getattr(derived, key)) if book.lineage(style) else "")

    def _change(self, **values: Any) -> None:
        style = replace(self._style, **values)
        if style != self._style:
            self._style = style
            self.corrected.emit(style)

    def _change_list(self, key: str, menu: TickMenu) -> None:
        """What stays keeps its order, and a maneuver that goes is no secret any more."""
        kept = [each for each in getattr(self._style, key) if each in menu.ticked]
        secrets = self._style.secrets
        if key == "maneuvers":
            secrets = tuple(each for each in secrets if each in kept)
        self._change(secrets=secrets, **{key: tuple(dict.fromkeys([*kept, *menu.ticked]))})

    def _change_numbers(self) -> None:
        given: dict[str, Any] = {}
        try:
            for key, field in self.numbers.items():
                if text := field.text().strip():
                    # In a field of its own, an AC of -3 is no bonus.
                    given[key] = read_value(key, f"{text} {STATED}")
            stats = Stats(**given) if given else None
        except InputError as error:
            self.fault = str(error)
        else:
            self.fault = ""
            self._change(stats=stats)
        self.checked.emit(self.fault)


def _sort_by_name(names: dict[str, str]) -> dict[str, str]:
    return dict(sorted(names.items(), key=lambda each: each[1]))
