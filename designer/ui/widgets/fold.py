"""A part of a page that is put away until it is asked for."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from designer.ui.widgets.basics import button


class Fold(QWidget):
    """Its `button` opens and shuts it, and is for the page to place."""

    toggled = Signal()

    def __init__(self, to_open: str, to_shut: str, layout: QLayout) -> None:
        super().__init__()
        self._to_open = to_open
        self._to_shut = to_shut
        self.button = button(to_open, self._toggle)
        self.setLayout(layout)
        self.hide()

    def _toggle(self) -> None:
        self.setVisible(self.isHidden())
        self.button.setText(self._to_open if self.isHidden() else self._to_shut)
        self.toggled.emit()
