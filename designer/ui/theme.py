"""Warm paper and ink with one vermilion accent, and its dark twin."""

from dataclasses import asdict
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from designer.printing.layout.stock import make_readable
from designer.rules.frozen import frozen

CHOICES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


@frozen
class Theme:
    window: str
    panel: str
    field: str
    desk: str
    hover: str
    selected: str
    line: str
    edge: str
    text: str
    muted: str
    disabled: str
    accent: str
    accent_hover: str
    on_accent: str
    error: str
    warning: str
    good: str
    tick: str
    rail: str = "#26201b"
    rail_hover: str = "#3b332c"
    rail_selected: str = "#b5371c"
    on_rail: str = "#e6dcc9"

    def tint(self, colour: str) -> str:
        """Return a method's or a style's colour, made readable on any of the surfaces."""
        return make_readable(colour, self.selected)

    def of_severity(self, severity: str) -> str:
        colours = {"error": self.error, "warning": self.warning, "tick": self.good}
        return colours.get(severity, self.muted)


LIGHT = Theme(
    window="#f4eddf",
    panel="#fcf8ee",
    field="#fffdf8",
    desk="#e4dac6",
    hover="#f3e9d6",
    selected="#f5dfcd",
    line="#ddd1bb",
    edge="#a39580",
    text="#26201b",
    muted="#655a4e",
    disabled="#9a8f80",
    accent="#ad3319",
    accent_hover="#932a13",
    on_accent="#ffffff",
    error="#a81c24",
    warning="#7d5400",
    good="#35661f",
    tick="tick-light",
)
DARK = Theme(
    window="#201c19",
    panel="#2a2521",
    field="#191614",
    desk="#151311",
    hover="#38312b",
    selected="#472e25",
    line="#433b34",
    edge="#75695c",
    text="#f0e8d9",
    muted="#b9ad9c",
    disabled="#7d7367",
    accent="#f5876a",
    accent_hover="#ff9f85",
    on_accent="#1d1a18",
    error="#ff8f8a",
    warning="#e8b956",
    good="#93cc78",
    tick="tick-dark",
    rail="#131110",
)


def theme() -> Theme:
    """Return the theme in use, which the application's palette already records."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(window: QWidget, choice: str) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if choice == "dark" or (choice != "light" and system_is_dark) else LIGHT
    QApplication.setPalette(_make_palette(colours))
    dress_window(window)


def dress_window(window: QWidget) -> None:
    """Give it the style sheet, which its dialogs and menus inherit. A completer's list does not.

    Were the sheet the application's, it would be applied again each time that one widget is put
    in another, which doubles the time that a screen takes to build.
    """
    sheet = _write_sheet(theme())
    if window.styleSheet() != sheet:
        window.setStyleSheet(sheet)


@cache
def _write_sheet(colours: Theme) -> str:
    resources = files("designer.resources")
    icons = Path(str(resources / "icons")).as_posix()
    sheet = Template((resources / "theme.qss").read_text(encoding="utf-8"))
    return sheet.substitute(asdict(colours), icons=icons)


def _make_palette(colours: Theme) -> QPalette:
    """It is set by hand, because asking Qt for a dark scheme does nothing on plain X11."""
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.panel), QColor(colours.window))
    for each, colour in {
        role.Base: colours.field,
        role.AlternateBase: colours.window,
        role.Highlight: colours.accent,
        role.HighlightedText: colours.on_accent,
        role.Accent: colours.accent,
        role.Link: colours.accent,
        role.PlaceholderText: colours.muted,
        role.ToolTipBase: colours.panel,
    }.items():
        palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText, role.ToolTipText):
        palette.setColor(each, QColor(colours.text))
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.disabled))
    return palette
