"""What the DM does from outside the turns. The numbers are in `table.py`."""

from functools import partial

import pytest

from designer.rules import Foe, RuleError
from designer.rules.fights import dm
from tests.rules.fights.table import LIZARD, SWORDSMAN, Table, artist


def test_one_whom_the_dm_puts_down_in_a_tie_does_not_strike():
    table = Table([artist("Wu")], [LIZARD])
    table.start(3, 3)
    table.do("Basic attack", 11, 6)
    table.take(partial(dm.set_hit_points, who=table.id("Lizard"), hit_points=0))
    table.end_turn()
    assert (table.actor, table.troubles("Lizard")) == (None, ["Down"])


def test_a_stun_from_the_dm_in_a_tie_has_its_consequences_once():
    table = Table([artist("Wu"), artist("Bo")], [LIZARD])
    table.impose("Bo", "Levitating")
    table.start(3, 3)
    offered = dm.conditions_to_add(table.live, "c2")
    (stun,) = [condition for condition in offered if condition.kind.id == "stunned"]
    table.take(partial(dm.set_condition, who="c2", condition=stun), 4)
    table.end_round()
    assert table.hit_points("Bo") == 26


def test_a_levitator_whom_the_dm_drops_falls_once():
    table = Table([artist("Wu")], [LIZARD])
    table.impose("Wu", "Levitating")
    table.take(partial(dm.drop, who="c1", feet=20), 7)
    assert (table.asked, table.troubles("Wu")) == (["2d6"], ["Prone"])


def test_changing_sides_makes_no_tie():
    table = Table([artist("Wu", attacks=1), artist("Bo")], [LIZARD])
    table.start()
    table.take(partial(dm.change_sides, who=table.id("Bo")))
    assert table.fight.tie is None


def test_no_one_changes_sides_during_a_tie():
    table = Table([artist("Wu"), artist("Bo")], [LIZARD])
    table.start(3, 3)
    with pytest.raises(RuleError, match="at the same moment"):
        table.take(partial(dm.change_sides, who="c1"))


def test_a_tie_ends_when_the_last_of_it_leaves():
    table = Table([artist("Wu", "hurl", attacks=1)], [LIZARD, SWORDSMAN])
    table.impose("Ronin", "Loses initiative")
    table.start(3, 3)
    table.do("Hurl", 11, 1, at="Ronin")
    told = table.take(partial(dm.leave, who=table.id("Lizard")))
    assert "Ronin spends the round getting up." in told


def test_speed_from_the_dm_runs_five_rounds_and_needs_its_rest():
    table = Table([artist("Wu")], [LIZARD])
    assert "double speed for 5 rounds" in table.impose("Wu", "Speed")
    for _ in range(5):
        table.start()
    assert "Wu must rest for 2 rounds." in table.end_round(2)


def test_speed_from_the_dm_during_a_round_gives_a_second_half():
    table = Table([artist("Wu", attacks=1)], [LIZARD])
    table.start()
    table.impose("Wu", "Speed")
    assert table.heading() == "Wu: attack 1 of 1, first half"
    assert "With Speed, Wu goes again." in table.do("Basic attack", 1)


def test_the_log_tells_who_joins_once_the_fight_has_begun():
    table = Table([artist("Wu")], [LIZARD])
    assert table.fight.log == ()
    table.start()
    told = table.take(partial(dm.join, newcomer=Foe(name="Bandit"), side=1))
    assert told == "Bandit joins the fight for Side B."
