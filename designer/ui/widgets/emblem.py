"""Emblems on screen. They take their colour when painted, and so follow the theme."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from designer.printing.layout.emblems import paint_emblem
from designer.ui.text_size import em
from designer.ui.theme import Theme, theme

_ICON_PIXELS = 96


@lru_cache(maxsize=512)
def emblem_pixmap(name: str, colour: str, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_emblem(painter, name, colour, QRectF(0, 0, side, side))
    return pixmap


def draw_emblem(painter: QPainter, name: str, colour: str, square: QRect) -> None:
    side = round(square.width() * painter.device().devicePixelRatioF())
    painter.drawPixmap(square, emblem_pixmap(name, colour, side))


def emblem_icon(name: str, colour: str) -> QIcon:
    return QIcon(emblem_pixmap(name, colour, _ICON_PIXELS))


class EmblemView(QWidget):
    def __init__(self, name: str, size: float, colour: Callable[[Theme], str]) -> None:
        super().__init__()
        self._name = name
        self._colour_in = colour
        self.setFixedSize(QSize(em(size), em(size)))

    def set_name(self, name: str) -> None:
        self._name = name
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_emblem(painter, self._name, self._colour_in(theme()), self.rect())
