"""The worker process's side of `jobs`. It must not import Qt."""

from collections.abc import Callable, Generator, MutableSequence
from multiprocessing.connection import Connection
from multiprocessing.util import Finalize
from typing import NamedTuple

from designer.cores import prepare_worker, stop_helpers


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
    prepare_worker()
    # A process that multiprocessing has started waits for its children before it runs `atexit`.
    Finalize(None, stop_helpers, exitpriority=100)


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
