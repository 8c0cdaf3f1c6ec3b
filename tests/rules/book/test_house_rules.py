import pickle
from dataclasses import replace
from random import Random

from designer.rules import (
    Fighter,
    Foe,
    Goal,
    HouseRules,
    Options,
    Scenario,
    check_character,
    check_style,
    earliest_schedule,
    house_ruled,
    players_copy,
    roll_npc,
    roll_style,
    round_odds,
    style_numbers,
)
from designer.rules.advice.house_impact import describe_impact
from designer.rules.book.entries import Entries
from designer.rules.book.maneuver import Effect
from designer.rules.book.options import OPTIONS
from designer.rules.characters.character import Skills
from designer.rules.characters.costs import character_class, slots_at
from designer.rules.characters.house_entries import (
    attach_entries,
    house_marks,
    rename_clashing_entries,
)
from designer.rules.characters.lessons import with_class
from designer.storage import style_from_json, style_to_json
from tests.samples import DEATH_PUNCH, IRON_CRANE, PUNCH_RULES, PUNCH_STYLE, adept, student


def send(book, house, style):
    """Return the style as it arrives in a file from a table with these house rules."""
    carrying = attach_entries(house_ruled(book, house), style)
    return style_from_json(style_to_json(carrying))


def test_a_house_maneuver_works_everywhere(book):
    house = house_ruled(book, PUNCH_RULES)
    assert check_style(house, PUNCH_STYLE) == []
    problems = check_style(house, PUNCH_STYLE.dropping("blind-fighting"))
    assert problems[0].code == "rank-gap"
    goal = Goal("fingers", DEATH_PUNCH.id)
    assert earliest_schedule(house, student("samurai", 1, PUNCH_STYLE), [goal]).level == 3
    attacker = Fighter("fighter", 5, PUNCH_STYLE, PUNCH_STYLE.maneuvers)
    odds = round_odds(house, Scenario(attacker, Foe(5), (DEATH_PUNCH.id,)))
    assert odds.mean_damage == 5 * 3.5 / 2
    assert house_marks(house, PUNCH_STYLE) == ["Five Finger Death Punch"]


def test_a_carried_entry_works_in_its_own_style_alone(book):
    elsewhere, style, clashes = rename_clashing_entries(book, send(book, PUNCH_RULES, PUNCH_STYLE))
    elsewhere = pickle.loads(pickle.dumps(elsewhere))
    assert check_style(elsewhere, style) == []
    assert clashes == []
    assert list(elsewhere.listed.maneuvers) == list(book.maneuvers)
    assert DEATH_PUNCH.id not in roll_style(elsewhere, Random(1)).maneuvers


def test_two_entries_with_one_id_are_both_kept(book):
    weak = replace(DEATH_PUNCH, success=(Effect("damage", 2),))
    mine = house_ruled(book, HouseRules(entries=Entries((weak,))))
    character = attach_entries(house_ruled(book, PUNCH_RULES), adept("monk", 9, PUNCH_STYLE))
    mine, character, (clash,) = rename_clashing_entries(mine, character)
    assert "kept as Five Finger Death Punch (2)" in clash
    assert mine.maneuvers[DEATH_PUNCH.id] == weak
    assert mine.maneuvers[character.knows("maneuver")[-1]].success == DEATH_PUNCH.success


def test_spent_uses_and_skills_follow_a_renamed_maneuver(book):
    weak = replace(DEATH_PUNCH, success=(Effect("damage", 2),))
    mine = house_ruled(book, HouseRules(entries=Entries((weak,))))
    skills = Skills(levels={DEATH_PUNCH.id: 3, "style": 2}, repeats={DEATH_PUNCH.id: 4})
    monk = replace(adept("monk", 9, PUNCH_STYLE), skills=skills, used_today=(DEATH_PUNCH.id,))
    _, monk, _ = rename_clashing_entries(mine, attach_entries(house_ruled(book, PUNCH_RULES), monk))
    renamed = f"{DEATH_PUNCH.id}-2"
    assert monk.used_today == (renamed,)
    assert monk.skills == Skills(levels={renamed: 3, "style": 2}, repeats={renamed: 4})


def test_a_cloth_in_hand_follows_its_renamed_maneuver(book):
    def with_sash(rank):
        sash = replace(book.maneuvers["steel-cloth"], id="sash", name="Sash", rank=rank)
        return house_ruled(book, HouseRules(entries=Entries((sash,))))

    style = replace(PUNCH_STYLE, maneuvers=("sash",))
    monk = attach_entries(with_sash(1), adept("monk", 9, style, weapon_in_hand="sash"))
    _, monk, _ = rename_clashing_entries(with_sash(2), monk)
    assert monk.weapon_in_hand == "sash-2"


def test_a_changed_form_arrives_as_stated_numbers(book):
    harder = HouseRules(entries=Entries(forms=(replace(book.forms["hard"], attacks=3),)))
    elsewhere, style, clashes = rename_clashing_entries(book, send(book, harder, IRON_CRANE))
    assert len(clashes) == 1
    assert style_numbers(elsewhere, style).attacks.value == 4
    assert style_numbers(elsewhere, IRON_CRANE).attacks.value == 2


def test_a_secret_house_maneuver_is_not_carried_to_a_player(book):
    style = send(book, PUNCH_RULES, replace(PUNCH_STYLE, secrets=(DEATH_PUNCH.id,)))
    assert "Punch" not in str(style_to_json(players_copy(house_ruled(book, PUNCH_RULES), style)))


def test_what_a_change_affects(book):
    exact = house_ruled(book, HouseRules(options=Options(exact_damage=True, slots_per_level=1)))
    odd = replace(IRON_CRANE, form="hard-soft")
    quick = student("samurai", 1, "karate", learned=[(1, "karate"), (1, "karate", "feint")])
    found = list(describe_impact(book, exact, [IRON_CRANE, odd, quick, student("monk", 1)]))
    assert [thing for thing, _ in found] == [odd, quick]
    assert "1d8, Foot becomes AC 7, 2 attacks, 2d4-1" in found[0][1]


def test_every_option_is_on_offer():
    assert set(OPTIONS) == set(Options.__annotations__) - {"extra"}


def test_a_ninja_keeps_another_tables_second_class(book):
    def with_bushi(slots):
        bushi = replace(book.classes["bushi"], slots=slots)
        return house_ruled(book, HouseRules(entries=Entries(classes=(bushi,))))

    ninja = attach_entries(with_bushi(9), student("ninja", 1, second_class="bushi"))
    mine, ninja, _ = rename_clashing_entries(with_bushi(2), ninja)
    assert character_class(mine, ninja).slots == 9
    assert slots_at(mine, ninja, 1).value == 9 + book.classes["ninja"].slots
    assert with_class(mine, ninja, "ninja").second_class == "bushi-2"
    assert "second-class" not in [each.code for each in check_character(mine, ninja)]


def test_an_npc_can_be_rolled_for_a_style_with_no_id(book):
    style = roll_style(book, Random(1))
    npc = roll_npc(book, Random(1), style, "samurai", 20)
    assert set(npc.knows("maneuver")) == set(style.maneuvers)
