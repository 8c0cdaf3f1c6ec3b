"""Nested rules values to and from JSON, keeping the keys that we don't know at every level."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from designer.rules import Dice, InputError, Style, standard_rulebook
from designer.storage.documents import Document, converted
from designer.storage.style_file import style_from_json, style_to_json

T = TypeVar("T")
# "class" can't be a name in Python.
_KEYS = {"character_class": "class", "trainings": "styles"}
_hints = cache(get_type_hints)


class _PlacedError(InputError):
    """Its message says which key is at fault."""


def decoded(data: object, kind: type[T], where: str = "") -> T:
    """Raises `InputError`, which names the key and the cause."""
    return cast(T, _decoded(data, kind, where))


def encoded(value: object, always: tuple[str, ...] = ()) -> Document:
    """A dataclass without the fields that are at their defaults, but for those of `always`."""
    keys = {}
    for field in _fields(cast(Any, type(value))):
        part = getattr(value, field.name)
        if field.name != "extra" and (field.name in always or part != _default(field)):
            keys[_KEYS.get(field.name, field.name)] = plain(part)
    return keys | {
        key: each for key, each in getattr(value, "extra", {}).items() if key not in keys
    }


def plain(value: object) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, Style):
        return style_to_json(value)
    if isinstance(value, Dice | Fraction):
        return str(value)
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    return encoded(value) if is_dataclass(value) else value


@cache
def _fields(kind: type) -> tuple[Field[Any], ...]:
    return fields(kind)


@cache
def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _decoded(data: object, kind: Any, where: str) -> Any:
    try:
        return _value(data, kind, where)
    except _PlacedError:
        raise
    except InputError as error:
        raise _PlacedError(f'In "{where}": {error}' if where else str(error)) from error


def _value(data: object, kind: Any, where: str) -> Any:
    if type(data) is kind:
        return data
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        only = next(each for each in arguments if each is not NoneType)
        return None if data is None else _value(data, only, where)
    if origin is tuple:
        items = enumerate(converted(data, list))
        return tuple(_decoded(each, arguments[0], f"{where}[{at}]") for at, each in items)
    if origin is Mapping:
        return {
            _key(key, arguments[0]): _decoded(each, arguments[1], f"{where}.{key}")
            for key, each in converted(data, dict).items()
        }
    if kind is Style:
        return _style(data)
    if kind is Dice:
        return Dice.parse(str(data) if type(data) is int else converted(data, str))
    if kind is Fraction:
        return _fraction(str(data))
    return (
        _record(converted(data, dict), kind, where) if is_dataclass(kind) else converted(data, kind)
    )


def _record(data: Document, kind: Any, where: str) -> Any:
    left, values = dict(data), {}
    for field in _fields(kind):
        key = _KEYS.get(field.name, field.name)
        if field.name == "extra":
            continue
        hint = _hints(kind)[field.name]
        if key in left and (left[key] is not None or NoneType in get_args(hint)):
            values[field.name] = _decoded(left[key], hint, f"{where}.{key}".lstrip("."))
        elif _default(field) is MISSING:
            raise InputError(f'The key "{key}" is missing.')
        left.pop(key, None)
    return kind(**values, extra=left) if "extra" in _hints(kind) else kind(**values)


def _key(key: str, kind: type) -> object:
    if kind is int and not (key.isascii() and key.isdigit() and len(key) < 7):
        raise InputError(f'"{key[:40]}" is not a whole number.')
    return kind(key)


def _style(data: object) -> Style:
    if not isinstance(data, str):
        return style_from_json(converted(data, dict))
    built_in = standard_rulebook().styles
    if data.lower() not in built_in:
        raise InputError(f'"{data[:40]}" is not one of {", ".join(built_in)}, nor a whole style.')
    return built_in[data.lower()]


def _fraction(text: str) -> Fraction:
    if not re.fullmatch(r"-?[0-9]{1,6}(/[1-9][0-9]{0,5}|\.[0-9]{1,6})?", text.strip()):
        raise InputError(f'"{text[:40]}" is not a number like 2 or 3/2.')
    return Fraction(text)
