"""Print cards to a PDF, to PNG files or to a printer."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from designer.cli.arguments import STYLE_HELP, add_json_flag, find_style
from designer.cli.output import complain, say, say_json
from designer.cli.qt_check import require_qt
from designer.printing.kinds import KINDS
from designer.printing.options import PAPERS, SIDES, SIZES, PrintOptions
from designer.printing.sheets import Sheet, plan_sheet
from designer.rules import InputError, Rulebook, Style, standard_rulebook, with_entries
from designer.rules.characters.house_clashes import rename_clashing_entries
from designer.rules.words import count_noun, join_words, shorten
from designer.storage import FileError
from designer.storage.file_folder import FileFolder
from designer.storage.folders import data_folder, settings_folder
from designer.storage.settings import Settings
from designer.storage.style_file import STYLES

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

CALIBRATION = "calibration"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("styles", nargs="*", metavar="STYLE", help=STYLE_HELP)
    add("--library", action="store_true", help="add every style of the library")
    add("--kind", choices=[*KINDS, CALIBRATION], default="style")
    add("-o", "--output", type=Path, metavar="OUT", help="the PDF, or with --png the folder")
    add("--png", action="store_true", help="write a PNG for each card")
    add("--dpi", type=int, help="for --png (default 300)")
    add("--printer", metavar="NAME", help='print, in place of -o; "default" is the usual printer')
    add("--size", type=str.lower, choices=list(SIZES), help="default: the usual one for the kind")
    add("--paper", type=str.lower, choices=list(PAPERS), help="default: from the locale")
    add("--one-per-page", action="store_true", help="make each page the size of the card")
    add("--bleed", action="store_true", help="with --one-per-page, add 1/8 inch all round")
    add("--sides", choices=list(SIDES))
    add("--no-crop-marks", dest="crop_marks", action="store_false")
    add("--margin", type=float, metavar="MM", help="default 6")
    add("--gap", type=float, metavar="MM", help="between cards (default 0)")
    add("--copies", type=int, metavar="N", help="of each card")
    add("--with-secrets", action="store_true", help="the DM's copy, and not the player's")
    add("--ink-saver", action="store_true", help="black on white")
    add(
        "--back-offset",
        type=float,
        nargs=2,
        metavar=("RIGHT", "DOWN"),
        help="in mm (default: the studio's)",
    )
    add_json_flag(parser)


def run(arguments: Namespace) -> int:
    book = standard_rulebook()
    styles = _styles(book, arguments)
    book = with_entries(book, styles[0].custom) if len(styles) == 1 else book
    for at, style in enumerate(styles):
        book, styles[at], clashes = rename_clashing_entries(book, style)
        for clash in clashes:
            complain(f"warning: {shorten(style.title)}: {clash}")
    if (arguments.output is None) == (arguments.printer is None):
        raise InputError("Say where the cards go, with either -o OUT.pdf or --printer NAME.")
    if arguments.png and (arguments.printer or arguments.kind == CALIBRATION):
        raise InputError("--png goes with -o FOLDER, and not with the calibration page.")
    if arguments.bleed and not arguments.one_per_page:
        raise InputError("--bleed needs --one-per-page.")
    if arguments.output and any(_is_same(arguments.output, word) for word in arguments.styles):
        raise FileError(arguments.output, "The cards would replace the style's own file.")
    _start_qt()
    from designer.printing import output
    from designer.printing.calibration import calibration_pages, calibration_sheet
    from designer.printing.pages import glyph_warning, pages_of
    from designer.printing.style_pieces import style_pieces

    options = _options(arguments, output.local_paper())
    if arguments.kind == CALIBRATION:
        sheet = calibration_sheet(options)
        pieces, pages, title = [], iter(calibration_pages(sheet)), "Calibration"
    else:
        sheet, pieces = (
            plan_sheet(options),
            style_pieces(arguments.kind, book, styles, with_secrets=arguments.with_secrets),
        )
        if not pieces:
            raise InputError("There is nothing to print: no style here has a maneuver.")
        pages = pages_of(pieces, sheet)
        kind = KINDS[arguments.kind]
        title = styles[0].title if len(styles) == 1 and kind.subject else kind.label
    if warning := glyph_warning(pieces):
        complain(f"warning: {warning}")

    if arguments.printer:
        job = output.printer_job(_printer(arguments.printer, sheet), pages)
    elif arguments.png:
        job = output.png_job(arguments.output, sheet, pieces)
    else:
        job = output.pdf_job(arguments.output, sheet, pages, title)
    try:
        with closing(job):
            count = sum(1 for _ in job)
    except output.PrinterError as error:
        raise InputError(str(error)) from error
    where, noun = str(arguments.output or arguments.printer), "image" if arguments.png else "page"
    if arguments.json:
        say_json({"output": where, f"{noun}s": count})
    else:
        say(f"{where}: {count_noun(count, noun)}")
    return 0


def _is_same(path: Path, other: str) -> bool:
    try:
        return path.samefile(other)
    except (OSError, ValueError):
        return False


def _styles(book: Rulebook, arguments: Namespace) -> list[Style]:
    styles = [find_style(book, word) for word in arguments.styles]
    if arguments.library:
        own = []
        for found in FileFolder(data_folder(), STYLES).load():
            if isinstance(found, FileError):
                complain(f"warning: left out {found}")
            else:
                own.append(found)
        styles += [*book.styles.values(), *sorted(own, key=lambda style: style.title.casefold())]
    if not styles and arguments.kind in KINDS and KINDS[arguments.kind].subject:
        raise InputError("Name at least one style, or use --library.")
    return styles


def _options(arguments: Namespace, local_paper: str) -> PrintOptions:
    # Of the studio's settings only the offset carries over: it belongs to the printer.
    studio = Settings(settings_folder()).get("print", PrintOptions())
    right, down = arguments.back_offset or (studio.back_offset_x, studio.back_offset_y)
    size = KINDS.get(arguments.kind, KINDS["style"]).usual_size
    usual = PrintOptions(size, local_paper, back_offset_x=right, back_offset_y=down)
    given = {field.name: getattr(arguments, field.name, None) for field in fields(PrintOptions)}
    return replace(usual, **{name: value for name, value in given.items() if value is not None})


def _start_qt() -> None:
    require_qt(window=False)
    from PySide6.QtGui import QGuiApplication

    if not QGuiApplication.instance():
        # Windows and macOS always have a display, and find their fonts and printers through it.
        headless = ["-platform", "offscreen"] if sys.platform.startswith("linux") else []
        QGuiApplication(["style-designer", *headless])


def _printer(name: str, sheet: Sheet) -> "QPrinter":
    from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

    from designer.printing.output import set_up_printer

    info = QPrinterInfo.defaultPrinter() if name == "default" else QPrinterInfo.printerInfo(name)
    if info.isNull():
        known = join_words(QPrinterInfo.availablePrinterNames()) or "none"
        raise InputError(f'There is no printer "{name}" (found: {known}). Use -o to make a PDF.')
    printer = QPrinter(info, QPrinter.PrinterMode.HighResolution)
    set_up_printer(printer, sheet)
    return printer
