"""The part of `switch_off` that runs inside pytest, in the copy of the project.

One run of all the tests notes which of them find each condition true, since only those can notice
that it is off. Each run is in a fork, so that the tests are collected once and share no caches.

PYTEST_DONT_REWRITE, since the code under test imports this before pytest does.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path

RECORD = Path("record.json")
_found_true = set()
_switched_off = set()


def switch(name, condition):
    if not condition or name in _switched_off:
        return False
    _found_true.add(name)
    return True


def passes_in_fork(session, work, *arguments):
    child = os.fork()
    if child == 0:
        status = 1
        try:
            session.config.pluginmanager.unregister(name="terminalreporter")
            work(session, *arguments)
            status = min(1, session.testsfailed)
        finally:
            os._exit(status)
    return os.waitpid(child, 0)[1] == 0


def clear_caches():
    """Otherwise a test would not be seen to need what an earlier one had worked out."""
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("_switch") is switch:
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.cache_parameters()["maxsize"]:
                    value.cache_clear()


def record_tests(session):
    record = {}
    for item, following in zip(session.items, [*session.items[1:], None], strict=True):
        clear_caches()
        _found_true.clear()
        start = time.perf_counter()
        failures = session.testsfailed
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        if session.testsfailed > failures:
            print(f"Left out, since it fails with every `if` on: {item.nodeid}", flush=True)
            _found_true.clear()
        record[item.nodeid] = (time.perf_counter() - start, sorted(_found_true))
    RECORD.write_text(json.dumps(record), encoding="utf-8")


def try_without(session, name, timed_tests, seconds):
    _switched_off.add(name)
    end = time.perf_counter() + seconds
    following_tests = [item for _, item in timed_tests[1:]]
    for (usual, item), following in zip(timed_tests, [*following_tests, None], strict=True):
        # A test that never ends has noticed too.
        signal.alarm(round(10 + 5 * usual))
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        if session.testsfailed or time.perf_counter() > end:
            return


def list_witnesses(session, record, name):
    """Return the tests that find a condition true, with their times, quickest first."""
    items = [item for item in session.items if name in record[item.nodeid][1]]
    timed_tests = [(record[item.nodeid][0], item) for item in items]
    return sorted(timed_tests, key=lambda each: each[0])


def pytest_runtestloop(session):
    assert not session.testsfailed, "The tests can't be collected."
    plan = json.loads(Path("plan.json").read_text(encoding="utf-8"))
    passes_in_fork(session, record_tests)
    record = json.loads(RECORD.read_text(encoding="utf-8"))
    for package, names in plan["samples"].items():
        noticed = 0
        for name in names:
            witnesses = list_witnesses(session, record, name)
            if not witnesses:
                print(f"Never true: {name}", flush=True)
            elif passes_in_fork(session, try_without, name, witnesses, plan["seconds"]):
                print(f"Not noticed: {name}", flush=True)
            else:
                noticed += 1
        print(f"In {package} the tests noticed {noticed} of {len(names)}.", flush=True)
    return True
