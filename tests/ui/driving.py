"""Clicks and keys, as a user gives them."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QDialog, QMenu

from designer.rules.fights.live import LiveFight
from designer.rules.text.log import take_step
from tests.printing.reading import read_pdf
from tests.rules.fights.table import typed_rolls


def settle():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def click(widget):
    settle()
    assert widget.isVisible()
    where = widget.rect().center()
    if isinstance(widget, QCheckBox):
        where.setX(8)
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=where)
    QApplication.processEvents()


def buttons(parent):
    return {
        b.text().replace("&", ""): b for b in parent.findChildren(QAbstractButton) if b.isVisible()
    }


def press(parent, text):
    """Click the button with that text."""
    settle()
    click(buttons(parent)[text])


def click_item(view, index):
    view.scrollTo(index)
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center()
    )
    QApplication.processEvents()


def hover(view, index):
    where, none = view.visualRect(index).center().toPointF(), Qt.MouseButton.NoButton
    move = QMouseEvent(
        QEvent.Type.MouseMove, where, where, none, none, Qt.KeyboardModifier.NoModifier
    )
    QApplication.sendEvent(view.viewport(), move)


def keys(widget, *sequences):
    widget.activateWindow()
    QTest.qWaitForWindowActive(widget.window())
    for sequence in sequences:
        QTest.keySequence(widget.focusWidget() or widget, QKeySequence(sequence))
        QApplication.processEvents()


def type_over(field, text):
    field.activateWindow()
    # A window counts as active while a list that it popped up still has the keyboard.
    QApplication.processEvents()
    QTest.qWaitForWindowActive(field.window())
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)


def enter(field, value):
    """Type a number into a spin box."""
    type_over(field, str(value))
    QTest.keyClick(field, Qt.Key.Key_Tab)
    QApplication.processEvents()


def choose(choice, text):
    at = choice.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert at >= 0, text
    choice.setCurrentIndex(at)
    choice.activated.emit(at)
    QApplication.processEvents()


def play_by(window, rule_set):
    """Choose the rule set under House rules, and come back to the Combat screen."""
    house = window.screens.house
    window.screens.show_screen(house)
    choose(house.pages["Options"].inputs["rule_set"].widget, rule_set)
    settle()
    window.screens.show_screen(window.screens.combat)
    settle()


def find_weapon(search, name):
    type_over(search, name)
    QTest.keyClick(search, Qt.Key.Key_Return)
    search.popup.hide()
    settle()


def tick_armor(field, name):
    field.choices.aboutToShow.emit()
    actions = field.choices.actions() + field.pieces.actions() + field.typed.actions()
    next(action for action in actions if action.text().startswith(name)).trigger()


def dialog_of(window):
    settle()
    (dialog,) = (each for each in window.findChildren(QDialog) if each.isVisible())
    QTest.qWaitForWindowExposed(dialog)
    return dialog


def pick(wizard, *maneuvers):
    page = wizard.page
    for maneuver in maneuvers:
        click_item(page.grid, page.model.index_of(maneuver))


def said(note_list):
    return " ".join(note.text for note in note_list.notes)


def shown(paper_view):
    return " ".join(text.line.text for face in paper_view.papers for text in face.texts())


def edit_page(screen):
    """Return the open character's Edit tab, having turned to it."""
    screen.view.setCurrentWidget(screen.view.edit)
    settle()
    return screen.view.edit


def new_character(window, name, character_class, level=1):
    screen = window.screens.characters
    window.screens.show_screen(screen)
    press(screen, "New character")
    form = edit_page(screen).form
    type_over(form.name, name)
    enter(form.numbers["level"], level)
    choose(form.first_class, character_class)
    return screen


def add_style(screen, name, when=""):
    screen.view.setCurrentIndex(1)
    press(screen.view.planner, "Add a style…")
    dialog = dialog_of(screen)
    type_over(dialog.search, name)
    if when:
        choose(dialog.when, when)
    press(dialog, "Add")


def select_step(screen, name):
    screen.view.setCurrentIndex(1)
    ladder = screen.view.planner.ladder
    settle()
    names = [row.step.name for row in ladder.ladder_rows]
    click_item(ladder, ladder.model().index(names.index(name), 0))


def from_menu(menu, text):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()
    settle()


def submenu_of(menu, title):
    menu.aboutToShow.emit()
    # Not by `QAction.menu`, after which PySide6 6.9 takes the submenu for deleted.
    menus = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMenu)]
    opened = [each for each in menus if each.menuAction() in menu.actions()]
    return next(each for each in opened if each.title() == title)


def from_submenu(menu, *path):
    """Go down through the submenus with those titles, and take the last item."""
    for title in path[:-1]:
        menu = submenu_of(menu, title)
    from_menu(menu, path[-1])


def open_encounter(window):
    window.screens.show_screen(window.screens.combat)
    window.screens.combat.show_page("Encounter")
    settle()
    return window.screens.combat.encounter


def start_fight(window):
    """Return the fight's page, even if the sides are yet to be filled."""
    open_encounter(window)
    open_fight = window.screens.combat.open_fight
    open_fight.change("Start the fight", replace(open_fight.fight, is_started=True))
    settle()
    return window.screens.combat.fight


def pick_fighter(picker, name):
    type_over(picker, name)
    QTest.keyClick(picker, Qt.Key.Key_Return)
    picker.popup.hide()
    settle()


def roll(fight, *faces):
    for face in faces:
        type_over(fight.bar.roll, str(face))
        QTest.keyClick(fight.bar.roll, Qt.Key.Key_Return)


def take_with(open_fight, step, *rolls):
    """Take a step with just those dice."""
    live = LiveFight(open_fight.book, open_fight.rules, open_fight.fight, typed_rolls(rolls))
    open_fight.change("A step", take_step(live, step))


def use_real_dice(fight):
    for control in fight.controls:
        choose(control, "Real dice")


def act(fight, action, *faces, target=""):
    if target:
        choose(fight.acting.target, target)
    view = fight.acting.actions_list
    at = next(at for at, row in enumerate(view.rows.shown) if row.title.startswith(action))
    click_item(view, view.rows.index(at))
    click(fight.bar.go)
    roll(fight, *faces)


def printed(studio, path):
    press(studio, "Save as PDF…")
    while studio.job.is_running:
        settle()
    return " ".join(" ".join(page.text.split()) for page in read_pdf(path))


def open_share(window, way=""):
    window.actions_by_name["share"].trigger()
    dialog = dialog_of(window)
    if way:
        press(dialog, way)
    return dialog


def share_file(window):
    dialog = open_share(window)
    dialog.ways["file"].click()
    press(dialog, "Save the file…")
