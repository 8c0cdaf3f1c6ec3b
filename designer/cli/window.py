"""Opening the window."""

import gc
from collections.abc import Sequence
from os.path import lexists
from pathlib import Path

from designer.cli.qt_check import require_qt
from designer.storage import FileError


def run(files: Sequence[str]) -> int:
    for file in files:
        if not lexists(file):
            raise FileError(file, "There is no such file or command. Try --help.")
    require_qt(window=True)
    # Starting makes many objects and little garbage. The app turns this on again.
    gc.disable()
    # This loads Qt, which must be checked first and which the commands do without.
    from designer.ui.app import run_window

    return run_window([Path(file) for file in files])
