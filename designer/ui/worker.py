"""The worker process's side of `jobs`. It must not import Qt."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Generator, MutableSequence
from multiprocessing.connection import Connection
from typing import NamedTuple


class SharedMemory(NamedTuple):
    """What the window and the worker can both reach."""

    # For each channel: the ticket of the job that is still wanted, and its share done.
    tickets: MutableSequence[float]
    shares: MutableSequence[float]
    # The worker sends results that come before a job's end, each with the job's ticket.
    early_results: Connection


_shared: SharedMemory


class UnwantedError(Exception):
    """The input has changed since the job began."""


def start(shared: SharedMemory) -> None:
    global _shared
    _shared = shared
    threading.Thread(target=_end_with_parent, daemon=True).start()


def run(channel: int, ticket: int, work: Callable[..., object], *arguments: object) -> object:
    """Return what the work returns or, if it is a generator, the last value that it yields."""

    def progress(share: float) -> None:
        if _shared.tickets[channel] != ticket:
            raise UnwantedError
        _shared.shares[channel] = share

    progress(0)
    result = work(*arguments, progress)
    if not isinstance(result, Generator):
        return result
    latest = None
    for latest in result:
        _shared.early_results.send((ticket, latest))
    return latest


def _end_with_parent() -> None:
    """Or an app that is killed would leave its worker waiting for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
