import json
from dataclasses import replace

import pytest

from designer.rules import Goal, RuleError, check_character, is_legal, players_copy, style_numbers
from designer.rules.characters import combining
from designer.rules.characters.character import Lesson, Plan, Skills
from designer.rules.characters.copies import list_differences, update_copy
from designer.rules.characters.ledger import Ledger
from designer.rules.characters.lessons import at_level, learn
from designer.rules.characters.planner import aim_at, goal_level, plan_ledger
from designer.rules.characters.todo import list_tasks
from designer.rules.fighters.secrecy import hide_secrets
from designer.rules.fights.secret_marks import gather_marks
from designer.rules.styles.secrets import find_given_away
from designer.storage import style_to_json
from designer.storage.formats.character_file import character_to_json
from tests.samples import SECRET_SCHOOL, adept, student

PARTS = {"armor_class": "kung-fu", "attacks": "karate", "damage": "karate", "body_part": "karate"}


def follow_plan(book, style, level):
    return at_level(book, aim_at(book, student("samurai", 1, style), [Goal("heron")]), level)


def test_a_players_copy_has_only_the_ranks_of_the_secrets(book):
    copy = players_copy(book, SECRET_SCHOOL)
    text = json.dumps(style_to_json(copy)).lower()
    assert not any(trace in text for trace in ("stunning", "paralyzing", "fox", "rolls"))
    assert [(each.rank, each.name) for each in book.in_learning_order(copy.maneuvers)][2:] == [
        (2, "A secret of the school"),
        (3, "A secret of the school"),
    ]
    assert is_legal(book, copy)
    assert find_given_away(book, replace(SECRET_SCHOOL, notes="Fear the stunning touch")) == [
        "Stunning Touch"
    ]


def test_a_later_copy_reveals_a_secret_without_loss(book):
    character = follow_plan(book, players_copy(book, SECRET_SCHOOL), 2)
    assert Ledger(book, character).spent(2) == 4
    later = players_copy(book, replace(SECRET_SCHOOL, secrets=("paralyzing-touch",)))
    assert list_differences(book, character, later) == ["It reveals Stunning Touch"]
    after = update_copy(book, character, later)
    assert after.knows("maneuver")[-1] == "stunning-touch"
    assert (Ledger(book, after).spent(2), check_character(book, after)) == (4, [])
    whole = update_copy(book, after, SECRET_SCHOOL)
    assert [lesson.subject for lesson in whole.pending(whole.plan)] == ["paralyzing-touch"]


def test_a_players_character_shows_only_the_secrets_that_it_has_learned(book):
    copy = hide_secrets(book, replace(follow_plan(book, SECRET_SCHOOL, 2), played_by="player"))
    text = json.dumps(character_to_json(copy))
    assert "stunning-touch" in text
    assert not any(trace in text for trace in ("paralyzing", "fox"))
    assert len(copy.pending(copy.plan)) == 1
    updated = update_copy(book, copy, players_copy(book, SECRET_SCHOOL))
    assert "stunning-touch" in updated.knows("maneuver")
    assert list_differences(book, copy, players_copy(book, SECRET_SCHOOL)) == []


def test_a_changed_or_deleted_style_is_shown_and_left_alone(book):
    character = follow_plan(book, SECRET_SCHOOL, 1)
    newer = replace(SECRET_SCHOOL.dropping("feint").adding("fall"), form="hard")
    (task,) = (each for each in list_tasks(book, character, {"heron": newer}) if each.style)
    assert all(words in task.message for words in ("becomes Hard", "adds Fall", "drops Feint"))
    assert task.remedies[0][1].styles["heron"] == newer
    assert any("not in your library" in each.message for each in list_tasks(book, character, {}))


def test_combining(book):
    master = adept("samurai", 12, "karate", "kung-fu")
    style = combining.combine_styles(book, master, "Two Rivers", ["karate", "kung-fu"], PARTS)
    assert style_numbers(book, style).summary == "AC 6, 3 attacks, 1d6, Hand"
    assert len(style.maneuvers) == 6 + 8 - 2
    founder = combining.create_style(master, replace(style, id="two"))
    assert (Ledger(book, founder).spent(12), founder.style_in_use) == (0, "two")
    gapped = replace(style.dropping("flying-kick", "crushing-blow", "locking-block"), id="two")
    assert is_legal(book, gapped)
    pupil = learn(book, student("bushi", 1, gapped), [Lesson("style", "two")])
    assert Ledger(book, pupil).spent(1) == 1


def test_combining_says_what_is_missing(book):
    master = adept("samurai", 12, "karate", "kung-fu")
    short = replace(
        master, lessons=tuple(each for each in master.lessons if each.subject != "ironskin")
    )
    with pytest.raises(RuleError, match="Missing: Ironskin of Kung-Fu"):
        combining.combine_styles(book, short, "Two Rivers", ["karate", "kung-fu"], PARTS)
    assert "a second style" in combining.why_not_combined(book, adept("monk", 9, "karate"))


def test_an_open_addition_is_not_taken_for_the_secret(book):
    character = follow_plan(book, players_copy(book, SECRET_SCHOOL), 2)
    wider = players_copy(book, SECRET_SCHOOL.adding("flying-kick"))
    assert list_differences(book, character, wider) == ["It adds Flying Kick"]
    assert update_copy(book, character, wider).lessons == character.lessons


def test_dropped_maneuvers_and_skills_give_no_secret_away(book):
    dropped = replace(SECRET_SCHOOL.dropping(*SECRET_SCHOOL.secrets), secret_notes="")
    skilled = student("monk", 1, SECRET_SCHOOL, skills=Skills(levels={"paralyzing-touch": 2}))
    for character in (student("monk", 1, dropped), skilled):
        assert "paralyzing" not in json.dumps(character_to_json(hide_secrets(book, character)))


def test_a_secret_marked_since_in_the_library_is_hidden_too(book):
    character = student("monk", 1, replace(SECRET_SCHOOL, secrets=(), secret_notes=""))
    copy = hide_secrets(book, gather_marks(book, [SECRET_SCHOOL]).mark(character))
    assert "paralyzing" not in json.dumps(character_to_json(copy))


def test_a_combined_style_cannot_come_before_its_parts(book):
    master = adept("samurai", 12, "karate", "kung-fu")
    style = combining.combine_styles(book, master, "Two Rivers", ["karate", "kung-fu"], PARTS)
    founder = combining.create_style(master, replace(style, id="two"))
    short = replace(
        founder, lessons=tuple(each for each in founder.lessons if each.subject != "ironskin")
    )
    assert [task.message for task in check_character(book, short)] == [
        "Two Rivers waits for Ironskin."
    ]


CRANE = replace(
    SECRET_SCHOOL, id="crane", maneuvers=("pain-touch", "prone-fighting"), secrets=("pain-touch",)
)
WILLOW = replace(CRANE, id="willow", maneuvers=("pain-touch", "instant-stand"), secrets=())


@pytest.mark.parametrize("teacher", ["crane", "willow"])
@pytest.mark.parametrize("level", [1, 9])
def test_a_secret_that_another_style_teaches_openly_breaks_no_rule(book, teacher, level):
    lessons = (
        Lesson("maneuver", "pain-touch", 2, teacher),
        Lesson("maneuver", "prone-fighting", 4, "crane"),
        Lesson("maneuver", "instant-stand", 6, "willow"),
    )
    plan = Plan(goals=(Goal("crane"),), lessons=lessons)
    pupil = student("samurai", 1, CRANE, WILLOW, learned=[(1, "crane"), (1, "willow")])
    copy = hide_secrets(book, at_level(book, pupil.with_plan(plan), level))
    ledger = plan_ledger(book, copy)
    assert not ledger.faults
    assert (ledger.spent(9), goal_level(ledger, Goal("crane"))) == (5, 4)
    (told,) = (each for each in ledger.entries if each.lesson.subject == "pain-touch")
    (secret,) = (each for each in ledger.entries if each.lesson.subject.startswith("secret"))
    assert (told.lesson.style, told.slots) == ("willow", 1)
    assert told.lesson.level != secret.lesson.level
    assert hide_secrets(book, copy) == copy


def test_a_players_copy_still_breaks_the_rules_that_the_dms_does(book):
    learned = [(1, "crane"), (1, "crane", "prone-fighting")]
    copy = hide_secrets(book, student("samurai", 1, CRANE, WILLOW, learned=learned))
    assert [fault.code for fault in Ledger(book, copy).faults] == ["out-of-order"]


def test_a_secret_of_two_schools_is_paid_for_once(book):
    pupil = student("samurai", 1, CRANE, replace(WILLOW, secrets=CRANE.secrets))
    copy = hide_secrets(book, aim_at(book, pupil, [Goal("crane"), Goal("willow")]))
    ledger = plan_ledger(book, copy)
    assert (ledger.faults, ledger.spent(20)) == ([], 5)


def test_a_secret_that_is_learned_is_not_paid_for_again_in_the_plan(book):
    learned = [(1, "crane"), (1, "willow"), (1, "crane", "pain-touch")]
    plan = Plan(lessons=(Lesson("maneuver", "pain-touch", 2, "willow"),))
    pupil = student("samurai", 1, CRANE, WILLOW, learned=learned, plans=(plan,))
    assert plan_ledger(book, hide_secrets(book, pupil)).spent(20) == 3
