"""The arguments that commands share."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from designer.rules import Rulebook, Style, house_ruled, standard_rulebook
from designer.rules.book.beyond_the_book import BEYOND_THE_BOOK, beyond_the_book
from designer.rules.words import join_words
from designer.storage import FileError, read_style
from designer.storage.formats.documents import read_document
from designer.storage.formats.style_file import HOUSE_RULES

STYLE_HELP = "a style file, or karate, kung-fu, tae-kwon-do or jujutsu"
# "12" or "-3", but not all else that `int` takes, such as "1_000".
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,12}")


def add_shared_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--house-rules",
        metavar="FILE",
        help=f"play by the house rules in this file, or by {BEYOND_THE_BOOK}",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object per line")


def read_rulebook(word: str | None) -> Rulebook:
    """Return the rules as printed, or as `--house-rules` changes them. Raises `FileError`."""
    if word is None:
        return standard_rulebook()
    if word.lower() == BEYOND_THE_BOOK and not os.path.isfile(word):  # noqa: PTH113 (never raises)
        return house_ruled(standard_rulebook(), beyond_the_book())
    if not os.path.lexists(word) and not Path(word).suffix:
        raise FileError(word, f"It is neither a file nor {BEYOND_THE_BOOK}.")
    return house_ruled(standard_rulebook(), read_document(Path(word), HOUSE_RULES.from_json))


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
