"""Running a generator a slice at a time, so that the window stays live."""

import time
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

T = TypeVar("T")
_SLICE = 0.025


class PrintJobRunner(QObject, Generic[T]):
    """Painting needs this process's fonts and printers, so it is sliced and not sent away."""

    advanced = Signal()
    # With the expected error that ended it, or None.
    ended = Signal(object)

    def __init__(self, parent: QObject, expected: tuple[type[Exception], ...] = ()) -> None:
        super().__init__(parent)
        self._expected = expected
        self._work: tuple[Generator[T, None, None], Callable[[T], object]] | None = None
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._step)

    @property
    def is_running(self) -> bool:
        return self._work is not None

    def start(self, steps: Generator[T, None, None], each: Callable[[T], object]) -> None:
        self.cancel()
        self._work = steps, each
        self._timer.start()
        self._step()

    def cancel(self) -> None:
        self._timer.stop()
        work, self._work = self._work, None
        if work:
            work[0].close()

    def _step(self) -> None:
        if self._work is None:
            return
        (steps, each), deadline, fault = self._work, time.monotonic() + _SLICE, None
        try:
            for result in steps:
                each(result)
                if time.monotonic() > deadline:
                    self.advanced.emit()
                    return
        except self._expected as error:
            fault = error
        except BaseException:
            self.cancel()
            raise
        self.cancel()
        self.advanced.emit()
        self.ended.emit(fault)
