"""Marking what a player's copy leaves out."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from designer.rules.secrets import given_away
from designer.rules.words import listed
from designer.ui.widgets.basics import boxed, column, label, literal
from designer.ui.widgets.fields import TextBox
from designer.ui.wizard.draft import Draft

_ACROSS = 3


class Secrets(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.switch = QCheckBox("Keep secrets from the players")
        self.boxes: dict[str, QCheckBox] = {}
        self.notes = TextBox("Secret notes", "For the DM's eyes only")
        self.leak = label(role="error", wrap=True)
        self._grid = QGridLayout()
        about = "A player's file or print shows a ticked maneuver only as “a secret of the school”."
        self._body = boxed(
            column(label(about, "muted", wrap=True), self._grid, self.notes, self.leak, gap=0.3)
        )
        self.setLayout(column(self.switch, self._body, gap=0.3))
        self.switch.clicked.connect(self._switched)
        self.notes.textChanged.connect(
            lambda: draft.set(
                "Type secret notes", typing=True, secret_notes=self.notes.toPlainText()
            )
        )

    def refresh(self) -> None:
        book, style = self._draft.book, self._draft.style
        taught = [m for m in book.in_learning_order(style.maneuvers) if not m.is_secret]
        if list(self.boxes) != [maneuver.id for maneuver in taught]:
            for box in self.boxes.values():
                box.hide()
                box.deleteLater()
            self.boxes = {m.id: QCheckBox(literal(m.name)) for m in taught}
            for at, (maneuver, box) in enumerate(self.boxes.items()):
                self._grid.addWidget(box, *divmod(at, _ACROSS))
                box.clicked.connect(partial(self._mark, maneuver))
        for maneuver, box in self.boxes.items():
            box.setChecked(maneuver in style.secrets)
        self.notes.show_text(style.secret_notes)
        leaks = given_away(book, style)
        self.leak.setText(f"The open notes or names give away {listed(leaks)}.")
        self.leak.setVisible(bool(leaks))
        self.switch.setChecked(self.switch.isChecked() or style.has_secrets)
        self._body.setVisible(self.switch.isChecked())

    def _mark(self, maneuver: str, *_: object) -> None:
        others = tuple(each for each in self._draft.style.secrets if each != maneuver)
        secrets = (*others, maneuver) if self.boxes[maneuver].isChecked() else others
        self._draft.set("Mark a secret", secrets=secrets)

    def _switched(self, on: bool) -> None:
        if not on and self._draft.style.secret_notes.strip():
            # Unticking must neither publish the notes nor throw them away.
            self.leak.setText("Clear the secret notes first.")
            self.leak.show()
            self.switch.setChecked(True)
            return
        if not on:
            self._draft.set("Keep no secrets", secrets=())
        self.refresh()
