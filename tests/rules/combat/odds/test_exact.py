from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.rules import (
    Fighter,
    Foe,
    InputError,
    RuleError,
    Scenario,
    Situation,
    Skills,
    Stats,
    Style,
    round_attacks,
    round_odds,
)
from designer.rules.combat.fight.table import Table, app_rolls
from designer.rules.combat.fighter import Profile
from designer.rules.combat.foe import HitDice
from designer.rules.combat.multiverser import caps
from designer.rules.combat.odds.exact import EVENTS
from designer.rules.combat.odds.plan import lay_out
from designer.rules.combat.odds.scenario import bout_of
from designer.rules.combat.odds.slots import filled
from designer.rules.combat.resolver import attempt, begin_round, opening_stance
from tests.rules.combat import peer
from tests.rules.strategies import BOOK, random_scenario
from tests.samples import with_options


@pytest.mark.parametrize(
    "round_",
    [(3, (), "L"), (4, (), "M"), (5, ("feint", "circle-kick", "attack", "circle-kick"), "M")],
)
def test_icepool_agrees(book, round_):
    ours, theirs = round_odds(book, peer.scenario(*round_)), peer.icepool_round(*round_)
    damage, foe = theirs.marginals[0], theirs.marginals[1]
    assert ours.damage == dict(zip(damage.outcomes(), damage.probabilities(), strict=True))
    assert ours.chance("stunned") == foe.probability(peer.STUNNED)
    stopped = theirs.map(lambda total, state: total >= 12 or state != peer.FREE, star=True)
    assert ours.stops(12) == stopped.probability(True)


def planned(rng):
    scenario = random_scenario(rng)
    bout = bout_of(BOOK, scenario)
    wishes = {(h, at): rng.choice(list(bout.moves)) for h in (0, 1) for at in range(20)}
    return replace(scenario, plan=tuple(slot.move.id for slot in filled(bout, wishes)))


@settings(max_examples=150)
@given(st.integers(0, 10**9))
def test_chances_sum_to_one(seed):
    odds = round_odds(BOOK, planned(Random(seed)))
    assert sum(odds.damage.values()) == 1
    assert odds.stops(0) == 1
    assert odds.stops() >= odds.chance("stunned") + odds.chance("helpless")


@pytest.mark.parametrize("seed", range(12))
def test_rolled_rounds_agree_with_the_exact_odds(seed):
    rng, trials = Random(seed), 1500
    scenario = planned(rng)
    bout, odds, seen, total = bout_of(BOOK, scenario), round_odds(BOOK, scenario), Counter(), 0
    halves = lay_out(bout, scenario.plan)
    for _ in range(trials):
        stance, table = opening_stance(bout), Table(app_rolls(rng), "Test")
        for half in halves:
            stance = begin_round(bout, stance)
            for move in half:
                stance = attempt(bout, stance, move, table)
        seen.update(event for event, is_so in EVENTS.items() if is_so(stance))
        total += table.dealt
    # Within four and a half standard errors.
    mean = odds.mean_damage
    variance = sum(chance * (damage - mean) ** 2 for damage, chance in odds.damage.items())
    assert abs(total / trials - mean) <= 4.5 * (variance / trials) ** 0.5
    for event in EVENTS:
        chance = odds.chance(event)
        assert abs(seen[event] / trials - chance) <= 4.5 * (chance * (1 - chance) / trials) ** 0.5


def test_the_count_is_explained(book):
    scenario = Scenario(Fighter("fighter", 7, book.styles["karate"]), rules="myworld", round=2)
    why = "3 for Karate × 2 for a level-7 fighter on an even round = 6"
    assert round_attacks(book, scenario).why == why


@pytest.mark.parametrize(
    ("attacks", "damage", "cause"),
    [
        (20, "1d6", "at most 400 attacks"),
        (1, "100d1000", "at most 500 damage"),
        (9, "9d9", "15,000"),
    ],
)
def test_a_round_past_the_limits_is_refused(book, attacks, damage, cause):
    style = Style("Test", stats=Stats(8, attacks, damage, "Hand"))
    with pytest.raises(InputError, match=cause):
        round_odds(
            book, Scenario(Fighter("fighter", 40, style), Foe(hit_dice="0"), rules="myworld")
        )


@pytest.mark.parametrize(
    ("text", "to_hit", "save_level"),
    [("0", 21, 0), ("1-1", 20, 1), ("1", 19, 1), ("1+2", 18, 2), ("3+5", 16, 5), ("20", 7, 20)],
)
def test_monsters(book, text, to_hit, save_level):
    dice = HitDice.parse(text)
    assert (dice.to_hit_zero(book), dice.save_level) == (to_hit, save_level)


def multiverser(method, weapon="", **more):
    known = ("circle-kick", "pain-touch")
    style = Style("Test", "hard", method, ("sai",), known)
    skills = Skills(2, {"style": 3, "sai": 2, "pain-touch": 2}, {"sai": 2, "pain-touch": 4})
    attacker = Fighter("fighter", 9, style, known, weapon, skills=skills)
    return Scenario(attacker, situation=Situation(), rules="multiverser", **more)


def test_multiverser_caps(book):
    def uses(method):
        return {c.action: c.uses for c in caps(Profile(book, multiverser(method, "sai").attacker))}

    # Two attacks, strike value 2 and SAL 3. The sai repeats twice at SAL 2, Pain Touch four times.
    assert uses("kick") == {"attack": 12, "weapon": 8, "circle-kick": 4, "pain-touch": 16}
    assert uses("strike") == {"attack": 12, "weapon": 12, "circle-kick": 2, "pain-touch": 32}
    assert uses("weapon")["weapon"] == 16
    novice = replace(multiverser("weapon", "sai").attacker, skills=Skills(levels={"style": 3}))
    assert [cap.uses for cap in caps(Profile(book, novice))][:2] == [6, 2]


def test_multiverser_totals(book):
    assert round_attacks(book, multiverser("kick")).total == 12
    assert round_attacks(book, multiverser("kick", plan=("pain-touch",))).total == 16
    assert round_attacks(book, multiverser("kick", speed=True, haste=Fraction(3, 2))).total == 18
    typed = with_options(book, skill_factors=(1, 1, 2))
    assert round_attacks(typed, multiverser("kick")).total == 8
    with pytest.raises(RuleError, match="no numbers for hitting"):
        round_odds(book, multiverser("kick"))
