"""The button that adds to one side of a duel, and the dialog for a student of a style."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from designer.rules import Character, Foe
from designer.rules.advice.duels.entries import SideEntry, Student
from designer.rules.book.classes import LEVELS
from designer.ui.characters.npc_dialog import NpcDialog
from designer.ui.combat.duels.sides import Sides
from designer.ui.combat.foe_dialog import FoeDialog
from designer.ui.combat.menu_buttons import AddToSideButton, make_stock_menu
from designer.ui.styles.picker import StylePicker
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown, NumberField, form
from designer.ui.widgets.layouts import column, row
from designer.ui.widgets.plain_text import escape_ampersands
from designer.ui.widgets.small_dialog import SmallDialog
from designer.ui.workspace import Workspace

_ABOUT_STUDENTS = "A student has average scores and hit points, and puts every slot into the style."


class AddButton(AddToSideButton):
    def __init__(self, sides: Sides, side: int) -> None:
        super().__init__(side)
        self._sides = sides
        self._workspace = sides.workspace
        self.stock = make_stock_menu(self, sides.workspace, self._add)

    def fill_menu(self) -> None:
        menu = self.menu()
        menu.clear()
        menu.addAction("A student of a style…", self._ask_for_student)
        menu.addAction("Rolled NPCs…", self._ask_for_npcs)
        menu.addAction("A plain monster…", self._ask_for_monster)
        menu.addMenu(self.stock)
        for store in (self._workspace.foes, self._workspace.characters):
            menu.addSeparator()
            for key, title in store.titles().items():
                menu.addAction(escape_ampersands(title), partial(self._add, store.things[key]))

    def _add(self, who: Character | Foe | Student) -> None:
        self._sides.add(self.side, [SideEntry(who)])

    def _add_rolled(self, npcs: Sequence[Character]) -> None:
        self._sides.add(self.side, [SideEntry(npc, is_rolled=True) for npc in npcs])

    def _ask_for_student(self) -> None:
        dialog = StudentDialog(self, self._workspace)
        dialog.accepted.connect(lambda: self._add(dialog.student))
        dialog.open()

    def _ask_for_npcs(self) -> None:
        dialog = NpcDialog(self, self._workspace)
        dialog.rolled.connect(self._add_rolled)
        dialog.open()

    def _ask_for_monster(self) -> None:
        FoeDialog(self, self._workspace, "Add a monster", Foe(), self._add).open()


class StudentDialog(SmallDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Add a student of a style", "Add")
        self.picker = StylePicker(workspace)
        self.classes = DropDown("Class", workspace.book.class_names)
        self.classes.choose(workspace.yardstick.character_class)
        self.level = NumberField("Level", LEVELS)
        self.level.setValue(workspace.yardstick.level)
        fields = form(("Class", self.classes), ("Level", self.level))
        beside = column(fields, label(_ABOUT_STUDENTS, "muted", wrap=True), None)
        self.lay_out((row((self.picker, 3), (beside, 2), gap=1), 1))
        self.picker.setFocus()
        self.picker.list.picked.connect(self._check)

    @property
    def student(self) -> Student:
        assert self.picker.chosen
        return Student(self.picker.chosen, self.classes.chosen, self.level.value())

    def _check(self) -> None:
        self.object_to("" if self.picker.chosen else "No style matches.")
