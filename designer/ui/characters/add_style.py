"""Giving a character a style from the library."""

from PySide6.QtWidgets import QWidget

from designer.rules import Character
from designer.rules.characters.lessons import (
    take_up_style,
    with_teacher,
)
from designer.ui.characters.open_character import OpenCharacter
from designer.ui.styles.picker import StylePicker
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.small_dialog import SmallDialog


class AddStyleDialog(SmallDialog):
    def __init__(self, parent: QWidget, desk: OpenCharacter) -> None:
        super().__init__(parent, "Add a style", "Add")
        self._desk, character = desk, desk.character
        self.picker = StylePicker(desk.workspace, frozenset(character.styles))
        whens = (
            {"early": "Knows it already, from the earliest level"} if character.level > 1 else {}
        )
        whens |= {
            "now": f"Learns it now, at level {character.level}",
            "later": "Will learn it later",
        }
        self.when = DropDown("When", whens)
        self.when.choose("now" if character.trainings else "early")
        self.note = label(role="muted", wrap=True)
        self.lay_out((self.picker, 1), self.when, self.note)
        self.picker.setFocus()
        self.picker.list.picked.connect(self._refresh)
        self.picker.list.doubleClicked.connect(self.accept)
        self.when.activated.connect(self._refresh)
        self.accepted.connect(self._add)
        self._refresh()

    def _outcome(self) -> tuple[Character, str]:
        """The character afterwards, and why it can't learn the style yet, if it can't."""
        book, character, style = self._desk.book, self._desk.character, self.picker.chosen
        assert style
        if self.when.chosen == "later":
            return with_teacher(book, character, style), ""
        after, reason = take_up_style(book, character, style, early=self.when.chosen == "early")
        return after, reason and f"{reason} It will be added as one to learn later."

    def _refresh(self) -> None:
        self.object_to("" if self.picker.chosen else "No style is left to add, or none matches.")
        self.note.setText(self._outcome()[1] if self.picker.chosen else "")
        self.note.setVisible(bool(self.note.text()))

    def _add(self) -> None:
        self._desk.change("Add a style", self._outcome()[0])
