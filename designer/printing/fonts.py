"""The bundled fonts, and what they and the system's can't draw."""

import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal

from PySide6.QtGui import QFont, QFontDatabase, QTextLayout

BODY = "Source Sans 3"
HEADING = "Alegreya"

Look = Literal["body", "bold", "italic", "heading", "label"]

# Unicode's controls, format marks and separators.
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Zs", "Zl", "Zp")
_MISSING_GLYPH = 0


@cache
def load_fonts() -> None:
    for file in (files("designer.resources") / "fonts").iterdir():
        if file.name.endswith(".ttf"):
            QFontDatabase.addApplicationFontFromData(file.read_bytes())


@cache
def print_font(look: Look, size: int) -> QFont:
    load_fonts()
    font = QFont(HEADING if look == "heading" else BODY)
    # Sized in layout units and unhinted, or lines would break differently on each device.
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setBold(look in ("bold", "heading", "label"))
    font.setItalic(look == "italic")
    if look == "label":
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size * 0.04)
    # A joined "fi" would not be found by a search of the PDF.
    for feature in ("liga", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def find_undrawable(text: str) -> list[str]:
    """Return the characters that no font on this machine has. Qt prints them as empty boxes."""
    unusual = [character for character in dict.fromkeys(text) if not character.isascii()]
    return [character for character in unusual if not _can_draw(character)]


@cache
def _can_draw(character: str) -> bool:
    if unicodedata.category(character) in _INVISIBLE_CATEGORIES:
        return True
    layout = QTextLayout(character, print_font("body", 100))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(_MISSING_GLYPH not in run.glyphIndexes() for run in layout.glyphRuns())
