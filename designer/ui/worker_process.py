"""The window's side of the worker process."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from designer.ui import worker

_CHANNELS = 64


class WorkerProcess:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        tickets: Any = context.RawArray("d", _CHANNELS)
        shares: Any = context.RawArray("d", _CHANNELS)
        self._receiver, sender = context.Pipe(duplex=False)
        self.shared = worker.SharedMemory(tickets, shares, sender)
        self._pool = ProcessPoolExecutor(1, context, worker.start, (self.shared,))
        self._last_ticket = 0
        # The newest early result of each task that is still wanted, by its ticket.
        self.early_results: dict[int, object] = {}

    def submit(self, work: Callable[..., object], *arguments: object) -> "WorkerTask":
        ticket = self._last_ticket + 1
        while self.shared.tickets[ticket % _CHANNELS]:
            ticket += 1
        self._last_ticket = ticket
        channel = ticket % _CHANNELS
        self.shared.tickets[channel] = ticket
        self.shared.shares[channel] = 0
        future = self._pool.submit(worker.run, channel, ticket, work, *arguments)
        return WorkerTask(self, channel, ticket, future)

    def collect_early_results(self) -> None:
        while not self._receiver.closed and self._receiver.poll():
            ticket, result = self._receiver.recv()
            if self.shared.tickets[ticket % _CHANNELS] == ticket:
                self.early_results[ticket] = result

    def stop(self) -> None:
        self.shared.tickets[:] = [0] * _CHANNELS
        # Or a worker with results that no one reads any more would never end.
        self._receiver.close()
        self._pool.shutdown(wait=False, cancel_futures=True)


@dataclass(frozen=True)
class WorkerTask:
    """One piece of work that was given to the process."""

    process: WorkerProcess
    channel: int
    ticket: int
    future: Future[object]

    @property
    def share_done(self) -> float:
        return self.process.shared.shares[self.channel]

    def take_early_result(self) -> object:
        """Return the newest result since the last call, or None."""
        self.process.collect_early_results()
        return self.process.early_results.pop(self.ticket, None)

    def cancel(self) -> None:
        self.process.shared.tickets[self.channel] = 0
        self.process.early_results.pop(self.ticket, None)
        self.future.cancel()
