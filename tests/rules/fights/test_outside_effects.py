"""The DM's own effects, and the fights that follow one. The numbers are in `table.py`."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import pytest

from designer.rules import Character, Foe, InputError
from designer.rules.book.maneuver import Modifiers
from designer.rules.combat.conditions import FLED, YIELDED
from designer.rules.dice import Dice
from designer.rules.fights import dm, party, steps
from designer.rules.fights.dm import Harm, NamedEffect, list_stock_effects
from designer.rules.fights.encounter import with_surprise
from designer.rules.fights.record import Fight
from designer.rules.fights.table_dice import read_hit_point_change
from designer.storage.formats.fight_file import fight_from_json, fight_to_json
from tests.rules.fights.table import LIZARD, TIGER, Table, artist

STOCK = {effect.name: effect for effect in list_stock_effects()}


def give(table, effect, *names):
    ids = [table.id(name) for name in names]
    return table.take(partial(dm.give_effect, ids=ids, effect=effect))


def type_hit_points(table, text):
    change = read_hit_point_change(text)
    return table.take(partial(dm.change_hit_points, who="c1", change=change))


def reopen(table):
    table.fight = fight_from_json(fight_to_json(table.fight))


@pytest.mark.parametrize(
    ("typed", "left"),
    [("-6", 14), ("− 6", 14), ("+4", 24), ("+40", 30), ("12", 12), ("=-3", -3), ("-25", -5)],
)
def test_hit_points_are_typed_as_they_are_said(typed, left):
    table = Table([artist("Wu")], [LIZARD])
    type_hit_points(table, "20")
    type_hit_points(table, typed)
    assert table.hit_points("Wu") == left
    assert table.troubles("Wu") == ([] if left > 0 else ["Down"])


@pytest.mark.parametrize("typed", ["", "six", "6-", "--6", "12345"])
def test_a_mistyped_change_says_what_is_wanted(typed):
    with pytest.raises(InputError, match="Type -6 for damage"):
        read_hit_point_change(typed)


@pytest.mark.parametrize("initiative", [(6, 1), (3, 3)])
def test_a_fireball_is_rolled_once_and_saved_against_by_each(initiative):
    table = Table([artist("Wu")], [LIZARD])
    table.start(*initiative)
    fireball = Harm(Dice.parse("5d6"), "spells", "Fireball")
    # Wu saves against spells on 14, and the lizard man, as a level-3 fighter, on 16.
    told = table.take(partial(dm.do_harm, ids=["c1", "c2"], harm=fireball), 17, 14, 15)
    assert told.startswith("Fireball strikes. Wu saves against spells")
    table.end_round()
    assert (table.hit_points("Wu"), table.hit_points("Lizard")) == (22, 23)


@pytest.mark.parametrize(
    ("level", "answers", "left"),
    [(1, (20, 1), 30), (1, (20, 2), 25), (1, (2,), 20), (9, (2, 1), 25), (9, (2, 2), 20)],
)
def test_a_monk_is_offered_ki_after_a_save_against_magic(level, answers, left):
    table = Table([Character("Lin", "monk", level, hit_points=30)], [LIZARD])
    missiles = Harm(Dice(constant=10), "spells")
    table.take(partial(dm.do_harm, ids=["c1"], harm=missiles), *answers)
    assert table.hit_points("Lin") == left
    assert len(table.fight.participant("c1").state.used_today) == answers.count(1)


@pytest.mark.parametrize(("level", "attacks"), [(4, 2), (5, 1)])
def test_a_monk_of_level_5_is_not_hasted(level, attacks):
    table = Table([Character("Lin", "monk", level)], [LIZARD])
    give(table, STOCK["Haste"], "Lin")
    table.start()
    assert table.heading() == f"Lin: attack 1 of {attacks}"


def test_a_named_effect_changes_each_number_for_its_time():
    table = Table([artist("Wu")], [LIZARD])
    effect = NamedEffect("Fury", Modifiers(to_hit=2, damage=3, armor=-1, saves=1, attacks=1), 2)
    give(table, effect, "Wu")
    reopen(table)
    seen = []
    for _ in range(3):
        table.start()
        seen.append(
            (
                table.needs("Basic attack"),
                table.damage_shown("Basic attack"),
                table.armor_class("Wu"),
                table.saves("Wu")["Save against spells"],
                table.heading(),
            )
        )
    furious = (9, "1d6+3", 7, 13, "Wu: attack 1 of 3")
    assert seen == [furious, furious, (11, "1d6", 6, 14, "Wu: attack 1 of 2")]


def test_effects_of_two_names_add_up_and_one_given_twice_does_not():
    table = Table([artist("Wu"), artist("Bo")], [LIZARD])
    for name in ("Bless", "Bless", "Charge"):
        give(table, STOCK[name], "Wu", "Bo")
    table.start()
    assert table.needs("Basic attack") == 8


def test_an_effect_given_after_all_have_acted_lasts_through_the_next_round():
    table = Table([artist("Wu")], [LIZARD])
    table.start()
    table.end_turn()
    table.end_turn()
    give(table, STOCK["Charge"], "Wu")
    table.start()
    assert table.needs("Basic attack") == 9


def test_slow_halves_attacks_but_not_with_slow_resistance():
    table = Table([TIGER], [artist("Wu", "slow-resistance")])
    give(table, NamedEffect("Slow", Modifiers(pace=Fraction(1, 2))), "Tiger", "Wu")
    headings = []
    for _ in range(2):
        table.start()
        headings.append(table.heading())
    table.end_turn()
    assert headings == ["Tiger: attack 1 of 2", "Tiger: attack 1 of 1"]
    assert table.heading() == "Wu: attack 1 of 2"


def test_a_modifier_for_one_roll_counts_for_an_escape_too():
    table = Table([artist("Wu", "choke-hold")], [LIZARD])
    table.start()
    assert table.needs("Choke Hold", modifier=3) == 8
    table.do("Choke Hold", 8, modifier=3)
    plain = table.needs("Escape the choke")
    assert table.needs("Escape the choke", modifier=-2) == plain + 2


def test_a_surprised_side_loses_the_first_round():
    table = Table([artist("Wu")], [LIZARD])
    table.fight = with_surprise(table.fight, 1)
    told = table.take(steps.roll_initiative)
    assert told == "Round 1. Side B is surprised, so no initiative is rolled."
    assert [turn.who for turn in table.fight.turns] == ["c1"]
    table.start(1, 6)
    assert table.actor == "Lizard"


def test_those_who_flee_or_yield_are_passed_over_and_let_go():
    table = Table([artist("Wu", "immobilizing")], [LIZARD, replace(LIZARD, name="Other")])
    table.start()
    table.do("Immobilizing", 15)
    assert table.take(partial(dm.give_up, who="c2", how=YIELDED)).startswith("Lizard yields.")
    assert table.troubles("Lizard") == ["Has yielded"]
    assert (table.live.battle.usual_target().id, table.fight.winners) == ("c3", "")
    table.take(partial(dm.give_up, who="c3", how=FLED))
    assert table.fight.winners == "Side A"
    assert table.actor is None


@pytest.mark.parametrize("initiative", [(6, 1), (1, 6), (3, 3)])
def test_no_one_fights_on_against_a_side_that_has_fled(initiative):
    table = Table([artist("Wu", "speed")], [LIZARD])
    table.speed("Wu")
    table.start(*initiative)
    assert table.take(partial(dm.give_up, who="c2", how=FLED)) == "Lizard flees."
    assert (table.actor, table.fight.winners) == (None, "Side A")
    table.start()
    assert table.needs("Basic attack") == "Lizard has fled."
    assert table.end_turn() == ""


def test_each_of_a_group_has_its_own_hit_points():
    table = Table([], [])
    for foe in (Foe(7, "0"), Foe(5, "2+1"), Foe(5, "2+1", hit_points=40)):
        table.take(partial(dm.join, newcomer=foe, side=1, number=50, rng=Random(1)))
    rolled = [each.hit_points for each in table.fight.participants]
    assert set(rolled[:50]) == {1, 2, 3, 4, 5, 6}
    assert set(rolled[50:100]) <= set(range(3, 18))
    assert len(set(rolled[50:100])) > 8
    assert set(rolled[100:]) == {40}
    assert [each.full_hit_points for each in table.fight.participants] == rolled


def test_a_fight_keeps_the_rules_that_it_began_with():
    table = Table([artist("Wu", level=7)], [LIZARD], rules="myworld")
    table.rules = "book"
    table.start()
    table.rules = "myworld"
    reopen(table)
    table.start()
    assert table.heading() == "Wu: attack 1 of 2"


@pytest.fixture
def fought():
    """Wu has used Speed, taken 8 damage and lost the use of an arm. The lizard man has taken 5."""
    table = Table([artist("Wu", "speed", id="wu")], [LIZARD])
    type_hit_points(table, "-2")
    table.start()
    table.do("Basic attack", 15, 5)
    table.end_round()
    table.speed("Wu")
    type_hit_points(table, "-6")
    table.impose("Wu", "Useless right arm")
    table.take(partial(dm.join, newcomer=TIGER, side=1))
    reopen(table)
    return table


def test_a_fight_is_had_again_as_it_stood_at_its_first_initiative(fought):
    fought.fight = party.fight_again(fought.fight, Fight())
    assert [(each.name, each.hit_points) for each in fought.fight.participants] == [
        ("Wu", 28),
        ("Lizard", 40),
    ]
    assert (fought.troubles("Wu"), fought.why_no_speed("Wu"), fought.fight.log) == ([], "", ())


def test_a_fight_is_had_again_with_the_weapons_that_it_began_with():
    table = Table([artist("Wu", holding="daikyu")], [LIZARD])
    table.start()
    table.end_round()
    table.name("Wu", "plain")
    reopen(table)
    character = party.fight_again(table.fight, Fight()).participants[0].character
    assert (character.style_in_use, character.weapon_in_hand) == ("own", "daikyu")


def test_one_whom_a_spell_fells_in_a_tie_still_has_its_turn():
    table = Table([artist("Wu")], [LIZARD])
    table.start(3, 3)
    harm = partial(dm.do_harm, ids=["c2"], harm=Harm(Dice(constant=99)))
    told = table.take(partial(dm.do_something_else, deed="fireball", outcome=harm))
    assert told.startswith("Wu spends the turn on fireball. Lizard takes 99 damage")
    assert table.actor == "Lizard"
