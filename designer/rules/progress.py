"""How a long sum reports how far it has come, and how its parts are shared out."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

# Told what share of the work is done. It may raise, to stop the work.
Progress = Callable[[float], None]


def ignore_progress(share: float) -> None:
    """Do nothing, for work that nobody watches."""


Item = TypeVar("Item")
Result = TypeVar("Result")


class Sharing(Protocol):
    """A way to do the same work on several items. The results may come in any order."""

    def __call__(
        self, work: Callable[[Item, Progress], Result], items: Iterable[Item], progress: Progress
    ) -> Iterator[tuple[Item, Result]]: ...


def work_alone(
    work: Callable[[Item, Progress], Result], items: Iterable[Item], progress: Progress
) -> Iterator[tuple[Item, Result]]:
    for item in items:
        yield item, work(item, progress)
