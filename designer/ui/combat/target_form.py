"""Who is attacked."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Fighter, Foe, InputError, fighter_of
from designer.rules.words import count_noun, join_words, shorten
from designer.ui.combat.foe_dialog import FoeDialog, keep_foe
from designer.ui.combat.foe_form import FoeForm
from designer.ui.combat.foe_note import make_foe_tooltip
from designer.ui.combat.menu_buttons import make_stock_menu, menu_button
from designer.ui.screen import open_share
from designer.ui.widgets.basics import label
from designer.ui.widgets.fields import DropDown
from designer.ui.widgets.layouts import column, row
from designer.ui.workspace import Workspace


class _TargetKey(NamedTuple):
    is_foe: bool
    # It is empty for a plain foe that is not saved.
    id: str
    stock: Foe | None = None


class TargetForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # Of the stock foes, the list has only the one last chosen.
        self._stock_foe: Foe | None = None
        self.who = DropDown("Target")
        self.form = FoeForm(workspace, whole=False)
        self.form.show_foe(Foe(armor_class=5, hit_dice="3"))
        self._characters_armor_class = label()
        # It is for the page to place, since it is on show while the rest is folded away.
        self.armor_class = row(self.form.armor_class, self._characters_armor_class)
        self.menu = QMenu(self)
        self.menu.addAction("Save this foe…", self._ask_to_save)
        self._delete = self.menu.addAction("Delete the saved foe", self._delete_saved)
        self.menu.addAction("Share this foe…", self.share)
        self.stock = make_stock_menu(self, workspace, self._take_stock_foe)
        self.menu.addMenu(self.stock)
        self._foes_button = menu_button("Foes", self.menu)
        top = row((self.who, 1), self._foes_button, gap=0.3)
        self.setLayout(column(top, self.form, gap=0.2))
        self.who.activated.connect(self._show_chosen)
        self.form.changed.connect(self.changed)

    def read_target(self) -> tuple[Foe | Fighter, int]:
        """Return the target and its hit points. Raises `InputError`."""
        if self._chosen.is_foe:
            foe = self.form.read_foe()
            return foe, foe.full_hit_points
        character = self._workspace.characters.things[self._chosen.id]
        return fighter_of(self._workspace.book, character), character.hit_points

    def describe(self) -> str:
        """Return a sentence on all but its AC. Raises `InputError`."""
        target, hit_points = self.read_target()
        points = count_noun(hit_points, "hit point")
        if isinstance(target, Fighter):
            name = self._workspace.characters.things[self._chosen.id].title
            return f"The foe is {shorten(name)}, who has {points}."
        clauses = [f"has {points} (HD {shorten(target.hit_dice)})", *self.form.list_oddities()]
        if foe := self._chosen_foe:
            clauses.insert(0, f"is {shorten(foe.title)}")
        return f"The foe {join_words(clauses)}."

    def show_armor_class(self, armor_class: int) -> None:
        """A character's follows from its sheet, so it is shown but can't be typed."""
        self._characters_armor_class.setText(f"{armor_class}, as on the sheet")

    def choose_foe(self, foe_id: str) -> None:
        self.refresh_lists()
        self.who.choose(_TargetKey(is_foe=True, id=foe_id))
        self._show_chosen()

    def share(self) -> None:
        """Share the target, with the numbers that the form shows."""
        workspace = self._workspace
        if not self._chosen.is_foe:
            open_share(self, workspace, [workspace.characters.things[self._chosen.id]])
            return
        try:
            foe = self.form.read_foe()
        except InputError as error:
            workspace.announced.emit(str(error))
        else:
            open_share(self, workspace, [foe])

    def refresh_lists(self) -> None:
        choices = {_TargetKey(is_foe=True, id=""): "A plain foe"}
        if stock := self._stock_foe:
            choices[_TargetKey(is_foe=True, id="", stock=stock)] = f"{stock.title} (stock)"
        for foe_id, title in self._workspace.foes.titles().items():
            choices[_TargetKey(is_foe=True, id=foe_id)] = title
        for character_id, title in self._workspace.characters.titles().items():
            choices[_TargetKey(is_foe=False, id=character_id)] = f"{title} (character)"
        self.who.set_choices(choices)
        chosen = self._chosen
        self.form.setVisible(chosen.is_foe)
        self.form.armor_class.setVisible(chosen.is_foe)
        self._characters_armor_class.setVisible(not chosen.is_foe)
        self._foes_button.setEnabled(chosen.is_foe)
        self.who.setToolTip(make_foe_tooltip(self._chosen_foe))
        self._delete.setEnabled(bool(chosen.id))

    @property
    def _chosen(self) -> _TargetKey:
        key: _TargetKey = self.who.chosen
        return key

    @property
    def _chosen_foe(self) -> Foe | None:
        chosen = self._chosen
        if chosen.is_foe and chosen.id:
            return self._workspace.foes.things[chosen.id]
        return chosen.stock

    def _take_stock_foe(self, foe: Foe) -> None:
        # The DM's correction of a stock foe has an id, and is in the list already.
        self._stock_foe = None if foe.id else foe
        self.refresh_lists()
        self.who.choose(_TargetKey(is_foe=True, id=foe.id, stock=self._stock_foe))
        self._show_chosen()

    def _show_chosen(self) -> None:
        if foe := self._chosen_foe:
            self.form.show_foe(foe)
        self.refresh_lists()
        self.changed.emit()

    def _ask_to_save(self) -> None:
        try:
            foe = self.form.read_foe()
        except InputError as error:
            self._workspace.announced.emit(str(error))
        else:
            FoeDialog(self, self._workspace, "Save a foe", foe, self._save_foe).open()

    def _save_foe(self, foe: Foe) -> None:
        self.choose_foe(keep_foe(self._workspace, foe).id)

    def _delete_saved(self) -> None:
        foe = self._workspace.foes.things[self._chosen.id]
        self._workspace.foes.delete(f"Delete {shorten(foe.title)}", [foe])
