"""Starting the application."""

import gc
import signal
import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from designer import __version__
from designer.storage.folders import data_folder, settings_folder
from designer.ui.main_window import MainWindow

# A window with no parent lasts only as long as Python refers to it.
_open_windows: list[MainWindow] = []


@cache
def _make_crash_reporter() -> Callable[..., None]:
    # `logging` is slow to import, and most runs never need it.
    from designer.ui.crashes import CrashReporter

    return CrashReporter(data_folder())


class Application(QApplication):
    """On a Mac, a file that is dropped on the Dock, or opened from Finder, comes as an event."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            # macOS also sends what was on the command line, the program's own script included.
            if event.file() and event.file() not in sys.argv:
                _open_files([Path(event.file())])
            return True
        return super().event(event)


def _open_files(paths: Sequence[Path]) -> None:
    """Open them in the window, as soon as it has its library."""
    window = _open_windows[0]
    if window.has_settled:
        QTimer.singleShot(0, window, lambda: window.open_files(paths))
    else:
        once = Qt.ConnectionType.SingleShotConnection
        window.settled.connect(lambda: window.open_files(paths), once)


def open_window() -> MainWindow:
    window = MainWindow(data_folder(), settings_folder())
    window.reopening_wanted.connect(lambda: _reopen(window), Qt.ConnectionType.QueuedConnection)
    window.show()
    _open_windows[:] = [window]
    return window


def _reopen(window: MainWindow) -> None:
    QApplication.setQuitOnLastWindowClosed(False)
    if window.close():
        window.deleteLater()
        open_window()
    QApplication.setQuitOnLastWindowClosed(True)


def _collect_garbage_again() -> None:
    # What the start has made is there for good, and need not be searched at each collection.
    gc.freeze()
    gc.enable()


def run_window(paths: Sequence[Path]) -> int:
    app = Application(["style-designer"])
    app.setApplicationName("Style Designer")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("style-designer")
    app.setWindowIcon(QIcon(str(files("designer.resources") / "icons" / "app.svg")))
    # Python's own handler would only run once Qt's loop gave way.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = lambda *error: _make_crash_reporter()(*error)
    window = open_window()
    window.settled.connect(_collect_garbage_again, Qt.ConnectionType.SingleShotConnection)
    if paths:
        _open_files(paths)
    return app.exec()
