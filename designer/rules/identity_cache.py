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
    def remembering(*arguments: object) -> object:
        key = tuple([each if isinstance(each, str | int) else (id(each),) for each in arguments])
        if key not in kept:
            if len(kept) >= _MOST_KEPT:
                del kept[next(iter(kept))]
            # The arguments are kept too, so that no other object can take their ids.
            kept[key] = (function(*arguments), arguments)
        return kept[key][0]

    return cast(Function, remembering)
