"""A foe's note, under its numbers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from designer.rules import Foe
from designer.rules.text.abilities import tell_foe
from designer.ui.widgets.layouts import with_role
from designer.ui.widgets.plain_text import make_tooltip

_MOST_SHOWN = 160
_MOST_IN_A_TOOLTIP = 2000


def make_foe_tooltip(foe: Foe | None) -> str:
    return make_tooltip(_cut(tell_foe(foe), _MOST_IN_A_TOOLTIP)) if foe else ""


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


class FoeNote(QLabel):
    """It takes no room where there is nothing to tell."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setMinimumWidth(1)
        with_role(self, "muted").hide()

    def show_foe(self, foe: Foe | None) -> None:
        text = " ".join(tell_foe(foe).split()) if foe else ""
        self.setText(_cut(text, _MOST_SHOWN))
        self.setToolTip(make_foe_tooltip(foe))
        self.setVisible(bool(text))
