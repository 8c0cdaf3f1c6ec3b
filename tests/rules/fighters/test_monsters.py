"""Monsters: typed attacks, a bonus to hit, regeneration, and the stock foes."""

from dataclasses import replace
from functools import partial

import pytest

from designer.rules import Foe, InputError
from designer.rules.dice import Dice
from designer.rules.fighters.foe import (
    RoutineAttack,
    list_stock_foes,
    read_attack_damage,
    with_written_attacks,
    write_attack_names,
    write_damage,
)
from designer.rules.fighters.input_checks import require_known
from designer.rules.fights import dm
from tests.rules.fights.table import LIZARD, SWORDSMAN, Table, artist

STOCK = {foe.name: foe for foe in list_stock_foes()}
TROLL = replace(LIZARD, name="Troll", regeneration=3)
PRINTED_RANGES = {
    "1-2": "1d2",
    "1-3": "1d3",
    "1-10": "1d10",
    "2-4": "1d3+1",
    "2-5": "1d4+1",
    "2 – 8": "2d4",
    "3-9": "2d4+1",
    "3-10": "1d8+2",
    "3-12": "3d4",
    "3-18": "3d6",
    "5-10": "1d6+4",
    "6-16": "2d6+4",
    "0-3": "1d4-1",
    "2 to 12": "2d6",
    "2d4-1": "2d4-1",
    "3": "3",
}


@pytest.mark.parametrize(("typed", "dice"), PRINTED_RANGES.items())
def test_a_printed_range_is_taken_for_the_simplest_dice(typed, dice):
    assert read_attack_damage(typed) == dice


def test_the_dice_for_any_range_have_its_two_ends():
    for least in range(25):
        for most in range(least + 1, 80):
            dice = Dice.parse(read_attack_damage(f"{least}-{most}"))
            assert (dice.most - dice.span, dice.most) == (least, most)


@pytest.mark.parametrize("typed", ["8-2", "2-5-10", "lots", "2d"])
def test_bad_damage_is_named(typed):
    with pytest.raises(InputError, match=typed):
        with_written_attacks(Foe(), f"1-6/{typed}")


def test_a_range_in_a_file_is_refused_with_the_dice_to_write(book):
    with pytest.raises(InputError, match=r"2-5.*write 1d4\+1"):
        require_known(book, Foe(damage="2-5"))


def test_names_go_to_the_attacks_in_order():
    foe = with_written_attacks(Foe(), "1-4", "claw / claw", attacks=3)
    assert [attack.name for attack in foe.every_attack] == ["claw", "claw", ""]
    with pytest.raises(InputError, match="3 names for 2 attacks"):
        with_written_attacks(Foe(), "1-4/1-6", "claw/claw/bite")


def test_a_foe_that_is_written_and_read_again_is_the_same():
    slashed = Foe(routine=(RoutineAttack("1d4", "claw/horn"), RoutineAttack("1d6")))
    for foe in (slashed, *STOCK.values()):
        names = write_attack_names(foe)
        assert with_written_attacks(foe, write_damage(foe), names, len(foe.every_attack)) == foe


def test_the_stock_foes_are_all_usable(book):
    assert len(STOCK) == 17
    for foe in STOCK.values():
        require_known(book, foe)
    regenerating = {name: foe.regeneration for name, foe in STOCK.items() if foe.regeneration}
    assert regenerating == {"Kappa": 1, "Ogre mage": 1, "Go-zu oni": 3, "Me-zu oni": 3}


def test_a_tiger_claws_twice_and_bites():
    table = Table([STOCK["Tiger"]], [artist("Wu")])
    table.start()
    # 5+5 hit dice hit as 6 do: AC 0 on 13, and so AC 6 on 7.
    assert "with its claw and hits (rolled 7, needed 7)" in table.do("Claw", 7, 4)
    table.do("Claw", 6)
    table.do("Bite", 7, 10)
    assert table.hit_points("Wu") == 30 - 5 - 10


def test_the_bonus_counts_for_attacks_and_escapes():
    table = Table([STOCK["Kappa"]], [artist("Wu", "choke-hold")])
    table.start()
    # 4 hit dice hit AC 6 on 9.
    assert table.needs("Attack") == 9 - 3
    table.end_turn()
    table.do("Choke Hold", 19)
    table.start()
    assert table.needs("Escape the choke") == 9 + 2 - 3


@pytest.mark.parametrize(("before", "after"), [(30, 33), (39, 40), (40, 40), (45, 45), (0, 0)])
def test_regeneration_stops_at_full_and_raises_no_one(before, after):
    table = Table([TROLL], [SWORDSMAN])
    table.start()
    table.take(partial(dm.set_hit_points, who=table.id("Troll"), hit_points=before))
    log = table.end_round()
    assert table.hit_points("Troll") == after
    assert (f"Troll regains {after - before} hp, and has {after}." in log) == (after > before)
