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
        self._draft = draft
        self._die = die
        self._sides = ROLL_SIDES[die]
        self.roll = button(f"Roll d{self._sides}", self._roll)
        self.face = LineField(f"What the d{self._sides} shows", "any")
        self.face.setToolTip(f"Type what your own d{self._sides} shows")
        self.face.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.face.setFixedWidth(em(3.2))
        # Two digits pass, so that typing over a face needs no Backspace.
        faces = QRegularExpression(f"[1-{self._sides}]{{0,2}}")
        self.face.setValidator(QRegularExpressionValidator(faces, self))
        self.face.textEdited.connect(self._take_typed_face)
        self.face.inputRejected.connect(self._explain_refusal)
        self.clear_button = button(
            "Clear", lambda: self._set_face(None), "quiet", "Allow whatever the die could show"
        )
        self.setLayout(row(self.roll, self.face, self.clear_button, gap=0.25))

    def refresh(self) -> None:
        face = self._draft.style.rolls.face(self._die)
        self.face.show_text(str(face or ""))
        self.clear_button.setEnabled(face is not None)

    def _roll(self) -> None:
        self._set_face(self._draft.rng.randint(1, self._sides))

    def _take_typed_face(self, text: str) -> None:
        """Keep only the digit just typed, which is the one before the cursor."""
        if text:
            position = max(0, self.face.cursorPosition() - 1)
            self._set_face(int(text[position]))
        else:
            self._set_face(None)
        self.refresh()

    def _set_face(self, face: int | None) -> None:
        style = self._draft.style.with_roll(self._die, face)
        self._draft.change(f"Set the d{self._sides}", style)

    def _explain_refusal(self) -> None:
        where = self.face.mapToGlobal(self.face.rect().bottomLeft())
        QToolTip.showText(where, f"A d{self._sides} shows 1 to {self._sides}.", self.face)
