"""Time, the natural 20, Speed's halves, and the DM's hand. The numbers are in `table.py`."""

from dataclasses import replace
from functools import partial

import pytest

from designer.rules import InputError, RuleError
from designer.rules.book.style import Stats, Style
from designer.rules.characters.character import Lesson
from designer.rules.combat.action import damage_of_fall
from designer.rules.dice import Dice
from designer.rules.fights import dm
from designer.rules.fights.table_dice import Purpose, RollWanted
from tests.rules.fights.table import LIZARD, SWORDSMAN, TIGER, Table, artist
from tests.samples import adept


def start_fight(*known, foes=(LIZARD,), rules="book", **more):
    table = Table([artist("Wu", *known, **more)], foes, rules=rules)
    table.start()
    return table


@pytest.mark.parametrize(
    ("rolls", "troubles"),
    [([13], []), ([2, 4], ["Stunned (4 more rounds)"]), ([3, 2], ["Incapacitated (2 h)"])],
)
def test_a_natural_20_on_a_lizard_man(rolls, troubles):
    table = start_fight()
    table.do("Basic attack", 20, 3, *rolls)
    assert table.troubles("Lizard") == troubles


def test_a_natural_20_needs_a_style_damage_and_a_foe_that_is_not_large():
    table = start_fight("feint", foes=(TIGER, LIZARD))
    table.do("Basic attack", 20, 3)
    table.do("Feint", 20, at="Lizard")
    table.do("Attack", 20, 3)
    assert (table.troubles("Tiger"), table.troubles("Lizard")) == ([], [])
    assert table.troubles("Wu") == ["Next roll at +2"]


@pytest.mark.parametrize("times", [(4, 1), (1, 4)])
def test_of_two_times_the_later_end_stands(times):
    table = start_fight("stunning-touch")
    for time in times:
        table.do("Stunning Touch", 11, 1, time)
    assert table.troubles("Lizard") == ["Stunned (4 more rounds)"]


@pytest.mark.parametrize(
    ("action", "face", "heading", "needs"),
    [("Feint", 11, "Wu: attack 1 of 2", 9), ("Circle Kick", 1, "Wu: attack 2 of 2", 11)],
)
def test_a_feint_or_an_owed_attack_waits_through_lost_rounds(action, face, heading, needs):
    table = start_fight("feint", "circle-kick")
    table.do("Basic attack", 1)
    table.do(action, face)
    table.impose("Wu", "Prone")
    table.start()
    table.start()
    assert (table.heading(), table.needs("Basic attack")) == (heading, needs)


def test_what_must_open_a_round_cannot_follow_a_lost_attack():
    table = start_fight("circle-kick", "flying-kick")
    table.do("Basic attack", 1)
    table.do("Circle Kick", 1)
    table.start()
    assert "can only open a round" in table.needs("Flying Kick")


def test_a_half_of_speed_is_a_round_for_what_a_miss_costs():
    table = Table([artist("Wu", "speed", "flying-kick", "hurl")], [LIZARD])
    table.speed("Wu")
    table.start()
    assert "Wu spends the round getting up." in table.do("Flying Kick", 1)
    table.start()
    table.do("Hurl", 1)
    assert table.heading() == "Wu: attack 1 of 2, second half"


def test_a_choke_runs_by_whole_rounds_under_speed():
    table = Table([artist("Wu", "speed", "choke-hold")], [LIZARD])
    table.speed("Wu")
    table.start()
    table.do("Choke Hold", 11)
    assert table.actor == "Lizard"
    assert table.start().count("Wu keeps up the choke") == 1
    assert table.end_round(1) == "Lizard passes out for 1 round."


def test_speed_that_the_dm_ends_is_followed_by_its_rest():
    table = Table([artist("Wu", "speed")], [LIZARD])
    table.speed("Wu")
    table.start()
    with pytest.raises(RuleError, match="running already"):
        table.speed("Wu")
    table.lift("Wu", "Speed", 2)
    assert (table.troubles("Wu"), table.actor) == (["Resting (2 more rounds)"], "Lizard")


def test_myworld_counts_by_the_target_and_limits_other_body_parts():
    rabble = replace(LIZARD, name="Bandit", hit_dice="0")
    table = start_fight("circle-kick", foes=(rabble, LIZARD), rules="myworld")
    assert table.heading() == "Wu: attack 1 of 10"
    table.do("Circle Kick", 11, 1)
    assert "once a round" in table.needs("Circle Kick")
    table.do("Basic attack", 1)
    assert table.needs("Basic attack", at="Lizard") == "The round has only 2 attacks."


def test_a_weapon_that_the_style_does_not_teach_gives_the_classs_attacks():
    table = start_fight("feint", holding="spear")
    assert (table.heading(), table.armor_class("Wu")) == ("Wu: attack 1 of 1", 10)
    assert "doesn't teach" in table.needs("Feint")
    assert "no unarmed attacks" in table.needs("Basic attack")


def test_picking_up_a_weapon_takes_a_round():
    table = start_fight("weapon-catch", foes=(SWORDSMAN,), weapons=("sai",), holding="sai")
    table.do("Weapon Catch", 1)
    assert table.needs("Pick up the sai") == "It takes the whole round."
    table.start()
    assert table.do("Pick up the sai") == "Wu spends the round picking up the sai."
    assert table.actor == "Ronin"
    table.start()
    assert table.needs("Sai") == 11


def test_one_who_is_down_has_no_turn_until_healed():
    table = Table([artist("Wu")], [LIZARD] * 2)
    table.start(1, 6)
    table.take(partial(dm.set_hit_points, who="c2", hit_points=0))
    assert (table.actor, table.troubles("Lizard")) == ("Lizard 2", ["Down"])
    table.take(partial(dm.set_hit_points, who="c3", hit_points=-2))
    assert table.fight.winners == "Side A"
    table.take(partial(dm.set_hit_points, who="c2", hit_points=1))
    assert (table.fight.winners, table.troubles("Lizard")) == ("", [])


def test_the_dm_brings_a_turn_forward():
    table = start_fight()
    table.do("Basic attack", 1)
    table.take(partial(dm.act_now, who="c2"))
    table.do("Attack", 1)
    assert table.heading() == "Wu: attack 2 of 2"


def test_real_dice_are_asked_for_one_at_a_time():
    table = start_fight("eagle-claw")
    with pytest.raises(RollWanted, match="1d20") as wanted:
        table.do("Eagle Claw")
    assert wanted.value.question == "Wu needs 11 for Eagle Claw."
    with pytest.raises(RollWanted, match="1d20") as wanted:
        table.do("Eagle Claw", 20, 15)
    assert wanted.value.question == "Lizard needs 13 to save against the natural 20."
    assert wanted.value.so_far[-1] == "Lizard takes 15 damage, and has 25 hp left."
    with pytest.raises(InputError, match="from 3 to 30, not 31"):
        table.do("Eagle Claw", 11, 31)
    assert table.hit_points("Lizard") == 40


@pytest.mark.parametrize("typed", ["15", " 4 5 6", "4+5+6", "4, 5, 6"])
def test_several_dice_are_typed_as_a_total_or_one_by_one(typed):
    assert RollWanted(Dice.parse("3d10"), Purpose("", "")).read(typed) == (15,)


@pytest.mark.parametrize("typed", ["", "2", "4 5", "4 5 11", "4 - 5 6", "x"])
def test_what_the_dice_cannot_show_is_refused(typed):
    with pytest.raises(InputError, match="from"):
        RollWanted(Dice.parse("3d10"), Purpose("", "")).read(typed)


def test_a_change_of_style_while_concentrating_starts_no_levitation():
    table = Table([artist("Wu", "levitation")], [LIZARD])
    table.start()
    table.do("Levitation")
    table.end_round()
    table.name("Wu", "plain")
    assert table.troubles("Wu") == []


def test_a_levitator_who_is_pushed_over_falls():
    table = Table([artist("Wu", "concentrated-push")], [artist("Bo")])
    table.impose("Bo", "Levitating")
    table.start()
    assert "Bo falls 5 ft." in table.do("Concentrated Push", 10, 1, 3)
    assert (table.hit_points("Bo"), table.troubles("Bo")) == (27, ["Prone"])


def test_a_save_of_1_fails_whatever_is_needed():
    hardy = replace(LIZARD, save=1)
    table = Table([artist("Wu", "stunning-touch")], [hardy])
    table.start()
    table.do("Stunning Touch", 11, 2)
    assert table.troubles("Lizard") == []
    table.do("Stunning Touch", 11, 1, 3)
    assert table.troubles("Lizard")[0].startswith("Stunned")


@pytest.mark.parametrize(("feet", "dice"), [(4, None), (5, "1d6"), (200, "20d6"), (500, "20d6")])
def test_a_fall_does_a_die_for_each_ten_feet_up_to_twenty(feet, dice):
    blow = damage_of_fall(feet)
    assert (blow and str(blow)) == dice


def test_myworld_limits_the_weapon_of_a_foot_style_to_the_classs_attacks():
    kicker = artist("Wu", part="Foot", attacks=3, weapons=("sai",), holding="sai")
    table = Table([kicker], [LIZARD], rules="myworld")
    table.start()
    table.do("Sai", 1)
    assert table.needs("Sai") == "The round allows only 1 weapon attack."
    assert table.needs("Basic attack") == 11


def sai_specialist(*known):
    wielder = artist("Wu", *known, attacks=1, weapons=("sai",), holding="sai")
    specialization = Lesson("specialization", "sai", granted=True)
    return replace(wielder, lessons=(*wielder.lessons, specialization))


def test_myworld_limits_unarmed_attacks_where_the_weapon_has_more():
    table = Table([sai_specialist()], [LIZARD], rules="myworld")
    table.start()
    table.start()
    # A level-5 specialist has a second attack in even rounds, and the style has only one.
    assert table.heading() == "Wu: attack 1 of 2"
    table.do("Basic attack", 1)
    assert table.needs("Basic attack") == "The round allows only 1 unarmed attack."


def test_one_who_loses_a_weapon_keeps_its_attacks_for_the_turn():
    table = Table([sai_specialist("weapon-catch")], [SWORDSMAN], rules="myworld")
    table.start()
    table.start()
    table.do("Weapon Catch", 1)
    assert table.heading() == "Wu: attack 2 of 2"


@pytest.mark.parametrize("initiative", [(6, 1), (3, 3)])
@pytest.mark.parametrize(("hit_points", "saves"), [(4, ()), (5, (20,))])
def test_only_one_who_is_still_up_saves_against_a_natural_20(initiative, hit_points, saves):
    table = Table([artist("Wu")], [replace(LIZARD, hit_points=hit_points)])
    table.start(*initiative)
    told = table.do("Basic attack", 20, 4, *saves)
    assert ("natural 20" in told) == bool(saves)
    assert table.hit_points("Lizard") == hit_points - 4


def test_each_of_a_blows_two_dice_is_asked_for_in_its_own_words():
    monk = adept(
        "monk",
        11,
        Style("Kicks", maneuvers=("circle-kick",), stats=Stats(6, 1, "1d6", "Foot"), id="kicks"),
    )
    table = Table([monk], [LIZARD])
    table.start()
    asked = []
    for rolls in ((15,), (15, 4)):
        with pytest.raises(RollWanted) as wanted:
            table.do("Circle Kick", *rolls)
        asked.append(wanted.value.question.partition(" damage. ")[2])
    assert asked == ["Roll the first 1d6.", "You rolled 4. Now roll the 1d6 to add."]
