"""Labelled text moves to the secret notes, in each editor and in a file that is opened."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from designer.cli import main
from designer.rules import Foe, Style
from designer.rules.book.entries import Entries
from designer.storage import write_character
from designer.ui.combat.foe_form import FoeDialog, FoeNote
from designer.ui.house.entry_dialog import EntryDialog, ManeuverDialog
from designer.ui.house.entry_forms import make_blank_entry
from designer.ui.wizard.draft import Draft
from designer.ui.wizard.review_page import ReviewPage
from tests.printing.reading import read_pdf
from tests.samples import DEATH_PUNCH, SECRET_SCHOOL, student
from tests.ui.driving import dialog_of, edit_page, keys, new_character, press, shown, type_over

TYPED = "By the river - DM only: a fox"


def test_a_characters_text_moves_once_the_field_is_left_and_undo_moves_it_back(window):
    screen = new_character(window, "Kenji", "Monk")
    form = edit_page(screen).form
    type_over(form.notes, TYPED)
    (shaded,) = form.notes.extraSelections()
    assert (form.notes.toPlainText(), shaded.cursor.selectedText()) == (TYPED, "DM only: a fox")
    keys(window, "Tab")
    assert (screen.current.notes, screen.current.secret_notes) == ("By the river", "a fox")
    assert (form.notes.toPlainText(), form.secret_notes.toPlainText()) == ("By the river", "a fox")
    keys(window, "Ctrl+Z")
    assert (form.notes.toPlainText(), form.secret_notes.toPlainText()) == (TYPED, "")


@pytest.mark.parametrize("field", ["origin", "notes"])
def test_a_styles_text_moves_in_one_step(window, qtbot, field):
    workspace = window.workspace
    draft = Draft(workspace.book, workspace.rng, Style("Ox", secret_notes="Old"), window)
    page = ReviewPage(draft, workspace)
    qtbot.addWidget(page)
    draft.changed.connect(page.refresh)
    page.show()
    type_over(page.lines.get(field, page.notes), TYPED)
    keys(page, "Tab")
    assert getattr(draft.style, field) == "By the river"
    assert page.secret_notes.toPlainText() == "Old\na fox"
    draft.stack.undo()
    assert (getattr(draft.style, field), draft.style.secret_notes) == (TYPED, "Old")


def test_a_foes_text_moves_and_the_dm_still_sees_it(window):
    kept = []
    FoeDialog(window, window.workspace, "Add a foe", Foe(notes="Old"), kept.append).open()
    dialog = dialog_of(window)
    type_over(dialog.form.notes, TYPED)
    keys(dialog, "Tab")
    QTest.keyClicks(dialog.form.secret_notes, " spirit")
    press(dialog, "Add")
    note = FoeNote()
    note.show_foe(*kept)
    assert note.text() == "By the river Secret notes: a fox spirit"


def test_a_maneuvers_text_moves_and_is_on_the_dms_card(window):
    kept = []
    ManeuverDialog(window, window.workspace.book, "maneuvers", DEATH_PUNCH, kept.append).open()
    dialog = dialog_of(window)
    type_over(dialog.inputs["note"].widget, TYPED)
    keys(dialog, "Tab")
    assert "Secret notes" in shown(dialog.card)
    dialog.accept()
    assert kept == [replace(DEATH_PUNCH, note="By the river", secret_notes="a fox")]


@pytest.mark.parametrize("table", ["methods", "weapons", "armor"])
def test_an_entrys_text_moves_even_if_the_field_is_never_left(window, table):
    kept = []
    entry = make_blank_entry(table, "Ox")
    EntryDialog(window, window.workspace.book, table, entry, kept.append).open()
    dialog = dialog_of(window)
    type_over(dialog.inputs["about"].widget, TYPED)
    dialog.accept()
    assert [(each.about, each.secret_notes) for each in kept] == [("By the river", "a fox")]


def test_text_moves_in_all_that_an_opened_file_holds(window, tmp_path):
    custom = Entries((replace(DEATH_PUNCH, note=TYPED),))
    style = replace(
        SECRET_SCHOOL.adding(DEATH_PUNCH.id), notes=TYPED, secret_notes="", custom=custom
    )
    path = tmp_path / "kenji.json"
    write_character(path, replace(student("monk", 1, style), notes=TYPED))
    window.open_files([path])
    (kenji,) = window.workspace.characters.things.values()
    (copy,) = kenji.styles.values()
    assert (kenji.notes, copy.notes) == ("By the river", "By the river")
    assert {each.secret_notes for each in (kenji, copy, *copy.custom.maneuvers)} == {"a fox"}


def test_the_dms_sheet_has_the_secret_notes(qapp, tmp_path):
    path = tmp_path / "kenji.json"
    write_character(path, replace(student("monk", 1, SECRET_SCHOOL), secret_notes="Is a tanuki"))
    pdf = tmp_path / "sheet.pdf"
    assert main(["cards", str(path), "--kind", "sheet", "--with-secrets", "-o", str(pdf)]) == 0
    assert "tanuki" in str(read_pdf(pdf))


@pytest.mark.parametrize("kind", ["sheet", "fighter", "own-deck"])
def test_no_print_for_a_player_has_notes_that_are_secret(qapp, tmp_path, kind):
    punch = replace(DEATH_PUNCH, note="Loud. DM only: xyzzy", secret_notes="xyzzy")
    style = replace(SECRET_SCHOOL, maneuvers=(punch.id,), custom=Entries((punch,)))
    kenji = student("monk", 1, style, learned=[(1, style.id), (1, style.id, punch.id)])
    notes = "Kind. DM only: xyzzy"
    kenji = replace(kenji, played_by="player", notes=notes, secret_notes="xyzzy")
    path = tmp_path / "kenji.json"
    write_character(path, kenji)
    pdf = tmp_path / "print.pdf"
    command = ["cards", str(path), "--kind", kind, "-o", str(pdf)]
    assert main([*command, "--with-secrets"]) == 0
    assert "xyzzy" in str(read_pdf(pdf))
    assert main(command) == 0
    assert "Five Finger" in str(read_pdf(pdf))
    assert "xyzzy" not in str(read_pdf(pdf))
