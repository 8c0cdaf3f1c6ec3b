"""Marking what a player's copy leaves out."""

from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from designer.rules.book.maneuver import Maneuver
from designer.rules.styles.secrets import find_given_away
from designer.rules.words import join_words
from designer.ui.widgets.basics import label, name_check_box
from designer.ui.widgets.layouts import column
from designer.ui.wizard.draft import Draft

_COLUMNS = 3


class Secrets(QWidget):
    def __init__(self, draft: Draft, tab_bar: QWidget) -> None:
        super().__init__()
        self._tab_bar = tab_bar
        self._draft = draft
        self.boxes: dict[str, QCheckBox] = {}
        self.leak = label(role="error", wrap=True)
        self._grid = QGridLayout()
        about = "A player's file or print shows a ticked maneuver only as “a secret of the school”."
        self.setLayout(column(label(about, "muted", wrap=True), self._grid, self.leak, None))

    def refresh(self) -> None:
        book = self._draft.book
        style = self._draft.style
        taught = book.in_learning_order(style.maneuvers)
        markable = [maneuver for maneuver in taught if not maneuver.is_secret]
        if list(self.boxes) != [maneuver.id for maneuver in markable]:
            self._replace_boxes(markable)
        for maneuver_id, box in self.boxes.items():
            box.setChecked(maneuver_id in style.secrets)
        leaks = find_given_away(book, style)
        self.leak.setText(f"The open notes or names give away {join_words(leaks)}.")
        self.leak.setVisible(bool(leaks))

    def _replace_boxes(self, maneuvers: list[Maneuver]) -> None:
        for box in self.boxes.values():
            box.hide()
            box.deleteLater()
        self.boxes = {maneuver.id: name_check_box(maneuver.title) for maneuver in maneuvers}
        for index, (maneuver_id, box) in enumerate(self.boxes.items()):
            self._grid.addWidget(box, index // _COLUMNS, index % _COLUMNS)
            box.clicked.connect(partial(self._mark_secret, maneuver_id))
        # New boxes would come last in the window.
        for before, after in pairwise([self._tab_bar, *self.boxes.values()]):
            QWidget.setTabOrder(before, after)

    def _mark_secret(self, maneuver_id: str, *_: object) -> None:
        secrets = [each for each in self._draft.style.secrets if each != maneuver_id]
        if self.boxes[maneuver_id].isChecked():
            secrets.append(maneuver_id)
        self._draft.change_fields("Mark a secret", secrets=tuple(secrets))
