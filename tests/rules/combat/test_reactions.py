"""House maneuvers that answer an attack, or strike twice, or go on hurting.

The numbers are in `fight/table.py`. Wu hits the lizard man on 11, and is hit on 10.
"""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest

from designer.rules import (
    Duelist,
    Foe,
    InputError,
    RuleError,
    Scenario,
    best_round,
    duel_odds,
    fighter_of,
    round_odds,
    with_entries,
)
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Effect, Maneuver, Measure, Modifiers, Requirement
from designer.rules.combat.action import BlowDice
from designer.rules.combat.to_hit import FACE_TO_FACE
from designer.rules.dice import Dice
from designer.rules.fights import steps
from designer.rules.fights.options import NO_ONE, find_chances
from designer.rules.text.brief import describe_briefly
from designer.rules.text.describe import describe_maneuver
from designer.rules.text.log import tell_reactions
from designer.rules.text.vocabulary import why_unplayable
from designer.storage.formats.fight_file import fight_from_json, fight_to_json
from tests.rules.advice.duels.duelists import count_watched_wins, duel_of
from tests.rules.fights.table import LIZARD, TIGER, Table, artist
from tests.rules.strategies import BOOK as PRINTED

DAMAGE = Effect("damage", 1)
TWO_ROUNDS = Measure("round", Dice(constant=2))
YES = 1
NO = 2


def maneuver(name, *success, when="", cost="attack", roll="hit", **more):
    requires = (Requirement(f"when-{when}"),) if when else ()
    key = name.lower().replace(" ", "-")
    return Maneuver(
        key, name, "throw", 1, "soft", cost, "", roll, requires, success=success, **more
    )


HOUSE = (
    maneuver("Parry", Effect("cancel-blow"), when="hit"),
    maneuver(
        "Guard", Effect("cancel-blow"), Effect("stay-on-guard"), when="hit", cost="two-attacks"
    ),
    maneuver("Mirror", Effect("cancel-blow"), Effect("return-blow"), when="hit"),
    maneuver("Counter", DAMAGE, Effect("knock-down"), when="missed", cost="free"),
    maneuver("Stop Kick", Effect("stun", duration=TWO_ROUNDS), when="attacked"),
    maneuver("Sweep", Effect("knock-down"), save=0, save_against="breath"),
    maneuver("Haymaker", Effect("damage", 3), cost="two-attacks"),
    maneuver(
        "Twin Fists",
        DAMAGE,
        rolls=2,
        hit_bonus=-1,
        if_all_hit=(Effect("stun", duration=TWO_ROUNDS),),
        save_if_all_hit=-4,
        failure=(Effect("lose-attack"),),
    ),
    maneuver("Scissors", DAMAGE, rolls=2, targets=2, failure=(Effect("lose-two-attacks"),)),
    maneuver("Wide Kick", DAMAGE, targets=2, failure=(Effect("lose-next-round"),)),
    maneuver("Gash", DAMAGE, Effect("damage-each-round", dice=Dice(constant=2))),
    maneuver("Hug", Effect("damage-each-round", dice=Dice.die(10)), Effect("immobilize", -4)),
    maneuver(
        "Dust", Effect("hinder", duration=TWO_ROUNDS, modifiers=Modifiers(to_hit=-2, armor=-2))
    ),
    maneuver("Focus", Effect("boost", modifiers=Modifiers(damage=2)), roll="none"),
)
BOOK = with_entries(PRINTED, Entries(maneuvers=HOUSE))
FOUR_CLAWS = replace(LIZARD, attacks=4)


def table_of(*known, foes=(LIZARD,), **more):
    return Table([artist("Wu", *known, **more)], foes, BOOK)


def fighter(*known, **more):
    return fighter_of(BOOK, artist("Wu", *known, **more))


def test_each_of_these_is_playable_and_some_others_are_not():
    assert [why_unplayable(BOOK, each) for each in HOUSE] == [""] * len(HOUSE)
    assert "only in a reaction" in why_unplayable(BOOK, maneuver("A", Effect("cancel-blow")))
    assert "cost to be" in why_unplayable(BOOK, maneuver("A", DAMAGE, when="hit", cost="round"))
    with pytest.raises(InputError, match="one roll, or one for each"):
        maneuver("A", DAMAGE, rolls=3, targets=2)


def test_a_parry_is_offered_after_the_hit_and_before_its_damage():
    table = table_of("parry")
    table.start(1, 6)
    told = table.do("Attack", 10, YES, 11)
    assert "Wu answers with Parry and hits (rolled 11, needed 11). Wu stops the blow." in told
    assert (table.hit_points("Wu"), table.heading()) == (30, "Wu: attack 2 of 2")


@pytest.mark.parametrize("answers", [(10, NO, 5), (10, YES, 10, 5)])
def test_a_parry_that_is_declined_or_missed_lets_the_blow_land(answers):
    table = table_of("parry")
    table.start(1, 6)
    table.do("Attack", *answers)
    assert table.hit_points("Wu") == 25


def test_reactions_spend_this_rounds_attacks_then_the_nexts_and_no_more():
    table = table_of("parry", foes=[FOUR_CLAWS], attacks=1)
    table.start(1, 6)
    table.do("Attack", 10, YES, 11)
    table.do("Attack", 10, YES, 11)
    table.fight = fight_from_json(fight_to_json(table.fight))
    table.do("Attack", 10, 3)
    assert "Wu has spent 1 attack of this round on reactions." in table.do("Attack", 1)
    assert table.actor is None
    table.start()
    assert table.actor == "Lizard"
    table.start()
    assert table.heading() == "Wu: attack 1 of 1"


@pytest.mark.parametrize(("attacks_made", "next_round"), [(1, 1), (2, 2)])
def test_an_attack_that_is_kept_back_pays_for_a_reaction(attacks_made, next_round):
    table = table_of("parry")
    table.start()
    for _ in range(attacks_made):
        table.do("Basic attack", 1)
    if table.actor == "Wu":
        table.end_turn()
    table.do("Attack", 10, YES, 11)
    table.start()
    assert table.heading() == f"Wu: attack {next_round} of 2"


@pytest.mark.parametrize("is_first", [True, False])
def test_in_a_tie_a_reaction_spends_the_next_rounds_attack(is_first):
    sides = [[artist("Wu", "parry")], [LIZARD]]
    table = Table(*(sides if is_first else sides[::-1]), BOOK)
    table.start(3, 3)
    if is_first:
        table.end_turn()
    table.do("Attack", 10, YES, 11)
    if not is_first:
        assert table.heading() == "Wu: attack 1 of 2"
    table.start(*((6, 1) if is_first else (1, 6)))
    assert (table.heading(), table.hit_points("Wu")) == ("Wu: attack 2 of 2", 30)


def test_no_reaction_is_offered_to_the_stunned_or_against_a_missile_or_a_reaction():
    table = table_of("parry", foes=[replace(LIZARD, shoots=True)])
    table.start(1, 6)
    table.do("Attack", 10, 3)
    table = table_of("parry")
    table.impose("Wu", "Stunned")
    table.start(1, 6)
    table.do("Attack", 10, 3)
    table = table_of("counter", "parry", foes=[artist("Bo", "counter")])
    table.start()
    table.do("Basic attack", 1, YES, 10, 4)
    assert (table.hit_points("Wu"), table.troubles("Wu")) == (26, ["Prone"])
    assert table.actor == "Bo"


def test_a_guard_is_paid_for_once_a_round():
    table = table_of("guard", foes=[FOUR_CLAWS])
    table.start(1, 6)
    for _ in range(4):
        table.do("Attack", 10, YES, 11)
    table.start()
    assert (table.heading(), table.hit_points("Wu")) == ("Wu: attack 1 of 2", 30)


def test_a_blow_can_be_sent_back_or_forestalled():
    table = table_of("mirror")
    table.start(1, 6)
    table.do("Attack", 10, YES, 11, 8)
    assert (table.hit_points("Wu"), table.hit_points("Lizard"), table.asked[-1]) == (30, 32, "1d8")
    table = table_of("stop-kick", foes=[FOUR_CLAWS])
    table.start(1, 6)
    assert table.do("Attack", YES, 11).startswith(
        "Lizard goes to attack Wu. Wu answers with Stop Kick"
    )
    assert (table.actor, table.troubles("Lizard")) == ("Wu", ["Stunned (2 more rounds)"])


def test_the_odds_count_the_targets_parries_as_far_as_it_can_pay():
    # Three attacks hit on 10 for 3.5. The target can pay for two parries, each made on 10.
    target = fighter("parry", attacks=1)
    attacker = fighter(attacks=3)
    scenario = Scenario(attacker, target)
    with_none = round_odds(BOOK, replace(scenario, reactions=()))
    parried = round_odds(BOOK, scenario)
    assert with_none.no_damage == Fraction(9, 20) ** 3
    miss = Fraction(9, 20)
    hit = Fraction(11, 20)
    assert parried.no_damage == miss**3 + 3 * miss**2 * hit**2 + 3 * miss * hit**4
    with pytest.raises(RuleError, match="It is a reaction"):
        round_odds(BOOK, Scenario(target, attacker, plan=("parry",)))


def test_a_counter_that_floors_the_attacker_ends_its_round_in_the_odds():
    odds = round_odds(BOOK, Scenario(fighter(), fighter("counter")))
    floored = Fraction(9, 20) * Fraction(11, 20)
    assert odds.chance("attacker_prone") >= floored
    assert odds.no_damage == floored + Fraction(9, 20) ** 2 * Fraction(9, 20)


def test_two_attacks_are_one_place_in_a_plan():
    ogre = replace(LIZARD, size="L")
    scenario = Scenario(fighter("haymaker", attacks=3), ogre, plan=("haymaker",))
    odds = round_odds(BOOK, scenario)
    assert (odds.plan, len(odds.attacks)) == (("haymaker", "attack"), 2)
    assert odds.mean_damage == Fraction(1, 2) * 4 * Fraction(7, 2)
    assert sorted(best_round(BOOK, replace(scenario, plan=())).best.plan) == ["attack", "haymaker"]
    with pytest.raises(RuleError, match="It takes 2 attacks"):
        round_odds(BOOK, replace(scenario, plan=("attack", "attack", "haymaker")))
    table = table_of("haymaker", attacks=3)
    table.start()
    table.do("Haymaker", 11, 2)
    assert (table.heading(), table.needs("Haymaker")) == (
        "Wu: attack 3 of 3",
        "It takes 2 attacks.",
    )


def test_two_rolls_have_a_joint_result():
    odds = round_odds(
        BOOK, Scenario(fighter("twin-fists", attacks=1), replace(LIZARD, size="L"), ("twin-fists",))
    )
    hit = Fraction(9, 20)
    assert odds.mean_damage == 2 * hit * Fraction(7, 2)
    assert odds.chance("stunned") == hit**2 * Fraction(16, 20)
    assert odds.chance("attacker_loses_attack") == (1 - hit) ** 2


def test_several_targets_have_a_roll_each_or_one_against_the_best_ac():
    foes = [TIGER, LIZARD]
    table = table_of("scissors", "wide-kick", foes=foes, attacks=4)
    table.start()
    table.do("Scissors", 10, 3, 10)
    assert table.needs("Wide Kick") == 11
    table.do("Wide Kick", 11, 1, 2)
    assert (table.hit_points("Tiger"), table.hit_points("Lizard")) == (36, 38)
    alone = partial(
        steps.act, option_id="wide-kick", target="c2", situation=FACE_TO_FACE, second=NO_ONE
    )
    table.take(alone, 10, 1)
    table.do("Scissors", 1, 1)
    table.start()
    assert table.heading() == "Wu: attack 3 of 4"
    table.do("Wide Kick", 1)
    table.start()
    assert table.actor == "Tiger"


def test_a_sweep_is_saved_against_with_breath():
    table = table_of("sweep")
    table.start()
    # The lizard man saves against breath on 16.
    table.do("Sweep", 11, 16)
    assert table.troubles("Lizard") == []
    assert "Lizard is on the ground." in table.do("Sweep", 11, 15)


def test_wounds_add_up_from_the_next_round_on():
    table = table_of("gash")
    table.start()
    table.do("Gash", 11, 1)
    left = []
    for number in range(3):
        table.start()
        left.append(table.hit_points("Lizard"))
        if number == 0:
            table.do("Gash", 11, 1)
            table.fight = fight_from_json(fight_to_json(table.fight))
    assert left == [39, 36, 32]
    assert table.troubles("Lizard") == ["Loses 4 hp a round"]


def test_a_hug_hurts_only_while_it_holds():
    table = table_of("hug")
    table.start()
    table.do("Hug", 11)
    table.start()
    table.end_round(7)
    assert table.hit_points("Lizard") == 33
    table.start(1, 6)
    table.do("Escape the hold", 20)
    assert table.troubles("Lizard") == []


def test_timed_modifiers_count_for_the_rest_of_the_round():
    ogre = replace(LIZARD, size="L")
    dust = round_odds(BOOK, Scenario(fighter("dust"), ogre, ("dust",)))
    assert dust.mean_damage == (Fraction(12, 20) + Fraction(10, 20)) / 2 * Fraction(7, 2)
    assert dust.chance("hindered") == Fraction(1, 2)
    focus = round_odds(BOOK, Scenario(fighter("focus"), ogre, ("focus",)))
    assert focus.mean_damage == Fraction(1, 2) * Fraction(11, 2)


def test_a_duelist_reacts_only_if_its_tactics_say_so():
    # The foe never hits, and any blow kills it. Wu hits it on 6.
    wu = artist("Wu", "counter")
    foe = Duelist(Foe(10, "2", hit_points=1, hit_bonus=-20), tactics=())
    plain = duel_odds(BOOK, duel_of(Duelist(wu, tactics=()), foe), 4000, seed=1)
    countering = duel_odds(BOOK, duel_of(Duelist(wu, tactics=("counter",)), foe), 4000, seed=1)
    # It survives round 1 if two attacks miss, and a counter too where there is one.
    assert plain.lengths[1] == pytest.approx(1 - 0.25**2, abs=0.012)
    assert countering.lengths[1] == pytest.approx(1 - 0.25**3, abs=0.008)


@pytest.mark.long
@pytest.mark.parametrize(
    "tactics",
    [
        ("parry",),
        ("guard",),
        ("stop-kick", "gash"),
        ("scissors", "mirror"),
        ("dust", "hug", "haymaker"),
    ],
)
def test_sampled_duels_agree_with_fights_played_out(tactics):
    wu = Duelist(artist("Wu", *tactics), 22, tactics)
    duel = duel_of(wu, Duelist(replace(LIZARD, attacks=2), 9, count=2))
    wins = count_watched_wins(BOOK, duel, 500)
    assert duel_odds(BOOK, duel, 4000, seed=1).wins[0] == pytest.approx(wins / 500, abs=0.06)


def test_the_cards_say_all_of_it():
    dice = BlowDice(Dice.die(6), Dice.die(6))
    twin = describe_maneuver(BOOK, BOOK.maneuvers["twin-fists"], dice)
    assert twin.terms == "Roll at −1 for each of 2 blows."
    assert twin.success == (
        "1d6 damage. If both hit, a failed save at −4 adds: "
        "the foe is stunned and can't act for 2 rounds."
    )
    assert twin.failure == "If both miss, you lose your next attack."
    assert describe_maneuver(BOOK, BOOK.maneuvers["sweep"], dice).save == "Breath negates"
    briefs = {each.id: describe_briefly(BOOK, each, dice).rules for each in HOUSE}
    assert briefs["parry"] == "When hit in melee. If you hit: Stops the blow."
    assert briefs["sweep"] == "If you hit: Knocks foe prone, unless it saves against breath."
    assert briefs["hug"].startswith("If you hit: From next round foe loses 1d10 hp a round, while")


@pytest.mark.parametrize(("is_dark", "needed"), [(True, 15), (False, 11)])
def test_darkness_hinders_a_parry_and_a_blind_attacker_does_not(is_dark, needed):
    table = table_of("parry")
    if not is_dark:
        table.impose("Lizard", "Blinded")
    table.start(1, 6)
    told = table.do("Attack", 14, YES, 15, darkness=is_dark)
    assert "(rolled 14, needed 14)" in told
    assert f"Parry and hits (rolled 15, needed {needed})" in told


def test_the_roster_says_which_rounds_attacks_a_reaction_has_spent():
    table = table_of("guard", foes=[FOUR_CLAWS], attacks=1)
    table.start(1, 6)
    table.do("Attack", 10, YES, 11)
    assert table.troubles("Wu")[1:] == ["1 attack fewer next round", "1 attack fewer this round"]


def test_an_actions_chance_counts_the_parry_and_says_so():
    table = table_of("parry")
    table.start(1, 6)
    chances = find_chances(table.live.battle, "c1", table.options()["Attack"].action, FACE_TO_FACE)
    assert chances.works == pytest.approx(0.55 * 0.5)
    assert "Wu answers with Parry" in tell_reactions(table.live, "c1")
    assert tell_reactions(table.live, "c2") == ""
