import pytest
from PySide6.QtTest import QTest

from designer.rules import is_legal
from designer.rules.book.style import Rolls, Stats
from tests.ui.driving import (
    click,
    dialog_of,
    enter,
    hover,
    keys,
    pick,
    press,
    said,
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
        "Kick or Mental: 3 of 1–8",
        "Others or Mental: 1 of 1–3",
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


def test_a_dead_end_says_so_beforehand_but_is_allowed(at_maneuvers):
    page = at_maneuvers.page
    type_over(page.dice[1].face, "1")
    pick(at_maneuvers, "feint")
    fall = page.model.index_of("fall")
    hover(page.grid, fall)
    assert page.model.cell(fall).is_dead_end
    assert "Dead end. The d3 allows only 1 from other methods." in page.rules.toPlainText()
    pick(at_maneuvers, "fall")
    assert "the d3 allows 1" in said(page.problems)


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
    press(wizard, "Make the d4 4")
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


def test_a_secret_is_marked_by_the_keys_that_one_would_expect(at_maneuvers):
    wizard = at_maneuvers
    pick(wizard, "circle-kick", "flying-kick", "feint")
    press(wizard, "Next")
    keys(wizard, "Shift+Tab", "Right", "Tab", "Tab", "Tab", "Space")
    assert wizard.draft.style.secrets == ("flying-kick",)
    assert wizard.focusWidget() is wizard.page.secrets.boxes["flying-kick"]


def test_a_legal_style_is_not_offered_rule_breaks(at_maneuvers):
    pick(at_maneuvers, "circle-kick", "feint")
    press(at_maneuvers, "Next")
    assert not at_maneuvers.page.allow_rule_breaks_box.isVisible()
