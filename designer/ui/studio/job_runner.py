"""Running a generator a slice at a time, so that the window stays live."""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

T = TypeVar("T")
_SLICE_SECONDS = 0.025


@dataclass(frozen=True)
class _RunningJob(Generic[T]):
    steps: Generator[T, None, None]
    on_result: Callable[[T], object]


class JobRunner(QObject, Generic[T]):
    """For work that can't be sent to another process: painting needs our fonts and printers."""

    advanced = Signal()
    # With the expected error that ended it, or None.
    ended = Signal(object)

    def __init__(self, parent: QObject, expected_errors: tuple[type[Exception], ...] = ()) -> None:
        super().__init__(parent)
        self._expected_errors = expected_errors
        self._job: _RunningJob[T] | None = None
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._run_slice)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(self, steps: Generator[T, None, None], on_result: Callable[[T], object]) -> None:
        """Cancel any job that is running, and run the first slice of this one at once."""
        self.cancel()
        self._job = _RunningJob(steps, on_result)
        self._timer.start()
        self._run_slice()

    def cancel(self) -> None:
        self._timer.stop()
        job = self._job
        self._job = None
        if job:
            job.steps.close()

    def _run_slice(self) -> None:
        job = self._job
        if job is None:
            return
        deadline = time.perf_counter() + _SLICE_SECONDS
        fault = None
        try:
            for result in job.steps:
                job.on_result(result)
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
