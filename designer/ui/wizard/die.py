"""One of the three dice of style creation: rolled here, typed from the table, or left free."""

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QToolTip, QWidget

from designer.rules.book.style import ROLL_SIDES
from designer.ui.text_size import em
from designer.ui.widgets.basics import button
from designer.ui.widgets.fields import LineField
from designer.ui.widgets.layouts import row
from designer.ui.wizard.draft import Draft


class DieField(QWidget):
    def __init__(self, draft: Draft, die: str) -> None:
        super().__init__()
        self._draft, self._die, self._sides = draft, die, ROLL_SIDES[die]
        self.roll = button(f"Roll d{self._sides}", self._roll)
        self.face = LineField(f"What the d{self._sides} shows", "any")
        self.face.setToolTip(f"Type what your own d{self._sides} shows")
        self.face.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.face.setFixedWidth(em(3.2))
        # Two digits pass, so that typing over a face needs no Backspace.
        faces = QRegularExpression(f"[1-{self._sides}]{{0,2}}")
        self.face.setValidator(QRegularExpressionValidator(faces, self))
        self.face.textEdited.connect(self._typed)
        self.face.inputRejected.connect(self._explain)
        self.free = button(
            "Clear", lambda: self._set(None), "quiet", "Allow whatever the die could show"
        )
        self.setLayout(row(self.roll, self.face, self.free, gap=0.25))

    def refresh(self) -> None:
        face = self._draft.style.rolls.face(self._die)
        self.face.show_text(str(face or ""))
        self.free.setEnabled(face is not None)

    def _roll(self) -> None:
        self._set(self._draft.rng.randint(1, self._sides))

    def _typed(self, text: str) -> None:
        newest = text[max(0, self.face.cursorPosition() - 1) :][:1]
        self._set(int(newest) if newest else None)
        self.refresh()

    def _set(self, face: int | None) -> None:
        self._draft.change(f"Set the d{self._sides}", self._draft.style.with_roll(self._die, face))

    def _explain(self) -> None:
        where = self.face.mapToGlobal(self.face.rect().bottomLeft())
        QToolTip.showText(where, f"A d{self._sides} shows 1 to {self._sides}.", self.face)
