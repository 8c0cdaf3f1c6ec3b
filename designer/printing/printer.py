"""Sending pages to a printer, as its dialog asked.

A job can't be called back: `QPrinter.abort()` does nothing on Windows, and on macOS it prints what
has been sent so far. So all the pages are settled before the printer hears of the first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from designer.printing.options import PrintOptions
from designer.printing.output import Job, PrinterError, make_page_layout, paint_pages
from designer.printing.pages import Page
from designer.printing.sheets import Sheet
from designer.rules.words import count_noun

_DUPLEX_MODES = {
    "long-edge": QPrinter.DuplexMode.DuplexLongSide,
    "short-edge": QPrinter.DuplexMode.DuplexShortSide,
}


class SidesPlan(NamedTuple):
    # What to lay the pages out for: a key of `SIDES`.
    sides: str
    # Whether the user turns the stack over between the fronts and the backs.
    is_by_hand: bool = False


@dataclass(frozen=True)
class Selection:
    """The choices in a print dialog that Qt leaves to us."""

    # Empty for all the pages.
    ranges: QPageRanges
    copies: int
    is_collated: bool
    is_reversed: bool

    def pick_sheets(self, pages: Sequence[Page]) -> list[Sequence[Page]]:
        """Return the pages of each sheet to print. A front never goes without its back."""
        step = 2 if pages[0].sheet.options.is_duplex else 1
        sheets = []
        for start in range(0, len(pages), step):
            numbers = range(start + 1, start + step + 1)
            if self.ranges.isEmpty() or any(self.ranges.contains(each) for each in numbers):
                sheets.append(pages[start : start + step])
        if not sheets:
            raise PrinterError(
                f"You asked to start at page {self.ranges.firstPage()}, and this print has only "
                f"{count_noun(len(pages), 'page')}. Nothing was printed."
            )
        if self.is_reversed:
            sheets.reverse()
        if self.is_collated:
            return sheets * self.copies
        return [sheet for sheet in sheets for _ in range(self.copies)]


def set_up_printer(printer: QPrinter, sheet: Sheet) -> None:
    set_paper(printer, sheet)
    printer.setDuplex(_DUPLEX_MODES.get(sheet.options.sides, QPrinter.DuplexMode.DuplexNone))


def set_paper(printer: QPrinter, sheet: Sheet) -> None:
    # The whole page, so that the driver's own margins neither move nor shrink the cards.
    printer.setFullPage(True)
    layout = make_page_layout(sheet)
    printer.setPageSize(layout.pageSize())
    printer.setPageOrientation(layout.orientation())


def can_turn_sheets(printer: QPrinter) -> bool:
    """Return whether it can print on both sides. One that doesn't say is trusted to."""
    if not printer.printerName():
        return True
    return QPrinterInfo(printer).supportedDuplexModes() != [QPrinter.DuplexMode.DuplexNone]


def plan_sides(printer: QPrinter, options: PrintOptions) -> SidesPlan:
    """Return how to lay out the backs, given the two-sided choice that the printer now has."""
    mode = printer.duplex()
    if mode == QPrinter.DuplexMode.DuplexNone or not can_turn_sheets(printer):
        if options.is_duplex:
            # A sheet that goes in again by the same end has been flipped on its long edge.
            return SidesPlan("long-edge", is_by_hand=True)
        return SidesPlan(options.sides)
    if options.size == "page" and not options.is_duplex:
        # Pages can follow one another overleaf. Cards can't: each would have a stranger behind it.
        return SidesPlan(options.sides)
    if mode == QPrinter.DuplexMode.DuplexShortSide:
        return SidesPlan("short-edge")
    return SidesPlan("long-edge")


def take_selection(printer: QPrinter, *, is_by_hand: bool) -> Selection:
    """Return the choices that are left to us, and clear them so that they aren't applied twice."""
    ranges = QPageRanges()
    if printer.printRange() == QPrinter.PrintRange.PageRange:
        ranges = printer.pageRanges()
    # By hand, the backs must come in just the order of the fronts, or in its reverse.
    we_make_copies = is_by_hand or not printer.supportsMultipleCopies()
    selection = Selection(
        ranges=ranges,
        copies=printer.copyCount() if we_make_copies else 1,
        is_collated=printer.collateCopies(),
        is_reversed=printer.pageOrder() == QPrinter.PageOrder.LastPageFirst,
    )
    printer.setPrintRange(QPrinter.PrintRange.AllPages)
    printer.setPageRanges(QPageRanges())
    printer.setPageOrder(QPrinter.PageOrder.FirstPageFirst)
    if we_make_copies:
        printer.setCopyCount(1)
    return selection


def printer_job(printer: QPrinter, pages: Sequence[Page]) -> Job:
    """Send pages that are already settled. Unlike other jobs, this must be run to its end."""
    yield from paint_pages(printer, pages, printer.abort)
    state = printer.printerState()
    if state == QPrinter.PrinterState.Aborted:
        raise PrinterError("The job was cancelled at the printer. Some pages may have printed.")
    if state == QPrinter.PrinterState.Error:
        raise PrinterError("The printer reported an error. Some pages may have printed.")
