"""The process that does the long sums of `jobs`, from both its sides. It must not import Qt."""

import multiprocessing
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.util import Finalize
from typing import Any, NamedTuple

from designer.cores import prepare_worker, stop_helpers

_CHANNELS = 64


class _SharedMemory(NamedTuple):
    """What the window and the worker can both reach."""

    # For each channel: the ticket of the task that is still wanted, and its share done.
    tickets: Any
    shares: Any
    # The worker sends results that come before a task's end, each with the task's ticket.
    early_results: Connection


class WorkerProcess:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        tickets = context.RawArray("d", _CHANNELS)
        shares = context.RawArray("d", _CHANNELS)
        self._receiver, sender = context.Pipe(duplex=False)
        self.shared = _SharedMemory(tickets, shares, sender)
        self.pool = ProcessPoolExecutor(1, context, _start, (self.shared,))
        self._last_ticket = 0
        # The newest early result of each task that is still wanted, by its ticket.
        self.early_results: dict[int, object] = {}

    def issue_ticket(self) -> int:
        """Return a new one, whose channel is free."""
        self._last_ticket += 1
        while self.shared.tickets[self._last_ticket % _CHANNELS]:
            self._last_ticket += 1
        return self._last_ticket

    def collect_early_results(self) -> None:
        while not self._receiver.closed and self._receiver.poll():
            ticket, result = self._receiver.recv()
            if self.shared.tickets[ticket % _CHANNELS] == ticket:
                self.early_results[ticket] = result

    def stop(self) -> None:
        self.shared.tickets[:] = [0] * _CHANNELS
        # Or a worker with results that no one reads any more would never end.
        self._receiver.close()
        self.pool.shutdown(wait=False, cancel_futures=True)


class WorkerTask:
    """One piece of work, which is given to the process as it is made."""

    def __init__(self, process: WorkerProcess, work: Callable[..., object], *arguments: object):
        self._process = process
        self._ticket = process.issue_ticket()
        self._channel = self._ticket % _CHANNELS
        process.shared.tickets[self._channel] = self._ticket
        process.shared.shares[self._channel] = 0
        self.future = process.pool.submit(_run, self._channel, self._ticket, work, *arguments)

    @property
    def share_done(self) -> float:
        return float(self._process.shared.shares[self._channel])

    def take_early_result(self) -> object:
        """Return the newest result since the last call, or None."""
        self._process.collect_early_results()
        return self._process.early_results.pop(self._ticket, None)

    def cancel(self) -> None:
        self._process.shared.tickets[self._channel] = 0
        self._process.early_results.pop(self._ticket, None)
        self.future.cancel()


# The rest runs in the worker.
_shared: _SharedMemory


class UnwantedError(Exception):
    """The input has changed since the job began."""


def _start(shared: _SharedMemory) -> None:
    global _shared
    _shared = shared
    prepare_worker()
    # A process that multiprocessing has started waits for its children before it runs `atexit`.
    Finalize(None, stop_helpers, exitpriority=100)


def _run(channel: int, ticket: int, work: Callable[..., object], *arguments: object) -> object:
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
