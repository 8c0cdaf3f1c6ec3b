"""The keys and gestures of each platform."""

import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QWidget

from designer.rules import Foe
from designer.rules.fights import dm
from designer.storage import write_style
from designer.ui import keys as key_table
from tests.samples import IRON_CRANE
from tests.ui.driving import dialog_of, keys, settle, type_over

# What the system takes before a program sees it. On a Mac, Qt's Ctrl is the Command key.
TAKEN = {
    "pc": {"Alt+Tab", "Alt+F4", "Alt+Space", "Ctrl+Esc", "Ctrl+Alt+Del", "Ctrl+Alt+T"},
    "mac": {"Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+M", "Ctrl+H", "Ctrl+Space", "Ctrl+`", "Ctrl+,"},
}


@pytest.fixture(params=TAKEN)
def platform(request, monkeypatch):
    monkeypatch.setattr(key_table, "IS_MAC", request.param == "mac")
    return request.param


def list_live_keys(top):
    """Every key that would do something in this window now, as often as it is bound."""
    widgets = [top, *top.findChildren(QWidget)]
    widgets = [each for each in widgets if each.window() is top and each.isVisible()]
    actions = {action for widget in widgets for action in widget.actions()}
    menus = [menu for menu in top.findChildren(QMenu) if menu.menuAction() in actions]
    found = [QKeySequence.mnemonic(menu.title()) for menu in menus]
    actions |= {action for menu in menus for action in menu.actions()}
    found += [sequence for action in actions for sequence in action.shortcuts()]
    # Only one widget has the focus, so keys that need it can't clash with each other.
    with_focus = set()
    for shortcut in top.findChildren(QShortcut):
        if shortcut.parent() in widgets and shortcut.context() == Qt.ShortcutContext.WidgetShortcut:
            with_focus.update(shortcut.keys())
        elif shortcut.parent() in widgets:
            found += shortcut.keys()
    found += with_focus
    found += [each.shortcut() for each in widgets if isinstance(each, QAbstractButton)]
    return [sequence.toString() for sequence in found if not sequence.isEmpty()]


def visit_everything(window):
    window.actions_by_name["sample"].trigger()
    screens = window.screens
    for side in (0, 1):
        screens.combat.open_fight.take(
            "Add", lambda live, side=side: dm.join(live, newcomer=Foe(5, "2"), side=side)
        )
    for screen in (screens.characters, screens.combat, screens.house, screens.styles):
        screens.show_screen(screen)
        for _ in range(screen.tab_bar().count()):
            screen.turn_tab(1)
            settle()
            yield window
    for command in ("new", "print", "import", "order"):
        window.actions_by_name[command].trigger()
        yield (dialog := dialog_of(window))
        dialog.reject()


@pytest.mark.long
def test_no_two_shortcuts_clash(platform, start):
    seen = set()
    for top in visit_everything(start()):
        counts = Counter(list_live_keys(top))
        assert [key for key, count in counts.items() if count > 1] == []
        seen |= set(counts)
    assert seen >= {"Ctrl+D", "F2", "Ctrl+5", "Ctrl++", "Alt+F"}
    assert seen.isdisjoint(TAKEN[platform])


def test_no_two_items_of_a_menu_have_one_letter(window):
    for menu in window.menuBar().findChildren(QMenu):
        letters = [QKeySequence.mnemonic(action.text()).toString() for action in menu.actions()]
        letters = [letter for letter in letters if letter]
        assert len(letters) == len(set(letters)), menu.title()


def test_a_style_is_duplicated_and_deleted_by_key(platform, start):
    window = start()
    styles = window.screens.styles
    styles.list.setFocus()
    keys(window, "Ctrl+D")
    assert len(styles.store.things) == 5
    delete = "Backspace" if platform == "mac" else "Del"
    type_over(styles.filters.search, "copy")
    keys(window, "Backspace")
    assert styles.filters.search.text() == "cop"
    assert len(styles.store.things) == 5
    styles.list.setFocus()
    keys(window, delete)
    assert len(styles.store.things) == 4


@pytest.mark.parametrize("name", ["styles", "characters", "combat", "house"])
def test_one_key_turns_the_tabs_of_every_screen(platform, start, name):
    window = start()
    window.actions_by_name["sample"].trigger()
    screen = getattr(window.screens, name)
    window.screens.show_screen(screen)
    screen.tab_bar().setCurrentIndex(0)
    control = "Meta" if platform == "mac" else "Ctrl"
    keys(window, f"{control}+Tab")
    assert screen.tab_bar().currentIndex() == 1
    keys(window, f"{control}+Shift+Tab", f"{control}+Shift+Tab")
    assert screen.tab_bar().currentIndex() == screen.tab_bar().count() - 1


def test_the_wizards_steps_need_no_alt_key(window):
    keys(window, "Ctrl+N")
    wizard = dialog_of(window)
    keys(wizard, "Ctrl+4")
    assert wizard.draft.step == "maneuvers"
    keys(wizard, "Ctrl+Tab", "Ctrl+Tab")
    assert wizard.draft.step == "review"


def turn_wheel(view, angle):
    place = QPointF(50, 50)
    event = QWheelEvent(
        place,
        place,
        QPoint(),
        QPoint(0, angle),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.ControlModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view.viewport(), event)


def test_zoom_follows_the_distance_moved(window):
    window.screens.styles.print()
    view = dialog_of(window).preview.view
    view.set_zoom(1)
    for angle in [0, *[4] * 30]:
        turn_wheel(view, angle)
    assert view.zoom == pytest.approx(1.25)
    turn_wheel(view, -120)
    assert view.zoom == pytest.approx(1)


DROP_ON_THE_DOCK = """
import os, sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from designer.ui.app import Application, open_window

app = Application([])
window = open_window()
for name in os.environ["DROPPED"].split(os.pathsep):
    app.sendEvent(app, QFileOpenEvent(name))
    while not window.has_settled:
        QTest.qWait(10)
    QTest.qWait(10)
print(*[style.name for style in window.workspace.styles.things.values()], sep=",")
window.close()
"""


@pytest.mark.long
def test_files_dropped_on_the_dock_open_before_and_after_the_start(tmp_path, monkeypatch):
    paths = [tmp_path / "early.json", tmp_path / "late.json"]
    for path in paths:
        write_style(path, replace(IRON_CRANE, name=path.stem, id=path.stem))
    monkeypatch.setenv("DROPPED", os.pathsep.join(map(str, paths)))
    command = [sys.executable, "-c", DROP_ON_THE_DOCK]
    result = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    assert {"early", "late"} <= set(result.stdout.strip().split(","))


def test_find_goes_to_the_search_among_the_house_rules_weapons(window):
    screen = window.screens.house
    window.screens.show_screen(screen)
    screen.tabs.setCurrentWidget(screen.pages["Weapons"])
    keys(window, "Ctrl+F")
    assert window.focusWidget() is screen.pages["Weapons"].search
