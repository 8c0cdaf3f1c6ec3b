"""A stat line that is pasted anywhere is shown for checking, and then becomes foes."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from designer.ui.exchange.foes_dialog import FoesDialog
from tests.ui.driving import click, dialog_of, enter, keys, press, said, settle, type_over

GHOULS = 'Bog Ghouls (4): AC 6; MV 9"; HD 2; hp 11 each; #AT 3; Dmg 1-3/1-3/1-6'
TEXT = f"{GHOULS}\nPorters (2): AC 10; LVL 0; #AT 1; D by weapon. DM only: spies"


def paste(window, text):
    QApplication.clipboard().setText(text)
    keys(window, "Ctrl+V")
    return dialog_of(window)


def list_saved(window):
    return sorted(window.workspace.foes.things.values(), key=lambda foe: foe.name)


@pytest.mark.parametrize("screen", ["styles", "characters", "house"])
def test_a_paste_on_any_screen_is_saved_in_one_step(window, screen):
    window.screens.show_screen(getattr(window.screens, screen))
    dialog = paste(window, TEXT)
    assert list_saved(window) == []
    press(dialog, "Save 2 foes")
    ghouls, porters = list_saved(window)
    assert (ghouls.movement, porters.secret_notes) == (9, "spies")
    window.workspace.history.undo()
    assert list_saved(window) == []


def test_one_is_corrected_and_another_left_out(start, window):
    dialog = paste(window, TEXT)
    dialog.list.topLevelItem(0).setCheckState(0, Qt.Unchecked)
    dialog.list.setCurrentItem(dialog.list.topLevelItem(1))
    assert "D by weapon" in said(dialog.notes)
    type_over(dialog.form.damage, "8-2")
    assert ("8-2" in dialog.status.text(), dialog.ok.isEnabled()) == (True, False)
    type_over(dialog.form.damage, "2-8")
    enter(dialog.form.movement, 12)
    # Mending another's text keeps the correction and the tick.
    dialog.text.appendPlainText("Rat: AC 7; HD 1/2")
    dialog.read()
    press(dialog, "Save 2 foes")
    porters, rat = list_saved(start())
    assert (porters.damage, porters.movement, rat.name) == ("2d4", 12, "Rat")


def test_a_second_paste_saves_no_twins(window):
    for _ in range(2):
        window.view.importer.import_text(GHOULS)
        press(dialog_of(window), "Save 1 foe")
    assert len(list_saved(window)) == 1


def test_corrections_are_not_discarded_unasked(window, user):
    paste(window, TEXT).reject()
    assert user.asked == []
    window.view.importer.import_text(TEXT)
    dialog = dialog_of(window)
    enter(dialog.form.armor_class, 2)
    user.agrees = False
    dialog.reject()
    assert (user.asked, dialog.isVisible()) == (["Discard these foes?"], True)


def test_a_screen_can_take_them_with_their_counts(window, monkeypatch):
    taken = []
    monkeypatch.setattr(window.screens.current, "find_foe_taker", lambda: taken.extend)
    dialog = paste(window, TEXT)
    enter(dialog.count, 5)
    press(dialog, "Add 7 foes")
    assert [(foe.name, count) for foe, count in taken] == [("Bog Ghouls", 5), ("Porters", 2)]
    assert list_saved(window) == []


def test_an_opened_file(window, tmp_path):
    (tmp_path / "lair.txt").write_text(TEXT.replace('"', "”"), encoding="cp1252")
    window.open_files([tmp_path / "lair.txt"])
    dialog = dialog_of(window)
    assert [each.foe.movement for each in dialog.readings] == [9, None]
    assert "Windows-1252" in said(dialog.file_notes)


def test_a_paste_into_import_goes_on_to_the_foes(window, user):
    window.view.importer.import_text()
    QApplication.clipboard().setText(TEXT)
    dialog_of(window).text.paste()
    settle()
    assert (len(dialog_of(window).readings), user.asked) == (2, [])


def test_styles_and_creatures_together_are_both_offered(window):
    dialog = paste(window, f"Ox (Hard, Kick): Kick 1\n\n{GHOULS}")
    click(dialog.foes_button)
    press(dialog.findChild(FoesDialog), "Save 1 foe")
    press(dialog, "Import 1 style")
    assert [foe.name for foe in list_saved(window)] == ["Bog Ghouls"]
    assert "Ox" in {style.name for style in window.workspace.styles.things.values()}


def test_a_long_text_is_read_in_the_background(window, qtbot):
    dialog = paste(window, f"{GHOULS}\n" * 500)
    assert not dialog.ok.isEnabled()
    qtbot.waitUntil(lambda: not dialog.job.is_running, timeout=60_000)
    assert dialog.ok.text() == "Save 500 foes"


def test_nothing_can_be_saved_while_a_changed_text_is_being_read(window):
    dialog = paste(window, TEXT)
    dialog.text.setPlainText("Rat: AC 7; HD 1/2" + " " * 30_000)
    dialog.read()
    dialog.list.topLevelItem(0).setCheckState(0, Qt.Unchecked)
    assert (dialog.status.text(), dialog.ok.isEnabled()) == ("Reading…", False)
