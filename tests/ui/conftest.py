from random import Random
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog

from designer.ui.main_window import MainWindow
from designer.ui.widgets import dialogs
from tests.ui.driving import settle


@pytest.fixture
def user(monkeypatch):
    """Answers questions and file choosers, and keeps what was asked and what went wrong."""
    state = SimpleNamespace(agrees=True, answer=0, asked=[], errors=[], path=None)
    monkeypatch.setattr(
        dialogs, "ask", lambda _, text, *rest: state.asked.append(text) or state.agrees
    )
    monkeypatch.setattr(
        dialogs, "show_error", lambda _, what, why: state.errors.append(f"{what} {why}")
    )
    monkeypatch.setattr(
        dialogs, "choose", lambda _, text, *rest: state.asked.append(text) or state.answer
    )
    monkeypatch.setattr(
        dialogs,
        "confirm_list",
        lambda _, text, lines, yes: state.asked.append("\n".join([text, *lines])) or state.agrees,
    )
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(state.path), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(state.path)], ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(state.path))
    return state


@pytest.fixture
def start(qtbot, home, user):
    """Starts the app. Calling it again is a restart."""
    windows = []

    def close():
        user.agrees = True
        while windows:
            for dialog in windows[-1].findChildren(QDialog):
                dialog.reject()
            windows[-1].close()
            windows.pop().deleteLater()
            settle()

    def open_window(folder=home, size=(1280, 720)):
        close()
        windows.append(window := MainWindow(folder, folder, Random(1)))
        # The offscreen platform's screen is smaller than any that the app is meant for.
        if size:
            window.resize(*size)
        with qtbot.waitActive(window), qtbot.waitSignal(window.settled):
            window.show()
            window.activateWindow()
        for store in window.workspace.stores:
            store.finish_loading()
        return window

    yield open_window
    close()


@pytest.fixture
def window(start):
    return start()
