"""Boxes to tick that come and go with the fighters, such as one for each ki power."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from designer.ui.widgets.basics import name_check_box


class Tick(NamedTuple):
    id: str
    title: str
    hint: str
    starts_ticked: bool = False


class Ticks(QWidget):
    changed = Signal()

    def __init__(self, layout: QBoxLayout, field_before: QWidget) -> None:
        """The boxes go at the end of the layout. Tab comes to them from `field_before`."""
        super().__init__()
        self._layout = layout
        self._field_before = field_before
        self._offered: Sequence[Tick] = []
        self.boxes: dict[str, QCheckBox] = {}
        self.setLayout(layout)
        self.hide()

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.boxes.items() if box.isChecked())

    @property
    def titles_ticked(self) -> list[str]:
        return [tick.title for tick in self._offered if tick.id in self.ticked]

    def offer(self, ticks: Sequence[Tick]) -> None:
        if ticks == self._offered:
            return
        self._offered = ticks
        was_ticked = {key: box.isChecked() for key, box in self.boxes.items()}
        for box in self.boxes.values():
            box.hide()
            box.deleteLater()
        self.boxes = {}
        before = self._field_before
        for tick in ticks:
            is_ticked = was_ticked.get(tick.id, tick.starts_ticked)
            box = name_check_box(tick.title, is_ticked, tick.hint)
            box.clicked.connect(self.changed)
            self._layout.addWidget(box)
            self.boxes[tick.id] = box
            QWidget.setTabOrder(before, box)
            before = box
        self.setVisible(bool(ticks))
