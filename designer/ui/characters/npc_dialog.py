"""Rolling a master and students of one style, or a fighter from each of several."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.rules import Character, Style
from designer.rules.book.classes import LEVELS
from designer.rules.characters.npc import (
    armed_mastery_level,
    master_level,
    mastery_level,
    roll_npc,
)
from designer.storage.file_folder import new_id
from designer.ui.characters.culture_field import CultureField
from designer.ui.keys import SELECTING_KEY
from designer.ui.styles.picker import StylePicker
from designer.ui.text_size import em
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, NumberField, form
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_STUDENTS = range(21)
_SEVERAL = 2
_ABOUT_SEVERAL = f"For a fighter from each of several schools, hold {SELECTING_KEY} and click them."


class NpcDialog(SmallDialog):
    # The NPCs. A master comes before the students.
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
        self.culture = CultureField(workspace)
        if not master_of:
            self.picker.list.setSelectionMode(self.picker.list.SelectionMode.ExtendedSelection)
        self.picker.list.select([master_of])
        self.note = label(role="muted", wrap=True)
        self.note.setMinimumWidth(em(15))
        self._fields = form(
            ("Class", self.classes),
            ("Level", self.level),
            ("Names", self.culture),
            ("Students", self.students),
        )
        side = column(self._fields, self.note, None)
        hint = label(_ABOUT_SEVERAL, "muted", wrap=True)
        self.lay_out((row((self.picker, 3), (side, 2), gap=1), 1), hint)
        hint.setVisible(not master_of)
        self.picker.setFocus()
        self.picker.list.picked.connect(self._refresh)
        self.classes.activated.connect(self._refresh)
        self.level.valueChanged.connect(self._keep_typed_level)
        self.accepted.connect(self._roll)
        self._refresh()

    def _keep_typed_level(self) -> None:
        self._is_level_typed = True

    def _refresh(self) -> None:
        styles = self.picker.list.selected
        self._fields.setRowVisible(self.students, len(styles) < _SEVERAL)
        if not styles:
            self.object_to("Select a style." if self.picker.list.rows.ids else "No style matches.")
            return
        self.object_to("")
        if len(styles) >= _SEVERAL:
            self.note.setText(f"You get one fighter from each of these {len(styles)} schools.")
            usual_level = self._workspace.yardstick.level
        else:
            self.note.setText(self._tell_outlook(styles[0]))
            usual_level = master_level(self._workspace.book, styles[0], self.classes.chosen)
        if not self._is_level_typed:
            self.level.show_value(usual_level)

    def _tell_outlook(self, style: Style) -> str:
        book = self._workspace.book
        level = mastery_level(book, style, self.classes.chosen)
        armed_level = armed_mastery_level(book, style, self.classes.chosen)
        if not level:
            outlook = "can't learn it all by level 20"
        elif armed_level and armed_level > level:
            outlook = f"can know all of it by level {level}, or by {armed_level} with weapons too"
        else:
            outlook = f"can know all of it by level {level}"
        class_name = self.classes.currentText().lower()
        return f"A {class_name} {outlook}. Students are of up to half the master's level."

    def _roll(self) -> None:
        self._workspace.settings.set("npc-class", self.classes.chosen)
        self.culture.remember()
        self.rolled.emit([replace(npc, id=new_id()) for npc in self._roll_npcs()])

    def _roll_npcs(self) -> list[Character]:
        book = self._workspace.book
        rng = self._workspace.rng
        styles = self.picker.list.selected
        class_id = self.classes.chosen
        level = self.level.value()
        students = self.students.value()
        culture = self.culture.chosen
        levels = [level]
        if len(styles) < _SEVERAL:
            levels += [rng.randint(1, max(1, level // 2)) for _ in range(students)]
        return [
            roll_npc(book, rng, each, class_id, at, culture) for each in styles for at in levels
        ]
