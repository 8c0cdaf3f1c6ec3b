from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from designer.rules import Duelist, Style, duel_odds
from designer.rules.advice.duels.odds import DuelPlayer
from designer.rules.book.style import Stats
from designer.rules.characters.character import Lesson
from designer.rules.characters.students import make_student
from tests.rules.advice.duels.duelists import duel_of, listing, watch_one
from tests.rules.fights.table import SWORDSMAN, TIGER, artist
from tests.samples import adept


@pytest.mark.long
@pytest.mark.parametrize(
    ("known", "foe"),
    [
        (("feint", "circle-kick", "flying-kick", "pain-touch"), Duelist(SWORDSMAN, 35)),
        (("stunning-touch", "great-throw", "immobilizing", "speed"), Duelist(TIGER, 22)),
    ],
)
def test_the_apps_tactics_come_within_three_points_of_the_best_pair(book, known, foe):
    own = listing(*known)
    player = DuelPlayer(book, duel_of(replace(own, tactics=None), foe), seed=1)

    def wins(tactics, runs):
        return player.play(duel_of(replace(own, tactics=tactics), foe), runs).wins[0]

    every = [(), *permutations(known, 1), *permutations(known, 2)]
    best = max(every, key=lambda tactics: wins(tactics, 1500))
    (found,) = player.settle().sides[0]
    assert wins(found.tactics, 10_000) >= wins(best, 10_000) - 0.03


def test_the_app_chooses_the_better_style_and_its_weapon(book):
    weak = Style("Weak", stats=Stats(9, 1, "1d4", "Hand"), id="weak")
    strong = Style("Strong", weapons=("lajatang",), stats=Stats(5, 3, "1d4", "Hand"), id="strong")
    lessons = [Lesson("weapon", "lajatang", granted=True)]
    character = adept("fighter", 5, weak, strong, lessons=lessons, style_in_use="weak")
    odds = duel_odds(book, duel_of(Duelist(character, 20), Duelist(TIGER, 30)), 10)
    chosen = odds.duel.sides[0][0].who
    assert (chosen.style_in_use, chosen.weapon_in_hand) == ("strong", "lajatang")


def test_a_list_that_is_given_is_kept(book):
    odds = duel_odds(book, duel_of(listing("feint"), Duelist(TIGER)), 10)
    assert odds.tactics == ((("feint",),), ((),))


def test_the_tactics_of_a_result_can_be_given_back(book):
    weak = Style("Weak", stats=Stats(9, 1, "1d4", "Hand"), id="Weak_1")
    strong = Style("Strong", weapons=("lajatang",), stats=Stats(5, 3, "1d2", "Hand"), id="Strong_2")
    lessons = [Lesson("weapon", "lajatang", granted=True)]
    own = Duelist(adept("fighter", 5, weak, strong, lessons=lessons, style_in_use=weak.id), 20)
    odds = duel_odds(book, duel_of(own, Duelist(TIGER, 20)), 500, seed=1)
    ((tactics,), _) = odds.tactics
    assert tactics == ("style:strong-2", "wield:lajatang")
    again = duel_odds(book, duel_of(replace(own, tactics=tactics), Duelist(TIGER, 20)), 500, seed=1)
    assert again.wins == odds.wins


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_one_more_maneuver_never_lowers_the_chance(book, seed):
    rng = Random(seed)
    *known, more = rng.sample(sorted(book.maneuvers), 3)
    if seed < 2:
        known, more = ["great-throw"], ("prone-fighting", "instant-stand")[seed]
    foe = listing(*rng.sample(("hurl", "locking-block", "choke-hold", "great-throw"), 2))

    def find_chance(*known):
        duel = duel_of(replace(listing(*known), tactics=None), foe)
        return duel_odds(book, duel, 6000, seed=1).wins[0]

    assert find_chance(*known, more) >= find_chance(*known) - 0.03


def test_daily_powers_are_spent_unless_they_are_to_be_saved(book):
    samurai = replace(artist("Wu", "speed"), character_class="samurai")
    duel = duel_of(Duelist(samurai), Duelist(TIGER, 30))
    assert set(duel_odds(book, duel, 10).tactics[0][0]) == {"speed", "ki-kiai"}
    assert duel_odds(book, replace(duel, saves_daily_powers=True), 10).tactics[0] == ((),)


def test_a_caught_weapon_is_dropped(book):
    """With the katana gone, its three kicks do more than tugging at it would."""
    own = Duelist(artist("Wu", attacks=3, part="Foot", holding="katana"), 20, ())
    catcher = listing("weapon-catch", weapons=("sai",), holding="sai", level=15, hit_points=12)
    tugs, drops = (
        duel_odds(book, duel_of(replace(own, tactics=tactics), catcher), 4000, seed=1).wins[0]
        for tactics in ((), ("drop-weapon",))
    )
    assert drops > tugs + 0.05


def test_one_who_loses_a_leg_turns_to_a_style_of_the_hands(book):
    kicks = Style("Kicks", stats=Stats(6, 3, "1d8", "Foot"), id="kicks")
    fists = Style("Fists", stats=Stats(7, 2, "1d6", "Hand"), id="fists")
    own = Duelist(adept("fighter", 5, kicks, fists, style_in_use="kicks"), 200, ())
    breaker = replace(
        listing("incapacitator", level=20, hit_points=200), tactics=("incapacitator",)
    )
    log = " ".join(watch_one(book, duel_of(own, breaker), Random(1)))
    assert log.index("leg") < log.index("Fists")


@pytest.mark.long
def test_two_chosen_lists_answer_each_other(book):
    """Neither gains by choosing again, once it knows the other's list."""
    students = [
        make_student(book, book.styles[each], "fighter", 9) for each in ("kung-fu", "jujutsu")
    ]
    odds = duel_odds(book, duel_of(*map(Duelist, students)), 8000, seed=1)
    for side, student in enumerate(students):
        free = odds.duel.with_duelist((side, 0), Duelist(student))
        assert duel_odds(book, free, 8000, seed=1).wins[side] < odds.wins[side] + 0.03
