"""Where a ruling once went against the sources: the same answer in the odds and in a fight."""

from dataclasses import replace
from fractions import Fraction as F
from functools import partial

import pytest

from designer.rules import RuleError, Scenario, best_round, round_attacks, round_odds
from designer.rules.combat.to_hit import Situation
from designer.rules.fights import dm, steps
from designer.rules.fights.live import LiveFight
from designer.rules.fights.table_dice import DicePlan, RollWanted, read_hit_point_change
from designer.rules.text.log import take_step
from designer.storage.formats.duel_file import scenario_from_json
from tests.rules.fights.table import LIZARD, Table, artist
from tests.rules.odds.test_maneuvers import BLOW, HALF, fighter, mean, odds
from tests.rules.strategies import BOOK

KARATEKA = {"class": "fighter", "level": 5, "style": "karate", "known": ["speed"]}
TARGET = {"armor_class": 5, "hit_dice": "3"}


def test_speed_doubles_an_untaught_weapon_in_a_fight():
    table = Table([artist("Wu", "speed", holding="katana")], [LIZARD])
    table.speed("Wu")
    table.start()
    table.do("Katana", 2)
    table.do("Katana", 2)
    assert (table.actor, table.armor_class("Wu")) == ("Lizard", 10)


@pytest.mark.parametrize(("weapon", "attacks"), [("katana", 2), ("daikyu", 2)])
def test_speed_doubles_a_melee_weapon_and_no_missile_in_the_odds(weapon, attacks):
    """The katana has one attack, and the bow two shots."""
    scenario = Scenario(fighter(["speed"], weapon=weapon), speed=True)
    assert round_attacks(BOOK, scenario).total == attacks


def test_a_plan_can_declare_speed_with_an_untaught_weapon():
    document = {"attacker": KARATEKA | {"weapon": "katana"}, "target": TARGET, "plan": ["speed"]}
    assert round_odds(BOOK, scenario_from_json(document)).plan == ("weapon", "weapon")


def test_by_the_book_a_whole_round_action_takes_both_halves_of_speed():
    result = odds("eagle-claw", attacks=2, speed=True)
    assert (result.mean_damage, result.plan) == (HALF * F(33, 2), ("eagle-claw",))
    assert len(result.attacks) == 1
    for plan in (("eagle-claw", "eagle-claw"), ("eagle-claw", "attack"), ("attack", "eagle-claw")):
        with pytest.raises(RuleError, match="both halves"):
            odds(*plan, speed=True)
    scenario = Scenario(fighter(["eagle-claw"]), LIZARD, speed=True)
    assert best_round(BOOK, scenario).best.plan == ("eagle-claw",)


def test_in_a_fight_too_it_takes_both_halves():
    table = Table([artist("Wu", "speed", "eagle-claw", attacks=1)], [LIZARD])
    table.speed("Wu")
    table.start()
    table.do("Eagle Claw", 2)
    assert table.actor == "Lizard"
    table.start()
    table.do("Basic attack", 2)
    assert "both halves" in table.needs("Eagle Claw")


def test_a_choke_costs_the_next_round_though_the_foe_breaks_free():
    table = Table([artist("Wu", "choke-hold")], [LIZARD])
    table.start()
    table.do("Choke Hold", 15)
    table.do("Escape the choke", 19)
    assert "Wu is taken up with a choke" in table.start()
    assert table.actor == "Lizard"
    table.start()
    assert table.actor == "Wu"


def test_two_chokes_that_fail_in_a_tie_cost_nothing():
    table = Table([artist("Wu", "choke-hold")], [artist("Bo", "choke-hold")])
    table.start(3, 3)
    table.do("Choke Hold", 15)
    table.do("Choke Hold", 15)
    table.start()
    assert (table.actor, table.troubles("Wu"), table.troubles("Bo")) == ("Wu", [], [])


def test_one_who_fights_prone_uses_the_weapon_in_hand():
    table = Table([artist("Wu", "prone-fighting", weapons=("sai",), holding="sai")], [LIZARD])
    table.impose("Wu", "Prone")
    table.start()
    assert (table.needs("Sai"), table.damage_shown("Sai")) == (11, "1d4")
    prone = {"at": {"attacker_prone": True}, "knows": ["prone-fighting"], "weapon": "sai"}
    # Against a large foe a sai does 1d2, where a blow would do 1d6.
    assert mean("weapon", **prone) == mean("circle-kick", **prone) == HALF * F(3, 2)
    assert mean("attack", **prone) == HALF * BLOW


@pytest.mark.parametrize("hold", ["Locking Block: arm", "Immobilizing", "Sticking Touch"])
def test_a_run_up_lets_go_first(hold):
    known = ("flying-kick", "locking-block", "immobilizing", "sticking-touch")
    table = Table([artist("Wu", *known, attacks=1)], [LIZARD])
    table.start()
    table.do(hold, 15)
    table.start()
    assert table.needs("Flying Kick") == 11
    assert "gives up" in table.do("Flying Kick", 10)
    assert table.troubles("Lizard") == []


def test_haste_counts_with_no_speed():
    attacker = KARATEKA | {"known": [], "haste": "3"}
    scenario = scenario_from_json({"rules": "multiverser", "attacker": attacker, "target": TARGET})
    assert round_attacks(BOOK, scenario).total == 3 * 3


@pytest.mark.parametrize(("dice", "order"), [((6, 1), "Wu Lizard Oni"), ((1, 6), "Wu")])
def test_one_who_joins_acts_if_its_sides_turn_is_not_over(dice, order):
    table = Table([artist("Wu")], [LIZARD])
    table.start(*dice)
    if table.actor == "Lizard":
        table.end_turn()
    table.take(partial(dm.join, newcomer=replace(LIZARD, name="Oni"), side=1))
    assert " ".join(table.fight.names[turn.who] for turn in table.fight.turns) == order


def test_hit_points_typed_for_a_monster_before_the_fight_are_its_own():
    table = Table([artist("Wu")], [replace(LIZARD, hit_points=12)])
    for typed, expected in (("70", 70), ("-10", 60), ("+20", 70)):
        change = read_hit_point_change(typed)
        table.take(partial(dm.change_hit_points, who="c2", change=change))
        lizard = table.fight.participant("c2")
        assert (lizard.hit_points, lizard.full_hit_points) == (expected, 70)


@pytest.mark.parametrize(("answer", "result"), [("+", "is stunned"), ("-", "is incapacitated")])
def test_a_minus_fails_the_save_against_a_natural_20(answer, result):
    """The lizard man is stunned on a 1 or a 2, and incapacitated by any other failure."""
    table = Table([artist("Wu")], [LIZARD])
    table.start()
    option = table.options()["Basic attack"]
    plan = DicePlan(frozenset(("c1", "c2")), seed=1)
    keys = iter(["20", "3", "-", answer, "2"])
    while True:
        live = LiveFight(BOOK, "book", table.fight, plan.make_roller())
        try:
            fight = take_step(live, partial(act, option.id))
            break
        except RollWanted as wanted:
            plan = plan.with_answers(wanted.read(next(keys)))
    assert "Lizard fails the save" in fight.log[-2]
    assert result in fight.log[-1]


def act(option_id, live):
    steps.act(live, option_id, "c2", Situation())
