"""The one way from JSON to a value, and back. Keys that we don't know are kept, at every level.

A dataclass is a set of keys, one for each field. Those that it lacks go into its `extra` field.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from designer.rules.dice import Dice
from designer.rules.errors import InputError, quote_input
from designer.storage.errors import NewerFormatError
from designer.storage.formats.documents import Document, plain_key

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

# The fields whose keys have another name. "class" can't be a name in Python.
KEYS = {"character_class": "class", "trainings": "styles"}
MOST_LETTERS = 200_000
MOST_ITEMS = 100_000
_MOST_DIGITS_IN_A_KEY = 6


class OwnForm(NamedTuple):
    """How a type is written when it is not simply field by field."""

    from_json: Callable[[object], Any]
    to_json: Callable[[Any], object]


class _PlacedError(InputError):
    """Its message says already which key is at fault."""


class Codec:
    def __init__(
        self, own_forms: Mapping[type, OwnForm], upgrades: Mapping[type, Callable[[Any], Any]]
    ) -> None:
        """A value of a type that is in `upgrades` goes through that once it is decoded."""
        self._own_forms = own_forms
        self._upgrades = upgrades

    def decode(self, data: object, kind: type[T], where: str = "") -> T:
        """Return the data as a value of that type. Raises `InputError`, which names the key."""
        try:
            return cast(T, self._decode_value(data, kind, where))
        except (_PlacedError, NewerFormatError):
            raise
        except InputError as error:
            message = f'In "{where}": {error}' if where else str(error)
            raise _PlacedError(message) from error

    def encode(self, value: object) -> Any:
        if isinstance(value, str | int):
            return value
        if type(value) in self._own_forms:
            return self._own_forms[type(value)].to_json(value)
        if isinstance(value, Dice | Fraction):
            return str(value)
        if isinstance(value, tuple | list):
            return [self.encode(each) for each in value]
        if isinstance(value, Mapping):
            return {str(key): self.encode(each) for key, each in value.items()}
        if is_dataclass(value):
            return self.encode_record(value)
        return value

    def encode_record(self, record: Any, always: tuple[str, ...] = ()) -> Document:
        """Return a dataclass's keys. A field at its default is left out, unless in `always`."""
        document = {}
        kind: type = type(record)
        for key, slot in _list_slots(kind).items():
            value = getattr(record, slot.name)
            if slot.name in always or value != slot.default:
                document[key] = self.encode(value)
        for key, value in getattr(record, "extra", {}).items():
            document.setdefault(key, value)
        return document

    def _decode_value(self, data: object, kind: Any, where: str) -> Any:
        if isinstance(data, str) and len(data) > MOST_LETTERS:
            raise InputError(f"A text can have at most {MOST_LETTERS:,} characters.")
        if type(data) is kind:
            return data
        if kind in self._own_forms:
            return self._own_forms[kind].from_json(data)
        container, inner_kinds = _take_apart(kind)
        if container is UnionType:
            return self._decode_optional(data, inner_kinds, where)
        if container is tuple:
            return self._decode_list(data, inner_kinds[0], where)
        if container is Mapping:
            return self._decode_mapping(data, inner_kinds, where)
        if is_dataclass(kind) and kind is not Dice:
            return self._decode_record(require_type(data, dict), kind, where)
        return _READERS[kind](data) if kind in _READERS else require_type(data, kind)

    def _decode_optional(self, data: object, kinds: tuple[Any, ...], where: str) -> Any:
        if data is None or data == "":
            return None
        kind = next(each for each in kinds if each is not NoneType)
        return self._decode_value(data, kind, where)

    def _decode_list(self, data: object, kind: Any, where: str) -> tuple[Any, ...]:
        if isinstance(data, str) and kind is str:
            # A list of words may have been typed as one text.
            words = (word.strip() for word in re.split(r"[,;]", data))
            return tuple(word for word in words if word)
        items = require_type(data, list)
        if len(items) > MOST_ITEMS:
            raise InputError(f"A list can have at most {MOST_ITEMS:,} items.")
        if all(_is_ready(item, (kind,)) for item in items):
            return tuple(items)
        return tuple(self.decode(item, kind, f"{where}[{at}]") for at, item in enumerate(items))

    def _decode_mapping(self, data: object, kinds: tuple[Any, ...], where: str) -> dict[Any, Any]:
        key_kind, value_kind = kinds
        mapping = {}
        for key, value in require_type(data, dict).items():
            own_key = _read_number_key(key) if key_kind is int else key
            mapping[own_key] = self.decode(value, value_kind, f"{where}.{key}")
        return mapping

    def _decode_record(self, data: Document, kind: Any, where: str) -> Any:
        slots = _list_slots(kind)
        values: dict[str, object] = {}
        extra = {}
        for written, value in data.items():
            key = written if written in slots else plain_key(written)
            slot = slots.get(key)
            # Of two spellings of one key, the exact one counts, or else the first.
            if slot is None or (key != written and (key in data or slot.name in values)):
                extra[written] = value
            elif _is_ready(value, slot.ready_kinds):
                values[slot.name] = value
            elif value is not None:
                values[slot.name] = self.decode(
                    value, slot.kind, f"{where}.{key}" if where else key
                )
        for key, slot in slots.items():
            if slot.default is MISSING and slot.name not in values:
                raise InputError(f'The key "{key}" is missing.')
        if "extra" in kind.__dataclass_fields__:
            values["extra"] = extra
        if kind in self._upgrades:
            return self._upgrades[kind](kind(**values))
        return kind(**values)


class _Slot(NamedTuple):
    """One field of a dataclass."""

    name: str
    kind: Any
    # The types that need no decoding.
    ready_kinds: tuple[Any, ...]
    # MISSING for a field that must be given.
    default: object


@cache
def _list_slots(record_kind: type) -> dict[str, _Slot]:
    """Return the dataclass's fields, but for `extra`, by their keys."""
    kinds = get_type_hints(record_kind)
    slots = {}
    for field in fields(record_kind):
        if field.name != "extra":
            kind = kinds[field.name]
            ready_kinds = get_args(kind) if isinstance(kind, UnionType) else (kind,)
            key = KEYS.get(field.name, field.name)
            default = field.default if field.default_factory is MISSING else field.default_factory()
            slots[key] = _Slot(field.name, kind, ready_kinds, default)
    return slots


@cache
def _take_apart(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    """Return `tuple` and `(str, ...)` for `tuple[str, ...]`."""
    return get_origin(kind), get_args(kind)


def _is_ready(value: object, kinds: tuple[Any, ...]) -> bool:
    """Return whether the value can be taken as it is. Most can, which keeps loading quick."""
    if type(value) is str and not 0 < len(value) <= MOST_LETTERS:
        return False
    return type(value) in kinds


def _read_number_key(key: str) -> int:
    if not (key.isascii() and key.isdigit() and len(key) <= _MOST_DIGITS_IN_A_KEY):
        raise InputError(f"{quote_input(key)} is not a whole number.")
    return int(key)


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


# For values with no style or house entry inside. `style_file` has the codecs for the others.
PLAIN = Codec({}, {})
