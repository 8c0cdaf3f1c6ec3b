"""Rolling a master and students of one style."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.rules.book.classes import LEVELS
from designer.rules.characters.npc import master_level, mastery_level, roll_master, roll_school
from designer.storage.file_folder import new_id
from designer.ui.styles.picker import StylePicker
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, NumberField, form
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_STUDENTS = range(21)


class NpcDialog(SmallDialog):
    # The master, and then the students.
    rolled = Signal(object)

    def __init__(self, parent: QWidget, workspace: Workspace, master_of: str = "") -> None:
        """`master_of` is the id of the style to begin with."""
        super().__init__(parent, "Roll a master" if master_of else "Roll NPCs", "Roll")
        self._master_of = master_of
        self._workspace, settings = workspace, workspace.settings
        self._is_level_typed = False
        self.picker = StylePicker(workspace)
        classes = sorted(workspace.book.classes.values(), key=lambda each: each.name)
        self.first = DropDown("Class", {each.id: each.name for each in classes})
        self.first.choose(settings.get("npc-class", "monk"))
        self.level, self.students = NumberField("Level", LEVELS), NumberField("Students", _STUDENTS)
        self.students.setSpecialValueText("None")
        self.students.setValue(0 if master_of else settings.get("npc-students", 3))
        self.picker.list.select([master_of])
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
        book, rng, level = workspace.book, workspace.rng, self.level.value()
        workspace.settings.set("npc-class", who)
        if self._master_of and not students:
            school = [roll_master(book, rng, style, who, level)]
        else:
            workspace.settings.set("npc-students", students)
            school = roll_school(book, rng, style, who, level, students)
        self.rolled.emit([replace(each, id=new_id()) for each in school])
