"""The part of `cards` that needs Qt. It is imported only once there is something to print."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import fields, replace
from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from designer.cli.output import warn
from designer.printing import output
from designer.printing.calibration import lay_out_calibration, plan_calibration_sheet
from designer.printing.folio import make_folio
from designer.printing.layout.piece import Piece
from designer.printing.options import (
    CALIBRATION,
    CHARACTER_KINDS,
    EVERY_KIND,
    FOLIO,
    KINDS,
    PrintOptions,
)
from designer.printing.pages import (
    Page,
    PrintSheet,
    describe_missing_glyphs,
    lay_out_pages,
    plan_folio_sheet,
    plan_sheet,
)
from designer.printing.pieces import make_pieces
from designer.rules import InputError, Rulebook
from designer.rules.words import join_words
from designer.storage.settings import Settings, settings_folder


def print_cards(book: Rulebook, subjects: Sequence[Any], arguments: Namespace) -> int:
    """Print where the arguments say, and return the number of pages or images.

    The subjects are what the kind is made from: styles, schools, or characters and monsters.
    """
    _start_qt()
    options = _make_options(arguments)
    kind = arguments.kind
    if kind == CALIBRATION:
        sheet = plan_calibration_sheet(options)
        return _send(arguments, "Calibration", sheet, [], lay_out_calibration(sheet))
    sheet = plan_folio_sheet(options) if kind == FOLIO else plan_sheet(options)
    make = make_folio if kind == FOLIO else partial(make_pieces, kind)
    pieces = make(book, subjects, book.options.rule_set, with_secrets=arguments.with_secrets)
    subject = EVERY_KIND[kind].subject
    if not pieces:
        raise InputError(f"There is nothing to print: no {subject or 'style'} here has a maneuver.")
    title = EVERY_KIND[kind].label
    if len(subjects) == 1 and subject:
        title = subjects[0].style.title if kind == FOLIO else subjects[0].title
    return _send(arguments, title, sheet, pieces, lay_out_pages(pieces, sheet))


def _start_qt() -> None:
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
    kind = EVERY_KIND.get(arguments.kind, KINDS["style"])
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
        job = output.printer_job(printer, list(pages))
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
    output.set_up_printer(printer, sheet)
    if sheet.options.is_duplex and not output.can_turn_sheets(printer):
        warn(
            "This printer can't print on both sides, so each back gets a sheet of its own. Use "
            "--sides fold, or the print studio, which leads you through fronts and then backs."
        )
    return printer
