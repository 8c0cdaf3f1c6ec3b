"""Reading a number, a word or a truth from JSON, as people type them."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from designer.rules.dice import Dice
from designer.rules.errors import InputError, quote_input

T = TypeVar("T")

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
# Such as 3, "+3" or 3.0.
_WHOLE_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,9})(\.0*)?\s*")
# Such as 2, 1.5 or "3/2".
_FRACTION = re.compile(r"-?[0-9]{1,6}(/[1-9][0-9]{0,5}|\.[0-9]{1,6})?")
_TYPES_IN_WORDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    list: "a list",
    dict: "a set of keys",
    type(None): "nothing",
}


def read_simple_value(data: object, kind: type) -> Any:
    if kind in _READERS:
        return _READERS[kind](data)
    return require_type(data, kind)


def require_type(data: object, kind: type[T]) -> T:
    """Return the data. Raises `InputError` unless JSON gave it as just that type."""
    if type(data) is not kind:
        found = _TYPES_IN_WORDS.get(type(data), "something else")
        raise InputError(f"Expected {_TYPES_IN_WORDS[kind]}, but found {found}.")
    return data


def _read_whole_number(data: object) -> int:
    if match := _WHOLE_NUMBER.fullmatch(str(data)):
        return int(match[1])
    return require_type(data, int)


def _read_decimal_number(data: object) -> float:
    if type(data) is int:
        return float(_read_fraction(data))
    return require_type(data, float)


def _read_truth(data: object) -> bool:
    word = str(data).strip().lower()
    if word in _TRUTHS:
        return _TRUTHS[word]
    return require_type(data, bool)


def _read_text(data: object) -> str:
    if type(data) is int:
        return str(data)
    return require_type(data, str)


def _read_dice(data: object) -> Dice:
    return Dice.parse(_read_text(data))


def _read_fraction(data: object) -> Fraction:
    text = str(data)
    if not _FRACTION.fullmatch(text.strip()):
        raise InputError(f"{quote_input(text)} is not a number like 2 or 3/2.")
    return Fraction(text)


_READERS: dict[type, Callable[[object], object]] = {
    int: _read_whole_number,
    float: _read_decimal_number,
    bool: _read_truth,
    str: _read_text,
    Dice: _read_dice,
    Fraction: _read_fraction,
}
