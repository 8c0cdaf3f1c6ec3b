"""Trash and Earlier Versions, with a great deal in them."""

import os

import pytest

from designer.rules import Style
from designer.storage import history, write_style
from designer.ui.exchange import history_dialog
from tests.ui.driving import choose, dialog_of, new_character, press, type_over


def keep_styles(folder, count):
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        style = Style(id=f"s{number}", name=f"School {number}", form="hard", method="kick")
        path = folder / f"school-{number}.0123456789abcdef.json"
        write_style(path, style)


def open_history(window):
    window.view.importer.show_history()
    return dialog_of(window)


def list_names(dialog, qtbot):
    qtbot.waitUntil(lambda: not dialog.reading.is_running, timeout=30_000)
    return [dialog.list.topLevelItem(at).text(0) for at in range(dialog.list.topLevelItemCount())]


def delete_a_character(window):
    screen = new_character(window, "Old Wu", "Monk")
    screen.commands()["delete"]()


@pytest.mark.parametrize(
    ("where", "folder"), [("The trash", "trash"), ("Earlier versions", "versions")]
)
def test_a_character_is_found_by_name_behind_hundreds(window, home, qtbot, where, folder):
    delete_a_character(window)
    for path in (home / folder / "characters").iterdir():
        assert "wu" not in path.name
        os.utime(path, (1e9, path.stat().st_mtime - 1000))
    keep_styles(home / folder / "styles", 320)
    dialog = open_history(window)
    choose(dialog.where, where)
    assert len(list_names(dialog, qtbot)) == 300
    assert dialog.status.text() == "These are the newest 300. Search for others."
    type_over(dialog.search, "old wu")
    assert set(list_names(dialog, qtbot)) == {"Old Wu"}
    press(dialog, "Restore")
    assert [each.name for each in window.workspace.characters.things.values()] == ["Old Wu"]


def test_searching_reads_each_file_once(window, home, qtbot, monkeypatch):
    keep_styles(home / "trash" / "styles", 50)
    dialog = open_history(window)
    list_names(dialog, qtbot)
    monkeypatch.setattr(history_dialog, "read_document", lambda *_: pytest.fail("Read again"))
    type_over(dialog.search, "zzz")
    assert list_names(dialog, qtbot) == []
    assert (dialog.preview.toPlainText(), dialog.ok.isEnabled()) == ("Nothing matches.", False)


def test_only_versions_go_by_themselves(home, monkeypatch):
    keep_styles(home / "trash" / "styles", 10)
    keep_styles(home / "versions" / "styles", 10)
    size = history.everything_kept(home)[0].size
    monkeypatch.setattr(history, "MOST_BYTES", 3 * size)
    history.prune(home)
    places = [kept.is_trash for kept in history.everything_kept(home)]
    # A full trash takes no room from the versions, which mend a damaged file.
    assert (places.count(True), places.count(False)) == (10, 3)


def test_the_trash_is_emptied_only_once_the_user_agrees(window, home, user, qtbot):
    keep_styles(home / "trash" / "styles", 3)
    keep_styles(home / "versions" / "styles", 2)
    keep_styles(home / "trash" / "campaigns" / "old" / "styles", 1)
    dialog = open_history(window)
    user.agrees = False
    press(dialog, "Empty the trash…")
    assert user.asked == ["Empty the trash, and delete 3 things for good?"]
    assert len(list_names(dialog, qtbot)) == 3
    user.agrees = True
    press(dialog, "Empty the trash…")
    assert (list_names(dialog, qtbot), dialog.empty.isEnabled()) == ([], False)
    assert [kept.is_trash for kept in history.everything_kept(home)] == [False, False]
    assert len(list((home / "trash" / "campaigns").rglob("*.json"))) == 1


def test_what_cannot_be_deleted_is_told(window, home, user, monkeypatch):
    keep_styles(home / "trash" / "styles", 2)
    monkeypatch.setattr(history_dialog, "discard", lambda _: None)
    press(open_history(window), "Empty the trash…")
    assert user.errors[0].startswith("2 things could not be deleted.")


def test_undo_brings_back_a_deleted_thing_after_the_trash_is_emptied(window, start):
    delete_a_character(window)
    dialog = open_history(window)
    press(dialog, "Empty the trash…")
    dialog.reject()
    window.actions_by_name["undo"].trigger()
    assert [each.name for each in start().workspace.characters.things.values()] == ["Old Wu"]
