"""The import window loses nothing that was typed, and says how it read a file."""

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.ui.driving import click, dialog_of, press, settle

OX = "Ox (Hard, Kick): Kick 1, Feint"
RUSSIAN = "Белый тигр (Hard, Kick): Kick 1, Feint"


def press_button(dialog, text):
    (button,) = [each for each in dialog.findChildren(QPushButton) if each.text() == text]
    click(button)


def list_file_warnings(dialog):
    return [note.text for note in dialog.file_notes.notes if dialog.file_notes.isVisible()]


WAYS_OUT = {
    "escape": lambda dialog: QTest.keyClick(dialog.text, Qt.Key_Escape),
    "cancel": lambda dialog: press_button(dialog, "Cancel"),
    "close": lambda dialog: dialog.close(),
    # As Qt does when the desktop tells the app to quit.
    "quit": lambda dialog: QApplication.closeAllWindows(),
}


@pytest.fixture
def dialog(window):
    window.view.importer.import_text()
    return dialog_of(window)


@pytest.mark.parametrize("way", WAYS_OUT)
def test_typed_text_is_not_discarded_unasked(window, dialog, user, way):
    QTest.keyClicks(dialog.text, OX)
    user.agrees = False
    WAYS_OUT[way](dialog)
    assert user.asked == ["Discard this text?"]
    assert (window.isVisible(), dialog.isVisible()) == (True, True)
    assert dialog.text.toPlainText() == OX
    user.agrees = True
    dialog.close()
    assert not dialog.isVisible()


def test_a_mended_text_is_asked_about(window, user):
    window.view.importer.import_text(OX)
    dialog = dialog_of(window)
    QTest.keyClicks(dialog.text, "Red ")
    dialog.reject()
    assert user.asked == ["Discard this text?"]


@pytest.mark.parametrize("text", ["", f"{OX}\r\n"])
def test_nothing_is_asked_if_nothing_was_typed(window, user, text):
    window.view.importer.import_text(text)
    dialog = dialog_of(window)
    dialog.reject()
    assert (user.asked, dialog.isVisible()) == ([], False)


def test_importing_asks_nothing(window, dialog, user):
    QTest.keyClicks(dialog.text, OX)
    dialog.accept()
    assert user.asked == []
    assert "Ox" in {style.name for style in window.workspace.styles.things.values()}


def test_it_says_how_a_file_was_read_unless_it_is_unicode(dialog, user, tmp_path):
    user.path = tmp_path / "notes.txt"
    user.path.write_text(RUSSIAN, encoding="utf-8")
    press_button(dialog, "Open a file…")
    assert list_file_warnings(dialog) == []
    user.path.write_text(RUSSIAN, encoding="cp1251")
    press_button(dialog, "Open a file…")
    (warning,) = list_file_warnings(dialog)
    assert "notes.txt was read as Western European text (Windows-1252)" in warning
    assert "UTF-8" in warning


def test_warnings_of_many_files_leave_room_for_the_text(dialog, user, tmp_path):
    for number in range(5):
        user.path = tmp_path / f"{number}.txt"
        user.path.write_text(RUSSIAN, encoding="cp1251")
        press_button(dialog, "Open a file…")
    assert list_file_warnings(dialog)[2:] == ["The same goes for 3 other files."]


def test_it_says_how_an_opened_or_a_dropped_file_was_read(window, tmp_path):
    for name in ("opened.txt", "dropped.txt"):
        (tmp_path / name).write_text(RUSSIAN, encoding="cp1251")
    window.open_files([tmp_path / "opened.txt"])
    dialog = dialog_of(window)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "dropped.txt")])
    dialog.text.insertFromMimeData(data)
    settle()
    opened, dropped = list_file_warnings(dialog)
    assert opened.startswith("opened.txt was read as Western European text")
    assert dropped.startswith("dropped.txt was read as Western European text")


def test_an_opened_file_starts_a_paragraph_of_its_own(window, user, tmp_path):
    user.path = tmp_path / "crane.txt"
    user.path.write_text("Crane (Soft, Lock): Lock 1")
    window.view.importer.import_text("Ox (Hard, Kick): Kick 1")
    dialog = dialog_of(window)
    press(dialog, "Open a file…")
    assert dialog.text.toPlainText() == "Ox (Hard, Kick): Kick 1\n\nCrane (Soft, Lock): Lock 1"
