"""The screen, the printed sheet, the card and the stat block give the same figures."""

from dataclasses import replace

import pytest

from designer.rules.text.stat_block import write_stat_block
from tests.printing.test_fighters import KATANA, lay_out, read
from tests.rules.text.test_stat_block import make_samurai
from tests.samples import adept
from tests.ui.driving import edit_page
from tests.ui.test_characters import keep

# O-yoroi is AC 3, less 1 for Dexterity 15. At level 5 a fighter hits AC 0 on 16, and a samurai has
# 3/2 attacks and +2 damage. Strength 17 is +1 and +1.
SAMURAI = {"ac": 2, "move": 12, "rate": "1, then 2", "thac0": 15, "damage": "1d10+3"}
# A level-7 monk's own AC 5 beats Karate's 8, and Karate's 3 attacks gain 1/2. Iron Fist's 1d10
# gains 2. A thief of that level hits AC 0 on 19.
MONK = {"ac": 5, "move": 21, "rate": "3, then 4", "thac0": 19, "damage": "1d10+2"}


def read_print(book, who, kind):
    return read(lay_out(book, who, kind, "page"))


@pytest.mark.parametrize(
    ("name", "expected", "saves"),
    [("Katana†", SAMURAI, (11, 12, 13, 13, 14)), ("Empty hands", MONK, (12, 11, 12, 15, 13))],
)
def test_all_four_have_the_figures_of_the_rules(window, book, name, expected, saves):
    who = adept("monk", 7, "karate", hit_points=34)
    if expected is SAMURAI:
        who = replace(make_samurai(book), weapon_in_hand="katana")
    armor_class, move, rate, thac0, damage = expected.values()
    # No roll here is above 20, but for the monk's against AC -2, where the 20 repeats.
    rolls = [str(min(20, thac0 - each)) for each in range(10, -3, -1)]
    paralyzation, petrification, rods, breath, spells = saves

    page = edit_page(keep(window, who))
    tiles = [str(armor_class), rate, str(thac0), damage, str(paralyzation)]
    assert list(page.figures.values.values()) == tiles
    assert [roll.text() for roll in page.rolls_to_hit.values()] == rolls
    assert f"{breath} against breath and {spells} against spells" in page.figures.tiles[4].toolTip()

    block = write_stat_block(book, who)
    assert f'AC {armor_class}; MV {move}"; hp 34; #AT {rate}; THAC0 {thac0}; Dmg {damage}' in block
    assert f"{paralyzation}, petrification {petrification}, rods {rods}, breath {breath}," in block

    printed = read_print(book, who, "sheet")
    card = read_print(book, who, "fighter")
    for text in (printed, card):
        assert "34 HIT POINTS" in text
        assert f'{armor_class} AC {move}" MOVE' in text
        assert f"{name} {rate} {damage}" in text.replace(" Karate ", " ")
        assert " ".join(rolls) in text
    assert f"Save {paralyzation} {petrification} {rods} {breath} {spells}" in printed
    assert f"{paralyzation} Paral. {petrification} Petrif. {rods} Rods {breath} Breath" in card


def test_an_untaught_weapon_does_not_change_a_maneuvers_dice(window, book):
    # Crushing Blow is Iron Fist's 1d10, with 7 for the level and the monk's own 2.
    monk = adept("monk", 7, "karate", lessons=(KATANA,), weapon_in_hand="katana")
    assert "1d10+9 damage" in edit_page(keep(window, monk)).maneuvers.toPlainText()
    assert "1d10+9 damage" in read_print(book, monk, "sheet")
    assert "1d10+9 damage" in read_print(book, monk, "fighter")


def test_the_stat_block_names_the_armor_that_the_prints_do(book):
    samurai = replace(make_samurai(book), worn=("leather", "o-yoroi"))
    assert "Armor: leather, o-yoroi." in write_stat_block(book, samurai)
    assert "Leather and o-yoroi" in read_print(book, samurai, "sheet")
    assert "Leather and o-yoroi" in read_print(book, samurai, "fighter")
