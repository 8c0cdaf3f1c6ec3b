"""The worker process's side of `jobs`. It must not import Qt."""

import multiprocessing
import os
import threading
from collections.abc import Callable, MutableSequence

# For each channel: the ticket of the job that is still wanted, and its share done.
_shared: dict[str, MutableSequence[float]] = {}


class UnwantedError(Exception):
    """The input has changed since the job began."""


def start(tickets: MutableSequence[float], shares: MutableSequence[float]) -> None:
    _shared.update(tickets=tickets, shares=shares)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def run(channel: int, ticket: int, work: Callable[..., object], *arguments: object) -> object:
    def progress(share: float) -> None:
        if _shared["tickets"][channel] != ticket:
            raise UnwantedError
        _shared["shares"][channel] = share

    progress(0)
    return work(*arguments, progress)


def _end_with_parent() -> None:
    """Or an app that is killed would leave its worker waiting for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
