"""Starting the application."""

import gc
import signal
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from designer import __version__
from designer.storage.errors import FileError
from designer.storage.settings import data_folder, settings_folder
from designer.ui.main_window import MainWindow
from designer.ui.one_window import NoAnswerError, OneWindow
from designer.ui.text_size import LEAST_WINDOW, em
from designer.ui.widgets.layouts import fit_screen

# How often files that wait for the window look whether it is free.
_WAITING_MS = 50
# A window that starts out of sight is not painted, and so doesn't settle. It must answer even so.
_LISTEN_BY_MS = 1500
_NO_ANSWER = (
    "Style Designer is already open with this library, but its window does not answer. "
    "Give it a moment. If it stays stuck, end it as you would any stuck program, and start again."
)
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
    """Open them in the window, as soon as it is free."""
    QTimer.singleShot(0, partial(_open_files_if_free, paths))


def _open_files_if_free(paths: Sequence[Path]) -> None:
    window = _open_windows[0]
    # A file can change the screen, the rules or the campaign, which a dialog must not have happen.
    is_in_use = QApplication.activeModalWidget() or QApplication.activePopupWidget()
    if window.has_settled and not is_in_use:
        window.open_files(paths)
    else:
        QTimer.singleShot(_WAITING_MS, partial(_open_files_if_free, paths))


def _answer_later_start(paths: Sequence[Path]) -> None:
    window = _open_windows[0]
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    dialog = QApplication.activeModalWidget()
    front = dialog or window
    front.raise_()
    front.activateWindow()
    if paths:
        _open_files(paths)
    if paths and dialog:
        window.announce("What you opened will be added once you close this dialog.")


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
        window = open_window()
        # Larger text needs a larger window.
        if not window.isMaximized() and window.width() < em(LEAST_WINDOW[0]):
            fit_screen(window, *LEAST_WINDOW)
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
    one_window = OneWindow(data_folder())
    try:
        if not one_window.claim(paths):
            return 0
    except NoAnswerError:
        # Whoever started it from a menu has no terminal to read.
        QMessageBox.warning(None, "Style Designer", _NO_ANSWER)
        raise FileError(data_folder(), _NO_ANSWER) from None
    # The lock is the program's, so it outlasts a window that reopens.
    try:
        _start_window(one_window, paths)
        return app.exec()
    finally:
        one_window.release()


def _start_window(one_window: OneWindow, paths: Sequence[Path]) -> None:
    window = open_window()
    window.settled.connect(_collect_garbage_again, Qt.ConnectionType.SingleShotConnection)
    window.settled.connect(one_window.listen, Qt.ConnectionType.QueuedConnection)
    QTimer.singleShot(_LISTEN_BY_MS, one_window, one_window.listen)
    one_window.wanted.connect(_answer_later_start)
    if paths:
        _open_files(paths)
