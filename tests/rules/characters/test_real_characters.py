"""Race, bonuses to saves, least scores, and hit points that make sense."""

from dataclasses import replace
from random import Random

import pytest

from designer.rules import Character, InputError, fighter_of
from designer.rules.book.classes import ABILITIES, Abilities, CharacterClass
from designer.rules.characters.character import Lesson, Plan
from designer.rules.characters.house_entries import tell_house_rules
from designer.rules.characters.lessons import level_gain, with_abilities, with_level
from designer.rules.characters.npc import roll_npc
from designer.rules.characters.sample import make_sample_character
from designer.rules.characters.todo import list_tasks
from designer.rules.fighters.enlisting import enlist
from designer.rules.text.sheet import list_improvements, make_sheet
from designer.storage.arrivals import Fitter
from designer.storage.formats.style_file import WITH_STYLES
from tests.samples import adept, student


def find_tasks(book, character, code):
    return [task for task in list_tasks(book, character, book.styles) if task.code == code]


def test_a_bonus_to_all_saves_adds_to_one_for_a_single_save(book):
    # A level-5 fighter saves on 11, 12, 13, 13 and 14.
    dwarf = student("bushi", 5, race="korobokuru", save_bonuses={"all": 1, "spells": 4})
    sheet = make_sheet(book, dwarf)
    assert [save.value for save in sheet.saves.values()] == [10, 11, 12, 12, 9]
    assert str(sheet.saves["spells"]).endswith("- 1 bonus to all saves - 4 bonus against spells")
    assert list(enlist(book, fighter_of(book, dwarf), "a").saves.values()) == [10, 11, 12, 12, 9]
    assert sheet.rank == "Level 5 korobokuru bushi"
    assert list(sheet.scores) == ["Str", "Int", "Wis", "Dex", "Con", "Cha"]


def test_a_bonus_to_no_known_save_is_refused():
    with pytest.raises(InputError, match="spells or all"):
        Character(save_bonuses={"poison": 1})


@pytest.mark.parametrize(
    ("classes", "needs"),
    [
        (("monk", ""), "Strength 15, Wisdom 15, Dexterity 15 and Constitution 11"),
        (("ninja", "sohei"), "Strength 13, Intelligence 15, Dexterity 14 and Charisma 14"),
    ],
)
def test_to_do_warns_of_low_scores_and_raises_them(book, classes, needs):
    weakling = student(classes[0], 1, second_class=classes[1])
    (task,) = find_tasks(book, weakling, "low-scores")
    assert task.message.endswith(f"needs at least {needs}.")
    assert find_tasks(book, task.remedies[0][1], "low-scores") == []


def test_rolled_yakuza_have_the_least_scores(book):
    rolled = [
        roll_npc(book, Random(seed), book.styles["karate"], "yakuza", 1) for seed in range(20)
    ]
    lowest = {each: min(getattr(npc.abilities, each) for npc in rolled) for each in ABILITIES}
    wanted = {"intelligence": 15, "dexterity": 15, "charisma": 16}
    assert {each: lowest[each] for each in wanted} == wanted


def test_an_older_house_class_gets_least_scores_unless_they_were_cleared(book):
    for given, strength in ((None, 15), ({}, 3)):
        written = WITH_STYLES.encode(replace(book.classes["monk"], least_scores=given))
        assert WITH_STYLES.decode(written, CharacterClass).least_score("strength") == strength


def test_hit_points_follow_constitution_and_stay_within_the_dice(book):
    sample = make_sample_character(book)
    # Constitution 18 is +4 on each of a samurai's five d10s.
    hardy = with_abilities(book, sample, Abilities(constitution=18))
    assert hardy.hit_points == 36 + 20
    assert with_level(book, hardy, 1).hit_points == 10 + 4
    assert find_tasks(book, sample, "low-scores") == []


def test_more_hit_points_than_the_dice_give_are_warned_of(book):
    gain = level_gain(book, student("wu-jen", 1), 2)
    assert (bool(gain.warn_of(44)), gain.warn_of(4), bool(gain.warn_of(0))) == (True, "", True)
    (task,) = find_tasks(book, student("bushi", 2, hit_points=21), "many-hit-points")
    assert task.remedies[0][1].hit_points == 20


def test_a_mistyped_class_is_told_of_and_mended(book):
    fitter = Fitter(book)
    mistyped = fitter.fit(student("samurai.", 3))
    assert 'no class called "samurai."' in fitter.clashes[0]
    (task,) = find_tasks(book, mistyped, "unknown-class")
    assert task.remedies[0][1].character_class == "samurai"


def test_each_ready_maneuver_is_listed_once_with_a_button(book):
    plan = Plan(lessons=(Lesson("maneuver", "feint", 1, "karate"),))
    pupil = student("bushi", 1, "karate", learned=[(1, "karate")], plans=(plan,))
    tasks = find_tasks(book, pupil, "plan-due") + find_tasks(book, pupil, "ready")
    learned = [after.knows("maneuver") for task in tasks for _, after in task.remedies]
    assert learned == [["feint"], ["circle-kick"], ["iron-fist"], ["meditation"]]


def test_a_new_rate_is_said_in_attacks(book):
    monk = adept("monk", 5, "kung-fu")
    news = list_improvements(book, monk, replace(monk, level=6), "book")
    assert "You now make 2 and 3 attacks in turn." in news


def test_the_rule_set_is_named_and_multiverser_brings_its_skills(book):
    in_myworld = replace(book, options=replace(book.options, rule_set="myworld"), printed=book)
    monk = adept("monk", 1, "karate")
    assert tell_house_rules(in_myworld, monk) == "MyWorld rules."
    monk = replace(monk, skills=replace(monk.skills, strike_value=2))
    strike_value, basic, *_ = make_sheet(book, monk, "multiverser").skills
    # Karate has 3 attacks.
    assert (strike_value.value, basic.value) == ("2", "SAL 1, 6 a minute")
    assert not make_sheet(book, monk).skills
