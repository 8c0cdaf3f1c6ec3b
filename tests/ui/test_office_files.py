import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication

from tests.office_files import OFFICE
from tests.ui.driving import click, dialog_of, settle


def list_found(dialog):
    dialog.read()
    return [style.name for style in dialog.found.styles]


@pytest.fixture
def copied_table(qapp):
    data = QMimeData()
    data.setText("River Schools")
    data.setHtml((OFFICE / "web-table.html").read_text())
    QApplication.clipboard().setMimeData(data)
    yield
    QApplication.clipboard().clear()


def test_a_word_file_is_opened_and_imported(window):
    window.open_files([OFFICE / "notes.docx"])
    click(dialog_of(window).import_button)
    names = {style.name for style in window.workspace.styles.things.values()}
    assert names >= {"Grey Heron", "Mud Turtle", "Red Ox", "Wild Colt"}


def test_a_copied_table_is_pasted_on_the_window_or_in_the_box(window, copied_table):
    window.view.importer.paste()
    dialog = dialog_of(window)
    assert list_found(dialog) == ["Otter", "Pike"]
    dialog.text.clear()
    dialog.text.paste()
    assert list_found(dialog) == ["Otter", "Pike"]


def test_a_file_is_dropped_in_the_box(window):
    window.view.importer.import_text("Ox (Hard, Kick): Kick 1, Feint")
    dialog = dialog_of(window)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(OFFICE / "styles.ods")])
    dialog.text.insertFromMimeData(data)
    settle()
    assert list_found(dialog) == ["Ox", "Otter"]
