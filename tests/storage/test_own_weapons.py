"""House weapons in files that the first release wrote, before their names were printed.

Its katana does 2d6/2d8, its daikyu 1d8 and its tanto 1d4+1. It corrected the bo stick and spear.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from designer.rules import Character, HouseRules, fighter_of, house_ruled
from designer.rules.book.entries import Entries
from designer.rules.book.gear import MELEE, Armor
from designer.rules.book.spelling import list_spellings, to_id
from designer.rules.characters.house_entries import (
    attach_entries,
    house_marks,
    rename_clashing_entries,
)
from designer.rules.fighters.fighter import Profile
from designer.storage import read_character, read_style, write_character
from designer.storage.arrivals import add_bundle, fit_to_library
from designer.storage.formats.any_file import read_any
from tests.storage.test_library import open_library

FOLDER = Path(__file__).parents[1] / "formats" / "v1" / "own-weapons"
[SWORD_RULES] = read_any(FOLDER / "house-rules.json").of_kind("house-rules")


def assert_whole(book, character):
    in_hand = Profile(book, fighter_of(book, character))
    assert (in_hand.weapon.name, in_hand.weapon.damage_text) == ("Katana", "2d6/2d8")
    assert in_hand.uses_style
    assert character.skills.levels == {in_hand.weapon.id: 2}
    learned = [book.weapons[each.subject] for each in character.lessons if each.kind == "weapon"]
    assert learned[0] == in_hand.weapon
    daikyu = learned[1]
    assert (daikyu.name, daikyu.damage_text, daikyu.kind) == ("Daikyu", "1d8/1d8", MELEE)
    assert daikyu.hands_needed == 1
    assert_style_whole(book, character.styles["heavens"])


def assert_style_whole(book, style):
    taught = [book.weapons[each] for each in style.weapons]
    assert [(each.name, str(each.damage)) for each in taught] == [
        ("Katana", "2d6"),
        ("Tanto", "1d4+1"),
    ]
    assert style.stats is None


@pytest.mark.parametrize("is_in_force", [False, True])
def test_a_library_keeps_them_through_a_save_and_a_restart(home, is_in_force):
    library = open_library(home)
    if is_in_force:
        library.houses.put({"swords": SWORD_RULES})
        library.put_in_force("swords")
    for noun, name in (("style", "heavens"), ("character", "musashi"), ("fight", "duel")):
        (home / f"{noun}s").mkdir(parents=True, exist_ok=True)
        shutil.copy(FOLDER / f"{noun}.json", home / f"{noun}s" / f"{name}.json")
    for _ in range(2):
        library = open_library(home)
        assert_style_whole(library.book, library.styles.things["heavens"])
        assert_whole(library.book, library.characters.things["musashi"])
        assert_whole(library.book, library.fights.things["duel"].participants[0].character)
        assert str(library.book.weapons["katana"].damage) == ("2d6" if is_in_force else "1d10")
        for collection in (library.styles, library.characters, library.fights):
            collection.save_again([thing.id for thing in collection.list_own()])


def test_a_draft_keeps_them(home):
    open_library(home).drafts.keep(read_style(FOLDER / "style.json"))
    library = open_library(home)
    [draft] = library.drafts.read_all()
    assert_style_whole(library.book, draft)


def test_an_opened_file_keeps_them_with_no_clash(home):
    library = open_library(home)
    assert fit_to_library(library, [read_style(FOLDER / "style.json")]).clashes == []
    add_bundle(library, read_any(FOLDER / "character.json"))
    assert_whole(library.book, library.characters.things["musashi"])


def test_only_a_correction_of_what_was_printed_then_takes_after_it(book):
    ruled = house_ruled(book, SWORD_RULES)
    assert ruled.weapons["bo-stick"].hands_needed == 2
    assert ruled.weapons["spear"].can_be_thrown
    assert ruled.weapons["daikyu"].hands_needed == 1
    assert not ruled.weapons["daikyu"].is_missile
    spellings = list_spellings(ruled)["weapons"]
    assert [to_id(spellings, name) for name in ("Tanto", "Yari")] == ["tanto", "spear"]


def test_house_armor_and_arrows_travel_with_a_character_and_are_kept_apart(book, tmp_path):
    def rule(bonus):
        arrow = replace(book.weapons["arrow-leaf-head"], id="barb", name="Barb", about=str(bonus))
        entries = Entries(weapons=(arrow,), armor=(Armor("paper", "Paper", bonus=bonus),))
        return house_ruled(book, HouseRules(entries=entries))

    archer = Character(name="Yoichi", character_class="bushi", worn=("paper",), arrows="barb")
    assert house_marks(rule(1), archer) == ["Barb", "Paper"]
    write_character(tmp_path / "archer.json", attach_entries(rule(1), archer))
    ours, arrived, _ = rename_clashing_entries(rule(3), read_character(tmp_path / "archer.json"))
    assert (arrived.worn, arrived.arrows) == (("paper-2",), "barb-2")
    assert [ours.armor[each].bonus for each in ("paper", "paper-2")] == [3, 1]
