"""The whole weapon list in the wizard, and weapons, armor and stock foes under house rules."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from designer.rules import Foe, Style
from designer.ui.house.entry_dialog import EntryDialog
from tests.ui.driving import (
    choose,
    click,
    dialog_of,
    pick_fighter,
    press,
    settle,
    type_over,
)


def find(search, text):
    QTest.keyClicks(search, text)
    QTest.keyClick(search.popup, Qt.Key.Key_Return)
    settle()


def open_page(window, title):
    screen = window.screens.house
    window.screens.show_screen(screen)
    screen.tabs.setCurrentWidget(screen.pages[title])
    return screen.pages[title]


def test_a_weapon_found_in_the_wizard_gets_a_tile(window):
    window.screens.styles.open_wizard(Style(form="hard", method="weapon"), "weapons")
    wizard = dialog_of(window)
    page = wizard.page
    assert len(page.tiles) == 17
    find(page.search, "nodachi")
    assert wizard.draft.style.weapons == ("two-handed-sword",)
    click(page.tiles["two-handed-sword"])
    assert wizard.draft.style.weapons == ()
    find(page.search, "leaf head")
    assert wizard.draft.style.weapons == ()
    page.search.popup.hide()


@pytest.mark.long
def test_an_entry_that_is_applied_untouched_stays_as_printed(window):
    book = window.workspace.book
    for table in ("weapons", "armor", "classes"):
        for entry in getattr(book, table).values():
            applied = []
            dialog = EntryDialog(window, book, table, entry, applied.append)
            dialog.accept()
            assert applied == [entry]
            dialog.deleteLater()


def test_a_house_bow_is_asked_only_what_applies(window):
    press(open_page(window, "Weapons"), "New weapon…")
    dialog = dialog_of(window)
    fields = {name: each.widget for name, each in dialog.inputs.items()}
    assert not fields["rate_of_fire"].isVisible()
    assert not fields["shoots_arrows"].isVisible()
    type_over(fields["name"], "Horn bow")
    type_over(fields["other_names"], "gakgung, steppe bow")
    choose(fields["kind"], "A bow")
    choose(fields["hands"], "Two")
    type_over(fields["rate_of_fire"], "3/2")
    click(fields["shoots_arrows"])
    for refused in ("100, 200", "300, 200, 100", "far"):
        type_over(fields["ranges"], refused)
        assert not dialog.ok.isEnabled()
    type_over(fields["ranges"], "100, 200, 1000")
    press(dialog, "Apply")
    bow = window.workspace.book.weapons["horn-bow"]
    assert (bow.kind, bow.hands, str(bow.rate_of_fire)) == ("launcher", 2, "3/2")
    assert (bow.ranges, bow.other_names) == ((100, 200, 1000), ("gakgung", "steppe bow"))
    assert bow.shoots_arrows


def test_the_search_goes_to_a_weapon_among_the_house_rules(window):
    page = open_page(window, "Weapons")
    find(page.search, "tanto")
    assert page.list.currentItem().text(0) == "Dagger"


def test_house_armor_can_be_permitted_to_a_class(window):
    press(open_page(window, "Armor"), "New piece of armor…")
    dialog = dialog_of(window)
    type_over(dialog.inputs["name"].widget, "Paper")
    press(dialog, "Apply")
    book = window.workspace.book
    assert not book.classes["thief"].may_wear(book.armor["paper"])
    window.screens.house.open_rules.edit_entry("classes", book.classes["thief"])
    dialog = dialog_of(window)
    dialog.inputs["permitted_armor"].widget.ticks["paper"].trigger()
    press(dialog, "Apply")
    assert window.workspace.book.classes["thief"].may_wear(book.armor["paper"])


def test_a_saved_foe_takes_the_place_of_the_stock_one_of_its_name(window):
    tiger = Foe(name="tiger", armor_class=2, hit_dice="7", id="mine")
    window.workspace.foes.save("Save", [tiger])
    window.screens.show_screen(window.screens.combat)
    window.screens.combat.show_page("One round")
    target = window.screens.combat.odds.target
    press(window.screens.combat, "More")
    type_over(target.who, "tiger")
    assert [name for name, _ in target.who.find_matches()] == ["tiger"]
    pick_fighter(target.who, "tiger")
    assert target.read_target()[0].armor_class == 2
