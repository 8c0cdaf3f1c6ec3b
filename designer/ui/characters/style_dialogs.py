"""The dialogs that start from a style: giving it to a character, and rolling its NPCs."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.rules import Character, Lesson
from designer.rules.classes import LEVELS
from designer.rules.training.character import STYLE
from designer.rules.training.lessons import learning, learning_early, why_not, with_teacher
from designer.rules.training.npc import master_level, mastery_level, roll_school
from designer.storage.shelf import new_id
from designer.ui.characters.desk import Desk
from designer.ui.styles.picker import StylePicker
from designer.ui.widgets.basics import column, label, row
from designer.ui.widgets.fields import Choice, Number, form
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_STUDENTS = range(21)


class AddStyleDialog(SmallDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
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
        self.when = Choice("When", whens)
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
        book, style = self._desk.book, self.picker.chosen
        assert style
        character = with_teacher(book, self._desk.character, style)
        lesson = Lesson(STYLE, style.id, character.level)
        if self.when.chosen == "later":
            return character, ""
        if self.when.chosen == "early":
            after = learning_early(book, character, lesson)
            lesson = next(each for each in after.lessons if each.key == lesson.key)
        if reason := why_not(book, character, [lesson]):
            return character, f"{reason} It will be added as one to learn later."
        return learning(book, character, [lesson]), ""

    def _refresh(self) -> None:
        self.object_to("" if self.picker.chosen else "No style is left to add, or none matches.")
        self.note.setText(self._outcome()[1] if self.picker.chosen else "")
        self.note.setVisible(bool(self.note.text()))

    def _add(self) -> None:
        self._desk.change("Add a style", self._outcome()[0])


class NpcDialog(SmallDialog):
    # The master, and then the students.
    rolled = Signal(object)

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Roll NPCs", "Roll")
        self._workspace, settings = workspace, workspace.settings
        self._is_level_typed = False
        self.picker = StylePicker(workspace)
        classes = sorted(workspace.book.classes.values(), key=lambda each: each.name)
        self.first = Choice("Class", {each.id: each.name for each in classes})
        self.first.choose(settings.get("npc-class", "monk"))
        self.level, self.students = Number("Level", LEVELS), Number("Students", _STUDENTS)
        self.students.setSpecialValueText("None")
        self.students.setValue(settings.get("npc-students", 3))
        self.note = label(role="muted", wrap=True)
        fields = form(("Class", self.first), ("Level", self.level), ("Students", self.students))
        self.lay_out((row((self.picker, 3), (column(fields, self.note, None), 2), gap=1), 1))
        self.picker.setFocus()
        self.picker.list.picked.connect(self._refresh)
        self.first.activated.connect(self._refresh)
        self.level.valueChanged.connect(lambda: setattr(self, "_is_level_typed", True))
        self.accepted.connect(self._roll)
        self._refresh()

    def _refresh(self) -> None:
        style, book = self.picker.chosen, self._workspace.book
        self.object_to("" if style else "No style matches.")
        if style:
            level, who = (
                mastery_level(book, style, self.first.chosen),
                self.first.currentText().lower(),
            )
            when = (
                f"can know all of it by level {level}"
                if level
                else "can't learn it all by level 20"
            )
            self.note.setText(f"A {who} {when}. Students are of up to half the master's level.")
            if not self._is_level_typed:
                self.level.show_value(master_level(book, style, self.first.chosen))

    def _roll(self) -> None:
        workspace, style = self._workspace, self.picker.chosen
        assert style
        who, students = self.first.chosen, self.students.value()
        workspace.settings.update({"npc-class": who, "npc-students": students})
        school = roll_school(
            workspace.book, workspace.rng, style, who, self.level.value(), students
        )
        self.rolled.emit([replace(each, id=new_id()) for each in school])
