"""A large button with a layout of its own."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.widgets.basics import Button
from designer.ui.widgets.emblem import draw_emblem
from designer.ui.widgets.layouts import with_role


class Tile(Button):
    def __init__(self, name: str, content: QLayout) -> None:
        super().__init__()
        self.setCheckable(True)
        with_role(self, "tile")
        self._content = content
        self.setAccessibleName(name)
        self.setLayout(content)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as painter:
                corner = QRect(self.width() - em(1.7), em(0.6), em(1.1), em(1.1))
                draw_emblem(painter, "tick", theme().accent, corner)


class ChoiceTile(Tile):
    """One of several. A double click or Enter chooses it and moves on."""

    confirmed = Signal()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.confirmed.emit()

    def respond_to_enter(self) -> None:
        self.click()
        self.confirmed.emit()
