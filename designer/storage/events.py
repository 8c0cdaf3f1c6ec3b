"""How the library tells whoever shows it that something has happened."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Event(Generic[P]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def listen(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def tell(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*arguments, **keywords)
