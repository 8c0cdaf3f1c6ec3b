"""Read typed stat blocks, and print them as styles or as foes."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from designer.cli.output import BAD_INPUT, complain, say, say_json, warn
from designer.exchange import read_styles, to_text
from designer.exchange.creatures import NONE_FOUND, read_foes
from designer.exchange.notes.blocks import Reading
from designer.exchange.reading import tell_ready_made_names
from designer.exchange.text_files import read_text_file
from designer.rules import InputError, Rulebook, with_entries
from designer.rules.book.beyond_the_book import BEYOND_THE_BOOK
from designer.rules.book.house_rules import with_guests
from designer.rules.characters.house_entries import attach_entries
from designer.rules.names import shorten
from designer.rules.text.stat_block import write_stat_block
from designer.rules.words import count_noun
from designer.storage import FileError, style_to_json
from designer.storage.formats.character_file import FOES

_MOST_LETTERS_QUOTED = 60


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="text, Markdown, CSV, TSV, .docx, .xlsx, .ods or .html",
    )
    parser.add_argument(
        "--foes", action="store_true", help="read creatures' stat lines, and not styles"
    )


def run(book: Rulebook, arguments: Namespace) -> int:
    path = arguments.file
    text = read_text_file(path, warn)
    try:
        if arguments.foes:
            return _print_foes(book, path, text, as_json=arguments.json)
        findings = read_styles(book, text)
    except InputError as error:
        raise FileError(path, str(error)) from error
    if findings.has_creatures:
        if not findings.readings:
            raise FileError(path, "It has creatures, and no style. To read them, add --foes.")
        warn(f"{path}: It has creatures too. To read them as foes, add --foes.")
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


def _print_foes(book: Rulebook, path: Path, text: str, *, as_json: bool) -> int:
    readings = read_foes(book, text)
    if not readings:
        raise InputError(NONE_FOUND)
    # Those that differ only in hit points share their remarks.
    warnings: dict[str, None] = {}
    for reading in readings:
        where = f"{path}, line {reading.line}, {shorten(reading.foe.title)}"
        warnings.update({f"{where}: {remark}": None for remark in reading.remarks})
    for warning in warnings:
        warn(warning)
    for reading in readings:
        if as_json:
            say_json(FOES.to_json(reading.foe) | {"count": reading.count})
        else:
            count = f"{reading.count} × " if reading.count > 1 else ""
            say(count + write_stat_block(book, reading.foe))
    return 0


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
