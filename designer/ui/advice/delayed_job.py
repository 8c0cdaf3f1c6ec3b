"""A job that waits a moment before it starts."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from designer.ui.jobs import Job, Worker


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
