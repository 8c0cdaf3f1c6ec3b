"""Long names and right-to-left ones, in the running window."""

from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.rules import Character, Foe, HouseRules
from designer.rules.book.entries import Entries
from designer.rules.characters.character import OTHER, Lesson, Plan
from designer.rules.characters.students import make_student
from designer.rules.fights import dm, steps
from designer.rules.names import LONGEST_NAME
from designer.ui.combat.fight.log_view import LogView
from designer.ui.combat.foe_form import FoeForm
from designer.ui.widgets.basics import Prose, escape_markup
from designer.ui.widgets.fields import NameField
from tests.samples import IRON_CRANE
from tests.ui.driving import (
    choose,
    dialog_of,
    edit_page,
    open_encounter,
    settle,
    start_fight,
    take_with,
    tick_armor,
)

HEBREW = "אריה הזקן"
ISOLATED = f"\u2068{HEBREW}\u2069"
# Longer than a Qt field holds by default.
HUGE = "Iron Crane " * 4000 + "School"


def fill_library(window, name):
    """Give this name to one thing of every kind."""
    book = window.workspace.book
    entries = Entries(
        maneuvers=(replace(book.maneuvers["circle-kick"], name=name),),
        weapons=(replace(book.weapons["sai"], name=name),),
        classes=(replace(book.classes["bushi"], name=name),),
        forms=(replace(book.forms["hard"], name=name),),
        methods=(replace(book.methods["kick"], name=name),),
    )
    window.screens.house.open_rules.enact("Add", HouseRules(name, entries=entries, id="house"))
    style = replace(IRON_CRANE, name=name, master=name, weapons=("sai",), id="crane")
    window.screens.styles.add("Add", [style])
    student = make_student(window.workspace.book, style, "bushi", 12)
    character = replace(
        student,
        name=name,
        id="kenji",
        plans=(Plan(name), Plan(name)),
        lessons=(*student.lessons, Lesson(OTHER, name)),
    )
    window.screens.characters.add("Add", [character])
    return style, character


def walk(window, name):
    """Yield each screen and dialog in turn, with the name all over it."""
    style, character = fill_library(window, name)
    screens = window.screens

    def visit_dialog(place):
        dialog = dialog_of(window)
        yield place, dialog
        dialog.done(0)
        settle()

    screens.reveal(screens.styles, style.id)
    for tab in range(screens.styles.details.count()):
        screens.styles.details.setCurrentIndex(tab)
        yield f"style {tab}", window
    screens.styles.open_wizard(style, "review")
    wizard = dialog_of(window)
    for step in wizard.steps:
        wizard.draft.go_to(step)
        yield f"wizard {step}", wizard
    wizard.done(0)
    settle()
    screens.styles.print()
    yield from visit_dialog("studio")

    screens.reveal(screens.characters, character.id)
    yield "sheet", window
    screens.characters.level_up()
    yield from visit_dialog("level up")
    screens.characters.roll()
    yield from visit_dialog("roll")
    screens.characters.view.setCurrentIndex(1)
    choose(screens.characters.view.planner.beside, "Compare with")
    yield "planner", window

    combat = screens.combat
    screens.characters.show_odds()
    yield "odds", window
    page = open_encounter(window)
    page.add(1, [(Foe(5, "2+1", name=name, hit_points=16), 2)])
    page.add(0, [(character, 1)])
    yield "encounter", window
    page.start.click()
    yield "styles of the round", window
    take_with(combat.open_fight, steps.roll_initiative, 5, 2)
    yield "fight", window
    screens.show_screen(screens.house)
    yield "house", window
    screens.house.open_rules.edit_entry("maneuvers", window.workspace.book.maneuvers["circle-kick"])
    yield from visit_dialog("maneuver")


@pytest.mark.long
def test_long_names_widen_nothing(window):
    too_wide = {}
    for place, widget in walk(window, "W" * 500):
        settle()
        if widget.minimumSizeHint().width() > 1280:
            too_wide[place] = widget.minimumSizeHint().width()
    assert too_wide == {}


def test_a_field_refuses_a_name_over_the_limit(qtbot):
    field = NameField()
    qtbot.addWidget(field)
    QTest.keyClicks(field, "x" * (LONGEST_NAME + 5))
    assert field.text() == "x" * LONGEST_NAME
    field.show_text("Crane")
    QApplication.clipboard().setText("y" * 500)
    field.paste()
    assert field.text() == "Crane"
    assert "at most 100 characters" in field.toolTip()


def test_a_stored_name_over_the_limit_can_only_shrink(qtbot):
    field = NameField()
    qtbot.addWidget(field)
    field.show_text(HUGE)
    field.insert("x")
    assert field.text() == HUGE
    field.end(False)
    field.backspace()
    assert field.text() == HUGE[:-1]


def test_stored_names_survive_other_edits(start):
    window = start()
    style = replace(IRON_CRANE, name=HUGE, master=HUGE, id="crane")
    window.screens.styles.add("Add", [style])
    window.screens.styles.open_wizard(style, "review")
    wizard = dialog_of(window)
    QTest.keyClicks(wizard.page.lines["origin"], "Wa")
    wizard.accept()
    student = make_student(window.workspace.book, style, "bushi", 3)
    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add("Add", [replace(student, name=HUGE, id="kenji")])
    tick_armor(edit_page(screen).form.armor, "AC 5")

    workspace = start().workspace
    style = workspace.styles.things["crane"]
    character = workspace.characters.things["kenji"]
    assert (style.name, style.master, style.origin[:2]) == (HUGE, HUGE, "Wa")
    assert (character.name, character.armor) == (HUGE, 5)


def test_a_foes_form_keeps_a_long_name(window):
    form = FoeForm(window.workspace, whole=True)
    form.setParent(window)
    form.show_foe(Foe(name=HUGE))
    assert form.read_foe().name == HUGE


def test_right_to_left_names_are_isolated_on_screen_and_not_in_files(window, home):
    combat = window.screens.combat
    start_fight(window)
    take = combat.open_fight.take
    take("Add", partial(dm.join, newcomer=Foe(name=HEBREW), side=0))
    take("Add", partial(dm.join, newcomer=Foe(name="Bandit"), side=1))
    take_with(combat.open_fight, steps.roll_initiative, 5, 2)
    take("Add", partial(dm.join, newcomer=Foe(name=HEBREW), side=1))
    log = window.findChild(LogView).toPlainText()
    assert f"\u2068{HEBREW} 2\u2069 joins" in log

    screen = window.screens.characters
    window.screens.show_screen(screen)
    screen.add("Add", [Character(HEBREW, id="lion"), Character("Kenji", id="kenji")])
    screen.search.setText("אריה")
    assert screen.model.ids == ["lion"]
    screen.delete()
    assert window.workspace.history.next_undo.name == f"Delete {ISOLATED}"
    written = "".join(f"{path}{path.read_text('utf-8')}" for path in home.rglob("*.json"))
    assert f"{HEBREW} 2 joins" in written
    assert "\u2068" not in written


def test_a_line_that_opens_with_such_a_name_runs_left_to_right(qtbot, window):
    log = LogView(window.workspace)
    prose = Prose("Rules")
    log.show_log((f"{HEBREW} hits Kenji.",), {})
    prose.show_markup(escape_markup(f"{ISOLATED} hits Kenji."))
    for view in (log, prose):
        qtbot.addWidget(view)
        assert view.document().firstBlock().textDirection() == Qt.LayoutDirection.LeftToRight
