"""Finding a weapon by any of its names."""

import pytest

from designer.rules import standard_rulebook
from designer.rules.book.spelling import list_spellings, search_weapons, to_id

BOOK = standard_rulebook()


@pytest.mark.parametrize(
    ("typed", "weapon", "other_name"),
    [
        ("KATA", "katana", ""),
        ("nōdachi", "two-handed-sword", "no-dachi"),
        ("yari", "spear", "yari"),
        ("kusari gama", "kusari-gama", ""),
        ("large shuriken", "shuriken-large-star", ""),
        ("chain", "chain", ""),
        ("ko", "halberd", "ko"),
    ],
)
def test_the_best_match_is_first(typed: str, weapon: str, other_name: str) -> None:
    best = search_weapons(BOOK.weapons.values(), typed)[0]
    assert (best.weapon.id, best.other_name) == (weapon, other_name)


@pytest.mark.parametrize("typed", ["", "sword"])
def test_equal_matches_keep_the_order_given(typed: str) -> None:
    ids = ["short-sword", "broad-sword", "long-sword"]
    found = search_weapons([BOOK.weapons[each] for each in ids], typed)
    assert [match.weapon.id for match in found] == ids


@pytest.mark.parametrize("typed", ["musket", "?!"])
def test_a_name_that_no_weapon_has_finds_nothing(typed: str) -> None:
    assert search_weapons(BOOK.weapons.values(), typed) == []


def test_every_other_name_spells_its_own_weapon() -> None:
    spellings = list_spellings(BOOK)["weapons"]
    for weapon in BOOK.weapons.values():
        for name in weapon.other_names:
            assert to_id(spellings, name.upper()) == weapon.id
