"""What a command says, and the status that it ends with."""

import json
import re
import sys

from designer.cli.console import noticing_closed_pipe
from designer.rules.names import drop_isolates

BROKEN_RULE = 1
BAD_INPUT = 2
INTERRUPTED = 130

# Any control character but the line feed, such as the escape that starts "\x1b[2J".
_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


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
