"""A file of each released format opens whole, and the schemas match the code."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.rules import InputError
from designer.storage import FileError, read_style
from designer.storage.formats.any_file import FORMATS, any_from_json, bundle_to_json, read_any
from designer.storage.formats.documents import parse_document
from designer.storage.formats.style_file import style_from_json
from tests.tools.schemas import FOLDER, schemas

SAMPLES = sorted((Path(__file__).parents[1] / "formats").glob("v*/*.json"))
HERON = {
    "format": "style-designer/style",
    "version": 1,
    "name": "Löwe",
    "form": "hard-soft",
    "method": "lock",
    "weapons": ["tui-fa"],
    "maneuvers": ["choke-hold", "all-around-sight"],
    "stats": {"attacks": 3, "damage": "1d6"},
}


def test_the_schemas_are_current():
    written = {
        path.name.partition(".")[0]: json.loads(path.read_text()) for path in FOLDER.glob("*.json")
    }
    assert written == dict(schemas())


@cache
def make_validator(name):
    schema = json.loads(next(FOLDER.glob(f"{name}.*")).read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def has_all_of(written, document):
    """An upgrade may add keys to an old house entry or table, but changes none.

    The exception is a ready-made maneuver, whose renewal has tests of its own.
    """
    if isinstance(document, dict) and str(document.get("credit")).startswith("After "):
        return written["id"] == document["id"]
    if isinstance(document, dict):
        return all(has_all_of(written.get(key), value) for key, value in document.items())
    if isinstance(document, list):
        return len(written) == len(document) and all(map(has_all_of, written, document))
    return written == document


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_file_opens_whole_and_fits_its_schema(path):
    document, found = json.loads(path.read_text(encoding="utf-8")), read_any(path)
    kind = FORMATS.get(document["format"])
    written = kind.to_json(*found.things[kind.plural]) if kind else bundle_to_json(found)
    # What a migration keeps is tested with its own format.
    assert has_all_of(written, document) or written["version"] > document["version"]
    validator = make_validator(document["format"].removeprefix("style-designer/"))
    validator.validate(document)
    validator.validate(written)
    assert not validator.is_valid(document | {"version": written["version"] + 1})
    with pytest.raises(InputError, match="newer"):
        any_from_json(document | {"version": written["version"] + 1})


def test_the_worked_scenarios_fit_their_schema():
    validator = make_validator("scenario")
    for line in (Path(__file__).parents[1] / "cases/attack-counts.jsonl").read_text().splitlines():
        assert validator.is_valid(json.loads(line)["scenario"])


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({key.title(): value for key, value in HERON.items()}),
        json.dumps(
            HERON
            | {
                "form": "Hard/Soft",
                "weapons": "Tonfa",
                "maneuvers": ["Choke Hold", "ALL AROUND SIGHT"],
            }
        ),
        json.dumps(
            HERON
            | {"version": "1", "stats": {"Attacks": "3/1", "damage": "1-6", "armor_class": None}}
        ),
        json.dumps(HERON | {"version": 1.0, "stats": {"attacks": 3.0, "damage": "d6"}}),
        f"```json\n// Mine\n{json.dumps(HERON)[:-1]},}}\n```",
    ],
)
def test_json_as_people_write_it(text):
    assert style_from_json(parse_document(text.encode("cp1252"))) == style_from_json(HERON)


@pytest.mark.parametrize(
    "stats", [{"attacks": "01-Mar"}, {"attacks": 46082}, {"damage": "2026-01-06"}]
)
def test_a_spreadsheets_date_is_named(stats):
    with pytest.raises(InputError, match="is a date"):
        style_from_json(HERON | {"stats": stats})


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"notes": "x" * 200_001}, "at most 200,000 characters"),
        ({"x": json.loads("[" * 60 + "]" * 60)}, "more than 50 levels"),
        ({"x": [[]] * 500_001}, "more than 500,000"),
        ({"maneuvers": [f"m{n}" for n in range(300)]}, "from 0 to 200"),
    ],
    ids=["text", "nesting", "lists", "maneuvers"],
)
def test_limits(tmp_path, keys, cause):
    (tmp_path / "big.json").write_text(json.dumps(HERON | keys))
    with pytest.raises(FileError, match=cause):
        read_style(tmp_path / "big.json")


def mangled(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.93:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = mangled(value[key], rng)
        return value
    return rng.choice([None, -1, 0, 10**30, 1.5, "", "x", "1/0", True, [], [[]], {}, {"a": None}])


@settings(max_examples=400)
@given(st.integers(0, 10**9))
def test_no_value_makes_a_reader_crash(seed):
    rng = Random(seed)
    content = json.dumps(mangled(json.loads(rng.choice(SAMPLES).read_bytes()), rng)).encode()
    with suppress(InputError):
        found = any_from_json(parse_document(content))
        assert any_from_json(parse_document(json.dumps(bundle_to_json(found)).encode()))


@pytest.mark.parametrize("name", ["Löwe", "Tiger™", "€5", "Kick ×2 ½", "Crâne d’acier", "• • •"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("wrapping", ["{}", "```json\n{} // mine\n```"])
def test_no_letter_is_misread(name, encoding, wrapping):
    text = wrapping.format(json.dumps(HERON | {"name": name}, ensure_ascii=False))
    assert parse_document(text.encode(encoding))["name"] == name
