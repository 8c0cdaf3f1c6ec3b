"""The arguments that commands share."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from designer.rules import Rulebook, Style
from designer.rules.words import join_words
from designer.storage import FileError, read_style

STYLE_HELP = "a style file, or karate, kung-fu, tae-kwon-do or jujutsu"


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object per line")


def find_style(book: Rulebook, word: str) -> Style:
    """A file of that name comes before the built-in style."""
    if word.lower() in book.styles and not os.path.isfile(word):  # noqa: PTH113 (never raises)
        return book.styles[word.lower()]
    if not os.path.lexists(word) and not Path(word).suffix:
        raise FileError(word, f"It is neither a file nor one of {join_words(book.styles, 'or')}.")
    return read_style(word)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(word: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,12}", word) or not least <= int(word) <= most:
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not {word}")
        return int(word)

    return parse
