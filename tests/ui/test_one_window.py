"""Starting the app twice, with real processes."""

import os
import queue
import signal
import stat
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from designer.rules import Style
from designer.storage import write_style
from designer.ui import one_window
from designer.ui.one_window import NoAnswerError, OneWindow

# The app, which says when it is up, and then answers each line with the value of that expression.
APP = """
import queue, sys, threading
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from designer.cli import main
from designer.ui import app

lines = queue.SimpleQueue()
def answer():
    window = app._open_windows[0]
    if window.has_settled and not lines.empty():
        names = [style.name for style in window.workspace.styles.things.values()]
        print(eval(lines.get(), globals() | locals()), flush=True)
def start_window(*arguments, start=app._start_window):
    start(*arguments)
    threading.Thread(target=lambda: [lines.put(line) for line in stream], daemon=True).start()
    QTimer(QApplication.instance(), interval=10, timeout=answer).start()
    print("window", flush=True)
stream = open(0, "rb", buffering=0, closefd=False)
app._start_window = start_window
QMessageBox.warning = lambda *words: print(words[-1], flush=True)
import designer.ui.one_window
designer.ui.one_window._PATIENCE_SECONDS = float(sys.argv.pop(1))
sys.exit(main())
"""
LONG_WAIT = 60
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="It needs Unix's signals or modes.")


class Start:
    def __init__(self, *files, patience=LONG_WAIT, folder=None):
        command = [sys.executable, "-c", APP, str(patience), *map(str, files)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, cwd=folder, text=True, **pipes)
        self._lines = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.strip())
        self._lines.put("exit")

    def hear(self):
        return self._lines.get(timeout=LONG_WAIT)

    def ask(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        return self.hear()

    def wait_until(self, expression):
        assert any(self.ask(expression) == "True" for _ in range(1000)), expression

    def hands_over(self):
        return (self.hear(), self.process.wait(LONG_WAIT)) == ("exit", 0)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self._reader.join()
        self.process.stdout.close()


@pytest.fixture(autouse=True)
def runtime(monkeypatch):
    # Not under `tmp_path`, which is too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        yield Path(folder)


@pytest.fixture
def launch(runtime):
    starts = []

    def launch(*files, **options):
        starts.append(Start(*files, **options))
        return starts[-1]

    yield launch
    for each in starts:
        each.kill()


@pytest.fixture
def first(launch):
    first = launch()
    assert first.hear() == "window"
    return first


@pytest.fixture
def crane(tmp_path):
    path = tmp_path / "鶴 crane.json"
    write_style(path, Style(id="crane", name="Crane", form="hard", method="kick"))
    return path


@pytest.mark.long
def test_a_second_start_hands_over_a_relative_path(first, launch, crane, home):
    first.ask("window.showMinimized()")
    assert launch(crane.name, folder=crane.parent).hands_over()
    first.wait_until("'Crane' in names")
    assert first.ask("window.isMinimized()") == "False"
    # There is nothing for a sync tool to carry to another computer.
    assert {path.suffix for path in home.rglob("*") if not path.is_dir()} == {".json"}


@pytest.mark.long
def test_starts_at_the_same_moment_give_one_window(launch, crane):
    starts = [launch(crane) for _ in range(3)]
    heard = [each.hear() for each in starts]
    assert sorted(heard) == ["exit", "exit", "window"]
    starts[heard.index("window")].wait_until("names.count('Crane') == 1")


@pytest.mark.long
def test_a_crash_leaves_nothing_in_the_way(first, launch):
    assert launch().hands_over()
    first.process.kill()
    first.process.wait(LONG_WAIT)
    assert launch().hear() == "window"
    assert launch().hands_over()


@pytest.mark.long
def test_quitting_leaves_nothing_behind(first, launch, runtime):
    assert launch().hands_over()
    first.ask("window.close()")
    assert first.process.wait(LONG_WAIT) == 0
    assert [path for path in runtime.rglob("*") if not path.is_dir()] == []


@pytest.mark.long
def test_commands_and_other_libraries_run_beside_the_window(first, launch, tmp_path, monkeypatch):
    command = [sys.executable, "-m", "designer", "check", "karate"]
    assert b"Karate" in subprocess.run(command, capture_output=True, check=True).stdout
    monkeypatch.setenv("STYLE_DESIGNER_HOME", str(tmp_path / "other"))
    assert launch().hear() == "window"


@pytest.mark.long
def test_the_window_of_another_text_size_is_still_the_one(first, launch, crane):
    first.ask("window.setObjectName('old'), window.reopening_wanted.emit()")
    first.wait_until("window.objectName() != 'old'")
    assert launch(crane).hands_over()
    first.wait_until("'Crane' in names")


@pytest.mark.long
def test_files_wait_until_a_dialog_is_closed(first, launch, crane):
    first.ask("window.screens.styles.new()")
    assert launch(crane).hands_over()
    first.wait_until("'close this dialog' in window.statusBar().currentMessage()")
    assert [first.ask("'Crane' in names") for _ in range(20)] == ["False"] * 20
    first.ask("QApplication.activeModalWidget().reject()")
    first.wait_until("'Crane' in names")


@pytest.mark.long
@on_unix
def test_a_stuck_window_is_reported_and_keeps_its_library(first, launch, crane, runtime):
    assert launch().hands_over()
    first.process.send_signal(signal.SIGSTOP)
    (lock,) = runtime.rglob("*.lock")
    os.utime(lock, (1e9, 1e9))
    second = launch(crane, patience=0.3)
    assert "its window does not answer" in second.hear()
    assert second.process.wait(LONG_WAIT) == 2
    first.process.send_signal(signal.SIGCONT)
    assert launch().hands_over()


@on_unix
def test_every_spelling_of_a_library_is_one_library(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(one_window, "_PATIENCE_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    Path("link").symlink_to("missing")
    holder = OneWindow(tmp_path / "missing")
    assert holder.claim([])
    for spelling in ("missing", "link", "./other/../missing"):
        with pytest.raises(NoAnswerError):
            OneWindow(Path(spelling)).claim([])
    holder.release()
    assert not Path("missing").exists()


def test_an_old_lock_whose_number_went_to_another_program_is_taken(qapp, home, runtime):
    crashed = OneWindow(home)
    crashed.claim([])
    (lock,) = runtime.rglob("*.lock")
    content = lock.read_bytes()
    crashed.release()
    lock.write_bytes(content)
    os.utime(lock, (1e9, 1e9))
    later = OneWindow(home)
    assert later.claim([])
    later.release()


@on_unix
def test_the_socket_is_the_users_own(qapp, home, runtime):
    holder = OneWindow(home)
    holder.claim([])
    holder.listen()
    (socket,) = (path for path in runtime.rglob("*") if path.is_socket())
    assert [stat.S_IMODE(path.stat().st_mode) & 0o77 for path in (socket, socket.parent)] == [0, 0]
    holder.release()


@on_unix
def test_a_folder_that_others_can_reach_is_not_used(qapp, home, runtime, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(runtime))
    shared = runtime / f"style-designer-{os.getuid()}"
    shared.mkdir()
    shared.chmod(0o777)
    holder = OneWindow(home)
    assert holder.claim([])
    holder.listen()
    assert list(shared.iterdir()) == []
