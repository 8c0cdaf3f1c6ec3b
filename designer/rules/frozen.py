"""Frozen values, their unknown keys, read-only tables, and a cache by identity."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields
from functools import wraps
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, cast, dataclass_transform

Key = TypeVar("Key")
Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])
_MOST_KEPT = 256
Extra = Mapping[str, Any]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: type[Value]) -> type[Value]:
    """It is `dataclass(frozen=True)` in half the time, as it compiles three methods fewer."""
    # For want of a docstring it would work out a signature, which is slow too.
    kind.__doc__ = kind.__doc__ or kind.__name__
    made: Any = dataclass(kind, frozen=True, eq=False, repr=False)
    compared = [each for each in fields(made) if each.compare]
    get_compared = attrgetter(*(each.name for each in compared))
    get_hashed = attrgetter(*(each.name for each in compared if each.hash is not False))

    def is_equal(self: object, other: object) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or get_compared(self) == get_compared(other)

    made.__eq__ = is_equal
    made.__repr__ = _write_fields
    if "__hash__" not in vars(made):
        made.__hash__ = lambda self: hash(get_hashed(self))
    return kind


def _write_fields(value: Any) -> str:
    shown = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(shown)})"


def _refuse_change(*arguments: object, **keywords: object) -> NoReturn:
    raise TypeError("This mapping is read-only. Change a copy of it, made with dict().")


class ReadOnlyDict(dict[Key, Value]):
    """Unlike a `MappingProxyType`, it can be pickled and written as JSON.

    A copy of it, whether by `|`, `dict()` or the `copy` module, is a plain dict.
    """

    __slots__ = ()

    __setitem__ = _refuse_change
    __delitem__ = _refuse_change
    __ior__ = _refuse_change
    clear = _refuse_change
    pop = _refuse_change
    popitem = _refuse_change
    setdefault = _refuse_change
    update = _refuse_change

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # Pickle would otherwise fill it an item at a time, which is refused.
        return ReadOnlyDict, (dict(self),)

    def __copy__(self) -> dict[Key, Value]:
        return dict(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> dict[Key, Value]:
        return deepcopy(dict(self), memo)


def cache_by_identity(function: Function) -> Function:
    """Remember the results for the very same objects, and for equal strings and numbers."""
    kept: dict[tuple[object, ...], tuple[object, object]] = {}

    @wraps(function)
    def cached(*arguments: object) -> object:
        # An id is put in a tuple, so that it can't be taken for a number.
        key = tuple([each if isinstance(each, str | int) else (id(each),) for each in arguments])
        if key not in kept:
            if len(kept) >= _MOST_KEPT:
                oldest = next(iter(kept))
                del kept[oldest]
            # The arguments are kept too, so that no other object can take their ids.
            kept[key] = (function(*arguments), arguments)
        result, _ = kept[key]
        return result

    return cast(Function, cached)


def extra_keys() -> Any:
    """Return the dataclass field that holds them."""
    return field(default_factory=ReadOnlyDict, hash=False, repr=False, kw_only=True)
