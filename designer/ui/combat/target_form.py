"""Who is attacked."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Fighter, Foe, InputError, fighter_of
from designer.rules.words import shorten
from designer.ui.combat.foe_dialog import FoeDialog, keep_foe
from designer.ui.combat.foe_form import FoeForm
from designer.ui.store import Change
from designer.ui.widgets.basics import button
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row
from designer.ui.workspace import Workspace


class TargetForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, stack: QUndoStack) -> None:
        super().__init__()
        self._workspace, self._stack = workspace, stack
        self.who = DropDown("Target")
        self.form = FoeForm(workspace, whole=False)
        self.form.show_foe(Foe(5, "3"))
        self.menu = QMenu(self)
        self.menu.addAction("Save this foe…", self._save)
        self._delete = self.menu.addAction("Delete the saved foe", self._delete_saved)
        self._keep = button("Foes", role="menu")
        self._keep.setMenu(self.menu)
        self.setLayout(column(row((self.who, 1), self._keep, gap=0.3), self.form, gap=0.2))
        self.who.activated.connect(self._picked)
        self.form.changed.connect(self.changed)

    def target(self) -> tuple[Foe | Fighter, int]:
        """With its hit points. Raises `InputError`."""
        kind, key = self.who.chosen
        if kind == "character":
            character = self._workspace.characters.things[key]
            return fighter_of(self._workspace.book, character), character.hit_points
        foe = self.form.foe()
        return foe, foe.full_hit_points

    def refresh_lists(self) -> None:
        choices = {("foe", ""): "A plain foe"}
        choices |= {("foe", key): title for key, title in self._workspace.foes.titles().items()}
        characters = self._workspace.characters.titles()
        choices |= {("character", key): f"{title} (character)" for key, title in characters.items()}
        self.who.set_choices(choices)
        kind, key = self.who.chosen
        self.form.setVisible(kind == "foe")
        self._keep.setEnabled(kind == "foe")
        self._delete.setEnabled(bool(key))

    def _picked(self) -> None:
        kind, key = self.who.chosen
        if kind == "foe" and key:
            self.form.show_foe(self._workspace.foes.things[key])
        self.refresh_lists()
        self.changed.emit()

    def _save(self) -> None:
        try:
            foe = self.form.foe()
        except InputError as error:
            self._workspace.announced.emit(str(error))
        else:
            FoeDialog(self, self._workspace, "Save a foe", foe, self._saved).open()

    def _saved(self, foe: Foe) -> None:
        foe = keep_foe(self._workspace, self._stack, foe)
        self.refresh_lists()
        self.who.choose(("foe", foe.id))
        self._picked()

    def _delete_saved(self) -> None:
        foe = self._workspace.foes.things[self.who.chosen[1]]
        self._stack.push(Change(self._workspace.foes, f"Delete {shorten(foe.title)}", delete=[foe]))
