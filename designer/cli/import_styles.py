"""Read typed stat blocks, and print them as styles."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from designer.cli.arguments import add_house_rules_flag, add_json_flag, read_rulebook
from designer.cli.output import BAD_INPUT, complain, say, say_json, warn
from designer.exchange import read_styles, to_text
from designer.exchange.block import Reading
from designer.exchange.ready_made_names import tell_ready_made_names
from designer.exchange.text_files import read_text_file
from designer.rules import InputError, with_entries
from designer.rules.book.beyond_the_book import BEYOND_THE_BOOK
from designer.rules.book.house_rules import with_guests
from designer.rules.characters.house_marks import attach_entries
from designer.rules.words import count_noun, shorten
from designer.storage import FileError, style_to_json

_MOST_LETTERS_QUOTED = 60


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="text, Markdown, CSV, TSV, .docx, .xlsx, .ods or .html",
    )
    add_house_rules_flag(parser)
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book = read_rulebook(arguments.house_rules)
    path = arguments.file
    text = read_text_file(path, warn)
    try:
        findings = read_styles(book, text)
    except InputError as error:
        raise FileError(path, str(error)) from error
    if hint := tell_ready_made_names(book, text, findings):
        warn(f"{path}: {hint} To use them, add --house-rules {BEYOND_THE_BOOK}.")
    if not findings.readings:
        raise FileError(
            path,
            "No style was found. Each needs a name, and its numbers or its form and method.",
        )
    for reading in findings.readings:
        _report_troubles(path, reading)
    if findings.stray:
        lines = count_noun(len(findings.stray), "line")
        warn(f"{path}: {lines} of no style, from line {findings.stray[0]}, left out.")
    for style in findings.styles:
        if arguments.json:
            say_json(style_to_json(attach_entries(with_guests(book, style.custom), style)))
        else:
            say(to_text(with_entries(book, style.custom), style))
    has_fault = any(reading.fault for reading in findings.readings)
    return BAD_INPUT if has_fault else 0


def _report_troubles(path: Path, reading: Reading) -> None:
    where = f"{path}, line {reading.lines[0]}, {shorten(reading.name) or 'a style'}"
    if reading.fault:
        complain(f"{where}: {reading.fault}")
    for doubt in reading.doubts:
        message = f'"{shorten(doubt.text, _MOST_LETTERS_QUOTED)}" {doubt.cause}.'
        if doubt.suggestion:
            message += f" Is it {doubt.suggestion}?"
        warn(f"{where}: {message}")
    for remark in reading.remarks:
        warn(f"{where}: {remark}")
