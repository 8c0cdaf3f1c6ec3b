"""Read typed stat blocks, and print them as styles."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from designer.cli.arguments import add_json_flag
from designer.cli.output import BAD_INPUT, complain, say, say_json
from designer.exchange import read_styles, to_text
from designer.exchange.reading import read_text_file
from designer.rules import InputError, standard_rulebook, with_entries
from designer.rules.words import count_noun, shorten
from designer.storage import FileError, style_to_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="text, Markdown, CSV or TSV")
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book, path, faults = standard_rulebook(), arguments.file, 0
    text = read_text_file(path)
    try:
        found = read_styles(book, text)
    except InputError as error:
        raise FileError(path, str(error)) from error
    if not found.readings:
        raise FileError(
            path,
            "No style was found. Each needs a name, and its numbers or its form and method.",
        )
    for reading in found.readings:
        where = f"{path}, line {reading.lines[0]}, {shorten(reading.name) or 'a style'}"
        if reading.fault:
            faults += 1
            complain(f"{where}: {reading.fault}")
        for doubt in reading.doubts:
            hint = f" Is it {doubt.suggestion}?" * bool(doubt.suggestion)
            complain(f'warning: {where}: "{doubt.text[:60]}" was not understood.{hint}')
        for remark in reading.remarks:
            complain(f"warning: {where}: {remark}")
    if found.stray:
        lines = count_noun(len(found.stray), "line")
        complain(f"warning: {path}: {lines} of no style, from line {found.stray[0]}, left out.")
    for style in found.styles:
        if arguments.json:
            say_json(style_to_json(style))
        else:
            say(to_text(with_entries(book, style.custom), style))
    return BAD_INPUT if faults else 0
