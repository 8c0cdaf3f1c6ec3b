"""The selected group of an encounter: its number, level, hit points and tactics."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from designer.rules import Character, Fighter, Foe
from designer.rules.advice.duels.duel import MOST_COMBATANTS
from designer.rules.advice.duels.telling import tell_arms
from designer.rules.advice.forecast import Forecast
from designer.rules.book.classes import LEVELS
from designer.rules.characters.character import DM, HIT_POINTS
from designer.rules.characters.npc import roll_person
from designer.rules.fighters.arming import (
    arms_in_use,
    enlist_with_all_arms,
    list_arms,
    list_ways_to_shoot,
    with_arms,
)
from designer.rules.fighters.sheet import make_fresh
from designer.rules.fights import encounter
from designer.rules.fights.encounter import Group
from designer.rules.fights.policy import list_tactics
from designer.rules.fights.record import Fight
from designer.rules.names import shorten, whole_title
from designer.rules.words import unused_name
from designer.storage.file_folder import new_id
from designer.ui.combat.fight.open_fight import OpenFight
from designer.ui.combat.foe_form import FoeDialog, FoeNote
from designer.ui.screen import open_share
from designer.ui.store import Store
from designer.ui.text_size import em
from designer.ui.widgets.basics import Title, button, caption, check_box, label
from designer.ui.widgets.fields import DropDown, NumberField, form
from designer.ui.widgets.layouts import column, put_in_frame, row

_HOW_TACTICS_WORK = "Each attack takes the first ticked action that can be used just then."
_ID = Qt.ItemDataRole.UserRole


class GroupPanel(QWidget):
    def __init__(self, open_fight: OpenFight) -> None:
        super().__init__()
        self._open_fight = open_fight
        self._workspace = open_fight.workspace
        self._group = Group(())
        self.note = FoeNote()
        self.title = Title(1.2)
        self.classes = DropDown("Class")
        self.level = NumberField("Level", LEVELS)
        self.hit_points = NumberField("Hit points", range(HIT_POINTS.stop))
        self.count = NumberField("How many", range(1, MOST_COMBATANTS + 1))
        self.arms = DropDown("Style and weapon")
        self.app_chooses = check_box("Let the app choose")
        self.tactics = TacticsList()
        self.edit = button("Edit…", self._edit_monster, "small")
        self.keep = button("Save", self._keep, "small", "Save it in your library, as it is here")
        self._lay_out()

        self.classes.activated.connect(self._change_level)
        self.level.valueChanged.connect(self._change_level)
        self.hit_points.valueChanged.connect(self._change_hit_points)
        self.count.valueChanged.connect(self._change_count)
        self.arms.activated.connect(lambda: self._change_tactics(self.tactics.ticked))
        self.app_chooses.clicked.connect(self._change_who_chooses)
        self.tactics.edited.connect(self._change_tactics)

    def show_group(self, group: Group, forecast: Forecast | None) -> None:
        self._group = group
        first = group.first
        self.title.setText(first.title if len(group.members) == 1 else first.source.title)
        self.hit_points.show_value(max(0, first.hit_points))
        self.count.show_value(len(group.members))
        if character := first.character:
            self.level.show_value(character.level)
            self.classes.show_choices(self._workspace.book.class_names, character.character_class)
        self._form.setRowVisible(self.classes, group.first.is_student)
        self._form.setRowVisible(self.level, bool(character) and not group.is_of_the_party)
        self._form.setRowVisible(self.count, not group.is_of_the_party)
        self.edit.setVisible(first.foe is not None)
        self.keep.setVisible(first.has_own_numbers or not first.from_sheet)
        self.note.show_foe(first.foe)
        self._show_tactics(forecast)

    def share(self) -> None:
        open_share(self, self._workspace, [self._group.first.source])

    def remove(self) -> None:
        self._change(f"Remove {shorten(self._group.title)}", encounter.with_count, 0)

    def _lay_out(self) -> None:
        self._form = form(
            ("Class", self.classes),
            ("Level", self.level),
            ("Hit points", self.hit_points),
            ("How many", self.count),
        )
        remove = button("Remove", self.remove, "small")
        share = button("Share…", self.share, "small")
        top = row(caption("Tactics"), None, self.app_chooses)
        about = label(_HOW_TACTICS_WORK, "muted", wrap=True)
        tactics = put_in_frame(column(top, self.arms, (self.tactics, 1), about, gap=0.3))
        buttons = row(self.edit, self.keep, share, remove, None, gap=0.25)
        self.setLayout(column(self.title, self._form, buttons, self.note, (tactics, 100), None))

    def _show_tactics(self, forecast: Forecast | None) -> None:
        book = self._workspace.book
        first = self._group.first
        who: Fighter | Character | Foe = first.source
        tactics = first.tactics
        if forecast and tactics is None:
            who = with_arms(who, forecast.arms.get(first.id, arms_in_use(who)))
            tactics = forecast.tactics[first.id].actions
        armed = [with_arms(who, arms) for arms in list_arms(book, who)]
        if isinstance(who, Character):
            # The app takes up no missile by itself, but the user can put one in hand.
            armed += list_ways_to_shoot(book, who)
        ways = {arms_in_use(each): tell_arms(book, each) for each in armed}
        self.arms.show_choices(ways, arms_in_use(who))
        self.arms.setVisible(len(ways) > 1)
        names = list_tactics(enlist_with_all_arms(book, who, "", self._open_fight.rules))
        self.tactics.show_tactics(names, [each for each in tactics or () if each in names])
        self.app_chooses.setChecked(first.tactics is None)
        # Until the app has a list, there is none to take over.
        self.app_chooses.setEnabled(tactics is not None)

    def _change(self, text: str, change: Callable[..., Fight], *arguments: object) -> None:
        fight = self._open_fight.fight
        # A number that was being typed is handed in even as its group is taken away.
        if self._group.members and self._group.first in fight.participants:
            self._open_fight.change(text, change(fight, self._group, *arguments))

    def _change_level(self) -> None:
        change = partial(encounter.with_level, self._workspace.book)
        self._change("Change the level", change, self.level.value(), self.classes.chosen)

    def _change_hit_points(self, hit_points: int) -> None:
        self._change("Change the hit points", encounter.with_hit_points, max(1, hit_points))

    def _change_count(self, count: int) -> None:
        self._change("Change how many there are", encounter.with_count, count)

    def _change_tactics(self, tactics: tuple[str, ...]) -> None:
        self._change("Change the tactics", encounter.with_tactics, tactics, self.arms.chosen)

    def _change_who_chooses(self, app_chooses: bool) -> None:
        if app_chooses:
            self._change("Let the app choose the tactics", encounter.with_tactics, None)
        else:
            self._change_tactics(self.tactics.ticked)

    def _edit_monster(self) -> None:
        monster = self._group.first.foe
        assert monster
        take = partial(self._change, "Change the monster", encounter.with_source)
        FoeDialog(self, self._workspace, "Change the monster", monster, take).open()

    def _keep(self) -> None:
        """Add it to the library under a name of its own, so that it replaces nothing."""
        workspace = self._workspace
        tuned = self._group.first.source
        store: Store[Any] = workspace.foes
        if isinstance(tuned, Character):
            store = workspace.characters
            tuned = replace(make_fresh(tuned), played_by=DM, in_party=None)
        if self._group.first.is_student:
            name = roll_person(workspace.book, workspace.rng, workspace.culture)
            tuned = replace(tuned, name=name)
        taken = {whole_title(thing) for thing in store.collection.list_own()}
        copy = replace(tuned, id=new_id(), name=unused_name(whole_title(tuned), taken))
        title = shorten(copy.title)
        store.save(f"Save {title}", [copy])
        workspace.announced.emit(f"{title} is saved with your {store.kind.plural}.")


class TacticsList(QWidget):
    # With the ids of the ticked actions, in order. It fires for the user's changes alone.
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setAccessibleName("Tactics")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setMinimumHeight(em(5))
        self.up = button("Earlier", lambda: self._move(-1), "small")
        self.down = button("Later", lambda: self._move(1), "small")
        buttons = row(self.up, self.down, None, gap=0.25)
        self.setLayout(column((self.list, 1), buttons, gap=0.3))
        self._shown: object = None
        # The answer refills the list, which must not happen while Qt is still changing it.
        self._edit_timer = QTimer(self, singleShot=True, interval=0)
        self._edit_timer.timeout.connect(self._announce_edit)
        self.list.itemChanged.connect(lambda: self._edit_timer.start())
        self.list.model().rowsMoved.connect(lambda: self._edit_timer.start())
        self.list.currentRowChanged.connect(self._enable_buttons)

    @property
    def ticked(self) -> tuple[str, ...]:
        items = (self.list.item(at) for at in range(self.list.count()))
        return tuple(item.data(_ID) for item in items if item.checkState() == Qt.CheckState.Checked)

    def show_tactics(self, names: Mapping[str, str], tactics: Sequence[str]) -> None:
        """The tactics come first, in their order, and then the other actions."""
        if (names, tactics) == self._shown:
            return
        self._shown = (names, tactics)
        current = self.list.currentItem()
        current_id = current.data(_ID) if current else None
        with QSignalBlocker(self.list):
            self.list.clear()
            for action_id in dict.fromkeys((*tactics, *names)):
                item = QListWidgetItem(names[action_id], self.list)
                item.setData(_ID, action_id)
                is_ticked = action_id in tactics
                item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
                if action_id == current_id:
                    self.list.setCurrentItem(item)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        at = self.list.currentRow()
        ticked = len(self.ticked)
        self.up.setEnabled(0 < at < ticked)
        self.down.setEnabled(0 <= at < ticked - 1)

    def _move(self, direction: int) -> None:
        tactics = list(self.ticked)
        at = self.list.currentRow()
        tactics.insert(at + direction, tactics.pop(at))
        self.list.setFocus()
        self.edited.emit(tuple(tactics))

    def _announce_edit(self) -> None:
        self._shown = None
        self.edited.emit(self.ticked)
