"""Starting the application."""

import signal
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from designer import __version__
from designer.storage.folders import data_folder, settings_folder
from designer.ui.crashes import CrashReporter
from designer.ui.main_window import MainWindow
from designer.ui.workspace import Workspace


def run_window(paths: Sequence[Path]) -> int:
    app = QApplication(["style-designer"])
    app.setApplicationName("Style Designer")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("style-designer")
    app.setWindowIcon(QIcon(str(files("designer.resources") / "icons" / "app.svg")))
    # Python's own handler would only run once Qt's loop gave way.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = CrashReporter(data_folder())
    window = MainWindow(Workspace(data_folder(), settings_folder()))
    window.show()
    if paths:
        QTimer.singleShot(0, window, lambda: window.open_files(paths))
    return app.exec()
