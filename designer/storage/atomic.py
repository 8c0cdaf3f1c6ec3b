"""Writing a file whole or not at all, and waiting for one that another program holds open."""

import math
import os
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from designer.storage.errors import describe_failure

T = TypeVar("T")

# Elsewhere an open file is in nobody's way, so a refusal is final.
_OPEN_FILES_ARE_HELD = sys.platform == "win32"
# Two seconds in all.
_PAUSES_IN_SECONDS = (0.01, 0.02, 0.05, 0.12, 0.2, 0.3, 0.3, 0.5, 0.5)
# After a wait in vain there is none for this long, or a file that stays held would stall each edit.
_SECONDS_WITHOUT_WAITING = 30
_last_gave_up = -math.inf
_SCRATCH_NAMES = f".{'[0-9a-f]' * 12}.part"
# A scratch file that is younger may be one that another copy of the app is still filling.
_STALE_SECONDS = 3600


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


@contextmanager
def replacing(path: Path, *, flush: bool = True) -> Iterator[Path]:
    """Give a scratch file to fill. It takes the place of `path` if the block ends well."""
    # Resolved, so that a link is written through and not replaced.
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        scratch.touch(exist_ok=False)
        yield scratch
        if flush:
            with retry_while_held(scratch, lambda: scratch.open("rb+")) as file:
                os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, scratch)
        retry_while_held(target, lambda: scratch.replace(target))
    except OSError as error:
        raise describe_failure("written", path, error) from error
    finally:
        discard(scratch)


def fill(scratch: Path, content: bytes | memoryview) -> None:
    retry_while_held(scratch, lambda: scratch.write_bytes(content))


def write_whole(path: Path, content: bytes, *, flush: bool = True) -> None:
    """Without `flush` it outlasts a kill, but perhaps not a power cut."""
    with replacing(path, flush=flush) as scratch:
        fill(scratch, content)


def clear_stale_scratch_files(folder: Path) -> None:
    """Remove those that kills have left in the folder itself, but not in its subfolders."""
    with suppress(OSError):
        for scratch in folder.glob(_SCRATCH_NAMES):
            with suppress(OSError):
                if time.time() - scratch.stat().st_mtime > _STALE_SECONDS:
                    discard(scratch)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise describe_failure("created", folder, error) from error
