"""The ready-made maneuvers do what their authors wrote.

The numbers are in `fight/table.py`. Wu hits the lizard man on 11, and is hit on 10. It saves
against paralyzation on 13, and against breath on 16. A bo stick and a fang each do 1d6.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from designer.rules import (
    Duelist,
    Scenario,
    Style,
    check_style,
    duel_odds,
    fighter_of,
    house_ruled,
    roll_npc,
    roll_style,
    round_odds,
)
from designer.rules.book.beyond_the_book import (
    beyond_the_book,
)
from designer.rules.book.classes import Abilities
from designer.rules.book.maneuver import ACTION_COSTS
from designer.rules.characters.npc import roll_master
from designer.rules.fighters.enlisting import with_style
from designer.rules.fighters.fighter import Profile
from designer.rules.fighters.foe import RoutineAttack
from designer.rules.fights.table_dice import RollWanted
from designer.rules.styles.fitness import lacks_weapon
from designer.rules.text.vocabulary import list_left_out, why_unplayable
from designer.storage.formats.fight_file import fight_from_json, fight_to_json
from tests.rules.advice.duels.duelists import count_watched_wins, duel_of
from tests.rules.fights.table import LIZARD, SWORDSMAN, TIGER, Table, artist
from tests.rules.strategies import BOOK as PRINTED

SET = beyond_the_book()
MANEUVERS = {each.id: each for each in SET.entries.maneuvers}
BOOK = house_ruled(PRINTED, SET)
# A natural 20 does nothing more to a large foe.
OGRE = replace(LIZARD, size="L")
HIT = Fraction(1, 2)
D6 = Fraction(7, 2)
FAILS_SAVE = Fraction(12, 20)
YES = 1


def wu(*known, **more):
    for method, weapon in (("slash", "fang"), ("blunt", "bo-stick")):
        if any(MANEUVERS[each].method == method for each in known):
            more = {"weapons": (weapon,), "holding": weapon} | more
    if "crushing-hug" in known:
        # It adds 1 to damage, and nothing to hit.
        more = {"abilities": Abilities(strength=16)} | more
    return artist("Wu", *known, **more)


def odds_of(maneuver):
    return round_odds(BOOK, Scenario(fighter_of(BOOK, wu(maneuver, attacks=1)), OGRE, (maneuver,)))


def table_of(*known, foes=(LIZARD,), **more):
    return Table([wu(*known, **more)], foes, BOOK)


def test_it_has_each_authors_maneuvers_at_their_ranks():
    assert Counter(each.credit for each in MANEUVERS.values()) == {
        "After Len Carpenter, Dragon 164.": 14,
        "After Rudy Thauberger, Dragon 164.": 18,
        "After the sumo rules in Dragon 157.": 2,
        "After The Complete Ninja's Handbook.": 3,
    }
    ranks = {}
    for each in MANEUVERS.values():
        ranks[each.method] = sorted([*ranks.get(each.method, []), each.rank])
    assert ranks == {
        "kick": [4, 4],
        "lock": [5],
        "movement": [8, 9],
        "push": [4],
        "strike": [1, 4, 4, 5],
        "throw": [5],
        "vital-area": [1, 5],
        "weapon": [4, 5],
        "mental": [7, 7, 8, 9, 10],
        "mental-ii": [1, 2, 3, 4, 5, 6, 7],
        "slash": [1, 2, 3],
        "blunt": [1, 2, 3, 4],
        "block": [1, 2, 3],
    }
    assert not MANEUVERS.keys() & PRINTED.maneuvers.keys()


@pytest.mark.parametrize("maneuver", MANEUVERS.values(), ids=MANEUVERS)
def test_what_the_app_does_not_play_is_said_to_be_the_dms(maneuver):
    assert why_unplayable(BOOK, maneuver) == ""
    if maneuver.is_text_only:
        assert maneuver.note.startswith("The DM plays this. ")
    elif maneuver.note:
        assert maneuver.note.startswith("The DM plays this part: ")


@pytest.mark.parametrize(
    ("maneuver", "mean_damage", "chances"),
    [
        ("scissors-kick", Fraction(8, 20) * D6, {"attacker_loses_attack": Fraction(12, 20)}),
        ("crushing-hug", HIT * Fraction(35, 2), {"held": HIT}),
        ("double-fist-punch", 2 * Fraction(9, 20) * D6, {"stunned": 0, "helpless": 0}),
        ("crushing-drop", HIT * 2 * D6, {"helpless": HIT * FAILS_SAVE, "attacker_prone": HIT}),
        ("double-kick", HIT * D6, {}),
        ("thunderpunch", HIT * 3 * D6, {"stunned": HIT * Fraction(15, 20)}),
        ("blind", HIT * Fraction(5, 2), {"hindered": HIT / 4}),
        ("vein", HIT, {}),
        ("artery", HIT, {"attacker_loses_attack": HIT}),
        ("heavy-blow", HIT * 5, {"attacker_loses_attack": HIT}),
        ("limb-paralysis", HIT * (1 + FAILS_SAVE) * Fraction(5, 2), {}),
        ("stunning-blow", HIT * Fraction(5, 2), {"stunned": HIT * FAILS_SAVE}),
        ("great-blow", HIT * Fraction(15, 2), {"helpless": HIT * FAILS_SAVE}),
        ("stunning-slap", 0, {"stunned": HIT * FAILS_SAVE}),
    ],
)
def test_the_odds_of_one_attack_on_a_large_foe(maneuver, mean_damage, chances):
    # Against a large foe a bo stick or a fang does 1d4.
    odds = odds_of(maneuver)
    assert odds.mean_damage == mean_damage
    assert {event: odds.chance(event) for event in chances} == chances


@pytest.mark.parametrize(
    ("name", "rolls", "asked", "damage", "troubles"),
    [
        ("Double-Fist Punch", (12, 3, 12, 4, 2, 7), "2d6", 7, ["Stunned (7"]),
        ("Double-Fist Punch", (12, 3, 12, 4, 16, 2), "1d3", 7, ["Incapacitated (2 h"]),
        ("Double-Fist Punch", (12, 3, 12, 4, 17), "1d20", 7, []),
        ("Double-Fist Punch", (12, 3, 11), "1d20", 3, []),
        ("Crushing Drop", (11, 4, 12, 5), "2d4", 8, ["Knocked out (5", "Prone"]),
        ("Crushing Drop", (11, 4, 13), "1d20", 8, ["Prone"]),
        ("Thunderpunch", (11, 4, 15, 6), "1d6", 12, ["Stunned (6"]),
        ("Thunderpunch", (11, 4, 16), "1d20", 12, []),
        ("Blind", (11, 5, 6), "1d20", 5, []),
        ("Blind", (11, 5, 5), "1d20", 5, ["A blind right eye"]),
        ("Heavy Blow", (11, 5), "1d6", 10, []),
        ("Limb Paralysis: leg", (11, 5, 12, 2), "1d6", 7, ["Useless right leg (24 h)"]),
        ("Limb Paralysis: arm", (11, 5, 13), "1d20", 5, []),
        ("Stunning Blow", (11, 5, 12, 3), "1d4", 5, ["Stunned (3"]),
        ("Great Blow", (11, 5, 12, 3), "1d4", 15, ["Knocked out (5"]),
        ("Stunning Slap", (11, 12, 4), "1d4", 0, ["Stunned (4"]),
    ],
)
def test_a_blow_in_a_fight(name, rolls, asked, damage, troubles):
    table = table_of(name.partition(":")[0].lower().replace(" ", "-"))
    table.start()
    table.do(name, *rolls)
    assert (table.asked[-1], table.hit_points("Lizard")) == (asked, 40 - damage)
    found = sorted(table.troubles("Lizard"))
    assert len(found) == len(troubles)
    assert all(map(str.startswith, found, troubles))


def test_two_foes_are_kicked_with_a_roll_each_at_minus_2_or_with_one_against_the_better_ac():
    table = table_of("scissors-kick", "double-kick", foes=[TIGER, LIZARD], attacks=3)
    table.start()
    table.do("Scissors Kick", 12, 3, 13, 4)
    table.do("Double Kick", 11, 1, 2)
    assert (table.hit_points("Tiger"), table.hit_points("Lizard")) == (36, 34)
    table.do("Double Kick", 10)
    table.start()
    assert table.actor == "Tiger"


def test_a_hug_does_3d10_each_round_until_a_hit_at_minus_4_and_a_miss_costs_4():
    table = table_of("crushing-hug")
    table.start()
    table.do("Crushing Hug", 10)
    assert table.needs("Crushing Hug") == 15
    table.do("Crushing Hug", 15, 12)
    table.start()
    table.end_round(9)
    assert (table.asked, table.hit_points("Lizard")) == (["3d10"], 18)
    table.start(1, 6)
    assert table.needs("Escape the hold") == 14


@pytest.mark.parametrize(("name", "each_round"), [("Vein", 1), ("Artery", 3)])
def test_a_cut_does_1_point_and_then_bleeds(name, each_round):
    table = table_of(name.lower())
    table.start()
    table.do(name, 11)
    for _ in range(3):
        table.start()
    assert table.hit_points("Lizard") == 40 - 1 - 2 * each_round


@pytest.mark.parametrize(
    ("name", "next_turn"), [("Great Blow", "Wu: attack 3 of 3"), ("Thunderpunch", "Lizard")]
)
def test_the_price_of_missing_with_a_whole_round(name, next_turn):
    table = table_of(name.lower().replace(" ", "-"), attacks=3)
    table.start()
    table.do(name, 10)
    table.start()
    assert table.heading().startswith(next_turn)


def test_pause_and_silence_gives_1_to_hit_and_never_more():
    table = table_of("pause-and-silence")
    table.start()
    table.do("Pause and Silence", 11)
    table.do("Pause and Silence", 11)
    table.start()
    table.start()
    assert table.needs("Basic attack") == 10


def test_summoned_strength_is_3_to_hit_and_6_damage_for_1d4_rounds():
    table = table_of("summon-strength")
    table.start()
    table.do("Summon Strength", 1)
    assert table.asked == ["1d4"]
    table.start()
    assert (table.needs("Basic attack"), table.damage_shown("Basic attack")) == (8, "1d6+6")
    table.start()
    assert (table.actor, table.troubles("Wu")) == ("Lizard", ["Resting (9 more rounds)"])
    for _ in range(10):
        table.start()
    assert table.needs("Basic attack") == 11


def test_the_constant_ones_and_the_strong_slap():
    table = Table([LIZARD], [wu("flowing-water", "quick-strike", "strong-slap")], BOOK)
    assert table.armor_class("Wu") == 4
    table.start(3, 3)
    assert table.actor == "Wu"
    table.do("Basic attack", 11, 10)
    assert (table.asked[-1], table.hit_points("Lizard")) == ("1d10", 30)
    table = table_of("arrow-cutting", foes=[replace(LIZARD, shoots=True)])
    table.start(1, 6)
    table.do("Attack", 10, 11)
    assert table.hit_points("Wu") == 30


@pytest.mark.parametrize(
    ("maneuver", "heading"),
    [
        ("basic-parry", "Wu: attack 2 of 3"),
        ("parry-all", "Wu: attack 3 of 3"),
    ],
)
def test_a_hit_in_reply_stops_a_blow(maneuver, heading):
    table = table_of(maneuver, attacks=3)
    table.start(1, 6)
    table.do("Attack", 10, YES, 11)
    assert (table.hit_points("Wu"), table.hit_points("Lizard")) == (30, 40)
    assert table.heading() == heading


def test_parry_all_meets_every_blow_of_the_round():
    table = table_of("parry-all", foes=[replace(LIZARD, attacks=3)], attacks=3)
    table.start(1, 6)
    table.do("Attack", 10, YES, 10, 5)
    table.do("Attack", 10, YES, 11)
    table.do("Attack", 10, YES, 11)
    assert (table.hit_points("Wu"), table.heading()) == (25, "Wu: attack 3 of 3")


def test_a_grappling_block_keeps_hold_of_the_weapon():
    table = table_of("grappling-block", foes=[SWORDSMAN])
    table.start(1, 6)
    table.do("Attack", 10, YES, 11)
    assert (table.hit_points("Wu"), table.troubles("Ronin")) == (30, ["Weapon trapped by Wu"])


def test_a_reflected_blow_is_not_rolled_and_hurts_one_or_the_other():
    table = table_of("reflection", foes=[replace(LIZARD, attacks=2)], attacks=3)
    table.start(1, 6)
    table.do("Attack", YES, 11, 8)
    table.do("Attack", YES, 10, 5)
    assert (table.hit_points("Wu"), table.hit_points("Lizard")) == (25, 32)
    assert table.heading() == "Wu: attack 3 of 3"


def striking_with(name, **more):
    return replace(LIZARD, routine=(RoutineAttack("1d8", name),), **more)


@pytest.mark.parametrize(
    ("attacker", "is_blunt"),
    [
        (artist("Li", attacks=1), True),
        (artist("Li", holding="mace"), True),
        (artist("Li", holding="katana"), False),
        (artist("Li", holding="spear"), False),
        (LIZARD, True),
        (replace(LIZARD, weapon="thick wood"), True),
        (striking_with("mace", weapon="hard metal"), True),
        (SWORDSMAN, False),
        (striking_with("spear", weapon="thin wood"), False),
        (striking_with("left claws"), False),
    ],
)
def test_reflection_answers_only_a_blunt_blow(attacker, is_blunt):
    table = Table([attacker], [wu("reflection")], BOOK)
    table.start()
    blow = next(name for name, option in reversed(table.options().items()) if option.action)
    with pytest.raises(RollWanted) as wanted:
        table.do(blow)
    assert ("Reflection" in "".join(wanted.value.purpose.choices)) == is_blunt


@pytest.mark.parametrize(("weapon", "hurt"), [("", Fraction(11, 20)), ("katana", 0)])
def test_the_odds_of_reflection(weapon, hurt):
    # With a katana that his style doesn't teach, Li has AC 10. With empty hands it is 6.
    attacker = fighter_of(BOOK, artist("Li", attacks=1, holding=weapon))
    odds = round_odds(BOOK, Scenario(attacker, fighter_of(BOOK, wu("reflection"))))
    assert odds.chance("attacker_hurt") == hurt
    assert odds.no_damage == (hurt or Fraction(9, 20))


def test_each_blind_eye_costs_2_to_hit_and_2_of_ac_and_there_are_two():
    table = table_of("blind", attacks=3)
    table.start()
    table.do("Blind", 11, 1, 5)
    assert table.needs("Blind") == 9
    table.do("Blind", 9, 1, 1)
    table.do("Blind", 7, 1)
    assert (table.armor_class("Lizard"), table.needs("Attack")) == (9, 14)


def test_blinding_counts_in_the_rest_of_the_round_and_in_a_duel():
    blinder = wu("blind")
    odds = round_odds(BOOK, Scenario(fighter_of(BOOK, blinder), OGRE, ("blind", "weapon")))
    assert odds.mean_damage == (2 * HIT + HIT / 4 * Fraction(2, 20)) * Fraction(5, 2)
    plain, blinding = (
        duel_odds(
            BOOK, duel_of(Duelist(blinder, 30, tactics), Duelist(SWORDSMAN, 60)), 2000, seed=1
        )
        for tactics in (("weapon",), ("blind",))
    )
    assert blinding.wins[0] > plain.wins[0] + 0.05


@pytest.mark.parametrize(
    ("name", "more", "reason"),
    [
        ("Crushing Hug", {"abilities": Abilities(strength=12)}, "It needs Strength 16."),
        ("Vein", {"weapons": ("jitte",), "holding": "jitte"}, "The jitte is not edged."),
        ("Heavy Blow", {"weapons": ("fang",), "holding": "fang"}, "The fang is not blunt."),
    ],
)
def test_a_maneuver_needs_its_strength_or_its_kind_of_weapon(name, more, reason):
    table = table_of(name.lower().replace(" ", "-"), **more)
    table.start()
    assert table.needs(name) == reason


def test_a_monster_is_strong_enough_to_hug():
    bear = with_style(BOOK, LIZARD, Style("Bear", "hard", "lock", maneuvers=("crushing-hug",)))
    table = Table([bear], [SWORDSMAN], BOOK)
    table.start()
    assert table.needs("Crushing Hug") == 11


def test_a_missed_thunderpunch_leaves_one_off_guard_through_the_next_round():
    table = table_of("thunderpunch")
    table.start()
    table.do("Thunderpunch", 10)
    assert table.needs("Attack") == 6
    table.start(1, 6)
    assert table.needs("Attack") == 6
    table.start(1, 6)
    assert table.needs("Attack") == 10


def test_a_basic_parry_is_at_2_with_a_sai_and_meets_one_blow_of_each_foe():
    foes = [replace(LIZARD, attacks=2), SWORDSMAN]
    table = table_of("basic-parry", foes=foes, attacks=3, weapons=("sai",), holding="sai")
    table.start(1, 6)
    table.do("Attack", 10, YES, 9)
    table.do("Attack", 10, 3)
    table.do("Attack", 10, YES, 8, 4)
    assert table.hit_points("Wu") == 23


def test_parry_all_meets_no_blow_from_behind():
    table = table_of("parry-all")
    table.start(1, 6)
    table.do("Attack", 10, 5, behind=True)
    assert table.hit_points("Wu") == 25


@pytest.mark.parametrize(("class_id", "bonus"), [("fighter", 1), ("kensai", 0)])
def test_quick_strike_adds_nothing_to_a_kensais_initiative(class_id, bonus):
    fighter = replace(fighter_of(BOOK, wu("quick-strike")), character_class=class_id)
    assert Profile(BOOK, fighter).traits.initiative == bonus


@pytest.mark.parametrize(
    ("name", "rolls"), [("Blind", (11, 1, 1)), ("Summon Strength", (2,)), ("Thunderpunch", (2,))]
)
def test_what_they_leave_behind_is_saved_with_the_fight(name, rolls):
    table = table_of(name.lower().replace(" ", "-"))
    table.start()
    table.do(name, *rolls)
    states = [each.state for each in table.fight.participants]
    opened = fight_from_json(fight_to_json(table.fight))
    assert any(state.conditions for state in states)
    assert [each.state for each in opened.participants] == states


def test_what_a_forecast_leaves_out_is_named():
    assert set(list_left_out(BOOK, [*BOOK.maneuvers, "no-such"])) == {
        *("Scissors Kick", "Crushing Hug", "Arrow Cutting", "Pause and Silence", "Reflection"),
        *("Throwing Mastery", "Resuscitation", "Great Shield", "Thunderclap"),
    }


@pytest.mark.parametrize("class_id", ["bushi", "monk", "shukenja", "fighter"])
def test_no_npc_is_rolled_with_a_maneuver_that_it_cannot_use(class_id):
    rng = Random(class_id)
    for keep in ("crushing-hug", "artery", "great-blow", "weapon-catch"):
        method = BOOK.maneuvers[keep].method
        style = roll_style(BOOK, rng, Style(method=method, maneuvers=(keep,)))
        for npc in (
            roll_master(BOOK, rng, style, class_id),
            roll_npc(BOOK, rng, style, class_id, 4),
        ):
            profile = Profile(BOOK, fighter_of(BOOK, npc))
            weapons = [each for each in npc.knows("weapon") if each in style.weapons]
            for maneuver in profile.known:
                assert profile.why_idle(maneuver) == ""
                assert not lacks_weapon(BOOK, weapons, maneuver)


PLAYED = [
    key for key, each in MANEUVERS.items() if each.cost in ACTION_COSTS and not each.is_text_only
]


@pytest.mark.long
@pytest.mark.parametrize("maneuver", [each for each in PLAYED if each != "strong-slap"])
def test_a_sampled_duel_agrees_with_fights_played_out(maneuver):
    duel = duel_of(Duelist(wu(maneuver), 16, (maneuver,)), Duelist(SWORDSMAN, 10, count=2))
    wins = count_watched_wins(BOOK, duel, 200)
    assert duel_odds(BOOK, duel, 2000, seed=1).wins[0] == pytest.approx(wins / 200, abs=0.1)


def test_rolled_styles_are_legal_and_use_the_new_methods():
    rng = Random(1)
    styles = [roll_style(BOOK, rng) for _ in range(80)]
    for style in styles:
        problems = check_style(BOOK, style, with_fixes=False)
        assert [each.code for each in problems if each.severity != "note"] == []
        assert any(BOOK.maneuvers[each].method == style.method for each in style.maneuvers)
    assert {"block", "slash", "blunt"} <= {style.method for style in styles}
