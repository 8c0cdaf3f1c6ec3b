"""Files as people type them: each value is read as it is meant, or its fault is named."""

import errno
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from designer.rules import InputError, Style
from designer.rules.book.style import Stats
from designer.storage import FileError, errors, style_from_json, style_to_json
from designer.storage.formats.character_file import character_from_json
from designer.storage.formats.codec import PLAIN
from designer.storage.formats.documents import as_bytes, decode_text, parse_document
from designer.storage.formats.duel_file import duel_from_json, scenario_from_json
from designer.storage.formats.style_file import HOUSE_RULES
from tests.samples import DEATH_PUNCH, PUNCH_STYLE

STYLE = {"format": "style-designer/style", "version": 1, "name": "Ox"}
STYLE |= {"form": "hard", "method": "kick"}
FIGHTER = {"class": "fighter", "level": 5, "style": "karate"}
FOE = {"armor_class": 5, "hit_dice": "2"}
HOUSE_STYLE = STYLE | {
    "maneuvers": list(PUNCH_STYLE.maneuvers),
    "custom": {"maneuvers": [PLAIN.encode(DEATH_PUNCH)]},
}


@pytest.mark.parametrize(
    ("typed", "kind", "value"),
    [
        (2, float, 2.0),
        ("Yes", bool, True),
        (7, str, "7"),
        ("3/2", Fraction, Fraction(3, 2)),
        ("", int | None, None),
        ("sai; jitte", tuple[str, ...], ("sai", "jitte")),
        ({"3": "4"}, Mapping[int, int], {3: 4}),
    ],
)
def test_a_value_is_read_as_it_is_meant(typed, kind, value):
    assert PLAIN.decode(typed, kind) == value


@pytest.mark.parametrize(
    ("typed", "kind", "cause"),
    [
        ("3/0", Fraction, "is not a number like 2 or 3/2"),
        ({"third": 4}, Mapping[int, int], "is not a whole number"),
        ([1] * 100_001, tuple[int, ...], "at most 100,000 items"),
    ],
    ids=["fraction", "key", "list"],
)
def test_a_value_that_makes_no_sense_is_named(typed, kind, cause):
    with pytest.raises(InputError, match=cause):
        PLAIN.decode(typed, kind)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: parse_document(b"{}" + b" " * 20_000_000), "larger than 20 MB"),
        (lambda: parse_document(b" \n"), "It is empty"),
        (lambda: parse_document(b"[]"), "one JSON object"),
        (lambda: decode_text(bytes([0x81, 0x8D, 0x8F]) * 33), "not text"),
        (lambda: as_bytes(Path("a"), {"notes": "x" * 20_000_000}), "larger than 20 MB"),
        (lambda: style_from_json(STYLE | {"version": "one"}), '"version" must be'),
        (lambda: style_from_json(STYLE | {"colour": "mauvish"}), 'In "colour"'),
        (lambda: style_from_json(STYLE | {"name": " "}), 'no "name"'),
    ],
)
def test_a_file_that_is_refused_says_why(make, cause):
    with pytest.raises((InputError, FileError), match=cause):
        make()


def test_a_style_is_written_with_a_name_and_no_empty_stats():
    written = style_to_json(Style("", "hard", "kick", stats=Stats()))
    assert style_from_json(written).name
    assert "stats" not in written


def read_duelist(entry):
    return duel_from_json({"sides": [[entry], [{"foe": FOE}]]}).sides[0][0]


def read_scenario(*, plan=("attack",), **attacker):
    return scenario_from_json({"attacker": FIGHTER | attacker, "target": FOE, "plan": list(plan)})


def test_a_duelist_has_its_own_hit_points_and_tactics():
    duelist = read_duelist({"fighter": FIGHTER, "Hit Points": "28", "tactics": ["Circle Kick"]})
    assert (duelist.hit_points, duelist.tactics) == (28, ("circle-kick",))


def test_a_duelist_may_be_a_whole_character():
    character = {"format": "style-designer/character", "version": 1, "class": "monk"}
    assert read_duelist({"character": character}).who == character_from_json(character)


@pytest.mark.parametrize(("kind", "keys"), [("fighter", FIGHTER), ("foe", FOE)])
def test_a_duelist_may_know_the_house_maneuver_that_its_style_carries(kind, keys):
    keys = keys | {"style": HOUSE_STYLE, "known": [DEATH_PUNCH.name]}
    assert read_duelist({kind: keys}).who.known == (DEATH_PUNCH.id,)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("Kenji", "A set of keys"),
        ({}, "needs just one"),
        ({"fighter": FIGHTER, "foe": FOE}, "needs just one"),
        ({"foe": FOE, "hp": 3}, "is not one of"),
        ({"foe": {"hit_dice": "2"}}, '"armor_class" is missing'),
        ({"fighter": FIGHTER | {"count": 2}}, 'goes beside "fighter"'),
        ({"fighter": FIGHTER | {"speed": True}}, 'naming it in "tactics"'),
        ({"fighter": FIGHTER | {"known": ["Tiger Leap"]}}, "no maneuver called"),
        ({"fighter": FIGHTER | {"weapon": "moon spade"}}, "no weapon called"),
        ({"fighter": FIGHTER | {"style": "sumo"}}, "is not one of karate"),
    ],
)
def test_a_duelist_that_makes_no_sense_is_named(entry, cause):
    with pytest.raises(InputError, match=cause):
        read_duelist(entry)


@pytest.mark.parametrize(
    ("read", "keys", "cause"),
    [
        (duel_from_json, {"sides": [{"foe": FOE}]}, 'needs "sides"'),
        (duel_from_json, {"sides": [[{}] * 101]}, "at most 100 combatants"),
        (scenario_from_json, {"attacker": FIGHTER}, 'needs "target"'),
        (scenario_from_json, {"attacker": {"class": "monk"}, "target": FOE}, '"style" is missing'),
    ],
)
def test_a_duel_or_a_scenario_names_what_it_lacks(read, keys, cause):
    with pytest.raises(InputError, match=cause):
        read(keys)


def test_what_opens_a_plan_is_declared_and_takes_no_attack():
    scenario = read_scenario(
        known=["speed", "steel-cloth"], plan=["speed", "steel-cloth", "weapon"]
    )
    assert (scenario.speed, scenario.attacker.weapon) == (True, "steel-cloth")
    assert scenario.plan == ("weapon",)


def test_a_scenario_has_its_haste_and_its_styles_house_maneuver(book):
    assert read_scenario(haste="3/2").haste == Fraction(3, 2)
    cloth = {"id": "sash", "name": "Sash"}
    sash = PLAIN.encode(book.maneuvers["steel-cloth"]) | cloth
    style = STYLE | {"maneuvers": ["sash"], "custom": {"maneuvers": [sash]}}
    assert read_scenario(style=style, known=["sash"], plan=["sash", "weapon"]).plan == ("weapon",)


def read_class(written):
    house = {"format": "style-designer/house-rules", "version": 1, "name": "Ours"}
    return HOUSE_RULES.from_json(house | {"entries": {"classes": [written]}}).entries.classes[0]


def test_a_house_class_takes_what_it_leaves_out_from_the_printed_one(book):
    ninja = book.classes["ninja"]
    older = PLAIN.encode(replace(ninja, least_scores=None, last_hit_die=None, hit_die=20))
    assert read_class(older) == ninja
    still = replace(book.classes["monk"], movement={})
    assert not read_class(PLAIN.encode(still)).movement


def test_a_class_of_ones_own_is_read_as_it_is(book):
    pirate = replace(book.classes["fighter"], id="pirate", last_hit_die=None)
    assert read_class(PLAIN.encode(pirate)) == pirate


@pytest.mark.parametrize(
    ("name", "number", "cause"),
    [
        (".", errno.EACCES, "it is a folder"),
        ("file/a.json", errno.ENOENT, "part of its path is a file"),
        ("a?.json", errno.EINVAL, "Windows allows no ? in a name"),
        ("a/" * 130, errno.ENOENT, "too long for Windows"),
        ("a?.json", errno.ENOSPC, "the disk is full"),
    ],
    ids=["folder", "file", "sign", "length", "other"],
)
def test_where_windows_gives_the_wrong_cause_the_right_one_is_named(
    tmp_path, monkeypatch, name, number, cause
):
    monkeypatch.setattr(errors, "_IS_WINDOWS", True)
    (tmp_path / "file").touch()
    assert cause in errors.describe_failure("read", tmp_path / name, OSError(number, "")).cause
