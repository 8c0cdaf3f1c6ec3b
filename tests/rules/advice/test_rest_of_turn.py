"""The odds of a turn that is under way. The numbers are in `combat/fight/table.py`."""

import pickle
from dataclasses import replace
from fractions import Fraction as F

import pytest

from designer.rules import Aim, RuleError, best_round, round_odds
from designer.rules.advice.outlook import find_rest_of_turn
from designer.rules.advice.rounds.best_round import plan_name
from designer.rules.combat.to_hit import FACE_TO_FACE, Situation
from designer.rules.fighters.foe import RoutineAttack, list_stock_foes
from designer.rules.fights.live import LiveFight
from designer.rules.fights.options import list_options
from designer.rules.fights.record import ACTING
from designer.rules.odds.plan import fill_slots
from designer.rules.odds.scenario import matchup_of
from tests.rules.fights.table import LIZARD, TIGER, Table, artist
from tests.rules.fights.test_properties import RandomFight
from tests.rules.strategies import BOOK

# It is too large for a natural 20 to stun.
BIG = replace(LIZARD, size="L")
D6 = F(7, 2)


def rest_of(table, target="Lizard", **situation):
    scenario = find_rest_of_turn(table.live, table.id(target), Situation(facing=True, **situation))
    return pickle.loads(pickle.dumps(scenario))


def start(*side_a, foe=BIG):
    table = Table(side_a, [foe])
    table.start()
    return table


def test_a_feint_counts_for_the_next_of_the_attacks_that_are_left():
    table = start(artist("Wu", "feint", attacks=3))
    table.do("Feint", 15)
    assert round_odds(BOOK, rest_of(table)).mean_damage == (F(12, 20) + F(10, 20)) * D6


def test_the_dms_modifier_is_for_one_roll_and_the_situation_for_all():
    scenario = rest_of(start(artist("Wu")), modifier=3, behind=True)
    assert round_odds(BOOK, scenario).mean_damage == (F(15, 20) + F(12, 20)) * D6


def test_a_prone_and_wounded_target():
    table = start(artist("Wu"), foe=replace(BIG, hit_points=10))
    table.do("Basic attack", 15, 6)
    table.impose("Lizard", "Prone")
    scenario = rest_of(table)
    # It needs 7, and then 4 or more on the d6.
    assert round_odds(BOOK, scenario).drops(scenario.hit_points) == F(14, 20) * F(1, 2)


def test_speed_has_its_second_half_to_come_and_the_best_round_fits_what_is_left():
    table = Table([artist("Wu", "speed", "circle-kick", "eagle-claw")], [BIG], rules="myworld")
    table.speed("Wu")
    table.start()
    table.do("Basic attack", 2)
    scenario = rest_of(table)
    assert round_odds(BOOK, scenario).mean_damage == 3 * F(1, 2) * D6
    with pytest.raises(RuleError, match="whole round"):
        round_odds(BOOK, replace(scenario, plan=("eagle-claw",)))
    # Under MyWorld, Eagle Claw's 3d10 can still take the whole of the second half.
    advice = best_round(BOOK, scenario)
    assert advice.best.plan[1:] == ("eagle-claw",)
    assert advice.best.value == pytest.approx(3.5 / 2 + 16.5 / 2)


def test_a_beast_goes_on_with_its_routine():
    claw = RoutineAttack("1d4", "claw")
    table = Table([replace(TIGER, routine=(claw, claw, RoutineAttack("1d10", "bite")))], [BIG])
    table.start()
    table.do("Claw", 1)
    assert plan_name(matchup_of(BOOK, rest_of(table)), ["attack"] * 2) == "Claw, then Bite"
    # With 5+5 hit dice it hits AC 5 on 8. A claw and the bite are left.
    assert round_odds(BOOK, rest_of(table)).mean_damage == F(13, 20) * (F(5, 2) + F(11, 2))


def test_a_target_that_chokes_another_is_not_held_and_its_victim_has_no_odds():
    table = Table([artist("Wu", "choke-hold")], [BIG, artist("Bo")])
    table.start()
    table.do("Choke Hold", 15, at="Bo")
    assert table.actor == "Lizard"
    odds = round_odds(BOOK, rest_of(table, "Wu"))
    assert (odds.chance("held"), odds.stops()) == (0, 0)
    table.end_turn()
    with pytest.raises(RuleError, match="Bo is in a choke"):
        rest_of(table, "Wu")


def compare_with_the_fight(live, target):
    """Check each attack that the fight allows, and the best round. Return how many there were."""
    try:
        scenario = find_rest_of_turn(live, target, FACE_TO_FACE)
    except RuleError:
        return 0
    matchup = matchup_of(BOOK, scenario)
    compared = 0
    for option in list_options(live, target, FACE_TO_FACE):
        if option.action and option.check and not option.why_not:
            slots = fill_slots(matchup, {(0, matchup.attacks_made): option.action.id})
            assert not slots[0].refusal
            odds = round_odds(BOOK, replace(scenario, plan=tuple(s.action.id for s in slots)))
            assert odds.attacks[0].rolls == ((option.check, 1),)
            compared += 1
    if matchup.attacks_left <= 2:
        for aim in (Aim(), Aim("stop", scenario.hit_points)):
            best = best_round(BOOK, scenario, aim).best
            exact = round_odds(BOOK, replace(scenario, plan=best.plan))
            assert best.value == pytest.approx(aim.value(exact))
    return compared


@pytest.mark.long
@pytest.mark.parametrize("seed", [2, 3, 5])
def test_the_first_roll_is_always_the_fights_own(seed):
    game = RandomFight(seed)
    compared = 0
    for fight in game.play(3):
        if fight.stage == ACTING:
            live = LiveFight(BOOK, game.rules, fight)
            compared += compare_with_the_fight(live, live.battle.usual_target().id)
    assert compared


def test_every_stock_foe_can_be_the_attacker():
    for foe in list_stock_foes():
        table = Table([foe], [artist("Wu")])
        table.start()
        assert compare_with_the_fight(table.live, table.id("Wu")), foe.name
