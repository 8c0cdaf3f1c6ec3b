import json
from dataclasses import replace

import pytest

from designer.rules import Character, InputError
from designer.rules.characters.character import DM, PLAYER
from designer.rules.characters.students import make_student
from designer.storage import FileError, read_character
from tests.ui.driving import (
    choose,
    edit_page,
    keys,
    new_character,
    open_encounter,
    pick_fighter,
    press,
    settle,
)

A_BUSHI = {"format": "style-designer/character", "version": 1, "class": "bushi"}


@pytest.fixture
def screen(window, book):
    def make(name, style, played_by):
        student = make_student(book, book.styles[style], "bushi", 3)
        return replace(student, name=name, id=name.lower(), played_by=played_by)

    screen = window.screens.characters
    window.screens.show_screen(screen)
    cast = [
        make("Aiko", "karate", PLAYER),
        make("Bandit", "karate", DM),
        make("Chen", "jujutsu", ""),
        make("Daro", "jujutsu", ""),
    ]
    screen.add("Add", cast)
    settle()
    return screen


def who_plays(screen):
    return [screen.store.things[key].played_by for key in sorted(screen.store.things)]


@pytest.mark.parametrize(("written", "read"), [("Player", PLAYER), (" DM ", DM), ("", "")])
def test_played_by_is_read_in_any_case(tmp_path, written, read):
    path = tmp_path / "kenji.json"
    path.write_text(json.dumps({**A_BUSHI, "played_by": written}))
    assert read_character(path).played_by == read


def test_another_word_is_refused_by_name(tmp_path):
    path = tmp_path / "kenji.json"
    path.write_text(json.dumps({**A_BUSHI, "played_by": "Alice"}))
    with pytest.raises(FileError, match=r'"played_by" must be .*, not "Alice"'):
        read_character(path)
    with pytest.raises(InputError):
        Character(played_by="npc")


def test_new_and_sample_characters_are_the_players(window):
    screen = new_character(window, "Kenji", "Samurai")
    assert not screen.filters.whose.isVisible()
    assert not screen.filters.school.isVisible()
    screen.add_sample()
    assert who_plays(screen) == [PLAYER, PLAYER]
    assert not screen.filters.whose.isVisible()
    assert screen.filters.school.isVisible()


def test_the_list_tells_whose_they_are_and_filters(screen):
    assert [screen.model.summary(at).tag for at in range(4)] == ["Player", "DM", "", ""]
    choose(screen.filters.whose, "Players'")
    assert screen.model.ids == ["aiko"]
    choose(screen.filters.whose, "The DM's")
    assert screen.model.ids == ["bandit", "chen", "daro"]
    choose(screen.filters.school, "Karate")
    assert screen.model.ids == ["bandit"]
    screen.reveal(["aiko"])
    assert (len(screen.model.ids), screen.current.name) == (4, "Aiko")


def test_a_filter_that_goes_away_hides_no_one(screen):
    choose(screen.filters.whose, "Players'")
    screen.delete()
    assert screen.model.ids == ["bandit", "chen", "daro"]
    assert not screen.filters.whose.isVisible()


def test_the_sheet_changes_who_plays_and_stays_open(window, screen):
    choose(screen.filters.whose, "The DM's")
    screen.reveal(["chen"])
    field = edit_page(screen).form.played_by
    assert field.currentText() == "Not set yet"
    choose(field, "A player")
    assert (screen.current.name, screen.current.played_by) == ("Chen", PLAYER)
    keys(window, "Ctrl+Z")
    assert (screen.current.played_by, field.currentText()) == ("", "Not set yet")


def test_a_selection_changes_in_one_step(window, screen):
    screen.reveal(["aiko", "bandit", "chen"])
    assert screen.played_by.currentText() == "It varies"
    choose(screen.played_by, "A player")
    assert who_plays(screen) == [PLAYER, PLAYER, PLAYER, ""]
    assert (len(screen.list.selected), screen.played_by.currentText()) == (3, "A player")
    keys(window, "Ctrl+Z")
    assert who_plays(screen) == [PLAYER, DM, "", ""]


def test_a_student_kept_from_an_encounter_is_the_dms(window):
    page = open_encounter(window)
    pick_fighter(page.pickers[0], "student karate")
    press(page, "Save")
    assert who_plays(window.screens.characters) == [DM]
