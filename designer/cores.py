"""Work that divides, shared between this process and helpers on the machine's other cores."""

import gc
import multiprocessing
import os
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from queue import SimpleQueue
from typing import Any

from designer.rules.progress import Item, Progress, Result, ignore_progress

# A helper takes about this long to start, so shorter work starts none.
_SECONDS_TO_START = 0.4
# Each takes some 50 MB.
_MOST_HELPERS = 7
_NICENESS = 10


def share_out(
    work: Callable[[Item, Progress], Result], items: Iterable[Item], progress: Progress
) -> Iterator[tuple[Item, Result]]:
    """Yield each item with its result, as they come. This process takes them from the first."""
    waiting = deque(items)
    count = len(waiting)
    helped: SimpleQueue[tuple[Item, Future[Result]]] = SimpleQueue()
    began = time.monotonic()
    has_help = False
    try:
        for done in range(count):
            time_left = (time.monotonic() - began) * len(waiting) / done if done else 0
            is_running = _start_pool.cache_info().currsize and len(waiting) > 1
            if not has_help and (is_running or time_left > _SECONDS_TO_START):
                has_help = True
                _call_helpers(pickle.dumps(work), waiting, helped)
            if helped.empty() and (own := _take(waiting.popleft)):
                yield own[0], work(own[0], progress)
            else:
                item, future = helped.get()
                # A helper that was killed, or its error, is met again here.
                yield item, work(item, progress) if future.exception() else future.result()
    finally:
        waiting.clear()


def prepare_worker() -> None:
    """Set up a process that only calculates. It ends when the one that started it does."""
    # The sampler makes many small objects that all stay in use.
    gc.set_threshold(20_000, 3, 3)
    # With every core at work, the window must still come first. Windows favours it unasked.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_wait_for_parent, daemon=True).start()


def stop_helpers() -> None:
    if _start_pool.cache_info().currsize:
        _start_pool().shutdown(cancel_futures=True)
        _start_pool.cache_clear()


def count_helpers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) - 1, _MOST_HELPERS)


def _call_helpers(work: bytes, waiting: deque[Any], helped: SimpleQueue[Any]) -> None:
    for _ in range(min(count_helpers(), len(waiting))):
        arguments = (_start_pool(), work, waiting, helped)
        threading.Thread(target=_feed_helper, args=arguments, daemon=True).start()


@cache
def _start_pool() -> ProcessPoolExecutor:
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(count_helpers(), context, prepare_worker)


def _feed_helper(
    pool: ProcessPoolExecutor, work: bytes, waiting: deque[Any], helped: SimpleQueue[Any]
) -> None:
    # It takes no item until it is ready, so that no one waits for it to start.
    if _ask(pool, _get_ready, work).exception():
        return
    while taken := _take(waiting.pop):
        future = _ask(pool, _do, work, taken[0])
        helped.put((taken[0], future))
        if future.exception():
            return


def _ask(pool: ProcessPoolExecutor, task: Callable[..., object], *arguments: object) -> Future[Any]:
    """Return a future that is done. It has the error, if the pool has broken or stopped."""
    future: Future[Any] = Future()
    try:
        future.set_result(pool.submit(task, *arguments).result())
    except Exception as error:
        future.set_exception(error)
    return future


def _take(pop: Callable[[], Item]) -> tuple[Item] | None:
    with suppress(IndexError):
        return (pop(),)
    return None


# The same work comes with each item, and keeps what it has found.
_load = lru_cache(maxsize=1)(pickle.loads)


def _get_ready(work: bytes) -> None:
    _load(work)


def _do(work: bytes, item: object) -> object:
    return _load(work)(item, ignore_progress)


def _wait_for_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
