import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.rules import Style
from designer.rules.book.style import Rolls, Stats
from designer.storage import FileError, read_style, style_from_json, style_to_json, write_style
from tests.rules.strategies import part_made_styles

WHOLE = {
    "format": "style-designer/style",
    "version": 1,
    "name": "Löwe",
    "form": "hard",
    "method": "kick",
    "weapons": ["sai"],
    "maneuvers": ["circle-kick", "feint"],
}


def test_the_least_that_is_a_whole_file():
    assert style_from_json(WHOLE) == Style(
        "Löwe", "hard", "kick", ("sai",), ("circle-kick", "feint")
    )


def test_stated_numbers_need_no_form():
    stats = {"armor_class": 0, "attacks": 3, "damage": "1d4+1d6-1", "body_part": "Hand"}
    style = style_from_json(
        WHOLE | {"form": None, "method": None, "stats": stats, "rolls": {"other": 2}}
    )
    assert (style.stats, style.rolls) == (Stats(0, 3, "1d4+1d6-1", "Hand"), Rolls(other=2))
    assert style_to_json(style)["stats"] == stats


@given(part_made_styles(), st.text(), st.booleans())
def test_round_trip(style, text, allowed):
    style = replace(style, name=f"a{text}", notes=text, master=text, allow_rule_breaks=allowed)
    assert style_from_json(json.loads(json.dumps(style_to_json(style)))) == style


def test_unknown_keys_survive_an_edit():
    strange = WHOLE | {"mood": None, "extra": [1], "rolls": {"other": 1, "luck": 0}}
    edited = replace(style_from_json(strange), name="Other")
    assert style_to_json(edited) == strange | {"name": "Other"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_editors_save_it(tmp_path, encoding):
    text = json.dumps(WHOLE, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    (tmp_path / "a.json").write_bytes(text.encode(encoding))
    assert read_style(tmp_path / "a.json") == style_from_json(WHOLE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('{"name": }', "line 1, column 10"),
        ("[]", "one JSON object"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        ({"format": "other"}, "not a style file"),
        ({"version": 99}, "newer"),
        ({"version": True}, "version"),
        ({"name": " "}, "name"),
        ({"name": "\ud800"}, "character"),
        ({"method": None}, '"method"'),
        ({"maneuvers": 3}, 'In "maneuvers": Expected a list, but found a whole number'),
        ({"rolls": {"principal": 9}}, "from 1 to 8, not 9"),
        ({"stats": {"damage": "lots"}}, "not a dice roll"),
        ({"stats": {"attacks": 0}}, "Attacks must be"),
        ({"colour": 'red"/>'}, "colour"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "bad.json"
    path.write_text(content if isinstance(content, str) else json.dumps(WHOLE | content))
    with pytest.raises(FileError) as caught:
        read_style(path)
    assert "bad.json" in str(caught.value)
    assert cause in caught.value.cause


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "a.json"
    write_style(path, style_from_json(WHOLE))

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileError, match="disk is full"):
        write_style(path, Style("Other", "soft", "lock"))
    assert read_style(path).name == "Löwe"
    assert list(tmp_path.iterdir()) == [path]
