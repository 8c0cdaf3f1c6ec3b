"""A method of the DM's own."""

from dataclasses import replace

from designer.rules import Style, house_ruled
from designer.rules.book.entries import Entries
from designer.rules.characters.house_entries import (
    attach_entries,
    house_marks,
    rename_clashing_entries,
)
from designer.rules.styles.secrets import players_copy
from tests.samples import DEATH_PUNCH, PUNCH_RULES
from tests.ui.driving import choose, click, dialog_of, enter, pick, press, shown, type_over

RAKE = replace(DEATH_PUNCH, id="rake", name="Rake", method="claw", rank=1)
KICKER = Style(name="Kicker", form="hard", method="kick", maneuvers=("circle-kick", "rake"))


def add_claw(window):
    house = window.screens.house
    window.screens.show_screen(house)
    house.tabs.setCurrentWidget(house.pages["Forms and methods"])
    press(house, "New method…")
    dialog = dialog_of(window)
    type_over(dialog.inputs["name"].widget, "Claw")
    choose(dialog.inputs["emblem"].widget, "Claw marks")
    enter(dialog.inputs["armor"].widget, 2)
    enter(dialog.inputs["attacks"].widget, 2)
    enter(dialog.inputs["damage"].widget, 4)
    press(dialog, "Apply")
    return house


def with_claw(book, **changes):
    claw = replace(book.methods["strike"], id="claw", name="Claw", **changes)
    entries = Entries(maneuvers=(RAKE,), methods=(claw,))
    return house_ruled(book, replace(PUNCH_RULES, entries=entries))


def test_a_style_is_built_on_a_new_method(window):
    add_claw(window).open_rules.set_entry("maneuvers", "rake", RAKE)
    window.screens.show_screen(window.screens.styles)
    window.screens.styles.open_wizard(Style(name="Tiger", form="hard"), "method")
    wizard = dialog_of(window)
    click(wizard.page.tiles["claw"])
    wizard.draft.go_to("maneuvers")
    assert wizard.page.model.methods[-1].name == "Claw"
    pick(wizard, "rake", "feint")
    press(wizard, "Finish")
    # A hard form gives 1 to AC, 1 attack and 4 damage.
    card = " ".join(shown(window.screens.styles.details.card).split())
    assert "Hard · Claw".casefold() in card.casefold()
    assert "7 AC 3 ATTACKS 1d8".casefold() in card.casefold()


def test_a_method_stays_while_it_has_maneuvers(window, user):
    house = add_claw(window)
    house.open_rules.set_entry("maneuvers", "rake", RAKE)
    press(house, "Remove")
    assert "First remove Rake" in user.errors.pop()
    house.open_rules.set_entry("maneuvers", "rake", None)
    press(house, "Remove")
    assert "claw" not in window.workspace.book.methods


def test_a_file_carries_the_method_of_a_borrowed_maneuver(book):
    style = attach_entries(with_claw(book), KICKER)
    assert [method.name for method in style.custom.methods] == ["Claw"]
    assert house_marks(with_claw(book), style) == ["Rake"]
    _, arrived, clashes = rename_clashing_entries(with_claw(book, armor=3), style)
    assert arrived.stats is None
    assert clashes == []


def test_a_players_copy_lacks_the_method_of_a_secret(book):
    ruled = with_claw(book)
    style = attach_entries(ruled, replace(KICKER, secrets=("rake",)))
    assert players_copy(ruled, style).custom == Entries()
