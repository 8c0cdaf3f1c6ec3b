"""Writing a file whole or not at all."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from designer.storage.errors import describe_failure
from designer.storage.held_files import discard, retry_while_held

_SCRATCH_NAMES = f".{'[0-9a-f]' * 12}.part"
# A scratch file that is younger may be one that another copy of the app is still filling.
_STALE_SECONDS = 3600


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
