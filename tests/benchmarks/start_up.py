"""From a cold process to the usable Styles screen, beside an empty Qt window. Then a large library.

Targets: 3 times its time and 2.5 its memory; the list full in 2 s; searching within two frames.
"""

import os
import subprocess
import sys
import time
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import median

from PySide6.QtTest import QTest

from designer.rules import roll_npc, roll_style, standard_rulebook
from designer.storage.formats.character_file import CHARACTERS
from designer.storage.formats.documents import as_bytes
from designer.storage.formats.style_file import STYLES
from tests.benchmarks.measuring import SCRATCH, application, open_window, seconds, spread

# Each reports the memory in use after the first paint, and again when it is ready for work.
WATCH = """
import os
def report():
    with open("/proc/self/status") as status:
        print(next(line.split()[1] for line in status if line.startswith("VmRSS")), flush=True)
def finish():
    report()
    os._exit(0)
"""
EMPTY = f"""{WATCH}
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Watched(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: (report(), finish()))
app, window = QApplication([]), Watched()
window.resize(1280, 720)
window.show()
app.exec()
"""
# The watch is put on only once the app has loaded Qt, so that all comes in the app's own order.
OURS = f"""{WATCH}
import designer.cli
def load_and_watch(require_qt=designer.cli.require_qt, **options):
    require_qt(**options)
    import designer.ui.main_window as module
    class Watched(module.MainWindow):
        def _fill_frame(self):
            report()
            super()._fill_frame()
        def _load_library(self):
            self.repaint()
            finish()
    module.MainWindow = Watched
designer.cli.require_qt = load_and_watch
designer.cli.main([])
"""


def started(code, home):
    began, environment = time.perf_counter(), os.environ | {"STYLE_DESIGNER_HOME": str(home)}
    environment["XDG_RUNTIME_DIR"] = str(SCRATCH)
    # As an installed app has it: with its bytecode kept.
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(SCRATCH / "pyc")}
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, env=environment
    ) as app:
        (painted, _), (whole, kilobytes) = (
            (time.perf_counter() - began, int(line)) for line in islice(app.stdout, 2)
        )
        return painted, kilobytes / 1024, whole


def fill(home):
    book, rng = standard_rulebook(), Random(1)
    styles = [replace(roll_style(book, rng), id=f"s{n}") for n in range(250)]
    people = [roll_npc(book, rng, style, "samurai", rng.randint(1, 12)) for style in styles[:50]]
    for kind, things, count in ((STYLES, styles, 5000), (CHARACTERS, people, 500)):
        (home / kind.plural).mkdir(parents=True)
        for n in range(count):
            thing, path = things[n % len(things)], home / kind.plural / f"{n}.json"
            path.write_bytes(
                as_bytes(path, kind.to_json(replace(thing, id=f"s{n}", name=f"{thing.name} {n}")))
            )


def main():
    fill(large := SCRATCH / "large")
    runs = [
        [started(*each) for each in ((EMPTY, large), (OURS, SCRATCH / "new"), (OURS, large))]
        for _ in range(9)
    ]
    bare, *ours = ([*map(median, zip(*each, strict=True))] for each in zip(*runs, strict=True))
    print(f"An empty Qt window: {bare[0] * 1000:.0f} ms, {bare[1]:.0f} MB")
    for name, (took, memory, whole) in zip(("An empty library", "5,000 styles"), ours, strict=True):
        print(
            f"{name}: {took * 1000:.0f} ms ({took / bare[0]:.1f} times), "
            f"{memory:.0f} MB ({memory / bare[1]:.1f} times)"
        )
        print(
            f"  with the Styles screen and its card: {whole * 1000:.0f} "
            f"ms ({whole / bare[0]:.1f} times)"
        )

    window = open_window(large)
    began = time.perf_counter()
    screen, events = window.screens.styles, application().processEvents
    for listed, count in (
        (lambda: screen.model.ids, 5004),
        (lambda: window.workspace.characters.things, 500),
    ):
        while len(listed()) < count:
            events()
        print(f"{count} listed after {time.perf_counter() - began:.2f} s")
    QTest.qWait(3000)
    order, bar = screen.filters.order, screen.list.verticalScrollBar()

    def timed(name, act, values):
        print(f"{name}: {spread([seconds(lambda v=v: (act(v), events())) for v in values])}")

    timed(
        "Searching",
        screen.filters.search.setText,
        [w[:n] for w in ("iron crane", "feint", "jade 4") for n in (*range(1, len(w)), 0)],
    )
    timed(
        "Sorting",
        lambda at: (order.setCurrentIndex(at), order.activated.emit(at)),
        [*range(order.count())] * 3,
    )
    timed("Scrolling", bar.setValue, range(0, bar.maximum(), bar.maximum() // 60))


if __name__ == "__main__":
    main()
