import re
from functools import partial
from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.rules import is_legal
from designer.rules.book.beyond_the_book import add_beyond_the_book
from designer.rules.book.house_rules import HouseRules
from designer.rules.book.style import Rolls, Stats
from designer.ui.text_size import em
from designer.ui.theme import theme
from designer.ui.wizard.grid import _paint_tile
from designer.ui.wizard.wizard import Wizard
from tests.samples import IRON_CRANE
from tests.ui.driving import (
    buttons,
    click,
    dialog_of,
    enter,
    from_menu,
    hover,
    keys,
    pick,
    press,
    said,
    settle,
    shown,
    type_over,
)


@pytest.fixture
def wizard(window):
    press(window, "New style")
    return dialog_of(window)


@pytest.fixture
def at_maneuvers(wizard):
    click(wizard.page.tiles["hard"])
    press(wizard, "Next")
    click(wizard.page.tiles["kick"])
    press(wizard, "Next")
    press(wizard, "Next")
    return wizard


def test_the_books_example_from_start_to_restart(at_maneuvers, start):
    wizard = at_maneuvers
    pick(wizard, "circle-kick", "backward-kick")
    assert "nothing has rank 2" in said(wizard.page.problems)
    assert wizard.page.model.is_gap_by_rank == {1: False, 2: True, 3: False}
    press(wizard, "Add Flying Kick")
    pick(wizard, "all-around-sight")
    assert said(wizard.page.problems) == "This style keeps every rule."
    assert [c.text() for c in wizard.page.counters] == [
        "Kick or Mental: 3 of up to 8",
        "Others or Mental: 1 of up to 3",
    ]
    press(wizard, "Next")
    type_over(wizard.page.lines["name"], "Iron Crane")
    type_over(wizard.page.lines["master"], "Wu")
    click(wizard.page.colour.swatches["#17727a"])
    assert "Iron Crane" in shown(wizard.card)
    press(wizard, "Finish")

    styles = start().screens.styles
    QTest.keyClicks(styles.filters.search, "crane")
    assert (styles.current.master, styles.current.colour) == ("Wu", "#17727a")
    assert set(styles.current.maneuvers) == {
        "circle-kick",
        "flying-kick",
        "all-around-sight",
        "backward-kick",
    }
    assert "1d8 × 3" in shown(styles.details.card)


def test_by_keyboard_alone(window):
    keys(window, "Ctrl+N")
    wizard = dialog_of(window)
    keys(wizard, "Space", "Return", "Space", "Return", "Return")
    keys(wizard, "Space", "Right", "Space")
    assert "Choke Hold" in wizard.page.rules.toPlainText()
    keys(wizard, "Return", "X", "Return")
    style = window.screens.styles.current
    assert (style.name.upper(), style.form, style.method) == ("X", "hard", "kick")
    assert style.maneuvers == ("circle-kick", "choke-hold")


def test_each_method_shows_its_numbers_before_it_is_picked(wizard):
    click(wizard.page.tiles["soft"])
    press(wizard, "Next")
    assert [figure.text() for figure in wizard.page.figures["lock"]] == ["6", "1", "1d4"]


def test_a_die_is_rolled_typed_or_freed(at_maneuvers):
    d8, draft = at_maneuvers.page.dice[0], at_maneuvers.draft
    click(d8.roll)
    assert d8.face.text() == str(draft.style.rolls.principal)
    QTest.keyClicks(d8.face, "359")
    assert draft.style.rolls == Rolls(principal=5)
    click(d8.clear_button)
    assert (draft.style.rolls, d8.face.text()) == (Rolls(), "")


def test_an_empty_step_says_what_to_pick_and_has_no_error(at_maneuvers):
    (note,) = at_maneuvers.page.problems.notes
    assert (note.sign, note.remedies) == ("note", ())
    assert note.text.startswith("Pick from the Kick column, such as Circle Kick, and at least one")
    pick(at_maneuvers, "backward-kick")
    assert {note.sign for note in at_maneuvers.page.problems.notes} == {"note"}
    press(at_maneuvers, "Next")
    assert {note.sign for note in at_maneuvers.page.problems.notes} == {"error"}


def test_a_full_style_offers_to_swap_a_maneuver_in(at_maneuvers):
    page = at_maneuvers.page
    for die in page.dice:
        type_over(die.face, "1")
    pick(at_maneuvers, "circle-kick", "feint")
    fall = page.model.index_of("fall")
    hover(page.grid, fall)
    assert not page.model.cell(fall).is_dead_end
    assert "The style is full. Click it to swap it in." in page.rules.toPlainText()
    # Two picks can't reach rank 3.
    assert page.model.cell(page.model.index_of("hurl")).is_dead_end
    pick(at_maneuvers, "fall")
    assert [action.text() for action in page.swaps.actions() if action.text()] == [
        "Swap Feint for Fall",
        "Add it, and change the roll to fit your picks: 2 on the d3",
        "Add it anyway",
    ]
    from_menu(page.swaps, "Swap Feint")
    page.swaps.hide()
    assert at_maneuvers.draft.style.maneuvers == ("circle-kick", "fall")

    pick(at_maneuvers, "feint")
    from_menu(page.swaps, "Add it anyway")
    page.swaps.hide()
    assert page.counters[1].text() == "Others or Mental: 2 of 1, so 1 too many"


def test_a_fix_is_shown_on_the_grid_while_it_is_pointed_at(at_maneuvers):
    page = at_maneuvers.page
    pick(at_maneuvers, "circle-kick", "backward-kick")
    cell = partial(page.model.cell, page.model.index_of("flying-kick"))
    fix = buttons(page)["Add Flying Kick"]
    QApplication.sendEvent(fix, QEvent(QEvent.Type.Enter))
    assert cell().is_previewed
    QApplication.sendEvent(fix, QEvent(QEvent.Type.Leave))
    assert not cell().is_previewed


def test_only_the_tile_under_the_mouse_is_lit(at_maneuvers):
    grid, model = at_maneuvers.page.grid, at_maneuvers.page.model
    tiles = [grid.visualRect(model.index_of(each)) for each in ("circle-kick", "feint")]

    def list_lit():
        picture = grid.viewport().grab().toImage()
        fills = [picture.pixelColor(tile.center().x(), tile.top() + 5).name() for tile in tiles]
        return [fill == theme().hover for fill in fills]

    for tile, lit in zip(tiles, ([True, False], [False, True]), strict=True):
        spot = grid.viewport().mapTo(at_maneuvers, tile.center())
        QTest.mouseMove(at_maneuvers.windowHandle(), spot)
        assert list_lit() == lit
    QTest.mouseMove(at_maneuvers.windowHandle(), QPoint(1, 1))
    assert list_lit() == [False, False]


@pytest.mark.long
def test_strength_is_on_show_and_a_maneuver_adds_what_it_said(qtbot, at_maneuvers):
    page, meter = at_maneuvers.page, at_maneuvers.strength
    hover(page.grid, page.model.index_of("meditation"))
    assert "It is of use outside a duel, so it has no figure." in page.rules.toPlainText()
    hover(page.grid, page.model.index_of("circle-kick"))
    qtbot.waitUntil(lambda: not meter.job.is_working, timeout=60_000)
    promised = re.search(
        r"With it, the style wins (\d+%): \d+ points more", page.rules.toPlainText()
    )
    pick(at_maneuvers, "circle-kick")
    assert meter.word.text().endswith(f"it wins {promised[1]}")


def test_finish_it_for_me_keeps_the_picks(at_maneuvers, book):
    pick(at_maneuvers, "slow-resistance")
    press(at_maneuvers, "Finish it for me")
    assert "slow-resistance" in at_maneuvers.draft.style.maneuvers
    assert is_legal(book, at_maneuvers.draft.style)


def test_changing_the_method_keeps_the_picks_and_undo_goes_back(at_maneuvers):
    wizard = at_maneuvers
    pick(wizard, "circle-kick", "flying-kick", "backward-kick", "feint")
    click(wizard.steps["method"])
    click(wizard.page.tiles["push"])
    assert len(wizard.draft.style.maneuvers) == 4
    assert "4 maneuvers from other methods" in said(wizard.page.problems)
    keys(wizard, "Ctrl+Z", "Ctrl+Z")
    assert (wizard.draft.step, wizard.draft.style.method) == ("maneuvers", "kick")
    assert "feint" not in wizard.draft.style.maneuvers
    keys(wizard, "Ctrl+Y")
    assert "feint" in wizard.draft.style.maneuvers


def test_typing_is_one_step_of_undo(wizard):
    click(wizard.steps["review"])
    type_over(wizard.page.lines["origin"], "Wa")
    keys(wizard, "Ctrl+Z")
    assert wizard.page.lines["origin"].text() == wizard.draft.style.origin == ""
    assert wizard.draft.style.name


def test_weapons_follow_the_d4(wizard):
    click(wizard.steps["weapons"])
    type_over(wizard.page.die.face, "3")
    click(wizard.page.tiles["sai"])
    click(wizard.page.tiles["fang"])
    assert "a 3 on the d4 gives 1" in said(wizard.page.problems)
    press(wizard, "Change the roll to fit your picks: 4 on the d4")
    assert (wizard.draft.style.weapons, wizard.draft.style.rolls.weapons) == (("sai", "fang"), 4)


def test_errors_stop_finish_until_they_are_allowed(at_maneuvers, window):
    pick(at_maneuvers, "flying-kick", "leap")
    press(at_maneuvers, "Next")
    assert not at_maneuvers.finish.isEnabled()
    click(at_maneuvers.page.allow_rule_breaks_box)
    press(at_maneuvers, "Finish")
    styles = window.screens.styles
    assert styles.model.summary(styles.list.currentIndex().row()).tag == "Breaks rules"
    assert "Breaks the rules" in shown(styles.details.card)


def test_a_style_from_a_book_needs_no_form(wizard, window):
    click(wizard.steps["review"])
    stated = wizard.page.stated
    assert not wizard.finish.isEnabled()
    click(stated.in_use)
    enter(stated.armor_class, 5)
    type_over(stated.damage, "2d")
    assert not wizard.finish.isEnabled()
    assert "not a dice roll" in wizard.status.text()
    QTest.keyClicks(stated.damage, "4-1")
    press(wizard, "Finish")
    assert window.screens.styles.current.stats == Stats(5, 1, "2d4-1", "Hand")


def test_cancelling_asks_first(at_maneuvers, window, user):
    user.agrees = False
    keys(at_maneuvers, "Escape")
    assert (at_maneuvers.isVisible(), len(user.asked)) == (True, 1)
    user.agrees = True
    press(at_maneuvers, "Cancel")
    assert len(window.screens.styles.model.ids) == 4


def test_tab_goes_through_the_page_before_the_buttons_below_it(wizard):
    wizard.draft.go_to("review")
    names = []
    while (focused := wizard.focusWidget()) is not wizard.cancel:
        names.append(focused.accessibleName())
        keys(wizard, "Tab")
    assert [name for name in names if name in ("Name", "Master", "Origin", "Notes")] == [
        *("Name", "Master", "Origin", "Notes")
    ]
    assert len(names) < 25


def test_a_secret_is_ticked_on_its_tile_or_by_a_key(at_maneuvers):
    wizard, grid = at_maneuvers, at_maneuvers.page.grid
    pick(wizard, "circle-kick", "feint", "flying-kick")
    keys(wizard, "S")
    box = grid.visualRect(wizard.page.model.index_of("feint")).bottomRight() - QPoint(12, 8)
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=box)
    assert wizard.draft.style.secrets == ("flying-kick", "feint")
    assert len(wizard.draft.style.maneuvers) == 3


@pytest.fixture
def thirteen_columns(window):
    window.screens.house.open_rules.enact("On", add_beyond_the_book(HouseRules(id="house")))
    wizard = Wizard(window, window.workspace, IRON_CRANE, "form")
    wizard.resize(em(90), em(49))
    wizard.show()
    wizard.draft.go_to("maneuvers")
    settle()
    return wizard


def is_in_sight(page, maneuver):
    return page.grid.viewport().rect().contains(page.grid.visualRect(page.model.index_of(maneuver)))


def test_thirteen_columns_leave_room_for_the_card(thirteen_columns):
    wizard = thirteen_columns
    assert (wizard.page.model.columnCount(), wizard.card.isVisible()) == (13, True)
    assert wizard.page.grid.horizontalScrollBar().maximum() == 0


@pytest.mark.parametrize(
    ("maneuver", "words"),
    [
        ("circle-kick", ["Circle", "Kick", "hard", "secret"]),
        ("heavy-blow", ["Blow", "Dragon", "Heavy", "hard", "secret"]),
        ("reflection", ["Dragon", "Reflection", "secret", "soft!"]),
    ],
)
def test_a_narrow_tile_keeps_its_form_and_source_when_picked(thirteen_columns, maneuver, words):
    page = thirteen_columns.page
    page.draft.change_fields("Pick", form="hard", maneuvers=(maneuver,))
    index = page.model.index_of(maneuver)
    tile = page.grid.visualRect(index)
    inked = {}

    class Recorder(QPainter):
        def drawText(self, area, flags, text):
            for word in text.split()[:1]:
                inked[word] = self.boundingRect(area, flags, text).adjusted(0, 4, 0, -4)

    canvas = QPixmap(tile.size())
    with Recorder(canvas) as painter:
        _paint_tile(painter, tile, theme(), page.model.cell(index), is_hovered=False)
    assert sorted(inked) == words
    assert all(QRectF(tile).contains(each) for each in inked.values())
    assert not any(one.intersects(other) for one, other in combinations(inked.values(), 2))


def test_pointing_at_a_fix_scrolls_to_its_tile(thirteen_columns):
    page = thirteen_columns.page
    page.draft.change_fields("Pick", maneuvers=("circle-kick", "slow-resistance"), rolls=Rolls())
    settle()
    assert not is_in_sight(page, "slow-resistance")
    QApplication.sendEvent(buttons(page)["Remove Slow Resistance"], QEvent(QEvent.Type.Enter))
    assert is_in_sight(page, "slow-resistance")


def test_pointing_at_a_swap_scrolls_to_the_pick_that_would_go(thirteen_columns):
    page = thirteen_columns.page
    full = ("circle-kick", "flying-kick", "backward-kick", "blind-fighting", "ironskin")
    rolls = Rolls(principal=5, other=1)
    page.draft.change_fields("Pick", maneuvers=(*full, "feint"), rolls=rolls)
    pick(thirteen_columns, "levitation")
    page.grid.scrollToBottom()
    assert not is_in_sight(page, "feint")
    next(each for each in page.swaps.actions() if "Swap Feint" in each.text()).hover()
    assert is_in_sight(page, "feint")
    page.swaps.hide()


def test_a_legal_style_is_not_offered_rule_breaks(at_maneuvers):
    pick(at_maneuvers, "circle-kick", "feint")
    press(at_maneuvers, "Next")
    assert not at_maneuvers.page.allow_rule_breaks_box.isVisible()


@pytest.mark.long
def test_a_click_never_scrolls_the_grid_but_the_keys_do(qtbot, thirteen_columns):
    page = thirteen_columns.page
    grid = page.grid
    foot = grid.viewport().height() - 2
    spot = QPoint(grid.visualRect(page.model.index_of("leap")).center().x(), foot)
    clicked = page.model.cell(grid.indexAt(spot))
    assert not is_in_sight(page, clicked.maneuver.id)
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    qtbot.wait(QApplication.doubleClickInterval() + 200)
    assert page.model.cell(grid.indexAt(spot)).maneuver == clicked.maneuver
    keys(grid, "Down")
    assert is_in_sight(page, page.model.cell(grid.currentIndex()).maneuver.id)
