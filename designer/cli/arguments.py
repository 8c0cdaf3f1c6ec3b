"""The arguments that commands share."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from designer.rules import Rulebook, Style, house_ruled, standard_rulebook
from designer.rules.words import join_words
from designer.storage import FileError, read_style
from designer.storage.documents import read_document
from designer.storage.house_file import house_from_json

STYLE_HELP = "a style file, or karate, kung-fu, tae-kwon-do or jujutsu"
# "12" or "-3", but not all else that `int` takes, such as "1_000".
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,12}")


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object per line")


def add_house_rules_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--house-rules", type=Path, metavar="FILE", help="play by these house rules"
    )


def read_rulebook(house_rules: Path | None) -> Rulebook:
    """Return the rules as printed, or as that file changes them. Raises `FileError`."""
    if house_rules is None:
        return standard_rulebook()
    return house_ruled(standard_rulebook(), read_document(house_rules, house_from_json))


def find_style(book: Rulebook, word: str) -> Style:
    """Return the style in the file of that name or, if there is none, the built-in style."""
    if word.lower() in book.styles and not os.path.isfile(word):  # noqa: PTH113 (never raises)
        return book.styles[word.lower()]
    if not os.path.lexists(word) and not Path(word).suffix:
        raise FileError(word, f"It is neither a file nor one of {join_words(book.styles, 'or')}.")
    return read_style(word)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Return an argument type that takes a whole number from `least` to `most`."""

    def parse(word: str) -> int:
        if not _WHOLE_NUMBER.fullmatch(word) or not least <= int(word) <= most:
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not {word}")
        return int(word)

    return parse
