import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QFont
from PySide6.QtWidgets import QApplication

from designer.ui import app, theme
from designer.ui.main_window import MainWindow
from designer.ui.text_size import LEAST_WINDOW, em, set_text_size, suitable_pixels
from designer.ui.widgets.layouts import measure_room
from tests.ui.driving import dialog_of, edit_page, keys, settle, type_over


@pytest.mark.parametrize(
    ("system", "screen", "pixels"),
    [(12, (1280, 720), 14), (12, (1920, 1080), 17), (12, (3840, 2160), 17), (20, (1280, 720), 22)],
)
def test_the_text_suits_the_screen_and_the_system(system, screen, pixels):
    assert suitable_pixels(system, QSize(*screen)) == pixels


def test_another_size_reopens_the_window_with_the_library(qtbot):
    def shown():
        return [
            w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow) and w.isVisible()
        ]

    window = app.open_window()
    qtbot.waitUntil(window.screens.styles.isVisible)
    try:
        window.screens.styles.roll()
        rolled = window.screens.styles.current
        window.resize(600, 500)
        window.screens.show_screen(window.screens.house)
        keys(window, "Ctrl+K")
        type_over((finder := dialog_of(window)).search, "text size: large")
        keys(finder, "Return")
        qtbot.waitUntil(lambda: shown() not in ([], [window]))
        (window,) = shown()
        qtbot.waitUntil(lambda: window.screens.current.title == "House rules")
        window.workspace.styles.finish_loading()
        assert (em(1), window.screens.styles.new_button.fontInfo().pixelSize()) == (19, 19)
        assert window.workspace.styles.things[rolled.id] == rolled
        assert window.width() >= min(em(LEAST_WINDOW[0]), measure_room(window).width())
    finally:
        window.close()
        window.deleteLater()
        settle()
        set_text_size(0)


def test_menus_and_lists_have_the_apps_font_whatever_the_system_gives_them(qapp, start):
    qapp.setFont(QFont("Tahoma", 8))
    kinds = ("QMenuBar", "QMenu", "QAbstractItemView")
    for kind in kinds:
        qapp.setFont(QFont("Tahoma", 8), kind)
    start()
    assert [qapp.font(kind).family() for kind in kinds] == ["Source Sans 3"] * 3


def test_written_text_takes_the_new_colours_at_once(window):
    window.screens.add_sample_character()
    maneuvers = edit_page(window.screens.characters).maneuvers
    for choice, colours in (("Dark", theme.DARK), ("Light", theme.LIGHT)):
        next(each for each in window.findChildren(QAction) if each.text() == choice).trigger()
        assert colours.muted in maneuvers.toHtml()
