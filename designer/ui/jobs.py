"""Long work is done in another process, or in slices. A busy thread would freeze the window."""

import time
from collections.abc import Callable, Generator
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from designer.rules import InputError, RuleError

if TYPE_CHECKING:
    from designer.ui.worker import WorkerProcess, WorkerTask

T = TypeVar("T")
_POLL_MS = 15
_SLICE_SECONDS = 0.025


class Worker:
    """It has one process, which is started when it is first needed."""

    def __init__(self) -> None:
        self._process: WorkerProcess | None = None

    def submit(self, work: Callable[..., object], *arguments: object) -> "WorkerTask":
        # Importing multiprocessing would slow the app's start.
        from designer.ui.worker import WorkerProcess, WorkerTask

        if self._process is None:
            self._process = WorkerProcess()
        return WorkerTask(self._process, work, *arguments)

    def stop(self) -> None:
        """A later job starts a new process."""
        if self._process:
            self._process.stop()
            self._process = None


class Job(QObject):
    """One sum at a time. Starting another drops the one before, whose result is never given."""

    # A result on the way, from work that is a generator.
    advanced = Signal(object)
    finished = Signal(object)
    failed = Signal(str)
    # In hundredths, as a progress bar takes it.
    progressed = Signal(int)

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = worker
        # The task that is running, if any. A list can still be reached once Qt has destroyed us.
        self._tasks: list[WorkerTask] = []
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        # Or a dialog that is closed would leave its sum running.
        self.destroyed.connect(partial(_cancel_all, self._tasks))

    @property
    def is_running(self) -> bool:
        return bool(self._tasks)

    def start(self, work: Callable[..., object], *arguments: object) -> None:
        """`work` is a module's function. It gets a `Progress` as its last argument."""
        self.cancel()
        try:
            self._tasks.append(self._worker.submit(work, *arguments))
        except (OSError, RuntimeError) as error:
            self._report_breakdown(error)
        else:
            self._timer.start()

    def cancel(self) -> None:
        _cancel_all(self._tasks)
        self._timer.stop()

    def _poll(self) -> None:
        (task,) = self._tasks
        future = task.future
        if not future.done():
            self.progressed.emit(int(100 * task.share_done))
            if (result := task.take_early_result()) is not None:
                self.advanced.emit(result)
            return
        self.cancel()
        error = RuntimeError("it was stopped") if future.cancelled() else future.exception()
        if error is None:
            self.finished.emit(future.result())
        elif isinstance(error, RuleError | InputError):
            self.failed.emit(str(error))
        else:
            self._report_breakdown(error)

    def _report_breakdown(self, error: BaseException) -> None:
        self._worker.stop()
        self.failed.emit(
            f"The calculation could not be finished ({error!r}). Change anything to try again."
        )


def _cancel_all(tasks: "list[WorkerTask]") -> None:
    while tasks:
        tasks.pop().cancel()


class DelayedJob(Job):
    def __init__(
        self, worker: Worker, parent: QObject, pause_ms: int, begin: Callable[[], None]
    ) -> None:
        """`begin` is called when the pause is over, and is to call `start`."""
        super().__init__(worker, parent)
        self._pause = QTimer(self, singleShot=True, interval=pause_ms)
        self._pause.timeout.connect(begin)

    @property
    def is_working(self) -> bool:
        """Whether it is running, or waiting to."""
        return self.is_running or self._pause.isActive()

    def start_soon(self) -> None:
        self._pause.start()

    def stop(self) -> None:
        self.cancel()
        self._pause.stop()


class JobRunner(QObject, Generic[T]):
    """For work that can't be sent to another process: painting needs our fonts and printers."""

    advanced = Signal()
    # With the expected error that ended it, or None.
    ended = Signal(object)

    def __init__(self, parent: QObject, expected_errors: tuple[type[Exception], ...] = ()) -> None:
        super().__init__(parent)
        self._expected_errors = expected_errors
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._run_slice)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, steps: Generator[T, None, None], on_result: Callable[[T], object]) -> None:
        """Cancel any job that is running, and run the first slice of this one at once."""
        self.cancel()
        self._steps = steps
        self._on_result = on_result
        self._timer.start()
        self._run_slice()

    def cancel(self) -> None:
        if self.is_running:
            self._timer.stop()
            self._steps.close()

    def _run_slice(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        fault = None
        try:
            for result in self._steps:
                self._on_result(result)
                if time.perf_counter() > deadline:
                    self.advanced.emit()
                    return
        except self._expected_errors as error:
            fault = error
        except BaseException:
            self.cancel()
            raise
        self.cancel()
        self.advanced.emit()
        self.ended.emit(fault)
