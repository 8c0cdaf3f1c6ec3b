import warnings
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication

from designer.rules import is_legal
from designer.storage import read_style, write_style
from designer.storage.file_folder import new_id
from tests.samples import AWKWARD_NAME, IRON_CRANE
from tests.ui.driving import (
    choose,
    dialog_of,
    keys,
    press,
    said,
    settle,
    share_file,
    shown,
    type_over,
)


def names(window):
    return [
        window.screens.styles.model.thing(row).name
        for row in range(window.screens.styles.model.rowCount())
    ]


@pytest.fixture
def crane(window):
    window.screens.styles.add("Add", [replace(IRON_CRANE, id=new_id())])
    return window.screens.styles.current


def test_built_in_styles_are_read_only(window, home):
    assert names(window) == ["Jujutsu", "Karate", "Kung-Fu", "Tae Kwon Do"]
    keys(window, "Del")
    press(window, "Edit a copy")
    press(dialog_of(window), "Finish")
    assert names(window)[:2] == ["Jujutsu", "Jujutsu (copy)"]
    assert len(list((home / "styles").iterdir())) == 1


def test_search_filter_and_sort(window, crane):
    filters = window.screens.styles.filters
    window.screens.styles.add(
        "Add", [replace(IRON_CRANE, name=AWKWARD_NAME, form="soft", id=new_id())]
    )
    QTest.keyClicks(filters.search, "ryukyu flying")
    assert names(window) == [AWKWARD_NAME]
    filters.clear()
    choose(filters.method, "Kick")
    assert names(window) == ["Iron Crane", AWKWARD_NAME, "Tae Kwon Do"]
    choose(filters.form, "Hard")
    assert names(window) == ["Iron Crane"]
    choose(filters.maneuver, "Leap")
    assert names(window) == []
    assert "No style matches" in window.screens.styles.details.card.message
    filters.clear()
    choose(filters.order, "Most attacks")
    assert names(window)[0] == "Karate"


def test_filters_fold_away_and_their_button_counts_those_in_force(window):
    filters = window.screens.styles.filters
    assert not filters.method.isVisible()
    press(filters, "Filters")
    assert filters.method.isVisible()
    choose(filters.method, "Kick")
    press(filters, "Hide filters")
    assert (filters.fold.button.text(), names(window)) == ("Filters (1)", ["Tae Kwon Do"])
    window.screens.styles.reveal(["karate"])
    assert filters.fold.button.text() == "Filters"


def test_a_sound_style_has_only_its_card(window):
    window.screens.styles.reveal(["karate"])
    details = window.screens.styles.details
    assert not details.problems.isVisible()
    assert details.card.height() > 0.9 * details.currentWidget().height()


def test_roll_one_fits_the_filters(window, book):
    choose(window.screens.styles.filters.method, "Push")
    press(window, "Roll one")
    assert window.screens.styles.current.method == "push"
    assert is_legal(book, window.screens.styles.current)


def test_each_change_and_each_undo_is_saved(window, crane, start):
    tester = QAbstractItemModelTester(
        window.screens.styles.model, QAbstractItemModelTester.FailureReportingMode.Warning
    )
    press(window, "Duplicate")
    press(window, "Delete")
    assert "Iron Crane (copy)" not in names(window)
    keys(window, "Ctrl+Z")
    assert window.screens.styles.current.name == "Iron Crane (copy)"
    keys(window, "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")
    del tester
    assert [name for name in names(start()) if "Crane" in name] == ["Iron Crane"]


def test_edit_at_any_step_and_the_row_moves_with_its_name(window, crane):
    window.screens.styles.edit_button.menu().actions()[2].trigger()
    wizard = dialog_of(window)
    assert wizard.draft.step == "weapons"
    press(wizard, "5  Review")
    type_over(wizard.page.lines["name"], "Zen & Crane")
    press(wizard, "Finish")
    assert names(window)[-1] == window.screens.styles.current.name == "Zen & Crane"
    assert window.screens.styles.current.id == crane.id
    assert window.actions_by_name["undo"].text() == "&Undo Edit Zen && Crane"


def test_a_problem_is_fixed_from_the_library(window):
    window.screens.styles.add("Add", [replace(IRON_CRANE.dropping("circle-kick"), id=new_id())])
    assert "nothing has rank 1" in said(window.screens.styles.details.problems)
    press(window, "Add Circle Kick")
    assert "Circle Kick" in shown(window.screens.styles.details.card)
    assert not window.screens.styles.details.problems.isVisible()


def test_share_a_file_then_open_it(window, crane, user, tmp_path):
    user.path = tmp_path / "copy.json"
    share_file(window)
    assert read_style(user.path) == crane
    keys(window, "Ctrl+O")
    assert len(names(window)) == 5
    write_style(user.path, replace(crane, master="Wu"))
    keys(window, "Ctrl+O")
    assert window.screens.styles.current == replace(crane, master="Wu")
    keys(window, "Ctrl+Z")
    user.answer = 1
    keys(window, "Ctrl+O")
    assert names(window).count("Iron Crane") == 2
    assert window.workspace.styles.things[crane.id] == crane


def test_dropping_files(window, user, tmp_path):
    write_style(tmp_path / "good.json", IRON_CRANE)
    (tmp_path / "bad.json").write_text("{")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / name) for name in ("bad.json", "good.json")])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The newest Qt prefers a QPointF here, which older ones refuse.
        entering = QDragEnterEvent(QPoint(9, 9), *how)
    QApplication.sendEvent(window, entering)
    QApplication.sendEvent(window, QDropEvent(QPoint(9, 9).toPointF(), *how))
    settle()
    assert window.screens.styles.current.name == "Iron Crane"
    assert "bad.json: It is not valid JSON" in user.errors[0]


def test_dragging_a_style_out(window, crane):
    (url,) = window.screens.styles.list.drag_data().urls()
    assert read_style(url.toLocalFile()) == crane


def test_an_unreadable_file_is_named(window, crane, home, start):
    (home / "styles" / "torn.json").write_text('{"format":')
    window = start()
    assert "Iron Crane" in names(window)
    assert window.view.banner.isVisible()
    assert "It is not valid JSON" in window.view.banner.text.text()


def test_work_that_cannot_be_saved_is_kept_until_it_can(window, home, user):
    home.write_text("in the way")
    press(window, "Roll one")
    assert len(names(window)) == 5
    assert "could not be saved" in window.view.banner.text.text()
    user.agrees = False
    assert not window.close()
    home.unlink()
    press(window, "Try again")
    assert not window.view.banner.isVisible()
    assert len(list((home / "styles").iterdir())) == 1
