"""Making a command's arguments and streams work alike on every system."""

import errno
import glob
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_IS_WINDOWS = sys.platform == "win32"


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # A windowed program on Windows has none.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_choose_encoding(stream), errors="backslashreplace")


def _choose_encoding(stream: io.TextIOWrapper) -> str:
    """Files and pipes get UTF-8. Windows would give them a code page, which lacks most letters."""
    if stream.isatty() or os.environ.get("PYTHONIOENCODING"):
        return stream.encoding
    return "utf-8"


def expand_wildcards(words: list[str]) -> list[str]:
    """Return the words with each such as `*.json` replaced by its files.

    The shells of Windows leave that to the program.
    """
    if not _IS_WINDOWS:
        return words
    expanded = []
    for word in words:
        matches = []
        if "*" in word or "?" in word:
            # On Windows a bracket is an ordinary part of a name.
            matches = sorted(glob.glob(word.replace("[", "[[]")))  # noqa: PTH207 (it may be absolute)
        expanded += matches or [word]
    return expanded


@contextmanager
def noticing_closed_pipe() -> Iterator[None]:
    """Raise `BrokenPipeError` if the reader has gone, which Windows calls an invalid argument."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise
