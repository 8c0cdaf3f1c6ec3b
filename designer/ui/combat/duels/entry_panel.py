"""The selected entry of a side: its level, its hit points and its tactics."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from designer.rules import Character, Duelist, Foe
from designer.rules.advice.duels.battles import enlist_duelist
from designer.rules.advice.duels.duel import (
    MOST_COMBATANTS,
    Place,
    hit_points_of,
    title_of,
)
from designer.rules.advice.duels.entries import SideEntry, Student, tune_duelist
from designer.rules.advice.duels.telling import tell_arms, tell_gain
from designer.rules.book.classes import LEVELS
from designer.rules.characters.character import DM, HIT_POINTS
from designer.rules.characters.people import roll_person
from designer.rules.fighters.arming import arms_in_use, list_arms, with_arms
from designer.rules.fighters.arms_on_offer import list_ways_to_shoot
from designer.rules.fights.policy import list_tactics
from designer.rules.names import whole_title
from designer.rules.words import shorten, unused_name
from designer.storage.file_folder import new_id
from designer.ui.characters.culture_field import recall_culture
from designer.ui.combat.duels.sides import Sides
from designer.ui.combat.duels.tactics_list import TacticsList
from designer.ui.combat.foe_dialog import FoeDialog
from designer.ui.combat.foe_note import FoeNote
from designer.ui.screen import open_share
from designer.ui.store import Store
from designer.ui.widgets.basics import Title, button, caption, check_box, label
from designer.ui.widgets.fields import DropDown, NumberField, form
from designer.ui.widgets.layouts import column, put_in_frame, row

_HOW_TACTICS_WORK = "Each attack takes the first ticked action that can be used just then."


class EntryPanel(QWidget):
    def __init__(self, sides: Sides) -> None:
        super().__init__()
        self._sides = sides
        self._workspace = sides.workspace
        self._place: Place = (0, 0)
        self._duelist = Duelist(Foe())
        self.note = FoeNote()
        self.title = Title(1.2)
        self.classes = DropDown("Class")
        self.level = NumberField("Level", LEVELS)
        self.hit_points = NumberField("Hit points", range(HIT_POINTS.stop))
        self.count = NumberField("How many", range(1, MOST_COMBATANTS + 1))
        self.arms = DropDown("Style and weapon")
        self.app_chooses = check_box("Let the app choose")
        self.tactics = TacticsList()
        self.gain = label(role="muted", wrap=True)
        self.edit = button("Edit…", self._edit_monster, "small")
        self.keep = button(
            "Save to library", self._keep, "small", "Save it in your library, as it is here"
        )
        self._lay_out()

        self.classes.activated.connect(self._change_class)
        self.level.valueChanged.connect(self._change_level)
        self.hit_points.valueChanged.connect(self._change_hit_points)
        self.count.valueChanged.connect(self._change_count)
        self.arms.activated.connect(self._change_arms)
        self.app_chooses.clicked.connect(self._change_who_chooses)
        self.tactics.edited.connect(self._change_tactics)

    def show_entry(self, place: Place, duelist: Duelist, gain: float | None) -> None:
        """The duelist has no tactics while the app is looking for them."""
        self._place = place
        self._duelist = duelist
        book = self._workspace.book
        who = duelist.who
        source = self._entry.who
        self.title.setText(title_of(book, who))
        self.hit_points.show_value(hit_points_of(book, duelist))
        self.count.show_value(duelist.count)
        if isinstance(who, Character):
            self.level.show_value(who.level)
            self.classes.show_choices(book.class_names, who.character_class)
        self._form.setRowVisible(self.classes, isinstance(source, Student))
        self._form.setRowVisible(self.level, isinstance(who, Character))
        self.edit.setVisible(isinstance(who, Foe))
        self.note.show_foe(who if isinstance(who, Foe) else None)
        self._show_tactics(duelist)
        self.gain.setText(_HOW_TACTICS_WORK if gain is None else tell_gain(gain))

    def share(self) -> None:
        open_share(self, self._workspace, [self._make_tuned_copy()])

    @property
    def _entry(self) -> SideEntry:
        return self._sides.at(self._place)

    def _lay_out(self) -> None:
        self._form = form(
            ("Class", self.classes),
            ("Level", self.level),
            ("Hit points", self.hit_points),
            ("How many", self.count),
        )
        remove = button("Remove", lambda: self._sides.remove(self._place), "small")
        share = button("Share…", self.share, "small")
        top = row(caption("Tactics"), None, self.app_chooses)
        tactics = put_in_frame(column(top, self.arms, (self.tactics, 1), self.gain, gap=0.3))
        buttons = row(self.edit, self.keep, share, remove, None, gap=0.25)
        self.setLayout(column(self.title, self._form, buttons, self.note, (tactics, 100), None))

    def _show_tactics(self, duelist: Duelist) -> None:
        book = self._workspace.book
        armed = [with_arms(duelist.who, arms) for arms in list_arms(book, duelist.who)]
        if isinstance(duelist.who, Character):
            # The app takes up no missile by itself, but the user can put one in hand.
            armed += list_ways_to_shoot(book, duelist.who)
        ways = {arms_in_use(each): tell_arms(book, each) for each in armed}
        self.arms.show_choices(ways, arms_in_use(duelist.who))
        self.arms.setVisible(len(ways) > 1)
        names = list_tactics(enlist_duelist(book, duelist, "", self._workspace.rule_set))
        self.tactics.show_tactics(names, [each for each in duelist.tactics or () if each in names])
        self.app_chooses.setChecked(self._entry.tactics is None)
        # Until the app has a list, there is none to take over.
        self.app_chooses.setEnabled(duelist.tactics is not None)

    def _change(self, text: str, **changes: Any) -> None:
        # A number that was being typed is handed in even as its entry is taken away.
        if self._place in self._sides.places():
            self._sides.change(text, self._place, replace(self._entry, **changes))

    def _change_class(self) -> None:
        student = self._entry.who
        assert isinstance(student, Student)
        student = replace(student, character_class=self.classes.chosen)
        self._change("Change the class", who=student, hit_points=None)

    def _change_level(self, level: int) -> None:
        self._change("Change the level", level=level, hit_points=None)

    def _change_hit_points(self, hit_points: int) -> None:
        self._change("Change the hit points", hit_points=hit_points or None)

    def _change_count(self, count: int) -> None:
        self._change("Change how many there are", count=count)

    def _change_arms(self) -> None:
        self._change("Change the weapon", arms=self.arms.chosen, tactics=self.tactics.ticked)

    def _change_tactics(self, tactics: tuple[str, ...]) -> None:
        self._change("Change the tactics", arms=self.arms.chosen, tactics=tactics)

    def _change_who_chooses(self, app_chooses: bool) -> None:
        if app_chooses:
            self._change("Let the app choose the tactics", arms=None, tactics=None)
        else:
            self._change_tactics(self.tactics.ticked)

    def _edit_monster(self) -> None:
        def take(foe: Foe) -> None:
            # With no id it stops following the saved foe that it came from.
            self._change("Change the monster", who=replace(foe, id=""), hit_points=None)

        monster = self._make_tuned_copy()
        assert isinstance(monster, Foe)
        FoeDialog(self, self._workspace, "Change the monster", monster, take).open()

    def _keep(self) -> None:
        """Add it to the library under a name of its own, so that it replaces nothing."""
        workspace = self._workspace
        tuned = self._make_tuned_copy()
        store: Store[Any] = workspace.foes
        if isinstance(tuned, Character):
            store = workspace.characters
            tuned = replace(tuned, played_by=DM)
        if isinstance(self._entry.who, Student):
            name = roll_person(workspace.book, workspace.rng, recall_culture(workspace))
            tuned = replace(tuned, name=name)
        taken = {whole_title(thing) for thing in store.collection.list_own()}
        copy = replace(tuned, id=new_id(), name=unused_name(whole_title(tuned), taken))
        title = shorten(copy.title)
        store.save(f"Save {title}", [copy])
        workspace.announced.emit(f"{title} is saved with your {store.kind.plural}.")

    def _make_tuned_copy(self) -> Character | Foe:
        return tune_duelist(self._workspace.book, self._duelist)
