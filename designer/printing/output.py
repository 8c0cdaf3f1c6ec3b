"""Sending pages to a PDF or a printer, and cards to PNG files.

Each job is a generator that yields after every page or card, so that its caller can show
progress. Closing it early cancels the job, and leaves nothing behind.

A printer's job can't be called back: `QPrinter.abort()` does nothing on Windows, and on macOS it
prints what has been sent so far. So all its pages are settled before it hears of the first.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import (
    QImage,
    QImageWriter,
    QPagedPaintDevice,
    QPageLayout,
    QPageRanges,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from designer.printing.layout.face import Face
from designer.printing.layout.piece import Piece, cards_of
from designer.printing.layout.stock import INCH, POINT
from designer.printing.options import PrintOptions
from designer.printing.pages import Page, PrintSheet, plan_page_among
from designer.rules.frozen import frozen
from designer.rules.names import drop_isolates
from designer.rules.words import count_noun, unused_name
from designer.storage.atomic import fill, make_folder, replacing
from designer.storage.errors import FileError
from designer.storage.settings import file_stem

# Yields the piece that it has come to.
PrintJob = Generator[Piece, None, None]

_INCHES_PER_METRE = 1000 / 25.4
_LONGEST_STEM = 80
# In pixels.
_PICTURE_GAP = 16
_LETTER_COUNTRIES = {
    "US",
    "CA",
    "MX",
    "PH",
    "CL",
    "CO",
    "CR",
    "GT",
    "NI",
    "PA",
    "PR",
    "SV",
    "VE",
    "BZ",
}
_DUPLEX_MODES = {
    "long-edge": QPrinter.DuplexMode.DuplexLongSide,
    "short-edge": QPrinter.DuplexMode.DuplexShortSide,
}


class PrinterError(Exception):
    """The message says what went wrong."""


def local_paper(locale: QLocale | None = None) -> str:
    """Return the usual paper of the locale's country."""
    country = QLocale.territoryToCode((locale or QLocale()).territory())
    return "letter" if country in _LETTER_COUNTRIES else "a4"


def pdf_job(path: Path, sheet: PrintSheet, pages: Iterable[Page], title: str) -> PrintJob:
    with replacing(path) as scratch:
        # Python writes the file, because a QPdfWriter says nothing of a full disk.
        pdf = QBuffer()
        pdf.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(pdf)
        writer.setTitle(drop_isolates(title))
        writer.setCreator("Style Designer")
        writer.setResolution(INCH)
        writer.setPageLayout(make_page_layout(sheet))
        yield from paint_pages(writer, pages)
        # A view, so that a large PDF is not copied. The stubs lack this use of a QByteArray.
        fill(scratch, memoryview(pdf.buffer()))  # type: ignore[arg-type]


def png_job(folder: Path, sheet: PrintSheet, pieces: Iterable[Piece]) -> PrintJob:
    """Write an image of each face. No file takes its name until all of them are written."""
    with ExitStack() as files:
        if not folder.is_dir():
            make_folder(folder)
            files.callback(_remove_if_empty, folder)
        taken_names: set[str] = set()
        for piece in pieces:
            for stem, face in _name_faces(piece, sheet):
                name = unused_name(stem, taken_names, gap="-")
                taken_names.add(name)
                path = folder / f"{name}.png"
                image = render_face(face, sheet.options.dpi, sheet.bleed)
                png = encode_png(image)
                if not png:
                    raise FileError(path, "There is not enough memory. Try a lower dpi.")
                fill(files.enter_context(replacing(path)), png)
                yield piece


def _name_faces(piece: Piece, sheet: PrintSheet) -> Iterator[tuple[str, Face]]:
    """Yield each face of the piece and then any picture back, after its file's stem."""
    stem = file_stem(piece.name, _LONGEST_STEM)
    cards = cards_of(piece, (plan_page_among(sheet) if piece.is_page else sheet).stock)
    for card in cards:
        numbering = f"-{card.number}-of-{card.count}" if card.count > 1 else ""
        yield stem + numbering, card.front
    if sheet.options.has_backs and not piece.is_page:
        yield f"{stem}-back", cards[0].back


def render_face(face: Face, dpi: int, bleed: float = 0) -> QImage:
    return render_side_by_side([face], dpi, bleed)


def render_side_by_side(faces: Sequence[Face], dpi: int = 200, bleed: float = 0) -> QImage:
    """Return one picture of a card's faces, such as to paste into a chat."""
    scale = dpi / INCH
    step = round((faces[0].width + 2 * bleed) * scale) + _PICTURE_GAP
    height = round((faces[0].height + 2 * bleed) * scale)
    image = QImage(step * len(faces) - _PICTURE_GAP, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(bleed, bleed)
        for face in faces:
            # A pixel further, so that rounding leaves no white edge.
            face.paint(painter, bleed + 1 / scale)
            painter.translate(step / scale, 0)
    image.setDotsPerMeterX(round(dpi * _INCHES_PER_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def encode_png(image: QImage) -> bytes:
    """Return no bytes if memory runs out."""
    png = QBuffer()
    return bytes(png.data().data()) if QImageWriter(png, b"png").write(image) else b""


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def paint_pages(
    device: QPagedPaintDevice, pages: Iterable[Page], abort: Callable[[], object] | None = None
) -> PrintJob:
    painter = QPainter()
    if not painter.begin(device):
        raise PrinterError(
            "The job could not be started, so nothing was printed. Check that the printer is "
            "switched on and connected."
        )
    try:
        for number, page in enumerate(pages, start=1):
            if number > 1 and not device.newPage():
                raise PrinterError(
                    f"Page {number} could not be started. The pages before it may still print, "
                    "so look at the printer's queue before you try again."
                )
            painter.save()
            painter.scale(device.logicalDpiX() / INCH, device.logicalDpiY() / INCH)
            page.paint(painter)
            painter.restore()
            yield page.placements[-1].card.piece
    except BaseException:
        if abort:
            abort()
        painter.end()
        raise
    if not painter.end():
        raise PrinterError(
            "The job could not be finished. Look at the printer's queue before you try again."
        )


def make_page_layout(sheet: PrintSheet) -> QPageLayout:
    if sheet.options.is_on_card_stock:
        short, long = sorted((sheet.width / POINT, sheet.height / POINT))
        # An exact match, or a card-sized page would be rounded to some envelope's size.
        exactly = QPageSize.SizeMatchPolicy.ExactMatch
        size = QPageSize(QSizeF(short, long), QPageSize.Unit.Point, matchPolicy=exactly)
    elif sheet.options.paper == "a4":
        size = QPageSize(QPageSize.PageSizeId.A4)
    else:
        size = QPageSize(QPageSize.PageSizeId.Letter)
    if sheet.width > sheet.height:
        return QPageLayout(size, QPageLayout.Orientation.Landscape, QMarginsF())
    return QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF())


class SidesPlan(NamedTuple):
    # What to lay the pages out for: a key of `SIDES`.
    sides: str
    # Whether the user turns the stack over between the fronts and the backs.
    is_by_hand: bool = False


@frozen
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


def set_up_printer(printer: QPrinter, sheet: PrintSheet) -> None:
    set_paper(printer, sheet)
    printer.setDuplex(_DUPLEX_MODES.get(sheet.options.sides, QPrinter.DuplexMode.DuplexNone))


def set_paper(printer: QPrinter, sheet: PrintSheet) -> None:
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


def printer_job(printer: QPrinter, pages: Sequence[Page]) -> PrintJob:
    """Send pages that are already settled. Unlike other jobs, this must be run to its end."""
    yield from paint_pages(printer, pages, printer.abort)
    state = printer.printerState()
    if state == QPrinter.PrinterState.Aborted:
        raise PrinterError("The job was cancelled at the printer. Some pages may have printed.")
    if state == QPrinter.PrinterState.Error:
        raise PrinterError("The printer reported an error. Some pages may have printed.")
