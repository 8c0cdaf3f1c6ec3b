"""Who is attacked."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.rules import Character, Fighter, Foe, InputError, fighter_of
from designer.rules.words import count_noun, join_words, shorten
from designer.ui.combat.foe_form import FoeDialog, FoeForm, keep_foe, make_foe_tooltip
from designer.ui.combat.picker import FighterPicker, Newcomers
from designer.ui.screen import open_share
from designer.ui.widgets.basics import label, menu_button
from designer.ui.widgets.layouts import column, row
from designer.ui.workspace import Workspace


class TargetForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # As it was picked. None is a plain foe, which is only what the form says.
        self._picked: Character | Foe | None = None
        self.who = FighterPicker(workspace, "Target", "Type a name", has_foes=True)
        self.form = FoeForm(workspace, whole=False)
        self.form.show_foe(Foe(armor_class=5, hit_dice="3"))
        self._characters_armor_class = label()
        # It is for the page to place, since it is on show while the rest is folded away.
        self.armor_class = row(self.form.armor_class, self._characters_armor_class)
        self.menu = QMenu(self)
        self.menu.addAction("Go back to a plain foe", lambda: self._show_picked(None))
        self._save = self.menu.addAction("Save this foe…", self._ask_to_save)
        self._delete = self.menu.addAction("Delete the saved foe", self._delete_saved)
        self.menu.addAction("Share this foe…", self.share)
        top = row((self.who, 1), menu_button("Foes", self.menu), gap=0.3)
        self.setLayout(column(top, self.form, gap=0.2))
        self.who.picked.connect(self.take_picked)
        self.form.changed.connect(self.changed)

    def read_target(self) -> tuple[Foe | Fighter, int]:
        """Return the target and its hit points. Raises `InputError`."""
        if isinstance(who := self._chosen, Character):
            return fighter_of(self._workspace.book, who), who.hit_points
        foe = self.form.read_foe()
        return foe, foe.full_hit_points

    def describe(self) -> str:
        """Return a sentence on all but its AC. Raises `InputError`."""
        target, hit_points = self.read_target()
        points = count_noun(hit_points, "hit point")
        if isinstance(target, Fighter):
            return f"The foe is {shorten(self._title)}, who has {points}."
        clauses = [f"has {points} (HD {shorten(target.hit_dice)})", *self.form.list_oddities()]
        if self._chosen:
            clauses.insert(0, f"is {shorten(self._title)}")
        return f"The foe {join_words(clauses)}."

    def show_armor_class(self, armor_class: int) -> None:
        """A character's follows from its sheet, so it is shown but can't be typed."""
        self._characters_armor_class.setText(f"{armor_class}, as on the sheet")

    def take_picked(self, newcomers: Newcomers) -> None:
        (who, _), *_ = newcomers
        self._show_picked(who)

    def choose_foe(self, foe_id: str) -> None:
        self._show_picked(self._workspace.foes.things.get(foe_id))

    def share(self) -> None:
        """Share the target, with the numbers that the form shows."""
        who = self._chosen if isinstance(self._chosen, Character) else self._read_foe_or_say_why()
        if who:
            open_share(self, self._workspace, [who])

    def refresh_lists(self) -> None:
        who = self._chosen
        is_foe = not isinstance(who, Character)
        self.who.show_chosen(self._title)
        self.form.setVisible(is_foe)
        self.form.armor_class.setVisible(is_foe)
        self._characters_armor_class.setVisible(not is_foe)
        self.who.setToolTip(make_foe_tooltip(who if isinstance(who, Foe) else None))
        self._save.setEnabled(is_foe)
        self._delete.setEnabled(isinstance(who, Foe) and bool(who.id))

    @property
    def _chosen(self) -> Character | Foe | None:
        """One from the library is as it is there now. If it has been deleted, there is none."""
        who = self._picked
        if who is None or not who.id:
            return who
        store = self._workspace.foes if isinstance(who, Foe) else self._workspace.characters
        return store.things.get(who.id)

    @property
    def _title(self) -> str:
        return self._chosen.title if self._chosen else "A plain foe"

    def _show_picked(self, who: Character | Foe | None) -> None:
        self._picked = who
        if isinstance(who, Foe):
            self.form.show_foe(who)
        self.refresh_lists()
        self.changed.emit()

    def _read_foe_or_say_why(self) -> Foe | None:
        try:
            return self.form.read_foe()
        except InputError as error:
            self._workspace.announced.emit(str(error))
            return None

    def _ask_to_save(self) -> None:
        if foe := self._read_foe_or_say_why():
            FoeDialog(self, self._workspace, "Save a foe", foe, self._save_foe).open()

    def _save_foe(self, foe: Foe) -> None:
        self.choose_foe(keep_foe(self._workspace, foe).id)

    def _delete_saved(self) -> None:
        foe = self._chosen
        assert isinstance(foe, Foe)
        self._workspace.foes.delete(f"Delete {shorten(foe.title)}", [foe])
