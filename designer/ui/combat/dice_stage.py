"""A step of a fight that waits for a real roll."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from designer.ui.combat.ring import Ring
from designer.ui.text_size import em, scaled_font
from designer.ui.widgets.basics import (
    Title,
    button,
    column,
    label,
    row,
)
from designer.ui.widgets.fields import TextLine


class DiceStage(QWidget):
    def __init__(self, ring: Ring) -> None:
        super().__init__()
        self._ring = ring
        self.title, self.what = Title(1.25, heading=False), label(wrap=True)
        self.roll, self.objection = TextLine("The roll"), label(role="error", wrap=True)
        self.roll.setFont(scaled_font(2, bold=True))
        self.roll.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.roll.setFixedWidth(em(8))
        self.so_far = label(role="muted", wrap=True)
        buttons = row(
            button("Cancel", ring.give_up),
            None,
            button("Roll it for me", self._for_me),
            button("Enter", self._enter, "primary"),
        )
        self.setLayout(
            column(self.title, self.what, self.roll, self.objection, self.so_far, None, buttons)
        )
        self.setFocusProxy(self.roll)
        self.roll.returnPressed.connect(self._enter)

    def refresh(self) -> None:
        pending = self._ring.pending
        assert pending
        self.title.setText(
            f"Roll {pending.wanted.dice}" + ", and type the total" * pending.wanted.is_sum
        )
        self.what.setText(pending.wanted.what)
        typed = ", ".join(map(str, pending.rolls))
        self.so_far.setText(f"Typed so far: {typed}. Undo takes back the last." if typed else "")
        self.roll.clear()
        self.objection.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._ring.give_up()

    def _enter(self) -> None:
        if not (pending := self._ring.pending):
            return
        text, possible = self.roll.text().strip(), pending.wanted.possible
        if re.fullmatch(r"-?[0-9]{1,7}", text) and int(text) in possible:
            self._ring.answer(int(text))
        else:
            limits = f"from {possible[0]} to {possible[-1]}"
            self.objection.setText(f"{pending.wanted.dice} shows {limits}, not “{text[:20]}”.")
            self.roll.selectAll()

    def _for_me(self) -> None:
        if pending := self._ring.pending:
            self._ring.answer(pending.wanted.dice.roll(self._ring.workspace.rng))
