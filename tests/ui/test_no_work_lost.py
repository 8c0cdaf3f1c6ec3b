"""Nothing is lost through the window: its undo, its dialogs and its file choosers."""

import errno
import os
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from designer.storage import write_style
from designer.ui.house.entry_forms import make_blank_entry
from designer.ui.widgets import dialogs
from tests.samples import DEATH_PUNCH, IRON_CRANE, PUNCH_RULES, PUNCH_STYLE
from tests.storage.test_random_sequences import KINDS, Evening
from tests.ui.driving import (
    dialog_of,
    enter,
    from_submenu,
    keys,
    press,
    settle,
    type_over,
)

CRANE = replace(IRON_CRANE, id="crane")
WAYS_TO_CLOSE = {
    "Escape": lambda dialog: keys(dialog, "Esc"),
    "Cancel": lambda dialog: press(dialog, "Cancel"),
    "the close button": lambda dialog: dialog.close(),
}


class EveningInTheWindow(Evening):
    def __init__(self, start, folder, seed):
        self.start = start
        super().__init__(folder, seed, keeps_every_save=False)

    def open(self):
        self.window = self.start()
        self.library = self.window.workspace.library

    def close(self):
        self.window.close()

    def change(self, kind, thing_id, thing):
        store = self.window.workspace.stores[KINDS.index(kind)]
        self.show_screen_of(kind)
        if thing is None:
            store.delete("Delete", [store.things[thing_id]])
        elif kind == "house-rules":
            self.window.screens.house.open_rules.enact("Change", thing)
        else:
            store.save("Change", [thing])

    def take_back(self, command):
        self.show_screen_of(self.rng.choice(KINDS))
        self.window.actions_by_name[command].trigger()

    def show_screen_of(self, kind):
        screens = self.window.screens
        screens.show_screen(screens.screen_of(kind))
        settle()


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits_undos_outside_changes_and_restarts_lose_nothing(start, home, seed):
    evening = EveningInTheWindow(start, home, seed)
    evening.play(40)
    assert evening.marks_to_keep


def test_undoing_a_delete_brings_back_an_outside_edit_too(window, home):
    window.screens.styles.add("Add", [CRANE])
    write_style(home / "styles/iron-crane.json", replace(CRANE, master="Theirs"))
    window.screens.styles.delete()
    keys(window, "Ctrl+Z")
    assert {style.master for style in window.workspace.library.styles.list_own()} == {"", "Theirs"}
    assert "changed by another program" in window.view.banner.text.text()


def test_a_style_comes_back_with_the_house_maneuver_that_was_removed_meanwhile(start):
    window = start()
    window.screens.house.open_rules.enact("Start", PUNCH_RULES)
    window.screens.styles.add("Add", [PUNCH_STYLE])
    window.screens.styles.delete()
    window.screens.house.open_rules.set_entry("maneuvers", DEATH_PUNCH.id, None)
    window.screens.styles.add("Restore", [PUNCH_STYLE])
    assert window.workspace.book.maneuvers[DEATH_PUNCH.id] == DEATH_PUNCH
    assert start().workspace.book.maneuvers[DEATH_PUNCH.id] == DEATH_PUNCH


def open_entry(window, table, entry):
    window.screens.show_screen(window.screens.house)
    window.screens.house.open_rules.edit_entry(table, entry)
    return dialog_of(window)


@pytest.mark.parametrize("close", WAYS_TO_CLOSE.values(), ids=WAYS_TO_CLOSE)
def test_closing_a_half_written_maneuver_asks_first(window, user, close):
    dialog = open_entry(window, "maneuvers", make_blank_entry("maneuvers"))
    from_submenu(dialog.parts["success"].menu, "Damage", "Normal damage")
    user.agrees = False
    close(dialog)
    assert (user.asked, dialog.isVisible()) == (["Discard this maneuver?"], True)
    closed = []
    dialog.rejected.connect(lambda: closed.append(True))
    user.agrees = True
    close(dialog)
    assert (len(user.asked), closed) == (2, [True])


@pytest.mark.parametrize(
    ("table", "entry_id", "field", "typed"),
    [
        ("maneuvers", "feint", "note", "Half a rule"),
        ("weapons", "sai", "damage", "2d"),
        ("classes", "monk", "name", "Friar"),
        ("forms", "hard", "armor", "4"),
        ("methods", "kick", "body_part", "Knee"),
    ],
)
def test_every_kind_of_entry_asks_but_only_once_changed(
    window, user, table, entry_id, field, typed
):
    entry = getattr(window.workspace.book, table)[entry_id]
    keys(open_entry(window, table, entry), "Esc")
    assert user.asked == []
    dialog = open_entry(window, table, entry)
    type_over(dialog.inputs[field].widget, typed)
    keys(dialog, "Esc")
    assert user.asked == [f"Discard your changes to {entry.name}?"]


def test_a_change_that_was_taken_back_is_not_asked_about(window, user):
    feint = window.workspace.book.maneuvers["feint"]
    dialog = open_entry(window, "maneuvers", feint)
    enter(dialog.inputs["rank"].widget, feint.rank + 1)
    enter(dialog.inputs["rank"].widget, feint.rank)
    keys(dialog, "Esc")
    assert user.asked == []


@pytest.mark.parametrize("name", ["locked", "gone", "x" * 5000, "nul\0"], ids=lambda name: name[:3])
def test_the_choosers_open_though_the_last_folder_cannot_be_read(window, monkeypatch, home, name):
    (home / "locked").mkdir(parents=True)
    scandir = os.scandir

    def refuse_locked(folder):
        if Path(folder).name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(folder)

    opened_in = []

    def cancel(_parent, _title, folder, *kinds):
        opened_in.append(folder)
        return ("", "") if kinds else ""

    monkeypatch.setattr(os, "scandir", refuse_locked)
    for chooser in ("getOpenFileNames", "getSaveFileName", "getExistingDirectory"):
        monkeypatch.setattr(QFileDialog, chooser, cancel)
    window.settings.set("folder", str(home / name))
    dialogs.ask_for_files_to_open(window, window.settings)
    dialogs.ask_for_file_to_save(window, window.settings, "a.json", dialogs.JSON_FILES)
    dialogs.ask_for_folder(window, window.settings, "Where?")
    assert [name in folder for folder in opened_in] == [False] * 3
