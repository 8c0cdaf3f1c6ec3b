"""Opening the window."""

from argparse import Namespace
from os.path import lexists
from pathlib import Path

from designer.cli.qt_check import require_qt
from designer.storage import FileError


def run(arguments: Namespace) -> int:
    for file in arguments.files:
        if not lexists(file):
            raise FileError(file, "There is no such file or command. Try --help.")
    require_qt(window=True)
    from designer.ui.app import run_window

    return run_window([Path(file) for file in arguments.files])
