"""Marking what a player's copy leaves out."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from designer.rules.styles.secrets import find_given_away
from designer.rules.words import join_words
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import TextField
from designer.ui.widgets.layouts import column
from designer.ui.widgets.plain_text import escape_ampersands
from designer.ui.wizard.draft import Draft

_ACROSS = 3


class Secrets(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.boxes: dict[str, QCheckBox] = {}
        self.notes = TextField("Secret notes", "For the DM's eyes only")
        self.leak = label(role="error", wrap=True)
        self._grid = QGridLayout()
        about = "A player's file or print shows a ticked maneuver only as “a secret of the school”."
        self.setLayout(
            column(label(about, "muted", wrap=True), self._grid, (self.notes, 1), self.leak)
        )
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
            self.boxes = {m.id: QCheckBox(escape_ampersands(m.name)) for m in taught}
            for at, (maneuver, box) in enumerate(self.boxes.items()):
                self._grid.addWidget(box, *divmod(at, _ACROSS))
                box.clicked.connect(partial(self._mark, maneuver))
        for maneuver, box in self.boxes.items():
            box.setChecked(maneuver in style.secrets)
        self.notes.show_text(style.secret_notes)
        leaks = find_given_away(book, style)
        self.leak.setText(f"The open notes or names give away {join_words(leaks)}.")
        self.leak.setVisible(bool(leaks))

    def _mark(self, maneuver: str, *_: object) -> None:
        others = tuple(each for each in self._draft.style.secrets if each != maneuver)
        secrets = (*others, maneuver) if self.boxes[maneuver].isChecked() else others
        self._draft.set("Mark a secret", secrets=secrets)
