import multiprocessing
import os
import signal
import time
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from designer.storage import history, read_style
from designer.storage.file_folder import FileFolder
from designer.storage.formats.documents import as_bytes
from designer.storage.formats.style_file import STYLES
from tests.samples import IRON_CRANE

CRANE = replace(IRON_CRANE, id="crane")


def kill_savers(home, times):
    """In a fresh process, since forking beside Qt's threads is unsafe."""
    rng = Random(1)
    # What saving imports is loaded once here, or every saver would be killed while importing it.
    as_bytes(home, {})
    for _ in range(times):
        started, tell = os.pipe()
        if not (saver := os.fork()):
            shelf = FileFolder(home, STYLES)
            list(shelf.load())
            os.write(tell, b".")
            for number in count():
                shelf.save(replace(CRANE, notes=str(number % 10) * 150_000))
        os.read(started, 1)
        time.sleep(rng.random() * 0.01)
        os.kill(saver, signal.SIGKILL)
        os.waitpid(saver, 0)
        os.close(started)
        os.close(tell)
        (style,) = FileFolder(home, STYLES).load()
        assert len(style.notes) == 150_000


@pytest.mark.long
@pytest.mark.skipif(not hasattr(os, "fork"), reason="It kills forked processes.")
def test_killing_a_saving_process_200_times_leaves_every_file_whole(home):
    FileFolder(home, STYLES).save(replace(CRANE, notes="x" * 150_000))
    killer = multiprocessing.get_context("spawn").Process(target=kill_savers, args=(home, 200))
    killer.start()
    killer.join()
    assert killer.exitcode == 0
    versions = [read_style(kept.path) for kept in history.everything_kept(home)]
    assert len(versions) > 1
    assert all(len(each.notes) == 150_000 for each in versions)


def test_two_copies_of_the_app_never_overwrite_each_other(home):
    first, second = FileFolder(home, STYLES), FileFolder(home, STYLES)
    first.save(CRANE)
    list(second.load())
    assert first.save(replace(CRANE, master="One")) is None
    assert second.save(replace(CRANE, master="Two")).name == "iron-crane.json"
    styles = list(FileFolder(home, STYLES).load())
    assert sorted(style.master for style in styles) == ["One", "Two"]
    assert len({style.id for style in styles}) == 2


def test_versions_are_kept_within_their_limits(home, monkeypatch):
    shelf = FileFolder(home, STYLES)
    for number in range(5):
        shelf.save(replace(CRANE, master=str(number)))
    assert sorted(read_style(k.path).master for k in history.everything_kept(home)) == ["0", "4"]
    monkeypatch.setattr(history, "_SITTING_SECONDS", 0)
    for number in range(40):
        shelf.save(replace(CRANE, notes=str(number)))
    shelf.delete("crane")
    history.prune(home)
    assert len(history.everything_kept(home)) == 30 + 1
    monkeypatch.setattr(history, "MOST_BYTES", 10)
    history.prune(home)
    assert [kept.is_trash for kept in history.everything_kept(home)] == [True]
