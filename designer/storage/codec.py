"""Nested rules values to and from JSON, keeping the keys that we don't know at every level."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from designer.rules import Dice, InputError, Style
from designer.storage.documents import Document, convert, plain_key
from designer.storage.errors import NewerFormatError

T = TypeVar("T")
# "class" can't be a name in Python.
KEYS = {"character_class": "class", "trainings": "styles"}
MOST_LETTERS = 200_000
MOST_ITEMS = 100_000
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
_hints = cache(get_type_hints)


class _PlacedError(InputError):
    """Its message says which key is at fault."""


def decode_record(data: Document, kind: type[T]) -> T:
    """As `decoded`, but a style is read from its bare keys."""
    return cast(T, _record(data, kind, ""))


def decode(data: object, kind: type[T], where: str = "") -> T:
    """Raises `InputError`, which names the key and the cause."""
    return cast(T, _decoded(data, kind, where))


def encode_record(value: object, always: tuple[str, ...] = ()) -> Document:
    """A dataclass without the fields that are at their defaults, but for those of `always`."""
    keys = {}
    for field in _fields(cast(Any, type(value))):
        part = getattr(value, field.name)
        if field.name != "extra" and (field.name in always or part != _default(field)):
            keys[KEYS.get(field.name, field.name)] = encode(part)
    return keys | {
        key: each for key, each in getattr(value, "extra", {}).items() if key not in keys
    }


def encode(value: object) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, Style):
        return _style_file().style_to_json(value)
    if isinstance(value, Dice | Fraction):
        return str(value)
    if isinstance(value, tuple | list):
        return [encode(each) for each in value]
    if isinstance(value, Mapping):
        return {str(key): encode(each) for key, each in value.items()}
    return encode_record(value) if is_dataclass(value) else value


def _style_file() -> Any:
    """A style inside another file keeps the form of its own file, which is built on this module."""
    from designer.storage import style_file

    return style_file


@cache
def _parts(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


@cache
def _fields(kind: type) -> tuple[Field[Any], ...]:
    return fields(kind)


class _Key(NamedTuple):
    field: str
    hint: Any
    # The types that JSON can give it as they are.
    ready: tuple[Any, ...]


@cache
def _keys(kind: type) -> dict[str, _Key]:
    hints = {field.name: _hints(kind)[field.name] for field in fields(kind)}
    return {
        KEYS.get(name, name): _Key(
            name, hint, get_args(hint) if isinstance(hint, UnionType) else (hint,)
        )
        for name, hint in hints.items()
        if name != "extra"
    }


@cache
def _needed(kind: type) -> frozenset[str]:
    return frozenset(field.name for field in fields(kind) if _default(field) is MISSING)


@cache
def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _decoded(data: object, kind: Any, where: str) -> Any:
    try:
        return _value(data, kind, where)
    except (_PlacedError, NewerFormatError):
        raise
    except InputError as error:
        raise _PlacedError(f'In "{where}": {error}' if where else str(error)) from error


def _value(data: object, kind: Any, where: str) -> Any:
    if isinstance(data, str) and len(data) > MOST_LETTERS:
        raise InputError(f"A text can have at most {MOST_LETTERS:,} characters.")
    if type(data) is kind:
        return data
    origin, arguments = _parts(kind)
    if origin is UnionType:
        only = next(each for each in arguments if each is not NoneType)
        return None if data is None or data == "" else _value(data, only, where)
    if origin is tuple:
        if type(data) is list and arguments[0] is str and _is_short_words(data):
            return tuple(data)
        items = enumerate(_items(data, arguments[0]))
        return tuple(_decoded(each, arguments[0], f"{where}[{at}]") for at, each in items)
    if origin is Mapping:
        return {
            _key(key, arguments[0]): _decoded(each, arguments[1], f"{where}.{key}")
            for key, each in convert(data, dict).items()
        }
    if kind is Style:
        return _style_file().nested_style(data)
    if type(data) is dict and is_dataclass(kind) and kind is not Dice:
        return _record(data, kind, where)
    if kind is int and re.fullmatch(r"\s*[+-]?[0-9]{1,9}(\.0*)?\s*", str(data)):
        return int(str(data).partition(".")[0])
    if kind is bool and str(data).strip().lower() in _TRUTHS:
        return _TRUTHS[str(data).strip().lower()]
    if kind is str and type(data) is int:
        return str(data)
    if kind is Dice:
        return Dice.parse(str(data) if type(data) is int else convert(data, str))
    if kind is Fraction:
        return _fraction(str(data))
    # Nothing else is of the right type, and this says what was expected.
    return convert(data, dict if is_dataclass(kind) else kind)


def _record(data: Document, kind: Any, where: str) -> Any:
    keys, values, extra = _keys(kind), {}, {}
    for written, value in data.items():
        key = written if written in keys else plain_key(written)
        if key not in keys or (key != written and (key in data or keys[key].field in values)):
            extra[written] = value
            continue
        field, hint, ready = keys[key]
        if type(value) in ready and (type(value) is not str or 0 < len(value) <= MOST_LETTERS):
            values[field] = value
        elif value is not None:
            values[field] = _decoded(value, hint, f"{where}.{key}" if where else key)
    if not values.keys() >= _needed(kind):
        missing = next(k for k, key in keys.items() if key.field in _needed(kind) - values.keys())
        raise InputError(f'The key "{missing}" is missing.')
    return kind(**values, extra=extra) if "extra" in _hints(kind) else kind(**values)


def _key(key: str, kind: type) -> object:
    if kind is int and not (key.isascii() and key.isdigit() and len(key) < 7):
        raise InputError(f'"{key[:40]}" is not a whole number.')
    return kind(key)


def _is_short_words(items: list[Any]) -> bool:
    return len(items) < 100 and set(map(type, items)) <= {str} and len("".join(items)) < 10_000


def _items(data: object, kind: Any) -> list[object]:
    """A list of words may have been typed as one text."""
    if isinstance(data, str) and kind is str:
        return [each.strip() for each in re.split(r"[,;]", data) if each.strip()]
    items: list[object] = convert(data, list)
    if len(items) > MOST_ITEMS:
        raise InputError(f"A list can have at most {MOST_ITEMS:,} items.")
    return items


def _fraction(text: str) -> Fraction:
    if not re.fullmatch(r"-?[0-9]{1,6}(/[1-9][0-9]{0,5}|\.[0-9]{1,6})?", text.strip()):
        raise InputError(f'"{text[:40]}" is not a number like 2 or 3/2.')
    return Fraction(text)
