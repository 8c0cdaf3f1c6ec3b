"""Ordinary text that looks like a style's facts, and is not."""

import pytest

from designer.exchange import read_styles
from designer.rules import standard_rulebook

BOOK = standard_rulebook()
OX = "Ox\nForm: Hard\nMethod: Kick\n"


def read_one(text):
    (reading,) = read_styles(BOOK, text).readings
    return reading


@pytest.mark.parametrize(
    "text",
    [
        *("Maneuvers: Feint 2d8", "Maneuvers: Feint, 2d8", "Maneuvers:\nFeint\n2d8"),
        *("Maneuvers: Feint AC +2", "Maneuvers:\nFeint\t2d8", "Weapon damage: 1d6\nFeint"),
        *("Feint\nTraining takes 1d4 months.", "Feint\nAt level 9: 3 attacks"),
        *("Movement: 6\nManeuvers: Feint", "Maneuvers: Feint\nMove: 3", 'Feint\nMove 6"'),
        *("Speed: 30\nFeint", "Feint\nLeap 10'", "Feint\nPush 3 feet"),
        *("Feint\nRivals: Iron Fist, Kick 2", "Feint\nImmune to Choke Hold"),
        "Feint\nRoll 1d6:\n1-3 Leap\n4-6 Speed",
        *("Feint\nOnly with Leap.", "Feint\nOnly with Leap", "Feint\nWith Leap only."),
        *("Feint\nOr Leap.", "Feint\nAs Leap.", "Feint\nSee also Leap.", "Feint\nLeap is lost."),
        *("Feint\nSpeed is everything.", "Feint\nEnemies: the Iron Fist clan"),
        *("Feint\nOnly with a spear.", "Feint\nMaster Ho (AC 2) knows Levitation."),
        *("Feint\nRivals use:\nChoke Hold\nHurl", "Feint\nRivals use:\n\nLeap"),
        *("Feint\n// Leap", "Feint // Leap", "Maneuvers:\n- Feint\n// - Leap", "Feint\n// AC: 5"),
        *(
            "Feint\n// Maneuvers: Leap",
            "Feint\n/* Leap */",
            "Feint\n<!-- Leap -->",
            "Feint\n% Leap",
        ),
        *("Feint\nWith Leap.", "Maneuvers: Feint\nWith Leap and Fall", "Feint. With Leap."),
        *("Feint\nOn a Hurl.", "Feint\nWith a spear.", "Feint\nNickname: Iron Fist"),
        *("Feint\nWeak against: Leap, Fall", "Feint\nWeak against:\n- Leap\n- Fall"),
        *("Feint\nWeak against: Tiger Paw, Leap", "Feint\nRival techniques: Leap, Fall"),
        *("Feint\nRival school:\nLeap", "Feint\n### Weaknesses\n- Leap", "Feint\nMotto: Speed"),
        *("Feint\nGoes well with:\nLeap\nFall", "Feint\nGoes well with: Leap, Fall"),
        *("Feint\nBanned:\n- Leap\n- Fall", "Feint\nSayings: Speed is everything"),
        *("Feint\nNot taught:\n\nLeap", "Feint\nBased on Iron Fist.", "Maneuvers: Feint or Leap"),
    ],
)
def test_it_is_not_taken_but_flagged_and_kept(text):
    reading = read_one(OX + text)
    assert (reading.style.maneuvers, reading.style.stats) == (("feint",), None)
    assert not reading.style.weapons
    assert reading.doubts or reading.remarks
    assert reading.style.notes


@pytest.mark.parametrize(
    "text",
    [
        "Maneuvers: Movement 6",
        "Maneuvers:\nMovement: 6",
        "Kick: 1\nMovement: 6",
        "Feint\nMovement 6",
        "Movement 6 (Speed)",
        "Novice: Speed",
        "Feint\nAdvanced students:\nSpeed",
        "Speed, Tiger Leap.",
        "Feint\nMovement:\nSpeed",
        "Feint\n1st level:\nSpeed",
        "Maneuvers:\nOffensive:\nIron Fist\nDefensive:\nSpeed",
        "Maneuvers:\nHard:\nIron Fist\nSoft:\nSpeed",
    ],
)
def test_a_label_or_a_list_leaves_no_doubt_of_a_maneuver(text):
    assert "speed" in read_one(OX + text).style.maneuvers


@pytest.mark.parametrize(
    "text",
    [
        "Maneuvers:\nCircle Kick\nDamage: 2d8",
        "Maneuvers: Ironskin, AC 6",
        "Kick damage: 2d8",
        "Maneuvers: Feint\n\nBob wrote:\nAC 5",
        "Maneuvers: Feint\n\n[quote]Leap, Speed[/quote]",
    ],
)
def test_what_may_not_be_the_styles_own_is_asked_about(text):
    assert any(remark.endswith("?") for remark in read_one(OX + text).remarks)


@pytest.mark.parametrize(
    "text",
    [
        OX + "Weapons:\n\nKatana\n\nManeuvers:\n\nFeint",
        OX + "Feint\n\nHistory\nIt is old.\n\nWeapons: Katana",
        "Name,Form,Method\nOx,Hard,Kick\n\nWeapons: Katana\n\nManeuvers: Feint",
    ],
)
def test_a_labelled_list_is_read_after_a_blank_line(text):
    style = read_one(text).style
    assert (style.weapons, style.maneuvers) == (("katana",), ("feint",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ox      Elk\nForm: Hard    Form: Hard\nMethod: Kick    Method: Kick", "several styles"),
        ("Level,AC,Attacks,Damage\n1,10,1,1d3", "row of rules"),
    ],
)
def test_what_is_not_one_style_is_refused(text, cause):
    assert cause in read_one(text).fault


def test_a_secret_that_is_only_spoken_of_is_not_in_the_open_notes():
    style = read_one(f"{OX}Maneuvers: Feint, Leap; counters: Feint\nSecrets: Feint").style
    assert "Feint" not in style.notes


def test_dice_between_a_list_and_the_other_numbers_are_the_styles():
    assert read_one("Ox: sai, 1d6, AC 7, 2 attacks, Feint").style.stats.damage == "1d6"


def test_a_question_mark_after_a_maneuver_is_told():
    assert "question mark" in read_one(f"{OX}Maneuvers: Feint, Leap?").remarks[0]


@pytest.mark.parametrize(
    "text",
    [
        *("[x] Feint\n[ ] Leap", "- ☑ Feint\n- ☐ Leap", "Feint ✓\nLeap ✗"),
        "Feint\nBanned weapons: spear, sai",
    ],
)
def test_what_is_plainly_not_taught_is_only_kept(text):
    reading = read_one(OX + text)
    assert (reading.style.maneuvers, reading.style.weapons, reading.doubts) == (("feint",), (), ())
    assert reading.style.notes == text.partition("\n")[2]


def test_a_name_with_a_colon_keeps_its_maneuvers():
    _, elk = read_styles(BOOK, f"{OX}Feint\n\nElk:\nSoft, Lock\nFall").styles
    assert (elk.name, elk.maneuvers) == ("Elk", ("fall",))


def test_a_posters_name_is_not_taken_unasked():
    assert "not line 3" in read_one(f"dragonfan\nJoined: 2004\n{OX}").remarks[0]


@pytest.mark.parametrize("label", ["Kata", "Curriculum", "Lessons", "Abilities", "Maneuver list"])
@pytest.mark.parametrize("between", [" ", "\n- "])
def test_a_label_that_speaks_of_teaching_heads_a_list_of_maneuvers(label, between):
    reading = read_one(f"{OX}{label}:{between}Feint,{between}Iron Fist")
    assert reading.style.maneuvers == ("feint", "iron-fist")


@pytest.mark.parametrize("label", ["Features", "Options", "Benefits", "Stances", "Mvrs", "Allows"])
@pytest.mark.parametrize("between", [" ", "\n- "])
def test_a_plain_list_under_an_unknown_label_is_taken_and_asked_about(label, between):
    reading = read_one(f"{OX}{label}:{between}Feint,{between}Iron Fist")
    assert reading.style.maneuvers == ("feint", "iron-fist")
    assert reading.remarks[0] == f'What follows "{label}" is taken as taught by the style. Is it?'


def test_what_may_be_the_end_of_a_wrapped_sentence_is_taken_and_asked_about():
    reading = read_one(f"{OX}with Feint and Leap")
    assert reading.style.maneuvers == ("feint", "leap")
    assert reading.remarks[0].endswith("Is it?")


@pytest.mark.parametrize(
    "text",
    [
        "Maneuvers: Feint // Fall // Leap",
        "Feint\n// Hurl\nFall\nLeap",
        "Foes: Hurl; Feint, Fall, Leap",
    ],
)
def test_a_list_goes_on_past_what_is_not_taught(text):
    assert read_one(OX + text).style.maneuvers == ("feint", "fall", "leap")
