"""What the commands share."""

import json
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from designer.rules import Rulebook, Style
from designer.rules.words import listed
from designer.storage import FileError, read_style

BROKEN_RULE = 1
BAD_INPUT = 2
STYLE_HELP = "a style file, or karate, kung-fu, tae-kwon-do or jujutsu"


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object per line")


def find_style(book: Rulebook, word: str) -> Style:
    """A file of that name comes before the built-in style."""
    if word.lower() in book.styles and not os.path.isfile(word):  # noqa: PTH113 (never raises)
        return book.styles[word.lower()]
    if not os.path.lexists(word) and not Path(word).suffix:
        raise FileError(word, f"It is neither a file nor one of {listed(book.styles, 'or')}.")
    return read_style(word)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(word: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,12}", word) or not least <= int(word) <= most:
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not {word}")
        return int(word)

    return parse


def say(line: str) -> None:
    print(_printable(line))


def say_json(keys: object) -> None:
    print(json.dumps(keys))


def complain(message: object) -> None:
    print(f"style-designer: {_printable(str(message))}", file=sys.stderr)


def _printable(text: str) -> str:
    """A name in a file must not be able to drive the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)
