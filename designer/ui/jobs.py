"""Long sums run in another process, because a busy thread would freeze the window."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from designer.rules import InputError, RuleError

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

_CHANNELS = 64
_POLL_MS = 15


class Worker:
    """One process, started when it is first needed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._tickets: Any = [0] * _CHANNELS
        self._shares: Any = [0.0] * _CHANNELS
        self._issued = 0

    def submit(
        self, work: Callable[..., object], *arguments: object
    ) -> tuple[int, "Future[object]"]:
        """The job's ticket, and its future."""
        from designer.ui import worker

        if self._pool is None:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            context = multiprocessing.get_context("spawn")
            self._tickets, self._shares = (context.RawArray("d", _CHANNELS) for _ in range(2))
            self._pool = ProcessPoolExecutor(
                1, context, worker.start, (self._tickets, self._shares)
            )
        self._issued += 1
        channel = self._issued % _CHANNELS
        while self._tickets[channel]:
            self._issued += 1
            channel = self._issued % _CHANNELS
        self._tickets[channel], self._shares[channel] = self._issued, 0
        return self._issued, self._pool.submit(worker.run, channel, self._issued, work, *arguments)

    def share_done(self, ticket: int) -> float:
        return float(self._shares[ticket % _CHANNELS])

    def drop(self, ticket: int) -> None:
        if self._tickets[ticket % _CHANNELS] == ticket:
            self._tickets[ticket % _CHANNELS] = 0

    def stop(self) -> None:
        """A later job starts a new process."""
        self._tickets[:] = [0] * _CHANNELS
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


class Job(QObject):
    """One sum at a time. Starting another drops the one before, whose result is never given."""

    finished = Signal(object)
    failed = Signal(str)
    # In hundredths, as a progress bar takes it.
    progressed = Signal(int)

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        self._running: tuple[int, Future[object]] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        # Or a dialog that is closed would leave its sum running.
        self._tickets = tickets = [0]
        self.destroyed.connect(lambda: worker.drop(tickets[0]))

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(self, work: Callable[..., object], *arguments: object) -> None:
        """`work` is a module's function. It gets a `Progress` as its last argument."""
        self.cancel()
        try:
            self._running = self._worker.submit(work, *arguments)
        except (OSError, RuntimeError) as error:
            self._broke(error)
        else:
            self._tickets[0] = self._running[0]
            self._timer.start()

    def cancel(self) -> None:
        if self._running:
            self._worker.drop(self._running[0])
            self._running[1].cancel()
        self._running = None
        self._timer.stop()

    def _poll(self) -> None:
        assert self._running
        ticket, future = self._running
        if not future.done():
            self.progressed.emit(int(100 * self._worker.share_done(ticket)))
            return
        self.cancel()
        error = RuntimeError("it was stopped") if future.cancelled() else future.exception()
        if error is None:
            self.finished.emit(future.result())
        elif isinstance(error, RuleError | InputError):
            self.failed.emit(str(error))
        else:
            self._broke(error)

    def _broke(self, error: BaseException) -> None:
        self._worker.stop()
        self.failed.emit(
            f"The sum could not be finished ({error!r}). Change anything to try again."
        )
