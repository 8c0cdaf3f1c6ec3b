"""Work that is shared among the cores gives what it gives on one."""

import os
import pickle
import time
from functools import partial

import pytest

from designer import cores
from designer.rules import Duelist, InputError, duel_odds
from designer.rules.progress import ignore_progress
from tests.rules.advice.duels.duelists import duel_of, listing
from tests.rules.fights.table import LIZARD


@pytest.fixture(autouse=True)
def one_helper(monkeypatch):
    monkeypatch.setattr(cores, "count_helpers", lambda: 1)
    yield
    cores.stop_helpers()


def wait_for_help(parent, signal, then, item, progress):
    """This process waits until the helper has taken an item."""
    if os.getpid() != parent:
        signal.touch()
        return then(item)
    while item and not signal.exists():
        time.sleep(0.02)
    time.sleep(0 if item else 0.3)
    return item


def share(tmp_path, then):
    work = partial(wait_for_help, os.getpid(), tmp_path / "helped", then)
    return dict(cores.share_out(work, range(4), ignore_progress))


@pytest.mark.long
def test_a_helper_takes_the_last_items(tmp_path):
    results = share(tmp_path, str)
    assert (len(results), results[0], results[3]) == (4, 0, "3")


@pytest.mark.long
def test_the_work_of_a_helper_that_is_killed_is_done_here(tmp_path):
    assert share(tmp_path, os._exit) == {0: 0, 1: 1, 2: 2, 3: 3}


def refuse(item, progress):
    raise InputError("No.")


def test_an_error_reaches_the_caller():
    with pytest.raises(InputError, match="No"):
        list(cores.share_out(refuse, range(3), ignore_progress))


def share_backwards(work, items, progress):
    """Each part is played by a copy that knows nothing, as a new helper's is."""
    for item in reversed(list(items)):
        yield item, pickle.loads(pickle.dumps(work))(item, progress)


@pytest.mark.long
def test_a_seed_gives_the_same_odds_however_the_runs_are_shared(book):
    duel = duel_of(listing("hurl", "choke-hold", count=2), Duelist(LIZARD, 9, count=6))
    alone = duel_odds(book, duel, 2500, seed=1)
    assert duel_odds(book, duel, 2500, seed=1, share=share_backwards) == alone
    assert duel_odds(book, duel, 2500, seed=1, share=cores.share_out) == alone
