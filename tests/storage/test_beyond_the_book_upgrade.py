"""The files in `formats/beyond-the-book-1` were saved when the DM still played Blind's blinding."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from designer.rules import standard_rulebook
from designer.rules.book.beyond_the_book import beyond_the_book
from designer.rules.book.gear import Weapon
from designer.rules.book.maneuver import Maneuver
from designer.storage import read_character, read_style
from designer.storage.formats.any_file import read_any
from designer.storage.formats.style_file import WITH_ENTRIES

FOLDER = Path(__file__).parents[1] / "formats" / "beyond-the-book-1"
TODAYS = {each.id: each for each in beyond_the_book().entries.maneuvers}


def read_old_blind(**changes):
    style = json.loads((FOLDER / "style.json").read_text(encoding="utf-8"))
    return WITH_ENTRIES.decode(style["custom"]["maneuvers"][0] | changes, Maneuver)


def test_unchanged_copies_become_todays():
    [[house]] = filter(None, read_any(FOLDER / "house-rules.json").things.values())
    assert house.entries == beyond_the_book().entries
    character = read_character(FOLDER / "character.json")
    for style in (read_style(FOLDER / "style.json"), *character.styles.values()):
        assert set(style.custom.maneuvers) == {TODAYS[each] for each in style.maneuvers}


@pytest.mark.parametrize("own", [{"method": "my-slash"}, {"id": "blind-2", "name": "Blind (2)"}])
def test_so_does_one_that_the_app_had_fitted_in_or_kept_apart(own):
    assert read_old_blind(**own) == replace(TODAYS["blind"], **own)


@pytest.mark.parametrize("change", [{"rank": 2}, {"name": "Dazzle"}, {"method": "strike"}])
def test_one_that_the_dm_changed_stays(change):
    blind = read_old_blind(**change)
    assert [each.kind for each in (*blind.requires, *blind.success)] == ["weapon", "damage"]
    assert "25% of hits blind an eye" in blind.note


@pytest.mark.parametrize(("weapon_id", "is_blunt"), [("fang", False), ("oar", True)])
def test_an_unmarked_weapon_is_as_printed_or_else_serves_as_either(weapon_id, is_blunt):
    saved = {
        "id": weapon_id,
        "name": "Own",
        "damage": "1d8",
        "damage_large": "1d8",
        "exclusive": True,
    }
    weapon = WITH_ENTRIES.decode(saved, Weapon)
    assert (weapon.serves_as("edged"), weapon.serves_as("blunt")) == (True, is_blunt)


def test_every_printed_weapon_is_edged_or_blunt():
    weapons = standard_rulebook().weapons.values()
    assert [each.id for each in weapons if each.edge not in ("edged", "blunt")] == ["sai"]
