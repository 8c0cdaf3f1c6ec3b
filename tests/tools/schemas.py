"""Writes `resources/schemas` from the types. Run `uv run python -m tests.tools.schemas`."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from pathlib import Path
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints

from designer.rules import Character, Fighter, Foe, HouseRules, Scenario, Style
from designer.rules.dice import Dice
from designer.rules.fights.record import TARGETING
from designer.storage.campaign_details import Details
from designer.storage.formats import fight_file
from designer.storage.formats.codec import KEYS
from designer.storage.formats.fight_records import FightRecord

FOLDER = Path(__file__).parents[2] / "resources" / "schemas"
FILES = {
    "house-rules": HouseRules,
    "style": Style,
    "character": Character,
    "foe": Foe,
    "fight": FightRecord,
}
LATEST_VERSIONS = {"fight": fight_file.VERSION}
SIMPLE = {str: "string", int: "integer", bool: "boolean", NoneType: "null", Dice: "string"}
NEEDED = {Style: ["name"], Character: ["class"]}


def of_type(kind, defined):
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in SIMPLE:
        return {"type": SIMPLE[kind]}
    if kind is Fraction:
        return {"type": ["string", "number"]}
    if origin is UnionType:
        return {"anyOf": [of_type(each, defined) for each in arguments]}
    if origin is tuple:
        return {"type": "array", "items": of_type(arguments[0], defined)}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": of_type(arguments[1], defined)}
    assert is_dataclass(kind)
    if kind.__name__ not in defined:
        defined[kind.__name__] = of_record(kind, defined)
    link = {"$ref": f"#/$defs/{kind.__name__}"}
    # A built-in style can be named by its id.
    return {"anyOf": [link, {"type": "string"}]} if kind is Style else link


def of_record(kind, defined):
    hints, own = get_type_hints(kind), [f for f in fields(kind) if f.name != "extra"]
    needed = [KEYS.get(f.name, f.name) for f in own if f.default is f.default_factory is MISSING]
    return {
        "type": "object",
        "properties": {KEYS.get(f.name, f.name): of_type(hints[f.name], defined) for f in own},
        "required": NEEDED.get(kind, needed),
    }


def enveloped(noun, record):
    versions = list(range(1, LATEST_VERSIONS.get(noun, 1) + 1))
    envelope = {"format": {"const": f"style-designer/{noun}"}, "version": {"enum": versions}}
    keys = {
        "properties": envelope | record["properties"],
        "required": [*envelope, *record["required"]],
    }
    return record | keys


def schemas():
    makers = {
        noun: lambda d, n=noun, k=kind: enveloped(n, of_record(k, d))
        for noun, kind in FILES.items()
    }

    def campaign(defined):
        lists = {
            noun.replace("-", "_").removesuffix("s") + "s": {
                "type": "array",
                "items": makers[noun](defined),
            }
            for noun in FILES
        }
        keys = {
            "name": {"type": "string"},
            "selection": {"type": "boolean"},
            "secret_maneuvers": of_type(tuple[str, ...], defined),
            "house_rules_in_use": {"type": "string"},
            **lists,
        }
        return enveloped("campaign", {"type": "object", "properties": keys, "required": []})

    def scenario(defined):
        record, attacker = of_record(Scenario, defined), of_type(Fighter, defined)
        keys = record["properties"]
        defined["Fighter"]["properties"] |= {key: keys.pop(key) for key in ("speed", "haste")}
        defined["Fighter"]["properties"]["weapon"] = of_type(str | None, defined)
        keys |= {"attacker": attacker, "target": of_type(Foe, defined)}
        return record | {"required": ["attacker", "target"]}

    def duel(defined):
        entry = {
            "fighter": of_type(Fighter, defined),
            "foe": of_type(Foe, defined),
            "character": makers["character"](defined),
            "hit_points": of_type(int, defined),
            "tactics": of_type(tuple[str, ...], defined),
            "count": of_type(int, defined),
        }
        defined["Fighter"]["properties"]["weapon"] = of_type(str | None, defined)
        side = {"type": "array", "items": {"type": "object", "properties": entry}, "minItems": 1}
        keys = {
            "rules": of_type(str, defined),
            "sides": {"type": "array", "items": side, "minItems": 2, "maxItems": 2},
            "targets": {"type": "array", "items": {"enum": list(TARGETING)}},
            "surprised": {"enum": [0, 1]},
            "saves_daily_powers": of_type(bool, defined),
        }
        return {"type": "object", "properties": keys, "required": ["sides"]}

    def draft(defined):
        return enveloped("draft", of_record(Style, defined) | {"required": []})

    def details(defined):
        return enveloped("campaign-details", of_record(Details, defined))

    others = {"campaign": campaign, "scenario": scenario, "duel": duel, "draft": draft}
    for noun, make in (makers | others | {"campaign-details": details}).items():
        defined = {}
        head = {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"Style Designer {noun}",
        }
        yield noun, head | make(defined) | {"$defs": defined}


if __name__ == "__main__":
    for name, schema in schemas():
        (FOLDER / f"{name}.schema.json").write_text(json.dumps(schema, indent=1) + "\n")
