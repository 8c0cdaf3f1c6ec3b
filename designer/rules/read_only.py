"""A dict that can't be changed, for tables that the whole process shares."""

from copy import deepcopy
from typing import Any, NoReturn, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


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
