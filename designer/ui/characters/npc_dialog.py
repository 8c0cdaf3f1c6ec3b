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
        """`master_of` is the id of the style to select at first."""
        super().__init__(parent, "Roll a master" if master_of else "Roll NPCs", "Roll")
        self._master_of = master_of
        self._workspace = workspace
        settings = workspace.settings
        self._is_level_typed = False
        self.picker = StylePicker(workspace)
        self.classes = DropDown("Class", workspace.book.class_names)
        self.classes.choose(settings.get("npc-class", "monk"))
        self.level = NumberField("Level", LEVELS)
        self.students = NumberField("Students", _STUDENTS)
        self.students.setSpecialValueText("None")
        self.students.setValue(0 if master_of else settings.get("npc-students", 3))
        self.picker.list.select([master_of])
        self.note = label(role="muted", wrap=True)
        fields = form(("Class", self.classes), ("Level", self.level), ("Students", self.students))
        side = column(fields, self.note, None)
        self.lay_out((row((self.picker, 3), (side, 2), gap=1), 1))
        self.picker.setFocus()
        self.picker.list.picked.connect(self._refresh)
        self.classes.activated.connect(self._refresh)
        self.level.valueChanged.connect(self._keep_typed_level)
        self.accepted.connect(self._roll)
        self._refresh()

    def _keep_typed_level(self) -> None:
        self._is_level_typed = True

    def _refresh(self) -> None:
        style = self.picker.chosen
        if style is None:
            self.object_to("No style matches.")
            return
        self.object_to("")
        book = self._workspace.book
        class_id = self.classes.chosen
        if level := mastery_level(book, style, class_id):
            outlook = f"can know all of it by level {level}"
        else:
            outlook = "can't learn it all by level 20"
        class_name = self.classes.currentText().lower()
        self.note.setText(
            f"A {class_name} {outlook}. Students are of up to half the master's level."
        )
        if not self._is_level_typed:
            self.level.show_value(master_level(book, style, class_id))

    def _roll(self) -> None:
        workspace = self._workspace
        style = self.picker.chosen
        assert style
        class_id = self.classes.chosen
        level = self.level.value()
        students = self.students.value()
        workspace.settings.set("npc-class", class_id)
        if self._master_of and not students:
            school = [roll_master(workspace.book, workspace.rng, style, class_id, level)]
        else:
            workspace.settings.set("npc-students", students)
            school = roll_school(workspace.book, workspace.rng, style, class_id, level, students)
        self.rolled.emit([replace(member, id=new_id()) for member in school])
