"""What was read is put right in the preview or in the wizard, with the text left as it is."""

from designer.ui.wizard.wizard import Wizard
from tests.ui.driving import dialog_of, press, settle, type_over

OX = "Ox\nForm: Hard\nMethod: Kick\nManeuvers: Circle Kick\nMovement: 6"


def open_import(window, text):
    window.view.importer.import_text(text)
    return dialog_of(window)


def find_saved(window, name):
    return next(each for each in window.workspace.styles.things.values() if each.name == name)


def test_a_correction_outlasts_a_change_to_other_text(window):
    dialog = open_import(window, OX)
    dialog.form.maneuvers.ticks["speed"].trigger()
    type_over(dialog.form.name, "Red Ox")
    type_over(dialog.form.numbers["damage"], "lots")
    dialog.accept()
    assert dialog.isVisible()
    assert "lots" in dialog.status.text()
    type_over(dialog.form.numbers["damage"], "1-10")
    dialog.form.numbers["damage"].editingFinished.emit()
    assert dialog.text.toPlainText() == OX
    dialog.text.appendPlainText("\nElk (soft, lock): Lock 1")
    dialog.read()
    press(dialog, "Import 2 styles")
    ox = find_saved(window, "Red Ox")
    assert (ox.maneuvers, ox.stats.damage) == (("circle-kick", "speed"), "1d10")


def test_a_refused_style_is_finished_in_the_form(window):
    dialog = open_import(window, "Ox\nForm: Hard\nManeuvers: Feint\nDM only: a fox")
    assert not dialog.ok.isEnabled()
    dialog.form.method.choose("kick")
    dialog.form.method.activated.emit(0)
    press(dialog, "Import 1 style")
    ox = find_saved(window, "Ox")
    assert (ox.method, ox.maneuvers, ox.secret_notes) == ("kick", ("feint",), "a fox")


def test_the_wizard_gives_its_style_back_to_the_preview(window):
    dialog = open_import(window, OX)
    press(dialog, "Open in the wizard…")
    wizard = dialog.findChild(Wizard)
    wizard.finish_for_me.click()
    finished = wizard.draft.style.maneuvers
    wizard.accept()
    settle()
    press(dialog, "Import 1 style")
    assert len(finished) > 1
    assert find_saved(window, "Ox").maneuvers == finished
