"""A row of swatches for the card's colour."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QColorDialog, QWidget

from designer.printing.layout.colours import text_on
from designer.rules import Rulebook
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import button
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.layouts import row
from designer.ui.widgets.plain_text import make_tooltip


class _Swatch(QAbstractButton):
    def __init__(self, colour: str, name: str) -> None:
        super().__init__(checkable=True)
        self._colour = colour
        self.setAccessibleName(name)
        self.setToolTip(make_tooltip(name))
        self.setFixedSize(QSize(em(1.85), em(1.85)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(QColor(theme().text), 2))
            else:
                painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._colour))
            painter.drawEllipse(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5))
            if self.isChecked():
                inset = em(0.45)
                inside = self.rect().adjusted(inset, inset, -inset, -inset)
                draw_emblem(painter, "tick", text_on(self._colour), inside)


class ColourPicker(QWidget):
    # Empty for the method's own colour.
    picked = Signal(str)

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._colour = ""
        self.swatches = {
            method.colour.lower(): _Swatch(method.colour, f"The colour of {method.title}")
            for method in book.listed.methods.values()
        }
        for colour, swatch in self.swatches.items():
            swatch.clicked.connect(lambda _=False, colour=colour: self._pick(colour))
        self.automatic = button(
            "As the method", lambda: self._pick(""), "small", "Use the colour of the style's method"
        )
        self.other = button("Other…", self._ask_for_colour, "small")
        self.automatic.setCheckable(True)
        self.other.setCheckable(True)
        self.setLayout(row(self.automatic, *self.swatches.values(), self.other, None, gap=0.2))

    def show_colour(self, colour: str) -> None:
        self._colour = colour.lower()
        self.automatic.setChecked(not colour)
        self.other.setChecked(bool(colour) and self._colour not in self.swatches)
        for swatch_colour, swatch in self.swatches.items():
            swatch.setChecked(swatch_colour == self._colour)

    def _ask_for_colour(self) -> None:
        chosen = QColorDialog.getColor(QColor(self._colour or theme().accent), self, "Card colour")
        self._pick(chosen.name() if chosen.isValid() else self._colour)

    def _pick(self, colour: str) -> None:
        self.show_colour(colour)
        self.picked.emit(colour)
