from dataclasses import replace
from random import Random

import pytest

from designer.rules import (
    Duel,
    Duelist,
    Fighter,
    Foe,
    InputError,
    RuleError,
    duel_odds,
    house_ruled,
)
from designer.rules.advice.duels.duel import start_battle
from designer.rules.advice.duels.odds import margin_of
from designer.rules.advice.duels.telling import tell_fate, tell_tactics
from tests.rules.advice.duels.duelists import duel_of, listing, watch, watch_one
from tests.rules.fights.table import LIZARD, SWORDSMAN
from tests.samples import DEATH_PUNCH, PUNCH_RULES, PUNCH_STYLE

SAI = {"weapons": ("sai",), "holding": "sai"}
# It always hits AC 10, and always for 1.
SURE = Foe(10, "16", hit_points=3, damage="1")
RONIN = Duelist(SWORDSMAN, 20)
HARD_TO_PLAY = {
    "holds": duel_of(listing("immobilizing", "hurl"), listing("choke-hold")),
    "weapons": duel_of(listing("weapon-catch", "weapon-breaker", **SAI), RONIN),
    "blocks": duel_of(listing("locking-block", "sticking-touch"), RONIN, "myworld"),
    "groups": duel_of(
        [listing("speed", "leap", "stunning-touch"), listing("incapacitator", "great-throw")],
        [replace(RONIN, count=2), listing("choke-hold", hit_points=8)],
    ),
}


def test_sure_blows_end_it_in_a_known_round(book):
    odds = duel_odds(book, duel_of(Duelist(SURE), Duelist(SURE, 5)), 100, seed=1)
    assert (odds.wins, odds.draws, odds.lengths) == ((0, 1), 0, {3: 1})
    assert odds.fates[0][0].out_by == {"down": 1}
    assert 2 < odds.fates[1][0].hit_points < 3


def test_two_who_fall_in_a_tie_draw(book):
    odds = duel_odds(book, duel_of(Duelist(SURE), Duelist(SURE)), 20_000, seed=1)
    assert (*odds.wins, odds.draws) == pytest.approx((15 / 36, 15 / 36, 6 / 36), abs=0.01)


def test_fifty_rounds_are_a_draw(book):
    odds = duel_odds(book, duel_of(Duelist(SURE, 51), Duelist(SURE, 51)), 10, seed=1)
    assert (odds.draws, odds.rounds) == (1, 50)


def test_foes_are_dealt_as_cards_are(book):
    strong = Duelist(SURE, 100)
    three = [Duelist(SURE, 1), Duelist(SURE, 10), Duelist(SURE, 1)]
    battle = start_battle(book, duel_of([strong, strong], three))
    first, second, *foes = battle.sides
    assert [battle.rank_foes(each, "")[0] for each in foes] == [first, second, first]
    assert [battle.rank_foes(each, "")[0] for each in (first, second)] == foes[:2]


def test_a_gang_takes_the_foes_by_the_hit_points_that_they_began_with(book):
    three = [Duelist(SURE, 9), Duelist(SURE, 2), Duelist(SURE, 2)]
    battle = start_battle(book, replace(duel_of(RONIN, three), targets=("gang-up", "spread")))
    own, stout, first, second = battle.sides
    battle.scene.hit_points[stout] = 1
    assert battle.rank_foes(own, stout) == [first, second, stout]


def test_a_surprised_side_loses_the_first_round(book):
    odds = duel_odds(book, replace(duel_of(Duelist(SURE), Duelist(SURE)), surprised=0), 100)
    assert (odds.wins, odds.lengths) == ((0, 1), {3: 1})


def test_a_mirror_match_is_even(book):
    one = replace(listing("stunning-touch", "hurl", "feint"), tactics=None)
    odds = duel_odds(book, duel_of(one, one), 20_000, seed=1)
    assert odds.tactics[0] == odds.tactics[1]
    assert odds.wins[0] == pytest.approx(odds.wins[1], abs=0.02)


@pytest.mark.long
def test_a_seed_repeats_a_duel_exactly(book):
    duel = HARD_TO_PLAY["groups"]
    first, again, other = (duel_odds(book, duel, 300, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.long
@pytest.mark.parametrize("name", HARD_TO_PLAY)
def test_the_quick_bouts_agree_with_bouts_played_as_at_the_table(book, name):
    duel = HARD_TO_PLAY[name]
    endings = watch(book, duel, 400)
    odds = duel_odds(book, duel, 4000, seed=1)
    winners = [winner for winner, _ in endings]
    assert winners.count(0) / 400 == pytest.approx(odds.wins[0], abs=0.075)
    assert sum(rounds for _, rounds in endings) / 400 == pytest.approx(odds.rounds, rel=0.1)


def test_a_house_maneuver_takes_part(book):
    puncher = Fighter("fighter", 5, PUNCH_STYLE, (DEATH_PUNCH.id,))
    duel = duel_of(Duelist(puncher), Duelist(LIZARD, 30))
    odds = duel_odds(house_ruled(book, PUNCH_RULES), duel, 100, seed=1)
    assert odds.tactics[0] == ((DEATH_PUNCH.id,),)


def test_the_margin():
    assert margin_of(0.5, 10_000) == pytest.approx(0.0098, abs=0.0001)
    assert margin_of(1, 100) > 0.01


def test_one_bout_is_told(book):
    log = watch_one(book, duel_of(Duelist(replace(SURE, name="Imp")), Duelist(SURE, 5)), Random(1))
    headings = [line[:7] for line in log if line.startswith("Round")]
    assert headings == ["Round 1", "Round 2", "Round 3"]
    assert log[-1] == "Side B wins in 3 rounds."


@pytest.mark.parametrize(
    ("duelist", "words"),
    [
        (listing("stunning-touch", "hurl"), "Stunning Touch first, then Hurl."),
        (listing("hurl"), "Hurl whenever it can."),
        (listing(), "Plain attacks."),
        (listing(**SAI), "Plain attacks with the sai."),
        (
            listing("speed", "weapon-catch", **SAI),
            "Weapon Catch first, then the sai. Calls on Speed at each chance.",
        ),
        (
            replace(listing("incapacitator"), tactics=("escape", "incapacitator@leg")),
            "Incapacitator on a leg whenever it can. Pulls free of any hold.",
        ),
    ],
)
def test_tactics_in_words(book, duelist, words):
    assert tell_tactics(book, duelist, "book") == words


def test_a_fate_in_words(book):
    odds = duel_odds(book, duel_of(Duelist(SURE), Duelist(SURE, 5)), 100, seed=1)
    assert tell_fate(odds.fates[0][0], 3) == ["Goes down in 100% of bouts, by damage."]
    assert tell_fate(odds.fates[1][0], 5)[0] == "Never goes down."


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Duel(((RONIN,), ())), "Side B has no one on it"),
        (lambda: Duel(((RONIN,),)), "two sides, not 1"),
        (lambda: duel_of(RONIN, replace(RONIN, count=100)), "at most 100 combatants, not 101"),
        (
            lambda: duel_of(RONIN, replace(listing(), tactics=("hurll",))),
            'no tactic called "hurll"',
        ),
        (lambda: duel_of(RONIN, replace(listing(), tactics=("hurl",))), "needs Hurl to be known"),
        (lambda: duel_of(RONIN, Duelist(Fighter("figter"))), "figter"),
        (lambda: duel_of(RONIN, replace(listing(), tactics=("wield:mop",))), '"wield:mop"'),
        (lambda: duel_of(RONIN, replace(listing("hurl"), tactics=("hurl@leg",))), '"hurl@leg"'),
        (lambda: replace(duel_of(RONIN, RONIN), targets=("spread", "mob")), 'not "mob"'),
        (lambda: replace(duel_of(RONIN, RONIN), surprised=2), "surprised side"),
    ],
)
def test_what_cannot_be_played_is_refused(book, make, words):
    with pytest.raises(InputError, match=words):
        duel_odds(book, make())


def test_too_many_runs_are_refused(book):
    with pytest.raises(InputError, match="runs"):
        duel_odds(book, duel_of(RONIN, RONIN), 10_000_001)


def test_multiverser_has_no_numbers(book):
    with pytest.raises(RuleError, match="no numbers to fight with"):
        duel_odds(book, duel_of(RONIN, RONIN, "multiverser"))
