"""The line that finds a weapon."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog
from pytestqt.qtbot import QtBot

from designer.rules import standard_rulebook
from designer.ui.widgets.layouts import column
from designer.ui.widgets.search_line import WeaponSearch


def open_search(qtbot: QtBot) -> tuple[QDialog, WeaponSearch, list[str]]:
    dialog = QDialog()
    qtbot.addWidget(dialog)
    search = WeaponSearch(standard_rulebook().weapons.values())
    dialog.setLayout(column(search))
    chosen: list[str] = []
    search.chosen.connect(chosen.append)
    dialog.show()
    return dialog, search, chosen


def test_the_keys_choose_a_weapon_by_another_name(qtbot: QtBot) -> None:
    dialog, search, chosen = open_search(qtbot)
    QTest.keyClicks(search, "yari")
    model = search.popup.model()
    assert [model.index(0, at).data() for at in (0, 1)] == ["Spear (yari)", "1d6/1d8"]
    QTest.keyClick(search.popup, Qt.Key.Key_Down)
    QTest.keyClick(search.popup, Qt.Key.Key_Return)
    assert chosen == ["trident"]
    assert search.text() == ""
    assert dialog.isVisible()


def test_a_click_chooses_a_weapon(qtbot: QtBot) -> None:
    _dialog, search, chosen = open_search(qtbot)
    QTest.keyClick(search, Qt.Key.Key_Down)
    second = search.popup.visualRect(search.popup.model().index(1, 0)).center()
    QTest.mouseClick(search.popup.viewport(), Qt.MouseButton.LeftButton, pos=second)
    assert chosen == ["jitte"]


def test_no_match_chooses_nothing_and_escape_closes_only_the_list(qtbot: QtBot) -> None:
    dialog, search, chosen = open_search(qtbot)
    QTest.keyClicks(search, "musket")
    QTest.keyClick(search.popup, Qt.Key.Key_Return)
    QTest.keyClick(search.popup, Qt.Key.Key_Escape)
    assert chosen == []
    assert search.popup.isHidden()
    assert dialog.isVisible()
