"""What the benchmarks share. Run one with `uv run python -m tests.benchmarks.NAME`."""

import gc
import os
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name)


def application():
    from PySide6.QtWidgets import QApplication

    return QApplication.instance() or QApplication([])


def open_window(home=SCRATCH):
    from PySide6.QtTest import QSignalSpy

    from designer.ui.main_window import MainWindow

    application()
    window = MainWindow(home, home, Random(1))
    settled = QSignalSpy(window.settled)
    window.show()
    settled.wait(60_000)
    # As the app does.
    gc.freeze()
    return window


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(times):
    ms = sorted(1000 * each for each in times)
    tail = ms[int(len(ms) * 0.95)]
    return f"median {statistics.median(ms):.1f} ms, 95th percentile {tail:.1f}, worst {ms[-1]:.1f}"


def peak_megabytes():
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
