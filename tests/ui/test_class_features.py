from dataclasses import replace

from PySide6.QtWidgets import QScrollArea

from designer.rules.book.classes import Abilities
from designer.rules.book.entries import Entries
from designer.rules.characters.character import Lesson
from designer.rules.characters.sample import make_sample_character
from designer.ui.widgets.fields import TickMenu
from tests.samples import adept, student
from tests.ui.driving import click, dialog_of, edit_page, enter, press, settle, type_over
from tests.ui.test_characters import keep


def test_hit_points_follow_the_level_until_they_are_typed(window):
    screen = keep(window, student("bushi", 2, hit_points=14))
    numbers = edit_page(screen).form.numbers
    enter(numbers["level"], 4)
    assert screen.current.hit_points == 25
    enter(numbers["hit_points"], 40)
    enter(numbers["level"], 7)
    assert (screen.current.level, screen.current.hit_points) == (7, 40)


def test_levelling_up_counts_constitution(window):
    screen = keep(window, student("bushi", 1, hit_points=10, abilities=Abilities(constitution=16)))
    press(screen, "Level up…")
    dialog = dialog_of(screen)
    assert dialog.hit_dice.text() == "This level gives 1d10, with +2 for Constitution."
    press(dialog, "Level up")
    assert screen.current.hit_points == 17


def test_movement_is_the_classs_until_it_is_typed(window):
    screen = keep(window, student("monk", 3))
    movement = edit_page(screen).form.movement
    assert movement.text() == "(17)"
    enter(movement, 9)
    assert screen.current.movement == 9


def test_an_untaught_weapon_is_mentioned_once(window):
    spear = [Lesson("weapon", "spear")]
    screen = keep(window, adept("bushi", 5, "karate", lessons=spear, weapon_in_hand="spear"))
    assert edit_page(screen).maneuvers.toPlainText().count("doesn't teach the spear") == 1


def test_a_kensais_form_fits_a_small_screen(window):
    window.resize(1280, 720)
    weapons = [Lesson("weapon", "spear")]
    screen = keep(window, student("kensai", 5, lessons=weapons, abilities=Abilities(18)))
    settle()
    areas = edit_page(screen).findChildren(QScrollArea)
    side = next(area for area in areas if area.isAncestorOf(edit_page(screen).form))
    assert side.horizontalScrollBar().maximum() == 0
    assert edit_page(screen).form.other_slots.geometry().bottom() < side.viewport().height()


def test_a_house_class_can_know_a_maneuver_free(window, book):
    window.screens.show_screen(window.screens.house)
    window.screens.house.open_rules.edit_entry("classes", book.classes["wu-jen"])
    dialog = dialog_of(window)
    type_over(dialog.inputs["free_from"].widget, "Napping: 1")
    assert not dialog.ok.isEnabled()
    type_over(dialog.inputs["free_from"].widget, "meditation: 1")
    press(dialog, "Apply")
    assert window.workspace.book.class_of("wu-jen").innate_at(1) == ["meditation"]


def test_hit_points_follow_constitution_and_the_level_and_come_back(window, book):
    screen = keep(window, replace(make_sample_character(book), id="kenji"))
    form = edit_page(screen).form
    seen = []
    for field, value in (
        (form.scores["constitution"], 18),
        (form.numbers["level"], 1),
        (form.numbers["level"], 5),
        (form.scores["constitution"], 14),
    ):
        enter(field, value)
        seen.append(form.numbers["hit_points"].value())
    assert seen == [56, 14, 56, 36]


def test_race_saves_and_the_party_are_typed_in_the_form(window):
    form = edit_page(keep(window, student("bushi", 5))).form
    type_over(form.race, "korobokuru")
    enter(form.save_bonuses["spells"], 4)
    click(form.in_party)
    (kept,) = window.workspace.characters.things.values()
    assert (kept.race, kept.save_bonuses, kept.is_in_party) == ("korobokuru", {"spells": 4}, True)


def test_a_second_class_from_another_table_is_shown(window, book):
    guest = replace(book.classes["bushi"], id="bushi-2", name="Bushi (2)")
    ninja = student("ninja", 1, second_class=guest.id, custom=Entries(classes=(guest,)))
    assert edit_page(keep(window, ninja)).form.second_class.currentText() == "Bushi (2)"


def test_a_menu_of_ticks_follows_a_new_name(qtbot):
    menu = TickMenu("Styles")
    menu.show_ticks({"crane": "Iron Crane"}, ["crane"])
    menu.show_ticks({"crane": "Jade Crane"}, ["crane"])
    assert menu.text() == "Jade Crane"
