"""What a command says, and the status that it ends with."""

import json
import re
import sys

BROKEN_RULE = 1


BAD_INPUT = 2


def say(line: str) -> None:
    print(_printable(line))


def say_json(keys: object) -> None:
    print(json.dumps(keys))


def complain(message: object) -> None:
    print(f"style-designer: {_printable(str(message))}", file=sys.stderr)


def _printable(text: str) -> str:
    """A name in a file must not be able to drive the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)
