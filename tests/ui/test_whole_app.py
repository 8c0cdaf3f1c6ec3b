"""What holds on every screen."""

import pytest
from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from designer.printing.layout.stock import contrast
from designer.ui import theme
from tests.ui.driving import (
    add_style,
    choose,
    dialog_of,
    edit_page,
    enter,
    keys,
    new_character,
    open_encounter,
    press,
    settle,
    type_over,
)


def test_one_box_finds_a_style_a_character_and_a_command(start):
    window = start()
    press(window, "See a sample character")
    for words, screen in (
        ("kung", window.screens.styles),
        ("kenji", window.screens.characters),
        ("house rul", window.screens.house),
    ):
        keys(window, "Ctrl+K")
        type_over((finder := dialog_of(window)).search, words)
        keys(finder, "Return")
        assert window.screens.current is screen
    assert window.screens.styles.current.name == "Kung-Fu"
    assert not start().view.welcome.isVisible()


def test_the_about_box_has_the_credits_and_each_licence(window):
    window.actions_by_name["about"].trigger()
    about = dialog_of(window)
    assert any(
        "M. Joseph Young" in each.property("text")
        for each in about.findChildren(QWidget)
        if each.property("text")
    )
    for at in range(about.licence.count()):
        choose(about.licence, about.licence.itemText(at))
        assert "COPYRIGHT" in about.text.toPlainText().upper()


def test_every_control_has_a_name_and_can_be_reached_by_keyboard(window):
    press(window, "See a sample character")
    nameless = []
    for screen in (
        window.screens.styles,
        window.screens.characters,
        window.screens.combat,
        window.screens.house,
    ):
        window.screens.show_screen(screen)
        for tabs in screen.findChildren(QTabBar):
            for at in range(tabs.count()):
                tabs.setCurrentIndex(at)
                settle()
                for each in filter(QWidget.isVisible, screen.findChildren(QWidget)):
                    is_inner = isinstance(each.parent(), QAbstractSpinBox | QLineEdit)
                    is_control = isinstance(
                        each,
                        QAbstractButton
                        | QComboBox
                        | QAbstractSpinBox
                        | QLineEdit
                        | QSlider
                        | QAbstractItemView
                        | QPlainTextEdit,
                    )
                    if is_control and not is_inner and not isinstance(each, QHeaderView):
                        name = each.accessibleName() or (
                            isinstance(each, QAbstractButton) and each.text()
                        )
                        nameless += [each] * (
                            not name or not each.focusPolicy() & Qt.FocusPolicy.TabFocus
                        )
    assert nameless == []


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_has_a_contrast_of_4_5_on_every_surface(book, colours):
    inks = [
        getattr(colours, each) for each in ("text", "muted", "accent", "error", "warning", "good")
    ]
    inks += [colours.tint(method.colour) for method in book.methods.values()]
    surfaces = [
        getattr(colours, each) for each in ("window", "panel", "field", "hover", "selected")
    ]
    pairs = [(ink, surface) for ink in inks for surface in surfaces]
    pairs += [
        (colours.on_accent, colours.accent),
        (colours.on_rail, colours.rail),
        ("#ffffff", colours.rail_selected),
        (colours.muted, colours.desk),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_the_box_finds_a_rule_by_its_words_even_in_the_wizard(window):
    press(window, "Design a style")
    keys(wizard := dialog_of(window), "Ctrl+K")
    type_over((finder := dialog_of(wizard)).search, "stunned")
    assert "1d3 hours" in finder.about.toPlainText()
    type_over(finder.search, "quit")
    assert not finder.list.findItems("Quit", Qt.MatchFlag.MatchExactly)


def test_the_window_opens_on_the_screen_and_then_where_it_was_left(start):
    window = start(size=None)
    with_title_bar = window.size() + QSize(4, 24)
    assert with_title_bar.boundedTo(window.screen().availableSize()) == with_title_bar
    window.setGeometry(left := QRect(20, 60, 760, 600))
    settle()
    assert start(size=None).geometry() == left


def test_enter_presses_what_has_the_focus(window):
    press(window, "Design a style")
    keys(wizard := dialog_of(window), "Right", "Return")
    assert (wizard.draft.style.form, wizard.draft.step) == ("soft", "method")
    wizard.back.setFocus()
    keys(wizard, "Return")
    assert wizard.draft.step == "form"


def test_the_list_of_styles_in_use_offers_another(window):
    sheet = edit_page(new_character(window, "Goro", "Bushi"))
    choose(sheet.in_use, "Add a style")
    press(dialog_of(window), "Add")
    assert sheet.in_use.currentText() == "Jujutsu"


def test_the_focus_stays_on_the_sheet_when_a_remedy_goes(window):
    screen = new_character(window, "Goro", "Bushi", 3)
    add_style(screen, "Tae Kwon Do")
    screen.view.setCurrentIndex(0)
    todo = edit_page(screen).todo
    while remedies := todo.remedy_buttons():
        remedies[-1].setFocus()
        keys(window, "Space")
        assert edit_page(screen).isAncestorOf(window.focusWidget())
    assert screen.current.knows("maneuver")


def test_an_empty_fight_puts_the_focus_on_adding_someone(window):
    open_encounter(window)
    assert window.focusWidget().accessibleName() == "Add to Side A"


def test_typed_hit_points_stay_when_the_level_changes(window):
    screen = new_character(window, "Goro", "Monk", 2)
    numbers = edit_page(screen).form.numbers
    assert screen.current.hit_points == 8
    enter(numbers["hit_points"], 7)
    enter(numbers["level"], 3)
    assert screen.current.hit_points == 7


@pytest.mark.long
def test_no_part_flashes_up_as_a_window_of_its_own(qapp, start):
    strays = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            is_window = isinstance(watched, QWidget) and watched.isWindow()
            if event.type() == QEvent.Type.Show and is_window:
                strays.append(type(watched).__name__)
            return False

    qapp.installEventFilter(watcher := Watcher())
    try:
        window = start()
        press(window, "See a sample character")
        keys(window, "Ctrl+3", "Ctrl+Tab", "Ctrl+Tab", "Ctrl+4", "Ctrl+1", "Ctrl+N")
    finally:
        qapp.removeEventFilter(watcher)
    assert (strays, window.screens.combat.pages.count()) == (["MainWindow", "Wizard"], 2)


def test_the_welcome_goes_once_a_style_is_made_by_any_way(window):
    assert window.view.welcome.isVisible()
    keys(window, "Ctrl+R")
    assert not window.view.welcome.isVisible()
