"""A virus scanner or an indexer has a file open. Only on Windows is that in anyone's way."""

import math
import stat
import sys
import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest

from designer.storage import FileError, atomic, read_style, write_style
from designer.storage.file_folder import FileFolder
from designer.storage.formats.style_file import STYLES
from designer.storage.history import everything_kept
from tests.samples import IRON_CRANE

CRANE = replace(IRON_CRANE, id="crane")
CHANGED = replace(CRANE, master="Wu")
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="Only Windows holds open files.")


@pytest.fixture(autouse=True)
def no_wait_has_failed(monkeypatch):
    monkeypatch.setattr(atomic, "_last_gave_up", -math.inf)


@pytest.fixture
def shelf(home):
    shelf = FileFolder(home, STYLES)
    shelf.save(CRANE)
    return shelf


@pytest.fixture
def path(shelf):
    return shelf.folder / "iron-crane.json"


@contextmanager
def letting_go_soon(close):
    timer = threading.Timer(0.3, close)
    timer.start()
    try:
        yield
    finally:
        timer.join()


@on_windows
def test_a_save_outlasts_a_scanner(shelf, path):
    with path.open("rb") as scanner, letting_go_soon(scanner.close):
        shelf.save(CHANGED)
    assert read_style(path) == CHANGED
    assert list(shelf.folder.iterdir()) == [path]


@on_windows
def test_a_deletion_outlasts_a_scanner(shelf, path, home):
    with path.open("rb") as scanner, letting_go_soon(scanner.close):
        shelf.delete("crane")
    assert not path.exists()
    assert [read_style(kept.path) for kept in everything_kept(home) if kept.is_trash] == [CRANE]


@on_windows
def test_reading_outlasts_a_scanner_that_shares_nothing(path):
    import _winapi

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    with letting_go_soon(lambda: _winapi.CloseHandle(handle)):
        assert read_style(path) == CRANE


@on_windows
def test_a_file_that_stays_held_is_left_whole_and_the_cause_is_named(shelf, path):
    with path.open("rb"), pytest.raises(FileError, match="open in another program"):
        shelf.save(CHANGED)
    assert read_style(path) == CRANE
    assert list(shelf.folder.iterdir()) == [path]


@pytest.fixture
def pauses(monkeypatch):
    """The waits that Windows would have, which take no time here."""
    pauses = []
    monkeypatch.setattr(atomic, "_OPEN_FILES_ARE_HELD", True)
    monkeypatch.setattr(atomic.time, "sleep", pauses.append)
    return pauses


def refuse():
    raise PermissionError


def test_a_file_that_stays_held_stalls_only_one_edit(path, pauses):
    for _ in range(3):
        with pytest.raises(PermissionError):
            atomic.retry_while_held(path, refuse)
    assert sum(pauses) == pytest.approx(2)


def test_there_is_no_wait_for_a_folder_or_a_read_only_file(path, pauses):
    path.chmod(stat.S_IREAD)
    for hopeless in (path, path.parent):
        with pytest.raises(PermissionError):
            atomic.retry_while_held(hopeless, refuse)
    assert pauses == []


def test_a_folder_given_as_a_file_is_named_as_one(tmp_path):
    with pytest.raises(FileError, match="can't be read: it is a folder"):
        read_style(tmp_path)
    with pytest.raises(FileError, match="can't be written: it is a folder"):
        write_style(tmp_path, CRANE)


def test_a_file_given_as_a_folder_is_named_as_one(path):
    with pytest.raises(FileError, match="part of its path is a file"):
        write_style(path / "crane.json", CRANE)


@on_windows
def test_a_character_that_windows_bars_is_named(tmp_path):
    with pytest.raises(FileError, match=r"Windows allows no \? in a name"):
        write_style(tmp_path / "crane?.json", CRANE)
