"""The console: its streams and wildcards, what a command says, and the status that it ends with."""

import errno
import glob
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from designer.rules.names import drop_isolates

_IS_WINDOWS = sys.platform == "win32"
BROKEN_RULE = 1
BAD_INPUT = 2
INTERRUPTED = 130

# Any control character but the line feed, such as the escape that starts "\x1b[2J".
_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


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


def say(line: str) -> None:
    with noticing_closed_pipe():
        print(_make_printable(line))


def say_json(keys: object) -> None:
    plain = drop_isolates(json.dumps(keys, ensure_ascii=False))
    with noticing_closed_pipe():
        print(json.dumps(json.loads(plain)))


def complain(message: object) -> None:
    print(f"style-designer: {_make_printable(str(message))}", file=sys.stderr)


def warn(message: str) -> None:
    complain(f"warning: {message}")


def _make_printable(text: str) -> str:
    """Return text that can't drive the terminal, whatever names a file has put in it."""
    return _CONTROL_CHARACTER.sub("?", drop_isolates(text))
