"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from designer.storage.errors import describe_failure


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
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise describe_failure("written", path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_whole(path: Path, content: bytes, *, flush: bool = True) -> None:
    """Without `flush` it outlasts a kill, but perhaps not a power cut."""
    with replacing(path, flush=flush) as scratch:
        scratch.write_bytes(content)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise describe_failure("created", folder, error) from error
