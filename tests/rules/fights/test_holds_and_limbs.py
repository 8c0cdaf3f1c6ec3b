"""What hands and legs allow, and how holds end. The numbers are explained in `table.py`."""

from dataclasses import replace
from functools import partial

import pytest

from designer.rules import RuleError
from designer.rules.book.classes import Abilities
from designer.rules.fighters.foe import with_written_attacks
from designer.rules.fights import dm
from tests.rules.fights.table import LIZARD, SWORDSMAN, TIGER, Table, artist

SAI = {"weapons": ("sai",), "holding": "sai"}
GRIPS = ("immobilizing", "choke-hold", "hurl", "sticking-touch", "locking-block", "pain-touch")


def test_a_hand_on_a_foe_is_free_against_that_foe_alone():
    table = Table([artist("Wu", *GRIPS, attacks=3)], [SWORDSMAN] * 2)
    table.start()
    table.do("Immobilizing", 11)
    for both_hands in ("Choke Hold", "Hurl", "Locking Block"):
        assert table.needs(both_hands) == 11
        assert table.needs(both_hands, at="Ronin 2") == "It needs both hands."
    assert table.needs("Sticking Touch", at="Ronin 2") == 11
    table.do("Let go of Ronin")
    assert (table.needs("Hurl", at="Ronin 2"), table.heading()) == (11, "Wu: attack 2 of 3")


def test_a_hand_style_with_both_hands_busy_is_untrained_against_a_third():
    table = Table([artist("Wu", *GRIPS, **SAI)], [LIZARD] * 3)
    table.start()
    table.do("Immobilizing", 11)
    table.do("Sticking Touch", 11, at="Lizard 2")
    table.start()
    assert table.needs("Basic attack", at="Lizard") == table.needs("Sai", at="Lizard") == 11
    assert table.needs("Pain Touch", at="Lizard 3") == "There is no free hand."
    assert table.needs("Sai", at="Lizard 3") == "There is no free hand for the sai."
    table.do("Untrained blow", 11, 2, at="Lizard 3")
    assert table.needs("Untrained blow", at="Lizard 3") == "The round has only 1 attack."


@pytest.mark.parametrize(
    ("part", "injuries", "is_trained"),
    [
        ("Hand", ["Useless right arm"], True),
        ("Hand", ["Useless right arm", "Useless left hand"], False),
        ("Hand", ["Useless right finger", "Useless left finger"], True),
        ("Hand", ["Useless right leg"], True),
        ("Foot", ["Useless right leg"], False),
        ("Legs", ["Useless right leg"], False),
        ("Hand & Foot", ["Useless right leg"], True),
        ("Hand & Foot", ["Useless right arm", "Useless left arm"], True),
        ("Hand & Foot", ["Useless right arm", "Useless left arm", "Useless right leg"], False),
        ("Body", ["Useless right arm", "Useless left arm", "Useless right leg"], True),
        ("Body", ["The style's body part is bound"], False),
    ],
)
def test_the_limbs_that_a_style_needs(part, injuries, is_trained):
    table = Table([artist("Wu", part=part)], [LIZARD])
    for injury in injuries:
        table.impose("Wu", injury)
    table.start()
    assert table.heading() == f"Wu: attack 1 of {2 if is_trained else 1}"
    assert list(table.options()) == ["Basic attack" if is_trained else "Untrained blow"]


def test_a_kicker_with_a_trapped_leg_escapes_or_strikes_once():
    table = Table(
        [artist("Wu", "locking-block", attacks=1)], [artist("Bo", part="Foot", attacks=3)]
    )
    table.start()
    table.do("Locking Block: leg", 10)
    table.do("Untrained blow", 1)
    assert table.actor is None
    table.start(1, 6)
    table.do("Escape the block", 9)
    assert table.actor == "Wu"
    table.start(1, 6)
    table.do("Escape the block", 10)
    assert (table.heading(), table.needs("Basic attack")) == ("Bo: attack 2 of 3", 10)


def test_a_trapped_arm_leaves_one_hand():
    table = Table([artist("Wu", "locking-block", attacks=1)], [artist("Bo", *GRIPS)])
    table.start()
    table.do("Locking Block: arm", 10)
    assert (table.needs("Immobilizing"), table.needs("Hurl")) == (10, "It needs both hands.")


def test_a_taught_weapon_leaves_the_hand_free_until_it_catches():
    table = Table([artist("Wu", "hurl", "weapon-catch", **SAI)], [SWORDSMAN])
    table.start()
    assert table.needs("Hurl") == 11
    table.do("Weapon Catch", 11)
    assert (table.needs("Hurl"), table.needs("Sai")) == ("It needs both hands.", 9)


def test_a_held_weapon_cannot_be_put_away():
    table = Table([artist("Wu", "locking-block")], [artist("Bo", **SAI)])
    table.start()
    table.do("Locking Block", 10)
    table.end_round()
    with pytest.raises(RuleError, match="The sai is held fast"):
        table.name("Bo", weapon="")


def test_a_holder_who_loses_an_arm_cannot_keep_a_choke():
    table = Table([artist("Wu", "choke-hold")], [LIZARD, artist("Bo", "incapacitator")])
    table.start()
    table.do("Choke Hold", 11)
    table.end_turn()
    assert "Wu's choke on Lizard ends." in table.do("Incapacitator: arm", 10, 1, 1)


@pytest.mark.parametrize(
    ("action", "rolls"),
    [
        ("Hurl", [10, 1]),
        ("Concentrated Push", [10, 20]),
        ("Stunning Touch", [10, 1, 1]),
        ("Immobilizing", [10]),
        ("Eagle Claw", [10, 30]),
    ],
)
def test_a_hold_ends_when_its_holder_is_thrown_pushed_stunned_held_or_down(action, rolls):
    rescuer = artist(
        "Bo", "hurl", "concentrated-push", "stunning-touch", "immobilizing", "eagle-claw"
    )
    table = Table([artist("Wu", "immobilizing", attacks=1)], [rescuer, LIZARD])
    table.start()
    table.do("Immobilizing", 11, at="Lizard")
    assert "Wu's hold on Lizard ends." in table.do(action, *rolls)
    assert table.troubles("Lizard") == []


def test_a_hold_ends_when_its_victim_is_thrown_or_down():
    table = Table(
        [artist("Wu", "immobilizing", "hurl", attacks=4)], [replace(LIZARD, hit_points=5)]
    )
    table.start()
    table.do("Immobilizing", 11)
    assert "Wu's hold on Lizard ends." in table.do("Hurl", 11, 1)
    table.do("Immobilizing", 7)
    assert "Wu's hold on Lizard ends." in table.do("Basic attack", 7, 3)


def test_a_hold_outlasts_a_change_to_a_style_that_has_it_too():
    wu = artist("Wu", "immobilizing")
    second = replace(wu.trainings[1].style, maneuvers=("immobilizing",))
    table = Table([wu.with_training(replace(wu.trainings[1], style=second))], [LIZARD])
    table.start()
    table.do("Immobilizing", 11)
    table.end_round()
    table.name("Wu", "plain")
    assert table.troubles("Lizard") == ["Immobilized by Wu"]


def test_a_weapon_that_the_style_does_not_teach_ends_its_holds():
    table = Table(
        [replace(artist("Wu", "immobilizing", holding="spear"), weapon_in_hand="")], [LIZARD]
    )
    table.start()
    table.do("Immobilizing", 11)
    table.end_round()
    assert "Wu gives up the hold" in table.name("Wu", weapon="spear")


def test_an_escape_is_against_the_holders_armor_class_with_ones_own_modifiers():
    table = Table(
        [artist("Wu", "immobilizing", "sticking-touch", "pain-touch", attacks=3)], [LIZARD]
    )
    table.start()
    table.do("Sticking Touch", 11)
    table.do("Pain Touch", 9, 1)
    table.do("Immobilizing", 7)
    assert table.needs("Escape the hold") == 16 - (6 - 2) + 2 + 6


def test_a_beast_whose_only_attack_is_held_can_still_try_to_escape():
    table = Table([artist("Wu", "locking-block", attacks=1)], [LIZARD])
    table.start()
    table.do("Locking Block: arm", 11)
    assert table.needs("Attack") == "The limb that it attacks with is held."
    assert table.needs("Escape the block") == 10


@pytest.mark.parametrize(("attacks", "left"), [(3, 2), (1, 1)])
def test_a_useless_arm_costs_a_beast_an_attack_but_not_its_last(attacks, left):
    table = Table([replace(TIGER, attacks=attacks)], [LIZARD])
    table.impose("Tiger", "Useless right arm")
    table.start()
    assert (table.heading(), table.needs("Attack")) == (f"Tiger: attack 1 of {left}", 8)


def test_a_held_foe_does_not_strike_a_missed_block():
    table = Table([artist("Wu", "immobilizing", "locking-block")], [SWORDSMAN])
    table.start()
    table.do("Immobilizing", 11)
    table.do("Locking Block", 1)
    assert table.hit_points("Wu") == 30


def test_a_prone_foe_who_is_held_tries_to_escape_before_getting_up():
    table = Table([artist("Wu", "hurl", "immobilizing")], [replace(LIZARD, attacks=2)])
    table.start()
    table.do("Hurl", 11, 1)
    table.do("Immobilizing", 7)
    table.do("Escape the hold", 16)
    assert (table.actor, table.troubles("Lizard")) == (None, ["Prone"])


@pytest.mark.parametrize(
    ("condition", "needs"), [("Prone", 10 - 4), ("Stunned", 10 - 4), ("Blinded", 12)]
)
def test_the_prone_and_the_stunned_lose_their_dexterity(condition, needs):
    table = Table([LIZARD], [artist("Wu", abilities=Abilities(dexterity=16))])
    table.impose("Wu", condition)
    table.start()
    assert table.needs("Attack") == needs


def test_those_who_leave_take_their_holds_with_them():
    table = Table([artist("Wu", "choke-hold"), artist("Ai")], [LIZARD])
    table.start()
    table.do("Choke Hold", 11)
    told = table.take(partial(dm.leave, who="c1"))
    assert told == "Wu leaves the fight. Wu's choke on Lizard ends."
    assert (table.troubles("Lizard"), table.actor) == ([], "Ai")


@pytest.mark.parametrize(("face", "dice"), [(1, ["1d4", "1d6", "1d10"]), (10, ["1d6", "1d10"])])
def test_a_routine_is_played_in_order_and_a_held_limb_costs_its_first_attack(face, dice):
    tiger = with_written_attacks(TIGER, "1d4 / 1d6 / 1d10")
    table = Table([artist("Wu", "locking-block", attacks=1)], [tiger])
    table.start()
    table.do("Locking Block: arm", face)
    for die in dice:
        table.do("Attack", 19, 1)
        assert table.asked == ["1d20", die]
    assert table.actor is None


def test_a_second_block_on_a_held_weapon_offers_no_limb_but_another_holder_gets_one():
    table = Table([artist("Wu", "locking-block"), artist("Bo", "locking-block")], [SWORDSMAN])
    table.start()
    table.do("Locking Block", 11)
    assert "Locking Block: leg" not in table.options()
    table.end_turn()
    table.do("Locking Block: leg", 11)
    assert table.troubles("Ronin") == ["Weapon trapped by Wu", "Leg trapped by Bo"]


def test_two_chokes_put_their_victim_out_once():
    table = Table([artist("Wu", "choke-hold"), artist("Bo", "choke-hold")], [LIZARD])
    table.start()
    table.do("Choke Hold", 11)
    table.do("Choke Hold", 11)
    table.start()
    assert table.end_round(2).count("passes out") == 1


def test_one_who_is_bound_gets_up_without_instant_stand():
    table = Table([artist("Wu", "instant-stand")], [LIZARD])
    table.impose("Wu", "Prone")
    table.impose("Wu", "The style's body part is bound")
    assert "Wu spends the round getting up." in table.start()


def test_an_armed_monster_with_prone_fighting_strikes_from_the_ground():
    table = Table([replace(SWORDSMAN, known=("prone-fighting",))], [artist("Wu")])
    table.impose("Ronin", "Prone")
    table.start()
    assert table.needs("Attack") == 10


def test_instant_stand_works_in_front_of_an_object():
    table = Table([artist("Wu", "instant-stand")], [replace(LIZARD, is_object=True)])
    table.impose("Wu", "Prone")
    table.start()
    table.do("Instant Stand")
    assert table.troubles("Wu") == []


def test_a_catch_gives_its_bonus_only_to_one_with_a_limb_left_to_strike():
    table = Table([artist("Wu", "weapon-catch", attacks=3, **SAI)], [SWORDSMAN])
    table.start()
    table.do("Weapon Catch", 11)
    assert table.needs("Basic attack") == 9
    table.impose("Wu", "Useless right arm")
    table.start()
    assert table.needs("Untrained blow") == 11


def test_a_caught_weapon_takes_its_hand():
    catcher = artist("Wu", "weapon-catch", attacks=1, **SAI)
    table = Table([catcher], [artist("Bo", "hurl", "immobilizing", **SAI)])
    table.start()
    table.do("Weapon Catch", 10)
    assert (table.needs("Hurl"), table.needs("Immobilizing")) == ("It needs both hands.", 10)


def test_a_catch_ends_when_the_catching_weapon_leaves_the_hand():
    table = Table([artist("Wu", "weapon-catch", **SAI)], [SWORDSMAN])
    table.start()
    table.do("Weapon Catch", 11)
    table.impose("Wu", "Lost the sai")
    assert table.troubles("Ronin") == []


def test_a_failed_escape_uses_up_a_feint():
    table = Table([artist("Wu", "feint", attacks=2)], [artist("Bo", "immobilizing", attacks=1)])
    table.start()
    table.do("Basic attack", 1)
    table.do("Feint", 10)
    table.do("Immobilizing", 10)
    table.start()
    # It needs 10 to hit AC 6, and the hold is at -6.
    assert table.needs("Escape the hold") == 14
    table.do("Escape the hold", 13)
    assert table.needs("Escape the hold") == 16


@pytest.mark.parametrize(("speeders", "is_kept"), [(["Bo"], False), (["Wu", "Bo"], True)])
def test_only_a_toucher_with_speed_keeps_up_with_speed(speeders, is_kept):
    table = Table([artist("Wu", "sticking-touch", "speed")], [artist("Bo", "speed")])
    table.start()
    table.do("Sticking Touch", 10)
    table.end_round()
    for who in speeders:
        table.speed(who)
    assert ("Touched by Wu" in table.troubles("Bo")) == is_kept


def test_one_who_is_busy_choking_does_not_strike_a_missed_block():
    choker = artist("Wu", "choke-hold", **SAI)
    table = Table([choker], [artist("Bo", "locking-block"), LIZARD])
    table.start()
    table.do("Choke Hold", 11, at="Lizard")
    table.do("Locking Block", 9, at="Wu")
    assert table.hit_points("Bo") == 30
