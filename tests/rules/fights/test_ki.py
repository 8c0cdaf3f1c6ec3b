"""Ki in a fight, the odds and a duel. The lizard man has AC 5 and 40 hp, and saves on 13."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest

from designer.rules import (
    Character,
    Duelist,
    Fighter,
    Foe,
    InputError,
    RuleError,
    Scenario,
    best_round,
    duel_odds,
    round_odds,
)
from designer.rules.characters.character import Lesson
from designer.rules.fights import steps
from designer.rules.text.abilities import list_class_lines
from designer.storage.formats.fight_file import fight_from_json, fight_to_json
from tests.rules.advice.duels.duelists import count_watched_wins, duel_of
from tests.rules.fights.table import LIZARD, Table
from tests.rules.strategies import BOOK

ARCHER = replace(LIZARD, name="Archer", shoots=True)
HARMLESS = Foe(10, "0", hit_bonus=-20)


def swordsman(character_class, level):
    """Return Wu, with 30 hp, AC 10 and a katana that is the chosen weapon of a kensai."""
    chosen = "katana" if character_class == "kensai" else ""
    lessons = (Lesson("weapon", "katana"),)
    character = Character("Wu", character_class, level, hit_points=30, lessons=lessons)
    return replace(character, weapon_in_hand="katana", chosen_weapon=chosen)


def call(table, name, *rolls):
    powers = table.live.contender("c1").combatant.ki.values()
    (power,) = [each for each in powers if each.name == name]
    return table.take(partial(steps.call_on_ki, who="c1", power=power), *rolls)


def test_a_kiai_gives_strength_18_00_for_one_round_once_a_level():
    table = Table([swordsman("samurai", 2)], [LIZARD])
    for _ in range(2):
        table.start()
        assert (table.needs("Katana"), table.damage_shown("Katana")) == (15, "1d10+1")
        assert "Kiai gives Wu Strength 18/00 for 1 round." in call(table, "Kiai")
        assert (table.needs("Katana"), table.damage_shown("Katana")) == (12, "1d10+7")
    table.start()
    with pytest.raises(RuleError, match="no use left"):
        call(table, "Kiai")


def test_a_use_in_a_tie_is_counted_and_saved():
    table = Table([swordsman("samurai", 1)], [LIZARD])
    table.start(3, 3)
    call(table, "Kiai")
    table.fight = fight_from_json(fight_to_json(table.fight))
    assert table.needs("Katana") == 12
    table.start()
    assert table.fight.participant("c1").state.used_today == ("ki-kiai",)


def test_a_great_kiai_stuns_for_one_round_and_strengthens_for_two():
    table = Table([swordsman("samurai", 9)], [LIZARD, replace(LIZARD, name="Brave")])
    call(table, "Great kiai", 12, 13)
    assert (table.troubles("Lizard"), table.troubles("Brave")) == (["Stunned (this round)"], [])
    assert table.fight.participant("c1").state.used_today == ("ki-great-kiai", "ki-kiai")
    shown = []
    for _ in range(3):
        table.start()
        shown.append((table.needs("Katana"), table.damage_shown("Katana")))
    assert shown == [(0, "1d10+9"), (4, "1d10+9"), (7, "1d10+3")]


def test_a_bushi_fights_two_levels_higher_and_loses_the_extra_hit_points_first():
    table = Table([LIZARD], [swordsman("bushi", 1)])
    (power,) = table.live.contender("c2").combatant.ki.values()
    table.take(partial(steps.call_on_ki, who="c2", power=power), 9)
    assert table.saves("Wu")["Save against paralyzation"] == 13
    table.start()
    table.do("Attack", 20, 5)
    assert (table.hit_points("Wu"), table.needs("Katana")) == (30, 13)
    table.start()
    assert "7 damage, 4 of which the extra hit points soak up" in table.do("Attack", 20, 7)
    assert table.hit_points("Wu") == 27
    for _ in range(9):
        table.start(1, 6)
    assert (table.fight.round, table.needs("Katana")) == (11, 15)


def test_a_sohei_in_a_frenzy():
    table = Table([swordsman("sohei", 3)], [ARCHER])
    call(table, "Frenzy")
    table.start()
    assert table.heading() == "Wu: attack 1 of 2"
    assert (table.needs("Katana"), table.damage_shown("Katana")) == (14, "1d10+1")
    assert (table.armor_class("Wu"), table.saves("Wu")["Save against paralyzation"]) == (9, 9)
    table.end_turn()
    # A cleric of level 3 saves against breath on 16.
    assert "saves with Frenzy (rolled 15, needed 15)" in table.do("Attack", 20, 15)


def test_a_shukenjas_bonus_waits_for_one_save():
    table = Table([swordsman("shukenja", 1)], [LIZARD])
    call(table, "Resolve")

    assert table.saves("Wu")["Save against paralyzation"] == 7
    table.take(lambda live: live.referee.saves(live.contender("c1"), "against a spell"), 7)
    assert table.saves("Wu")["Save against paralyzation"] == 10


def test_a_wu_jen_gains_3_on_one_initiative():
    table = Table([swordsman("wu-jen", 1)], [LIZARD])
    call(table, "Quickness")
    table.start(2, 4)
    assert table.actor == "Wu"
    table.start(2, 4)
    assert table.actor == "Lizard"


def test_a_yakuza_halves_one_hit_a_round_rounding_up():
    table = Table([swordsman("yakuza", 3)], [replace(LIZARD, attacks=2)])
    call(table, "Roll with the blow")
    table.start(1, 6)
    table.do("Attack", 20, 7)
    with pytest.raises(RuleError, match="once a round"):
        call(table, "Roll with the blow")
    table.do("Attack", 20, 7)
    assert table.hit_points("Wu") == 30 - 4 - 7


def test_a_kensais_perfect_blow_rolls_no_damage_and_needs_the_chosen_weapon():
    table = Table([swordsman("kensai", 2)], [LIZARD])
    table.start()
    table.do("Perfect blow", 15)
    table.start()
    table.do("Perfect blow", 1)
    table.start()
    assert (table.hit_points("Lizard"), table.needs("Perfect blow")) == (29, "It has 2 uses a day.")
    other = Table([replace(swordsman("kensai", 2), chosen_weapon="sai")], [LIZARD])
    other.start()
    assert "Perfect blow" not in other.options()


def test_a_whirlwind_strikes_each_foe_once_and_takes_the_days_ki():
    table = Table([swordsman("kensai", 11)], [replace(LIZARD, name=name) for name in "ABC"])
    call(table, "Whirlwind")
    table.start()
    table.do("Katana", 20, 1, at="A")
    assert table.heading() == "Wu: attack 2 of 3"
    assert table.needs("Katana", at="A") == "A whirlwind strikes each foe once."
    table.start()
    assert table.needs("Perfect blow") == "It has 11 uses a day."


def test_the_odds_take_ki_only_when_it_is_named():
    scenario = Scenario(Fighter("samurai", 1, weapon="katana"), LIZARD)
    assert round_odds(BOOK, scenario).mean_damage == Fraction(6, 20) * Fraction(11, 2)
    shouting = replace(scenario, ki=("ki-kiai",))
    assert round_odds(BOOK, shouting).mean_damage == Fraction(9, 20) * Fraction(23, 2)
    with pytest.raises(InputError, match='no ki power "ki-frenzy"'):
        round_odds(BOOK, replace(scenario, ki=("ki-frenzy",)))


def test_the_best_round_leaves_a_perfect_blow_to_the_player():
    kensai = Scenario(Fighter("kensai", 1, weapon="katana", chosen_weapon=True), LIZARD)
    assert round_odds(BOOK, replace(kensai, plan=("ki-top-damage",))).mean_damage == 3
    assert best_round(BOOK, kensai).best.plan == ("weapon",)


def test_a_duelist_calls_on_the_ki_that_its_tactics_name():
    # It never misses. With a kiai its least blow is 7, and without one 6 of 10 blows are less.
    samurai = Fighter("samurai", 1, weapon="katana", hit_bonus=20)
    foe = Duelist(HARMLESS, 7)
    shouting = duel_odds(BOOK, duel_of(Duelist(samurai, tactics=("ki-kiai",)), foe), 500, seed=1)
    unasked = duel_odds(BOOK, duel_of(Duelist(samurai), foe), 500, seed=1)
    assert shouting.rounds == 1
    assert unasked.rounds > 1.5


@pytest.mark.long
@pytest.mark.parametrize(
    ("character_class", "level", "tactics"),
    [
        ("samurai", 9, ("ki-great-kiai", "ki-kiai")),
        ("bushi", 5, ("ki-battle-cry",)),
        ("sohei", 7, ("ki-frenzy",)),
        ("yakuza", 9, ("ki-roll-with-it",)),
        ("kensai", 11, ("ki-whirlwind",)),
        ("kensai", 5, ("ki-top-damage",)),
    ],
)
def test_sampled_duels_with_ki_agree_with_fights_played_out(character_class, level, tactics):
    foes = Duelist(replace(LIZARD, hit_points=2 * level), count=3)
    duel = duel_of(Duelist(swordsman(character_class, level), tactics=tactics), foes)
    wins = count_watched_wins(BOOK, duel, 400)
    assert duel_odds(BOOK, duel, 4000, seed=1).wins[0] == pytest.approx(wins / 400, abs=0.07)


def test_the_sheet_has_a_line_for_each_power_and_feature():
    lines = {line.name: line for line in list_class_lines(BOOK, swordsman("samurai", 5))}
    assert list(lines) == ["Kiai", "Alert", "Fearless"]
    assert lines["Kiai"].text.startswith(
        "For 1 round you have Strength 18/00. Its +3 to hit and +6"
    )
    assert lines["Kiai"].how_often == "5 times a day"
    ninja = replace(swordsman("ninja", 5), second_class="yakuza")
    names = [line.name for line in list_class_lines(BOOK, ninja)]
    assert names == ["Hold breath", "Walk on water", "Roll with the blow", "Backstab"]


def test_a_feature_has_its_number_worked_out():
    texts = [line.text for line in list_class_lines(BOOK, swordsman("monk", 9))]
    assert "You are surprised only 18% of the time." in texts
    assert "Once a day you heal yourself of 1d4+3 damage." in texts
