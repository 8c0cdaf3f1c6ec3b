import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from tests.office_files import OFFICE, REFUSED
from tests.ui.driving import click, dialog_of, settle


def list_found(dialog):
    dialog.read()
    return [style.name for style in dialog.found.styles]


@pytest.fixture
def copied_table(qapp):
    data = QMimeData()
    data.setText("River Schools")
    data.setHtml((OFFICE.parent / "notes/web-table.html").read_text())
    QApplication.clipboard().setMimeData(data)
    yield
    QApplication.clipboard().clear()


def test_a_word_file_is_opened_and_imported(window):
    window.open_files([OFFICE / "notes.docx"])
    click(dialog_of(window).ok)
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


def choose(window, user, path):
    user.path = path
    window.view.importer.choose_files()


def drop(window, user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    settle()


@pytest.mark.long
@pytest.mark.parametrize("bring_in", [choose, drop])
def test_open_and_drop_read_each_kind_and_refuse_the_others(window, user, tmp_path, bring_in):
    first_names = {"notes.docx": "Grey Heron", "styles.xlsx": "Otter", "styles.ods": "Otter"}
    for name, style in {**first_names, "../notes/web-table.html": "Otter"}.items():
        bring_in(window, user, OFFICE / name)
        assert list_found(dialog_of(window))[0] == style
        dialog_of(window).reject()
        settle()
    for name in ("notes.pdf", "notes.rtf", "notes.doc", "cut.docx", "unpacked.docx"):
        make, words = REFUSED[name]
        (tmp_path / name).write_bytes(make())
        bring_in(window, user, tmp_path / name)
        assert words in user.errors.pop()
