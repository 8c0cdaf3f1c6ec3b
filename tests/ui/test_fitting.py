"""Every screen and dialog fits a small laptop, at every size of text."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QEnterEvent, QMouseEvent, QScreen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from designer.storage.settings import Settings
from designer.ui.jobs import Job
from designer.ui.text_size import em, set_text_size
from designer.ui.widgets.basics import Title
from tests.ui.driving import click, click_item, edit_page, keys, new_character, press, settle
from tests.ui.scenes import walk_scenes
from tests.ui.test_characters import keep
from tests.ui.test_gear import armed

# What is left of 1366x768 beside a task bar, and under a title bar.
DESKTOP = QSize(1366, 728)
WINDOW = QSize(1366, 696)
# The window's size with small text, which need not grow with the text.
FIRST_WINDOW = QSize(1280, 696)


@pytest.fixture
def start_at(start, home, monkeypatch):
    """Starts the app with text of that size. No sum is started, so none is waited for."""
    monkeypatch.setattr(QScreen, "availableSize", lambda _: DESKTOP)
    monkeypatch.setattr(Job, "start", lambda *_: None)

    def open_window(pixels, size=WINDOW):
        Settings(home).set("text-size", pixels)
        window = start()
        window.resize(size)
        return window

    yield open_window
    monkeypatch.undo()
    set_text_size(0)


def list_shown(top, kind):
    return [each for each in top.findChildren(kind) if each.isVisible() and each.window() is top]


def lay_out():
    # Each level of nested layouts takes a turn of the event loop.
    for _ in range(6):
        settle()


def list_faults(top, window):
    if top.width() > WINDOW.width() or top.minimumSizeHint().height() > WINDOW.height():
        yield "It is larger than the screen."
    for area in list_shown(top, QScrollArea):
        if area.horizontalScrollBar().maximum():
            yield f"A part of {type(area.parent()).__name__} scrolls sideways."
        if area.parent() is window.view and area.verticalScrollBar().maximum():
            yield "The whole screen scrolls."
    for each in list_shown(top, QLabel):
        if each.wordWrap():
            is_cut = each.heightForWidth(each.width()) > each.height() + 1
        else:
            is_cut = each.sizeHint().width() > each.width() + 1 and not isinstance(each, Title)
        if is_cut and each.text():
            yield f"“{each.text()}” is cut off."
    for each in list_shown(top, QAbstractButton):
        padding = 30 if each.property("role") == "menu" else 10
        needed = each.fontMetrics().horizontalAdvance(each.text().replace("&", "")) + padding
        if each.text() and needed > each.width():
            yield f"The button “{each.text()}” is cut off."
    for box in list_shown(top, QComboBox):
        if min(box.fontMetrics().horizontalAdvance(box.currentText()), em(9)) > box.width() - 28:
            yield f"The choice “{box.currentText()}” is cut off."
    for view in list_shown(top, QAbstractItemView):
        if view.accessibleName() and view.model().rowCount() > 2 and view.height() < em(4):
            yield f"The list “{view.accessibleName()}” has no room."


@pytest.mark.long
@pytest.mark.parametrize("pixels", [14, 17, 19, 22])
def test_every_scene_fits_with_nothing_cut_off(start_at, pixels):
    window = start_at(pixels)
    faults = {}
    for name, top in walk_scenes(window, lambda _: settle()):
        lay_out()
        if found := list(list_faults(top, window)):
            faults[name] = found
    assert em(1) == pixels
    assert faults == {}


@pytest.mark.long
def test_a_character_and_one_round_fit_the_first_window_with_the_largest_text(start_at):
    window = start_at(22, FIRST_WINDOW)
    faults = {}
    for name, top in walk_scenes(window, lambda _: settle()):
        lay_out()
        if name in ("monk", "edit", "sheet", "minute") or "odds" in name:
            faults[name] = list(list_faults(top, window))
    assert faults == {name: [] for name in faults}


@pytest.mark.parametrize("pixels", [14, 17, 19, 22])
def test_a_bows_ranges_leave_room_for_the_names_of_the_weapons(start_at, pixels):
    window = start_at(pixels, FIRST_WINDOW)
    weapons = edit_page(keep(window, armed("samurai", 6, "katana", "daikyu"))).weapons
    lay_out()
    assert weapons.columnWidth(0) >= weapons.sizeHintForColumn(0)
    assert weapons.verticalScrollBar().maximum() == 0


def point_at(widget, where):
    none = Qt.MouseButton.NoButton
    where = QPointF(where)
    QApplication.sendEvent(widget, QEnterEvent(where, where, where))
    move = QMouseEvent(QEvent.Type.MouseMove, where, where, none, none, Qt.KeyboardModifier(0))
    QApplication.sendEvent(widget, move)


def measure_places(top):
    kinds = (QAbstractButton, QAbstractScrollArea, QComboBox, QLineEdit)
    return {each: each.mapTo(top, QPoint()) for kind in kinds for each in list_shown(top, kind)}


@pytest.mark.long
@pytest.mark.parametrize("pixels", [14, 22])
def test_hovering_moves_nothing(start_at, pixels):
    window = start_at(pixels)
    for name, top in walk_scenes(window, lambda _: settle()):
        if name not in ("wizard", "review", "edit", "sheet", "planner", "odds-at-first", "fight"):
            continue
        lay_out()
        places = measure_places(top)
        for each in list_shown(top, QWidget):
            across = range(1, each.width(), em(7)) if each.hasMouseTracking() else [1]
            for x in across:
                point_at(each, QPoint(x, min(each.height() // 2, em(2))))
                settle()
                if each.hasMouseTracking():
                    assert (name, measure_places(top)) == (name, places)
        assert (name, measure_places(top)) == (name, places)


def is_in_sight(widget):
    return widget.visibleRegion().boundingRect() == QRect(QPoint(), widget.size())


@pytest.mark.parametrize("pixels", [14, 17, 19, 22])
def test_the_die_box_the_weapons_and_the_timeline_stay_in_sight(start_at, pixels):
    window = start_at(pixels)
    press(window, "See a sample character")
    screen = window.screens.characters
    lay_out()
    assert is_in_sight(screen.view.play.bar.roll)

    weapons = edit_page(screen).weapons
    lay_out()
    assert weapons.columnWidth(0) >= weapons.sizeHintForColumn(0)

    planner = screen.view.planner
    screen.view.setCurrentWidget(planner)
    lay_out()
    assert is_in_sight(planner.timeline.viewport())
    assert planner.timeline.rowAt(planner.timeline.viewport().height() - 1) >= 3
    if planner.chart.isVisible():
        click(planner.chart)
        lay_out()
    assert is_in_sight(planner.chances.plot)


def test_the_usual_rivals_are_named_in_full_in_the_largest_text(start_at):
    screen = new_character(start_at(22), "Kenji", "Samurai")
    screen.view.setCurrentIndex(1)
    lay_out()
    against = screen.view.planner.strongest.against
    assert against.fontMetrics().horizontalAdvance(against.currentText()) < against.width() - em(2)


def test_in_a_narrow_window_the_list_of_characters_is_a_drawer(start_at):
    window = start_at(22)
    press(window, "See a sample character")
    screen = window.screens.characters
    lay_out()
    width = screen.pages.width()
    assert not screen.list.isVisible()
    click(screen.fold)
    lay_out()
    assert (screen.list.isVisible(), screen.pages.width()) == (True, width)
    click_item(screen.list, screen.model.index(0))
    assert not screen.list.isVisible()
    click(screen.fold)
    keys(window, "Return")
    assert not screen.list.isVisible()
    assert screen.view.play.bar.roll.hasFocus()

    window.resize(1920, 1000)
    lay_out()
    assert screen.list.isVisible()


def test_the_welcome_starts_a_players_character_without_asking_whose_it_is(window, user):
    press(window, "Make my character")
    screen = window.screens.characters
    assert (screen.current.played_by, user.asked) == ("player", [])
    assert screen.view.edit.form.name.hasFocus()
    assert not window.view.welcome.isVisible()
