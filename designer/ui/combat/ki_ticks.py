"""A box to tick for each ki power that would change the attacker's round."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from designer.rules.book.ki import KiPower
from designer.ui.widgets.basics import name_check_box
from designer.ui.widgets.layouts import row


class KiTicks(QWidget):
    changed = Signal()

    def __init__(self, field_before: QWidget) -> None:
        """Tab comes here from `field_before`."""
        super().__init__()
        self._field_before = field_before
        self._powers: Sequence[KiPower] = []
        self.boxes: dict[str, QCheckBox] = {}
        self._row = row(gap=0.4)
        self.setLayout(self._row)
        self.hide()

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(power_id for power_id, box in self.boxes.items() if box.isChecked())

    def offer(self, powers: Sequence[KiPower]) -> None:
        if powers == self._powers:
            return
        self._powers = powers
        ticked = self.ticked
        for box in self.boxes.values():
            box.hide()
            box.deleteLater()
        self.boxes = {}
        before = self._field_before
        for power in powers:
            hint = f"The ki power {power.title} is running"
            box = name_check_box(power.title, power.id in ticked, hint)
            box.clicked.connect(self.changed)
            self._row.addWidget(box)
            self.boxes[power.id] = box
            QWidget.setTabOrder(before, box)
            before = box
        self.setVisible(bool(powers))
