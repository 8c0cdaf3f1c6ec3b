"""Initiative, and rounds in which both sides act at once. The numbers are in `table.py`."""

from dataclasses import replace
from functools import partial

import pytest

from designer.rules.fights import dm
from tests.rules.fights.table import LIZARD, Table, artist


def start_tie(side_a, side_b, **more):
    table = Table(side_a, side_b, **more)
    table.start(3, 3)
    return table


def test_one_who_is_put_down_in_a_tie_still_strikes():
    table = start_tie([artist("Wu", attacks=1, hit_points=4)], [replace(LIZARD, hit_points=3)])
    table.do("Basic attack", 11, 3)
    assert (table.actor, table.fight.winners) == ("Lizard", "")
    table.do("Attack", 10, 4)
    assert (table.troubles("Wu"), table.troubles("Lizard")) == (["Down"], ["Down"])


def test_a_side_sees_its_own_doing_in_a_tie():
    table = start_tie([artist("Wu", "hurl", attacks=1), artist("Bo", attacks=1)], [LIZARD])
    table.do("Hurl", 11, 1)
    assert table.needs("Basic attack") == 7
    table.end_turn()
    assert table.needs("Attack") == 10
    table.end_turn()
    assert table.troubles("Lizard") == ["Prone"]


@pytest.mark.parametrize("order", [1, -1])
def test_one_who_gets_up_in_a_tie_is_up_though_thrown(order):
    sides = [[artist("Wu", "hurl", attacks=1)], [LIZARD]]
    table = Table(*sides[::order])
    table.impose("Lizard", "Prone")
    table.start(3, 3)
    table.do("Hurl", 11 - 4, 2)
    assert (table.troubles("Lizard"), table.hit_points("Lizard")) == ([], 36)


def test_one_who_falls_and_stands_in_a_tie_is_up_though_thrown():
    table = start_tie(
        [artist("Wu", "flying-kick", "instant-stand")], [artist("Bo", "hurl", attacks=1)]
    )
    table.do("Flying Kick", 1)
    table.do("Instant Stand")
    table.do("Hurl", 10, 1)
    assert table.troubles("Wu") == []


def test_two_holds_on_each_other_both_fail():
    table = start_tie([artist("Wu", "choke-hold")], [artist("Bo", "locking-block", attacks=1)])
    table.do("Choke Hold", 10)
    assert "both holds fail" in table.do("Locking Block: leg", 10)
    assert table.troubles("Wu") == table.troubles("Bo") == []


def test_two_touches_on_each_other_both_stand():
    table = start_tie(*([artist(name, "sticking-touch", attacks=1)] for name in ("Wu", "Bo")))
    table.do("Sticking Touch", 10)
    table.do("Sticking Touch", 10)
    assert (table.troubles("Wu"), table.troubles("Bo")) == (["Touched by Bo"], ["Touched by Wu"])


@pytest.mark.parametrize(
    ("answer", "rolls"),
    [("Hurl", [10, 1]), ("Concentrated Push", [10, 20]), ("Stunning Touch", [10, 1, 1])],
)
def test_a_hold_fails_if_its_holder_is_moved_or_stunned_meanwhile(answer, rolls):
    bo = artist("Bo", "hurl", "concentrated-push", "stunning-touch", attacks=1)
    table = start_tie([artist("Wu", "immobilizing", attacks=1)], [bo])
    table.do("Immobilizing", 10)
    assert "Wu's hold on Bo ends." in table.do(answer, *rolls)
    assert table.troubles("Bo") == []


def test_a_trance_begun_in_a_tie_is_broken_by_a_blow_in_it():
    table = start_tie([artist("Wu", "levitation")], [LIZARD])
    table.do("Levitation")
    table.do("Attack", 10, 1)
    assert table.troubles("Wu") == []


def test_wounds_from_both_sides_of_a_tie_add_up():
    wu = artist("Wu", "locking-block", attacks=1, hit_points=10)
    table = start_tie([wu], [replace(LIZARD, weapon="sword")])
    table.do("Locking Block", 1, 6)
    assert "Wu takes 5 damage, and is at −1 hp." in table.do("Attack", 10, 5)
    assert table.troubles("Wu") == ["Down"]


def test_the_dms_changes_count_at_once_in_a_tie():
    table = start_tie([artist("Wu", attacks=1)], [LIZARD] * 2)
    table.do("Basic attack", 11, 5)
    table.take(partial(dm.set_hit_points, who="c2", hit_points=20))
    table.impose("Lizard", "Stunned")
    assert table.actor == "Lizard 2"
    table.end_round()
    assert (table.hit_points("Lizard"), table.troubles("Lizard")) == (20, ["Stunned"])


@pytest.mark.parametrize(("rules", "strikes_back"), [("book", True), ("myworld", False)])
def test_on_a_tie_only_myworld_puts_the_first_half_of_speed_ahead(rules, strikes_back):
    table = Table(
        [artist("Wu", "speed", "eagle-claw")], [replace(LIZARD, hit_points=3)], rules=rules
    )
    table.speed("Wu")
    table.start(3, 3)
    table.do("Eagle Claw", 11, 20)
    if rules == "myworld":
        table.do("Eagle Claw", 1)
    assert (table.actor == "Lizard") == strikes_back


@pytest.mark.parametrize(
    ("dice", "order"),
    [((5, 2), ["Ai", "Lizard", "Wu", "Bo"]), ((2, 5), ["Lizard", "Ai", "Bo", "Wu"])],
)
def test_those_who_lost_initiative_act_last_in_the_order_of_the_dice(dice, order):
    table = Table([artist("Wu"), artist("Ai")], [artist("Bo"), LIZARD])
    table.impose("Wu", "Loses initiative")
    table.impose("Bo", "Loses initiative")
    table.start(*dice)
    assert [table.fight.names[turn.who] for turn in table.fight.turns] == order


def test_one_who_acts_late_in_a_tied_round_feels_what_was_done():
    table = Table([artist("Wu", attacks=1)], [LIZARD, replace(LIZARD, hit_points=1)])
    table.impose("Lizard 2", "Loses initiative")
    table.start(3, 3)
    table.do("Basic attack", 11, 1, at="Lizard 2")
    table.end_turn()
    assert table.actor is None


def test_one_who_rises_and_is_hit_in_a_tie_falls_once_from_the_old_height():
    table = Table([artist("Wu")], [LIZARD])
    table.impose("Wu", "Levitating")
    table.start(3, 3)
    table.do("Rise 5 ft")
    assert "Wu falls 5 ft." in table.do("Attack", 10, 3, 4)
    assert (table.hit_points("Wu"), table.troubles("Wu")) == (23, ["Prone"])
