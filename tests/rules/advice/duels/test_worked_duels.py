"""Duels whose chances were worked out from the rules, and not by this code."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from designer.rules import Duelist, Fighter, Foe, Style, duel_odds
from designer.rules.book.style import Stats
from designer.storage.formats.duel_file import duel_from_json
from tests.rules.advice.duels.duelists import duel_of

FOLDER = Path(__file__).parents[3] / "cases"
RUNS = 20_000
CLOSE = 0.015
# The cases were sampled too, and hold to 2 points.
CLOSE_TO_A_CASE = 0.02
# The chance that one side's d6 is the higher, and that the two are equal.
FIRST = 15 / 36
TIE = 6 / 36
# A level-5 fighter hits AC 5 on 11, and a monster of 2+1 hit dice hits AC 6 on 10.
HITS = 0.5
IS_HIT = 0.55


def read_cases(name):
    cases = []
    for number, line in enumerate((FOLDER / f"{name}.jsonl").read_text().splitlines(), 1):
        cases.append(pytest.param(json.loads(line), id=f"{name}-{number}"))
    return cases


CASES = [*read_cases("duels"), *read_cases("encounters"), *read_cases("holds")]
CASES += read_cases("groups")


def fighter_with(maneuver):
    style = Style("Test", maneuvers=(maneuver,), stats=Stats(6, 1, "1", "Hand"))
    return Fighter("fighter", 5, style, (maneuver,))


def test_every_case_is_here():
    assert len(CASES) == 20 + 4 + 19 + 4


@pytest.mark.long
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("way", [1, -1], ids=["as written", "swapped"])
def test_a_case_is_met_from_either_side(book, case, way):
    duel = duel_from_json(case["duel"])
    surprised = duel.surprised if duel.surprised is None or way == 1 else 1 - duel.surprised
    duel = replace(duel, sides=duel.sides[::way], targets=duel.targets[::way], surprised=surprised)
    odds = duel_odds(book, duel, RUNS, seed=1)
    assert odds.wins == pytest.approx(case["wins"][::way], abs=CLOSE_TO_A_CASE)
    assert odds.draws == pytest.approx(1 - sum(case["wins"]), abs=CLOSE_TO_A_CASE)


@pytest.mark.long
@pytest.mark.parametrize("case", read_cases("good-play"))
def test_the_app_finds_as_much_as_one_simple_idea_gives(book, case):
    odds = duel_odds(book, duel_from_json(case["duel"]), RUNS, seed=1)
    assert odds.wins[0] >= case["wins_at_least"] - CLOSE


def test_a_choke(book):
    """The choker can take two blows. Its foe can't be beaten down, only choked out."""
    escapes = 0.45

    @cache
    def from_free(hit_points, rounds):
        if not hit_points or not rounds:
            return 0
        free = from_free(hit_points, rounds - 1)
        held = from_held(hit_points, rounds - 1)
        hurt_free = from_free(hit_points - 1, rounds - 1)
        hurt_held = from_held(hit_points - 1, rounds - 1)
        # Acting first, a choke leaves the foe only an escape.
        first = HITS * (escapes * from_lost(hit_points, rounds - 1) + (1 - escapes) * held)
        first += (1 - HITS) * (IS_HIT * hurt_free + (1 - IS_HIT) * free)
        # Acting second or at once, the foe's blow is struck whatever comes of the choke.
        later = IS_HIT * (HITS * hurt_held + (1 - HITS) * hurt_free)
        later += (1 - IS_HIT) * (HITS * held + (1 - HITS) * free)
        return FIRST * first + (FIRST + TIE) * later

    @cache
    def from_held(hit_points, rounds):
        if not hit_points or not rounds:
            return 0
        return 1 - escapes + escapes * from_free(hit_points, rounds - 1)

    @cache
    def from_lost(hit_points, rounds):
        """The foe has broken free, and the choke still costs its holder this round."""
        if not rounds:
            return 0
        hurt = from_free(hit_points - 1, rounds - 1)
        return IS_HIT * hurt + (1 - IS_HIT) * from_free(hit_points, rounds - 1)

    choker = Duelist(fighter_with("choke-hold"), 2, ("choke-hold",))
    foe = Duelist(Foe(5, "2+1", hit_points=999, damage="1"))
    odds = duel_odds(book, duel_of(choker, foe), RUNS, seed=1)
    assert odds.wins[0] == pytest.approx(from_free(2, 50), abs=0.01)
    assert odds.fates[1][0].out_by == {"unconscious": odds.wins[0]}


def test_speed(book):
    """Two attacks in each of five rounds, then 1d3 rounds of none, then one in each."""

    def hits_in(attacks):
        return {0: [1], 1: [0.5, 0.5], 2: [0.25, 0.5, 0.25]}[attacks]

    @cache
    def wins(own, foes, number, rest):
        if number > 50:
            return 0
        if number <= 5:
            attacks = 2
        elif number <= 5 + rest:
            attacks = 0
        else:
            attacks = 1
        total = 0
        for hits, chance in enumerate(hits_in(attacks)):
            for wounds, other_chance in ((0, 1 - IS_HIT), (1, IS_HIT)):
                if hits >= foes:
                    # If both blows would fell, only the one who acts first wins.
                    worth = FIRST if wounds >= own else 1
                elif wounds >= own:
                    worth = 0
                else:
                    worth = wins(own - wounds, foes - hits, number + 1, rest)
                total += chance * other_chance * worth
        return total

    speeder = Duelist(fighter_with("speed"), 5, ("speed",))
    ogre = Duelist(Foe(5, "2+1", "L", hit_points=6, damage="1"))
    odds = duel_odds(book, duel_of(speeder, ogre), RUNS, seed=1)
    expected = sum(wins(5, 6, 1, rest) for rest in (1, 2, 3)) / 3
    assert odds.wins[0] == pytest.approx(expected, abs=0.01)
