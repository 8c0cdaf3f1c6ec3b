"""Remembering what was worked out from a large frozen value, without hashing all of it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_MOST_KEPT = 256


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
