"""The fields for the numbers of a style that is taken from a book."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QWidget

from designer.rules import InputError, Stats, style_numbers
from designer.rules.book.style import ARMOR_CLASSES, STYLE_ATTACKS
from designer.rules.styles.numbers import as_stated
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import LineField, NumberField
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.wizard.draft import Draft


class StatedNumbers(QWidget):
    # `fault` changed.
    checked = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._shown: Stats | None = None
        # Why what is typed can't be used. The draft keeps its last good numbers meanwhile.
        self.fault = ""
        self.in_use = QCheckBox("State the numbers, for a style taken from a book")
        self.armor_class = NumberField("Armor class", ARMOR_CLASSES)
        self.attacks = NumberField("Attacks", STYLE_ATTACKS)
        self.damage = LineField("Damage", "1d6")
        self.body_part = LineField("Body part", "Hand")
        parts = dict.fromkeys(method.body_part for method in draft.book.principal_methods)
        self.body_part.setCompleter(QCompleter(list(parts), self))
        self._fault = label(role="error", wrap=True)
        named = (
            ("AC", self.armor_class),
            ("Attacks", self.attacks),
            ("Damage", self.damage),
            ("Body part", self.body_part),
        )
        self._fields = put_in_frame(
            row(*(part for name, field in named for part in (label(name), field)))
        )
        self.setLayout(column(self.in_use, self._fields, self._fault, gap=0.3))

        self.in_use.clicked.connect(self._switch)
        for number in (self.armor_class, self.attacks):
            number.setKeyboardTracking(True)
            number.valueChanged.connect(self._edited)
        for text in (self.damage, self.body_part):
            text.textChanged.connect(self._edited)

    def refresh(self) -> None:
        stats = self._draft.style.stats
        self.in_use.setChecked(stats is not None)
        self._fields.setVisible(stats is not None)
        if stats != self._shown:
            self._shown, whole = (
                stats,
                as_stated(style_numbers(self._draft.book, self._draft.style)),
            )
            self.armor_class.show_value(whole.armor_class or 0)
            self.attacks.show_value(whole.attacks or 1)
            with QSignalBlocker(self.damage), QSignalBlocker(self.body_part):
                self.damage.show_text(whole.damage or "")
                self.body_part.show_text(whole.body_part or "")
            self.fault = ""
        self._fault.setText(self.fault)
        self._fault.setVisible(bool(self.fault))

    def _switch(self, on: bool) -> None:
        numbers = style_numbers(self._draft.book, self._draft.style)
        self._draft.set("State the numbers", stats=as_stated(numbers) if on else None)

    def _edited(self) -> None:
        try:
            stats = Stats(
                self.armor_class.value(),
                self.attacks.value(),
                self.damage.text().strip(),
                self.body_part.text().strip(),
            )
        except InputError as error:
            self.fault = str(error)
        else:
            self.fault, self._shown = "", stats
            self._draft.change(
                "Change the numbers", replace(self._draft.style, stats=stats), typing=True
            )
        self.refresh()
        self.checked.emit()
