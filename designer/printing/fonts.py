"""The bundled fonts, and what they and the system's can't draw."""

import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal

from PySide6.QtGui import QFont, QFontDatabase, QTextLayout

BODY = "Source Sans 3"
HEADING = "Alegreya"

Look = Literal["body", "bold", "italic", "heading", "label"]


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


def undrawable(text: str) -> list[str]:
    """The characters that no font on this machine has. Qt would print empty boxes for them."""
    return [each for each in dict.fromkeys(text) if not each.isascii() and not _drawable(each)]


@cache
def _drawable(character: str) -> bool:
    if unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp"):
        return True
    layout = QTextLayout(character, print_font("body", 100))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(0 not in run.glyphIndexes() for run in layout.glyphRuns())
