"""The part of `cards` that needs Qt. It is imported only once there is something to print."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing
from dataclasses import fields, replace

from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from designer.cli.output import warn
from designer.printing import output
from designer.printing.calibration import lay_out_calibration, plan_calibration_sheet
from designer.printing.character_pieces import make_character_pieces
from designer.printing.folio import make_folio
from designer.printing.kinds import CHARACTER_KINDS, FOLIO, KINDS, SCHOOL_KINDS
from designer.printing.layout.piece import Piece
from designer.printing.options import PrintOptions
from designer.printing.output import can_turn_sheets, printer_job, set_up_printer
from designer.printing.pages import (
    Page,
    PrintSheet,
    describe_missing_glyphs,
    lay_out_pages,
    plan_folio_sheet,
    plan_sheet,
)
from designer.printing.style_pieces import make_style_pieces
from designer.rules import Character, Foe, InputError, Rulebook, Style
from designer.rules.characters.school import School
from designer.rules.words import join_words
from designer.storage.settings import Settings, settings_folder


def print_cards(book: Rulebook, styles: list[Style], arguments: Namespace) -> int:
    """Print where the arguments say, and return the number of pages or images."""
    sheet = plan_sheet(_make_options(arguments))
    pieces = make_style_pieces(arguments.kind, book, styles, with_secrets=arguments.with_secrets)
    if not pieces:
        raise InputError("There is nothing to print: no style here has a maneuver.")
    kind = KINDS[arguments.kind]
    title = styles[0].title if len(styles) == 1 and kind.subject else kind.label
    return _send(arguments, title, sheet, pieces, lay_out_pages(pieces, sheet))


def print_fighters(book: Rulebook, fighters: list[Character | Foe], arguments: Namespace) -> int:
    """Print characters and monsters, and return the number of pages or images."""
    sheet = plan_sheet(_make_options(arguments))
    pieces = make_character_pieces(
        arguments.kind, book, fighters, book.options.rule_set, with_secrets=arguments.with_secrets
    )
    if not pieces:
        raise InputError("There is nothing to print: no character here has a maneuver.")
    title = fighters[0].title if len(fighters) == 1 else CHARACTER_KINDS[arguments.kind].label
    return _send(arguments, title, sheet, pieces, lay_out_pages(pieces, sheet))


def print_folio(book: Rulebook, schools: list[School], arguments: Namespace) -> int:
    """Print the schools, and return the number of pages or images."""
    sheet = plan_folio_sheet(_make_options(arguments))
    pieces = make_folio(book, schools, book.options.rule_set, with_secrets=arguments.with_secrets)
    title = schools[0].style.title if len(schools) == 1 else SCHOOL_KINDS[FOLIO].label
    return _send(arguments, title, sheet, pieces, lay_out_pages(pieces, sheet))


def print_calibration(arguments: Namespace) -> int:
    """Print the calibration pages where the arguments say, and return their number."""
    sheet = plan_calibration_sheet(_make_options(arguments))
    return _send(arguments, "Calibration", sheet, [], lay_out_calibration(sheet))


def start_qt() -> None:
    if QGuiApplication.instance():
        return
    qt_arguments = ["style-designer"]
    # Windows and macOS always have a display, and find their fonts and printers through it.
    if sys.platform.startswith("linux"):
        qt_arguments += ["-platform", "offscreen"]
    QGuiApplication(qt_arguments)


def _make_options(arguments: Namespace) -> PrintOptions:
    # Of the studio's settings only the offset carries over: it belongs to the printer.
    studio = Settings(settings_folder()).get("print", PrintOptions())
    right, down = arguments.back_offset or (studio.back_offset_x, studio.back_offset_y)
    kind = (KINDS | SCHOOL_KINDS | CHARACTER_KINDS).get(arguments.kind, KINDS["style"])
    usual = PrintOptions(
        size=kind.usual_size, paper=output.local_paper(), back_offset_x=right, back_offset_y=down
    )
    if arguments.kind in (*CHARACTER_KINDS, FOLIO):
        # A fighter's card is one card only with its back. Scripts count on fronts for a style's.
        usual = replace(usual, sides=kind.usual_sides)
    # Each flag has the name of the option that it sets.
    given = {}
    for option in fields(PrintOptions):
        value = getattr(arguments, option.name, None)
        if value is not None:
            given[option.name] = value
    return replace(usual, **given)


def _send(
    arguments: Namespace, title: str, sheet: PrintSheet, pieces: list[Piece], pages: Iterable[Page]
) -> int:
    if warning := describe_missing_glyphs(pieces):
        warn(warning)
    if arguments.printer:
        printer = _find_printer(arguments.printer, sheet)
        # A list, so that Ctrl+C during the layout prints nothing.
        job = printer_job(printer, list(pages))
    elif arguments.png:
        job = output.png_job(arguments.output, sheet, pieces)
    else:
        job = output.pdf_job(arguments.output, sheet, pages, title)
    try:
        with closing(job):
            # A job yields once for each page or image.
            return sum(1 for _ in job)
    except output.PrinterError as error:
        raise InputError(str(error)) from error


def _find_printer(name: str, sheet: PrintSheet) -> QPrinter:
    info = QPrinterInfo.defaultPrinter() if name == "default" else QPrinterInfo.printerInfo(name)
    if info.isNull():
        known = join_words(QPrinterInfo.availablePrinterNames()) or "none"
        raise InputError(f'There is no printer "{name}" (found: {known}). Use -o to make a PDF.')
    printer = QPrinter(info, QPrinter.PrinterMode.HighResolution)
    set_up_printer(printer, sheet)
    if sheet.options.is_duplex and not can_turn_sheets(printer):
        warn(
            "This printer can't print on both sides, so each back gets a sheet of its own. Use "
            "--sides fold, or the print studio, which leads you through fronts and then backs."
        )
    return printer
