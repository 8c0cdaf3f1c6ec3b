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
    Style,
    best_round,
    round_attacks,
    round_odds,
)
from designer.rules.book.creatures import HitDice
from designer.rules.book.style import Stats
from designer.rules.characters.character import Skills
from designer.rules.combat.events import Damaged
from designer.rules.combat.referee import Referee
from designer.rules.combat.to_hit import Situation
from designer.rules.combat.turn import begin_turn
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.multiverser import list_caps
from designer.rules.fights.table_dice import TableDice, app_rolls
from designer.rules.odds.endings import EVENTS, events_at
from designer.rules.odds.matchup import TARGET, Position
from designer.rules.odds.outcomes import follow_plan
from designer.rules.odds.plan import fill_slots, lay_out
from designer.rules.odds.scenario import check_multiverser_plan, matchup_of
from tests.rules.combat import peer
from tests.rules.strategies import BOOK, random_scenario
from tests.samples import with_options


@pytest.mark.parametrize(
    "round_",
    [(3, (), "L"), (4, (), "M"), (5, ("feint", "circle-kick", "attack", "circle-kick"), "M")],
)
def test_icepool_agrees(book, round_):
    ours = round_odds(book, peer.scenario(*round_))
    theirs = peer.icepool_round(*round_)
    damage = theirs.marginals[0]
    foe = theirs.marginals[1]
    assert ours.damage == dict(zip(damage.outcomes(), damage.probabilities(), strict=True))
    assert ours.chance("stunned") == foe.probability(peer.STUNNED)
    stopped = theirs.map(lambda total, state: total >= 12 or state != peer.FREE, star=True)
    assert ours.stops(12) == stopped.probability(True)


def plan_at_random(rng):
    scenario = random_scenario(rng)
    matchup = matchup_of(BOOK, scenario)
    wishes = {}
    for half in (0, 1):
        for attack in range(20):
            wishes[half, attack] = rng.choice(list(matchup.actions))
    return replace(scenario, plan=tuple(slot.action.id for slot in fill_slots(matchup, wishes)))


@pytest.mark.long
@settings(max_examples=150)
@given(st.integers(0, 10**9))
def test_chances_sum_to_one(seed):
    odds = round_odds(BOOK, plan_at_random(Random(seed)))
    assert sum(odds.damage.values()) == 1
    assert odds.stops(0) == 1
    assert odds.stops() >= odds.chance("stunned") + odds.chance("helpless")


@pytest.mark.parametrize("seed", range(12))
def test_rolled_rounds_agree_with_the_exact_odds(seed):
    rng = Random(seed)
    trials = 800
    scenario = plan_at_random(rng)
    matchup = matchup_of(BOOK, scenario)
    odds = round_odds(BOOK, scenario)
    halves = lay_out(matchup, scenario.plan)
    seen = Counter()
    total = 0
    for _ in range(trials):
        referee = Referee(TableDice(app_rolls(rng)))
        attacker, target = matchup.contenders(matchup.opening)
        for half in halves:
            begin_turn(referee, attacker)
            for action in half:
                follow_plan(referee, matchup, attacker, target, action, is_awaited=False)
        seen.update(events_at(Position(attacker.state, target.state)))
        for event in referee.events:
            if isinstance(event, Damaged) and event.who == TARGET:
                total += event.total
    # Within four and a half standard errors.
    mean = odds.mean_damage
    variance = sum(chance * (damage - mean) ** 2 for damage, chance in odds.damage.items())
    assert abs(total / trials - mean) <= 4.5 * (variance / trials) ** 0.5
    for event in set(EVENTS) - {"attacker_falls", "attacker_hurt"}:
        chance = odds.chance(event)
        assert abs(seen[event] / trials - chance) <= 4.5 * (chance * (1 - chance) / trials) ** 0.5


@pytest.mark.parametrize("ask", [round_odds, round_attacks, best_round])
@pytest.mark.parametrize(
    ("attacker", "target", "word"),
    [
        (Fighter("figter"), Foe(), "figter"),
        (Fighter("fighter"), Fighter("mnok"), "mnok"),
        (Fighter("ninja", second_class="bushy"), Foe(), "bushy"),
        (Fighter("fighter", known=("fient",)), Foe(), "fient"),
        (Fighter("fighter", weapon="sia"), Foe(), "sia"),
        (Fighter("fighter"), Foe(known=("ironskn",)), "ironskn"),
        (Fighter("fighter"), Foe(weapon="swrod"), "swrod"),
    ],
)
def test_a_word_that_the_rules_do_not_know_is_named(book, ask, attacker, target, word):
    with pytest.raises(InputError, match=f'"{word}"'):
        ask(book, Scenario(attacker, target))


def test_an_unknown_event_is_named(book):
    with pytest.raises(InputError, match='not "stuned"'):
        round_odds(book, Scenario(Fighter("fighter"))).chance("helpless", "stuned")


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
    [
        ("0", 21, 0),
        ("1-1", 20, 1),
        ("1", 19, 1),
        ("1+2", 18, 2),
        ("3+3", 16, 4),
        ("3+5", 15, 5),
        ("1+4", 16, 2),
        ("20", 7, 20),
    ],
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
        profile = Profile(book, multiverser(method, "sai").attacker)
        return {cap.action: cap.uses for cap in list_caps(profile)}

    # Two attacks, strike value 2 and SAL 3. The sai repeats twice at SAL 2, Pain Touch four times.
    assert uses("kick") == {"attack": 12, "weapon": 8, "circle-kick": 4, "pain-touch": 16}
    assert uses("strike") == {"attack": 12, "weapon": 12, "circle-kick": 2, "pain-touch": 32}
    assert uses("weapon")["weapon"] == 16
    novice = replace(multiverser("weapon", "sai").attacker, skills=Skills(levels={"style": 3}))
    assert [cap.uses for cap in list_caps(Profile(book, novice))][:2] == [6, 2]


def test_a_refused_choice_is_named_by_its_maneuver_in_a_multiverser_plan(book):
    scenario = multiverser("kick", plan=("distance-death:stun",))
    with pytest.raises(RuleError, match="Action 1, Distance Death: The attacker doesn't know it"):
        check_multiverser_plan(book, scenario)


def test_multiverser_totals(book):
    assert round_attacks(book, multiverser("kick")).total == 12
    assert round_attacks(book, multiverser("kick", plan=("pain-touch",))).total == 16
    assert round_attacks(book, multiverser("kick", speed=True, haste=Fraction(3, 2))).total == 18
    typed = with_options(book, skill_factors=(1, 1, 2))
    assert round_attacks(typed, multiverser("kick")).total == 8
    with pytest.raises(RuleError, match="no numbers for hitting"):
        round_odds(book, multiverser("kick"))
