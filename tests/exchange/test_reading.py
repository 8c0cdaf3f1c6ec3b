import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.exchange import read_styles, to_csv, to_markdown, to_text
from designer.exchange.text_files import read_text_file
from designer.rules import players_copy, roll_style, style_numbers
from designer.rules.book.style import Stats
from designer.storage import style_to_json
from tests.rules.strategies import BOOK
from tests.samples import SECRET_SCHOOL

CASES = (Path(__file__).parents[1] / "cases/typed-styles.txt").read_text(encoding="utf-8")
TAUGHT = {"choke-hold", "locking-block", "incapacitator", "feint", "all-around-sight"}
HEAD = "Name,AC,Attacks,Damage,Body part,Weapons,Maneuvers"
ROW = 'Grey Heron,7,2/1,1d6,Body,Tonfa,"Lock 1-3, Feint, Mental 2"'
# Each row's name and numbers, and the lines of its maneuvers.
TABLE_68 = [
    ("Karate, 3/1, 1d6, 8, Hand", "Strike 1, 2, 3; Kick 1; Movement 1; Mental 1"),
    ("Kung-Fu, 2/1, 1d6, 6, Hand", "Lock 1, 2, 3; Strike 1, 2; Kick 2; Movement 4; Mental 5"),
    ("Tae Kwon Do, 1/1, 1d8, 8, Foot", "Kick 1, 2, 3; Strike 1; Throw 4; Movement 5"),
    (
        "Jujutsu, 2/1, 1d6, 7, Hand",
        "Throw 1, 2, 3, 4; Movement 1, 3; Vital Area 1, 2; Mental 1, 2, 3",
    ),
]


def is_grey_heron(reading):
    style = reading.style
    return (
        not reading.doubts
        and style.name == "Grey Heron"
        and style_numbers(BOOK, style).summary == "AC 7, 2 attacks, 1d6, Body"
        and style.weapons == ("tui-fa",)
        and set(style.maneuvers) == TAUGHT
    )


def test_the_six_layouts_together():
    found = read_styles(BOOK, CASES)
    assert [is_grey_heron(each) for each in found.readings] == [True] * 6
    is_derived = [style.stats is None for style in found.styles]
    assert is_derived == [True, False, True, False, False, True]
    assert found.stray == ()
    assert [style.notes for style in found.styles] == [""] * 6


@pytest.mark.parametrize(
    "text",
    [
        *CASES.split("\n\n"),
        *[case.replace("\n", "\n\n") for case in CASES.split("\n\n")],
        "Grey Heron is a mixed lock style. It teaches Lock 1-3, "
        "Feint and All Around Sight, with the Ton-fa.",
        "**Grey Heron**\n* Armor Class: 7\n* #AT: x2\n* Dam: 1-6\n* Principal Attack: body\n* "
        "Weapon: tuifa\n* Lock 1, 2, 3\n* Movement 1\n* Mental and Physical 2",
        "## Grey Heron (H/S, Lock)\n### Weapons\nTonfa\n### Special Maneuvers\n1. Choke "
        "Hold\n2. Feint\n3. Locking Block\n4. All-round Sight\n5. Incapacitator",
        "[b]Grey Heron[/b] - 2 attacks, 1d6 damage, AC 7, Body; tonfa; Lock 1-3; Feint; Mental 2",
        "Name: Grey Heron; Form: Mixed; Principle: Lock; Weapons: "
        "tonfa; Maneuvers: Lock 1-3, Feint, Mental 2",
        "Name\tGrey Heron\nForm\tH/S\nMethod\tLock\nWeapons\tTonfa\nManeuvers\tLock "
        "1-3, Feint, Mental 2",
        "Style       AC  Att  Dmg  Part  Weapons  Maneuvers\nGrey Heron  "
        "7   2    d6   Body  tonfa    Lock 1-3, Feint, Mental 2",
        f"My styles, 1987\n\n{HEAD.upper()}\n,,,,,,\n{ROW}\n,,,,,,\n",
        f"{HEAD.replace(',', ';')}\r\nGrey Heron;7;2;1d6;Body;tui-fa;Lock "
        f"1, 2, 3, Feint, Mental 2\r\n",
        f"{HEAD}\n{ROW}".replace('"', ""),
        ',Grey Heron\nForm,H/S\nMethod,Lock\nWeapons,Tonfa\nManeuvers,"Lock 1-3, Feint, Mental 2"',
        "Name,AC,Att,Dmg,Part,Weapon,Lock,Movement,Mental\nGrey "
        'Heron,7,2,d6,Body,tonfa,"1,2,3",1,2',
        "Grey Heron\nAC +3, two attacks, 1d6, Body, tonfa\nLevel 1: Choke Hold, Feint\n"
        "[list][*]Locking Block[*]All-around Sight[*]Incapacitator[/list]",
    ],
)
def test_other_layouts_of_the_same_facts(text):
    assert [is_grey_heron(each) for each in read_styles(BOOK, text).readings] == [True]


def test_table_68_in_both_layouts_within_prose():
    heads = ["Name", "# Att.", "Damage", "AC", "Principal Attack", "Special Maneuvers"]
    stacked = list(heads)
    piped = list(heads)
    for numbers, maneuvers in TABLE_68:
        stacked += [*numbers.split(", "), *maneuvers.split("; ")]
        piped += [*numbers.split(", "), maneuvers.replace(";", "")]
    piped = [f"{cell} |" for cell in piped]
    prose = (
        "A hard style such as Karate may open with Circle Kick (1), and its armor class is poor."
    )
    combinations = (
        "Form\nAC Mod.\nDamage Mod.\nHard\n1\n4\nPrincipal Method\nAC Mod.\nKick\n1\n4\nFoot"
    )
    text = "\n".join(["The common styles", *stacked, prose, combinations, *piped, prose])
    found = read_styles(BOOK, text)
    printed = [replace(style, id="", origin="", colour="") for style in BOOK.styles.values()]
    assert [each.style for each in found.readings] == printed


def test_a_hundred_with_no_blank_lines():
    names = [f"School {number}" for number in range(100)]
    text = "".join(f"{name}\nAC 7, 2 attacks, 1d6, Hand\nKick 1\n" for name in names)
    assert [style.name for style in read_styles(BOOK, text).styles] == names


def test_what_is_not_understood_is_marked_and_kept():
    text = (
        "Tiger\nHard, Strike\nManeuvers: Iron Fsit, Tiger Leap, "
        "Feint\n\nFounded by a hermit who hated rain."
    )
    (reading,) = read_styles(BOOK, text).readings
    assert reading.style.maneuvers == ("feint",)
    assert [(doubt.text, doubt.suggestion) for doubt in reading.doubts] == [
        ("Iron Fsit", "Iron Fist"),
        ("Tiger Leap", ""),
    ]
    assert all(words in reading.style.notes for words in ("hermit", "Iron Fsit", "Tiger Leap"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEAD}\n{ROW.replace('2/1', '02-Jan')}", '"02-Jan" is a date'),
        (f"{HEAD}\n{ROW.replace('1d6', '1/6/2026')}", '"1/6/2026" is a date'),
        ("Heron\nAC: 7\nAttacks: 2026-03-01\nDamage: d6", "is a date"),
        ("Heron\nAC 7, 3/2 attacks, 1d6", "not a whole number of attacks"),
        ("Heron\nAC 7, 2 attacks\nKick 1", "or else its damage"),
    ],
)
def test_a_block_that_makes_no_style_says_why(text, cause):
    (reading,) = read_styles(BOOK, text).readings
    assert reading.style is None
    assert cause in reading.fault


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    path = tmp_path / "s.csv"
    path.write_bytes(f"{HEAD}\r\n{ROW.replace('Grey Heron', 'Löwe')}\r\n".encode(encoding))
    (style,) = read_styles(BOOK, read_text_file(path)).styles
    assert style.name == "Löwe"


TRICKY = [
    "AC: 3",
    "Notes",
    "=1+1",
    "3/1",
    "Feint",
    "**b**",
    "a\\b",
    '"q"',
    "> x",
    "# h",
    "A (H/S, Lock)",
    "'",
    "a\n\nb",
    " x ",
]
WORDS = (
    st.sampled_from(TRICKY)
    | st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=12)
    | st.text('aB *_|\\:,;"\n-#>', max_size=12)
)


@pytest.mark.long
@settings(max_examples=250)
@given(st.integers(0, 10**6), WORDS.filter(str.strip), WORDS, WORDS, WORDS)
def test_each_export_reads_back_as_the_same_style(seed, name, master, notes, secret):
    rng = Random(seed)
    style = replace(
        roll_style(BOOK, rng), name=name, master=master, notes=notes, secret_notes=secret
    )
    stats = rng.choice(
        [
            None,
            Stats(attacks=2),
            Stats(armor_class=-3, attacks=4, damage="2d4-1", body_part="Left elbow"),
            Stats(armor_class=7, attacks=2, damage="by weapon", body_part="Hand"),
        ]
    )
    style = replace(
        style,
        stats=stats,
        colour=rng.choice(["", "#A82730"]),
        secrets=style.maneuvers[: rng.randint(0, 2)],
    )
    if style.is_stated and rng.random() < 0.5:
        style = replace(
            style, form=None, method=None, combined_from=("Karate", "A, B"), allow_rule_breaks=True
        )
    other = BOOK.styles["karate"]
    for write in (to_text, to_markdown):
        text = write(BOOK, style) + "\n" + write(BOOK, other)
        assert read_styles(BOOK, text).styles == [style, replace(other, id="")]
    odd_spaces = set("\u00a0\u202f\ufeff\u200b") & set(name + master + notes + secret)
    assert odd_spaces or read_styles(BOOK, to_csv(BOOK, [style])).styles == [style]


def test_a_players_copy_reads_back_with_its_stand_ins():
    copy = players_copy(BOOK, SECRET_SCHOOL)
    assert read_styles(BOOK, to_text(BOOK, copy)).styles == [copy]


def test_users_text_stays_text():
    style = replace(BOOK.styles["karate"], name="=HYPERLINK(1) <b>[x](y)</b>", master="3/1")
    assert "'=HYPERLINK" in to_csv(BOOK, [style])
    assert "'3/1" in to_csv(BOOK, [style])
    assert to_markdown(BOOK, style).startswith(r"## \=HYPERLINK(1) \<b\>\[x\](y)\</b\>")


@pytest.mark.long
@settings(max_examples=200)
@given(st.integers(0, 10**9))
def test_no_text_makes_the_reader_crash(seed):
    rng = Random(seed)
    words = CASES.replace("\n", " \n ").split(" ")
    pieces = [*words, *"\t|,;\"'>#()\0²\r", "9" * 5000, HEAD, "\n"]
    text = ""
    for _ in range(rng.randint(0, 80)):
        text += rng.choice(pieces) + rng.choice(["", " ", "\n"])
    found = read_styles(BOOK, text)
    assert all(bool(each.style) != bool(each.fault) for each in found.readings)


@pytest.mark.parametrize(
    "line", ["Feint, ~~Great Throw~~", "Feint (no Great Throw)", "Feint\nNot taught: Great Throw"]
)
def test_what_is_denied_is_not_taught(line):
    text = f"Ox\nAC: 7 (5 with Ironskin)\n2 attacks, 1d6, Body\n{line}"
    (style,) = read_styles(BOOK, text).styles
    assert style.maneuvers == ("feint",)
    assert all(words in style.notes for words in ("Great Throw", "5 with Ironskin"))


@pytest.mark.parametrize(
    ("maneuvers", "taught"),
    [("Feint, no Leap, Fall", {"feint", "fall"}), ("Feint, no Leap, Fall or Hurl", {"feint"})],
)
def test_a_denial_in_a_list_ends_with_its_item(maneuvers, taught):
    (style,) = read_styles(BOOK, f"Grey Heron (Soft, Throw)\nManeuvers: {maneuvers}").styles
    assert set(style.maneuvers) == taught


@pytest.mark.parametrize("wrapping", ["{}", "```json\n{}\n```", "// From Friday\n{}\n"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_pasted_style_file_is_read_as_one(wrapping, indent):
    text = wrapping.replace("{}", json.dumps(style_to_json(SECRET_SCHOOL), indent=indent))
    assert read_styles(BOOK, text).styles == [SECRET_SCHOOL]


def test_a_style_file_on_each_line():
    good = json.dumps(style_to_json(SECRET_SCHOOL))
    first, second = read_styles(BOOK, f'{good}\n\n{{"name": "X"}}\n').readings
    assert (first.style, second.lines) == (SECRET_SCHOOL, (3,))
    assert 'no "format" key' in second.fault


def test_a_cell_with_a_long_run_of_spaces_is_kept_whole():
    cell = f"Hand,{' ' * 90_000},Foot"
    text = f'Name,Form,Method,Body part,Secrets\nOx,Hard,Kick,"{cell}","{cell}"'
    [style] = read_styles(BOOK, text).styles
    assert (style.stats.body_part, style.secret_notes) == (cell, cell)
