from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from designer.rules import HouseRules, house_ruled, is_legal, roll_style
from designer.rules.book.beyond_the_book import (
    add_beyond_the_book,
    beyond_the_book,
    choose_beyond_the_book,
    list_candidates,
    list_chosen,
    tell_out_of_reach,
)
from designer.rules.book.entries import Entries
from tests.samples import PUNCH_RULES

MANEUVERS = {each.id: each for each in beyond_the_book().entries.maneuvers}
METHODS = {each.id: each for each in beyond_the_book().entries.methods}


def ids(entries):
    return [each.id for each in entries]


def test_each_has_one_of_four_sources():
    assert Counter(each.source for each in list_candidates(HouseRules())) == {
        "Len Carpenter, Dragon 164": 14,
        "Rudy Thauberger, Dragon 164": 18,
        "The sumo rules in Dragon 157": 2,
        "The Complete Ninja's Handbook": 3,
    }


def test_a_method_comes_with_its_first_maneuver_and_goes_with_its_last():
    house = choose_beyond_the_book(HouseRules(), {"vein", "artery", "double-kick"})
    assert ids(house.entries.methods) == ["slash"]
    house = choose_beyond_the_book(house, {"vein"})
    assert (ids(house.entries.maneuvers), ids(house.entries.methods)) == (["vein"], ["slash"])
    assert choose_beyond_the_book(house, ()) == HouseRules()


def test_it_joins_a_dms_own_rules_and_leaves_them_as_they_were():
    some = add_beyond_the_book(add_beyond_the_book(PUNCH_RULES, ["vein"]), ["blind"])
    joined = add_beyond_the_book(some)
    assert list_chosen(some) == ["blind", "vein"]
    assert len(joined.entries.maneuvers) == len(PUNCH_RULES.entries.maneuvers) + 37
    assert add_beyond_the_book(joined) == joined
    assert choose_beyond_the_book(joined, ()) == PUNCH_RULES


@pytest.mark.parametrize("own_id", ["vein", "my-vein"])
def test_a_dms_own_namesakes_stay(book, own_id):
    own_block = replace(METHODS["block"], id="my-block", armor=3)
    own_vein = replace(MANEUVERS["vein"], id=own_id, method="strike", credit="")
    own = HouseRules(entries=Entries(maneuvers=(own_vein,), methods=(own_block,)))
    joined = add_beyond_the_book(own)
    assert house_ruled(book, joined).maneuvers["basic-parry"].method == "my-block"
    assert [each for each in joined.entries.maneuvers if each.name == "Vein"] == [own_vein]
    assert len(list_chosen(joined)) == 36
    assert choose_beyond_the_book(joined, ()) == own


def test_changes_stay_and_so_does_a_method_that_the_dms_own_maneuver_needs(book):
    artery = replace(MANEUVERS["artery"], name="Deep Cut", rank=4)
    own = replace(MANEUVERS["heavy-blow"], id="thump", name="Thump", credit="")
    house = beyond_the_book().with_entry(book, "maneuvers", "artery", artery)
    house = house.with_entry(book, "maneuvers", "thump", own)
    house = house.with_entry(book, "methods", "block", replace(METHODS["block"], armor=3))
    assert [each.id for each in list_candidates(house) if each.is_changed] == ["artery"]
    left = choose_beyond_the_book(house, {"artery"})
    assert left.entries.maneuvers == (artery, own)
    assert ids(left.entries.methods) == ["block", "slash", "blunt"]


@pytest.mark.parametrize(
    "chosen",
    [{"great-blow"}, {"artery", "grappling-block"}, {"contortion", "suppressed-desire"}],
)
def test_only_what_is_chosen_is_rolled(book, chosen):
    ruled = house_ruled(book, choose_beyond_the_book(HouseRules(), chosen))
    rng = Random(1)
    styles = [roll_style(ruled, rng) for _ in range(60)]
    assert all(is_legal(ruled, style) for style in styles)
    rolled = {each for style in styles for each in style.maneuvers} - set(book.maneuvers)
    assert rolled <= chosen


def test_a_rank_that_nothing_leads_up_to_is_pointed_out(book):
    def tell(*chosen):
        return tell_out_of_reach(house_ruled(book, choose_beyond_the_book(HouseRules(), chosen)))

    assert tell() == tell("balance", "great-shield", "contortion") == ""
    assert tell("contortion").endswith(
        "To teach Contortion, also tick one of rank 8 and one of rank 9."
    )
