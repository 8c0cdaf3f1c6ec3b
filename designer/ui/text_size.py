"""The size of the text. Every length in the window is a multiple of it."""

from functools import cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from designer.printing.layout.text import BODY, HEADING, load_fonts

CHOICES = {0: "To suit the screen", 14: "Small", 17: "Medium", 19: "Large", 22: "Very large"}
# The least window that the screens are laid out for, in ems.
LEAST_WINDOW = (91.4, 51.4)
_LEAST_PIXELS = 14
_MOST_FOR_SCREEN = 17


def suitable_pixels(system_pixels: float, room: QSize) -> int:
    """A larger screen gets somewhat larger text, or its panels would stand half empty."""
    spare = min(room.width() / 1280, room.height() / 720)
    for_screen = min(_LEAST_PIXELS * spare**0.5, _MOST_FOR_SCREEN)
    # The bundled face runs small, so it is set a little above the system's size.
    return round(max(_LEAST_PIXELS, for_screen, system_pixels * 1.08))


def set_text_size(pixels: int) -> None:
    """Call it before any widget is made. 0 suits it to the screen and the system's own text."""
    suitable = suitable_pixels(_system_pixels(), QApplication.primaryScreen().availableSize())
    if not pixels or pixels not in CHOICES:
        pixels = suitable
    if QApplication.font().family() != BODY or pixels != em(1):
        load_fonts()
        # First, as a change of style brings back the system's fonts for buttons and menus.
        if QApplication.font().family() != BODY:
            QApplication.setStyle("Fusion")
        font = QFont(BODY)
        font.setPointSizeF(pixels / _pixels_a_point())
        QApplication.setFont(font)
        _em.cache_clear()


def em(count: float) -> int:
    """Return a length that grows with the text: 1 is 14 px at the least size."""
    return round(count * _em())


def scaled_font(factor: float = 1, *, bold: bool = False, heading: bool = False) -> QFont:
    font = QFont(HEADING if heading else BODY)
    font.setPointSizeF(QApplication.font().pointSizeF() * factor)
    font.setBold(bold or heading)
    return font


@cache
def _em() -> float:
    return QApplication.font().pointSizeF() * _pixels_a_point()


@cache
def _system_pixels() -> float:
    """Return the size of the system's text, as it was before we set our own."""
    font = QApplication.font()
    return max(font.pixelSize(), font.pointSizeF() * _pixels_a_point())


def _pixels_a_point() -> float:
    """Return 4/3 on Linux and Windows, and 1 on macOS."""
    return QApplication.primaryScreen().logicalDotsPerInchY() / 72
