"""Styles in the layouts that people publish them in."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from designer.exchange import read_styles, to_text
from designer.exchange.reading import tell_ready_made_names
from designer.exchange.text_files import read_text_file
from designer.rules import HouseRules, Style, house_ruled, standard_rulebook, style_numbers
from designer.rules.book.entries import Entries
from tests.exchange.typed_variations import MANEUVERS, NUMBERS, OX, REFUSED, TABLE, TITLES

BOOK = standard_rulebook()
NOTES = Path(__file__).parents[1] / "cases/notes"
CASES = [json.loads(line) for line in (NOTES / "expected.jsonl").read_text().splitlines()]
REFUSED_FILES = {
    "second-edition-lines.txt": "second edition",
    "second-edition-table.txt": "second edition",
    "tabletop-json.txt": "another app",
    "script-object.txt": "program code",
    "script-arrays.txt": "program code",
    "one-sentence.txt": "several styles",
}


def add_maneuvers(*places):
    """Return rules with a Block method, and a maneuver for each name, method and rank."""
    block = replace(BOOK.methods["push"], id="block", name="Block")
    maneuvers = []
    for name, method, rank in places:
        own = {"id": name.lower().replace(" ", "-"), "name": name, "method": method, "rank": rank}
        maneuvers.append(replace(BOOK.maneuvers["feint"], **own))
    entries = Entries(maneuvers=tuple(maneuvers), methods=(block,))
    return house_ruled(BOOK, HouseRules("Ours", entries=entries))


WITH_BLOCK = add_maneuvers(("Parry", "block", 1), ("Parry All", "block", 2))


def read_one(text, book=BOOK):
    (reading,) = read_styles(book, text).readings
    return reading


def read_file(name, book=BOOK):
    return read_styles(book, read_text_file(NOTES / name)).readings


def describe(book, style):
    numbers = style_numbers(book, style)
    return {
        **vars(style),
        "armor_class": numbers.armor_class.value,
        "attacks": numbers.attacks.value,
        "damage": str(numbers.damage),
        "body_part": numbers.body_part,
    }


def check_style_against(book, style, expected):
    found = describe(book, style)
    for key, value in expected.items():
        if key in ("weapons", "maneuvers"):
            assert sorted(found[key]) == sorted(value)
        elif key != "unknown":
            assert found[key] == value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_published_layout_is_read_right_or_refused_with_the_cause(case):
    readings = read_file(case["file"])
    if cause := REFUSED_FILES.get(case["file"]):
        assert case["may_refuse"]
        assert readings
        assert all(cause in reading.fault for reading in readings)
        return
    for reading, expected in zip(readings, case["styles"], strict=True):
        check_style_against(BOOK, reading.style, expected)
        unknown = {doubt.text for doubt in reading.doubts if doubt.among == "maneuvers"}
        assert unknown >= set(expected.get("unknown", ()))


@pytest.mark.parametrize("case", [each for each in CASES if "second" in each["file"]])
def test_the_second_edition_is_read_by_its_own_ranks_where_the_rules_have_block(case):
    parries = {"Block 1": "parry", "Block 2": "parry-all"}
    for reading, expected in zip(read_file(case["file"], WITH_BLOCK), case["styles"], strict=True):
        taught = [*expected["maneuvers"], *(parries[each] for each in expected.get("unknown", ()))]
        check_style_against(WITH_BLOCK, reading.style, {**expected, "maneuvers": taught})
        assert any("second edition" in remark for remark in reading.remarks)


def test_speed_is_movement_5_there_and_a_rank_that_is_not_known_is_not_guessed():
    reading = read_one(f"{OX}Block 1; Movement 5, 6", WITH_BLOCK)
    assert reading.style.maneuvers == ("parry", "speed")
    assert [doubt.text for doubt in reading.doubts] == ["Movement 6"]


@pytest.mark.parametrize(
    "sign",
    [
        "Elk (soft, lock): Block 1",
        "Elk (soft, lock): Movement 5 (Speed)",
        "All from the 2nd edition.",
    ],
)
def test_ranks_that_moved_are_doubted_beside_a_sign_of_the_second_edition(sign):
    ox = read_styles(BOOK, f"{OX}Movement 1, 4\n\n{sign}").readings[0]
    assert ox.style.maneuvers == ("feint",)
    assert [doubt.text for doubt in ox.doubts] == ["Movement 4"]


def test_a_shared_rank_is_the_printed_maneuvers_or_else_a_doubt():
    book = add_maneuvers(("Slap", "strike", 1), ("Twin Kick", "kick", 4), ("Axe Kick", "kick", 4))
    reading = read_one(f"{OX}Strike 1, Kick 4, all Kick maneuvers", book)
    assert reading.style.maneuvers == ("iron-fist", "circle-kick", "flying-kick", "backward-kick")
    (doubt,) = reading.doubts
    assert all(name in doubt.cause for name in ("Twin Kick", "Axe Kick"))


@pytest.mark.parametrize("name", ["No Shadow Kick", "Leap of Faith", "Kick 9", "Who Goes There?"])
def test_a_house_maneuver_reads_back_whatever_its_name(name):
    book = add_maneuvers((name, "kick", 4))
    style = Style("Ox", "hard", "kick", maneuvers=("feint", name.lower().replace(" ", "-"), "leap"))
    assert read_one(to_text(book, style), book).style == style


@pytest.mark.parametrize("title", TITLES)
def test_a_name_comes_without_what_is_around_it(title):
    assert read_one(f"{title}\nForm: Hard\nMethod: Kick").name == "Drunken Ox"


@pytest.mark.parametrize(
    "name", ["7 Stars", "Way of the Ox", "Stand by the Wall", "St. Elmo", "Ox (North)"]
)
def test_a_name_that_only_looks_dressed_is_left_whole(name):
    assert read_one(f"{name}\nHard, Kick").name == name


@pytest.mark.parametrize("text", NUMBERS)
def test_ways_to_type_the_numbers(text):
    assert style_numbers(BOOK, read_one(OX + text).style).summary == "AC 6, 3 attacks, 1d10, Foot"


@pytest.mark.parametrize(("text", "taught", "flagged"), MANEUVERS)
def test_ways_to_type_the_maneuvers(text, taught, flagged):
    reading = read_one(OX + text)
    assert set(reading.style.maneuvers) == set(taught.split())
    assert style_numbers(BOOK, reading.style).summary == "AC 8, 2 attacks, 1d8, Foot"
    assert {doubt.text for doubt in reading.doubts} >= set(flagged)
    assert all(words in reading.style.notes for words in flagged)


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_what_cannot_be_read_safely_is_refused(text, cause):
    assert cause in read_one(text).fault


def test_notes_beside_code_are_still_read():
    code, elk = read_styles(BOOK, 'x = [\n  ["Ox", "hard"],\n]\nElk (soft, lock): Lock 1').readings
    assert (code.lines, elk.style.name) == ((1, 2, 3), "Elk")


@pytest.mark.parametrize(
    "text", ["Taught by Old Po.", "Feint; taught by Old Po", "Taught by Old Po, who is blind."]
)
def test_taught_by_names_the_master(text):
    assert read_one(OX + text).style.master == "Old Po"


def test_a_table_with_numbering_bylines_and_footnotes():
    found = read_styles(BOOK, TABLE)
    ox, elk = found.styles
    assert (ox.name, ox.maneuvers, ox.stats) == ("Ox", ("circle-kick", "flying-kick"), None)
    assert ox.notes == "Maneuvers: Kick 1[1], 2\n* Northern only\n[1] See page 4"
    assert (elk.name, elk.method, elk.maneuvers, elk.stats) == ("Elk", "lock", (), None)
    assert "by Ben" in elk.notes
    assert found.stray == ()


def test_a_header_may_lack_the_corner_over_the_names():
    text = "AC\tAtt\tDmg\nOx\t7\t2\td6\nElk\t6\t1\td4"
    found = [(style.name, style.stats.armor_class) for style in read_styles(BOOK, text).styles]
    assert found == [("Ox", 7), ("Elk", 6)]


def test_a_later_column_is_not_taken_for_the_names():
    text = "Form,Method,Region\nHard,Kick,North\nSoft,Lock,South"
    assert [style.name for style in read_styles(BOOK, text).styles] == ["Unnamed style"] * 2


def test_prose_stays_whole():
    (reading,) = read_file("forum-post.txt")
    post = (NOTES / "forum-post.txt").read_text().strip()
    assert reading.style.notes == post
    assert [doubt.text for doubt in reading.doubts] == [post]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Students later learn Backward Kick from the abbot, if they are worthy.", "Backward Kick"),
        ("Kick 1-3\n\nNB: the school does not teach Flying Kick.", "Flying Kick is not taught"),
        ("Att Mod: +1", "line 2"),
        ("In the old days it was said that it gave AC 5 to those who knew it.", "line 2"),
        ("Maneuvers (3): Kick 1-2", "as 3, but 2"),
        ("AC-7", "gives AC 3"),
        ("AC Mod: 4 (AC 7)", "gives AC 6"),
        ("Kick 1\n\nNorthern branch\nLeap, Speed", "line 5 are left out"),
    ],
)
def test_a_fact_that_may_have_been_missed_gets_a_remark(text, words):
    assert any(words in remark for remark in read_one(OX + text).remarks)


@pytest.mark.parametrize(
    "text",
    ["Feint (secret), Leap (only on sand)", "Movement 1, Leap (only on sand)\nSecrets: Feint"],
)
def test_a_line_that_is_kept_whole_gives_no_secret_away(text):
    style = read_one(OX + text).style
    assert (style.secrets, style.notes) == (("feint",), "")
    assert "only on sand" in style.secret_notes


def test_a_stacked_table_of_methods_under_prose_is_no_style():
    prose = (
        "Some words of a page that was wrapped, which name\nCircle Kick, Leap, Feint and other\n"
    )
    prose += "special maneuvers of a soft style, and odd special maneuvers. One\n"
    assert not read_styles(BOOK, f"{prose}Body Part\nKick\n1\n1\n4\nFoot\nLock\n1\n1").readings


def test_ranks_of_block_call_for_the_ready_made_rules():
    text = f"{OX}Block 1, 2"
    assert tell_ready_made_names(BOOK, text, read_styles(BOOK, text)).startswith("Block is in")
