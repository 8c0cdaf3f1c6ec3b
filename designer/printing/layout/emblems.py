"""The one-colour SVG emblems of the methods and forms."""

from __future__ import annotations

from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

if TYPE_CHECKING:
    from designer.rules import Rulebook, Style

PLAIN_EMBLEM = "style"
PLAIN_COLOUR = "#6B5B4B"


def style_emblem(book: Rulebook, style: Style) -> str:
    method = book.leading_method(style)
    return method_emblem(book, method.id) if method else PLAIN_EMBLEM


def method_emblem(book: Rulebook, method: str) -> str:
    # The window's frame draws emblems before the rulebook is loaded.
    from designer.rules.book.entries import METHOD_EMBLEMS

    if method in book.methods and book.methods[method].emblem in METHOD_EMBLEMS:
        return book.methods[method].emblem
    return method if method in METHOD_EMBLEMS else PLAIN_EMBLEM


def style_colour(book: Rulebook, style: Style) -> str:
    if style.colour:
        return style.colour
    method = book.leading_method(style)
    return method.colour if method else PLAIN_COLOUR


def method_colour(book: Rulebook, method: str) -> str:
    return book.methods[method].colour if method in book.methods else PLAIN_COLOUR


def paint_emblem(painter: QPainter, name: str, colour: str, where: QRectF) -> None:
    _load_emblem(name, colour).render(painter, where)


@lru_cache(maxsize=256)
def _load_emblem(name: str, colour: str) -> QSvgRenderer:
    folder = files("designer.resources") / "icons/emblems"
    by_name = {file.name: file for file in folder.iterdir()}
    plain = by_name[f"{PLAIN_EMBLEM}.svg"]
    svg = by_name.get(f"{name}.svg", plain).read_bytes()
    return QSvgRenderer(svg.replace(b"currentColor", colour.encode()))
