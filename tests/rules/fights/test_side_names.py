"""A side has one name, in the encounter, the fight and its log."""

from dataclasses import replace
from functools import partial

import pytest

from designer.rules.characters.character import DM
from designer.rules.fights import dm
from designer.rules.fights.table_dice import RollWanted
from designer.rules.text.players_log import hide_from_log
from designer.storage.formats.fight_file import fight_from_json, fight_to_json
from tests.rules.fights.table import LIZARD, PLAIN_STYLE, Table, artist
from tests.rules.strategies import BOOK
from tests.samples import adept

HERO = replace(artist("Wu"), id="wu", in_party=True)
# It is called after a maneuver that no one here knows.
SCHOOL = replace(PLAIN_STYLE, name="Eagle Claw")
AKI, BO = (replace(adept("monk", 3, SCHOOL), name=name, played_by=DM) for name in ("Aki", "Bo"))


def test_the_log_names_the_party_and_the_school():
    table = Table([HERO], [AKI, BO])
    with pytest.raises(RollWanted) as wanted:
        table.take(lambda live: live.battle.begin_round(live.dice.roll_initiative))
    assert wanted.value.question == "This is the party's initiative."
    assert table.start(5, 2) == "Round 1. The party wins the initiative, 5 against 2."
    assert table.start(1, 4) == "Round 2. Eagle Claw wins the initiative, 4 against 1."
    told = table.take(partial(dm.join, newcomer=LIZARD, side=1))
    assert told == "Lizard joins the fight for Eagle Claw."
    told = table.take(partial(dm.change_sides, who=table.id("Lizard")))
    assert told == "Lizard goes over to the party."
    cast = {who.title: who.source for who in table.fight.participants}
    assert hide_from_log(BOOK, table.fight.log, cast) == list(table.fight.log)


def test_no_one_who_joins_leaves_or_goes_over_renames_a_side():
    table = Table([HERO, replace(HERO, name="Li", id="li")], [AKI, BO])
    table.start()
    table.take(partial(dm.join, newcomer=artist("Stranger"), side=1))
    table.take(partial(dm.change_sides, who=table.id("Li")))
    table.take(partial(dm.leave, who=table.id("Bo")))
    assert table.fight.side_names == ("the party", "Eagle Claw")
    assert fight_from_json(fight_to_json(table.fight)).side_names == ("the party", "Eagle Claw")


def test_two_sides_never_have_one_name():
    pupils = [replace(AKI, name="Cho"), replace(AKI, name="Dai")]
    assert Table([AKI, BO], pupils).fight.side_names == ("Side A", "Side B")
    assert Table([LIZARD], [HERO]).fight.side_names == ("Side A", "the party")
