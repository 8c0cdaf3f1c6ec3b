"""The fields for the numbers of a style that is taken from a book."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QWidget

from designer.rules import InputError, style_numbers
from designer.rules.book.style import ARMOR_CLASSES, STYLE_ATTACKS, Stats
from designer.rules.styles.numbers import as_stated
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import LineField, NumberField
from designer.ui.widgets.layouts import column, put_in_frame, row
from designer.ui.wizard.draft import Draft


class StatedNumbers(QWidget):
    fault_changed = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._shown_stats: Stats | None = None
        # Why what is typed can't be used. The draft keeps its last good numbers meanwhile.
        self.fault = ""
        self.in_use = QCheckBox("State the numbers, for a style taken from a book")
        self.armor_class = NumberField("Armor class", ARMOR_CLASSES)
        self.attacks = NumberField("Attacks", STYLE_ATTACKS)
        self.damage = LineField("Damage", "1d6")
        self.body_part = LineField("Body part", "Hand")
        body_parts = dict.fromkeys(method.body_part for method in draft.book.principal_methods)
        self.body_part.setCompleter(QCompleter(list(body_parts), self))
        self._fault_label = label(role="error", wrap=True)
        fields = row(
            label("AC"),
            self.armor_class,
            label("Attacks"),
            self.attacks,
            label("Damage"),
            self.damage,
            label("Body part"),
            self.body_part,
        )
        self._fields = put_in_frame(fields)
        self.setLayout(column(self.in_use, self._fields, self._fault_label, gap=0.3))

        self.in_use.clicked.connect(self._state_numbers)
        for number in (self.armor_class, self.attacks):
            number.setKeyboardTracking(True)
            number.valueChanged.connect(self._read_fields)
        for text in (self.damage, self.body_part):
            text.textChanged.connect(self._read_fields)

    def refresh(self) -> None:
        stats = self._draft.style.stats
        self.in_use.setChecked(stats is not None)
        self._fields.setVisible(stats is not None)
        if stats != self._shown_stats:
            self._shown_stats = stats
            self._fill_fields()
            self.fault = ""
        self._fault_label.setText(self.fault)
        self._fault_label.setVisible(bool(self.fault))

    @property
    def _current_numbers(self) -> Stats:
        """The style's numbers, whether they are stated or come from its form and method."""
        return as_stated(style_numbers(self._draft.book, self._draft.style))

    def _fill_fields(self) -> None:
        numbers = self._current_numbers
        self.armor_class.show_value(numbers.armor_class or 0)
        self.attacks.show_value(numbers.attacks or 1)
        with QSignalBlocker(self.damage), QSignalBlocker(self.body_part):
            self.damage.show_text(numbers.damage or "")
            self.body_part.show_text(numbers.body_part or "")

    def _state_numbers(self, is_stated: bool) -> None:
        stats = self._current_numbers if is_stated else None
        self._draft.change_fields("State the numbers", stats=stats)

    def _read_fields(self) -> None:
        try:
            stats = Stats(
                armor_class=self.armor_class.value(),
                attacks=self.attacks.value(),
                damage=self.damage.text().strip(),
                body_part=self.body_part.text().strip(),
            )
        except InputError as error:
            self.fault = str(error)
        else:
            self.fault = ""
            self._shown_stats = stats
            self._draft.change_fields("Change the numbers", typing=True, stats=stats)
        self.refresh()
        self.fault_changed.emit()
