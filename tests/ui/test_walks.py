"""Three evenings with the app, each from an empty home folder."""

import pytest
from PySide6.QtCore import Qt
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

from designer.printing.colours import contrast
from designer.storage import write_style
from designer.ui import theme
from tests.samples import IRON_CRANE
from tests.ui.driving import (
    act,
    add_style,
    choose,
    dialog_of,
    from_menu,
    keys,
    new_character,
    press,
    printed,
    roll,
    said,
    select_step,
    settle,
    type_over,
)


def test_a_dm_makes_three_rival_schools_and_prints_their_cards(qtbot, window, user, tmp_path):
    press(window, "Roll rival schools")
    press(dialog_of(window), "Roll")
    qtbot.waitUntil(lambda: len(window.styles.list.selected) == 3, timeout=60_000)
    assert not window.welcome.isVisible()
    user.path = tmp_path / "schools.pdf"
    press(window.styles, "Print…")
    text = printed(dialog_of(window), user.path)
    masters = {each.name: each for each in window.workspace.characters.things.values()}
    for school in window.styles.list.selected:
        assert school.name in text
        assert school.master in text
        assert set(masters[school.master].knows("maneuver")) >= set(school.maneuvers) - {
            "missile-deflection"
        }


def test_a_player_is_sent_a_style_plans_to_level_9_and_prints(window, user, tmp_path):
    write_style(tmp_path / "crane.json", IRON_CRANE)
    user.path = tmp_path / "crane.json"
    press(window, "Open a file…")
    screen = new_character(window, "Goro", "Bushi", 3)
    add_style(screen, "Iron Crane")
    select_step(screen, "Flying Kick")
    press(screen, "Knew it")
    select_step(screen, "Iron Crane")
    press(screen, "Goal: all of it")
    add_style(screen, "Karate", "Will learn")
    select_step(screen, "Iron Fist")
    press(screen, "Goal")
    # Seven lessons, and a bushi has its seventh slot at level 7.
    assert screen.view.planner.goals.text().endswith("Iron Fist at level 7")
    screen.view.setCurrentIndex(0)
    screen.view.sheet.slider.setValue(9)
    assert screen.view.sheet.figures.values["AC"] == "7"
    user.path = tmp_path / "goro.pdf"
    press(screen, "Print…")
    studio = dialog_of(window)
    assert "Flying Kick" in printed(studio, user.path)
    choose(studio.panel.kind, "Maneuver deck")
    assert "1d8 × 3" in printed(studio, user.path)


def test_a_dm_runs_five_rounds_with_real_dice(window):
    press(window, "See a sample character")
    assert "Ready to learn" not in said(window.characters.view.sheet.todo)
    keys(window, "Ctrl+3")
    window.combat.tabs.setCurrentIndex(1)
    page = window.combat.fight
    from_menu(page.recruit[0].menu(), "Taira Kenji")
    from_menu(page.recruit[1].menu(), "A plain monster")
    type_over((dialog := dialog_of(window)).form.hit_dice, "9")
    press(dialog, "Add")
    choose(page.dice, "I type")
    for number in range(1, 6):
        press(page, "Roll initiative")
        roll(page, 6, 1)
        if number == 3:
            act(page, "Basic", 18, 9)
            keys(window, "Ctrl+Z", "Ctrl+K")
            type_over((finder := dialog_of(window)).search, "eagle")
            assert "3d10 damage" in finder.about.toPlainText()
            keys(finder, "Esc")
            assert page.acting.title.text() == "Taira Kenji: attack 1 of 3"
        act(page, "Basic", 15, 2)
        act(page, "Basic", 1)
        act(page, "Basic", 1)
        act(page, "Attack", 1)
        press(page, "Next round")
    # Five hits of 2, and 1 each for Strength and for the samurai, on 41 hit points.
    assert (window.combat.ring.fight.round, page.roster.rows.combatants[1].hit_points) == (6, 21)


def test_one_box_finds_a_style_a_character_and_a_command(start):
    window = start()
    press(window, "See a sample character")
    for words, screen in (
        ("kung", window.styles),
        ("kenji", window.characters),
        ("house rul", window.house),
    ):
        keys(window, "Ctrl+K")
        type_over((finder := dialog_of(window)).search, words)
        keys(finder, "Return")
        assert window.current_screen is screen
    assert window.styles.current.name == "Kung-Fu"
    assert not start().welcome.isVisible()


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
    for screen in (window.styles, window.characters, window.combat, window.house):
        window.show_screen(screen)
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
