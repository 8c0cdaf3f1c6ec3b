"""Waiting for a file that another program has open.

Windows refuses to replace, move or delete such a file. Virus scanners, indexers and sync tools
open each new file for a moment, so an ordinary save can meet that refusal.
"""

import math
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# Elsewhere an open file is in nobody's way, so a refusal is final.
_OPEN_FILES_ARE_HELD = sys.platform == "win32"
# Two seconds in all.
_PAUSES_IN_SECONDS = (0.01, 0.02, 0.05, 0.12, 0.2, 0.3, 0.3, 0.5, 0.5)
# After a wait in vain there is none for this long, or a file that stays held would stall each edit.
_SECONDS_WITHOUT_WAITING = 30
_last_gave_up = -math.inf


def retry_while_held(path: Path, action: Callable[[], T]) -> T:
    """Return the result of an action on the file. If it is still refused, that error is raised."""
    global _last_gave_up
    for pause in _PAUSES_IN_SECONDS:
        try:
            return action()
        except PermissionError:
            if not _is_worth_waiting_for(path):
                raise
        time.sleep(pause)
    try:
        return action()
    except PermissionError:
        _last_gave_up = time.monotonic()
        raise


def move(path: Path, destination: Path) -> None:
    """Rename a file or a folder. A folder is held while any file in it is."""
    retry_while_held(destination, lambda: path.rename(destination))


def discard(path: Path) -> None:
    """Delete a file of the app's own, if it is there and can be deleted."""
    with suppress(OSError):
        if _is_read_only(path):
            # Windows won't delete it otherwise.
            path.chmod(stat.S_IREAD | stat.S_IWRITE)
        retry_while_held(path, path.unlink)


def _is_worth_waiting_for(path: Path) -> bool:
    if not _OPEN_FILES_ARE_HELD or time.monotonic() - _last_gave_up < _SECONDS_WITHOUT_WAITING:
        return False
    # Windows gives the same refusal for these, which no wait will change.
    return not (os.path.isdir(path) or _is_read_only(path))  # noqa: PTH112 (it never raises)


def _is_read_only(path: Path) -> bool:
    try:
        return not path.lstat().st_mode & stat.S_IWRITE
    except OSError:
        return False
