"""The rulebook that ships with the app. Nothing else in the core reads a file."""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from designer.rules.book.maneuver import Maneuver
from designer.rules.book.rulebook import Rulebook
from designer.rules.dice import Dice
from designer.rules.frozen import ReadOnlyDict

_PLAIN_KINDS = (str, int, bool)
_type_hints = cache(get_type_hints)


@cache
def standard_rulebook() -> Rulebook:
    """Return the rules as printed. Every caller gets the same book, so all of it is read-only.

    Each table of `Rulebook` is read from the JSON file of the same name.
    """
    tables = {}
    for file in (files("designer.resources") / "rules").iterdir():
        if file.name.endswith(".json"):
            table = file.name.removesuffix(".json")
            tables[table] = json.loads(file.read_text(encoding="utf-8"))
    book: Rulebook = _build(Rulebook, tables)
    return book


def read_shipped(path: str, kind: Any) -> Any:
    """Return a file in a folder of `resources/rules`, which is no table, as a value of `kind`."""
    file = files("designer.resources") / "rules" / path
    return _build(kind, json.loads(file.read_text(encoding="utf-8")))


def _build(kind: Any, data: Any) -> Any:
    """Return trusted JSON as a value of `kind`. Users' files go through `designer.storage`."""
    if data is None or kind in _PLAIN_KINDS:
        return data
    origin, arguments = _take_apart(kind)
    if origin is UnionType:
        kind_if_given = next(each for each in arguments if each is not NoneType)
        return _build(kind_if_given, data)
    if origin is tuple:
        return tuple(_build(arguments[0], each) for each in data)
    if origin is Mapping:
        key_kind, value_kind = arguments
        if isinstance(data, list):
            data = {entry["id"]: entry for entry in data}
        return ReadOnlyDict({key_kind(key): _build(value_kind, each) for key, each in data.items()})
    if kind is Dice:
        return Dice.parse(data)
    if kind is Fraction:
        return Fraction(data)
    if isinstance(kind, type) and is_dataclass(kind):
        hints = _type_hints(kind)
        values = {field: _build(hints[field], value) for field, value in data.items()}
        return kind(**values)
    return data


@cache
def _take_apart(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


@cache
def list_patterns() -> tuple[Maneuver, ...]:
    """Return maneuvers that are named for their kind, such as "A strike"."""
    patterns: tuple[Maneuver, ...] = read_shipped("stock/patterns.json", tuple[Maneuver, ...])
    return patterns
